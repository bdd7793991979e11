#include "play/card.h"

#include <stdio.h>

#include "play/glossary.h"
#include "play/pages.h"

void card_close(Card *card, Camera *camera)
{
    buffer_free(&card->text);
    *card = (Card){0};
    camera->has_cursor = false;
}

void card_point_at(Card *card, Camera *camera, const Scene *scene, int x, int y)
{
    camera->has_cursor = true;
    camera->cursor_x = x = clamped(x, 0, scene->width - 1);
    camera->cursor_y = y = clamped(y, 0, scene->height - 1);
    buffer_truncate(&card->text, 0);
    snprintf(card->title, sizeof card->title, "Column %d, row %d", x + 1, y + 1);
}

void card_start_inspecting(Card *card, Camera *camera, const Scene *scene)
{
    int i = 0;
    while (i < scene->piece_count && !piece_is_mine(scene, &scene->pieces[i]))
        i++;
    Piece start = i < scene->piece_count ? scene->pieces[i] : (Piece){0};
    card_point_at(card, camera, scene, start.x, start.y);
    card->inspecting = true;
}

void card_step(Card *card, Camera *camera, const Scene *scene, Control step)
{
    Dir dir = step & 3;
    card_point_at(card, camera, scene, camera->cursor_x + (dir == RIGHT) - (dir == LEFT),
                  camera->cursor_y + (dir == DOWN) - (dir == UP));
}

bool change_view(Screen *screen, PlayMode mode, const Scene *scene, Camera *camera,
                 const Card *card, Control control)
{
    if (control == DO_HELP) {
        page_help(screen, mode, scene->ruleset);
    } else if (control == DO_RULES && camera->has_cursor) {
        char *text = xstrdup(buffer_text(&card->text)); /* a server may change it meanwhile */
        page_text(screen, card->title, text);
        free(text);
    } else if (control == DO_RULES) {
        page_rules(screen, scene);
    } else if (control == DO_GLOSSARY) {
        page_glossary(screen, scene);
    } else if (control == DO_MESSAGES) {
        page_messages(screen);
    } else if (control == DO_ZOOM_OUT) {
        camera_zoom(camera, -1);
    } else if (control != DO_ZOOM_IN) {
        return control == DO_REPAINT;
    } else if (!camera_zoom(camera, 1)) {
        camera->zoom = 0;
    }
    return true;
}

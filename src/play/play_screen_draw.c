/* What surrounds the board during play: status, banner, key hints and the card. */
#include "play/play_screen.h"
#include "view/board_page.h"

enum { MAX_HINTS = 12, CARD_WIDTH = 80 };

typedef struct {
    const Screen *screen;
    KeyHint list[MAX_HINTS + 1];
    int count;
    char steps[2][STEP_KEYS_SIZE];
} Hints;

static void offer(Hints *hints, Control control, const char *does)
{
    if (!screen_shortcut(hints->screen, control))
        return;
    const char *key =
        control_is_step(control)
            ? bindings_step_keys(&hints->screen->config.keys, control, hints->steps[control / 4])
            : screen_key(hints->screen, control);
    hints->list[hints->count++] = (KeyHint){key, does};
}

static void offer_keys(Hints *hints, const PlayScreen *play)
{
    Game *game = play->session->game;
    if (play->card.inspecting) {
        offer(hints, DO_RIGHT, "look around");
        offer(hints, DO_PAUSE, "back");
        offer(hints, DO_CONFIRM, "walk here");
        offer(hints, DO_RULES, "read it all");
        offer(hints, DO_GLOSSARY, "glossary");
    } else if (game_won(game)) {
        offer(hints, DO_CONFIRM, play->last ? "go on" : "next level");
        offer(hints, DO_UNDO, "undo");
        offer(hints, DO_RESTART, "play again");
        offer(hints, DO_WATCH, "watch");
        offer(hints, DO_PAUSE, "menu");
    } else {
        offer(hints, DO_RIGHT, "move");
        if (game_any_is(game, W_YOU2))
            offer(hints, DO_RIGHT2, "YOU2");
        if (game->seats > 1)
            offer(hints, DO_SEAT, "player");
        offer(hints, DO_UNDO, "undo");
        offer(hints, DO_RESTART, "restart");
        offer(hints, DO_HELP, "help");
        offer(hints, DO_PAUSE, play->testing ? "edit" : "menu");
        offer(hints, DO_HINT, "hint");
        offer(hints, DO_WAIT, "wait");
        offer(hints, DO_INSPECT, "inspect");
        offer(hints, DO_GLOSSARY, "glossary");
        offer(hints, DO_ZOOM_IN, "zoom");
    }
}

static void add_status(Buffer *out, const PlayScreen *play)
{
    const Session *session = play->session;
    const Facts *facts = &session->game->facts;
    if (session->attempt.store->error)
        buffer_puts(out, "NOT SAVED  ");
    if (session->hints.thinking)
        buffer_puts(out, "thinking...  ");
    if (session->game->seats > 1)
        buffer_printf(out, "player %d  ", play->seat + 1);
    if (facts->bonuses)
        buffer_printf(out, "bonus %d  ", facts->bonuses);
    if (session->best)
        buffer_printf(out, "best %d  ", session->best);
    buffer_printf(out, "move %u", (unsigned)facts->turns);
}

static void add_banner(Buffer *out, const PlayScreen *play)
{
    const Screen *screen = play->screen;
    Game *game = play->session->game;
    session_verdict(out, play->session);
    if (!out->length)
        return;
    if (game_won(game))
        buffer_printf(out, " Press %s.", screen_key(screen, DO_CONFIRM));
    else if (!game_level_is(game, W_NOUNDO))
        buffer_printf(out, " Press %s to undo.", screen_key(screen, DO_UNDO));
    else if (!game_level_is(game, W_NORESET))
        buffer_printf(out, " Press %s to restart.", screen_key(screen, DO_RESTART));
    else
        buffer_printf(out, " Press %s to start afresh.", screen_key(screen, DO_PAUSE));
}

/* Over the board, so that the layout need not change: at its foot, unless the player is there. */
static void draw_hint(const Ui *ui, const Card *card, const Camera *camera, Rect room)
{
    Rect box = rect_centred(room, CARD_WIDTH, room.h);
    box.h = lesser(prose_height(card->text.data, box.w - 4) + 2, room.h);
    int above = camera->focus_row - room.y, below = room.h - above - camera->cell_h;
    box.y = below < box.h && above > below ? room.y : room.y + room.h - box.h;
    pager_draw(ui, ui_box(ui, box, card->title), card->text.data, NULL);
}

void play_screen_draw(PlayScreen *play)
{
    const Screen *screen = play->screen;
    Hints hints = {.screen = screen};
    Buffer status = {0}, banner = {0};
    offer_keys(&hints, play);
    add_status(&status, play);
    if (!play->advised)
        add_banner(&banner, play);
    BoardPage page = {.title = play->title,
                      .status = status.data,
                      .hints = hints.list,
                      .log = &screen->log,
                      .banner = banner.data,
                      .banner_ink = game_won(play->session->game) ? INK_GOOD : INK_BAD,
                      .aside_title = play->card.title,
                      .aside = play->camera.has_cursor ? play->card.text.data : NULL,
                      .effects = &play->effects};
    Rect foot = board_page_draw(&screen->ui, &page, play->session->scene, &play->camera);
    if (play->card.text.length && !page.aside)
        draw_hint(&screen->ui, &play->card, &play->camera,
                  (Rect){0, 1, screen->ui.canvas->width, foot.y - 1});
    buffer_free(&banner);
    buffer_free(&status);
}

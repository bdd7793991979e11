#include "play/client.h"

#include "play/glossary.h"
#include "play/pages.h"
#include "play/playing.h"
#include "play/select.h"
#include "play/settings.h"

enum { MENU_WIDTH = 36 };
enum { PLAY, LEVELS, GLOSSARY, HELP, SETTINGS, QUIT, ITEM_COUNT };

typedef struct {
    Screen *screen;
    const Shelf *shelf;
    Place place;
    Menu title_menu;
} Client;

static int logo_height(const Ui *ui, Rect area)
{
    Rect clip = canvas_clip(ui->canvas, (Rect){0});
    int rows = logo_draw(ui, area);
    ui->canvas->clip = clip;
    return rows;
}

static void draw_title(void *context)
{
    Client *client = context;
    const Screen *screen = client->screen;
    const Ui *ui = &screen->ui;
    char steps[STEP_KEYS_SIZE];
    const KeyHint hints[] = {{bindings_step_keys(&screen->config.keys, DO_RIGHT, steps), "choose"},
                             {screen_key(screen, DO_CONFIRM), "go"},
                             {0}};
    Rect window = ui_begin(ui), foot = {1, window.h - 1, window.w - 1, 1};
    ui_key_hints(ui, foot, hints);
    foot.y--;
    log_draw(ui, foot, &screen->log);

    int below = 3 + ITEM_COUNT; /* the motto, between blank lines, and the menu */
    Rect logo = {0, 0, window.w, foot.y - below - 2};
    logo.h = logo_height(ui, logo);
    logo.y = greater(0, (foot.y - below - logo.h + 1) / 2);
    int y = logo.y + logo_draw(ui, logo);
    ui_centred(ui, (Rect){0, y + 1, window.w, 1}, INK_DIM, "The rules are yours to push.");
    int width = greater(MENU_WIDTH, menu_width(&client->title_menu));
    Rect menu = {0, y + 3, window.w, lesser(ITEM_COUNT, foot.y - y - 3)};
    menu_draw(ui, rect_centred(menu, width, menu.h), &client->title_menu);
}

static Destination choose_from_title(Client *client, int item)
{
    Screen *screen = client->screen;
    if (item == PLAY || (item == LEVELS && select_pack(screen, client->shelf, &client->place)))
        return GO_LEVEL;
    if (item == GLOSSARY)
        page_glossary(screen, NULL);
    else if (item == HELP)
        page_help(screen, RULES_WORDS);
    else if (item == SETTINGS)
        dialog_settings(screen, (Backdrop){draw_title, client});
    return item == QUIT ? GO_QUIT : GO_NOWHERE;
}

static Destination show_title(Client *client)
{
    Screen *screen = client->screen;
    Standing standing = shelf_standing(client->shelf, client->place);
    bool begun = standing.started || client->place.level > 0;
    const MenuItem items[ITEM_COUNT] = {
        [PLAY] = {.label = begun ? "Continue" : "Play", .detail = standing.name},
        [LEVELS] = {.label = "Level select"},
        [GLOSSARY] = {.label = "Glossary", .key = screen_shortcut(screen, DO_GLOSSARY)},
        [HELP] = {.label = "Help", .key = screen_shortcut(screen, DO_HELP)},
        [SETTINGS] = {.label = "Settings"},
        [QUIT] = {.label = "Quit", .key = screen_shortcut(screen, DO_QUIT)},
    };
    client->title_menu = (Menu){.items = items, .count = ITEM_COUNT};
    Destination next = GO_NOWHERE;
    while (!next && !screen->quit) {
        draw_title(client);
        if (press_menu(&client->title_menu, screen_wait(screen, FOREVER)) == WIDGET_ACCEPTED)
            next = choose_from_title(client, client->title_menu.selected);
    }
    client->title_menu = (Menu){0};
    standing_free(&standing);
    log_age(&screen->log);
    return next;
}

static Destination play(Client *client)
{
    Screen *screen = client->screen;
    const Shelf *shelf = client->shelf;
    char *error = NULL;
    LevelFile *file = shelf_load(shelf, client->place, &error);
    if (!file) {
        page_notice(screen, "This level cannot be opened", error);
        free(error);
        return GO_SELECT;
    }
    char *key = shelf_key(shelf, client->place), *title = shelf_title(shelf, client->place, file);
    Session *session = session_open(file, shelf->store, key, voice_into_log(&screen->log));
    Place following = client->place;
    Destination next = play_level(screen, session, title, !shelf_advance(shelf, &following));
    session_close(session);
    free(title);
    free(key);
    level_file_free(file);
    return next;
}

static Destination advance(Client *client)
{
    const Shelf *shelf = client->shelf;
    const Pack *pack = shelf_pack(shelf, client->place);
    if (shelf_advance(shelf, &client->place))
        return GO_LEVEL;
    if (pack->level_count > 1) {
        char *text = xprintf("You have solved all %d levels of %s.", pack->level_count, pack->name);
        page_notice(client->screen, "Well played", text);
        free(text);
    }
    if (client->place.pack + 1 < shelf->shipped)
        client->place = shelf_resume(shelf, client->place.pack + 1);
    return GO_TITLE;
}

static Destination choose(Client *client)
{
    Screen *screen = client->screen;
    if (select_level(screen, client->shelf, &client->place) ||
        (client->shelf->library.count > 1 && select_pack(screen, client->shelf, &client->place)))
        return GO_LEVEL;
    return GO_TITLE;
}

void client_run(Screen *screen, const Shelf *shelf, Place place, bool at_once)
{
    Client client = {.screen = screen, .shelf = shelf, .place = place};
    for (Destination next = at_once ? GO_LEVEL : GO_TITLE; !screen->quit;) {
        if (next == GO_LEVEL)
            next = play(&client);
        else if (next == GO_NEXT)
            next = advance(&client);
        else if (next == GO_SELECT)
            next = choose(&client);
        else if (next == GO_TITLE)
            next = show_title(&client);
        else
            return;
    }
}

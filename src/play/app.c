#include "play/app.h"

#include <string.h>

#include "play/ending.h"
#include "play/glossary.h"
#include "play/pages.h"
#include "play/playing.h"
#include "play/resume.h"
#include "play/select.h"
#include "play/settings.h"

enum { MENU_WIDTH = 36 };
enum { PLAY, LEVELS, MAPS, GLOSSARY, HELP, SETTINGS, QUIT, ITEM_COUNT };

typedef struct {
    Screen *screen;
    const Catalog *catalog;
    CatalogPlace place;
    Menu title_menu;
} App;

static int logo_height(const Ui *ui, Rect area)
{
    Rect clip = canvas_clip(ui->canvas, (Rect){0});
    int rows = logo_draw(ui, area);
    ui->canvas->clip = clip;
    return rows;
}

static void draw_title(void *context)
{
    App *app = context;
    const Screen *screen = app->screen;
    const Ui *ui = &screen->ui;
    char steps[STEP_KEYS_SIZE];
    const KeyHint hints[] = {{bindings_step_keys(&screen->config.keys, DO_RIGHT, steps), "choose"},
                             {screen_key(screen, DO_CONFIRM), "go"},
                             {0}};
    Rect window = ui_begin(ui), foot = {1, window.h - 1, window.w - 1, 1};
    ui_key_hints(ui, foot, hints);
    foot.y--;
    log_draw(ui, foot, &screen->log);

    int below = 3 + app->title_menu.count; /* the motto, between blank lines, and the menu */
    Rect logo = {0, 0, window.w, foot.y - below - 2};
    logo.h = logo_height(ui, logo);
    logo.y = greater(0, (foot.y - below - logo.h + 1) / 2);
    int y = logo.y + logo_draw(ui, logo);
    ui_centred(ui, (Rect){0, y + 1, window.w, 1}, INK_DIM, "The rules are yours to push.");
    int width = greater(MENU_WIDTH, menu_width(&app->title_menu));
    Rect menu = {0, y + 3, window.w, lesser(app->title_menu.count, foot.y - y - 3)};
    menu_draw(ui, rect_centred(menu, width, menu.h), &app->title_menu);
}

static bool has_maps(const Catalog *catalog)
{
    for (int i = 0; i < catalog->library.count; i++)
        if (catalog->library.packs[i]->start)
            return true;
    return false;
}

/* A pack that has no map is shown as its list. */
static Destination choose_map(App *app)
{
    int pack = app->place.pack;
    if (app->catalog->library.count > 1 && !ask_for_pack(app->screen, app->catalog, &pack))
        return GO_NOWHERE;
    Travel *travel = catalog_travel(app->catalog, pack);
    if (travel && !travel->is_new)
        travel_to_map(travel);
    app->place = catalog_resume(app->catalog, pack);
    return travel ? GO_LEVEL : GO_SELECT;
}

static Destination choose_from_title(App *app, int item)
{
    Screen *screen = app->screen;
    if (item == PLAY || (item == LEVELS && select_pack(screen, app->catalog, &app->place)))
        return GO_LEVEL;
    if (item == MAPS)
        return choose_map(app);
    if (item == GLOSSARY)
        page_glossary(screen, NULL);
    else if (item == HELP)
        page_help(screen, MODE_SOLO, RULES_WORDS);
    else if (item == SETTINGS)
        dialog_settings(screen, (Backdrop){draw_title, app});
    return item == QUIT ? GO_QUIT : GO_NOWHERE;
}

static Destination show_title(App *app)
{
    Screen *screen = app->screen;
    LevelProgress progress = catalog_progress(app->catalog, app->place);
    const Travel *travel = catalog_travel(app->catalog, app->place.pack);
    bool begun = travel ? !travel->is_new : progress.started || app->place.level > 0;
    MenuItem items[ITEM_COUNT] = {
        [PLAY] = {.label = begun ? "Continue" : "Play", .detail = progress.name},
        [LEVELS] = {.label = "Level select"},
        [MAPS] = {.label = "Maps"},
        [GLOSSARY] = {.label = "Glossary", .key = screen_shortcut(screen, DO_GLOSSARY)},
        [HELP] = {.label = "Help", .key = screen_shortcut(screen, DO_HELP)},
        [SETTINGS] = {.label = "Settings"},
        [QUIT] = {.label = "Quit", .key = screen_shortcut(screen, DO_QUIT)},
    };
    int skipped = !has_maps(app->catalog);
    memmove(&items[MAPS], &items[MAPS + skipped],
            (ITEM_COUNT - MAPS - (size_t)skipped) * sizeof *items);
    app->title_menu = (Menu){.items = items, .count = ITEM_COUNT - skipped};
    Destination next = GO_NOWHERE;
    while (!next && !screen->quit) {
        draw_title(app);
        if (press_menu(&app->title_menu, screen_wait(screen, FOREVER)) != WIDGET_ACCEPTED)
            continue;
        int item = app->title_menu.selected;
        next = choose_from_title(app, item < MAPS ? item : item + skipped);
    }
    app->title_menu = (Menu){0};
    level_progress_free(&progress);
    log_age(&screen->log);
    return next;
}

/* In a world the next level is wherever this one leads. However the player leaves a won level,
 * their place moves on. */
static Destination play_in_world(Screen *screen, Session *session, const char *title)
{
    Destination next = play_level(screen, session, title, true);
    bool won = game_won(session->game);
    if (next == GO_NEXT && world_is_ending(session_world(session), session->game))
        page_ending(screen, session->travel);
    if (next == GO_NEXT || (won && next != GO_LEVEL && travel_can_go_on(session)))
        travel_go_on(session);
    return next == GO_NEXT ? GO_LEVEL : next;
}

static Destination play_session(App *app, Session *session)
{
    char *title = catalog_title(app->catalog, app->place, session->file);
    CatalogPlace following = app->place;
    catalog_join(app->catalog, app->place, session);
    Destination next = session->travel ? play_in_world(app->screen, session, title)
                                       : play_level(app->screen, session, title,
                                                    !catalog_advance(app->catalog, &following));
    free(title);
    return next;
}

static Destination play(App *app)
{
    Screen *screen = app->screen;
    const Catalog *catalog = app->catalog;
    char *error = NULL;
    const LevelFile *file = catalog_begin(catalog, app->place, &error);
    if (!file) {
        page_notice(screen, "This level cannot be opened", error);
        free(error);
        return GO_SELECT;
    }
    char *key = catalog_key(catalog, app->place);
    Session *session = resume_session(screen, file, catalog->store, key);
    Destination next = session ? play_session(app, session) : GO_SELECT;
    session_close(session);
    free(key);
    catalog_end(catalog, &app->place, file);
    return next;
}

static Destination advance(App *app)
{
    const Catalog *catalog = app->catalog;
    const Pack *pack = catalog_pack(catalog, app->place);
    if (catalog_advance(catalog, &app->place))
        return GO_LEVEL;
    if (pack->level_count > 1) {
        char *text = xprintf("You have solved all %d levels of %s.", pack->level_count, pack->name);
        page_notice(app->screen, "Well played", text);
        free(text);
    }
    if (app->place.pack + 1 < catalog->shipped)
        app->place = catalog_resume(catalog, app->place.pack + 1);
    return GO_TITLE;
}

static Destination choose(App *app)
{
    Screen *screen = app->screen;
    if (select_level(screen, app->catalog, &app->place) ||
        (app->catalog->library.count > 1 && select_pack(screen, app->catalog, &app->place)))
        return GO_LEVEL;
    return GO_TITLE;
}

void app_run(Screen *screen, const Catalog *catalog, CatalogPlace place, bool at_once)
{
    App app = {.screen = screen, .catalog = catalog, .place = place};
    for (Destination next = at_once ? GO_LEVEL : GO_TITLE; !screen->quit;) {
        if (next == GO_LEVEL)
            next = play(&app);
        else if (next == GO_NEXT)
            next = advance(&app);
        else if (next == GO_SELECT)
            next = choose(&app);
        else if (next == GO_TITLE)
            next = show_title(&app);
        else
            return;
    }
}

#include "play/app.h"

#include "play/glossary.h"
#include "play/pages.h"
#include "play/playing.h"
#include "play/resume.h"
#include "play/select.h"
#include "play/settings.h"

enum { MENU_WIDTH = 36 };
enum { PLAY, LEVELS, GLOSSARY, HELP, SETTINGS, QUIT, ITEM_COUNT };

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

    int below = 3 + ITEM_COUNT; /* the motto, between blank lines, and the menu */
    Rect logo = {0, 0, window.w, foot.y - below - 2};
    logo.h = logo_height(ui, logo);
    logo.y = greater(0, (foot.y - below - logo.h + 1) / 2);
    int y = logo.y + logo_draw(ui, logo);
    ui_centred(ui, (Rect){0, y + 1, window.w, 1}, INK_DIM, "The rules are yours to push.");
    int width = greater(MENU_WIDTH, menu_width(&app->title_menu));
    Rect menu = {0, y + 3, window.w, lesser(ITEM_COUNT, foot.y - y - 3)};
    menu_draw(ui, rect_centred(menu, width, menu.h), &app->title_menu);
}

static Destination choose_from_title(App *app, int item)
{
    Screen *screen = app->screen;
    if (item == PLAY || (item == LEVELS && select_pack(screen, app->catalog, &app->place)))
        return GO_LEVEL;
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
    LevelProgress standing = catalog_progress(app->catalog, app->place);
    bool begun = standing.started || app->place.level > 0;
    const MenuItem items[ITEM_COUNT] = {
        [PLAY] = {.label = begun ? "Continue" : "Play", .detail = standing.name},
        [LEVELS] = {.label = "Level select"},
        [GLOSSARY] = {.label = "Glossary", .key = screen_shortcut(screen, DO_GLOSSARY)},
        [HELP] = {.label = "Help", .key = screen_shortcut(screen, DO_HELP)},
        [SETTINGS] = {.label = "Settings"},
        [QUIT] = {.label = "Quit", .key = screen_shortcut(screen, DO_QUIT)},
    };
    app->title_menu = (Menu){.items = items, .count = ITEM_COUNT};
    Destination next = GO_NOWHERE;
    while (!next && !screen->quit) {
        draw_title(app);
        if (press_menu(&app->title_menu, screen_wait(screen, FOREVER)) == WIDGET_ACCEPTED)
            next = choose_from_title(app, app->title_menu.selected);
    }
    app->title_menu = (Menu){0};
    level_progress_free(&standing);
    log_age(&screen->log);
    return next;
}

static Destination play(App *app)
{
    Screen *screen = app->screen;
    const Catalog *catalog = app->catalog;
    char *error = NULL;
    LevelFile *file = catalog_load(catalog, app->place, &error);
    if (!file) {
        page_notice(screen, "This level cannot be opened", error);
        free(error);
        return GO_SELECT;
    }
    char *key = catalog_key(catalog, app->place), *title = catalog_title(catalog, app->place, file);
    Session *session = resume_session(screen, file, catalog->store, key);
    CatalogPlace following = app->place;
    Destination next =
        !session ? GO_SELECT
                 : play_level(screen, session, title, !catalog_advance(catalog, &following));
    session_close(session);
    free(title);
    free(key);
    level_file_free(file);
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

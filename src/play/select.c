#include "play/select.h"

#include "play/links.h"
#include "play/pages.h"
#include "play/route.h"
#include "play/watch.h"
#include "view/board.h"

enum { NARROWEST_LIST = 30, NARROWEST_PREVIEW = 20, PACK_PAGE_WIDTH = 60, NOTES_ROWS = 3 };

typedef struct {
    int level; /* -1 for a world's heading */
    bool locked;
    LevelProgress standing;
    char *label, *detail;
} Row;

typedef struct {
    Screen *screen;
    const Catalog *catalog;
    int pack, solved;
    Row *rows;
    MenuItem *items;
    Menu menu;

    int shown; /* the row that the rest is about */
    LevelFile *file;
    char *error;
    Scene scene;
} Chooser;

static const Pack *pack_of(const Chooser *chooser)
{
    return chooser->catalog->library.packs[chooser->pack];
}

static Row level_row(const Chooser *chooser, CatalogRow listed)
{
    Row row = {.level = listed.level, .locked = listed.locked};
    row.standing = catalog_progress(chooser->catalog, (CatalogPlace){chooser->pack, row.level});
    row.label = listed.is_map ? xprintf("Map: %s", row.standing.name)
                              : xprintf("%2d %s", row.level + 1, row.standing.name);
    row.detail = row.locked      ? xstrdup("locked")
                 : listed.is_map ? xstrdup("")
                                 : level_progress_summary(&row.standing);
    return row;
}

static const char *progress_mark(const Ui *ui, const LevelProgress *progress)
{
    if (progress->best.count && progress->best.count <= progress->par)
        return ui_symbol(ui, "★", "*");
    return progress->solved ? ui_symbol(ui, "✓", "+") : " ";
}

static void list_levels(Chooser *chooser, int current)
{
    const Pack *pack = pack_of(chooser);
    Menu *menu = &chooser->menu;
    size_t most = (size_t)pack_entry_count(pack) + (size_t)pack->world_count;
    chooser->rows = xcalloc(most, sizeof *chooser->rows);
    chooser->items = xcalloc(most, sizeof *chooser->items);
    *menu = (Menu){.items = chooser->items, .search = SEARCH_ON_SLASH, .click_selects = true};
    int count;
    CatalogRow *listed = catalog_rows(chooser->catalog, chooser->pack, &count);
    for (int i = 0; i < count; i++) {
        if (listed[i].heading)
            chooser->items[menu->count++] = (MenuItem){.label = listed[i].heading, .heading = true};
        if (listed[i].level == current || i == 0)
            menu->selected = menu->count;
        Row *row = &chooser->rows[menu->count];
        *row = level_row(chooser, listed[i]);
        chooser->solved += row->standing.solved && !listed[i].is_map;
        const char *mark = progress_mark(&chooser->screen->ui, &row->standing);
        chooser->items[menu->count++] =
            (MenuItem){.label = row->label, .detail = row->detail, .mark = mark};
    }
    free(listed);
}

static void drop_preview(Chooser *chooser)
{
    if (chooser->file)
        level_file_free(chooser->file);
    free(chooser->error);
    chooser->file = NULL;
    chooser->error = NULL;
}

static void load_preview(Chooser *chooser)
{
    if (chooser->shown == chooser->menu.selected)
        return;
    drop_preview(chooser);
    chooser->shown = chooser->menu.selected;
    if (chooser->shown < 0)
        return;
    CatalogPlace place = {chooser->pack, chooser->rows[chooser->shown].level};
    if (chooser->rows[chooser->shown].locked)
        chooser->error = xstrdup("This level is locked. Win one that leads to it on the map.");
    else
        chooser->file = catalog_load(chooser->catalog, place, &chooser->error);
    if (chooser->file) {
        Game *game = xcheck(game_new(&chooser->file->level, (GameOptions){0}));
        chooser->scene.appearance = &chooser->file->appearance;
        scene_capture(&chooser->scene, game);
        links_mark(&chooser->scene, game, chooser->file, NULL);
        game_free(game);
    }
}

static const MoveList *shown_win(const Chooser *chooser)
{
    const MoveList *best = chooser->file ? &chooser->rows[chooser->shown].standing.best : NULL;
    return best && best->count ? best : NULL;
}

static void add_notes(Buffer *out, const Chooser *chooser)
{
    const Pack *pack = pack_of(chooser);
    const Row *row = &chooser->rows[chooser->shown];
    if (row->standing.par)
        buffer_printf(out, "Par %d. ", row->standing.par);
    if (shown_win(chooser)) {
        char *moves = route_text(shown_win(chooser));
        buffer_printf(out, "Your best: %s", moves);
        free(moves);
    } else if (row->standing.solved) {
        buffer_puts(out, "You solved this level before it was changed.");
    } else {
        int world = pack_entry(pack, row->level)->world;
        buffer_puts(out, world < 0 ? pack->description : pack->worlds[world].description);
    }
}

static void draw_preview(const Chooser *chooser, Rect area)
{
    const Ui *ui = &chooser->screen->ui;
    if (!chooser->file) {
        pager_draw(ui, ui_box(ui, area, NULL), chooser->error ? chooser->error : "", NULL);
        return;
    }
    const LevelFile *file = chooser->file;
    char *title = xprintf("%s%s%s", file->name, *file->author ? ", by " : "", file->author);
    Buffer notes = {0};
    add_notes(&notes, chooser);
    Rect inside = ui_box(ui, area, title);
    inside.h -= NOTES_ROWS - 1;
    board_preview(ui, rect_inset(inside, -1, 0), &chooser->scene);
    pager_draw(ui, (Rect){inside.x, inside.y + inside.h, inside.w, NOTES_ROWS - 1},
               buffer_text(&notes), NULL);
    buffer_free(&notes);
    free(title);
}

static void draw_levels(Chooser *chooser)
{
    const Screen *screen = chooser->screen;
    const KeyHint hints[] = {{screen_key(screen, DO_CONFIRM), "play"},
                             {screen_key(screen, DO_PAUSE), "back"},
                             {"/", "search"},
                             {shown_win(chooser) ? screen_key(screen, DO_WATCH) : NULL,
                              shown_win(chooser) ? "watch your best" : NULL},
                             {0}};
    char *status = xprintf("%d of %d solved", chooser->solved, pack_of(chooser)->level_count);
    Rect list = page_with_news(screen, pack_of(chooser)->name, status, hints), preview = list;
    int width = clamped(menu_width(&chooser->menu) + 1, NARROWEST_LIST, list.w * 7 / 20);
    if (list.w >= NARROWEST_LIST + NARROWEST_PREVIEW) {
        list.w = greater(width, NARROWEST_LIST);
        preview.x += list.w + 1;
        preview.w -= list.w + 1;
        draw_preview(chooser, preview);
    }
    menu_draw(&screen->ui, list, &chooser->menu);
    free(status);
}

static void chooser_free(Chooser *chooser)
{
    for (int i = 0; i < chooser->menu.count; i++) {
        level_progress_free(&chooser->rows[i].standing);
        free(chooser->rows[i].label);
        free(chooser->rows[i].detail);
    }
    drop_preview(chooser);
    scene_free(&chooser->scene);
    free(chooser->rows);
    free(chooser->items);
    free(chooser);
}

static bool is_settled(const Screen *screen, WidgetResult result)
{
    return result == WIDGET_ACCEPTED || result == WIDGET_CANCELLED || screen->quit;
}

bool select_level(Screen *screen, const Catalog *catalog, CatalogPlace *place)
{
    Chooser *chooser = xcalloc(1, sizeof *chooser);
    chooser->screen = screen;
    chooser->catalog = catalog;
    chooser->pack = place->pack;
    chooser->shown = -1;
    list_levels(chooser, place->level);
    WidgetResult result = WIDGET_IGNORED;
    while (!is_settled(screen, result)) {
        load_preview(chooser);
        draw_levels(chooser);
        Press press = screen_wait(screen, FOREVER);
        result = press_menu(&chooser->menu, press);
        if (result == WIDGET_ACCEPTED && chooser->rows[chooser->menu.selected].locked)
            result = WIDGET_CHANGED;
        if (result == WIDGET_IGNORED && press.control == DO_WATCH && shown_win(chooser))
            play_watch(screen, chooser->file, shown_win(chooser));
    }
    if (result == WIDGET_ACCEPTED)
        place->level = chooser->rows[chooser->menu.selected].level;
    chooser_free(chooser);
    log_age(&screen->log);
    return result == WIDGET_ACCEPTED;
}

static void draw_packs(const Screen *screen, const Catalog *catalog, Menu *menu)
{
    const KeyHint hints[] = {
        {screen_key(screen, DO_CONFIRM), "open"}, {screen_key(screen, DO_PAUSE), "back"}, {0}};
    Rect area = page_with_news(screen, "Packs", NULL, hints);
    area = rect_centred(area, PACK_PAGE_WIDTH, menu->count + 1 + NOTES_ROWS + 2);
    Rect notes = {area.x, area.y + area.h - NOTES_ROWS - 2, area.w, NOTES_ROWS + 2};
    area.h -= notes.h + 1;
    menu_draw(&screen->ui, area, menu);
    const Pack *pack = catalog->library.packs[menu->selected];
    if (*pack->description)
        pager_draw(&screen->ui, ui_box(&screen->ui, notes, pack->name), pack->description, NULL);
}

bool ask_for_pack(Screen *screen, const Catalog *catalog, int *pack)
{
    int count = catalog->library.count;
    MenuItem *items = xcalloc((size_t)count, sizeof *items);
    char(*details)[48] = xcalloc((size_t)count, sizeof *details);
    for (int i = 0; i < count; i++) {
        const Pack *each = catalog->library.packs[i];
        int solved = catalog_solved_count(catalog, i);
        snprintf(details[i], sizeof details[i], "%d of %d solved", solved, each->level_count);
        const char *mark = solved == each->level_count ? ui_symbol(&screen->ui, "✓", "*") : " ";
        items[i] = (MenuItem){.label = each->name, .detail = details[i], .mark = mark};
    }
    Menu menu = {.items = items, .count = count, .selected = *pack};
    WidgetResult result = WIDGET_IGNORED;
    while (!is_settled(screen, result)) {
        draw_packs(screen, catalog, &menu);
        result = press_menu(&menu, screen_wait(screen, FOREVER));
    }
    *pack = menu.selected;
    free(details);
    free(items);
    return result == WIDGET_ACCEPTED;
}

bool select_pack(Screen *screen, const Catalog *catalog, CatalogPlace *place)
{
    if (catalog->library.count == 1)
        return select_level(screen, catalog, place);
    for (int pack = place->pack; !screen->quit && ask_for_pack(screen, catalog, &pack);) {
        CatalogPlace chosen = pack == place->pack ? *place : catalog_resume(catalog, pack);
        if (select_level(screen, catalog, &chosen)) {
            *place = chosen;
            return true;
        }
    }
    return false;
}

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
    LevelProgress progress;
    char *label, *detail;
} Row;

typedef struct {
    Screen *screen;
    const Catalog *catalog;
    int pack, solved;
    Row *rows;
    MenuItem *items;
    Menu menu;

    int shown; /* the row whose level is previewed */
    LevelFile *file;
    char *error;
    Scene scene;
} LevelList;

static const Pack *pack_of(const LevelList *list_page)
{
    return list_page->catalog->library.packs[list_page->pack];
}

static Row level_row(const LevelList *list_page, CatalogRow listed)
{
    Row row = {.level = listed.level, .locked = listed.locked};
    row.progress = catalog_progress(list_page->catalog, (CatalogPlace){list_page->pack, row.level});
    row.label = listed.is_map ? xprintf("Map: %s", row.progress.name)
                              : xprintf("%2d %s", row.level + 1, row.progress.name);
    row.detail = row.locked || listed.is_map ? xstrdup("") : level_progress_summary(&row.progress);
    return row;
}

static const char *progress_mark(const Ui *ui, const Row *row)
{
    const LevelProgress *progress = &row->progress;
    if (row->locked)
        return ui_symbol(ui, "×", "x");
    if (progress->best.count && progress->best.count <= progress->par)
        return ui_symbol(ui, "★", "*");
    return progress->solved ? ui_symbol(ui, "✓", "+") : " ";
}

static void list_levels(LevelList *list_page, int current)
{
    const Pack *pack = pack_of(list_page);
    Menu *menu = &list_page->menu;
    size_t most = (size_t)pack_entry_count(pack) + (size_t)pack->world_count;
    list_page->rows = xcalloc(most, sizeof *list_page->rows);
    list_page->items = xcalloc(most, sizeof *list_page->items);
    *menu = (Menu){.items = list_page->items,
                   .search = SEARCH_ON_SLASH,
                   .click_selects = true,
                   .details_yield = true};
    int count;
    CatalogRow *listed = catalog_rows(list_page->catalog, list_page->pack, &count);
    for (int i = 0; i < count; i++) {
        if (listed[i].heading)
            list_page->items[menu->count++] =
                (MenuItem){.label = listed[i].heading, .heading = true};
        if (listed[i].level == current || i == 0)
            menu->selected = menu->count;
        Row *row = &list_page->rows[menu->count];
        *row = level_row(list_page, listed[i]);
        list_page->solved += row->progress.solved && !listed[i].is_map;
        const char *mark = progress_mark(&list_page->screen->ui, row);
        list_page->items[menu->count++] = (MenuItem){
            .label = row->label, .detail = row->detail, .mark = mark, .dim = row->locked};
    }
    free(listed);
}

static void drop_preview(LevelList *list_page)
{
    if (list_page->file)
        level_file_free(list_page->file);
    free(list_page->error);
    list_page->file = NULL;
    list_page->error = NULL;
}

static void load_preview(LevelList *list_page)
{
    if (list_page->shown == list_page->menu.selected)
        return;
    drop_preview(list_page);
    list_page->shown = list_page->menu.selected;
    if (list_page->shown < 0)
        return;
    CatalogPlace place = {list_page->pack, list_page->rows[list_page->shown].level};
    if (list_page->rows[list_page->shown].locked)
        list_page->error = xstrdup("This level is locked. Win one that leads to it on the map.");
    else
        list_page->file = catalog_load(list_page->catalog, place, &list_page->error);
    if (list_page->file) {
        Game *game = xcheck(game_new(&list_page->file->level, (GameOptions){0}));
        list_page->scene.appearance = &list_page->file->appearance;
        scene_capture(&list_page->scene, game);
        links_mark(&list_page->scene, game, list_page->file, NULL);
        game_free(game);
    }
}

static const MoveList *shown_win(const LevelList *list_page)
{
    const MoveList *best =
        list_page->file ? &list_page->rows[list_page->shown].progress.best : NULL;
    return best && best->count ? best : NULL;
}

static void add_notes(Buffer *out, const LevelList *list_page)
{
    const Pack *pack = pack_of(list_page);
    const Row *row = &list_page->rows[list_page->shown];
    if (row->progress.par)
        buffer_printf(out, "Par %d. ", row->progress.par);
    if (shown_win(list_page)) {
        char *moves = route_text(shown_win(list_page));
        buffer_printf(out, "Your best: %s", moves);
        free(moves);
    } else if (row->progress.solved) {
        buffer_puts(out, "You solved this level before it was changed.");
    } else {
        int world = pack_entry(pack, row->level)->world;
        buffer_puts(out, world < 0 ? pack->description : pack->worlds[world].description);
    }
}

static void draw_preview(const LevelList *list_page, Rect area)
{
    const Ui *ui = &list_page->screen->ui;
    if (!list_page->file) {
        pager_draw(ui, ui_box(ui, area, NULL), list_page->error ? list_page->error : "", NULL);
        return;
    }
    const LevelFile *file = list_page->file;
    char *title = xprintf("%s%s%s", file->name, *file->author ? ", by " : "", file->author);
    Buffer notes = {0};
    add_notes(&notes, list_page);
    Rect inside = ui_box(ui, area, title);
    inside.h -= NOTES_ROWS - 1;
    board_preview(ui, rect_inset(inside, -1, 0), &list_page->scene);
    pager_draw(ui, (Rect){inside.x, inside.y + inside.h, inside.w, NOTES_ROWS - 1},
               buffer_text(&notes), NULL);
    buffer_free(&notes);
    free(title);
}

static void draw_levels(LevelList *list_page)
{
    const Screen *screen = list_page->screen;
    const KeyHint hints[] = {{screen_key(screen, DO_CONFIRM), "play"},
                             {screen_key(screen, DO_PAUSE), "back"},
                             {"/", "search"},
                             {shown_win(list_page) ? screen_key(screen, DO_WATCH) : NULL,
                              shown_win(list_page) ? "watch your best" : NULL},
                             {0}};
    char *status = xprintf("%d of %d solved", list_page->solved, pack_of(list_page)->level_count);
    Rect list = page_with_messages(screen, pack_of(list_page)->name, status, hints), preview = list;
    int width = clamped(menu_width(&list_page->menu) + 1, NARROWEST_LIST, list.w * 7 / 20);
    if (list.w >= NARROWEST_LIST + NARROWEST_PREVIEW) {
        list.w = greater(width, NARROWEST_LIST);
        preview.x += list.w + 1;
        preview.w -= list.w + 1;
        draw_preview(list_page, preview);
    }
    menu_draw(&screen->ui, list, &list_page->menu);
    free(status);
}

static void level_list_free(LevelList *list_page)
{
    for (int i = 0; i < list_page->menu.count; i++) {
        level_progress_free(&list_page->rows[i].progress);
        free(list_page->rows[i].label);
        free(list_page->rows[i].detail);
    }
    drop_preview(list_page);
    scene_free(&list_page->scene);
    free(list_page->rows);
    free(list_page->items);
    free(list_page);
}

static bool is_finished(const Screen *screen, WidgetResult result)
{
    return result == WIDGET_ACCEPTED || result == WIDGET_CANCELLED || screen->quit;
}

bool select_level(Screen *screen, const Catalog *catalog, CatalogPlace *place)
{
    LevelList *list_page = xcalloc(1, sizeof *list_page);
    list_page->screen = screen;
    list_page->catalog = catalog;
    list_page->pack = place->pack;
    list_page->shown = -1;
    list_levels(list_page, place->level);
    WidgetResult result = WIDGET_IGNORED;
    while (!is_finished(screen, result)) {
        load_preview(list_page);
        draw_levels(list_page);
        Press press = screen_wait(screen, FOREVER);
        result = press_menu(&list_page->menu, press);
        if (result == WIDGET_ACCEPTED && list_page->rows[list_page->menu.selected].locked)
            result = WIDGET_CHANGED;
        if (result == WIDGET_IGNORED && press.control == DO_WATCH && shown_win(list_page))
            play_watch(screen, list_page->file, shown_win(list_page));
    }
    if (result == WIDGET_ACCEPTED)
        place->level = list_page->rows[list_page->menu.selected].level;
    level_list_free(list_page);
    log_age(&screen->log);
    return result == WIDGET_ACCEPTED;
}

static void draw_packs(const Screen *screen, const Catalog *catalog, Menu *menu)
{
    const KeyHint hints[] = {
        {screen_key(screen, DO_CONFIRM), "open"}, {screen_key(screen, DO_PAUSE), "back"}, {0}};
    Rect area = page_with_messages(screen, "Packs", NULL, hints);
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
    while (!is_finished(screen, result)) {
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

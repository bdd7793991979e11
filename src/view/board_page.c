#include "view/board_page.h"

#include <stdio.h>

#include "view/gallery.h"
#include "view/panel.h"
#include "view/widgets.h"

enum {
    SMALLEST_WIDTH = 16,
    SMALLEST_HEIGHT = 5,
    NARROW_SIDE = 9,   /* holds the key, and the rules go below the board */
    GALLERY_SIDE = 11, /* holds a sprite and its name */
    WIDE_SIDE = 20,    /* holds everything */
    WIDEST_SIDE = 34,
    SIDE_ROWS = 18,
    RULE_COLUMNS = 16,
    MOST_BELOW = 5,
    MOST_LOG = 4,
    MOST_SPARE_RULES = 4
};

typedef struct {
    Rect board, side, below, log;
    bool whole; /* no scrolling is needed */
} Layout;

static bool is_wide(const Layout *layout)
{
    return layout->side.w >= WIDE_SIDE;
}

/* An aside that follows the cursor comes and goes, so it has no say in the layout. */
static bool is_pinned(const BoardPage *page, const Camera *camera)
{
    return page->aside && !camera->has_cursor;
}

/* How many rules the tiles on the board could plausibly make at once. */
static int likely_rules(const Scene *scene)
{
    int count = 1;
    for (int i = 0; i < scene->piece_count; i++) {
        Kind kind = scene->pieces[i].kind;
        WordClass class = word_class(&scene->lexicon, kind_word(kind));
        count += kind_is_text(kind) &&
                 (class == CLASS_VERB || class == CLASS_VERB_ANY || class == CLASS_AND);
    }
    return count;
}

/* The part of a board too large for the body that can be shown, with room left for the rules. */
static Rect viewport(Rect body, CellSize size, Rect board)
{
    if (body.w >= 100 || body.w - board.w > WIDE_SIDE)
        body.w -= WIDE_SIDE + 2;
    else
        body.h -= clamped(body.h / 6, 0, 3);
    return (Rect){0, 0, lesser(board.w, body.w / size.w * size.w),
                  lesser(board.h, body.h / size.h * size.h)};
}

static Layout arrange(const Canvas *canvas, const BoardPage *page, const Scene *scene,
                      const Camera *camera, CellSize size)
{
    Rect window = canvas_area(canvas);
    int log_rows = clamped(page->log_lines, 1, window.h / 4);
    Rect body = {0, 1, window.w, window.h - 2 - log_rows - page->own_lines};
    Rect board = {0, 0, scene->width * size.w, scene->height * size.h};
    Layout layout = {.whole = board.w <= body.w && board.h <= body.h};
    if (!layout.whole)
        board = viewport(body, size, board);

    int beside = body.w - board.w, gap = beside >= WIDE_SIDE + 6 ? 3 : 1;
    int side = beside > NARROW_SIDE ? lesser(beside - gap - (gap > 1 ? 2 : 0), WIDEST_SIDE) : 0;
    int spare = body.h - board.h;
    bool has_key = size.h == 1 || scene->ruleset == RULES_KITCHEN || is_pinned(page, camera) ||
                   (side >= GALLERY_SIDE && sprites_are_legible(canvas, scene, size));
    if (side < WIDE_SIDE && !has_key && spare * (body.w / RULE_COLUMNS) >= likely_rules(scene))
        side = 0; /* it would stand empty, and push the board off centre */
    int below = side >= WIDE_SIDE ? 0 : lesser(spare - (spare > 3), MOST_BELOW);
    int more_log = clamped((spare - below) / 2, 0, MOST_LOG - log_rows);
    body.h -= more_log;

    board.x = (body.w - board.w - (side ? gap + side : 0)) / 2;
    board.y = body.y + (body.h - board.h - below + 1) / 2;
    int under = board.y + board.h, end = body.y + body.h;
    int top = lesser(board.y, body.y + greater(0, (body.h - SIDE_ROWS) / 2));
    int margin = clamped(board.x, 1, (window.w - 78) / 2);
    layout.board = board;
    layout.side = (Rect){board.x + board.w + gap, top, side, (below ? under : end) - top};
    under += end - under >= MOST_BELOW - 1;
    layout.below = below ? (Rect){margin, under, window.w - margin, end - under}
                         : (Rect){board.x, under, board.w, end - under};
    layout.log = (Rect){margin, end, window.w - 2 * margin, log_rows + more_log};
    return layout;
}

typedef struct {
    const BoardPage *page;
    const Sheet *sheet;
    bool aside;
    int spare_rules;
    Rect *unused; /* if wanted, receives what is left of the side */
} Contents;

/* Returns how many items that matter were left out. */
static int fill_panels(const Layout *layout, Contents contents)
{
    Flow side = {
        .area = layout->side, .headed = true, .listed = is_wide(layout) || !layout->below.h};
    Flow below = {.area = layout->below};
    Panel beside = {contents.sheet, &side, &below, 0}, beneath = {contents.sheet, &below, &side, 0};
    Panel *rules = is_wide(layout) || !layout->below.h ? &beside : &beneath,
          *key = layout->side.w ? &beside : &beneath;
    if (contents.aside)
        panel_prose(key, contents.page->aside_title, contents.page->aside);
    panel_goal(key);
    panel_rules(rules, contents.spare_rules);
    panel_key(key);
    if (contents.unused)
        *contents.unused = flow_remainder(&side);
    return beside.dropped + beneath.dropped;
}

static int rules_to_come(const Scene *scene)
{
    int count = likely_rules(scene);
    for (int i = 0; i < scene->rule_count; i++)
        count -= !scene->rules[i].base;
    return clamped(count, 1, MOST_SPARE_RULES);
}

/* The largest cell at which the board and its panels all fit. So that it holds still in play, it
 * is first chosen with room to spare, and after that can only shrink. */
static void choose_fit(const Ui *ui, const BoardPage *page, const Scene *scene, Camera *camera)
{
    Rect window = canvas_area(ui->canvas);
    uint64_t sizes = (uint64_t)window.w << 48 | (uint64_t)window.h << 32 |
                     (uint64_t)scene->ruleset << 24 |
                     (uint64_t)(scene->width << 12 | scene->height);
    bool fresh = camera->fitted_for != sizes;
    camera->fitted_for = sizes;
    if (fresh) {
        camera->fit = cell_size_count(scene) - 1;
        camera->gallery_rows = window.h;
    }

    Sheet sheet;
    Contents contents = {page, &sheet, is_pinned(page, camera), fresh ? rules_to_come(scene) : 0,
                         NULL};
    Rect clip = canvas_clip(ui->canvas, (Rect){0});
    for (; camera->fit > 0; camera->fit--) {
        Layout layout = arrange(ui->canvas, page, scene, camera, cell_size(scene, camera->fit));
        bool crowds_goal =
            scene->goal_count && !is_wide(&layout) && cell_size(scene, camera->fit - 1).sprite;
        if (!layout.whole || crowds_goal)
            continue;
        sheet_prepare(&sheet, ui, scene, cell_size(scene, camera->fit));
        if (!fill_panels(&layout, contents))
            break;
    }
    ui->canvas->clip = clip;
}

/* It too can only shrink, or it would jump about as rules come and go. */
static void draw_gallery(const Sheet *sheet, Rect unused, Camera *camera)
{
    int rows = camera->gallery_rows = lesser(camera->gallery_rows, unused.h);
    gallery_draw(sheet, (Rect){unused.x, unused.y + unused.h - rows, unused.w, rows});
}

/* With no room beside the board, it covers the side or end that the cursor is not in. */
static void draw_floating_aside(const Ui *ui, const BoardPage *page, const Camera *camera)
{
    Rect room = rect_inset(canvas_area(ui->canvas), 0, 1);
    int x = camera->screen.x + (camera->cursor_x - camera->left) * camera->cell_w;
    int width = lesser(room.w / 2 - camera->cell_w, 44);
    int height = lesser(prose_height(page->aside, width - 4) + 2, room.h);
    Rect box = {x < room.w / 2 ? room.w - width : 0, room.y, width, height};
    pager_draw(ui, ui_box(ui, box, page->aside_title), page->aside, NULL);
}

static void draw_messages(const Ui *ui, const BoardPage *page, Rect area, int dropped)
{
    if (dropped) {
        char note[32];
        int width = snprintf(note, sizeof note, "+%d more", dropped);
        ui_text(ui, area.x + area.w - width, area.y, width, INK_WARN, note);
        area.w -= width + 2;
    }
    if (page->banner) {
        Style style = ui_style(ui, page->banner_ink);
        style.attributes = REVERSE | (palette_is_rich(ui) ? BOLD : 0);
        Rect bar = {area.x, area.y + area.h - 1, lesser(text_columns(page->banner) + 2, area.w), 1};
        canvas_fill(ui->canvas, bar, ' ', style);
        canvas_text(ui->canvas, bar.x + 1, bar.y, bar.w - 1, page->banner, style);
        area = area.h > 1 ? (Rect){area.x, area.y, area.w, area.h - 1}
                          : (Rect){area.x + bar.w + 2, area.y, area.w - bar.w - 2, 1};
    }
    if (page->log && area.w >= SMALLEST_WIDTH / 2)
        log_draw(ui, area, page->log);
}

Rect board_page_draw(const Ui *ui, const BoardPage *page, const Scene *scene, Camera *camera)
{
    Rect window = ui_begin(ui), hints = {1, window.h - 1, window.w - 1, 1};
    if (window.w < SMALLEST_WIDTH || window.h < SMALLEST_HEIGHT) {
        pager_draw(ui, window, "Window too small", NULL);
        camera->screen = (Rect){0};
        return hints;
    }
    choose_fit(ui, page, scene, camera);
    CellSize size = cell_size(scene, cell_size_zoomed(scene, camera, rect_inset(window, 0, 3)));
    Layout layout = arrange(ui->canvas, page, scene, camera, size);
    Sheet sheet;
    sheet_prepare(&sheet, ui, scene, size);
    board_paint(&sheet, layout.board, camera, page->effects);

    bool floating = page->aside && camera->has_cursor && !is_wide(&layout);
    Rect unused;
    int dropped =
        fill_panels(&layout, (Contents){page, &sheet, page->aside && !floating, 0, &unused});
    if (!page->aside && !camera->zoom)
        draw_gallery(&sheet, unused, camera);
    draw_messages(ui, page, layout.log, dropped);
    if (floating)
        draw_floating_aside(ui, page, camera);
    ui_title_bar(ui, page->title, page->status);
    ui_key_hints(ui, hints, page->hints);
    return hints;
}

bool board_page_shows_whole_words(const Scene *scene, int width, int height)
{
    Canvas canvas = {.width = width, .height = height, .unicode = true}; /* all of it clipped */
    Camera camera = {0};
    choose_fit(&(Ui){.canvas = &canvas}, &(BoardPage){0}, scene, &camera);
    int room = word_tile_room(cell_size(scene, camera.fit));
    for (int i = 0; i < scene->piece_count; i++) {
        Kind kind = scene->pieces[i].kind;
        if (kind_is_text(kind) && text_columns(scene_word(scene, kind_word(kind))) > room)
            return false;
    }
    return true;
}

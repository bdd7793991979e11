#include "view/board_page.h"

#include <stdio.h>
#include <string.h>

#include "util/text.h"
#include "view/gallery.h"
#include "view/panel.h"
#include "view/widgets.h"

enum {
    SMALLEST_WIDTH = 16,
    SMALLEST_HEIGHT = 5,
    NARROW_SIDE = 9,   /* holds the key, and the rules go below the board */
    GALLERY_SIDE = 11, /* holds a sprite and its name */
    WIDE_SIDE = 20,    /* holds everything */
    PICTURE_SIDE = 28, /* holds a picture of most levels, in glyphs */
    WIDEST_SIDE = 34,
    LARGE_WINDOW = 110,
    SIDE_ROWS = 18,
    RULE_COLUMNS = 16,
    MOST_BELOW = 5,
    MOST_LOG = 4,
    NARROWEST_NOTE = 18,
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

/* An aside that follows the cursor comes and goes, so it does not affect the layout. */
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
    int log_rows = clamped(page->log_lines, 1, window.h / (page->note ? 2 : 4));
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
    const Painter *painter;
    bool aside;
    int spare_rules;
    Rect *unused; /* if wanted, receives what is left of the side, and of the rows below */
} Contents;

/* Returns how many required items were left out. */
static int fill_panels(const Layout *layout, Contents contents)
{
    Flow side = {
        .area = layout->side, .headed = true, .listed = is_wide(layout) || !layout->below.h};
    Flow below = {.area = layout->below};
    Panel beside = {contents.painter, &side, &below, 0},
          beneath = {contents.painter, &below, &side, 0};
    Panel *rules = is_wide(layout) || !layout->below.h ? &beside : &beneath,
          *key = layout->side.w ? &beside : &beneath;
    if (contents.aside)
        panel_prose(key, contents.page->aside_title, contents.page->aside);
    panel_goal(key);
    panel_rules(rules, contents.spare_rules);
    panel_key(key);
    if (contents.unused) {
        contents.unused[0] = flow_remainder(&side);
        contents.unused[1] = flow_remainder(&below);
    }
    return beside.dropped + beneath.dropped;
}

static int rules_to_come(const Scene *scene)
{
    int count = likely_rules(scene);
    for (int i = 0; i < scene->rule_count; i++)
        count -= !scene->rules[i].info.base;
    return clamped(count, 1, MOST_SPARE_RULES);
}

static bool fits(const Ui *ui, const Scene *scene, const Camera *camera, Contents contents,
                 int index)
{
    CellSize size = cell_size(scene, index);
    Layout layout = arrange(ui->canvas, contents.page, scene, camera, size);
    bool crowds_goal = scene->goal_count && !is_wide(&layout) && cell_size(scene, index - 1).sprite;
    int picture = ui->canvas->width >= LARGE_WINDOW ? PICTURE_SIDE : NARROW_SIDE;
    bool crowds_picture = contents.page->has_pictures && size.h > 2 && layout.side.w < picture;
    if (!layout.whole || crowds_goal || crowds_picture)
        return false;
    Painter painter;
    painter_prepare(&painter, ui, scene, size);
    contents.painter = &painter;
    Rect clip = canvas_clip(ui->canvas, (Rect){0});
    int dropped = fill_panels(&layout, contents);
    ui->canvas->clip = clip;
    return !dropped;
}

static int largest_fit(const Ui *ui, const Scene *scene, const Camera *camera, Contents contents,
                       int from)
{
    int index = from;
    while (index > 0 && !((index == camera->fit || cell_size_is_useful(scene, index)) &&
                          fits(ui, scene, camera, contents, index)))
        index--;
    return index;
}

/* A shorter and wider cell is better if it keeps the words whole. It is not worth the smallest
 * sprites to save a break, but it is to save an abbreviation. */
static int most_legible_fit(const Ui *ui, const Scene *scene, const Camera *camera,
                            Contents contents)
{
    int best = largest_fit(ui, scene, camera, contents, cell_size_count(scene) - 1);
    for (int index = best - 1; index > 0 && cell_size(scene, index).sprite; index--) {
        CellSize size = cell_size(scene, index), largest = cell_size(scene, best);
        WordFit fit = cell_size_word_fit(scene, largest);
        if (fit == WORDS_WHOLE || (fit == WORDS_BROKEN && size.sprite < lesser(largest.sprite, 6)))
            break;
        if (cell_size_word_fit(scene, size) < fit && fits(ui, scene, camera, contents, index))
            best = index;
    }
    return best;
}

/* The cell at which the board and its panels all fit. So that it rarely changes in play, it is
 * first chosen with room to spare, and after that can only shrink. */
static void choose_fit(const Ui *ui, const BoardPage *page, const Scene *scene, Camera *camera)
{
    Rect window = canvas_area(ui->canvas);
    uint64_t sizes = (uint64_t)window.w << 48 | (uint64_t)window.h << 32 |
                     (uint64_t)scene->ruleset << 24 |
                     (uint64_t)(scene->width << 12 | scene->height);
    Contents contents = {.page = page, .aside = is_pinned(page, camera)};
    if (camera->fitted_for == sizes) {
        camera->fit = largest_fit(ui, scene, camera, contents, camera->fit);
        return;
    }
    contents.spare_rules = rules_to_come(scene);
    camera->fitted_for = sizes;
    camera->gallery_rows = window.h;
    camera->fit = 0;
    camera->fit = most_legible_fit(ui, scene, camera, contents);
}

/* Its room too can only shrink, or it would jump about as rules come and go. */
static void draw_gallery(const Painter *painter, Rect unused, Camera *camera)
{
    int rows = camera->gallery_rows = lesser(camera->gallery_rows, unused.h);
    gallery_draw(painter, (Rect){unused.x, unused.y + unused.h - rows, unused.w, rows});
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

/* Names the words in one of the cells where some are covered. */
static void describe_covered(Buffer *out, const Painter *painter)
{
    const Scene *scene = painter->scene;
    const Piece *top = &painter->crowded;
    for (const Piece *piece = scene->pieces; piece < scene->pieces + scene->piece_count; piece++)
        if (piece->x == top->x && piece->y == top->y && kind_is_text(piece->kind) &&
            piece->kind != top->kind && !(piece->look.flags & LOOK_HIDDEN))
            buffer_printf(out, "%s ", scene_word(scene, kind_word(piece->kind)));
    if (!out->length)
        return;
    text_upper(out->data);
    buffer_puts(out, "under ");
    size_t start = out->length;
    buffer_puts(out, scene_word(scene, kind_word(top->kind)));
    if (kind_is_text(top->kind))
        text_upper(out->data + start);
    if (painter->crowded_count > 1)
        buffer_printf(out, " (+%d)", painter->crowded_count - 1);
}

/* At the right of the first row, which it takes from `area`. */
static void draw_notice(const Ui *ui, Rect *area, Ink ink, const char *text)
{
    int width = lesser(text_columns(text), area->w / 2);
    if (width > 0) {
        ui_text(ui, area->x + area->w - width, area->y, width, ink, text);
        area->w -= width + 2;
    }
}

static bool has_fresh_messages(const BoardPage *page)
{
    return page->log && page->log->count > page->log->stale;
}

static bool shows_caption(const BoardPage *page)
{
    return page->caption && !has_fresh_messages(page);
}

static void draw_caption(const Ui *ui, Rect area, const char *caption)
{
    int rows = lesser(prose_height(caption, area.w), area.h);
    if (area.w > 0)
        pager_draw(ui, (Rect){area.x, area.y + area.h - rows, area.w, rows}, caption, NULL);
}

/* A long caption also takes the blank rows above it. */
static Rect grown_for_caption(Rect area, const char *caption, Rect spare, int top)
{
    int blank = spare.h + (spare.y > top); /* flow_remainder leaves a row after what it holds */
    int more = clamped(prose_height(caption, area.w) - area.h, 0, blank);
    return (Rect){area.x, area.y - more, area.w, area.h + more};
}

static void draw_messages(const Painter *painter, const BoardPage *page, Rect area, int dropped)
{
    const Ui *ui = painter->ui;
    Buffer notice = {0};
    if (painter->crowded_count)
        describe_covered(&notice, painter);
    if (dropped)
        buffer_printf(&notice, "%s+%d more", notice.length ? "  " : "", dropped);
    draw_notice(ui, &area, INK_WARN, buffer_text(&notice));
    buffer_free(&notice);
    if (page->banner) {
        Style style = ui_style(ui, page->banner_ink);
        style.attributes = REVERSE | (palette_is_rich(ui) ? BOLD : 0);
        Rect bar = {area.x, area.y + area.h - 1, lesser(text_columns(page->banner) + 2, area.w), 1};
        canvas_fill(ui->canvas, bar, ' ', style);
        canvas_text(ui->canvas, bar.x + 1, bar.y, bar.w - 1, page->banner, style);
        area = area.h > 1 ? (Rect){area.x, area.y, area.w, area.h - 1}
                          : (Rect){area.x + bar.w + 2, area.y, area.w - bar.w - 2, 1};
    }
    if (shows_caption(page))
        draw_caption(ui, area, page->caption);
    else if (page->log && area.w >= SMALLEST_WIDTH / 2)
        log_draw(ui, area, page->log);
}

/* Where the board has room round it, in the world's colour. */
static void draw_border(const Painter *painter, const BoardPage *page, const Layout *layout,
                        Rect screen)
{
    const Ui *ui = painter->ui;
    Rect border = rect_inset(screen, -1, -1);
    int floor = layout->below.h && !is_wide(layout) ? layout->below.y : layout->log.y;
    if (!painter->rich || border.x < 0 || border.y < 1 || border.y + border.h > floor ||
        border.x + border.w > (layout->side.w ? layout->side.x - 1 : ui->canvas->width))
        return;
    Style style = ui_style(ui, INK_TEXT);
    style.fg = page->effects && page->effects->won
                   ? palette_hue(ui, HUE_YELLOW, SHADE_BASE)
                   : palette_hue(ui, accent_hue(painter->scene), SHADE_DARK);
    ui_frame(ui, border, style);
}

/* The world's name leads the top line, unless the title has it. If that line is too full it goes on
 * the line of messages, until there are some. */
static void draw_title(const Painter *painter, const BoardPage *page, Rect messages)
{
    const Ui *ui = painter->ui;
    const char *world = painter->scene->appearance ? painter->scene->appearance->world : "";
    if (page->has_pictures && page->title && strstr(page->title, world))
        world = "";
    int width = *world ? text_columns(world) + 2 : 0;
    int rest = text_columns(page->title ? page->title : "") +
               text_columns(page->status ? page->status : "");
    bool on_top = width + rest + 4 <= ui->canvas->width;
    bool quiet = !page->banner && !page->note && !page->caption && !has_fresh_messages(page);
    Rect tag = {on_top ? 0 : messages.x, on_top ? 0 : messages.y + messages.h - 1, width, 1};
    ui_title_bar_from(ui, on_top ? width : 0, page->title, page->status);
    if (!on_top && (!quiet || width > messages.w / 2))
        return;
    Style style = palette_block(ui, accent_hue(painter->scene));
    canvas_fill(ui->canvas, tag, ' ', style);
    canvas_text(ui->canvas, tag.x + 1, tag.y, width, world, style);
}

/* Beside the board, or else at the right of the rows below it. */
static void draw_picture(const Ui *ui, const Scene *picture, const Layout *layout, Rect side)
{
    enum { FEWEST_ROWS = 5 };
    int top = layout->board.y + layout->board.h + 2, width = layout->log.w / 3;
    Rect below = {layout->log.x + layout->log.w - width, top, width,
                  layout->log.y + layout->log.h - 1 - top};
    if (side.w >= NARROW_SIDE && side.h >= FEWEST_ROWS)
        board_preview(ui, side, picture);
    else if (below.h >= FEWEST_ROWS)
        board_preview(ui, below, picture);
}

/* What the panels would leave of the side, and of the rows below. */
static void find_unused(const Painter *painter, const BoardPage *page, const Layout *layout,
                        Rect unused[2])
{
    Rect clip = canvas_clip(painter->ui->canvas, (Rect){0});
    fill_panels(layout, (Contents){page, painter, false, 0, unused});
    painter->ui->canvas->clip = clip;
}

static bool caption_overflows(const Painter *painter, const BoardPage *page, const Layout *layout)
{
    if (!shows_caption(page) || page->note || page->banner || page->aside)
        return false;
    Rect unused[2];
    find_unused(painter, page, layout, unused);
    Rect area = grown_for_caption(layout->log, page->caption, unused[1], layout->below.y);
    return prose_height(page->caption, area.w) > area.h;
}

/* A note takes the place of the messages. If it is too long it goes under the side panel, or else
 * takes the line of the key hints too. If it still has no room, the board is laid out again with
 * more rows for messages. */
static Rect place_note(Painter *painter, const BoardPage *page, const Camera *camera,
                       Layout *layout)
{
    const Ui *ui = painter->ui;
    const Scene *scene = painter->scene;
    Rect unused[2];
    find_unused(painter, page, layout, unused);
    Rect side = unused[0];
    int rows = prose_height(page->note, layout->log.w);
    if (rows > layout->log.h && side.w >= NARROWEST_NOTE &&
        prose_height(page->note, side.w) <= side.h)
        return side;
    if (rows > layout->log.h + !page->own_lines) {
        BoardPage taller = *page;
        taller.log_lines = rows - !page->own_lines;
        int index = largest_fit(ui, scene, camera, (Contents){.page = &taller}, camera->fit);
        painter_prepare(painter, ui, scene, camera->zoom ? painter->size : cell_size(scene, index));
        *layout = arrange(ui->canvas, &taller, scene, camera, painter->size);
    }
    Rect area = layout->log;
    area.h += rows > area.h && !page->own_lines;
    return area;
}

static void draw_note(const Ui *ui, const BoardPage *page, Rect area, bool beside)
{
    const char *text = page->note;
    int y = area.y + (beside ? 0 : greater(0, area.h - prose_height(text, area.w)));
    for (; *text && y < area.y + area.h; y++) {
        size_t length = prose_line(text, area.w);
        canvas_span(ui->canvas, area.x, y, text, length, ui_style(ui, page->note_ink));
        text = text_skip_blanks(text + length);
    }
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
    Painter painter;
    painter_prepare(&painter, ui, scene, size);
    BoardPage with_note = *page;
    if (caption_overflows(&painter, page, &layout)) {
        with_note.note = page->caption;
        with_note.note_ink = INK_TEXT;
        with_note.caption = NULL;
        page = &with_note;
    }
    Rect note = page->note ? place_note(&painter, page, camera, &layout) : (Rect){0};
    bool note_beside = note.h && note.y < layout.log.y;
    board_paint(&painter, layout.board, camera, page->effects);
    draw_border(&painter, page, &layout, camera->screen);

    bool floating = page->aside && camera->has_cursor && !is_wide(&layout);
    Rect spare[2];
    int dropped =
        fill_panels(&layout, (Contents){page, &painter, page->aside && !floating, 0, spare});
    Rect unused = spare[0];
    if (note_beside)
        note.y = clamped(unused.y, note.y, note.y + note.h - prose_height(page->note, note.w));
    else if (page->picture && !page->aside)
        draw_picture(ui, page->picture, &layout, unused);
    else if (page->trophy && !page->aside)
        gallery_draw_trophy(&painter, unused, page->trophy == TROPHY_PAR, page->score);
    else if (!page->aside && !camera->zoom)
        draw_gallery(&painter, unused, camera);
    if (shows_caption(page))
        layout.log = grown_for_caption(layout.log, page->caption, spare[1], layout.below.y);
    if (!note.h || note_beside)
        draw_messages(&painter, page, layout.log, dropped);
    if (floating)
        draw_floating_aside(ui, page, camera);
    draw_title(&painter, page, layout.log);
    if (note_beside || !rect_holds(note, note.x, hints.y))
        ui_key_hints(ui, hints, page->hints);
    if (note.h)
        draw_note(ui, page, note, note_beside);
    return hints;
}

bool board_page_shows_whole_words(const Scene *scene, int width, int height)
{
    Canvas canvas = {.width = width, .height = height, .unicode = true}; /* all of it clipped */
    Camera camera = {0};
    choose_fit(&(Ui){.canvas = &canvas}, &(BoardPage){0}, scene, &camera);
    return cell_size_word_fit(scene, cell_size(scene, camera.fit)) != WORDS_ABBREVIATED;
}

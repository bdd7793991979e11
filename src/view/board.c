#include "view/board.h"

#include "util/alloc.h"
#include "view/painter.h"

enum { JUMP_MS = 160 };

static const CellSize WORD_SIZES[] = {
    {2, 1, 0, false}, {3, 1, 0, false},   {4, 1, 0, false},  {3, 2, 4, false},  {4, 2, 4, false},
    {5, 2, 4, false}, {6, 2, 4, true},    {7, 2, 4, true},   {6, 3, 6, false},  {7, 3, 6, true},
    {8, 3, 6, true},  {8, 4, 8, false},   {9, 4, 8, true},   {10, 4, 8, true},  {10, 5, 8, false},
    {12, 5, 8, true}, {12, 6, 12, false}, {14, 6, 12, true}, {16, 8, 16, false}};

/* The kitchen keeps a column on each side of an object, for its tile and its badges. */
static const CellSize KITCHEN_SIZES[] = {{4, 1, 0, false},  {4, 2, 0, false},  {6, 2, 4, false},
                                         {8, 3, 6, false},  {10, 4, 8, false}, {14, 6, 12, false},
                                         {18, 8, 16, false}};

int cell_size_count(const Scene *scene)
{
    return scene->ruleset == RULES_KITCHEN ? COUNT_OF(KITCHEN_SIZES) : COUNT_OF(WORD_SIZES);
}

CellSize cell_size(const Scene *scene, int index)
{
    index = clamped(index, 0, cell_size_count(scene) - 1);
    return (scene->ruleset == RULES_KITCHEN ? KITCHEN_SIZES : WORD_SIZES)[index];
}

WordFit cell_size_word_fit(const Scene *scene, CellSize size)
{
    bool seen[MAX_WORDS] = {0};
    WordFit worst = WORDS_WHOLE;
    for (int i = 0; i < scene->piece_count; i++) {
        Word word = kind_word(scene->pieces[i].kind);
        if (!kind_is_text(scene->pieces[i].kind) || seen[word])
            continue;
        seen[word] = true;
        BrokenWord broken;
        if (!word_break(&broken, scene_word(scene, word), size.w, word_tile_rows(size.h)))
            return WORDS_ABBREVIATED;
        worst = broken.count > 1 ? WORDS_BROKEN : worst;
    }
    return worst;
}

/* A word looks best with a column to spare on each side, for its tile's edge. The largest cell
 * dwarfs its word, and so is left for zooming. */
bool cell_size_is_useful(const Scene *scene, int index)
{
    if (scene->ruleset == RULES_WORDS && index == cell_size_count(scene) - 1)
        return false;
    CellSize narrower = cell_size(scene, index - 1);
    narrower.w -= narrower.h > 2 ? 2 : 0;
    return !cell_size(scene, index).stretched || cell_size_word_fit(scene, narrower) != WORDS_WHOLE;
}

/* Each step of zoom is to a taller cell that is no narrower than a square, for as long as a cell
 * and its neighbours can be seen. */
int cell_size_zoomed(const Scene *scene, Camera *camera, Rect area)
{
    int chosen = camera->fit;
    camera->max_zoom = 0;
    for (int i = camera->fit, height = cell_size(scene, i).h; i < cell_size_count(scene); i++) {
        CellSize size = cell_size(scene, i);
        if (size.h <= height || size.w < 2 * size.h || 3 * size.w > area.w || 3 * size.h > area.h)
            continue;
        height = size.h;
        if (camera->max_zoom++ < camera->zoom)
            chosen = i;
    }
    camera->zoom = lesser(camera->zoom, camera->max_zoom);
    return chosen;
}

bool camera_zoom(Camera *camera, int step)
{
    int former = camera->zoom;
    camera->zoom = clamped(former + step, 0, camera->max_zoom);
    return camera->zoom != former;
}

bool camera_cell(const Camera *camera, const Scene *scene, int screen_x, int screen_y, int *x,
                 int *y)
{
    if (!rect_holds(camera->screen, screen_x, screen_y))
        return false;
    int column = camera->left + (screen_x - camera->screen.x) / camera->cell_w;
    int row = camera->top + (screen_y - camera->screen.y) / camera->cell_h;
    *x = (column + scene->width - scene->scroll_x % scene->width) % scene->width;
    *y = (row + scene->height - scene->scroll_y % scene->height) % scene->height;
    return true;
}

/* The oldest of this seat's players, so that the camera stays with one. NULL if there is none. */
static const Piece *followed_player(const Scene *scene)
{
    const Piece *best = NULL;
    for (int i = 0; i < scene->piece_count; i++) {
        const Piece *piece = &scene->pieces[i];
        if (!(piece->look.flags & LOOK_PLAYER))
            continue;
        int lead = best ? piece_is_mine(scene, piece) - piece_is_mine(scene, best) : 1;
        if (lead > 0 || (!lead && piece->serial < best->serial))
            best = piece;
    }
    return best;
}

/* The view jumps to centre the focus when that nears its edge: a scroll redraws everything. */
static int follow(int first, int shown, int total, int focus)
{
    int margin = shown / 5;
    if (focus >= 0 && (focus < first + margin || focus >= first + shown - margin))
        first = focus - shown / 2;
    return clamped(first, 0, total - shown);
}

static Rect aim_camera(Camera *camera, const Scene *scene, CellSize size, Rect area)
{
    int columns = clamped(area.w / size.w, 0, scene->width),
        rows = clamped(area.h / size.h, 0, scene->height);
    int x = camera->cursor_x, y = camera->cursor_y;
    const Piece *player = camera->has_cursor ? NULL : followed_player(scene);
    bool focused = camera->has_cursor || player;
    if (player) {
        x = player->x;
        y = player->y;
    }
    camera->left = follow(camera->left, columns, scene->width,
                          focused ? (x + scene->scroll_x) % scene->width : -1);
    int row = focused ? (y + scene->scroll_y) % scene->height : -1;
    camera->top = follow(camera->top, rows, scene->height, row);
    camera->cell_w = size.w;
    camera->cell_h = size.h;
    camera->screen = rect_centred(area, columns * size.w, rows * size.h);
    return (Rect){camera->left, camera->top, columns, rows};
}

static void place(Painter *painter, const Piece *piece, int x, int y)
{
    const Scene *scene = painter->scene;
    if (rect_holds((Rect){0, 0, scene->width, scene->height}, x, y))
        painter_place(painter, piece, (x + scene->scroll_x) % scene->width,
                      (y + scene->scroll_y) % scene->height);
}

/* A unit in mid-motion is drawn where it has got to, even if it is about to be destroyed. */
static void place_pieces(Painter *painter, const Effects *effects, Piece moving[MAX_EFFECTS])
{
    int count = 0;
    for (int i = 0; effects && i < effects->count; i++) {
        const Effect *step = &effects->list[i];
        if (step->type == EFFECT_STEP && effects->age >= step->from && effects->age < step->until)
            moving[count++] =
                (Piece){.serial = step->serial, .kind = step->kind, .x = step->x, .y = step->y};
    }
    for (int i = 0; i < painter->scene->piece_count; i++) {
        const Piece *piece = &painter->scene->pieces[i];
        Piece *twin = moving;
        while (twin < moving + count && twin->serial != piece->serial)
            twin++;
        if (twin == moving + count) {
            place(painter, piece, piece->x, piece->y);
            continue;
        }
        Piece under_way = *piece;
        under_way.x = twin->x;
        under_way.y = twin->y;
        *twin = under_way;
    }
    for (int i = 0; i < count; i++)
        place(painter, &moving[i], moving[i].x, moving[i].y);
}

/* An arrow on each side beyond which there is more. */
static void paint_scroll_arrows(const Painter *painter, Rect screen)
{
    const Ui *ui = painter->ui;
    Rect cells = painter->cells;
    int x = screen.x + screen.w / 2, y = screen.y + screen.h / 2;
    if (cells.x > 0)
        ui_text(ui, screen.x, y, 1, INK_SELECTED, ui_symbol(ui, "◂", "<"));
    if (cells.x + cells.w < painter->scene->width)
        ui_text(ui, screen.x + screen.w - 1, y, 1, INK_SELECTED, ui_symbol(ui, "▸", ">"));
    if (cells.y > 0)
        ui_text(ui, x, screen.y, 1, INK_SELECTED, ui_symbol(ui, "▴", "^"));
    if (cells.y + cells.h < painter->scene->height)
        ui_text(ui, x, screen.y + screen.h - 1, 1, INK_SELECTED, ui_symbol(ui, "▾", "v"));
}

void board_paint(Painter *painter, Rect area, Camera *camera, const Effects *effects)
{
    if (painter->scene->width < 1 || painter->scene->height < 1)
        return;
    Canvas *canvas = painter->ui->canvas;
    Piece moving[MAX_EFFECTS];
    Rect cells = aim_camera(camera, painter->scene, painter->size, area);
    Rect clip = canvas_clip(canvas, camera->screen);
    painter->editing = camera->grid;
    painter->phase = effects ? effects->phase : 0;
    painter->cheering = effects && effects->won && effects->age / JUMP_MS % 2 == 0;
    painter_open(painter, cells, camera->screen.x, camera->screen.y);
    place_pieces(painter, effects, moving);
    paint_cells(painter);
    paint_hint_marks(painter, camera);
    if (effects)
        paint_effects(painter, effects);
    paint_scroll_arrows(painter, camera->screen);
    paint_cursor(painter, camera);
    painter_close(painter);
    canvas->clip = clip;
}

int cell_size_fitting(const Scene *scene, Rect area)
{
    int index = cell_size_count(scene) - 1;
    while (index >= 0 && (cell_size(scene, index).w * scene->width > area.w ||
                          cell_size(scene, index).h * scene->height > area.h ||
                          !cell_size_is_useful(scene, index)))
        index--;
    return index;
}

void board_draw(const Ui *ui, Rect area, const Scene *scene, Camera *camera, const Effects *effects)
{
    Painter painter;
    camera->fit = greater(0, cell_size_fitting(scene, area));
    painter_prepare(&painter, ui, scene, cell_size(scene, cell_size_zoomed(scene, camera, area)));
    board_paint(&painter, area, camera, effects);
}

#include "view/board.h"

#include "util/alloc.h"
#include "view/sheet.h"

static const CellSize WORD_SIZES[] = {{2, 1, 0},  {3, 1, 0},   {4, 1, 0},  {3, 2, 4},
                                      {4, 2, 4},  {5, 2, 4},   {6, 3, 6},  {8, 4, 8},
                                      {10, 5, 8}, {12, 6, 12}, {16, 8, 16}};

/* The kitchen keeps a column on each side of an object, for its tile and its badges. */
static const CellSize KITCHEN_SIZES[] = {{4, 1, 0},  {4, 2, 0},   {6, 2, 4},  {8, 3, 6},
                                         {10, 4, 8}, {14, 6, 12}, {18, 8, 16}};

int cell_size_count(const Scene *scene)
{
    return scene->ruleset == RULES_KITCHEN ? COUNT_OF(KITCHEN_SIZES) : COUNT_OF(WORD_SIZES);
}

CellSize cell_size(const Scene *scene, int index)
{
    index = clamped(index, 0, cell_size_count(scene) - 1);
    return (scene->ruleset == RULES_KITCHEN ? KITCHEN_SIZES : WORD_SIZES)[index];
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

/* The oldest player, so that the camera stays with one. NULL if there is none. */
static const Piece *hero(const Scene *scene)
{
    const Piece *best = NULL;
    for (int i = 0; i < scene->piece_count; i++) {
        const Piece *piece = &scene->pieces[i];
        if (!(piece->look.flags & LOOK_PLAYER))
            continue;
        int keener = best ? (piece->kind == scene->follow) - (best->kind == scene->follow) : 1;
        if (keener > 0 || (!keener && piece->serial < best->serial))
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

static Rect aim(Camera *camera, const Scene *scene, CellSize size, Rect area)
{
    int columns = clamped(area.w / size.w, 0, scene->width),
        rows = clamped(area.h / size.h, 0, scene->height);
    int x = camera->cursor_x, y = camera->cursor_y;
    const Piece *player = camera->has_cursor ? NULL : hero(scene);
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
    camera->focus_row = camera->screen.y + greater(0, row - camera->top) * size.h;
    return (Rect){camera->left, camera->top, columns, rows};
}

static void place(Sheet *sheet, const Piece *piece, int x, int y)
{
    const Scene *scene = sheet->scene;
    if (rect_holds((Rect){0, 0, scene->width, scene->height}, x, y))
        sheet_place(sheet, piece, (x + scene->scroll_x) % scene->width,
                    (y + scene->scroll_y) % scene->height);
}

/* A unit in mid-motion is drawn where it has got to, even if it is about to be destroyed. */
static void place_pieces(Sheet *sheet, const Effects *effects, Piece moving[MAX_EFFECTS])
{
    int count = 0;
    for (int i = 0; effects && i < effects->count; i++) {
        const Effect *step = &effects->list[i];
        if (step->type == EFFECT_STEP && effects->age >= step->from && effects->age < step->until)
            moving[count++] =
                (Piece){.serial = step->serial, .kind = step->kind, .x = step->x, .y = step->y};
    }
    for (int i = 0; i < sheet->scene->piece_count; i++) {
        const Piece *piece = &sheet->scene->pieces[i];
        Piece *twin = moving;
        while (twin < moving + count && twin->serial != piece->serial)
            twin++;
        if (twin < moving + count)
            *twin = (Piece){piece->serial, piece->kind,  twin->x,    twin->y,
                            piece->facing, piece->marks, piece->look};
        else
            place(sheet, piece, piece->x, piece->y);
    }
    for (int i = 0; i < count; i++)
        place(sheet, &moving[i], moving[i].x, moving[i].y);
}

/* An arrow on each side beyond which there is more. */
static void paint_more(const Sheet *sheet, Rect screen)
{
    const Ui *ui = sheet->ui;
    Rect cells = sheet->cells;
    int x = screen.x + screen.w / 2, y = screen.y + screen.h / 2;
    if (cells.x > 0)
        ui_text(ui, screen.x, y, 1, INK_SELECTED, ui_symbol(ui, "◂", "<"));
    if (cells.x + cells.w < sheet->scene->width)
        ui_text(ui, screen.x + screen.w - 1, y, 1, INK_SELECTED, ui_symbol(ui, "▸", ">"));
    if (cells.y > 0)
        ui_text(ui, x, screen.y, 1, INK_SELECTED, ui_symbol(ui, "▴", "^"));
    if (cells.y + cells.h < sheet->scene->height)
        ui_text(ui, x, screen.y + screen.h - 1, 1, INK_SELECTED, ui_symbol(ui, "▾", "v"));
}

void board_paint(Sheet *sheet, Rect area, Camera *camera, const Effects *effects)
{
    if (sheet->scene->width < 1 || sheet->scene->height < 1)
        return;
    Canvas *canvas = sheet->ui->canvas;
    Piece moving[MAX_EFFECTS];
    Rect cells = aim(camera, sheet->scene, sheet->size, area);
    Rect clip = canvas_clip(canvas, camera->screen);
    sheet->editing = camera->grid;
    sheet_open(sheet, cells, camera->screen.x, camera->screen.y);
    place_pieces(sheet, effects, moving);
    sheet_paint(sheet);
    if (effects)
        paint_effects(sheet, effects);
    paint_more(sheet, camera->screen);
    paint_cursor(sheet, camera);
    sheet_close(sheet);
    canvas->clip = clip;
}

int cell_size_fitting(const Scene *scene, Rect area)
{
    int index = cell_size_count(scene) - 1;
    while (index >= 0 && (cell_size(scene, index).w * scene->width > area.w ||
                          cell_size(scene, index).h * scene->height > area.h))
        index--;
    return index;
}

void board_draw(const Ui *ui, Rect area, const Scene *scene, Camera *camera, const Effects *effects)
{
    Sheet sheet;
    camera->fit = greater(0, cell_size_fitting(scene, area));
    sheet_prepare(&sheet, ui, scene, cell_size(scene, cell_size_zoomed(scene, camera, area)));
    board_paint(&sheet, area, camera, effects);
}

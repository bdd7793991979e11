/* Boards and things, shown small. */
#include "view/painter.h"

static const CellSize ICON = {2, 1, 0, false};

/* Of the cells that one dot of a miniature stands for, the first that holds a thing. */
static const CellView *most_prominent(const Painter *painter, Rect block)
{
    block = rect_overlap(block, painter->cells);
    const CellView *best = painter_cell(painter, block.x, lesser(block.y, painter->cells.h - 1));
    for (int y = block.y; y < block.y + block.h; y++)
        for (int x = block.x; x < block.x + block.w; x++)
            if (!best->top && painter_cell(painter, x, y)->count)
                best = painter_cell(painter, x, y);
    return best;
}

static Colour dot_colour(const Painter *painter, const CellView *view)
{
    if (!view->top)
        return painter_backdrop(painter, view);
    return palette_hue(painter->ui, piece_hue(painter->scene, view->top), SHADE_BASE);
}

static void paint_dot(const Painter *painter, int x, int y, const CellView *view)
{
    const Piece *piece = view->top ? view->top : view->ground;
    Rect clip = canvas_clip(painter->ui->canvas, (Rect){x, y, 1, 1});
    if (piece)
        board_icon(painter->ui, x, y, painter->scene, piece->kind);
    else
        ui_text(painter->ui, x, y, 1, INK_FRAME, ".");
    painter->ui->canvas->clip = clip;
}

/* A pixel for each cell, or a character where there are no pixels; fewer if it must. */
static void paint_miniature(Painter *painter, Rect area)
{
    const Scene *scene = painter->scene;
    int deep = painter->rich && canvas_has_blocks(painter->ui->canvas) ? 2 : 1;
    int scale = greater((scene->width - 1) / area.w, (scene->height - 1) / (deep * area.h)) + 1;
    area = rect_centred(area, (scene->width - 1) / scale + 1,
                        (scene->height - 1) / (deep * scale) + 1);
    painter_open(painter, (Rect){0, 0, scene->width, scene->height}, 0, 0);
    for (int i = 0; i < scene->piece_count; i++)
        painter_place(painter, &scene->pieces[i], scene->pieces[i].x, scene->pieces[i].y);
    for (int y = 0; y < area.h; y++) {
        for (int x = 0; x < area.w; x++) {
            const CellView *upper =
                most_prominent(painter, (Rect){x * scale, y * deep * scale, scale, scale});
            const CellView *lower =
                most_prominent(painter, (Rect){x * scale, (y * deep + 1) * scale, scale, scale});
            if (deep == 2)
                canvas_put(painter->ui->canvas, area.x + x, area.y + y, L'▀',
                           (Style){dot_colour(painter, upper), dot_colour(painter, lower), 0});
            else
                paint_dot(painter, area.x + x, area.y + y, upper);
        }
    }
    painter_close(painter);
}

void board_preview(const Ui *ui, Rect area, const Scene *scene)
{
    if (cell_size_fitting(scene, area) >= 0) {
        board_draw(ui, area, scene, &(Camera){0}, NULL);
    } else if (area.w > 0 && area.h > 0) {
        Painter painter;
        painter_prepare(&painter, ui, scene, ICON);
        paint_miniature(&painter, area);
    }
}

void board_icon(const Ui *ui, int x, int y, const Scene *scene, Kind kind)
{
    Painter painter = {.ui = ui, .scene = scene, .size = ICON, .rich = palette_is_rich(ui)};
    Word word = kind_word(kind);
    if (kind_is_text(kind)) {
        bool wanted[MAX_WORDS] = {0};
        wanted[word] = true;
        labels_make(&painter.labels, scene, wanted, 2, 1);
        paint_word_tile(&painter, (Rect){x, y, 2, 1},
                        &(Piece){.kind = kind, .look.flags = LOOK_ACTIVE}, 0);
    } else {
        paint_icon(&painter, x, y, word);
    }
}

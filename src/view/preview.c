/* Boards and things, shown small. */
#include "view/sheet.h"

static const CellSize ICON = {2, 1, 0};

/* Of the cells that one dot of a miniature stands for, the one with most to show. */
static const Spot *busiest(const Sheet *sheet, Rect block)
{
    static const Spot NOTHING;
    const Spot *best = &NOTHING;
    block = rect_overlap(block, sheet->cells);
    for (int y = block.y; y < block.y + block.h; y++)
        for (int x = block.x; x < block.x + block.w; x++)
            if (!best->top && sheet_spot(sheet, x, y)->count)
                best = sheet_spot(sheet, x, y);
    return best;
}

static Colour dot_colour(const Sheet *sheet, const Spot *spot)
{
    if (!spot->top)
        return sheet_backdrop(sheet, spot);
    return palette_hue(sheet->ui, piece_hue(sheet->scene, spot->top), SHADE_BASE);
}

static void paint_dot(const Sheet *sheet, int x, int y, const Spot *spot)
{
    const Piece *piece = spot->top ? spot->top : spot->ground;
    Rect clip = canvas_clip(sheet->ui->canvas, (Rect){x, y, 1, 1});
    if (piece)
        board_icon(sheet->ui, x, y, sheet->scene, piece->kind);
    else
        ui_text(sheet->ui, x, y, 1, INK_FRAME, ".");
    sheet->ui->canvas->clip = clip;
}

/* A pixel for each cell, or a character where there are no pixels; fewer if it must. */
static void paint_miniature(Sheet *sheet, Rect area)
{
    const Scene *scene = sheet->scene;
    int deep = sheet->rich && sheet->ui->canvas->unicode ? 2 : 1;
    int scale = greater((scene->width - 1) / area.w, (scene->height - 1) / (deep * area.h)) + 1;
    area = rect_centred(area, (scene->width - 1) / scale + 1,
                        (scene->height - 1) / (deep * scale) + 1);
    sheet_open(sheet, (Rect){0, 0, scene->width, scene->height}, 0, 0);
    for (int i = 0; i < scene->piece_count; i++)
        sheet_place(sheet, &scene->pieces[i], scene->pieces[i].x, scene->pieces[i].y);
    for (int y = 0; y < area.h; y++) {
        for (int x = 0; x < area.w; x++) {
            const Spot *upper = busiest(sheet, (Rect){x * scale, y * deep * scale, scale, scale});
            const Spot *lower =
                busiest(sheet, (Rect){x * scale, (y * deep + 1) * scale, scale, scale});
            if (deep == 2)
                canvas_put(sheet->ui->canvas, area.x + x, area.y + y, L'▀',
                           (Style){dot_colour(sheet, upper), dot_colour(sheet, lower), 0});
            else
                paint_dot(sheet, area.x + x, area.y + y, upper);
        }
    }
    sheet_close(sheet);
}

void board_preview(const Ui *ui, Rect area, const Scene *scene)
{
    if (cell_size_fitting(scene, area) >= 0) {
        board_draw(ui, area, scene, &(Camera){0}, NULL);
    } else if (area.w > 0 && area.h > 0) {
        Sheet sheet;
        sheet_prepare(&sheet, ui, scene, ICON);
        paint_miniature(&sheet, area);
    }
}

void board_icon(const Ui *ui, int x, int y, const Scene *scene, Kind kind)
{
    Sheet sheet = {.ui = ui, .scene = scene, .size = ICON, .rich = palette_is_rich(ui)};
    Word word = kind_word(kind);
    if (kind_is_text(kind)) {
        bool wanted[MAX_WORDS] = {0};
        wanted[word] = true;
        labels_make(&sheet.labels, scene, wanted, 2);
        paint_word_tile(&sheet, (Rect){x, y, 2, 1},
                        &(Piece){.kind = kind, .look.flags = LOOK_ACTIVE}, 0);
    } else {
        paint_icon(&sheet, x, y, word);
    }
}

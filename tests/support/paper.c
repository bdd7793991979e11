#include "support/paper.h"

#include <locale.h>
#include <string.h>

#include "util/buffer.h"

Ui paper_begin(int width, int height, Depth depth, bool unicode)
{
    static Canvas canvas;
    if (!canvas.glyphs && !setlocale(LC_CTYPE, "C.UTF-8"))
        fatal("these tests need the C.UTF-8 locale");
    canvas.depth = depth;
    canvas.unicode = unicode;
    canvas_resize(&canvas, width, height);
    return (Ui){&canvas, THEME_DARK};
}

const char *paper_row(const Ui *ui, int y)
{
    static Buffer row;
    buffer_truncate(&row, 0);
    for (int x = 0; x < ui->canvas->width; x++)
        if (canvas_at(ui->canvas, x, y)->code)
            buffer_put_rune(&row, canvas_at(ui->canvas, x, y)->code);
    while (row.length && row.data[row.length - 1] == ' ')
        buffer_truncate(&row, row.length - 1);
    return buffer_text(&row);
}

const Glyph *paper_find(const Ui *ui, const char *text)
{
    for (int y = 0; y < ui->canvas->height; y++) {
        const char *row = paper_row(ui, y), *found = strstr(row, text);
        if (found)
            return canvas_at(ui->canvas, text_columns(row) - text_columns(found), y);
    }
    return NULL;
}

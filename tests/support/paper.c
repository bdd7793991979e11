#include "support/paper.h"

#include <locale.h>
#include <string.h>

#include "support/unit.h"
#include "util/alloc.h"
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

uint64_t paper_hash(const Ui *ui)
{
    const Glyph *end = ui->canvas->glyphs + ui->canvas->width * ui->canvas->height;
    uint64_t hash = 0;
    for (const Glyph *glyph = ui->canvas->glyphs; glyph < end; glyph++) {
        Style style = glyph->style;
        bool blank = glyph->code == ' ' && !(style.attributes & (REVERSE | UNDERLINE));
        const uint32_t parts[] = {glyph->code, style.bg, blank ? 0 : style.fg,
                                  blank ? 0 : style.attributes};
        for (int i = 0; i < COUNT_OF(parts); i++)
            hash = hash * 1000003 + parts[i];
    }
    return hash;
}

void assert_all_differ(const uint64_t *pictures, int count)
{
    for (int i = 0; i < count; i++)
        for (int j = 0; j < i; j++)
            if (pictures[i] == pictures[j])
                fail_msg("pictures %d and %d are alike", j, i);
}

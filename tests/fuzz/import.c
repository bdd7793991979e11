/* The original editor's files. The input is NAME.ld, a NUL, and NAME.l. A second NUL stands for
 * the layers before they are compressed, since chance alone never gets past zlib's checksum. */
#include <string.h>
#include <zlib.h>

#include "import/original.h"
#include "support/fuzz.h"

enum { SIDE = 6, CELLS = SIDE * SIDE, LAYER_BYTES = 3 * CELLS };

static void add_number(Buffer *out, size_t number, int bytes)
{
    for (int i = 0; i < bytes; i++)
        buffer_putc(out, (char)(i < 4 ? number >> 8 * i : 0));
}

static void add_compressed(Buffer *out, const uint8_t *bytes, size_t length)
{
    Bytef packed[2 * LAYER_BYTES];
    uLongf size = sizeof packed;
    REQUIRE(compress(packed, &size, bytes, length) == Z_OK);
    add_number(out, size, 4);
    buffer_add(out, packed, size);
}

static void add_level(Buffer *out, const uint8_t *data, size_t size)
{
    static const char HEADER[] = "ACHTUNG!\5\1MAP \2\0\0\0\0\0LAYR\0\0\0\0";
    buffer_add(out, HEADER, sizeof HEADER - 1);
    add_number(out, size / LAYER_BYTES, 2);
    for (; size >= LAYER_BYTES; size -= LAYER_BYTES, data += LAYER_BYTES) {
        add_number(out, SIDE, 4);
        add_number(out, SIDE, 4 + 32);
        buffer_puts(out, "\2MAIN");
        add_compressed(out, data, 2 * CELLS);
        buffer_puts(out, "DATA");
        add_number(out, 0, 5);
        add_compressed(out, data + 2 * CELLS, CELLS);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    size_t text = strnlen((const char *)data, size), start = text + (text < size);
    Buffer level = {0};
    if (start < size && data[start] == 0)
        add_level(&level, data + start + 1, size - start - 1);
    else
        buffer_add(&level, data + start, size - start);

    Details details = {0};
    Diagnostics diagnostics = {0};
    details_parse(&details, data, text);
    Draft *draft = original_parse(level.data, level.length, &details, &diagnostics);
    require_explained(draft != NULL, &diagnostics);
    require_faithful(draft);
    draft_free(draft);
    details_free(&details);
    buffer_free(&level);
    return 0;
}

#include "import/layers.h"

#include <string.h>

#define ZLIB_CONST
#include <zlib.h>

#include "engine/level.h"

enum { OLDEST_VERSION = 256, NEWEST_VERSION = 261, MAX_CELLS = (MAX_SIDE + 2) * (MAX_SIDE + 2) };

typedef struct {
    const uint8_t *start, *at, *end;
    Diagnostics *diagnostics;
    bool failed; /* from then on every read yields nothing */
    uint8_t tiles[2 * MAX_CELLS], facings[MAX_CELLS];
} Reader;

PRINTF_LIKE(2, 3) static void fail(Reader *reader, const char *format, ...)
{
    if (reader->failed)
        return;
    reader->failed = true;
    Buffer message = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&message, format, arguments);
    va_end(arguments);
    diagnose(reader->diagnostics, SEVERITY_ERROR, (Position){0}, "%s", buffer_text(&message));
    buffer_free(&message);
}

static const uint8_t *read_bytes(Reader *reader, size_t length)
{
    if (length > (size_t)(reader->end - reader->at))
        fail(reader, "the file is cut short: it ends after %td bytes", reader->end - reader->start);
    if (reader->failed)
        return NULL;
    reader->at += length;
    return reader->at - length;
}

static uint32_t read_number(Reader *reader, int size)
{
    const uint8_t *bytes = read_bytes(reader, (size_t)size);
    uint32_t number = 0;
    while (bytes && size > 0)
        number = number << 8 | bytes[--size];
    return number;
}

static void read_tag(Reader *reader, const char *tag)
{
    const uint8_t *bytes = read_bytes(reader, strlen(tag));
    if (bytes && memcmp(bytes, tag, strlen(tag)) != 0)
        fail(reader, "the file is damaged: expected '%s' at byte %td", tag, bytes - reader->start);
}

/* Inflates no more than `room` bytes, whatever the stream holds. True if it holds just that many.
 */
static bool read_packed(Reader *reader, uint8_t *out, size_t room)
{
    uint32_t length = read_number(reader, 4);
    const uint8_t *bytes = read_bytes(reader, length);
    if (!bytes)
        return false;
    z_stream stream = {.next_in = bytes, .avail_in = length};
    stream.next_out = out;
    stream.avail_out = (uInt)room;
    int status = inflateInit(&stream);
    if (status == Z_OK)
        status = inflate(&stream, Z_FINISH);
    inflateEnd(&stream);

    bool overflows = status == Z_BUF_ERROR && stream.avail_out == 0;
    if (status == Z_MEM_ERROR)
        out_of_memory();
    if (status != Z_STREAM_END && !overflows)
        fail(reader, "the file is damaged: the compressed data at byte %td cannot be read",
             bytes - reader->start);
    return status == Z_STREAM_END && stream.avail_out == 0;
}

static void read_size(Reader *reader, Layers *layers)
{
    long long width = read_number(reader, 4) - 2LL, height = read_number(reader, 4) - 2LL;
    if (width < 1 || height < 1)
        fail(reader, "the file is damaged: the level has no cells");
    else if (width > MAX_SIDE || height > MAX_SIDE)
        fail(reader, "the level is %lld x %lld cells; the most is %d x %d", width, height, MAX_SIDE,
             MAX_SIDE);
    else if (layers->width && (width != layers->width || height != layers->height))
        fail(reader, "the file is damaged: its layers differ in size");
    else
        layers->width = (int)width, layers->height = (int)height;
}

static void collect_tiles(Reader *reader, Layers *layers)
{
    for (int y = 0; y < layers->height; y++) {
        for (int x = 0; x < layers->width; x++) {
            size_t cell = (size_t)(y + 1) * (layers->width + 2) + x + 1;
            uint8_t column = reader->tiles[2 * cell], row = reader->tiles[2 * cell + 1];
            uint8_t facing = reader->facings[cell] <= DOWN ? reader->facings[cell] : RIGHT;
            if (column == row && (row == 255 || row == 0))
                continue; /* empty, or border */
            *APPEND(layers->tiles, layers->count) =
                (PlacedTile){(uint8_t)x, (uint8_t)y, column, row, facing};
        }
    }
    if (layers->count > MAX_THINGS)
        fail(reader, "the level has more than %d things", MAX_THINGS);
}

static void read_layer(Reader *reader, Layers *layers, uint32_t version)
{
    read_size(reader, layers);
    read_bytes(reader, version >= 261 ? 32 : version == 260 ? 31 : version >= 258 ? 29 : 25);
    uint32_t blocks = read_number(reader, 1);
    if (blocks != 1 && blocks != 2)
        fail(reader, "the file is damaged: a layer has %u blocks, not 1 or 2", blocks);

    size_t cells = (size_t)(layers->width + 2) * (layers->height + 2);
    read_tag(reader, "MAIN");
    if (!read_packed(reader, reader->tiles, 2 * cells))
        fail(reader, "the file is damaged: a layer's tiles do not match the level's size");
    memset(reader->facings, RIGHT, cells);
    if (blocks == 2) {
        read_tag(reader, "DATA");
        read_bytes(reader, 5);
        read_packed(reader, reader->facings, cells); /* real files have too few, and too many */
    }
    if (!reader->failed)
        collect_tiles(reader, layers);
}

static void read_file(Reader *reader, Layers *layers)
{
    static const char MAGIC[] = "ACHTUNG!";
    size_t length = (size_t)(reader->end - reader->start);
    if (memcmp(reader->start, MAGIC, length < strlen(MAGIC) ? length : strlen(MAGIC)) != 0)
        fail(reader, "this is not a level of the original editor, which would start with %s",
             MAGIC);
    read_tag(reader, MAGIC);
    uint32_t version = read_number(reader, 2);
    if (version < OLDEST_VERSION || version > NEWEST_VERSION)
        fail(reader, "the file has version %u; versions %d to %d can be read", version,
             OLDEST_VERSION, NEWEST_VERSION);
    read_tag(reader, "MAP ");
    read_bytes(reader, 6);
    read_tag(reader, "LAYR");
    read_bytes(reader, 4);
    uint32_t count = read_number(reader, 2);
    if (count < 1 || count > MAX_STACK)
        fail(reader, "the file has %u layers; expected 1 to %d", count, MAX_STACK);
    for (uint32_t i = 0; i < count && !reader->failed; i++)
        read_layer(reader, layers, version);
}

bool layers_parse(Layers *layers, const void *bytes, size_t length, Diagnostics *diagnostics)
{
    Reader *reader = xcalloc(1, sizeof *reader);
    reader->start = reader->at = bytes;
    reader->end = reader->start + length;
    reader->diagnostics = diagnostics;
    *layers = (Layers){0};
    read_file(reader, layers);
    bool failed = reader->failed;
    free(reader);
    if (failed)
        layers_free(layers);
    return !failed;
}

void layers_free(Layers *layers)
{
    free(layers->tiles);
    *layers = (Layers){0};
}

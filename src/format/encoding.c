#include "format/encoding.h"

#include <string.h>

#include "util/buffer.h"
#include "util/utf8.h"

enum { DOS_END_OF_FILE = 0x1A };

static uint32_t from_windows_1252(unsigned char byte)
{
    static const uint16_t FROM_0X80[32] = {
        0x20AC, 0xFFFD, 0x201A, 0x0192, 0x201E, 0x2026, 0x2020, 0x2021, 0x02C6, 0x2030, 0x0160,
        0x2039, 0x0152, 0xFFFD, 0x017D, 0xFFFD, 0xFFFD, 0x2018, 0x2019, 0x201C, 0x201D, 0x2022,
        0x2013, 0x2014, 0x02DC, 0x2122, 0x0161, 0x203A, 0x0153, 0xFFFD, 0x017E, 0x0178};
    return byte >= 0x80 && byte < 0xA0 ? FROM_0X80[byte - 0x80] : byte;
}

/* Which byte of each UTF-16 pair is the high one; -1 if this is not UTF-16. */
static int high_byte(const unsigned char *bytes, size_t length)
{
    if (length < 2)
        return -1;
    for (int high = 0; high < 2; high++) {
        bool marked = bytes[high] == 0xFE && bytes[!high] == 0xFF;
        bool bare = length >= 4 && !bytes[high] && bytes[!high] && !bytes[2 + high];
        if (marked || bare)
            return high;
    }
    return -1;
}

static void add_utf16(Buffer *out, const unsigned char *bytes, size_t length, int high)
{
    uint32_t lead = 0;
    for (size_t i = 0; i + 1 < length; i += 2) {
        uint32_t unit = (uint32_t)bytes[i + (size_t)high] << 8 | bytes[i + !high];
        bool leads = unit >> 10 == 0xD800 >> 10, trails = unit >> 10 == 0xDC00 >> 10;
        if (lead && trails)
            buffer_put_rune(out, 0x10000 + ((lead & 0x3FF) << 10 | (unit & 0x3FF)));
        else if (!leads)
            buffer_put_rune(out, unit);
        lead = leads ? unit : 0;
    }
}

static char *tidy(const char *text)
{
    Buffer out = {0};
    while (*text) {
        unsigned char first = (unsigned char)*text;
        uint32_t rune = utf8_next(&text);
        if (rune == RUNE_INVALID)
            rune = from_windows_1252(first);
        if (rune == '\r') {
            /* CR CR LF is what converting a file twice leaves. */
            text += text[0] == '\n' ? 1 : text[0] == '\r' && text[1] == '\n' ? 2 : 0;
            rune = '\n';
        }
        if (rune != RUNE_BYTE_ORDER_MARK)
            buffer_put_rune(&out, rune == RUNE_NO_BREAK_SPACE ? ' ' : rune);
    }
    return buffer_take(&out);
}

char *encoding_normalise(const void *bytes, size_t length)
{
    Buffer raw = {0};
    int high = high_byte(bytes, length);
    if (high >= 0)
        add_utf16(&raw, bytes, length, high);
    else
        buffer_add(&raw, bytes, length);

    const char *text = buffer_text(&raw);
    size_t end = raw.length;
    while (end > 1 && (text[end - 1] == '\0' || text[end - 1] == DOS_END_OF_FILE))
        end--;
    buffer_truncate(&raw, end);

    char *result = strlen(text) == end ? tidy(text) : NULL;
    buffer_free(&raw);
    return result;
}

#include "util/utf8.h"

static bool is_scalar(uint32_t rune)
{
    return rune < RUNE_INVALID && (rune < 0xD800 || rune > 0xDFFF);
}

uint32_t utf8_next(const char **text)
{
    static const uint32_t LEAST[] = {0, 0x80, 0x800, 0x10000};
    const unsigned char *bytes = (const unsigned char *)*text;
    if (bytes[0] == 0)
        return 0;
    ++*text;
    if (bytes[0] < 0x80)
        return bytes[0];
    if (bytes[0] < 0xC0 || bytes[0] >= 0xF8)
        return RUNE_INVALID;

    int more = 1 + (bytes[0] >= 0xE0) + (bytes[0] >= 0xF0);
    uint32_t rune = bytes[0] & (0x3FU >> more);
    for (int i = 1; i <= more; i++) {
        if ((bytes[i] & 0xC0) != 0x80)
            return RUNE_INVALID;
        rune = rune << 6 | (bytes[i] & 0x3FU);
    }
    if (rune < LEAST[more] || !is_scalar(rune))
        return RUNE_INVALID;
    *text += more;
    return rune;
}

size_t utf8_encode(uint32_t rune, char bytes[UTF8_SIZE])
{
    static const uint32_t LEAD[] = {0, 0xC0, 0xE0, 0xF0};
    if (!is_scalar(rune))
        rune = 0xFFFD;
    int more = (rune >= 0x80) + (rune >= 0x800) + (rune >= 0x10000);
    bytes[more + 1] = '\0';
    for (int i = more; i > 0; i--, rune >>= 6)
        bytes[i] = (char)(0x80 | (rune & 0x3F));
    bytes[0] = (char)(LEAD[more] | rune);
    return (size_t)more + 1;
}

int utf8_count(const char *text, size_t length)
{
    int count = 0;
    for (const char *end = text + length; text < end && utf8_next(&text);)
        count++;
    return count;
}

bool rune_is_printable(uint32_t rune)
{
    bool control = rune < 0x20 || (rune >= 0x7F && rune < 0xA0);
    bool reorders = rune == 0x61C || rune == 0x200E || rune == 0x200F ||
                    (rune >= 0x2028 && rune <= 0x202E) || (rune >= 0x2066 && rune <= 0x2069);
    return !control && !reorders && is_scalar(rune);
}

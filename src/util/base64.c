#include "util/base64.h"

#define ALPHANUMERIC "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789"

const char BASE64_DIGITS[] = ALPHANUMERIC "+/";
const char BASE64_URL_DIGITS[] = ALPHANUMERIC "-_";

void base64_add(Buffer *out, const void *bytes, size_t length, const char *digits)
{
    for (size_t bit = 0; bit < 8 * length; bit += 6) {
        const unsigned char *byte = (const unsigned char *)bytes + bit / 8;
        unsigned pair = (unsigned)byte[0] << 8 | (bit / 8 + 1 < length ? byte[1] : 0);
        buffer_putc(out, digits[pair >> (10 - bit % 8) & 63]);
    }
}

/* Bytes as digits of six bits, by RFC 4648. */
#ifndef UTIL_BASE64_H
#define UTIL_BASE64_H

#include "util/buffer.h"

extern const char BASE64_DIGITS[], BASE64_URL_DIGITS[];

/* Adds no padding. `digits` is one of the two above. */
void base64_add(Buffer *out, const void *bytes, size_t length, const char *digits);

#endif

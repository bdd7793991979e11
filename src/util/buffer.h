/* A string that grows. */
#ifndef UTIL_BUFFER_H
#define UTIL_BUFFER_H

#include <stdarg.h>
#include <stdbool.h>
#include <stdint.h>

#include "util/alloc.h"

/* All zeros is an empty one. Unless it is NULL, `data` has a NUL after its `length` bytes. */
typedef struct {
    char *data;
    size_t length, capacity;
} Buffer;

void buffer_add(Buffer *buffer, const void *bytes, size_t length);
void buffer_puts(Buffer *buffer, const char *text);
void buffer_putc(Buffer *buffer, char byte);
void buffer_put_rune(Buffer *buffer, uint32_t rune); /* as UTF-8 */
void buffer_printf(Buffer *buffer, const char *format, ...) PRINTF_LIKE(2, 3);
void buffer_vprintf(Buffer *buffer, const char *format, va_list arguments) PRINTF_LIKE(2, 0);

void buffer_truncate(Buffer *buffer, size_t length); /* keeps the first `length` bytes */
void buffer_consume(Buffer *buffer, size_t length);  /* drops them */
void buffer_free(Buffer *buffer);
bool buffer_equal(const Buffer *a, const Buffer *b);

static inline const char *buffer_text(const Buffer *buffer)
{
    return buffer->data ? buffer->data : "";
}

/* Hands the text to the caller to free, and leaves the buffer empty. */
char *buffer_take(Buffer *buffer) NEVER_NULL;

/* A new string, for the caller to free. */
char *xprintf(const char *format, ...) PRINTF_LIKE(1, 2) NEVER_NULL;

#endif

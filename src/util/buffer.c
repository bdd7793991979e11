#include "util/buffer.h"

#include <stdio.h>
#include <string.h>

#include "util/utf8.h"

/* Returns the end of the text, with room after it for `extra` bytes and a NUL. */
static char *reserve(Buffer *buffer, size_t extra)
{
    size_t needed = buffer->length + extra + 1;
    if (!buffer->data || needed > buffer->capacity) {
        size_t capacity = needed + needed / 2 + 16;
        buffer->data = xrealloc(buffer->data, capacity);
        buffer->capacity = capacity;
    }
    return buffer->data + buffer->length;
}

void buffer_add(Buffer *buffer, const void *bytes, size_t length)
{
    char *end = reserve(buffer, length);
    if (length)
        memcpy(end, bytes, length);
    end[length] = '\0';
    buffer->length += length;
}

void buffer_puts(Buffer *buffer, const char *text)
{
    buffer_add(buffer, text, strlen(text));
}

void buffer_putc(Buffer *buffer, char byte)
{
    buffer_add(buffer, &byte, 1);
}

void buffer_put_rune(Buffer *buffer, uint32_t rune)
{
    char bytes[UTF8_SIZE];
    buffer_add(buffer, bytes, utf8_encode(rune, bytes));
}

void buffer_vprintf(Buffer *buffer, const char *format, va_list arguments)
{
    va_list again;
    va_copy(again, arguments);
    int length = vsnprintf(NULL, 0, format, again);
    va_end(again);
    if (length < 0)
        return;
    vsnprintf(reserve(buffer, (size_t)length), (size_t)length + 1, format, arguments);
    buffer->length += (size_t)length;
}

void buffer_printf(Buffer *buffer, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(buffer, format, arguments);
    va_end(arguments);
}

void buffer_truncate(Buffer *buffer, size_t length)
{
    if (length < buffer->length) {
        buffer->length = length;
        buffer->data[length] = '\0';
    }
}

void buffer_consume(Buffer *buffer, size_t length)
{
    size_t left = length < buffer->length ? buffer->length - length : 0;
    if (left)
        memmove(buffer->data, buffer->data + length, left);
    buffer_truncate(buffer, left);
}

void buffer_free(Buffer *buffer)
{
    free(buffer->data);
    *buffer = (Buffer){0};
}

bool buffer_equal(const Buffer *a, const Buffer *b)
{
    return a->length == b->length && memcmp(buffer_text(a), buffer_text(b), a->length) == 0;
}

char *buffer_take(Buffer *buffer)
{
    char *text = buffer->data ? buffer->data : xstrdup("");
    *buffer = (Buffer){0};
    return text;
}

char *xprintf(const char *format, ...)
{
    Buffer buffer = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&buffer, format, arguments);
    va_end(arguments);
    return buffer_take(&buffer);
}

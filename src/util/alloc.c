#include "util/alloc.h"

#include <setjmp.h>
#include <string.h>

static _Thread_local jmp_buf *handler;

bool try_allocating(void (*work)(void *context), void *context)
{
    jmp_buf here, *outer = handler;
    if (setjmp(here)) {
        handler = outer;
        return false;
    }
    handler = &here;
    work(context);
    handler = outer;
    return true;
}

void out_of_memory(void)
{
    if (handler)
        longjmp(*handler, 1);
    fatal("out of memory");
}

void *xcheck(void *block)
{
    if (!block)
        out_of_memory();
    return block;
}

void *xmalloc(size_t size)
{
    return xcheck(malloc(size ? size : 1));
}

void *xcalloc(size_t count, size_t size)
{
    return xcheck(calloc(count ? count : 1, size ? size : 1));
}

void *xrealloc(void *block, size_t size)
{
    return xcheck(realloc(block, size ? size : 1));
}

char *xstrdup(const char *text)
{
    return xcheck(strdup(text));
}

char *xstrndup(const char *text, size_t length)
{
    return xcheck(strndup(text, length));
}

void *xgrow(void *items, int count, size_t size)
{
    /* The capacity is implied: the array is full whenever its count is a power of two. */
    if (!items || (count & (count - 1)) == 0)
        items = xrealloc(items, (count ? 2 * (size_t)count : 1) * size);
    memset((char *)items + (size_t)count * size, 0, size);
    return items;
}

/* For the fuzzers. A game reserves megabytes and touches little of them, but ASan would mark every
 * byte, which takes longer than playing does. So big blocks come straight from the system,
 * between pages that fault. */
#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>

enum { BIG = 1 << 20, GUARD = 1 << 16, ALIGNMENT = 16, MOST_BLOCKS = 64 };

typedef struct {
    char *mapping, *start;
    size_t length;
} Block;

static Block blocks[MOST_BLOCKS];
static int block_count;

void *real_calloc(size_t count, size_t size) __asm__("__real_calloc");
void real_free(void *start) __asm__("__real_free");
void *wrap_calloc(size_t count, size_t size) __asm__("__wrap_calloc");
void wrap_free(void *start) __asm__("__wrap_free");

static size_t round_up(size_t size, size_t unit)
{
    return (size + unit - 1) / unit * unit;
}

void *wrap_calloc(size_t count, size_t size)
{
    if (count > INT32_MAX || size > INT32_MAX || count * size < BIG || block_count == MOST_BLOCKS)
        return real_calloc(count, size);
    size_t usable = round_up(count * size, GUARD), length = GUARD + usable + GUARD;
    char *mapping = mmap(NULL, length, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (mapping == MAP_FAILED || mprotect(mapping + GUARD, usable, PROT_READ | PROT_WRITE) != 0)
        abort();
    char *start = mapping + GUARD + usable - round_up(count * size, ALIGNMENT);
    blocks[block_count++] = (Block){mapping, start, length};
    return start;
}

void wrap_free(void *start)
{
    for (int i = 0; i < block_count; i++) {
        if (blocks[i].start == start) {
            munmap(blocks[i].mapping, blocks[i].length);
            blocks[i] = blocks[--block_count];
            return;
        }
    }
    real_free(start);
}

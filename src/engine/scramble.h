/* The one source of hashes and of chance. */
#ifndef ENGINE_SCRAMBLE_H
#define ENGINE_SCRAMBLE_H

#include <stdint.h>

/* SplitMix64's output function. Recorded games depend on it, so it can never change. */
static inline uint64_t scramble(uint64_t x)
{
    x += 0x9e3779b97f4a7c15U;
    x = (x ^ x >> 30) * 0xbf58476d1ce4e5b9U;
    x = (x ^ x >> 27) * 0x94d049bb133111ebU;
    return x ^ x >> 31;
}

#endif

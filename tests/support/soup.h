/* Random levels, thick with rules, and random moves to play on them. */
#ifndef SUPPORT_SOUP_H
#define SUPPORT_SOUP_H

#include "support/fixture.h"

typedef struct {
    uint64_t rng;
    Buffer keys, rows; /* as fixture_level takes them */
    Buffer moves;      /* those drawn so far */
    LevelFile *file;
} Soup;

/* Every eighth seed gives a kitchen. Without `time_words` no soup has NOUNDO or RESET. */
Soup soup_make(unsigned seed, bool time_words);
void soup_free(Soup *soup);

/* Mostly a direction, and never an action past `last`. */
Move soup_move(Soup *soup, Action last);

/* Fails the test, printing the soup as a scene. */
void soup_require(const Soup *soup, bool holds, const char *claim);

#endif

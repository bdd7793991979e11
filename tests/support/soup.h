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

typedef enum {
    SOUP_EXACT_UNDO, /* without NOUNDO or RESET */
    SOUP_TIME_WORDS, /* with them, but never with both WORD and chance */
    SOUP_ANY_WORD
} SoupWords;

/* Every eighth seed gives a kitchen. */
Soup soup_make(unsigned seed, SoupWords words);
void soup_free(Soup *soup);

/* Calls `check` on a new game of each of some soups. SOUPS=N in the environment tries more, and
 * FIRST_SOUP=N others. */
void try_soups(void (*check)(Soup *, Game *), GameOptions options, SoupWords words);

/* Mostly a direction, and never an action past `last`. */
Move soup_move(Soup *soup, Action last);

/* Fails the test, printing the soup as a scene. */
void soup_require(const Soup *soup, bool holds, const char *claim);

#endif

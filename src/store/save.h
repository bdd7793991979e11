/* The save format: moves, and which board they were made on. A win and an attempt in progress are
 * both kept this way, and loading is replaying.
 *
 *     [save]
 *     format = 1
 *     board = 5f0c3a9e1b7d2c48
 *     count = 5
 *     [moves]
 *     R3U2
 *     Z
 *
 * `count` moves are written at once, atomically; later ones are appended a line each. A last line
 * that has no line break was cut short, and is ignored. */
#ifndef STORE_SAVE_H
#define STORE_SAVE_H

#include "format/moves.h"

enum { SAVE_FORMAT = 1, MAX_SAVE_SIZE = 32 << 20 /* holds any MAX_MOVE_LIST moves */ };

typedef struct {
    uint64_t board; /* board_fingerprint */
    MoveList moves;
} Save;

typedef enum { SAVE_GOOD, SAVE_DAMAGED, SAVE_NEWER } SaveHealth;

/* Unless it is good, `save` is left empty. */
SaveHealth save_parse(Save *save, const void *bytes, size_t length);

void save_format(Buffer *out, const Save *save);
void save_format_last(Buffer *out, const Save *save); /* the line to append for its last move */

Save save_copy(const Save *save);
void save_free(Save *save);

/* A hash of everything that decides how a level plays. It must be the same in every release. */
uint64_t board_fingerprint(const Level *level);
uint64_t text_fingerprint(const char *text);

#endif

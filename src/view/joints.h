/* Breaking a word over lines, at its natural joints. */
#ifndef VIEW_JOINTS_H
#define VIEW_JOINTS_H

#include "engine/vocabulary.h"

enum { MAX_WORD_LINES = 3 };

typedef struct {
    char lines[MAX_WORD_LINES][MAX_NAME + 1];
    int count;
    int width; /* of the widest line, in columns */
} BrokenWord;

/* In as few lines as fit `columns`, and as even as its joints allow. False if it cannot be done in
 * `rows` lines. Case is ignored, and kept. */
bool word_break(BrokenWord *broken, const char *word, int columns, int rows);

#endif

/* Abbreviations, for the words that a cell cannot hold even when they are broken over lines. */
#ifndef VIEW_LABELS_H
#define VIEW_LABELS_H

#include "view/joints.h"
#include "view/scene.h"

enum { MAX_ABBREVIATION = 15 };

/* Each is in capitals, and is empty for a word that fits. A '/' in one ends a line. */
typedef struct {
    char of[MAX_WORDS][MAX_ABBREVIATION + 1];
} Labels;

/* No label equals another, or any of the `wanted` words that fits in `columns` and `rows`. */
void labels_make(Labels *labels, const Scene *scene, const bool wanted[MAX_WORDS], int columns,
                 int rows);

/* As word_break, for a word or its label. */
bool label_break(BrokenWord *broken, const char *text, int columns, int rows);

#endif

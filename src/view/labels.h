/* Abbreviations, for the words that are too long for a cell. */
#ifndef VIEW_LABELS_H
#define VIEW_LABELS_H

#include "view/scene.h"

enum { MAX_LABEL = 11 };

/* Each is in capitals, and is empty for a word that fits. */
typedef struct {
    char of[MAX_WORDS][MAX_LABEL + 1];
} Labels;

/* No label equals another, or any of the `wanted` words that fits in `room` columns. */
void labels_make(Labels *labels, const Scene *scene, const bool wanted[MAX_WORDS], int room);

#endif

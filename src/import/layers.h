/* NAME.l: the tiles of one of the original's levels, in compressed layers. */
#ifndef IMPORT_LAYERS_H
#define IMPORT_LAYERS_H

#include "format/diagnostics.h"

typedef struct {
    uint8_t x, y;        /* on the board, which has lost its border */
    uint8_t column, row; /* in the tile sheet */
    uint8_t facing;
} PlacedTile;

typedef struct {
    int width, height;
    PlacedTile *tiles; /* the lowest layer's first */
    int count;
} Layers;

/* On failure there is one error, and nothing to free. */
bool layers_parse(Layers *layers, const void *bytes, size_t length, Diagnostics *diagnostics);
void layers_free(Layers *layers);

#endif

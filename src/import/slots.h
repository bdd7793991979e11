/* The original editor's object slots. A cell names a slot, and a level may rename any of them. */
#ifndef IMPORT_SLOTS_H
#define IMPORT_SLOTS_H

#include <stdbool.h>

enum { SLOT_COUNT = 156 };

typedef struct {
    int number;
    const char *name; /* until it is renamed */
} Slot;

/* NULL if the original has no such tile. */
const Slot *slot_at(unsigned column, unsigned row);

/* Finds the tile of a slot; false if there is no slot of that number. */
bool slot_tile(int number, unsigned *column, unsigned *row);

#endif

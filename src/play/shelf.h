/* The packs on offer, and how far the player has got with them. Every level is always open. */
#ifndef PLAY_SHELF_H
#define PLAY_SHELF_H

#include "format/level_file.h"
#include "format/library.h"
#include "store/store.h"

typedef struct {
    int pack, level;
} Place;

typedef struct {
    Library library; /* the shipped packs, then perhaps one of the player's own */
    int shipped;
    Store *store;
} Shelf;

/* How a level stands, for a list. */
typedef struct {
    char *name;
    bool solved, started;
    bool broken;   /* its file does not load */
    MoveList best; /* empty if it is unsolved, or has changed since */
} Standing;

/* Whether a LEVEL or PACK argument is the latter. */
bool names_pack(const char *named);

/* `named` is a LEVEL or PACK argument, or NULL; `place` is where play should begin in it. Returns
 * false after complaining if it cannot be opened, or there are no levels at all. */
bool shelf_open(Shelf *shelf, Store *store, const char *named, Place *place);
void shelf_close(Shelf *shelf);

static inline const Pack *shelf_pack(const Shelf *shelf, Place place)
{
    return shelf->library.packs[place.pack];
}

/* NULL, and the reason in a new string, if the level does not load. It always has a name. */
LevelFile *shelf_load(const Shelf *shelf, Place place, char **error);

/* A new string: the level's name, and where it is in its pack. */
char *shelf_title(const Shelf *shelf, Place place, const LevelFile *file);

char *shelf_key(const Shelf *shelf, Place place); /* a new string: the level's key in the store */

Standing shelf_standing(const Shelf *shelf, Place place);
char *standing_summary(const Standing *standing); /* "best 12", "begun"...; a new string */
void standing_free(Standing *standing);
int shelf_solved_count(const Shelf *shelf, int pack);

/* Where the player left off in a pack: the last level opened, or the next unsolved one. */
Place shelf_resume(const Shelf *shelf, int pack);

/* Moves on to the next level, or after the last to the first unsolved. False if there is none. */
bool shelf_advance(const Shelf *shelf, Place *place);

#endif

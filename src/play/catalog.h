/* The available packs, and the player's progress in them. A place is a level or a map,
 * numbered as by pack_entry. */
#ifndef PLAY_CATALOG_H
#define PLAY_CATALOG_H

#include "format/level_file.h"
#include "format/library.h"
#include "play/session.h"

typedef struct {
    int pack, level;
} CatalogPlace;

typedef struct {
    Library library; /* the shipped packs, then perhaps one of the player's own */
    int shipped;
    Store *store;
    Travel **travels; /* by pack; see catalog_travel */
} Catalog;

/* The player's progress in one level, for a list. */
typedef struct {
    char *name;
    bool solved, started;
    bool broken;   /* its file does not load */
    int par;       /* 0 if none is known */
    MoveList best; /* empty if it is unsolved, or has changed since */
} LevelProgress;

/* Whether an argument names a pack, rather than a level. */
bool names_pack(const char *named);

/* `named` is a LEVEL or PACK argument, or NULL; `place` is where play should begin in it. Returns
 * false, after printing an error, if it cannot be opened, or there are no levels at all. */
bool catalog_open(Catalog *catalog, Store *store, const char *named, CatalogPlace *place);
void catalog_close(Catalog *catalog);

static inline const Pack *catalog_pack(const Catalog *catalog, CatalogPlace place)
{
    return catalog->library.packs[place.pack];
}

/* NULL, and the reason in a new string, if the level does not load. It always has a name. */
LevelFile *catalog_load(const Catalog *catalog, CatalogPlace place, char **error);

/* The pack's world, which is opened on first use; NULL if it has no map. */
Travel *catalog_travel(const Catalog *catalog, int pack);

/* To play a level: begin, which fails as catalog_load does; open a session on the file, and join
 * it; close the session; and end, which moves `place` to wherever play in a world has led. */
const LevelFile *catalog_begin(const Catalog *catalog, CatalogPlace place, char **error);
void catalog_join(const Catalog *catalog, CatalogPlace place, Session *session);
void catalog_end(const Catalog *catalog, CatalogPlace *place, const LevelFile *file);

/* A line of a pack's list. */
typedef struct {
    int level;
    const char *heading; /* of the group that it begins, or NULL */
    bool is_map, locked;
} CatalogRow;

/* The pack's maps and levels by group, without those that are still secret, in a new array. */
CatalogRow *catalog_rows(const Catalog *catalog, int pack, int *count);

/* A new string: the level's name, and where it is in its pack. */
char *catalog_title(const Catalog *catalog, CatalogPlace place, const LevelFile *file);

char *catalog_key(const Catalog *catalog,
                  CatalogPlace place); /* a new string: the level's key in the store */

LevelProgress catalog_progress(const Catalog *catalog, CatalogPlace place);
char *
level_progress_summary(const LevelProgress *progress); /* "best 12", "begun"...; a new string */
void level_progress_free(LevelProgress *progress);
int catalog_solved_count(const Catalog *catalog, int pack);

/* Where the player left off in a pack: their place in its world, or else the last level opened
 * or the next unsolved one. */
CatalogPlace catalog_resume(const Catalog *catalog, int pack);

/* Moves on to the next unsolved level, going round after the last. In a pack that is all solved it
 * moves to the next in order. False if there is none. */
bool catalog_advance(const Catalog *catalog, CatalogPlace *place);

#endif

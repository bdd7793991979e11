/* A player's progress through a pack that has maps, and where in it they are. It does no I/O:
 * levels come through a loader, and progress.h turns it into text. */
#ifndef WORLD_WORLD_H
#define WORLD_WORLD_H

#include "engine/map.h"
#include "format/pack.h"

enum { NO_LEVEL = -1 };

typedef LevelFile *LevelLoader(const char *path, Diagnostics *diagnostics);

/* One of the pack's levels or maps. */
typedef struct {
    const PackLevel *entry;
    bool is_map;
    LevelFile *file; /* see world_file */
    char *stem;      /* the last part of its id, safe to show */
    char *error;     /* why it does not load, once that has been tried */

    bool visited, won, bonus;
    char *became;        /* what its icon is, as in "rock text_win"; NULL if not transformed */
    bool became_changed; /* since the progress was read */
} WorldLevel;

/* A thing that lay on or around the icon of the present level when it was entered. */
typedef struct {
    char noun[MAX_NAME + 1];
    int dx, dy;
} IconNeighbour;

typedef struct {
    const Pack *pack;
    LevelLoader *load;
    WorldLevel *levels; /* the pack's levels in order, and then its maps */
    int count;
    WorldLevel **by_id;

    int *trail; /* the maps that the player is inside, outermost first, then the present level */
    int depth;  /* at least 1 */
    int from;   /* the level before the present one, or NO_LEVEL */
    IconNeighbour neighbours[MAX_OUTSIDE];
    int neighbour_count;
    int endings; /* reached since it was opened */

    LevelFile here; /* the present level as it is laid out; it owns only level.things */
    Buffer unknown; /* saved progress in levels that the pack no longer has */
} World;

/* A new game of a pack that has a `start`. The pack must outlive it. Nothing is loaded yet. */
World *world_new(const Pack *pack, LevelLoader *load);
void world_free(World *world);

int world_find(const World *world, const char *id); /* or NO_LEVEL */

/* The level that a link or `parent` in level `from` names, or NO_LEVEL. */
int world_resolve(const World *world, int from, const char *name);

/* Where a loaded level leads by its tag of that index, or after the last of those by its `parent`;
 * or NO_LEVEL. */
int world_exit(const World *world, int level, int index);

/* The level's file, loaded on first use; NULL if it has an error. */
const LevelFile *world_file(World *world, int level);

/* Its name, or failing that its file's; safe to show. */
const char *world_name(World *world, int level);

static inline int world_here(const World *world)
{
    return world->trail[world->depth - 1];
}

/* Counts */

int world_won_here(World *world, int map); /* of the levels that it links to */
bool world_is_cleared(World *world, int map);
bool world_counts_as_won(World *world, int level);
int world_count(World *world, GateKind kind, int map); /* as a gate on `map` sees it */

/* Adds "12 levels won, 1 map cleared, 0 bonuses". */
void world_describe_counts(World *world, Buffer *out);

/* Moving about. After any of these, call world_lay_out (layout.h) and start a new game. */

/* Where the link that a wait would enter leads; NO_LEVEL if there is none, or it is dead. */
int world_selected(const World *world, Game *game);

/* Enters the selected link; false if there is none, or its level does not load. */
bool world_enter(World *world, Game *game);

/* Why world_enter has failed on a selected link, in a new string. */
char *world_refusal(const World *world, Game *game);

/* Returns to the map from which the present level was entered; false if there is none. */
bool world_leave(World *world);

/* Goes straight to a level, as if through the maps that lead to it. */
void world_jump(World *world, int level);

/* Notes a win or a transformation of the present level. Call it after the move that made it. */
void world_record(World *world, const Game *game);

bool world_outcome_leads_on(const Game *game); /* as all do but END, and those that lose */

/* Goes where the game's outcome leads; false if it has none, or one that leads nowhere. */
bool world_move_on(World *world, const Game *game);

/* Whether the game's outcome is one of the world's endings. */
bool world_is_ending(World *world, const Game *game);

/* Takes back a level's transformation. */
void world_restore(World *world, int level);

#endif

/* A pack: a folder of levels, which its pack.ini may name, order and group into worlds. */
#ifndef FORMAT_PACK_H
#define FORMAT_PACK_H

#include "format/level_file.h"

#define PACK_FILE "pack.ini"

enum { PACK_FORMAT = 1, MAX_PACK_LEVELS = 10000 };

typedef struct {
    char *path;  /* to open */
    char *id;    /* its path within the pack, without ".ini"; not yet safe to show */
    int world;   /* -1 for a map that is in none */
    Position at; /* in pack.ini, if that lists it */
} PackLevel;

typedef struct {
    char *name; /* "" in a pack with no worlds of its own */
    char *description;
    int first, count; /* its levels; never none */
    Appearance appearance;
} PackWorld;

/* Names, authors and descriptions are safe to show, and never NULL. */
typedef struct {
    char *folder;
    char *id; /* the folder's own name */
    char *name, *author, *description;
    int order; /* among its neighbours in a menu, lowest first */
    Appearance appearance;
    PackWorld *worlds;
    int world_count;
    PackLevel *levels;
    int level_count; /* at least 1 */

    PackLevel *maps; /* apart from the levels; see isyou-world(5) */
    int map_count;
    char *start, *first; /* ids of its levels or maps; NULL in a pack that is only a list */
} Pack;

/* Whether the path is a folder or a pack file, rather than a level. */
bool path_is_pack(const char *path);
bool path_is_level(const char *path); /* whether a search of its folder would take it for one */

/* Opens a folder or its pack.ini, without reading its levels. NULL if there are errors, whose
 * path is pack_source(path). */
Pack *pack_load(const char *path, Diagnostics *diagnostics);
Pack *pack_parse(const char *folder, const void *bytes, size_t length, Diagnostics *diagnostics);
char *pack_source(const char *path); /* a new string: the pack file, or else `path` */
void pack_free(Pack *pack);

/* The levels and then the maps, numbered together from 0. */
static inline int pack_entry_count(const Pack *pack)
{
    return pack->level_count + pack->map_count;
}

static inline const PackLevel *pack_entry(const Pack *pack, int index)
{
    return index < pack->level_count ? &pack->levels[index]
                                     : &pack->maps[index - pack->level_count];
}

/* The level or map with this id, or NULL. */
const PackLevel *pack_find(const Pack *pack, const char *id);

/* The id that a link names in the level whose id is `from`, in a new string; "" for "". */
char *pack_link_id(const char *from, const char *link);

/* Gives a level or map of the pack its world's name, and the palette and ground that it leaves to
 * its world or its pack. */
void pack_pass_on_appearance(const Pack *pack, const PackLevel *entry, LevelFile *file);

/* For building a pack in memory. These copy their arguments. A level joins the latest world. */
Pack *pack_new(const char *folder);
void pack_add_world(Pack *pack, const char *name);
PackLevel *pack_add_level(Pack *pack, const char *file); /* `file` is relative to the folder */
PackLevel *pack_add_map(Pack *pack, const char *file);
void pack_drop_empty_world(Pack *pack); /* after the last level */

#endif

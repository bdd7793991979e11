/* A level file: the level itself, and all that is needed to lint it or write it back. */
#ifndef FORMAT_LEVEL_FILE_H
#define FORMAT_LEVEL_FILE_H

#include "engine/level.h"
#include "format/appearance.h"
#include "format/spawn.h"
#include "format/tag.h"

enum { LEVEL_FORMAT = 1, MAX_GLYPHS = 4096 };

enum { SECTION_LEVEL, SECTION_LEGEND, SECTION_MAP }; /* for IniLine.section */

typedef struct {
    uint32_t glyph;
    int line;
    int uses; /* cells of the map */
    int count;
    Thing *things; /* oldest first, with x and y at 0 */
    Spawn spawn;   /* if so, the one thing is its first block */
} LegendEntry;

typedef struct {
    Level level;                /* as it is in a new game */
    char *name, *author, *hint; /* safe to show; "" where the file has none */
    char *solution;             /* as written, and not checked; "" if there is none */

    Thing *drawn; /* all that the map shows, with hidden links and paths, in the same order */
    int drawn_count;
    Tags tags;
    int clear;    /* how many wins clear it, as a map; 0 if none do */
    char *parent; /* where winning it leads; "" for the map that it was entered from */
    Appearance appearance;

    Document document; /* every line, with its comments and unknown keys */
    LegendEntry *legend;
    int legend_count;
    int *row_lines; /* the line of each row of the map */
    Spawn *spawns;  /* those written as one glyph */
    int spawn_count;
} LevelFile;

/* NULL if the file has errors. Warnings may be added either way. */
LevelFile *level_file_load(const char *path, Diagnostics *diagnostics);
LevelFile *level_file_parse(const void *bytes, size_t length, Diagnostics *diagnostics);
void level_file_free(LevelFile *file);

/* Whether a legend may use this character. */
bool glyph_is_valid(uint32_t glyph);

/* Where a cell's glyph is in the file. */
Position level_file_position(const LevelFile *file, int x, int y);

#endif

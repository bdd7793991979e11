/* A level's colours and ground, as the `palette` and `ground` keys give them. */
#ifndef FORMAT_APPEARANCE_H
#define FORMAT_APPEARANCE_H

#include "engine/vocabulary.h"
#include "format/document.h"

/* The pattern on empty cells. */
typedef enum {
    GROUND_UNSET,
    GROUND_PLAIN,
    GROUND_CHECKS,
    GROUND_DOTS,
    GROUND_GRASS,
    GROUND_SAND,
    GROUND_WAVES,
    GROUND_STARS,
    GROUND_SNOW,
    GROUND_BOARDS,
    GROUND_RIVETS,
    GROUND_COUNT
} Ground;

/* 0 if it is not given, a word from W_RED to W_BLACK, or PAINT_RGB | 0xrrggbb. */
typedef uint32_t Paint;

enum { PAINT_RGB = 1 << 24, MAX_PAINTED = 128 };

typedef struct {
    char name[sizeof "text_" + MAX_NAME]; /* as in a legend */
    Paint paint;
} PaintedThing;

/* All zeros sets nothing. */
typedef struct {
    char world[80]; /* the name of the world that the level is in, safe to show; or "" */
    Ground ground;
    Paint ground_paint, accent;
    bool has_preset; /* and so it inherits no colour */
    PaintedThing things[MAX_PAINTED];
    int count;
} Appearance;

/* Applies the line if its key is `palette` or `ground`. A mistake is only a warning, since the
 * level can be played without. `line` may be NULL. */
void appearance_read(Appearance *appearance, const Document *document, const IniLine *line,
                     Diagnostics *diagnostics);

/* Apply one key's value. They return false if some of it was not understood. */
bool appearance_set_palette(Appearance *appearance, const char *value);
bool appearance_set_ground(Appearance *appearance, const char *value);

/* Fills in from `outer`, such as the level's world, whatever is not set. */
void appearance_inherit(Appearance *appearance, const Appearance *outer);

const char *ground_name(Ground ground);
void paint_format(Buffer *out, Paint paint); /* as a palette gives it */

#endif

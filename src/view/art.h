/* How each kind of thing looks: see art.def. */
#ifndef VIEW_ART_H
#define VIEW_ART_H

#include "view/palette.h"
#include "view/scene.h"

/* From the lowest layer to the highest. */
typedef enum {
    FORM_FLOOR,
    FORM_PAD,    /* a kitchen tile */
    FORM_LIQUID, /* runs together, with a shore */
    FORM_TRACK,  /* a floor that turns to its facing */
    FORM_SOLID,  /* runs together, lit from above */
    FORM_LINE,   /* drawn as a crossing, and loses each arm that meets no neighbour */
    FORM_THING,
    FORM_POINTER, /* turns to its facing */
    FORM_CREATURE /* is mirrored when it faces left */
} Form;

enum { SPRITE_ROWS = 8 };

typedef struct {
    Hue hue;
    Form form;
    const char *glyph, *ascii; /* NULL for a level's own noun, which is shown by its initials */
    const char *rows[SPRITE_ROWS];
} Art;

/* A noun that is not built in gets a body and a hue that depend on its name alone. */
Art art_of(const Scene *scene, Word noun);

/* A sprite is 4, 6 or 8 pixels high, or up to 16 by smooth enlargement. */
static inline int sprite_width(int side)
{
    return side == 4 ? 8 : side;
}

/* '.' outside it. */
char art_pixel(const Art *art, int side, int x, int y);

Hue word_hue(const Scene *scene, Word word);
Hue piece_hue(const Scene *scene, const Piece *piece); /* heeds the colour words */

/* Tiles count as things. */
Form piece_form(const Piece *piece);

#endif

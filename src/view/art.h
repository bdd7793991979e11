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
    FORM_FLAME,    /* flickers */
    FORM_POINTER,  /* turns to its facing */
    FORM_CREATURE, /* looks the way that it faces, and steps */
    FORM_CURSOR    /* a frame round its cell, which hides nothing */
} Form;

enum { SPRITE_ROWS = 8 };

typedef struct {
    Hue hue;
    Form form;
    const char *glyph, *ascii; /* NULL if it is shown by its initials */
    bool generated;            /* from its name, as a top half and a bottom half */
    const char *rows[SPRITE_ROWS];
} Art;

/* A noun with no picture of its own gets a body and a hue that depend on its name alone. */
Art art_of(const Scene *scene, Word noun);

/* A sprite is 4, 6 or 8 pixels high, or up to 16 by smooth enlargement. */
static inline int sprite_width(int side)
{
    return side == 4 ? 8 : side;
}

/* '.' outside it. */
char art_pixel(const Art *art, int side, int x, int y);

/* These heed the scene's palette. */
Hue word_hue(const Scene *scene, Word word);
Hue piece_hue(const Scene *scene, const Piece *piece); /* and the colour words */
Hue accent_hue(const Scene *scene);

/* Tiles count as things. */
Form piece_form(const Scene *scene, const Piece *piece);

#endif

/* The original gives a colour as a place in its palette, a picture of 7 by 5 pixels. */
#ifndef IMPORT_COLOURS_H
#define IMPORT_COLOURS_H

/* Our colour for "COLUMN,ROW", as "#rrggbb"; NULL if the palette has no such place. */
const char *original_colour(const char *place);

#endif

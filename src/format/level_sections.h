/* The readers of a level file's [legend] and [map], for level_file.c and the writer alone. */
#ifndef FORMAT_LEVEL_SECTIONS_H
#define FORMAT_LEVEL_SECTIONS_H

#include "format/level_file.h"

/* Reads one glyph and steps past it, and past the selector that keyboards put after emoji. */
uint32_t glyph_next(const char **text);

/* By rune, 1 + the index of its legend entry; 0 for none. Untouched pages cost nothing. */
typedef uint16_t GlyphIndex;

bool legend_claims(const char *text);
void legend_read(LevelFile *file, GlyphIndex *glyphs, Diagnostics *diagnostics);

bool map_claims(const char *text);
void map_read(LevelFile *file, const GlyphIndex *glyphs, Diagnostics *diagnostics);

#endif

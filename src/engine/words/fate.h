/* How units come and go. */
#ifndef ENGINE_WORDS_FATE_H
#define ENGINE_WORDS_FATE_H

#include "engine/words/query.h"

/* The kind that `maker` produces by a verb with this object: X HAS TEXT gives the word X. */
Kind product_kind(const Unit *maker, Word verb, Word object);

/* Whether a kind can exist: EMPTY, ALL and the groups are only ever words. */
bool is_real(Kind kind);

/* A new unit, with the facing of `maker`. NULL if the board is full, which is too complex. */
Unit *create(World *world, Kind kind, Cell cell, const Unit *maker, Word cause);

/* Removes a unit without drops. */
void erase(World *world, Unit *unit, Word cause);

/* Removes a unit, or an empty cell, and leaves its drops. */
void destroy(World *world, Unit *unit, Word cause);

/* Marks a unit for `reap`, so that it can still do its own harm first. */
void doom(World *world, Unit *unit, Word cause);
void reap(World *world);

/* Dooms a unit unless it is SAFE. Returns whether it was not. */
bool harm(World *world, Unit *unit, Word cause);

/* Destroys the level at the end of the turn. */
void doom_level(World *world);

#endif

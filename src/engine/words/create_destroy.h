/* How units come and go. */
#ifndef ENGINE_WORDS_CREATE_DESTROY_H
#define ENGINE_WORDS_CREATE_DESTROY_H

#include "engine/words/query.h"

/* The kind that `maker` produces by a verb with this object: X HAS TEXT gives the word X. */
Kind product_kind(const Unit *maker, Word verb, Word object);

/* Whether a kind can exist: EMPTY, ALL and the groups are only ever words. */
bool is_real(Kind kind);

/* A new unit, with the facing of `maker`. NULL if the board is full, which is too complex. */
Unit *create(WordEngine *engine, Kind kind, Cell cell, const Unit *maker, Word cause);

/* Removes a unit without drops. */
void erase(WordEngine *engine, Unit *unit, Word cause);

/* Removes a unit, or an empty cell, and leaves its drops. */
void destroy(WordEngine *engine, Unit *unit, Word cause);

/* A scheduled unit stays until remove_scheduled, so that it still has its own effect. */
void schedule_removal(WordEngine *engine, Unit *unit, Word cause);
void remove_scheduled(WordEngine *engine);

/* Schedules the removal of a unit unless it is SAFE. Returns whether it did. */
bool harm(WordEngine *engine, Unit *unit, Word cause);

/* Destroys the level at the end of the turn. */
void destroy_level(WordEngine *engine);

#endif

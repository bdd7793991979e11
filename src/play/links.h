/* What a level's links, gates and signs show and say. */
#ifndef PLAY_LINKS_H
#define PLAY_LINKS_H

#include "view/scene.h"
#include "world/world.h"

/* In all of these `file` is the scene's level, and `world` is NULL if it is played on its own. */

/* Gives the pieces of a scene just captured from `game` their `tag`, `link` and `label`. */
void links_mark(Scene *scene, const Game *game, const LevelFile *file, World *world);

void links_mark_gate(Piece *piece, const Tag *gate); /* as shut */

/* Adds a line for each sign's line, and each shut gate, that a player is on or beside. */
void links_read_nearby(Buffer *out, const Scene *scene, const LevelFile *file, World *world);

/* Adds a line for each link that can be seen, each shut gate and each sign, with its cell. */
void links_list(Buffer *out, const Scene *scene, const LevelFile *file, World *world);

/* Adds the same for one cell, with the text of its signs. */
void links_describe_cell(Buffer *out, const Scene *scene, const LevelFile *file, World *world,
                         int x, int y);

#endif

/* Drafts a sentence, or two that cross, around a word on the board. */
#ifndef SOLVER_COMPOSE_H
#define SOLVER_COMPOSE_H

#include "solver/project.h"

/* False if the draft lacks a tile or the room, as most do, or if it stands there already. */
bool compose(const Supply *stock, Project *project);

#endif

/* The properties that change how a unit is drawn, beyond those in its Look. */
#ifndef VIEW_PROPERTIES_H
#define VIEW_PROPERTIES_H

#include "view/scene.h"

/* Piece.properties has a bit for each of these. */
extern const Word DRAWN_PROPERTIES[];
extern const int DRAWN_PROPERTY_COUNT;

/* The bits of those that any unit has, which are all that piece_of_unit need ask about. */
unsigned drawn_properties_in_use(Game *game);

Piece piece_of_unit(Game *game, const Unit *unit, unsigned in_use);

/* False for a property that is not drawn. */
bool piece_is(const Piece *piece, Word property);

enum { MAX_PLAYER_SORTS = 8 };

/* What it takes to tell which pieces would win or destroy a player now. */
typedef struct {
    const Piece *players[MAX_PLAYER_SORTS]; /* one of each kind and set of properties */
    int player_count;
    bool harms[MAX_WORDS], wins[MAX_WORDS]; /* by noun, through a verb such as EAT */
} Stakes;

void stakes_find(Stakes *stakes, const Scene *scene);
bool piece_is_deadly(const Stakes *stakes, const Piece *piece);
bool piece_is_goal(const Stakes *stakes, const Piece *piece);

bool piece_is_on_goal(const Scene *scene, const Stakes *stakes, const Piece *piece);

/* In co-op, once one of the `seated` (a bit for each seat) is on a goal, adds who is not yet. */
void scene_describe_awaited(Buffer *out, const Scene *scene, unsigned seated);

#endif

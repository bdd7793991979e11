/* What is behind an isyou_game. Only src/lib and our own commands may look. */
#ifndef LIB_HANDLE_H
#define LIB_HANDLE_H

#include "engine/state.h"
#include "lib/isyou.h"

struct isyou_game {
    Game *game;
    int batch_steps;
    int start_shown; /* how many units the start's grid shows */
    isyou_shape start_shape;
    uint16_t *start_grid; /* NULL until a grid is asked for */
    Thing *things;        /* the level's, which a Game does not keep */
    int thing_count;
    uint64_t level_hash; /* equal for games that may be copied into each other */
    uint8_t *start;      /* a snapshot */
    char *solution;
    bool has_filter; /* not until a hash is asked for */
    KeyFilter filter;
};

/* NULL if memory runs out. */
isyou_game *handle_new(const Level *level, const char *solution);

/* Hands text to a caller as snprintf would. */
int text_give(const char *text, char *out, size_t size);

static inline bool is_usable_output(const char *out, size_t size)
{
    return out || !size;
}

bool grid_fits(const isyou_game *game, const isyou_shape *shape);

static inline size_t grid_length(const isyou_shape *shape)
{
    return (size_t)shape->height * (size_t)shape->width * (size_t)shape->depth * 2;
}

static inline int action_of(Move move)
{
    return move.action | ISYOU_SEAT(move.seat);
}

#endif

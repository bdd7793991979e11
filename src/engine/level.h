/* What the engine needs to start a game. */
#ifndef ENGINE_LEVEL_H
#define ENGINE_LEVEL_H

#include "engine/vocabulary.h"

enum {
    MAX_SIDE = 255,
    MAX_THINGS = 100000, /* in a level */
    MAX_STACK = 64,      /* in one cell of a level */
    MAX_SEATS = 8,
    MAX_BECAME = 50, /* things that a transformed level is, on its map */
    MAX_OUTSIDE = 32
};

/* Anticlockwise, so that adding 1 turns left. */
typedef enum { RIGHT, UP, LEFT, DOWN } Dir;

static inline Dir dir_turned(unsigned dir, unsigned left_turns)
{
    return (Dir)((dir + left_turns) & 3);
}

static inline Dir dir_opposite(unsigned dir)
{
    return dir_turned(dir, 2);
}

enum {
    MARK_CUT = 1 << 0, /* these two are the kitchen's */
    MARK_COOKED = 1 << 1,
    MARK_LINK = 1 << 2, /* it leads to another level */
    MARK_OPEN = 1 << 3, /* a link or path onto which SELECT may move */
    MARK_WON = 1 << 4   /* a link whose level is won */
};

typedef struct {
    Kind kind;
    uint8_t x, y; /* from 0 at the top left */
    uint8_t facing;
    uint8_t marks;
    uint16_t tag; /* names its link or sign, or is 0; the engine only passes it on */
} Thing;

/* Something that lay on or beside a level's icon when the level was entered. */
typedef struct {
    Word noun;
    int8_t dx, dy;
} Outsider;

typedef enum { RULES_WORDS, RULES_KITCHEN } RulesetId;

typedef struct {
    int width, height;
    RulesetId rules;
    uint32_t seed;
    bool very_drunk, float_breaks_sticky, very_sticky;
    bool transformed; /* on its map, so LEVEL IS REVERT has something to undo */
    int outside_count;
    Outsider outside[MAX_OUTSIDE];
    Lexicon lexicon;
    int thing_count;
    Thing *things; /* oldest first: by column, then row, then place in the stack */
} Level;

/* The highest N for which playerN is on the board, as figure or name; 0 for a solo level. */
int level_seats(const Level *level);

#endif

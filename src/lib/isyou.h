/* libisyou: isyou's engine, generator and solver. isyou(3) is the manual.
 *
 * Nothing here prints or ends the process. Separate games may be used by separate threads. A
 * function that gives text works like snprintf: it returns the whole text's length. */
#ifndef ISYOU_H
#define ISYOU_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#ifdef __GNUC__
#pragma GCC visibility push(default)
#endif

typedef struct isyou_game isyou_game;

/* Any function that returns a number may return one of these instead. */
enum {
    ISYOU_BAD_ARGUMENT = -1,
    ISYOU_NO_MEMORY = -2,
    ISYOU_BAD_FILE = -3,
    ISYOU_UNSOLVABLE = -4,
    ISYOU_GAVE_UP = -5
};

const char *isyou_version(void);

/* Levels. On failure the reason is written to `error`, or to `text`. */

isyou_game *isyou_open(const char *path, char *error, size_t size);
isyou_game *isyou_parse(const char *level, size_t length, char *error, size_t size);
void isyou_close(isyou_game *game);

/* The files of the levels in a pack or folder, one on each line. */
int isyou_list(const char *path, char *text, size_t size);

typedef struct {
    int version; /* of the generator: 1 */
    int seed;
    int changes;       /* rules to make or break */
    int width, height; /* both 0 for the default */
    int kitchen;
    const char *words; /* NULL for all */
} isyou_recipe;

/* A level file, as from `isyou generate`. */
int isyou_generate(const isyou_recipe *recipe, char *text, size_t size);

/* Playing */

enum {
    ISYOU_RIGHT,
    ISYOU_UP,
    ISYOU_LEFT,
    ISYOU_DOWN,
    ISYOU_RIGHT2, /* the keys of YOU2 */
    ISYOU_UP2,
    ISYOU_LEFT2,
    ISYOU_DOWN2,
    ISYOU_WAIT,
    ISYOU_UNDO,
    ISYOU_REDO,
    ISYOU_RESTART,
    ISYOU_LEAVE, /* co-op: empties a seat */
    ISYOU_JOIN
};

/* In a co-op level, add this to an action. Seats count from 0. */
#define ISYOU_SEAT(seat) ((seat) << 4)

enum { ISYOU_CHANGED, ISYOU_UNRECORDED, ISYOU_UNCHANGED, ISYOU_FORBIDDEN, ISYOU_OVER };

int isyou_step(isyou_game *game, int action);        /* returns one of the five above */
int isyou_play(isyou_game *game, const char *moves); /* a move string; returns how many it held */
int isyou_reset(isyou_game *game);                   /* to the start, with nothing to undo */
int isyou_seed(isyou_game *game, uint32_t seed);     /* the same, with other chance from then on */
isyou_game *isyou_clone(const isyou_game *game);     /* NULL on failure */
int isyou_restore(isyou_game *game, const isyou_game *saved); /* a game of the same level */

/* A move string that wins from where the game stands. */
int isyou_solve(const isyou_game *game, double seconds, char *text, size_t size);

/* Reading a game */

enum { ISYOU_PLAYING, ISYOU_STUCK, ISYOU_WON, ISYOU_ENDED, ISYOU_OUT_OF_STEPS };
enum { ISYOU_STATUS, ISYOU_WIDTH, ISYOU_HEIGHT, ISYOU_SEATS, ISYOU_TURNS, ISYOU_BONUSES };

int isyou_get(isyou_game *game, int what);
uint64_t isyou_hash(isyou_game *game);                      /* 0 for NULL */
int isyou_rules(isyou_game *game, char *text, size_t size); /* those in force, one on each line */
int isyou_solution(const isyou_game *game, char *text, size_t size); /* the level file's own */

/* A thing is 2 * id for an object and 2 * id + 1 for a word tile. The ids of built-in words and
 * nouns never change; a level's own names count up from ISYOU_FIRST_OWN_ID. */
enum { ISYOU_NOTHING = 0, ISYOU_OUTSIDE = 1, ISYOU_FIRST_OWN_ID = 768, ISYOU_THINGS = 2048 };

/* `game` may be NULL for the built-in names alone. */
int isyou_id(const isyou_game *game, const char *name);
const char *isyou_name(const isyou_game *game, int id); /* NULL if there is none */

/* A unit's state is its facing, from ISYOU_RIGHT to ISYOU_DOWN, plus these. */
enum { ISYOU_FACING = 3, ISYOU_CUT = 4, ISYOU_COOKED = 8 };

typedef struct {
    uint16_t thing, state;
    uint16_t x, y;
} isyou_unit;

/* Fills in up to `max` units, by row, column and age, and returns how many there are. */
int isyou_units(const isyou_game *game, isyou_unit *units, int max);

typedef struct {
    int height, width, depth;
} isyou_shape;

/* Fills uint16_t grid[height][width][depth][2] with each cell's things and states, newest first.
 * Returns how many units were left out for lack of depth. */
int isyou_grid(isyou_game *game, const isyou_shape *shape, uint16_t *grid);

/* Plays an action in each game, then writes its status and, unless `grids` is NULL, its grid. A
 * game whose entry in `statuses` is not ISYOU_PLAYING to begin with is reset instead. A game is
 * ISYOU_OUT_OF_STEPS after `max_steps` actions here, unless that is 0. Returns how many games are
 * not ISYOU_PLAYING. */
int isyou_step_batch(isyou_game *const *games, int count, const uint8_t *actions, int max_steps,
                     uint8_t *statuses, const isyou_shape *shape, uint16_t *grids);

#ifdef __GNUC__
#pragma GCC visibility pop
#endif

#ifdef __cplusplus
}
#endif

#endif

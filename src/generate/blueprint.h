/* A level under construction: a chain of rooms with an obstacle between each and the next, and the
 * tasks by which a player gets through. A cell is y * width + x. */
#ifndef GENERATE_BLUEPRINT_H
#define GENERATE_BLUEPRINT_H

#include "format/moves.h"
#include "generate/generate.h"

enum {
    BLUEPRINT_CELLS = MAX_GENERATED_SIDE * MAX_GENERATED_SIDE,
    MAX_AREAS = MAX_RULE_CHANGES + 3,
    MAX_TASKS = 8 * MAX_AREAS,
    NO_CELL = -1
};

typedef struct {
    int x, y, width, height;
} Area;

typedef struct {
    enum {
        TASK_WALK,  /* to `target`, pushing whatever is there */
        TASK_HAUL,  /* push the thing that started in `piece` until it enters `target` */
        TASK_BECOME /* go on as the thing that started in `piece` */
    } type;
    int piece, target;
    Area within;
} Task;

typedef struct {
    uint64_t rng;
    RulesetId rules;
    int width, height;
    Thing floors[BLUEPRINT_CELLS], things[BLUEPRINT_CELLS]; /* a kind of 0 is nothing */
    bool reserved[BLUEPRINT_CELLS];                         /* to be left bare */
    Area rooms[MAX_AREAS];
    int room_count;
    int start;      /* the player's cell */
    int rule_tiles; /* how many word tiles are meant to start in a rule */
    Task tasks[MAX_TASKS];
    int task_count;
    bool failed; /* something did not fit. Later steps do no harm, and the attempt is dropped */
} Blueprint;

/* blueprint.c */
int blueprint_roll(Blueprint *plan, int choices);
void blueprint_put(Blueprint *plan, int cell, Kind kind);
void blueprint_fill(Blueprint *plan, Area area, Kind kind);
void blueprint_add_task(Blueprint *plan, Task task);
void blueprint_transpose(Blueprint *plan);
bool area_holds(const Blueprint *plan, Area area, int cell);

/* These choose cells by chance, and reserve them. A line runs `*step` at a time from its result. */
int blueprint_pick_line(Blueprint *plan, Area area, int length, int *step);
int blueprint_pick_cell(Blueprint *plan, Area area);
int blueprint_pick_near(Blueprint *plan, Area area, int cell);

/* Divides `area` into rooms by walls, each room beside the next. */
void blueprint_cut_rooms(Blueprint *plan, Area area, int count);

/* A stretch of the wall between a room and the next. */
typedef struct {
    Area stretch;
    int gate, before, beyond; /* a cell of it, and the cells on either side */
} Doorway;

Doorway blueprint_pick_doorway(Blueprint *plan, int room);

/* obstacles.c */
const char *obstacle_words(RulesetId rules); /* all that can be asked for, between spaces */
bool words_include(const char *list, const char *words); /* each between commas or spaces */
/* `theme` seeds the choice of obstacles and nouns, and plan->rng their layout. */
void blueprint_design(Blueprint *plan, uint64_t theme, int changes, const char *words);

/* playthrough.c: has the engine play the tasks. True if they win with exactly that many changes
 * of the rules, and unless that is none, there is no win without one. */
bool blueprint_play(const Blueprint *plan, int changes, MoveList *solution);

#endif

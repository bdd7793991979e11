/* What a cell holds, as one number: equal stacks have equal numbers, so a grid of them is cheap
 * to copy, compare and turn into a legend. */
#ifndef FORMAT_STACKS_H
#define FORMAT_STACKS_H

#include "engine/level.h"

typedef int32_t Stack;

enum { EMPTY_STACK = 0 };

typedef struct {
    Thing top; /* with x and y at 0 */
    int height;
    Stack below;
    Stack first_above, sibling; /* the stacks that are this one and one more thing */
} StackNode;

/* Every stack made so far. It only grows, so numbers stay good. */
typedef struct {
    StackNode *nodes;
    int count;
} Stacks;

void stacks_init(Stacks *stacks);
void stacks_free(Stacks *stacks);

/* A stack of MAX_STACK things takes no more, and is returned as it is. */
Stack stack_push(Stacks *stacks, Stack below, Thing thing);
Stack stack_of(Stacks *stacks, const Thing *things, int count);

/* Oldest first; returns how many. */
int stack_things(const Stacks *stacks, Stack stack, Thing things[MAX_STACK]);

void stack_note_kinds(const Stacks *stacks, Stack stack, bool present[MAX_KINDS]);

static inline Thing stack_top(const Stacks *stacks, Stack stack)
{
    return stacks->nodes[stack].top;
}

static inline int stack_height(const Stacks *stacks, Stack stack)
{
    return stacks->nodes[stack].height;
}

typedef struct {
    int width, height;
    Stack *cells; /* by row */
} Grid;

Grid grid_new(int width, int height);

/* A new grid of that part, which is empty where it lies outside `grid`. */
Grid grid_part(const Grid *grid, int left, int top, int width, int height);
Grid grid_copy(const Grid *grid);
bool grid_equal(const Grid *a, const Grid *b);
void grid_free(Grid *grid);

static inline bool grid_holds(const Grid *grid, int x, int y)
{
    return x >= 0 && x < grid->width && y >= 0 && y < grid->height;
}

static inline Stack *grid_at(const Grid *grid, int x, int y)
{
    return &grid->cells[y * grid->width + x];
}

#endif

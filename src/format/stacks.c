#include "format/stacks.h"

#include <string.h>

#include "util/alloc.h"

void stacks_init(Stacks *stacks)
{
    *stacks = (Stacks){0};
    *APPEND(stacks->nodes, stacks->count) = (StackNode){.below = EMPTY_STACK};
}

void stacks_free(Stacks *stacks)
{
    free(stacks->nodes);
    *stacks = (Stacks){0};
}

Stack stack_push(Stacks *stacks, Stack below, Thing thing)
{
    StackNode base = stacks->nodes[below];
    if (base.height == MAX_STACK)
        return below;
    for (Stack stack = base.first_above; stack; stack = stacks->nodes[stack].sibling) {
        Thing top = stack_top(stacks, stack);
        if (top.kind == thing.kind && top.facing == thing.facing && top.marks == thing.marks &&
            top.tag == thing.tag)
            return stack;
    }
    thing.x = thing.y = 0;
    *APPEND(stacks->nodes, stacks->count) = (StackNode){
        .top = thing, .height = base.height + 1, .below = below, .sibling = base.first_above};
    return stacks->nodes[below].first_above = stacks->count - 1;
}

Stack stack_of(Stacks *stacks, const Thing *things, int count)
{
    Stack stack = EMPTY_STACK;
    for (int i = 0; i < count; i++)
        stack = stack_push(stacks, stack, things[i]);
    return stack;
}

int stack_things(const Stacks *stacks, Stack stack, Thing things[MAX_STACK])
{
    int height = stack_height(stacks, stack);
    for (int i = height - 1; i >= 0; i--, stack = stacks->nodes[stack].below)
        things[i] = stack_top(stacks, stack);
    return height;
}

void stack_note_kinds(const Stacks *stacks, Stack stack, bool present[MAX_KINDS])
{
    for (; stack != EMPTY_STACK; stack = stacks->nodes[stack].below)
        present[stack_top(stacks, stack).kind] = true;
}

Grid grid_new(int width, int height)
{
    return (Grid){width, height, xcalloc((size_t)width * height, sizeof(Stack))};
}

Grid grid_part(const Grid *grid, int left, int top, int width, int height)
{
    Grid part = grid_new(width, height);
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
            if (grid_holds(grid, left + x, top + y))
                *grid_at(&part, x, y) = *grid_at(grid, left + x, top + y);
    return part;
}

Grid grid_copy(const Grid *grid)
{
    return grid_part(grid, 0, 0, grid->width, grid->height);
}

bool grid_equal(const Grid *a, const Grid *b)
{
    return a->width == b->width && a->height == b->height &&
           memcmp(a->cells, b->cells, sizeof(Stack) * a->width * a->height) == 0;
}

void grid_free(Grid *grid)
{
    free(grid->cells);
    *grid = (Grid){0};
}

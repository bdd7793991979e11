#include "edit/paint.h"

#include <string.h>

#include "format/thing.h"

Rect rect_between(Point a, Point b)
{
    return (Rect){lesser(a.x, b.x), lesser(a.y, b.y), abs(a.x - b.x) + 1, abs(a.y - b.y) + 1};
}

/* A kitchen cell holds a wall, or else a floor and one thing on it. */
static Stack lay_in_kitchen(Stacks *stacks, Stack cell, Thing thing)
{
    const Kind wall = object_kind(N_WALL);
    Thing old[MAX_STACK];
    int count = thing.kind == wall ? 0 : stack_things(stacks, cell, old);
    for (int i = 0; i < count; i++) {
        if (old[i].kind == wall || kind_is_floor(old[i].kind) == kind_is_floor(thing.kind))
            continue;
        bool under = kind_is_floor(thing.kind);
        return stack_of(stacks, (Thing[]){under ? thing : old[i], under ? old[i] : thing}, 2);
    }
    return stack_push(stacks, EMPTY_STACK, thing);
}

static Stack lay(Stacks *stacks, Brush brush, Stack cell)
{
    bool kitchen = brush.rules == RULES_KITCHEN;
    if (brush.mode == PAINT_REPLACE && !kitchen)
        return brush.stack;
    Thing things[MAX_STACK];
    int count = stack_things(stacks, brush.stack, things);
    for (int i = 0; i < count; i++)
        cell =
            kitchen ? lay_in_kitchen(stacks, cell, things[i]) : stack_push(stacks, cell, things[i]);
    return cell;
}

Stack paint_stack(Draft *draft, Brush brush, Stack cell)
{
    Thing things[MAX_STACK];
    int count = stack_things(&draft->stacks, cell, things);
    if (brush.mode == PAINT_REPLACE || brush.mode == PAINT_ADD)
        return lay(&draft->stacks, brush, cell);
    if (count == 0 || brush.mode == PAINT_CLEAR)
        return EMPTY_STACK;

    Thing top = things[--count];
    if (brush.mode == PAINT_TURN)
        top.facing = (uint8_t)dir_turned(top.facing, 3);
    if (brush.mode == PAINT_MARK) {
        do
            top.marks = (top.marks + 1) & (MARK_CUT | MARK_COOKED);
        while (top.marks && thing_misfit(top, brush.rules));
    }
    if (brush.mode != PAINT_REMOVE) {
        int place = brush.mode == PAINT_REORDER ? 0 : count;
        memmove(things + place + 1, things + place, (size_t)(count++ - place) * sizeof top);
        things[place] = top;
    }
    return stack_of(&draft->stacks, things, count);
}

int find_tagged(const Draft *draft, const Thing *things, int count, TagType type)
{
    while (--count >= 0 && tags_get(&draft->tags, things[count].tag)->type != type)
        continue;
    return count;
}

static bool passes_over(const Draft *draft, Brush brush, Stack cell)
{
    if (brush.mode != PAINT_REPLACE ||
        tags_get(&draft->tags, stack_top(&draft->stacks, brush.stack).tag)->type != TAG_PATH)
        return false;
    Thing things[MAX_STACK];
    int count = stack_things(&draft->stacks, cell, things);
    return find_tagged(draft, things, count, TAG_LINK) >= 0 ||
           find_tagged(draft, things, count, TAG_GATE) >= 0 ||
           find_tagged(draft, things, count, TAG_SIGN) >= 0;
}

void paint_cell(Draft *draft, Brush brush, Point at)
{
    if (grid_holds(&draft->grid, at.x, at.y)) {
        Stack *cell = grid_at(&draft->grid, at.x, at.y);
        if (!passes_over(draft, brush, *cell))
            *cell = paint_stack(draft, brush, *cell);
    }
}

/* The whole number nearest to `distance` * `step` / `steps`. */
static int part_of(int distance, int step, int steps)
{
    return steps ? (2 * distance * step + (distance < 0 ? -steps : steps)) / (2 * steps) : 0;
}

void paint_line(Draft *draft, Brush brush, Point from, Point to)
{
    int dx = to.x - from.x, dy = to.y - from.y, steps = greater(abs(dx), abs(dy));
    for (int i = 0; i <= steps; i++)
        paint_cell(draft, brush,
                   (Point){from.x + part_of(dx, i, steps), from.y + part_of(dy, i, steps)});
}

static void paint_frame(Draft *draft, Brush brush, Rect rect, Rect hole)
{
    for (int y = rect.y; y < rect.y + rect.h; y++)
        for (int x = rect.x; x < rect.x + rect.w; x++)
            if (!rect_holds(hole, x, y))
                paint_cell(draft, brush, (Point){x, y});
}

void paint_box(Draft *draft, Brush brush, Rect rect)
{
    paint_frame(draft, brush, rect, rect_inset(rect, 1, 1));
}

void paint_block(Draft *draft, Brush brush, Rect rect)
{
    paint_frame(draft, brush, rect, (Rect){0});
}

void paint_flood(Draft *draft, Brush brush, Point at)
{
    static const Point STEPS[] = {{1, 0}, {0, -1}, {-1, 0}, {0, 1}};
    Grid *grid = &draft->grid;
    if (!grid_holds(grid, at.x, at.y))
        return;
    Stack old = *grid_at(grid, at.x, at.y), new = paint_stack(draft, brush, old);
    if (new == old || passes_over(draft, brush, old))
        return;
    Point *queue = xmalloc(sizeof *queue * grid->width * grid->height);
    queue[0] = at;
    *grid_at(grid, at.x, at.y) = new;
    for (int done = 0, count = 1; done < count; done++) {
        for (int i = 0; i < COUNT_OF(STEPS); i++) {
            Point next = {queue[done].x + STEPS[i].x, queue[done].y + STEPS[i].y};
            if (grid_holds(grid, next.x, next.y) && *grid_at(grid, next.x, next.y) == old) {
                *grid_at(grid, next.x, next.y) = new;
                queue[count++] = next;
            }
        }
    }
    free(queue);
}

void paint_grid(Draft *draft, Brush brush, const Grid *clip, Point at)
{
    for (int y = 0; y < clip->height; y++) {
        for (int x = 0; x < clip->width; x++) {
            brush.stack = *grid_at(clip, x, y);
            if (brush.stack == EMPTY_STACK || !grid_holds(&draft->grid, at.x + x, at.y + y))
                continue;
            Stack *cell = grid_at(&draft->grid, at.x + x, at.y + y);
            *cell = paint_stack(draft, brush, *cell);
        }
    }
}

void reshape(Draft *draft, Rect rect)
{
    Grid grid = grid_part(&draft->grid, rect.x, rect.y, rect.w, rect.h);
    grid_free(&draft->grid);
    draft->grid = grid;
}

/* Everything from `at` on moves by `shift`. */
static void splice(Draft *draft, Point at, Point shift)
{
    const Grid *old = &draft->grid;
    Grid grid = grid_new(old->width + shift.x, old->height + shift.y);
    for (int y = 0; y < grid.height; y++) {
        for (int x = 0; x < grid.width; x++) {
            bool moved = x >= at.x && y >= at.y;
            Point from = {moved ? x - shift.x : x, moved ? y - shift.y : y};
            if (!moved || (from.x >= at.x && from.y >= at.y))
                *grid_at(&grid, x, y) = *grid_at(old, from.x, from.y);
        }
    }
    grid_free(&draft->grid);
    draft->grid = grid;
}

void splice_column(Draft *draft, int x, int change)
{
    splice(draft, (Point){x, 0}, (Point){change, 0});
}

void splice_row(Draft *draft, int y, int change)
{
    splice(draft, (Point){0, y}, (Point){0, change});
}

#include "generate/blueprint.h"

#include "engine/scramble.h"

enum { MIN_ROOM_SIDE = 3, TRIES = 24, NEAR_RANGE = 3 };

int blueprint_roll(Blueprint *plan, int choices)
{
    return (int)(scramble(++plan->rng) % (uint64_t)choices);
}

static int roll_between(Blueprint *plan, int least, int most)
{
    return least + blueprint_roll(plan, most - least + 1);
}

void blueprint_put(Blueprint *plan, int cell, Kind kind)
{
    if (!plan->failed)
        plan->things[cell] = (Thing){.kind = kind};
}

void blueprint_fill(Blueprint *plan, Area area, Kind kind)
{
    for (int y = area.y; y < area.y + area.height; y++)
        for (int x = area.x; x < area.x + area.width; x++)
            blueprint_put(plan, y * plan->width + x, kind);
}

void blueprint_add_task(Blueprint *plan, Task task)
{
    plan->tasks[plan->task_count++] = task;
}

bool area_holds(const Blueprint *plan, Area area, int cell)
{
    int x = cell % plan->width - area.x, y = cell / plan->width - area.y;
    return cell >= 0 && x >= 0 && y >= 0 && x < area.width && y < area.height;
}

static Area transposed(Area area)
{
    return (Area){area.y, area.x, area.height, area.width};
}

static int transposed_cell(const Blueprint *plan, int cell)
{
    return cell % plan->width * plan->height + cell / plan->width;
}

/* Sentences that read rightwards then read downwards, so they still hold. */
void blueprint_transpose(Blueprint *plan)
{
    Blueprint *old = xmalloc(sizeof *old);
    *old = *plan;
    for (int cell = 0; cell < old->width * old->height; cell++) {
        plan->floors[transposed_cell(old, cell)] = old->floors[cell];
        plan->things[transposed_cell(old, cell)] = old->things[cell];
    }
    for (Task *task = plan->tasks; task < plan->tasks + plan->task_count; task++)
        *task = (Task){task->type, transposed_cell(old, task->piece),
                       transposed_cell(old, task->target), transposed(task->within)};
    plan->start = transposed_cell(old, old->start);
    plan->width = old->height;
    plan->height = old->width;
    free(old);
}

/* Choosing cells */

static int any_cell(Blueprint *plan, Area area)
{
    int x = area.x + blueprint_roll(plan, area.width);
    return (area.y + blueprint_roll(plan, area.height)) * plan->width + x;
}

static bool is_free(const Blueprint *plan, int cell)
{
    return !plan->reserved[cell] && !plan->things[cell].kind;
}

static bool reserve_line(Blueprint *plan, int first, int step, int length)
{
    for (int i = 0; i < length; i++)
        if (!is_free(plan, first + i * step))
            return false;
    for (int i = 0; i < length; i++)
        plan->reserved[first + i * step] = true;
    return true;
}

int blueprint_pick_line(Blueprint *plan, Area area, int length, int *step)
{
    *step = 1;
    for (int i = 0; i < TRIES && !plan->failed; i++) {
        bool down = blueprint_roll(plan, 2);
        Area starts = area;
        *(down ? &starts.height : &starts.width) -= length - 1;
        if (starts.width < 1 || starts.height < 1)
            continue;
        int first = any_cell(plan, starts);
        *step = down ? plan->width : 1;
        if (reserve_line(plan, first, *step, length))
            return first;
    }
    plan->failed = true;
    return 0;
}

int blueprint_pick_cell(Blueprint *plan, Area area)
{
    int step;
    return blueprint_pick_line(plan, area, 1, &step);
}

static Area overlap(Area a, Area b)
{
    int left = a.x > b.x ? a.x : b.x, top = a.y > b.y ? a.y : b.y;
    int right = a.x + a.width < b.x + b.width ? a.x + a.width : b.x + b.width;
    int bottom = a.y + a.height < b.y + b.height ? a.y + a.height : b.y + b.height;
    return (Area){left, top, right - left, bottom - top};
}

/* Away from the room's walls, from which nothing can be pushed back. */
int blueprint_pick_near(Blueprint *plan, Area area, int cell)
{
    Area inner = {area.x + 1, area.y + 1, area.width - 2, area.height - 2};
    Area near = {cell % plan->width - NEAR_RANGE, cell / plan->width - NEAR_RANGE,
                 2 * NEAR_RANGE + 1, 2 * NEAR_RANGE + 1};
    return blueprint_pick_cell(plan, overlap(inner, near));
}

/* Rooms */

/* Takes about one share of `count` from one side of `rest`, and walls it off. */
static Area cut_room(Blueprint *plan, Area *rest, int count)
{
    bool across = blueprint_roll(plan, rest->width * rest->width + rest->height * rest->height) <
                  rest->height * rest->height;
    Area whole = across ? transposed(*rest) : *rest;
    int share = (whole.width - 1) / count + roll_between(plan, -1, 1);
    share = share < MIN_ROOM_SIDE ? MIN_ROOM_SIDE : share;
    plan->failed |= whole.width - share - 1 < MIN_ROOM_SIDE;

    Area room = whole, wall = whole, left = whole;
    room.width = share;
    wall.width = 1;
    left.width = whole.width - share - 1;
    bool first = blueprint_roll(plan, 2);
    wall.x += first ? room.width : left.width;
    (first ? &left : &room)->x = wall.x + 1;
    blueprint_fill(plan, across ? transposed(wall) : wall, object_kind(N_WALL));
    *rest = across ? transposed(left) : left;
    return across ? transposed(room) : room;
}

void blueprint_cut_rooms(Blueprint *plan, Area area, int count)
{
    plan->failed |= area.height < MIN_ROOM_SIDE;
    for (plan->room_count = 0; plan->room_count < count - 1 && !plan->failed; plan->room_count++)
        plan->rooms[plan->room_count] = cut_room(plan, &area, count - plan->room_count);
    plan->rooms[plan->room_count++] = area;
}

static Area shifted(Area area, int dx, int dy)
{
    return (Area){area.x + dx, area.y + dy, area.width, area.height};
}

Doorway blueprint_pick_doorway(Blueprint *plan, int room)
{
    static const int DX[] = {1, 0, -1, 0}, DY[] = {0, -1, 0, 1};
    for (Dir dir = RIGHT; dir <= DOWN && !plan->failed; dir++) {
        Area wall = overlap(shifted(plan->rooms[room], DX[dir], DY[dir]),
                            shifted(plan->rooms[room + 1], -DX[dir], -DY[dir]));
        if (wall.width < 1 || wall.height < 1)
            continue;
        int *length = DX[dir] ? &wall.height : &wall.width, kept = roll_between(plan, 1, *length);
        *(DX[dir] ? &wall.y : &wall.x) += blueprint_roll(plan, *length - kept + 1);
        *length = kept;
        int gate = any_cell(plan, wall), step = DX[dir] + DY[dir] * plan->width;
        plan->reserved[gate - step] = plan->reserved[gate + step] = true;
        return (Doorway){wall, gate, gate - step, gate + step};
    }
    plan->failed = true;
    return (Doorway){0};
}

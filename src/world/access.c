#include "world/access.h"

#include "world/layout.h"

enum { CELL_CLOSED, CELL_WALKABLE, CELL_REACHED };

static void flood(uint8_t *cells, int stride, int start)
{
    int *stack = NULL, count = 0;
    cells[start] = CELL_REACHED;
    *APPEND(stack, count) = start;
    for (int i = 0; i < count; i++) {
        const int sides[] = {stack[i] - 1, stack[i] + 1, stack[i] - stride, stack[i] + stride};
        for (int side = 0; side < COUNT_OF(sides); side++) {
            if (cells[sides[side]] == CELL_WALKABLE) {
                cells[sides[side]] = CELL_REACHED;
                *APPEND(stack, count) = sides[side];
            }
        }
    }
    free(stack);
}

/* In a grid with a closed cell all round it. */
static int cell_of(const LevelFile *file, int index)
{
    return (file->drawn[index].y + 1) * (file->level.width + 2) + file->drawn[index].x + 1;
}

static int target_of(const World *world, int map, int index)
{
    const LevelFile *file = world->levels[map].file;
    const Tag *tag = tags_get(&file->tags, file->drawn[index].tag);
    return tag->type == TAG_LINK ? world_resolve(world, map, tag->text) : NO_LEVEL;
}

/* Where the cursor can walk, from where it is drawn or from a won level, in a new grid. */
static uint8_t *find_reach(const World *world, int map, const TagState *states)
{
    const LevelFile *file = world->levels[map].file;
    int stride = file->level.width + 2;
    uint8_t *cells = xcalloc((size_t)stride * (size_t)(file->level.height + 2), 1);
    for (int i = 0; i < file->drawn_count; i++)
        if (states[i] >= TAG_OPEN)
            cells[cell_of(file, i)] = CELL_WALKABLE;
    for (int i = 0; i < file->drawn_count; i++)
        if (states[i] == TAG_WON || file->drawn[i].kind == object_kind(N_CURSOR))
            flood(cells, stride, cell_of(file, i));
    return cells;
}

static void look_at_links(World *world, int map, Access *access)
{
    const LevelFile *file = world_file(world, map);
    if (!file || !tags_have(&file->tags, TAG_LINK))
        return;
    TagState *states = world_open_up(world, map);
    uint8_t *cells = find_reach(world, map, states);
    for (int i = 0; i < file->drawn_count; i++) {
        int target = target_of(world, map, i);
        if (target == NO_LEVEL || access[target] == ACCESS_OPEN)
            continue;
        if (states[i] >= TAG_OPEN && cells[cell_of(file, i)] == CELL_REACHED)
            access[target] = ACCESS_OPEN;
        else if (states[i] == TAG_LOCKED && file->drawn[i].kind == object_kind(W_LEVEL))
            access[target] = ACCESS_LOCKED;
    }
    free(cells);
    free(states);
}

static void close_linked(World *world, int level, Access *access)
{
    const LevelFile *file = world_file(world, level);
    for (int i = 0; file && i <= file->tags.count; i++) {
        int target = world_exit(world, level, i);
        if (target != NO_LEVEL && target != level)
            access[target] = ACCESS_SECRET;
    }
}

Access *world_access(World *world)
{
    Access *access = xcalloc((size_t)world->count, sizeof *access);
    for (int i = 0; i < world->count; i++)
        access[i] = ACCESS_OPEN;
    for (int i = 0; i < world->count; i++)
        close_linked(world, i, access);
    for (int i = 0; i < world->count; i++)
        if (world->levels[i].visited || world->levels[i].won)
            access[i] = ACCESS_OPEN;
    for (int i = 0; i < world->depth; i++)
        access[world->trail[i]] = ACCESS_OPEN;

    bool *searched = xcalloc((size_t)world->count, sizeof *searched);
    for (bool more = true; more;) {
        more = false;
        for (int i = 0; i < world->count; i++) {
            if (access[i] == ACCESS_OPEN && !searched[i]) {
                searched[i] = more = true;
                look_at_links(world, i, access);
            }
        }
    }
    free(searched);
    return access;
}

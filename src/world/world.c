#include "world/world.h"

#include <string.h>

#include "format/thing.h"
#include "util/file.h"
#include "util/text.h"

/* The levels */

static int compare_ids(const void *a, const void *b)
{
    return strcmp((*(WorldLevel *const *)a)->entry->id, (*(WorldLevel *const *)b)->entry->id);
}

World *world_new(const Pack *pack, LevelLoader *load)
{
    World *world = xcalloc(1, sizeof *world);
    int count = pack_entry_count(pack);
    *world = (World){.pack = pack, .load = load, .count = count, .from = NO_LEVEL};
    world->levels = xcalloc((size_t)count, sizeof *world->levels);
    world->by_id = xcalloc((size_t)count, sizeof(WorldLevel *));
    world->trail = xcalloc((size_t)count, sizeof *world->trail);
    for (int i = 0; i < count; i++) {
        WorldLevel *level = world->by_id[i] = &world->levels[i];
        level->is_map = i >= pack->level_count;
        level->entry = pack_entry(pack, i);
        level->stem = text_clean(xstrdup(path_base(level->entry->id)));
    }
    qsort(world->by_id, (size_t)count, sizeof(WorldLevel *), compare_ids);

    int start = world_find(world, pack->start);
    int first = pack->first ? world_find(world, pack->first) : NO_LEVEL;
    world->trail[world->depth++] = start;
    if (first != NO_LEVEL && first != start)
        world->trail[world->depth++] = first;
    return world;
}

void world_free(World *world)
{
    if (!world)
        return;
    for (int i = 0; i < world->count; i++) {
        level_file_free(world->levels[i].file);
        free(world->levels[i].stem);
        free(world->levels[i].error);
        free(world->levels[i].became);
    }
    free(world->levels);
    free(world->by_id);
    free(world->trail);
    free(world->here.level.things);
    buffer_free(&world->unknown);
    free(world);
}

int world_find(const World *world, const char *id)
{
    const WorldLevel *wanted = &(WorldLevel){.entry = &(PackLevel){.id = (char *)id}};
    WorldLevel **found =
        bsearch(&wanted, world->by_id, (size_t)world->count, sizeof(WorldLevel *), compare_ids);
    return found ? (int)(*found - world->levels) : NO_LEVEL;
}

int world_resolve(const World *world, int from, const char *name)
{
    char *id = pack_link_id(world->levels[from].entry->id, name);
    int level = world_find(world, id);
    free(id);
    return level;
}

int world_exit(const World *world, int level, int index)
{
    const LevelFile *file = world->levels[level].file;
    if (index == file->tags.count)
        return world_resolve(world, level, file->parent);
    const Tag *tag = &file->tags.items[index];
    return tag->type == TAG_LINK ? world_resolve(world, level, tag->text) : NO_LEVEL;
}

const LevelFile *world_file(World *world, int level)
{
    WorldLevel *own = &world->levels[level];
    if (!own->file && !own->error) {
        Diagnostics diagnostics = {0};
        own->file = world->load(own->entry->path, &diagnostics);
        if (own->file)
            pack_pass_on_appearance(world->pack, own->entry, own->file);
        else
            own->error = diagnostics_first_error(&diagnostics, own->entry->path);
        diagnostics_free(&diagnostics);
    }
    return own->file;
}

const char *world_name(World *world, int level)
{
    const LevelFile *file = world_file(world, level);
    return file && *file->name ? file->name : world->levels[level].stem;
}

/* Counts */

int world_won_here(World *world, int map)
{
    const LevelFile *file = world_file(world, map);
    bool *counted = xcalloc((size_t)world->count, sizeof *counted);
    int won = 0;
    for (int i = 0; file && i < file->drawn_count; i++) {
        const Tag *tag = tags_get(&file->tags, file->drawn[i].tag);
        int level = tag->type == TAG_LINK ? world_resolve(world, map, tag->text) : NO_LEVEL;
        if (level != NO_LEVEL && !counted[level]) {
            counted[level] = true;
            won += world->levels[level].won && !world->levels[level].is_map;
        }
    }
    free(counted);
    return won;
}

bool world_is_cleared(World *world, int map)
{
    const LevelFile *file = world->levels[map].is_map ? world_file(world, map) : NULL;
    return file && file->clear > 0 && world_won_here(world, map) >= file->clear;
}

bool world_counts_as_won(World *world, int level)
{
    return world->levels[level].won || world_is_cleared(world, level);
}

int world_count(World *world, GateKind kind, int map)
{
    if (kind == GATE_HERE)
        return world_won_here(world, map);
    int count = 0;
    for (int i = 0; i < world->count; i++) {
        const WorldLevel *level = &world->levels[i];
        if (kind == GATE_LEVELS)
            count += level->won && !level->is_map;
        else
            count += kind == GATE_MAPS ? world_is_cleared(world, i) : level->bonus;
    }
    return count;
}

void world_describe_counts(World *world, Buffer *out)
{
    static const char *const ENDINGS[] = {" won, ", " cleared, ", ""};
    for (GateKind kind = GATE_LEVELS; kind <= GATE_BONUSES; kind++) {
        gate_describe(out, &(Tag){.counts = kind, .count = world_count(world, kind, NO_LEVEL)});
        buffer_puts(out, ENDINGS[kind]);
    }
}

/* Moving about */

/* Makes `level` the present one: by returning to it if the player is inside it. */
static void go_to(World *world, int level)
{
    int depth = 0;
    while (depth < world->depth && world->trail[depth] != level)
        depth++;
    world->trail[depth] = level;
    world->depth = depth + 1;
    world->neighbour_count = 0;
}

static int link_target(const World *world, const Unit *link)
{
    if (!link)
        return NO_LEVEL;
    return world_resolve(world, world_here(world), tags_get(&world->here.tags, link->tag)->text);
}

int world_selected(const World *world, Game *game)
{
    return link_target(world, game_selected_link(game));
}

static void note_neighbours(World *world, const Game *game, const Unit *icon)
{
    const Board *board = &game->board;
    for (int i = 0; i < 9; i++) {
        int dx = i % 3 - 1, dy = i / 3 - 1;
        EACH_IN_CELL (unit, board, icon->cell + dx * board->step[RIGHT] + dy * board->step[DOWN]) {
            if (unit == icon || world->neighbour_count == MAX_OUTSIDE)
                continue;
            IconNeighbour *neighbour = &world->neighbours[world->neighbour_count++];
            *neighbour = (IconNeighbour){.dx = dx, .dy = dy};
            snprintf(neighbour->noun, sizeof neighbour->noun, "%s",
                     word_name(&game->level.lexicon, unit->noun));
        }
    }
}

bool world_enter(World *world, Game *game)
{
    const Unit *link = game_selected_link(game);
    int level = link_target(world, link);
    if (level == NO_LEVEL || !world_file(world, level))
        return false;
    world->from = world_here(world);
    go_to(world, level);
    note_neighbours(world, game, link);
    return true;
}

char *world_refusal(const World *world, Game *game)
{
    const Unit *link = game_selected_link(game);
    int level = link_target(world, link);
    if (level != NO_LEVEL)
        return xstrdup(world->levels[level].error);
    return xprintf("this link leads to '%s', which is not in the pack",
                   tags_get(&world->here.tags, link->tag)->text);
}

bool world_leave(World *world)
{
    if (world->depth == 1)
        return false;
    world->from = world_here(world);
    go_to(world, world->trail[world->depth - 2]);
    return true;
}

/* Sets before[L] to the level that leads to L, on a shortest way from the start to `goal`. Only
 * maps and visited levels are searched, so that not every file need be loaded. */
static void search_from_start(World *world, int goal, int *before)
{
    int *queue = xcalloc((size_t)world->count, sizeof *queue), end = 0;
    int start = queue[end++] = world_find(world, world->pack->start);
    for (int i = 0; i < world->count; i++)
        before[i] = i == start ? start : NO_LEVEL;
    for (int done = 0; done < end && before[goal] == NO_LEVEL; done++) {
        int from = queue[done];
        bool searched = from == start || world->levels[from].is_map || world->levels[from].visited;
        const LevelFile *file = searched ? world_file(world, from) : NULL;
        for (int i = 0; file && i <= file->tags.count; i++) {
            int to = world_exit(world, from, i);
            if (to != NO_LEVEL && before[to] == NO_LEVEL) {
                before[to] = from;
                queue[end++] = to;
            }
        }
    }
    if (before[goal] == NO_LEVEL)
        before[goal] = start;
    free(queue);
}

void world_jump(World *world, int level)
{
    int *before = xcalloc((size_t)world->count, sizeof *before);
    search_from_start(world, level, before);
    world->depth = 1;
    for (int at = level; before[at] != at; at = before[at])
        world->depth++;
    for (int i = world->depth - 1, at = level; i >= 0; i--, at = before[at])
        world->trail[i] = at;
    world->from = NO_LEVEL;
    world->neighbour_count = 0;
    free(before);
}

/* Outcomes */

void world_restore(World *world, int level)
{
    free(world->levels[level].became);
    world->levels[level].became = NULL;
    world->levels[level].became_changed = true;
}

static void record_transformation(World *world, const Game *game)
{
    Buffer names = {0};
    int count;
    const Kind *kinds = game_became(game, &count);
    for (int i = 0; i < count; i++) {
        if (i > 0)
            buffer_putc(&names, ' ');
        thing_format_name(&names, &game->level.lexicon, kinds[i], 0);
    }
    if (names.length || game->facts.became == W_REVERT) {
        world_restore(world, world_here(world));
        world->levels[world_here(world)].became = names.data;
    }
}

/* The level to which an outcome leads, or NO_LEVEL. */
static int parent_of_here(World *world)
{
    int parent = world_resolve(world, world_here(world), world->here.parent);
    if (parent != NO_LEVEL && world_file(world, parent))
        return parent;
    return world->depth > 1 ? world->trail[world->depth - 2] : NO_LEVEL;
}

bool world_is_ending(World *world, const Game *game)
{
    return game_won(game) &&
           (game->facts.outcome != OUTCOME_WIN || parent_of_here(world) == NO_LEVEL);
}

void world_record(World *world, const Game *game)
{
    WorldLevel *level = &world->levels[world_here(world)];
    if (game->facts.outcome == OUTCOME_TRANSFORMED)
        record_transformation(world, game);
    level->won |= game_won(game);
    level->bonus |= game_won(game) && game->facts.bonuses;
    world->endings += world_is_ending(world, game);
}

bool world_outcome_leads_on(const Game *game)
{
    Outcome outcome = game->facts.outcome;
    return outcome == OUTCOME_WIN || outcome == OUTCOME_DONE || outcome == OUTCOME_TRANSFORMED;
}

bool world_move_on(World *world, const Game *game)
{
    if (!world_outcome_leads_on(game))
        return false;
    int here = world_here(world), parent = parent_of_here(world);
    world->from = here;
    /* Leaving the parent may lead back to a map, but never into a finished level. */
    if (world->depth > 1 && !world->levels[here].is_map)
        world->depth--;
    go_to(world, parent == NO_LEVEL ? here : parent);
    return true;
}

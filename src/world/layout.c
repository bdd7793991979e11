#include "world/layout.h"

#include <string.h>

#include "format/thing.h"

/* Opening up */

enum { SPREADS = 1, UNCOVERS = 2 }; /* what a cell does to the four beside it */

typedef struct {
    int x, y;
    unsigned effect;
} Source;

typedef struct {
    const LevelFile *file;
    int counts[GATE_KINDS];
    TagState *states; /* by drawn thing */
    int *first;       /* by cell, the index of its first drawn thing; one more entry ends them */
    uint8_t *queued;  /* by cell, the effects that have been queued */
    Source *queue;
    int queue_count;
} Opening;

static int cell_index(const Opening *opening, int x, int y)
{
    return x * opening->file->level.height + y;
}

static const Tag *tag_at(const Opening *opening, int index)
{
    return tags_get(&opening->file->tags, opening->file->drawn[index].tag);
}

static void index_cells(Opening *opening)
{
    const LevelFile *file = opening->file;
    int cells = file->level.width * file->level.height;
    opening->queued = xcalloc((size_t)cells, sizeof *opening->queued);
    opening->first = xcalloc((size_t)cells + 1, sizeof *opening->first);
    for (int i = 0; i < file->drawn_count; i++)
        opening->first[cell_index(opening, file->drawn[i].x, file->drawn[i].y) + 1]++;
    for (int cell = 0; cell < cells; cell++)
        opening->first[cell + 1] += opening->first[cell];
}

static void enqueue(Opening *opening, int index, unsigned effect)
{
    const Thing *thing = &opening->file->drawn[index];
    uint8_t *queued = &opening->queued[cell_index(opening, thing->x, thing->y)];
    if (!(*queued & effect))
        *APPEND(opening->queue, opening->queue_count) = (Source){thing->x, thing->y, effect};
    *queued |= (uint8_t)effect;
}

static void raise_state(Opening *opening, int index, TagState state)
{
    if (opening->states[index] < state)
        opening->states[index] = state;
}

static bool is_shut(const Opening *opening, const Tag *tag)
{
    return tag->type == TAG_GATE && opening->counts[tag->counts] < tag->count;
}

/* A win has come as far as this thing. */
static void reach(Opening *opening, int index)
{
    const Tag *tag = tag_at(opening, index);
    if (tag->type == TAG_NONE || tag->type == TAG_SIGN)
        return;
    raise_state(opening, index, is_shut(opening, tag) ? TAG_LOCKED : TAG_OPEN);
    if (!is_shut(opening, tag))
        enqueue(opening, index, tag->type == TAG_LINK ? UNCOVERS : SPREADS);
}

static void uncover(Opening *opening, int index)
{
    const Tag *tag = tag_at(opening, index);
    if (tag->type == TAG_LINK && tag->state == TAG_HIDDEN) {
        raise_state(opening, index, TAG_LOCKED);
        enqueue(opening, index, UNCOVERS);
    }
}

static void affect_cell(Opening *opening, int x, int y, unsigned effect)
{
    const Level *level = &opening->file->level;
    if (x < 0 || y < 0 || x >= level->width || y >= level->height)
        return;
    const int *first = &opening->first[cell_index(opening, x, y)];
    bool shut = false; /* a gate holds back all that shares its cell */
    for (int i = first[0]; i < first[1]; i++)
        shut |= is_shut(opening, tag_at(opening, i));
    for (int i = first[0]; i < first[1]; i++) {
        if (effect == UNCOVERS)
            uncover(opening, i);
        else if (!shut || is_shut(opening, tag_at(opening, i)))
            reach(opening, i);
    }
}

/* Gives each thing its starting state, and queues the won links and the gates that open. */
static void find_sources(Opening *opening, World *world, int level)
{
    const LevelFile *file = opening->file;
    bool *won = xcalloc((size_t)file->tags.count + 1, sizeof *won);
    for (int i = 0; i < file->tags.count; i++) {
        int target = world_exit(world, level, i);
        won[i + 1] = target != NO_LEVEL && world_counts_as_won(world, target);
    }
    for (int i = 0; i < file->drawn_count; i++) {
        const Tag *tag = tag_at(opening, i);
        opening->states[i] = won[file->drawn[i].tag] ? TAG_WON : tag->state;
        if (opening->states[i] == TAG_WON)
            enqueue(opening, i, SPREADS);
        else if (tag->type == TAG_GATE && tag->state != TAG_HIDDEN)
            reach(opening, i);
    }
    free(won);
}

TagState *world_open_up(World *world, int level)
{
    const LevelFile *file = world_file(world, level);
    Opening opening = {file, .states = xcalloc((size_t)file->drawn_count + 1, sizeof(TagState))};
    for (GateKind kind = 0; kind < GATE_KINDS && tags_have(&file->tags, TAG_GATE); kind++)
        opening.counts[kind] = world_count(world, kind, level);
    index_cells(&opening);
    find_sources(&opening, world, level);
    for (int i = 0; i < opening.queue_count; i++) {
        Source source = opening.queue[i];
        affect_cell(&opening, source.x, source.y, source.effect);
        affect_cell(&opening, source.x + 1, source.y, source.effect);
        affect_cell(&opening, source.x - 1, source.y, source.effect);
        affect_cell(&opening, source.x, source.y + 1, source.effect);
        affect_cell(&opening, source.x, source.y - 1, source.effect);
    }
    free(opening.queue);
    free(opening.queued);
    free(opening.first);
    return opening.states;
}

/* The board */

static void add_thing(Level *level, Thing thing)
{
    if (level->thing_count < MAX_THINGS)
        *APPEND(level->things, level->thing_count) = thing;
}

/* The kind of that name, which joins the lexicon if it is new; 0 if there can be no such thing. */
static Kind kind_named(Lexicon *lexicon, const char *name)
{
    bool text = strncmp(name, "text_", strlen("text_")) == 0;
    name += text ? strlen("text_") : 0;
    Word word = text ? word_find(lexicon, name) : W_NONE;
    if (!word && name_suits_object(name))
        word = lexicon_intern(lexicon, name, CLASS_NOUN);
    Thing thing = {.kind = text ? text_kind(word) : object_kind(word)};
    return word && !thing_misfit(thing, RULES_WORDS) ? thing.kind : 0;
}

/* Adds one thing for each name in `became`, or the icon itself if there is none. */
static void add_icon(Level *level, Thing icon, const char *became)
{
    int before = level->thing_count;
    char *names = xstrdup(became ? became : ""), *rest = NULL;
    for (char *name = strtok_r(names, " ", &rest); name && level->thing_count - before < MAX_BECAME;
         name = strtok_r(NULL, " ", &rest)) {
        Thing thing = icon;
        thing.kind = kind_named(&level->lexicon, name);
        if (thing.kind)
            add_thing(level, thing);
    }
    if (level->thing_count == before)
        add_thing(level, icon);
    free(names);
}

static bool comes_after(Thing a, Thing b)
{
    return a.x != b.x ? a.x > b.x : a.y > b.y;
}

/* Moves the first cursor to the top of the cell of `link`, keeping the things in order. */
static void move_cursor(Level *level, Thing link)
{
    Thing *things = level->things;
    int at = 0;
    while (at < level->thing_count &&
           (things[at].kind != object_kind(N_CURSOR) || things[at].marks & MARK_LINK))
        at++;
    if (at == level->thing_count)
        return;
    Thing cursor = things[at];
    cursor.x = link.x;
    cursor.y = link.y;
    for (; at > 0 && comes_after(things[at - 1], cursor); at--)
        things[at] = things[at - 1];
    for (; at + 1 < level->thing_count && !comes_after(things[at + 1], cursor); at++)
        things[at] = things[at + 1];
    things[at] = cursor;
}

static void lay_things(World *world, const LevelFile *file, Level *level)
{
    TagState *states = world_open_up(world, world_here(world));
    const Thing *way_back = NULL;
    for (int i = 0; i < file->drawn_count; i++) {
        Thing thing = file->drawn[i];
        const Tag *tag = tags_get(&file->tags, thing.tag);
        if (!tagged_lay_out(&thing, tag, states[i]))
            continue;
        int target =
            tag->type == TAG_LINK ? world_resolve(world, world_here(world), tag->text) : NO_LEVEL;
        if (target == NO_LEVEL) {
            add_thing(level, thing);
            continue;
        }
        add_icon(level, thing, world->levels[target].became);
        if (target == world->from && states[i] >= TAG_OPEN && !way_back)
            way_back = &file->drawn[i];
    }
    if (way_back)
        move_cursor(level, *way_back);
    free(states);
}

const LevelFile *world_lay_out(World *world)
{
    WorldLevel *here = &world->levels[world_here(world)];
    const LevelFile *file = world_file(world, world_here(world));
    if (!file)
        return NULL;
    here->visited = true;
    free(world->here.level.things);
    world->here = *file;

    Level *level = &world->here.level;
    level->things = NULL;
    level->thing_count = 0;
    lay_things(world, file, level);
    level->transformed = here->became != NULL;
    for (int i = 0; i < world->neighbour_count; i++) {
        const IconNeighbour *neighbour = &world->neighbours[i];
        Word noun = word_find(&level->lexicon, neighbour->noun);
        if (noun)
            level->outside[level->outside_count++] =
                (Outsider){noun, (int8_t)neighbour->dx, (int8_t)neighbour->dy};
    }
    return &world->here;
}

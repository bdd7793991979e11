#include "play/travel.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "format/outcome.h"
#include "import/load.h"
#include "util/file.h"
#include "util/text.h"
#include "world/layout.h"
#include "world/progress.h"

/* In the pack's folder of saves, where no level's name has a dot. */
static const char PROGRESS_FILE[] = "world.progress";

/* Saving */

static SavedList saved_at(const Travel *travel, int level, SavedKind kind)
{
    char *name = store_name(travel->world->levels[level].entry->id);
    char *key = path_join(travel->key, name);
    SavedList list = store_list(travel->store, key, kind);
    free(key);
    free(name);
    return list;
}

static void set_aside(const Travel *travel)
{
    char *aside = xprintf("%s.damaged", travel->path);
    if (rename(travel->path, aside) == 0)
        say(travel->store->sink, INK_WARN, "The saved map was damaged, and is set aside as %s",
            aside);
    free(aside);
}

/* Takes in what is on disk, which another running game may have added to. False if there is
 * nothing good. */
static bool read_progress(Travel *travel, bool resume)
{
    Buffer text = {0};
    int error = file_read(travel->path, MAX_FILE_SIZE, &text);
    ProgressHealth health = error == EFBIG ? PROGRESS_DAMAGED : PROGRESS_GOOD;
    if (!error)
        health = progress_read(travel->world, buffer_text(&text), text.length, resume);
    if (health == PROGRESS_DAMAGED)
        set_aside(travel);
    if (health == PROGRESS_NEWER && !travel->read_only)
        say(travel->store->sink, INK_WARN,
            "The saved map needs a newer isyou, and is left alone; wins are still saved");
    travel->read_only |= health == PROGRESS_NEWER;
    buffer_free(&text);
    return !error && health == PROGRESS_GOOD;
}

static int write_progress(const Travel *travel)
{
    Buffer text = {0};
    char *folder = path_parent(travel->path);
    progress_write(&text, travel->world);
    int error = folder_make_private(folder);
    if (!error)
        error = file_write_atomic(travel->path, text.data, text.length);
    free(folder);
    buffer_free(&text);
    return error;
}

/* What cannot be written stays in the World, and is tried again with the next change. */
static void save(Travel *travel)
{
    if (!travel->path)
        return;
    read_progress(travel, false);
    int error = travel->read_only ? 0 : write_progress(travel);
    if (error && !travel->unsaved)
        say(travel->store->sink, INK_BAD, "Your place on the map is not saved: %s",
            strerror(error));
    travel->unsaved = error;
    for (int i = 0; i < travel->world->count && !error; i++)
        travel->world->levels[i].became_changed = false;
}

static bool wins_a_bonus(const Level *level, const MoveList *moves)
{
    Game *game = xcheck(game_new(level, (GameOptions){0}));
    for (int i = 0; i < moves->count && !game_won(game); i++)
        game_play(game, moves->moves[i]);
    bool bonus = game_won(game) && game->facts.bonuses;
    game_free(game);
    return bonus;
}

/* Counts the wins that the progress lacks, such as those made before the pack had a map. */
static void count_saved_wins(Travel *travel)
{
    World *world = travel->world;
    for (int i = 0; i < world->count; i++) {
        WorldLevel *level = &world->levels[i];
        SavedList wins = level->won ? (SavedList){0} : saved_at(travel, i, SAVED_WIN);
        const LevelFile *file = wins.count ? world_file(world, i) : NULL;
        level->won |= wins.count > 0;
        for (int win = 0; file && win < wins.count && !level->bonus; win++)
            level->bonus = wins_a_bonus(&file->level, &wins.items[win].save.moves);
        saved_list_free(&wins);
    }
}

/* With no progress saved, a level that was begun from the list stays open, and the latest of them
 * is resumed. */
static void find_begun(Travel *travel)
{
    World *world = travel->world;
    int latest = NO_LEVEL;
    int64_t time = 0;
    for (int i = 0; i < world->count; i++) {
        SavedList attempts = saved_at(travel, i, SAVED_ATTEMPT);
        if (attempts.count && attempts.items->save.moves.count) {
            world->levels[i].visited = true;
            latest = attempts.items->time >= time ? i : latest;
            time = latest == i ? attempts.items->time : time;
        }
        saved_list_free(&attempts);
    }
    if (latest != NO_LEVEL)
        world_jump(world, latest);
    else if (world->levels[world_here(world)].won)
        world_leave(world);
    travel->is_new = latest == NO_LEVEL && world_count(world, GATE_LEVELS, NO_LEVEL) == 0;
}

Travel *travel_open(const Pack *pack, Store *store, const char *key)
{
    Travel *travel = xcalloc(1, sizeof *travel);
    World *world = world_new(pack, load_level);
    *travel = (Travel){.world = world, .store = store, .key = xstrdup(key)};
    travel->seen = xcalloc((size_t)world->count, sizeof *travel->seen);
    if (store->folder)
        travel->path = xprintf("%s/%s/%s", store->folder, key, PROGRESS_FILE);
    bool was_saved = travel->path && read_progress(travel, true);
    count_saved_wins(travel);
    if (!was_saved)
        find_begun(travel);
    return travel;
}

void travel_close(Travel *travel)
{
    if (!travel)
        return;
    int error = travel->unsaved ? write_progress(travel) : 0;
    if (error)
        complain("your place on the map could not be saved: %s", strerror(error));
    for (int i = 0; i < travel->world->count; i++)
        free(travel->seen[i]);
    free(travel->seen);
    free(travel->changes);
    free(travel->key);
    free(travel->path);
    world_free(travel->world);
    free(travel);
}

/* Arriving */

static bool has_links(const LevelFile *file)
{
    return file && tags_have(&file->tags, TAG_LINK);
}

static int compare_changes(const void *left, const void *right)
{
    const MapChange *a = left, *b = right;
    if (a->distance != b->distance)
        return a->distance - b->distance;
    return a->thing.x != b->thing.x ? a->thing.x - b->thing.x : a->thing.y - b->thing.y;
}

static void find_changes(Travel *travel, const TagState *before, const TagState *now)
{
    const LevelFile *file = &travel->world->here;
    Thing cursor = {0};
    for (int i = file->level.thing_count - 1; i >= 0; i--)
        if (file->level.things[i].kind == object_kind(N_CURSOR))
            cursor = file->level.things[i];
    for (int i = 0; i < file->drawn_count; i++) {
        Thing thing = file->drawn[i];
        if (now[i] > before[i])
            *APPEND(travel->changes, travel->change_count) = (MapChange){
                thing, before[i], now[i], abs(thing.x - cursor.x) + abs(thing.y - cursor.y)};
    }
    if (travel->changes)
        qsort(travel->changes, (size_t)travel->change_count, sizeof(MapChange), compare_changes);
}

/* Compares the present map with what was last seen of it, and remembers the maps outside it. */
static void look_at_maps(Travel *travel)
{
    World *world = travel->world;
    free(travel->changes);
    travel->changes = NULL;
    travel->change_count = 0;
    for (int i = 0; i < world->depth; i++) {
        int map = world->trail[i];
        if (!has_links(world_file(world, map)) || (travel->seen[map] && map != world_here(world)))
            continue;
        TagState *states = world_open_up(world, map);
        if (travel->seen[map])
            find_changes(travel, travel->seen[map], states);
        free(travel->seen[map]);
        travel->seen[map] = states;
    }
}

const LevelFile *travel_arrive(Travel *travel)
{
    World *world = travel->world;
    if (!world_lay_out(world))
        return NULL;
    look_at_maps(travel);
    save(travel);
    travel->is_new = false;
    return &world->here;
}

void travel_tell_changes(const Travel *travel, MessageSink sink)
{
    World *world = travel->world;
    Buffer names = {0};
    for (int i = 0; i < travel->change_count; i++) {
        const MapChange *change = &travel->changes[i];
        const Tag *tag = tags_get(&world->here.tags, change->thing.tag);
        int level = world_exit(world, world_here(world), change->thing.tag - 1);
        if (tag->type == TAG_GATE && change->now == TAG_OPEN)
            say(sink, INK_GOOD, "A gate has opened");
        if (level == NO_LEVEL)
            continue;
        const char *name = world_name(world, level);
        if (change->now == TAG_OPEN)
            buffer_printf(&names, "%s%s", names.length ? ", " : "", name);
        else if (change->now == TAG_WON && world_is_cleared(world, level))
            say(sink, INK_GOOD, "%s is cleared", name);
    }
    if (names.length)
        say(sink, INK_GOOD, "Now open: %s", names.data);
    if (travel->change_count && world->here.clear &&
        world_won_here(world, world_here(world)) == world->here.clear)
        say(sink, INK_GOOD, "This map is cleared");
    buffer_free(&names);
}

/* Leaving */

/* A map is laid out afresh on each arrival, so what was played on it before is dropped. */
static void note_move(Travel *travel)
{
    int here = world_here(travel->world);
    if (has_links(world_file(travel->world, here))) {
        SavedList attempts = saved_at(travel, here, SAVED_ATTEMPT);
        for (int s = 0; s < attempts.count; s++) {
            const Saved *saved = &attempts.items[s];
            if (saved->path)
                unlink(saved->path);
            store_forget(travel->store, saved->level, saved->save.board);
        }
        saved_list_free(&attempts);
    }
    save(travel);
}

/* The progress is saved first: until then, the attempt is all that holds a transformation. */
static void depart(Session *session)
{
    note_move(session->travel);
    session->travel = NULL; /* it is no longer of the present level */
    if (has_links(session->file) || session->game->facts.outcome == OUTCOME_TRANSFORMED)
        session_start_afresh(session);
}

void travel_note_win(Travel *travel, const Game *game)
{
    world_record(travel->world, game);
    save(travel);
}

bool travel_can_enter(const Session *session)
{
    return session->travel && game_selected_link(session->game);
}

bool travel_can_go_on(const Session *session)
{
    const Game *game = session->game;
    return session->travel && (session->travel->world->depth > 1 || world_outcome_leads_on(game));
}

bool travel_can_restore(const Session *session)
{
    int count = 0;
    if (session->travel)
        free(travel_transformed(session->travel, &count));
    return count > 0;
}

bool travel_enter(Session *session)
{
    World *world = session->travel->world;
    if (!world_enter(world, session->game)) {
        char *reason = world_refusal(world, session->game);
        say(session->sink, INK_BAD, "Cannot enter: %s", reason);
        free(reason);
        return false;
    }
    depart(session);
    return true;
}

bool travel_go_on(Session *session)
{
    World *world = session->travel->world;
    if (session->game->facts.outcome == OUTCOME_TRANSFORMED)
        world_record(world, session->game);
    if (!world_move_on(world, session->game) && !world_leave(world)) {
        say(session->sink, INK_DIM, "There is no map outside this one");
        return false;
    }
    depart(session);
    return true;
}

void travel_restore(Session *session, int level)
{
    world_restore(session->travel->world, level);
    save(session->travel);
    if (has_links(session->file))
        session_start_afresh(session);
}

void travel_jump(Travel *travel, int level)
{
    world_jump(travel->world, level);
    note_move(travel);
}

void travel_to_map(Travel *travel)
{
    if (!travel->world->levels[world_here(travel->world)].is_map && world_leave(travel->world))
        note_move(travel);
}

/* Describing */

int *travel_transformed(const Travel *travel, int *count)
{
    int *levels = NULL;
    *count = 0;
    for (int i = 0; i < travel->world->count; i++)
        if (travel->world->levels[i].became)
            *APPEND(levels, *count) = i;
    return levels;
}

static void describe_map(Buffer *out, World *world, int map, const LevelFile *file)
{
    int won = world_won_here(world, map);
    if (world_is_cleared(world, map))
        buffer_printf(out, ": a map, cleared, %d won", won);
    else if (file->clear)
        buffer_printf(out, ": a map, %d won of the %d that clear it", won, file->clear);
    else
        buffer_puts(out, ": a map");
}

const char *travel_map_hint(const Session *session)
{
    return *session->file->hint ? session->file->hint
                                : "Move the cursor to an open level, and wait there to enter it.";
}

void travel_describe_level(Buffer *out, const Travel *travel, int level)
{
    World *world = travel->world;
    const WorldLevel *own = &world->levels[level];
    const LevelFile *file = world_file(world, level);
    buffer_puts(out, world_name(world, level));
    if (!file) {
        buffer_puts(out, ": broken");
    } else if (own->is_map) {
        describe_map(out, world, level, file);
    } else if (own->won) {
        SavedList wins = saved_at(travel, level, SAVED_WIN);
        MoveList best = route_best(&file->level, &wins);
        buffer_puts(out, own->bonus ? ": won with its bonus" : ": won");
        if (best.count)
            buffer_printf(out, ", best %d", best.count);
        move_list_free(&best);
        saved_list_free(&wins);
    }
}

void travel_describe_transformed(Buffer *out, const Travel *travel, int level)
{
    buffer_puts(out, world_name(travel->world, level));
    buffer_puts(out, ", which became");
    char *names = xstrdup(travel->world->levels[level].became), *rest = NULL;
    const char *joint = "";
    for (char *name = strtok_r(names, " ", &rest); name; name = strtok_r(NULL, " ", &rest)) {
        bool word = text_starts_with(name, "text_");
        buffer_printf(out, "%s %s", joint, word ? text_upper(name + strlen("text_")) : name);
        joint = " and";
    }
    free(names);
}

void travel_describe_change(Buffer *out, const Session *session)
{
    outcome_explain(out, session->game);
    buffer_puts(out, ": this changes the map.");
}

void travel_describe_ending(Buffer *out, const Travel *travel)
{
    World *world = travel->world;
    const Pack *pack = world->pack;
    buffer_printf(out, "You have reached an ending of %s", pack->name);
    if (*pack->author)
        buffer_printf(out, ", by %s", pack->author);
    buffer_puts(out, ".\n");
    world_describe_counts(world, out);
    buffer_printf(out, ".\n%s",
                  world_count(world, GATE_LEVELS, NO_LEVEL) < pack->level_count
                      ? "There is more to find."
                      : "That is every level. Thank you for playing.");
}

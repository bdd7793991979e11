/* A world: its saved progress, its maps, and play in it. The input is the progress, moves, and then
 * the files of the pack's five entries, with a NUL after each. */
#include <string.h>

#include "support/fuzz.h"
#include "world/access.h"
#include "world/layout.h"
#include "world/progress.h"

enum { PROGRESS, MOVES, FIRST_FILE, PART_COUNT = FIRST_FILE + 5, MOST_MOVES = 48 };

static char *parts[PART_COUNT];

static LevelFile *load_part(const char *path, Diagnostics *diagnostics)
{
    const char *text = parts[FIRST_FILE + path[0] - 'a'];
    return level_file_parse(text, strlen(text), diagnostics);
}

static Pack *new_pack(void)
{
    Pack *pack = pack_new(".");
    pack_add_map(pack, "a.ini");
    pack_add_map(pack, "b/map.ini");
    pack_add_level(pack, "c.ini");
    pack_add_level(pack, "d.ini");
    pack_add_level(pack, "e.ini");
    pack->start = xstrdup("a");
    return pack;
}

/* NULL if the present level does not load. */
static Game *arrive(World *world)
{
    REQUIRE(world->depth >= 1 && world->depth <= world->count);
    const LevelFile *file = world_lay_out(world);
    if (!file)
        return NULL;
    const Level *level = &file->level;
    for (int i = 0; i < level->thing_count; i++) {
        Thing thing = level->things[i], before = level->things[i ? i - 1 : 0];
        thing.marks &= MARK_CUT | MARK_COOKED;
        REQUIRE(!tagged_misfit(thing, &file->tags, level->rules));
        REQUIRE(before.x < thing.x || (before.x == thing.x && before.y <= thing.y));
    }
    return xcheck(game_new(level, (GameOptions){.undo_bytes = 1 << 16}));
}

/* Returns whether the move leads to another level. */
static bool play(World *world, Game *game, unsigned char letter)
{
    static const char LETTERS[] = "RULD>^<vWZYX";
    if (letter >= '0' && letter < '0' + world->count) {
        world_jump(world, letter - '0');
        return true;
    }
    const char *known = strchr(LETTERS, letter);
    if (!known)
        return world_leave(world);
    Move move = {.action = (uint8_t)(known - LETTERS)};
    if (move.action == ACT_WAIT && game_selected_link(game))
        return world_enter(world, game);
    if (game_play(game, move) != PLAY_CHANGED || !game->facts.outcome)
        return false;
    world_record(world, game);
    return world_move_on(world, game);
}

/* What is written reads back as the same place and progress. */
static void require_savable(const World *world)
{
    Buffer text = {0};
    World *copy = world_new(world->pack, load_part);
    progress_write(&text, world);
    REQUIRE(progress_read(copy, text.data, text.length, true) == PROGRESS_GOOD);
    REQUIRE(world_here(copy) == world_here(world));
    for (int i = 0; i < world->count; i++) {
        const WorldLevel *ours = &world->levels[i], *theirs = &copy->levels[i];
        REQUIRE(ours->won == theirs->won && !ours->became == !theirs->became);
        require_clean(ours->became ? ours->became : "");
    }
    world_free(copy);
    buffer_free(&text);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    for (size_t i = 0, at = 0; i < PART_COUNT; i++) {
        size_t length = at < size ? strnlen((const char *)data + at, size - at) : 0;
        parts[i] = xstrndup(length ? (const char *)data + at : "", length);
        at += length + 1;
    }
    Pack *pack = new_pack();
    World *world = world_new(pack, load_part);
    progress_read(world, parts[PROGRESS], strlen(parts[PROGRESS]), true);
    Game *game = arrive(world);
    for (int i = 0; game && parts[MOVES][i] && i < MOST_MOVES; i++) {
        if (play(world, game, (unsigned char)parts[MOVES][i])) {
            game_free(game);
            game = arrive(world);
        }
    }
    Access *access = world_access(world);
    REQUIRE(access[world_here(world)] == ACCESS_OPEN);
    require_savable(world);

    free(access);
    game_free(game);
    world_free(world);
    pack_free(pack);
    for (int i = 0; i < PART_COUNT; i++)
        free(parts[i]);
    return 0;
}

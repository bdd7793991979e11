/* Making, copying and freeing games. */
#include "lib/handle.h"

#include <stdio.h>
#include <string.h>

#include "engine/clone.h"
#include "engine/scramble.h"
#include "util/build.h"

const char *isyou_version(void)
{
    return BUILD_VERSION;
}

int text_give(const char *text, char *out, size_t size)
{
    return snprintf(out, out ? size : 0, "%s", text);
}

static void *copy_of(const void *bytes, size_t size)
{
    void *copy = malloc(size ? size : 1);
    return copy && size ? memcpy(copy, bytes, size) : copy;
}

static uint64_t hash_level(const Level *level)
{
    const uint32_t keys[] = {(uint32_t)level->width,
                             (uint32_t)level->height,
                             level->rules,
                             level->seed,
                             level->very_drunk,
                             level->very_sticky,
                             level->float_breaks_sticky};
    uint64_t hash = 0;
    for (size_t i = 0; i < sizeof keys / sizeof *keys; i++)
        hash = scramble(hash + keys[i]);
    for (int i = 0; i < level->lexicon.count; i++) {
        hash = scramble(hash + word_class(&level->lexicon, (Word)(FIRST_OWN_WORD + i)));
        for (const char *name = level->lexicon.own[i].name; *name; name++)
            hash = scramble(hash + (uint8_t)*name);
    }
    for (const Thing *thing = level->things; thing < level->things + level->thing_count; thing++) {
        hash = scramble(hash + ((uint32_t)thing->kind << 16 | thing->tag));
        hash = scramble(hash + ((thing->x * 256U + thing->y) * 256 + thing->facing) * 256 +
                        thing->marks);
    }
    return hash;
}

static bool save_start(isyou_game *handle)
{
    uint8_t *snapshot = malloc(game_snapshot_limit(handle->game));
    if (snapshot)
        handle->start = copy_of(snapshot, game_save(handle->game, SEES_EVERYTHING, snapshot));
    free(snapshot);
    return handle->start != NULL;
}

isyou_game *handle_new(const Level *level, const char *solution)
{
    isyou_game *handle = malloc(sizeof *handle);
    if (!handle)
        return NULL;
    *handle =
        (isyou_game){.game = game_new(level, (GameOptions){0}),
                     .things = copy_of(level->things, (size_t)level->thing_count * sizeof(Thing)),
                     .thing_count = level->thing_count,
                     .level_hash = hash_level(level),
                     .solution = strdup(solution)};
    if (handle->game && handle->things && handle->solution && save_start(handle))
        return handle;
    isyou_close(handle);
    return NULL;
}

void isyou_close(isyou_game *game)
{
    if (!game)
        return;
    game_free(game->game);
    free(game->things);
    free(game->start);
    free(game->start_grid);
    free(game->solution);
    free(game);
}

/* A new game of the same level. */
static isyou_game *restarted(const isyou_game *game, uint32_t seed)
{
    Level level = game->game->level;
    level.things = game->things;
    level.thing_count = game->thing_count;
    level.seed = seed;
    return handle_new(&level, game->solution);
}

isyou_game *isyou_clone(const isyou_game *game)
{
    isyou_game *clone = game ? restarted(game, game->game->level.seed) : NULL;
    if (clone && isyou_restore(clone, game) == 0)
        return clone;
    isyou_close(clone);
    return NULL;
}

int isyou_restore(isyou_game *game, const isyou_game *saved)
{
    if (!game || !saved || game->level_hash != saved->level_hash)
        return ISYOU_BAD_ARGUMENT;
    if (game != saved && !game_copy(game->game, saved->game))
        return ISYOU_NO_MEMORY;
    game->batch_steps = saved->batch_steps;
    return 0;
}

int isyou_reset(isyou_game *game)
{
    if (!game)
        return ISYOU_BAD_ARGUMENT;
    game->batch_steps = 0;
    return game_load(game->game, game->start) ? 0 : ISYOU_NO_MEMORY;
}

int isyou_seed(isyou_game *game, uint32_t seed)
{
    isyou_game *fresh = game ? restarted(game, seed) : NULL;
    if (!fresh)
        return game ? ISYOU_NO_MEMORY : ISYOU_BAD_ARGUMENT;
    isyou_game old = *game;
    *game = *fresh;
    *fresh = old;
    isyou_close(fresh);
    return 0;
}

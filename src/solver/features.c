#include "solver/features.h"

#include "engine/scramble.h"

enum { STACKED, JOINED, BESIDE }; /* the last, plus a Dir */
enum { MAX_RANGED = 64 };         /* words in a position, for each may take a flood */

static void find_displaced(const Board *board, Features *features)
{
    features->displaced_count = 0;
    for (int i = 0; i < board->dirty_count && features->displaced_count < MAX_DISPLACED; i++) {
        const Unit *unit = board->dirty[i];
        const UnitState *start = board_start(board, unit->slot);
        bool original = unit->alive && unit->serial == start->serial;
        if (unit->alive &&
            !(original && unit->cell == start->cell && unit->facing == start->facing) &&
            !(is_in_crowd(board, unit) && !(original && board->dirty_count < MAX_DISPLACED)))
            features->displaced[features->displaced_count++] = unit;
    }
}

static void relate(Features *features, const Unit *first, const Unit *second, unsigned how)
{
    uint64_t hash = scramble((uint64_t)first->kind << 32 | (uint64_t)second->kind << 8 | how);
    feature_add(&features->lists[FEATURE_PLACE], hash);
    features->lists[FEATURE_PATTERN].hashes[0] += hash;
}

static void relate_neighbours(const Survey *survey, const Unit *unit, const Unit *player,
                              Features *features)
{
    const Board *board = survey->board;
    bool acted_on = survey->terrain[unit->cell] & ~(TERRAIN_LOAD | TERRAIN_RULE);
    EACH_IN_CELL (other, board, unit->cell)
        if (other != unit && other != player && (acted_on || !is_in_crowd(board, other)))
            relate(features, unit, other, STACKED);
    EACH_DIR (dir) {
        Cell step = board->step[dir];
        EACH_IN_CELL (other, board, unit->cell + step) {
            const Unit *first = step > 0 ? unit : other, *second = step > 0 ? other : unit;
            if (survey->guide->joins(survey, first, second))
                relate(features, first, second, JOINED);
            if (!kind_is_text(unit->kind) && other != player && !is_in_crowd(board, other))
                relate(features, unit, other, BESIDE + dir);
        }
    }
}

static int count_free_words(Survey *survey)
{
    int count = 0, left = MAX_RANGED;
    EACH_OF_KIND (tile, survey->board, object_kind(W_TEXT))
        if (flood_has(&survey->area, tile->cell) && left-- > 0 &&
            survey_range(survey, tile->cell)->count * 3 >= survey->area.count)
            count += word_traits(kind_word(tile->kind)) & TRAIT_WINS ? 3 : 1;
    return count;
}

/* A lone player is next to something after most moves, so that does not count. */
void features_find(Survey *survey, Features *features)
{
    const Unit *player = survey->player_count == 1 ? survey->players[0].unit : NULL;
    for (FeatureType type = 0; type < FEATURE_TYPES; type++) {
        features->lists[type].count = type != FEATURE_PLACE; /* the others are one sum each */
        features->lists[type].hashes[0] = 0;
    }
    uint64_t *layout = features->lists[FEATURE_LAYOUT].hashes;
    find_displaced(survey->board, features);
    for (int i = 0; i < features->displaced_count; i++) {
        const Unit *unit = features->displaced[i];
        uint64_t key = unit_key(&unit->state, &survey->box->rough);
        feature_add(&features->lists[FEATURE_PLACE], key);
        if (unit == player)
            continue;
        if (!kind_is_text(unit->kind))
            *layout += key;
        relate_neighbours(survey, unit, player, features);
    }
    if (*layout)
        *layout += features->lists[FEATURE_PATTERN].hashes[0];
    features->free_words = count_free_words(survey);
    survey->box->work +=
        2 + (uint64_t)(features->displaced_count + survey->board->dirty_count / 32);
}

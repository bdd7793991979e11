#include "solver/features.h"

#include "engine/scramble.h"

enum { MAX_DISPLACED = 24 }; /* units that are looked at */

/* The units that are not as they started, less most of those in crowds. */
typedef struct {
    const Unit *units[MAX_DISPLACED];
    uint64_t keys[MAX_DISPLACED];
    int count;
} Displaced;

static void find_displaced(Sandbox *box, const Unit *walker, Displaced *displaced)
{
    const Board *board = &box->game->board;
    displaced->count = 0;
    for (int i = 0; i < board->dirty_count && displaced->count < MAX_DISPLACED; i++) {
        const Unit *unit = board->dirty[i];
        const UnitState *start = board_start(board, unit->slot);
        bool original = unit->serial == start->serial;
        if (!unit->alive || unit == walker ||
            (original && unit->cell == start->cell && unit->facing == start->facing) ||
            (is_in_crowd(board, unit) && !(original && board->dirty_count < MAX_DISPLACED)))
            continue;
        displaced->keys[displaced->count] = sandbox_unit_key(box, unit);
        displaced->units[displaced->count++] = unit;
    }
    box->work += (uint64_t)board->dirty_count / 32;
}

/* Adds a feature for each of the first few units of the start that are gone. */
static void add_losses(const Board *board, FeatureList *places)
{
    for (int i = 0; i < board->dirty_count && i < MAX_DISPLACED; i++) {
        const UnitState *start = board_start(board, board->dirty[i]->slot);
        if (start->alive && (!board->dirty[i]->alive || board->dirty[i]->serial != start->serial))
            feature_add(places, scramble(start->serial));
    }
}

/* Adds a feature for each unit that this one is stacked with or joined to, and returns their sum.
 */
static uint64_t add_relations(const Survey *survey, const Unit *unit, FeatureList *places)
{
    const Board *board = survey->board;
    const Unit *walker = survey->player_count == 1 ? survey->players[0].unit : NULL;
    int first = places->count;
    EACH_IN_CELL (other, board, unit->cell)
        if (other != unit && other != walker && unit != walker && !is_in_crowd(board, other))
            feature_add(places, scramble(unit->kind) * scramble(other->kind));
    for (Dir dir = RIGHT; dir <= DOWN; dir++)
        EACH_IN_CELL (other, board, unit->cell + board->step[dir])
            if (survey_joined(survey, unit, other))
                feature_add(places, scramble(other->cell > unit->cell
                                                 ? (uint64_t)unit->kind << 32 | other->kind
                                                 : (uint64_t)other->kind << 32 | unit->kind));
    uint64_t sum = 0;
    for (int i = first; i < places->count; i++)
        sum += places->hashes[i];
    return sum;
}

void features_find(const Survey *survey, FeatureList lists[FEATURE_PAIR])
{
    FeatureList *places = &lists[FEATURE_PLACE];
    for (FeatureType type = 0; type < FEATURE_PAIR; type++)
        lists[type].count = 0;
    Displaced displaced;
    find_displaced(survey->box, survey_is_calm(survey) ? survey->players[0].unit : NULL,
                   &displaced);
    uint64_t phrases = 1;
    for (int i = 0; i < displaced.count; i++) {
        feature_add(places, displaced.keys[i]);
        phrases += add_relations(survey, displaced.units[i], places);
    }
    add_losses(survey->board, places);
    feature_add(&lists[FEATURE_PHRASES], phrases);
    survey->box->work += 1 + (uint64_t)displaced.count / 3;
}

void features_find_pairs(Sandbox *box, const Unit *walker, FeatureList *list)
{
    Displaced displaced;
    find_displaced(box, walker, &displaced);
    PastTurn turn = history_turn(&box->game->history, 0);
    list->count = 0;
    for (int c = 0; c < turn.length && c < MAX_DISPLACED; c++) {
        uint32_t slot = history_change(&box->game->history, turn, c)->slot;
        for (int i = 0; i < displaced.count; i++)
            for (int j = 0; displaced.units[i]->slot == slot && j < displaced.count; j++)
                feature_add(list, displaced.keys[i] + displaced.keys[j]);
    }
    box->work += (uint64_t)list->count / 8;
}

/* What the kitchen's rules mean for the search. */
#include "engine/kitchen/kitchen.h"
#include "engine/scramble.h"
#include "solver/survey.h"

enum { MAX_CANDIDATES = 12, MAX_PIECES = 16 }; /* that the estimate looks at */

/* Estimates, in rough proportion to the trouble that things give. */
enum { COST_HAUL = 4, COST_HOPELESS = 127 };

static void sketch(Survey *survey)
{
    const Kitchen *kitchen = survey->box->game->rules;
    EACH_UNIT (unit, survey->board) {
        unsigned fitting = kitchen_fitting(unit->kind);
        unsigned properties = fitting ? 0 : kitchen_properties(kitchen, unit);
        Terrain *terrain = &survey->terrain[unit->cell];
        if (fitting) {
            *terrain |= fitting == GROUND_WALL ? TERRAIN_SOLID | TERRAIN_BARRIER : TERRAIN_ACTIVE;
            continue;
        }
        survey->census += scramble((uint64_t)unit->kind << 8 | unit->marks);
        if (kitchen->ground[unit->cell])
            survey->rules_hash +=
                scramble((uint64_t)unit->cell << 32 | unit->kind << 8 | unit->marks);
        if (properties & GROUND_YOU) {
            survey_add_player(survey, unit, (Move){ACT_RIGHT, 0});
        } else {
            *terrain |= properties & GROUND_HEAVY ? TERRAIN_SOLID : TERRAIN_PUSH;
        }
    }
    /* Even a move that fails makes a collision. */
    EACH_UNIT (unit, survey->board)
        if (!kitchen_fitting(unit->kind))
            survey->terrain[unit->cell] |= TERRAIN_FRAGILE;
    survey->expendable = true;
    survey->box->work += (uint64_t)survey->board->population / 32;
}

static bool is_load(const Survey *survey, const Unit *unit)
{
    (void)survey;
    return !kitchen_fitting(unit->kind);
}

static uint64_t summary(const Survey *survey)
{
    return scramble((uint64_t)survey->board->population);
}

static bool joins(const Survey *survey, const Unit *first, const Unit *second)
{
    return is_load(survey, first) && is_load(survey, second);
}

/* Of making `unit` look like `model`. */
static int marking_cost(const Unit *unit, const Unit *model)
{
    unsigned differing = unit->marks ^ model->marks;
    return (differing & MARK_CUT ? 2 * COST_HAUL : 0) +
           (differing & MARK_COOKED ? 2 * COST_HAUL : 0);
}

static int piece_cost(const Survey *survey, const Unit *model, Cell place)
{
    const Kitchen *kitchen = survey->box->game->rules;
    int best = COST_HOPELESS;
    if (kitchen->ground[place] & (GROUND_WALL | GROUND_WIN))
        return best;
    const Unit *unit = survey->board->by_noun[kind_word(model->kind)].first;
    for (int tries = 0; unit && tries < MAX_CANDIDATES; tries++, unit = unit->next) {
        int distance = board_distance(survey->board, unit->cell, place);
        int cost = marking_cost(unit, model) + (distance ? COST_HAUL + distance / 4 : 0);
        if (!(kitchen->ground[unit->cell] & GROUND_WIN) && cost < best)
            best = cost;
    }
    return best;
}

static int copy_cost(const Survey *survey, const Pattern *pattern, Cell offset)
{
    int cost = 0;
    for (int i = 0; i < pattern->size && cost < COST_HOPELESS; i++) {
        Cell cell = pattern->cells[i], place = cell + offset;
        const Unit *model = kitchen_object(survey->board, cell);
        if (place < 0 || place >= board_cell(survey->board, 0, survey->board->height))
            return COST_HOPELESS;
        cost += model ? piece_cost(survey, model, place) : 3 * COST_HAUL;
    }
    survey->box->work += (uint64_t)pattern->size / 2;
    return cost;
}

/* Less for the cost of the cheapest copy of a pattern that leaves one of its pieces in place. */
static int merit(Survey *survey)
{
    const Kitchen *kitchen = survey->box->game->rules;
    int best = COST_HOPELESS;
    int pieces = 0;
    for (int p = 0; p < kitchen->pattern_count; p++) {
        const Pattern *pattern = &kitchen->patterns[p];
        pieces += pattern->size;
        for (int i = 0; i < pattern->size && pieces <= MAX_PIECES; i++) {
            const Unit *model = kitchen_object(survey->board, pattern->cells[i]);
            const Unit *unit = model ? survey->board->by_noun[kind_word(model->kind)].first : NULL;
            for (int tries = 0; unit && tries < MAX_CANDIDATES; tries++, unit = unit->next) {
                int cost = copy_cost(survey, pattern, unit->cell - model->cell);
                best = cost < best ? cost : best;
            }
        }
    }
    return -best / 2;
}

const Guide KITCHEN_GUIDE = {sketch, is_load, summary, joins, merit};

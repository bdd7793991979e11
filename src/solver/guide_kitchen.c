/* What the kitchen's rules mean for the search. */
#include "engine/kitchen/kitchen.h"
#include "engine/scramble.h"
#include "solver/survey.h"

static void sketch(Survey *survey)
{
    const Kitchen *kitchen = survey->box->game->rules;
    EACH_UNIT (unit, survey->board) {
        unsigned fitting = kitchen_fitting(unit->kind);
        Terrain *terrain = &survey->terrain[unit->cell];
        if (fitting) {
            *terrain |= fitting == GROUND_WALL ? TERRAIN_SOLID | TERRAIN_BARRIER : TERRAIN_ACTIVE;
            continue;
        }
        unsigned properties = kitchen_properties(kitchen, unit);
        survey->census += scramble((uint64_t)unit->kind << 8 | unit->marks);
        if (kitchen->ground[unit->cell])
            survey->rules_hash +=
                scramble((uint64_t)unit->cell << 32 | unit->kind << 8 | unit->marks);
        *terrain |= TERRAIN_FRAGILE; /* even a move that fails makes a collision */
        if (properties & GROUND_YOU)
            survey_add_player(survey, (SteeredUnit){.unit = unit, .right.action = ACT_RIGHT});
        else
            *terrain |= properties & GROUND_HEAVY ? TERRAIN_SOLID : TERRAIN_PUSH;
    }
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

const Guide KITCHEN_GUIDE = {sketch, is_load, summary, joins};

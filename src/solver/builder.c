#include "solver/builder.h"

enum {
    MOST_PROJECTS = 4,
    LONGEST_WAIT = 32,
    VIGIL = 16 /* turns to wait for a player, when there is none */
};

bool builder_open(Builder *builder, Outing *outing, Arena *arena)
{
    *builder = (Builder){.outing = outing};
    return walk_open(&builder->walk, outing->survey, arena) &&
           haul_open(&builder->haul, &builder->walk, arena) && tally_open(&builder->tried, arena);
}

/* Finds the player and where it can walk. False if there is none. */
static bool look(Builder *builder)
{
    Survey *survey = builder->outing->survey;
    survey_sketch(survey);
    if (!survey->player_count)
        return false;
    if (builder->looked_at != survey->box->moment) {
        builder->player = survey->players[builder->crew % survey->player_count];
        walk_flood(&builder->walk, builder->player.unit->cell, NOWHERE);
        builder->looked_at = survey->box->moment;
    }
    return true;
}

/* A count below 0 stands for a route that was too long. */
static bool follow_route(Outing *outing, const Move *route, int count)
{
    int played = 0;
    while (played < count && outing_play(outing, route[played]))
        played++;
    outing->cost += played ? COST_HAUL : 0;
    return played == count;
}

static bool deliver(Builder *builder, Delivery part)
{
    if (!part.load->alive || !look(builder))
        return false;
    if (part.load->cell == part.cell)
        return true;
    Move route[MAX_OUTING];
    const Push *last = haul_seek(&builder->haul, part);
    return last &&
           follow_route(builder->outing, route,
                        haul_moves(&builder->haul, &builder->player, last, route, MAX_OUTING));
}

static bool walk_to(Builder *builder, Cell cell)
{
    Move route[MAX_OUTING];
    return follow_route(builder->outing, route,
                        walk_moves(&builder->walk, &builder->player, cell, route, MAX_OUTING));
}

/* Reports each change of the rules on the way, and sometimes stops there. */
static void repeat(Outing *outing, Move move, int times)
{
    while (times-- > 0 && outing_play(outing, move)) {
        if (sandbox_was_eventful(outing->survey->box) && outing_has_news(outing)) {
            outing_report(outing);
            if (one_in(&outing->dice, 3))
                break;
        }
    }
    outing_report(outing);
}

static void carry_out(Builder *builder, const Project *project)
{
    Outing *outing = builder->outing;
    Move shove = player_move(&builder->player, project->way);
    for (int i = 0; i < project->count && !outing_is_over(outing); i++) {
        bool delivered = deliver(builder, project->parts[i]);
        if (outing_has_news(outing))
            outing_report(outing);
        if (!delivered && one_in(&outing->dice, 2))
            break;
    }
    bool in_place = !project->stand || walk_to(builder, project->stand);
    repeat(outing, shove, in_place ? project->steps : 0);
}

void build(Builder *builder)
{
    Outing *outing = builder->outing;
    Survey *survey = outing->survey;
    Dice *dice = &outing->dice;
    Move wait = {ACT_WAIT, survey->box->scope.keys[0].seat};
    builder->crew = roll(dice, INT16_MAX);
    for (int left = 1 + roll(dice, MOST_PROJECTS); left-- && !outing_is_over(outing);) {
        if (!look(builder)) {
            repeat(outing, wait, survey->stir == STIR_NONE ? 0 : VIGIL);
            continue;
        }
        survey_measure(survey);
        Project project = project_choose(&builder->walk, dice, &builder->tried);
        carry_out(builder, &project);
        if (survey->stir == STIR_BUSY && !one_in(dice, 3))
            repeat(outing, wait, 1 + roll(dice, LONGEST_WAIT));
    }
}

#include "solver/tactics.h"

#include "solver/compose.h"
#include "util/alloc.h"

enum {
    SAMPLES = 12, /* of cells, where any of many would do */
    PATIENCE = 6, /* turns to go on for after one that brought something new */
    RANDOM_MOVES = 32,
    MAX_MISHAPS = 7,
    IDLE_TURNS = 24, /* the most to wait at first for a player to come back */
    MAX_REDRAWS = 6  /* of a tactic that plays nothing, before keys are pressed instead */
};

static const Plan NO_PLAN;

static Cell any_cell(Rollout *rollout, const Flood *flood)
{
    return flood->cells[roll(&rollout->rng, flood->count)];
}

static void repeat(Rollout *rollout, Move move, int times)
{
    while (times-- > 0 && rollout_play(rollout, move))
        if (rollout_record_if_new(rollout) && move.action == ACT_WAIT && times < PATIENCE)
            times = PATIENCE;
    rollout_record(rollout);
}

/* Whether any move was played. `load` may be NULL. */
static bool send(Rollout *rollout, const Unit *load, Cell cell, unsigned way)
{
    uint64_t before = rollout->survey.box->moment;
    if (load)
        plan_play(&(Plan){.parts = {{load, cell, way}}, .count = 1}, rollout);
    return rollout->survey.box->moment != before;
}

/* Scarce things are the likeliest. */
static int contact_weight(const Survey *survey, const Contact *contact, bool for_load)
{
    const Terrain *at = survey->terrain + contact->cell, terrain = *at;
    const Square *square = &survey->board->squares[contact->cell];
    int weight = square->first && !is_in_crowd(survey->board, square->first) ? 8 : 1;
    if (for_load)
        return terrain & TERRAIN_REACTS ? weight : 0;
    if (terrain & TERRAIN_DEADLY && !(terrain & TERRAIN_LOAD) && !survey->expendable)
        return 0;
    weight *= terrain & TERRAIN_LOAD && !square->texts ? 2 : 1;
    weight *= terrain & at[survey->board->step[contact->dir]] & TERRAIN_PUSH ? 2 : 1;
    return terrain & TERRAIN_GOAL ? 64 : weight;
}

/* One for the player to walk into, the nearer the better, or with `for_load` to take a load to.
 * Those that have done harm of late are the least likely. */
static const Contact *choose_contact(Rollout *rollout, bool for_load)
{
    const Survey *survey = &rollout->survey;
    const Contact *chosen = NULL;
    for (int i = 0, total = 0, count = rollout_contacts(rollout); i < count; i++) {
        const Contact *contact = &rollout->contacts[i];
        const Unit *unit = survey->board->squares[contact->cell].first;
        uint64_t kind = unit ? unit->kind : 0, step = 4U * (unsigned)contact->cell + contact->dir;
        uint8_t *mishaps =
            &rollout->mishaps[scramble(kind << 32 | step << 1 | for_load) % MISHAP_SLOTS];
        int walk = for_load ? 0 : rollout->walk.distance[contact->stand];
        int ease = 1 + (1 << 16) / ((1 + *mishaps) * (3 + walk));
        if (displaces(&rollout->rng, contact_weight(survey, contact, for_load) * ease, &total)) {
            chosen = contact;
            rollout->chosen = mishaps;
        }
    }
    return chosen;
}

/* The tactics. Each comes after a look, with the area measured, and may play nothing. */

/* Walks into something, and perhaps keeps going. */
static void walk_into(Rollout *rollout)
{
    const Contact *contact = choose_contact(rollout, false);
    if (!contact || !rollout_walk(rollout, contact->stand))
        return;
    int steps = 1 + roll_small(&rollout->rng, 6);
    repeat(rollout, rollout_aim(rollout, contact->dir), steps);
}

/* Takes loads, one after another, to something that may react to them. Where that gives way, the
 * next goes to whatever is behind it. */
static void offer_loads(Rollout *rollout)
{
    const Survey *survey = &rollout->survey;
    const Contact *contact = choose_contact(rollout, true);
    if (!contact)
        return;
    Cell cell = contact->cell, step = survey->board->step[contact->dir];
    unsigned way = one_in(&rollout->rng, 4) ? contact->dir : ANY_WAY;
    while (survey->terrain[cell] & TERRAIN_REACTS &&
           send(rollout, plan_spare_load(&NO_PLAN, rollout, cell), cell, way) &&
           !one_in(&rollout->rng, 3) && rollout_look(rollout))
        cell += survey->terrain[cell] & TERRAIN_REACTS ? 0 : step;
}

/* Takes a load anywhere: nearby, or far off. */
static void move_load(Rollout *rollout)
{
    Survey *survey = &rollout->survey;
    Rng *rng = &rollout->rng;
    const Unit *load = plan_spare_load(&NO_PLAN, rollout, NOWHERE);
    if (!load)
        return;
    bool nearby = one_in(rng, 2);
    for (int tries = 0; tries < SAMPLES; tries++) {
        Cell cell = nearby ? load->cell : any_cell(rollout, &survey->area);
        for (int steps = roll(rng, 5); steps > 0 && flood_has(&survey->area, cell); steps--)
            cell += survey->board->step[roll(rng, 4)];
        if (cell != load->cell && !terrain_is_firm(survey->terrain[cell]) &&
            survey_can_haul(survey, load, cell)) {
            send(rollout, load, cell, one_in(rng, 2) ? (unsigned)roll(rng, 4) : ANY_WAY);
            return;
        }
    }
}

/* Sends a load to where the player cannot go. */
static void send_out(Rollout *rollout)
{
    const Flood *lanes = &rollout->survey.lanes;
    Cell target = lanes->count ? any_cell(rollout, lanes) : NOWHERE;
    send(rollout, target ? plan_spare_load(&NO_PLAN, rollout, NOWHERE) : NULL, target, ANY_WAY);
}

static void build_sentence(Rollout *rollout)
{
    Plan plan;
    if (rollout->survey.guide == &WORD_GUIDE && compose(rollout, &plan))
        plan_play(&plan, rollout);
}

/* Random moves, which suit the words that no other tactic foresees. */
static void press_keys(Rollout *rollout)
{
    Move move = {0};
    bool went = false;
    for (int i = 0; i < RANDOM_MOVES && !rollout->over; i++) {
        if (!went || one_in(&rollout->rng, 2))
            move = rollout_any_key(rollout);
        went = rollout_play(rollout, move);
        if (went)
            rollout_record_if_new(rollout);
    }
}

static const struct {
    void (*play)(Rollout *rollout);
    int weight;
} TACTICS[] = {{walk_into, 38}, {build_sentence, 20}, {move_load, 20},
               {send_out, 8},   {offer_loads, 10},    {press_keys, 4}};

/* Whether the latest record found the players lost, or more damage than there was. */
static bool did_harm(const Rollout *rollout, int damage)
{
    return rollout->over || !rollout->survey.player_count || rollout->archive->damage > damage;
}

void play_tactic(Rollout *rollout)
{
    Survey *survey = &rollout->survey;
    Rng *rng = &rollout->rng;
    int damage = rollout->parent->damage;
    rollout->steered = roll(rng, INT16_MAX);
    rollout->chosen = NULL;
    if (!rollout_look(rollout) && game_status(survey->box->game) == STATUS_PLAYING)
        press_keys(rollout);
    for (int tries = 0; rollout_look(rollout); tries++, rollout->steered++) {
        survey_measure(survey);
        void (*play)(Rollout *) = press_keys;
        for (int i = 0, total = 0; tries < MAX_REDRAWS && i < COUNT_OF(TACTICS); i++)
            if (displaces(rng, TACTICS[i].weight, &total))
                play = TACTICS[i].play;
        uint64_t before = survey->box->moment;
        rollout->chosen = NULL;
        play(rollout);
        if (survey->box->moment != before || play == press_keys)
            break;
    }
    rollout_record(rollout);
    uint8_t *mishaps = rollout->archive ? rollout->chosen : NULL;
    if (mishaps)
        *mishaps = did_harm(rollout, damage) ? *mishaps + (*mishaps < MAX_MISHAPS) : *mishaps / 2;
    if (survey->restless && (!survey->player_count || one_in(rng, 3)))
        repeat(rollout, (Move){ACT_WAIT, survey->box->scope.keys[0].seat},
               1 + (survey->player_count ? roll_small(rng, 6) : roll(rng, IDLE_TURNS)));
}

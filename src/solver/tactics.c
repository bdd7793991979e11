#include "solver/tactics.h"

#include "solver/compose.h"
#include "util/alloc.h"

enum {
    SAMPLES = 12, /* of cells, where any of many would do */
    PATIENCE = 6, /* turns to go on for after one that brought something new */
    RANDOM_MOVES = 32,
    MAX_REDRAWS = 6 /* of a tactic that plays nothing, before keys are pressed instead */
};

static const Plan NO_PLAN;

static Cell any_cell(Rollout *rollout, const Flood *flood)
{
    return flood->cells[roll(&rollout->rng, flood->count)];
}

static Dir any_dir(Rollout *rollout)
{
    return (Dir)roll(&rollout->rng, 4);
}

static void repeat(Rollout *rollout, Move move, int times)
{
    rollout->depth++;
    while (times-- > 0 && rollout_play(rollout, move))
        if (rollout_record_if_new(rollout) && move.action == ACT_WAIT && times < PATIENCE)
            times = PATIENCE;
    rollout_record(rollout);
}

static void send(Rollout *rollout, const Unit *load, Cell cell, unsigned way)
{
    if (load)
        plan_play(&(Plan){.parts = {{load, cell, way}}, .count = 1}, rollout);
}

/* One for the player to walk into, or with `for_load` to take a load to. Scarce things are the
 * likeliest, and those that may open a way. */
static const Contact *choose_contact(Rollout *rollout, bool for_load)
{
    const Survey *survey = &rollout->survey;
    const Contact *chosen = NULL;
    for (int i = 0, total = 0, count = rollout_contacts(rollout); i < count; i++) {
        const Contact *contact = &rollout->contacts[i];
        Cell step = survey->board->step[contact->dir];
        Terrain terrain = survey->terrain[contact->cell];
        const Unit *unit = survey->board->squares[contact->cell].first;
        int weight = unit && !is_in_crowd(survey->board, unit) ? 8 : 1;
        if (for_load ? !(terrain & TERRAIN_REACTS)
                     : terrain & TERRAIN_DEADLY && !(terrain & TERRAIN_LOAD) && !survey->expendable)
            continue;
        if (terrain & TERRAIN_FRAGILE && !flood_has(&survey->area, contact->cell + step) &&
            !(survey->terrain[contact->cell + step] & TERRAIN_BARRIER))
            weight *= 4; /* a way through */
        if (!for_load && terrain & TERRAIN_LOAD && !survey->board->squares[contact->cell].texts)
            weight *= 2;
        if (!for_load && terrain & TERRAIN_GOAL)
            weight = 64;
        if (!for_load && terrain & survey->terrain[contact->cell + step] & TERRAIN_PUSH)
            weight *= 2;
        if (displaces(&rollout->rng, weight, &total))
            chosen = contact;
    }
    return chosen;
}

/* The tactics. Each comes after a look, with the area measured, and may play nothing. */

/* Walks into something, and perhaps keeps going. */
static void walk_into(Rollout *rollout)
{
    const Contact *contact = choose_contact(rollout, false);
    if (!contact)
        return;
    Move move = steering_move(&rollout->player, contact->dir);
    bool there = rollout_walk(rollout, contact->stand);
    repeat(rollout, move, there ? 1 + roll_small(&rollout->rng, 6) : 0);
}

/* Takes a load to something that may react to it. */
static void offer_load(Rollout *rollout)
{
    const Contact *contact = choose_contact(rollout, true);
    if (contact)
        send(rollout, plan_spare_load(&NO_PLAN, rollout, contact->cell), contact->cell,
             one_in(&rollout->rng, 4) ? contact->dir : ANY_WAY);
}

/* An object in the area, of a scarce kind, other than the player. May be NULL. */
static const Unit *choose_object(Rollout *rollout)
{
    const Survey *survey = &rollout->survey;
    const Unit *chosen = NULL;
    for (int i = 0, total = 0; i < survey->area.count; i++)
        EACH_IN_CELL (unit, survey->board, survey->area.cells[i])
            if (!kind_is_text(unit->kind) && unit != rollout->player.unit &&
                !is_in_crowd(survey->board, unit) && displaces(&rollout->rng, 1, &total))
                chosen = unit;
    survey->box->work += (uint64_t)survey->area.count / 64;
    return chosen;
}

/* Takes a load anywhere: nearby, far off, or onto or beside an object. */
static void move_load(Rollout *rollout)
{
    Survey *survey = &rollout->survey;
    Rng *rng = &rollout->rng;
    const Unit *load = plan_spare_load(&NO_PLAN, rollout, NOWHERE);
    if (!load)
        return;
    const Unit *object = one_in(rng, 3) ? choose_object(rollout) : NULL;
    bool nearby = one_in(rng, 2);
    for (int tries = 0; tries < SAMPLES; tries++) {
        Cell cell = object ? object->cell : nearby ? load->cell : any_cell(rollout, &survey->area);
        for (int steps = roll(rng, object ? 2 : 5); steps > 0 && flood_has(&survey->area, cell);
             steps--)
            cell += survey->board->step[any_dir(rollout)];
        if (cell != load->cell && !terrain_is_firm(survey->terrain[cell]) &&
            survey_can_haul(survey, load, cell)) {
            send(rollout, load, cell, one_in(rng, 2) ? any_dir(rollout) : ANY_WAY);
            return;
        }
    }
}

/* How much there is in a cell, and beside it, for a load to act on. */
static int interest(const Board *board, Cell cell)
{
    const Square *square = &board->squares[cell];
    int sum = square->first && !is_in_crowd(board, square->first) ? 16 : 1;
    for (Dir dir = RIGHT; dir <= DOWN; dir++)
        sum += square[board->step[dir]].texts ? 2 : 0;
    return sum;
}

/* Sends a load to where the player cannot go. */
static void send_out(Rollout *rollout)
{
    const Flood *lanes = &rollout->survey.lanes;
    Cell target = NOWHERE;
    for (int tries = 0, total = 0; tries < SAMPLES && lanes->count; tries++) {
        Cell cell = any_cell(rollout, lanes);
        if (displaces(&rollout->rng, interest(rollout->survey.board, cell), &total))
            target = cell;
    }
    if (target)
        send(rollout, plan_spare_load(&NO_PLAN, rollout, NOWHERE), target, ANY_WAY);
}

static void build_sentence(Rollout *rollout)
{
    Plan plan;
    if (rollout->survey.guide == &WORD_GUIDE && compose(rollout, &plan))
        plan_play(&plan, rollout);
}

/* False if undo might not bring the position back exactly. */
static bool take_back(Rollout *rollout)
{
    Sandbox *box = rollout->survey.box;
    if (box->scope.past != PAST_NONE || box->scope.traits & TRAIT_REVIVES || box->game->seats ||
        !rollout->played.count || !sandbox_play(box, (Move){.action = ACT_UNDO}))
        return false;
    rollout->played.count--;
    return true;
}

/* Random moves, which suit the words that no other tactic foresees. */
static void press_keys(Rollout *rollout)
{
    Sandbox *box = rollout->survey.box;
    Move move = {0};
    bool went = false;
    for (int i = 0; i < RANDOM_MOVES && !rollout->over; i++) {
        if (!went || one_in(&rollout->rng, 2))
            move = box->scope.keys[roll(&rollout->rng, box->scope.key_count)];
        went = rollout_play(rollout, move);
        rollout->depth += i % 8 == 0;
        if (went && !rollout->over && game_status(box->game) == STATUS_STUCK &&
            !(rollout->survey.restless && one_in(&rollout->rng, 4)) && take_back(rollout))
            went = false;
        if (went)
            rollout_record_if_new(rollout);
    }
    rollout_record(rollout);
}

static const struct {
    void (*play)(Rollout *rollout);
    int weight[2]; /* in a position that is calm, and in one that is not */
} TACTICS[] = {
    {walk_into, {40, 36}}, {build_sentence, {28, 28}}, {move_load, {14, 14}},
    {send_out, {8, 8}},    {offer_load, {4, 4}},       {press_keys, {1, 6}},
};

void play_tactic(Rollout *rollout)
{
    Survey *survey = &rollout->survey;
    Rng *rng = &rollout->rng;
    bool steerable = rollout_look(rollout);
    if (!steerable && game_status(survey->box->game) == STATUS_PLAYING)
        press_keys(rollout);
    for (int tries = 0; steerable; tries++) {
        survey_measure(survey);
        void (*play)(Rollout *) = press_keys;
        for (int i = 0, total = 0; tries < MAX_REDRAWS && i < COUNT_OF(TACTICS); i++)
            if (displaces(rng, TACTICS[i].weight[!survey_is_calm(survey)], &total))
                play = TACTICS[i].play;
        uint64_t before = survey->box->moment;
        play(rollout);
        if (survey->box->moment != before || play == press_keys)
            break;
    }
    if (survey->restless && (!survey->player_count || one_in(rng, 3)))
        repeat(rollout, (Move){ACT_WAIT, survey->box->scope.keys[0].seat}, 1 + roll_small(rng, 6));
}

#include "solver/tactics.h"

#include "solver/compose.h"
#include "util/alloc.h"

enum {
    LONGEST_TRAIN = 4,
    OVERRUN = 12, /* steps that a train may go into its lane */
    SAMPLES = 12, /* of cells, where any of many would do */
    PATIENCE = 6, /* turns to go on for after one that brought something new */
    RANDOM_MOVES = 48,
    VITAL_ODDS = 8,  /* one tactic in so many may move a word of the rule that makes the player */
    MAX_REDRAWS = 3, /* of a tactic that does not apply, before keys are pressed instead */
    MAX_CHOICES = 32
};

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

static bool deliver(Rollout *rollout, Delivery delivery)
{
    uint64_t before = rollout->survey.box->moment;
    bool delivered = rollout_haul(rollout, delivery);
    rollout->depth += rollout->survey.box->moment != before;
    rollout_record(rollout);
    return delivered;
}

/* The loads that the player can move now. */
typedef struct {
    const Unit *units[MAX_CHOICES];
    int count;
} Loads;

static void list_loads(Rollout *rollout, int contacts, Loads *loads)
{
    const Survey *survey = &rollout->survey;
    bool risky = one_in(&rollout->rng, VITAL_ODDS);
    loads->count = 0;
    for (int i = 0; i < contacts && loads->count < MAX_CHOICES; i++) {
        Cell cell = rollout->contacts[i].cell;
        bool skip = survey->terrain[cell] & TERRAIN_VITAL && !risky;
        for (int j = 0; j < loads->count && !skip; j++)
            skip = loads->units[j]->cell == cell;
        const Unit *load = skip ? NULL : survey_load(survey, cell);
        if (load)
            loads->units[loads->count++] = load;
    }
}

/* Takes one out that can get to `cell`, or anywhere if that is NOWHERE. May be NULL. */
static const Unit *take_load(Rollout *rollout, Loads *loads, Cell cell, int object_weight)
{
    Survey *survey = &rollout->survey;
    int chosen = -1, total = 0;
    for (int i = 0; i < loads->count; i++) {
        const Unit *load = loads->units[i];
        Terrain terrain = survey->terrain[load->cell];
        int weight = !kind_is_text(load->kind) ? 2 * object_weight : terrain & TERRAIN_RULE ? 1 : 2;
        if ((!cell || terrain & (TERRAIN_PULL | TERRAIN_SWAP) ||
             range_has(survey_range(survey, load->cell), cell)) &&
            displaces(&rollout->rng, weight, &total))
            chosen = i;
    }
    if (chosen < 0)
        return NULL;
    const Unit *load = loads->units[chosen];
    loads->units[chosen] = loads->units[--loads->count];
    return load;
}

/* One for the player to walk into, or with `for_load` to take a load to. Scarce things are the
 * likeliest, and those that may open a way. */
static const Contact *choose_contact(Rollout *rollout, int count, bool for_load)
{
    const Survey *survey = &rollout->survey;
    const Contact *chosen = NULL;
    for (int i = 0, total = 0; i < count; i++) {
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
        if (!for_load && terrain & survey->terrain[contact->cell + step] & TERRAIN_PUSH)
            weight *= 2;
        if (displaces(&rollout->rng, weight, &total))
            chosen = contact;
    }
    return chosen;
}

/* The tactics. Each comes after a look, with the area measured, and returns false if it has played
 * nothing because it does not apply. */

/* Walks into something, and perhaps keeps going. */
static bool walk_into(Rollout *rollout)
{
    const Contact *contact = choose_contact(rollout, rollout_contacts(rollout), false);
    if (!contact)
        return false;
    Move move = steering_move(&rollout->player, contact->dir);
    bool there = rollout_walk(rollout, contact->stand);
    repeat(rollout, move, there ? 1 + roll_small(&rollout->rng, 5) : 0);
    return true;
}

/* Takes a load to something that may react to it. */
static bool offer_load(Rollout *rollout)
{
    Loads loads;
    int count = rollout_contacts(rollout);
    const Contact *contact = choose_contact(rollout, count, true);
    if (!contact)
        return false;
    list_loads(rollout, count, &loads);
    const Unit *load = take_load(rollout, &loads, contact->cell, 4);
    if (load)
        deliver(rollout,
                (Delivery){load, contact->cell, one_in(&rollout->rng, 4) ? contact->dir : ANY_WAY});
    return load;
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
static bool move_load(Rollout *rollout)
{
    Survey *survey = &rollout->survey;
    Rng *rng = &rollout->rng;
    Loads loads;
    list_loads(rollout, rollout_contacts(rollout), &loads);
    const Unit *load = take_load(rollout, &loads, NOWHERE, 2);
    if (!load)
        return false;
    const Unit *object = one_in(rng, 3) ? choose_object(rollout) : NULL;
    bool nearby = one_in(rng, 2),
         pushed = !(survey->terrain[load->cell] & (TERRAIN_PULL | TERRAIN_SWAP));
    for (int tries = 0; tries < SAMPLES; tries++) {
        Cell cell = object ? object->cell : nearby ? load->cell : any_cell(rollout, &survey->area);
        for (int steps = roll(rng, object ? 2 : 5); steps > 0 && flood_has(&survey->area, cell);
             steps--)
            cell += survey->board->step[any_dir(rollout)];
        if (cell == load->cell || terrain_is_firm(survey->terrain[cell]) ||
            (pushed && !range_has(survey_range(survey, load->cell), cell)))
            continue;
        deliver(rollout, (Delivery){load, cell, one_in(rng, 2) ? any_dir(rollout) : ANY_WAY});
        return true;
    }
    return false;
}

/* How many steps a load in `cell` is from a lane in that direction: a cell where a player cannot
 * follow it or get round it. 0 if it would stop before any. */
static int steps_to_lane(const Survey *survey, Cell cell, Dir dir)
{
    Cell step = survey->board->step[dir], side = survey->board->step[dir_turned(dir, 1)];
    for (int steps = 1;; steps++) {
        const Terrain *at = survey->terrain + (cell += step);
        if (terrain_is_firm(*at))
            return 0;
        if (*at & (TERRAIN_BARRIER | TERRAIN_ACTIVE) || at[side] & at[-side] & TERRAIN_BARRIER)
            return steps;
    }
}

/* How much there is in a lane, and beside it, for a train to act on. */
static int lane_interest(const Survey *survey, Cell cell, Dir dir)
{
    const Board *board = survey->board;
    Cell step = board->step[dir], side = board->step[dir_turned(dir, 1)];
    int interest = 1;
    for (int steps = 0; steps < OVERRUN && !terrain_is_firm(survey->terrain[cell]);
         steps++, cell += step) {
        const Square *square = &board->squares[cell];
        interest += 4 * (square->texts || square[side].texts || square[-side].texts) +
                    2 * (square->first && !is_in_crowd(board, square->first));
    }
    return interest;
}

/* Where a train is put together, and which way it goes: towards a lane, or from a possible walker.
 */
typedef struct {
    Cell head;
    Dir dir;
    int run; /* steps from there to the lane */
} Track;

static Track choose_track(Rollout *rollout)
{
    const Survey *survey = &rollout->survey;
    const Cell *step = survey->board->step;
    bool has_walkers = survey->box->scope.traits & TRAIT_WALKS;
    const Unit *walker = has_walkers && one_in(&rollout->rng, 3) ? choose_object(rollout) : NULL;
    Track track = {0};
    if (walker) {
        Dir dir = one_in(&rollout->rng, 4) ? dir_opposite(walker->facing) : walker->facing;
        for (Cell cell = walker->cell + step[dir]; flood_has(&survey->area, cell);
             cell += step[dir]) {
            track = (Track){cell, dir, 0};
            if (one_in(&rollout->rng, 3))
                break;
        }
        return track;
    }
    for (int tries = 0, total = 0; tries < SAMPLES; tries++) {
        Dir dir = any_dir(rollout);
        Cell cell = any_cell(rollout, &rollout->walk) + step[dir];
        int run = flood_has(&survey->area, cell) ? steps_to_lane(survey, cell, dir) : 0;
        if (run &&
            displaces(&rollout->rng, lane_interest(survey, cell + run * step[dir], dir), &total))
            track = (Track){cell + step[dir], dir, run};
    }
    survey->box->work += 2;
    return track;
}

/* Lines up loads in front of a lane, and mostly then pushes them into it. If not, something that
 * moves by itself may do so later. */
static bool build_train(Rollout *rollout)
{
    Survey *survey = &rollout->survey;
    Rng *rng = &rollout->rng;
    Track track = choose_track(rollout);
    if (!track.head)
        return false;
    Loads loads;
    list_loads(rollout, rollout_contacts(rollout), &loads);
    Cell step = survey->board->step[track.dir];
    bool from_behind = one_in(rng, 2);
    Delivery parts[LONGEST_TRAIN];
    int count = 0;
    Cell cell = track.head;
    for (int length = 1 + roll(rng, LONGEST_TRAIN); count < length; count++) {
        bool last = count == length - 1;
        const Unit *load = take_load(rollout, &loads, cell, last ? 4 : 1);
        if (!load)
            break;
        parts[count] = (Delivery){load, cell, from_behind || last ? track.dir : ANY_WAY};
        cell -= from_behind || !flood_has(&survey->area, cell - step) ? 0 : step;
    }
    for (int i = 0; i < count; i++)
        if (!deliver(rollout, parts[i]))
            return true;
    if (count && track.run && !one_in(rng, 3))
        repeat(rollout, steering_move(&rollout->player, track.dir),
               1 + roll(rng, track.run + OVERRUN));
    return count;
}

/* Hauls the tiles of a sentence into place, in any order that works. */
static bool build_sentence(Rollout *rollout)
{
    SentencePlan plan;
    if (rollout->survey.guide != &WORD_GUIDE || !compose(rollout, &plan))
        return false;
    for (int failures = 0; failures < plan.count && !rollout->over;) {
        uint64_t before = rollout->survey.box->moment;
        int at = (plan.count - 1 + failures) % plan.count;
        if (deliver(rollout, plan.parts[at])) {
            plan.parts[at] = plan.parts[--plan.count];
            failures = 0;
        } else if (rollout->survey.box->moment == before || one_in(&rollout->rng, 2)) {
            failures++;
        }
    }
    return true;
}

/* Walks to any cell, or onto an object. */
static bool walk_about(Rollout *rollout)
{
    const Unit *object = one_in(&rollout->rng, 2) ? choose_object(rollout) : NULL;
    if (survey_is_calm(&rollout->survey))
        return false;
    rollout->depth++;
    rollout_walk(rollout, object ? object->cell : any_cell(rollout, &rollout->walk));
    rollout_record(rollout);
    return true;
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
static bool press_keys(Rollout *rollout)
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
    return true;
}

static const struct {
    bool (*play)(Rollout *rollout);
    int weight[2]; /* in a position that is calm, and in one that is not */
} TACTICS[] = {
    {build_sentence, {16, 16}}, {walk_into, {7, 7}},  {move_load, {4, 4}},  {build_train, {3, 3}},
    {offer_load, {3, 3}},       {walk_about, {0, 1}}, {press_keys, {0, 2}},
};

/* The goal may not be the win that it seems, so this is not always done when it can be. */
static bool walk_to_goal(Rollout *rollout)
{
    const Survey *survey = &rollout->survey;
    for (Dir dir = RIGHT; dir <= DOWN && survey->goal; dir++) {
        Cell stand = survey->goal - survey->board->step[dir];
        if (flood_has(&rollout->walk, stand) && one_in(&rollout->rng, 3)) {
            repeat(rollout, steering_move(&rollout->player, dir), rollout_walk(rollout, stand));
            return true;
        }
    }
    return false;
}

void play_tactic(Rollout *rollout)
{
    Survey *survey = &rollout->survey;
    Rng *rng = &rollout->rng;
    bool steerable = rollout_look(rollout);
    if (!steerable && game_status(survey->box->game) == STATUS_PLAYING)
        press_keys(rollout);
    bool played = !steerable || walk_to_goal(rollout);
    for (int tries = 0; !played; tries++) {
        survey_measure(survey);
        bool (*play)(Rollout *) = press_keys;
        for (int i = 0, total = 0; tries < MAX_REDRAWS && i < COUNT_OF(TACTICS); i++)
            if (displaces(rng, TACTICS[i].weight[!survey_is_calm(survey)], &total))
                play = TACTICS[i].play;
        played = play(rollout);
    }
    if (survey->restless && (!survey->player_count || one_in(rng, 2)))
        repeat(rollout, (Move){ACT_WAIT, survey->box->scope.keys[0].seat}, 1 + roll_small(rng, 6));
}

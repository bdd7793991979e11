#include "solver/plan.h"

#include "solver/steer.h"

enum {
    VITAL_ODDS = 4, /* one choice in so many may take a word of the rule that makes the player */
    OBJECT_WEIGHT = 14,
    MAX_RETRIES = 2 /* of hauls that went astray, in one plan */
};

typedef struct {
    Cell mouth; /* its first cell; the one before is in the area */
    Dir dir;
    int length;
} Lane;

/* How many steps along `dir` lead from one cell to another; -1 if none do. */
static int steps_along(const Board *board, Cell from, Cell to, Dir dir)
{
    int steps = board_distance(board, from, to);
    return from + steps * board->step[dir] == to ? steps : -1;
}

/* Follows the lane back from its end, to a mouth that the load has passed or can be brought to. */
static bool trace_lane(Survey *survey, Delivery delivery, Lane *lane)
{
    Cell step = survey->board->step[lane->dir];
    int ahead = steps_along(survey->board, delivery.load->cell, delivery.cell, lane->dir);
    for (; lane->length <= LONGEST_LANE && !(survey->terrain[lane->mouth] & TERRAIN_SOLID);
         lane->length++, lane->mouth -= step)
        if (flood_has(&survey->area, lane->mouth - step) &&
            ((ahead >= 0 && ahead < lane->length) ||
             survey_can_haul(survey, delivery.load, lane->mouth)))
            return lane->length > 1;
    return false;
}

/* The short ones are likeliest. Its length is 0 if there is none. */
static Lane choose_lane(Rollout *rollout, Delivery delivery)
{
    Lane chosen = {0};
    int total = 0;
    for (Dir dir = RIGHT; dir <= DOWN; dir++) {
        Lane lane = {delivery.cell, dir, 1};
        if (trace_lane(&rollout->survey, delivery, &lane) &&
            displaces(&rollout->rng, 2 * LONGEST_LANE / lane.length, &total))
            chosen = lane;
    }
    return chosen;
}

int plan_trouble(Rollout *rollout, Delivery delivery)
{
    const Flood *lanes = &rollout->survey.lanes;
    if (survey_can_haul(&rollout->survey, delivery.load, delivery.cell))
        return 1;
    bool outside = flood_has(lanes, delivery.cell) || flood_has(lanes, delivery.load->cell);
    return outside ? (choose_lane(rollout, delivery).length * 2 + 2) / 3 : 0;
}

const Unit *plan_spare_load(const Plan *plan, Rollout *rollout, Cell cell)
{
    Survey *survey = &rollout->survey;
    const Unit *chosen = NULL;
    bool risky = one_in(&rollout->rng, VITAL_ODDS);
    int count = rollout_look(rollout) ? rollout_loads(rollout) : 0;
    for (int i = 0, total = 0; i < count; i++) {
        const Unit *load = rollout->loads[i];
        Terrain terrain = survey->terrain[load->cell];
        int weight = !kind_is_text(load->kind) ? OBJECT_WEIGHT : terrain & TERRAIN_RULE ? 1 : 2;
        for (int part = 0; part < plan->count; part++)
            weight *= plan->parts[part].load != load;
        if ((risky || !(terrain & TERRAIN_VITAL)) &&
            (!cell || survey_can_haul(survey, load, cell)) &&
            displaces(&rollout->rng, weight, &total))
            chosen = load;
    }
    return chosen;
}

static bool deliver(Rollout *rollout, Delivery delivery)
{
    if (!rollout_haul(rollout, delivery) && !(rollout->swerved && steer_load(rollout, delivery)))
        return false;
    rollout_record(rollout);
    return true;
}

static int part_for(const Plan *plan, Cell cell)
{
    for (int i = 0; i < plan->count; i++)
        if (plan->parts[i].cell == cell && !(plan->done >> i & 1))
            return i;
    return -1;
}

/* Adds to a train the load that is meant for `cell`, or else a spare one, unless it is in the lane
 * already. Returns the load, or NULL on failure. */
static const Unit *couple(Plan *plan, Rollout *rollout, Lane lane, Cell cell)
{
    int part = part_for(plan, cell);
    if (part < 0 && plan->count < MAX_PARTS) {
        plan->parts[plan->count] =
            (Delivery){plan_spare_load(plan, rollout, lane.mouth), cell, ANY_WAY};
        part = plan->count++;
    }
    if (part < 0)
        return NULL;
    plan->done |= 1U << part;
    const Unit *load = plan->parts[part].load;
    if (!load)
        return NULL;
    int along = steps_along(rollout->survey.board, lane.mouth, load->cell, lane.dir);
    bool in_lane = along >= 0 && along < lane.length;
    return in_lane || deliver(rollout, (Delivery){load, lane.mouth, lane.dir}) ? load : NULL;
}

/* Pushes loads into a lane's mouth, each of which moves the rest along. Parts that are in line with
 * this one go with it. */
static bool send_train(Plan *plan, Rollout *rollout, Delivery part)
{
    Lane lane = choose_lane(rollout, part);
    if (!lane.length || lane.length > rollout_loads(rollout) + 1)
        return false;
    Cell step = rollout->survey.board->step[lane.dir], end = part.cell;
    for (; part_for(plan, end + step) >= 0; end += step)
        lane.length++;

    const Unit *head = couple(plan, rollout, lane, end);
    for (int i = 1; head && i < lane.length && head->cell != end; i++)
        if (!couple(plan, rollout, lane, end - i * step))
            return false;
    return head;
}

/* Tries the parts in turn, until all are done, a train fails, or all that are left have failed. */
void plan_play(Plan *plan, Rollout *rollout)
{
    const Sandbox *box = rollout->survey.box;
    int retries = 0;
    for (int at = roll(&rollout->rng, plan->count), idle = 0; idle < plan->count;
         at = (at + 1) % plan->count) {
        Delivery part = plan->parts[at];
        unsigned done = plan->done;
        uint64_t before = box->moment;
        if (!(done >> at & 1) && part.load->alive && rollout_look(rollout)) {
            if (survey_can_haul(&rollout->survey, part.load, part.cell))
                plan->done |= (unsigned)deliver(rollout, part) << at;
            else if (!send_train(plan, rollout, part) && plan->done != done)
                return;
        }
        bool advanced = plan->done != done || (box->moment != before && retries++ < MAX_RETRIES);
        idle = advanced ? 0 : idle + 1;
    }
}

#include "solver/rollout.h"

enum { MAX_ROLLOUT_WORK = 8000, MAX_GLANCE = 8 };

bool rollout_open(Rollout *rollout, Sandbox *box, Arena *arena)
{
    Survey *survey = &rollout->survey;
    return survey_open(survey, box, arena) && flood_open(&rollout->walk, survey, arena) &&
           haul_open(&rollout->haul, survey, &rollout->walk, arena) &&
           ARENA_ARRAY(arena, rollout->dirs, survey->cells + MAX_HAUL_COST);
}

void rollout_start(Rollout *rollout, const ArchivedPosition *from, const Snapshot *position)
{
    Survey *survey = &rollout->survey;
    sandbox_load(survey->box, position);
    rollout->played.count = 0;
    rollout->parent = from;
    rollout->situation = from->situation;
    rollout->summary = survey->guide->summary(survey);
    rollout->recorded_at = from->situation ? survey->box->moment : 0;
    rollout->deadline = survey->box->work + MAX_ROLLOUT_WORK;
    rollout->over = false;
}

bool rollout_look(Rollout *rollout)
{
    Survey *survey = &rollout->survey;
    if (rollout->over)
        return false;
    survey_sketch(survey);
    if (!survey->player_count)
        return false;
    SteeredUnit player = survey->players[rollout->steered % survey->player_count];
    if (rollout->looked_at != survey->box->moment || player.unit != rollout->player.unit) {
        flood_fill(&rollout->walk, survey, TERRAIN_UNCLEAR, player.unit->cell, NOWHERE);
        rollout->contact_count = rollout->load_count = -1;
    }
    survey->blank[player.unit->cell] &= (Terrain)~TERRAIN_ACTIVE;
    rollout->player = player;
    rollout->looked_at = survey->box->moment;
    return true;
}

int rollout_contacts(Rollout *rollout)
{
    const Survey *survey = &rollout->survey;
    const Flood *walk = &rollout->walk;
    const Cell *step = survey->board->step;
    Terrain wanted = TERRAIN_LOAD | TERRAIN_REACTS | (survey->expendable ? TERRAIN_DEADLY : 0);
    if (rollout->contact_count >= 0)
        return rollout->contact_count;
    int count = 0;
    for (int i = 0; i < walk->count && count <= MAX_CONTACTS - 8; i++) {
        Cell stand = walk->cells[i];
        const Terrain *at = survey->terrain + stand;
        if (!((at[1] | at[-1] | at[step[UP]] | at[step[DOWN]]) & wanted))
            continue;
        EACH_DIR (dir) {
            Terrain ahead = at[step[dir]];
            Cell cell = stand + step[dir];
            if (ahead & TERRAIN_PULL &&
                survey_can_push(survey, stand - step[dir], dir_opposite(dir)))
                rollout->contacts[count++] = (Contact){stand, cell, dir_opposite(dir)};
            if (ahead & wanted && survey_can_push(survey, cell, dir))
                rollout->contacts[count++] = (Contact){stand, cell, dir};
        }
    }
    survey->box->work += (uint64_t)(walk->count / 128 + count / 32);
    return rollout->contact_count = count;
}

int rollout_loads(Rollout *rollout)
{
    if (rollout->load_count >= 0)
        return rollout->load_count;
    int count = 0;
    for (int i = 0; i < rollout_contacts(rollout) && count < MAX_LOADS; i++) {
        Cell cell = rollout->contacts[i].cell;
        int at = 0;
        while (at < count && rollout->loads[at]->cell != cell)
            at++;
        if (at == count && (rollout->loads[count] = survey_load(&rollout->survey, cell)))
            count++;
    }
    return rollout->load_count = count;
}

bool rollout_play(Rollout *rollout, Move move)
{
    Sandbox *box = rollout->survey.box;
    rollout->over |= rollout->parent->length + rollout->played.count >= rollout->room;
    if (rollout->over)
        return false;
    bool changed = sandbox_play(box, move);
    rollout->played.moves[rollout->played.count++] = move;
    if (changed && rollout->archive)
        sightings_count_turn(&rollout->archive->sightings, box->game);
    rollout->over = sandbox_over(box) || sandbox_solved(box) || box->work > rollout->deadline;
    return changed;
}

Move rollout_aim(Rollout *rollout, unsigned dir)
{
    const SteeredUnit *player = &rollout->player;
    Dir key = dir_turned(dir, player->twist);
    unsigned turns = player->turns ? (4U + key - player->unit->facing) % 4 : 0;
    for (unsigned left = turns == 3 ? 1 : turns; left > 0; left--)
        rollout_play(rollout, (Move){turns == 3 ? ACT_RIGHT : ACT_LEFT, player->right.seat});
    return (Move){(uint8_t)(player->right.action + (player->turns ? UP : key)), player->right.seat};
}

/* Plays the first so many of `dirs`. A player that turns into something else is steered on. A cell
 * that stops or kills it unforeseen is a trap, which plans avoid until a player is seen there. */
static bool follow(Rollout *rollout, int count)
{
    Survey *survey = &rollout->survey;
    const Unit *player = rollout->player.unit;
    bool alone = survey->player_count == 1 && !survey->restless;
    for (int i = 0; i < count; i++) {
        Cell from = player->cell, next = from + survey->board->step[rollout->dirs[i]];
        bool changed = rollout_play(rollout, rollout_aim(rollout, rollout->dirs[i]));
        if (!player->alive && player->replaced)
            EACH_IN_CELL (unit, survey->board, next)
                player = unit;
        if (changed && (i == count - 1 || (player->alive && player->cell == next)))
            continue;
        rollout->swerved = player->alive && player->cell != from;
        if (alone && i < count - 1 && !rollout->over && (!player->alive || player->cell == from))
            survey->blank[next] |= TERRAIN_ACTIVE;
        return false;
    }
    return true;
}

bool rollout_walk(Rollout *rollout, Cell cell)
{
    if (!rollout_look(rollout) || !flood_has(&rollout->walk, cell))
        return false;
    return follow(rollout, flood_path(&rollout->walk, &rollout->survey, cell, rollout->dirs));
}

bool rollout_haul(Rollout *rollout, Delivery delivery)
{
    rollout->swerved = false;
    if (!delivery.load->alive)
        return false;
    if (delivery.load->cell == delivery.cell)
        return true;
    int count = rollout_look(rollout) ? haul_plan(&rollout->haul, delivery, rollout->dirs) : 0;
    return count && follow(rollout, count);
}

bool rollout_record(Rollout *rollout)
{
    Survey *survey = &rollout->survey;
    if (!rollout->archive || rollout->over || rollout->recorded_at == survey->box->moment)
        return false;
    rollout->recorded_at = survey->box->moment;
    survey_sketch(survey);
    bool can_change = survey->player_count || survey->restless;
    Situation *situation = can_change ? situations_find(&rollout->archive->situations) : NULL;
    rollout->over = !situation;
    if (!situation)
        return false;
    rollout->situation = situation;
    rollout->summary = survey->guide->summary(survey);
    const ArchivedPosition *kept =
        archive_offer(rollout->archive, situation, rollout->parent, &rollout->played);
    if (kept) {
        rollout->parent = kept;
        rollout->played.count = 0;
    }
    return kept;
}

bool rollout_record_if_new(Rollout *rollout)
{
    const Survey *survey = &rollout->survey;
    const Sandbox *box = survey->box;
    if (!rollout->situation)
        return false;
    const History *history = &box->game->history;
    PastTurn turn = history_turn(history, 0);
    bool is_new = sandbox_was_eventful(box) && survey->guide->summary(survey) != rollout->summary;
    for (int i = 0; i < turn.length && i < MAX_GLANCE && !is_new; i++) {
        const Unit *unit = board_unit(survey->board, history_change(history, turn, i)->slot);
        if (unit->alive && !is_in_crowd(survey->board, unit))
            is_new = !rollout_tries(rollout, unit_key(&unit->state, &box->rough) + FEATURE_PLACE);
    }
    return is_new && rollout_record(rollout);
}

#include "solver/errand.h"

enum { MAX_WATCHED = 4 }; /* players; the moves of a larger crowd are taken as they are */

/* The way that a move takes a player; -1 if it does not. */
static int way_taken(const SteeredUnit *player, Move move)
{
    unsigned key = (unsigned)(move.action - player->right.action);
    if (player->right.seat != move.seat || key > DOWN || (player->turns && key != UP))
        return -1;
    return (int)dir_turned(player->turns ? player->unit->facing : key, player->twist);
}

/* The index of a player that the move takes into something, or else of one that it merely moves;
 * -1 if there is none. */
static int find_actor(const Survey *survey, Move move, bool *acts)
{
    int actor = -1;
    *acts = false;
    for (int i = 0; i < survey->player_count && survey->player_count <= MAX_WATCHED && !*acts;
         i++) {
        const SteeredUnit *player = &survey->players[i];
        int way = way_taken(player, move);
        if (way < 0)
            continue;
        const Terrain *at = survey->terrain + player->unit->cell;
        Cell step = survey->board->step[way];
        if (terrain_is_firm(at[step]))
            continue;
        *acts = at[step] & TERRAIN_UNCLEAR || at[-step] & TERRAIN_PULL;
        actor = actor < 0 || *acts ? i : actor;
    }
    return actor;
}

/* A unit in `cell`, or a word that the load makes a phrase with there. */
static const Unit *find_landmark(const Survey *survey, const Unit *load, Cell cell, Rng *rng)
{
    const Board *board = survey->board;
    const Unit *landmark = NULL;
    int total = 0;
    EACH_IN_CELL (unit, board, cell)
        if (!is_in_crowd(board, unit) && displaces(rng, 2, &total))
            landmark = unit;
    for (Dir dir = RIGHT; dir <= DOWN && !board->squares[cell].border; dir++) {
        Cell step = board->step[dir];
        EACH_IN_CELL (unit, board, cell + step)
            if (unit != load &&
                survey->guide->joins(survey, step > 0 ? load : unit, step > 0 ? unit : load) &&
                displaces(rng, 4, &total))
                landmark = unit;
        EACH_IN_CELL (unit, board, cell + 2 * step)
            if (unit != load && kind_is_text(unit->kind) && displaces(rng, 1, &total))
                landmark = unit;
    }
    return landmark;
}

/* Notes what the player is about to do by stepping along `dir`. */
static void describe_step(Errand *errand, Rollout *rollout, const Unit *player, Dir dir)
{
    const Survey *survey = &rollout->survey;
    Cell step = survey->board->step[dir], ahead = player->cell + step;
    errand->stand = player->cell;
    errand->dir = dir;
    errand->steps = 1;
    errand->load = survey->terrain[ahead] & TERRAIN_PUSH ? survey_load(survey, ahead) : NULL;
    errand->load_from = ahead;
    errand->load_to = ahead + step;
    errand->any_way = !(survey->terrain[ahead + step] & TERRAIN_LOAD);
    errand->type = errand->load ? ERRAND_HAUL : ERRAND_STEPS;
    if (errand->load)
        errand->landmark = find_landmark(survey, errand->load, errand->load_to, &rollout->rng);
    else
        errand->landmark = survey->board->squares[ahead].first;
    errand->landmark_cell = errand->landmark ? errand->landmark->cell : NOWHERE;
}

/* Plays a walk and the move that ends it, and describes them. */
static void read_errand(Errand *errand, const Answer *answer, Rollout *rollout)
{
    Survey *survey = &rollout->survey;
    Cell starts[MAX_WATCHED] = {0};
    survey_sketch(survey);
    for (int i = 0; i < survey->player_count && i < MAX_WATCHED; i++)
        starts[i] = survey->players[i].unit->cell;
    for (bool ends = false; !ends && errand->first + errand->count < answer->count;) {
        Move move = answer->moves[errand->first + errand->count];
        int actor = find_actor(survey, move, &ends);
        if (actor < 0 && errand->count && survey->player_count == 1)
            break;
        if (actor >= 0) {
            errand->steered = actor;
            errand->from = starts[actor];
            const SteeredUnit *player = &survey->players[actor];
            describe_step(errand, rollout, player->unit, (Dir)way_taken(player, move));
        }
        sandbox_play(survey->box, move);
        errand->count++;
        ends |= actor < 0 || sandbox_was_eventful(survey->box);
    }
}

/* Makes one errand of two, if the second carries on from the first. */
static bool merge(Errand *first, const Errand *second, bool changed_rules, Rng *rng)
{
    bool straight = second->count == 1 && second->dir == first->dir;
    if (first->type == ERRAND_MOVES || second->type == ERRAND_MOVES ||
        first->steered != second->steered || first->load != second->load ||
        one_in(rng, changed_rules ? 2 : 16))
        return false;
    if (first->type == ERRAND_HAUL && first->any_way) {
        Errand merged = *second;
        merged.first = first->first;
        merged.count += first->count;
        merged.position = first->position;
        merged.key = first->key;
        merged.from = first->from;
        merged.load_from = first->load_from;
        *first = merged;
        return true;
    }
    if (!straight || (first->type == ERRAND_HAUL &&
                      first->load_to - first->load_from != second->load_to - second->load_from))
        return false;
    if (first->load) {
        first->landmark = first->load;
        first->landmark_cell = first->load_from;
    }
    first->type = ERRAND_STEPS;
    first->steps++;
    first->count++;
    return true;
}

bool itinerary_open(Itinerary *itinerary, Arena *arena)
{
    itinerary->positions.allowance = arena->allowance;
    return ARENA_ARRAY(arena, itinerary->answer, 1) &&
           ARENA_ARRAY(arena, itinerary->errands, MAX_ERRANDS) &&
           ARENA_ARRAY(arena, itinerary->scratch, MAX_ERRANDS);
}

void itinerary_close(Itinerary *itinerary)
{
    arena_clear(&itinerary->positions);
}

void itinerary_divide(Itinerary *itinerary, Rollout *rollout)
{
    Survey *survey = &rollout->survey;
    const Answer *answer = itinerary->answer;
    arena_clear(&itinerary->positions);
    sandbox_rewind(survey->box);
    itinerary->count = 0;
    uint64_t summary = 0;
    for (int first = 0; first < answer->count;) {
        Errand *errand = &itinerary->errands[itinerary->count];
        *errand = (Errand){.first = first,
                           .position = sandbox_save(survey->box, &itinerary->positions),
                           .key = sandbox_rough_key(survey->box)};
        uint64_t earlier = summary;
        summary = survey->guide->summary(survey);
        if (itinerary->count == MAX_ERRANDS - 1)
            errand->count = answer->count - first;
        else
            read_errand(errand, answer, rollout);
        first += errand->count;
        if (!itinerary->count || !merge(errand - 1, errand, summary != earlier, &rollout->rng))
            itinerary->count++;
    }
}

/* Returns true, as nothing can be told from how they go. */
static bool play_own_moves(const Errand *errand, const Answer *answer, Rollout *rollout)
{
    for (int i = 0; i < errand->count; i++)
        rollout_play(rollout, answer->moves[errand->first + i]);
    return true;
}

bool errand_redo(const Errand *errand, const Answer *answer, Rollout *rollout, bool relative)
{
    Survey *survey = &rollout->survey;
    if (errand->type == ERRAND_MOVES)
        return play_own_moves(errand, answer, rollout);
    survey_sketch(survey);
    if (!survey->player_count)
        return false;
    rollout->steered = errand->steered;
    const Unit *player = survey->players[errand->steered % survey->player_count].unit;
    const Unit *landmark = errand->landmark;
    Cell shift =
        relative && landmark && landmark->alive ? landmark->cell - errand->landmark_cell : 0;
    Cell end = (errand->type == ERRAND_HAUL ? errand->load_to : errand->stand) + shift;
    if (!shift && player->cell == errand->from &&
        (!errand->load || errand->load->cell == errand->load_from))
        return play_own_moves(errand, answer, rollout);
    if (!survey_has_cell(survey, end))
        return false;
    if (errand->type == ERRAND_HAUL)
        return rollout_haul(rollout,
                            (Delivery){errand->load, end, errand->any_way ? ANY_WAY : errand->dir});
    if (!rollout_walk(rollout, end))
        return false;
    for (int i = 0; i < errand->steps; i++)
        rollout_play(rollout, rollout_aim(rollout, errand->dir));
    return true;
}

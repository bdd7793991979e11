#include "solver/shortener.h"

#include <string.h>

enum { MAX_ERRANDS = 1000, MAX_GAP = 8 };

/* The one player that a key moves, in the survey's sketch; or NULL. */
static const Player *sole_player(const Survey *survey, Move move)
{
    const Player *found = NULL;
    for (const Player *p = survey->players; p < survey->players + survey->player_count; p++) {
        if (p->right.seat != move.seat || p->right.action / 4 != move.action / 4)
            continue;
        if (found)
            return NULL;
        found = p;
    }
    return found;
}

/* Plays the answer's next move as a part of `errand`, with the survey's sketch kept up to date.
 * Returns whether the errand must end with it. */
static bool extend(Shortener *shortener, Errand *errand)
{
    Survey *survey = &shortener->survey;
    Move move = shortener->answer->moves[errand->first + errand->count++];
    const Player *player = shortener->steering ? sole_player(survey, move) : NULL;
    if (!player) {
        errand->from = NOWHERE;
        sandbox_play(shortener->box, move);
        survey_sketch(survey);
        return true;
    }
    const Unit *walker = player->unit;
    Cell step = survey->board->step[move.action % 4], ahead = walker->cell + step;
    Terrain terrain = survey->terrain[ahead] & (Terrain)~TERRAIN_NOTES;
    const Unit *load = terrain & TERRAIN_LOAD ? survey_load(survey, ahead) : NULL;
    bool plain = load ? !(survey->terrain[ahead + step] & TERRAIN_UNCLEAR) : !terrain;
    uint64_t situation = survey->rules + survey->census;
    if (errand->count == 1)
        errand->from = walker->cell;
    errand->stand = walker->cell;

    sandbox_play(shortener->box, move);
    survey_sketch(survey);
    if (load && !errand->load) {
        errand->load = load;
        errand->load_from = ahead;
    }
    if (load)
        errand->load_to = ahead + step;
    return !plain || situation != survey->rules + survey->census;
}

/* Whether the walk that begins at this move ends in pushing the load again. */
static bool returns_to(const Shortener *shortener, const Unit *load, int index)
{
    const Survey *survey = &shortener->survey;
    const Answer *answer = shortener->answer;
    const Player *player = sole_player(survey, answer->moves[index]);
    Cell cell = player ? player->unit->cell : NOWHERE;
    for (; player && index < answer->count; index++) {
        if (sole_player(survey, answer->moves[index]) != player)
            return false;
        cell += survey->board->step[answer->moves[index].action % 4];
        if (survey->terrain[cell] & ~TERRAIN_NOTES)
            break;
    }
    return cell == load->cell;
}

static void divide(Shortener *shortener)
{
    const Answer *answer = shortener->answer;
    arena_clear(&shortener->positions);
    sandbox_rewind(shortener->box);
    survey_sketch(&shortener->survey);
    shortener->errand_count = 0;
    for (int first = 0; first < answer->count;) {
        Errand *errand = &shortener->errands[shortener->errand_count++];
        *errand =
            (Errand){first, 0, .position = sandbox_save(shortener->box, &shortener->positions)};
        if (shortener->errand_count == MAX_ERRANDS) {
            errand->count = answer->count - first;
            break;
        }
        while (!extend(shortener, errand) && first + errand->count < answer->count &&
               (!errand->load || returns_to(shortener, errand->load, first + errand->count)))
            continue;
        first += errand->count;
    }
    shortener->finished |= shortener->arena.allowance->spent;
}

void shortener_open(Shortener *shortener, Sandbox *box, Answer *answer, Allowance *allowance)
{
    *shortener = (Shortener){.box = box,
                             .answer = answer,
                             .arena.allowance = allowance,
                             .positions.allowance = allowance,
                             .steering = true};
    Arena *arena = &shortener->arena;
    shortener->finished = answer->count < 2 || !survey_open(&shortener->survey, box, arena) ||
                          !walk_open(&shortener->walk, &shortener->survey, arena) ||
                          !haul_open(&shortener->haul, &shortener->walk, arena) ||
                          !ARENA_ARRAY(arena, shortener->trial, 1) ||
                          !ARENA_ARRAY(arena, shortener->errands, MAX_ERRANDS);
    if (!shortener->finished)
        divide(shortener);
}

void shortener_close(Shortener *shortener)
{
    arena_clear(&shortener->arena);
    arena_clear(&shortener->positions);
}

static int steer_haul(Shortener *shortener, const Player *player, const Errand *errand, Dir last,
                      Move *moves, int room)
{
    Haul *haul = &shortener->haul;
    if (errand->load->cell == errand->load_to)
        return 0;
    walk_flood(&shortener->walk, player->unit->cell, NOWHERE);
    haul_explore(haul, errand->load->cell);
    bool shoves = shortener->survey.terrain[errand->load_to] & TERRAIN_LOAD;
    for (const Push *push = haul->pushes; push < haul->pushes + haul->count; push++)
        if (push->cell == errand->load_to && (!shoves || push->dir == last))
            return haul_moves(haul, player, push, moves, room);
    return -1;
}

static int steer_walk(Shortener *shortener, const Player *player, const Errand *errand, Move last,
                      Move *moves, int room)
{
    walk_flood(&shortener->walk, player->unit->cell, errand->stand);
    if (!walk_reaches(&shortener->walk, errand->stand))
        return -1;
    int count = walk_moves(&shortener->walk, player, errand->stand, moves, room - 1);
    if (count >= 0)
        moves[count++] = last;
    return count;
}

/* Writes moves that do the errand from where the sandbox stands: its own, if they still fit and no
 * better are asked for. Returns how many, or -1. */
static int redo(Shortener *shortener, const Errand *errand, bool afresh, Move *moves, int room)
{
    const Move *own = shortener->answer->moves + errand->first;
    Move last = own[errand->count - 1];
    if (errand->from) {
        survey_sketch(&shortener->survey);
        const Player *player = sole_player(&shortener->survey, last);
        const Unit *load = errand->load;
        if (!player || (load && !load->alive))
            return -1;
        bool fits =
            player->unit->cell == errand->from && (!load || load->cell == errand->load_from);
        if (afresh || !fits)
            return load && errand->stand + 2 * shortener->survey.board->step[last.action % 4] ==
                               errand->load_to
                       ? steer_haul(shortener, player, errand, last.action % 4, moves, room)
                       : steer_walk(shortener, player, errand, last, moves, room);
    }
    if (errand->count > room)
        return -1;
    memcpy(moves, own, (size_t)errand->count * sizeof *own);
    return errand->count;
}

static bool try_without(Shortener *shortener, int at, int gap)
{
    Sandbox *box = shortener->box;
    Answer *answer = shortener->answer, *trial = shortener->trial;
    trial->count = shortener->errands[at].first;
    sandbox_load(box, shortener->errands[at].position);
    for (int i = at + gap; i < shortener->errand_count && !sandbox_over(box); i++) {
        Move *moves = trial->moves + trial->count;
        int room = answer->count - 1 - trial->count;
        int count = room > 0 ? redo(shortener, &shortener->errands[i], i == at, moves, room) : -1;
        if (count < 0)
            return false;
        for (int m = 0; m < count && !sandbox_solved(box); m++, trial->count++)
            sandbox_play(box, moves[m]);
    }
    if (!sandbox_solved(box))
        return false;
    memcpy(trial->moves, answer->moves, (size_t)shortener->errands[at].first * sizeof(Move));
    if (sandbox_replay(box, trial->moves, trial->count) != trial->count)
        return false;
    memcpy(answer->moves, trial->moves, (size_t)trial->count * sizeof(Move));
    answer->count = trial->count;
    return true;
}

/* Passes alternate between steering and not, until one of each has gained nothing. */
static void next_pass(Shortener *shortener)
{
    shortener->at = 0;
    shortener->steering = !shortener->steering;
    shortener->finished = ++shortener->idle_passes > 2;
    if (!shortener->finished)
        divide(shortener);
}

void shortener_step(Shortener *shortener)
{
    if (shortener->at >= shortener->errand_count) {
        next_pass(shortener);
    } else if (try_without(shortener, shortener->at, shortener->gap)) {
        shortener->idle_passes = shortener->gap = 0;
        divide(shortener);
    } else if (++shortener->gap > MAX_GAP ||
               shortener->at + shortener->gap >= shortener->errand_count) {
        shortener->gap = 0;
        shortener->at++;
    }
}

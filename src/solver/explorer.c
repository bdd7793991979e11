#include "solver/explorer.h"

#include <string.h>

#include "solver/tactics.h"
#include "solver/variation.h"

enum {
    MAX_TACTICS = 3,   /* in one rollout */
    MAX_VISITS = 6,    /* from one position to things that cannot be moved; then ever fewer */
    CONTACT_ODDS = 6,  /* one in so many positions that are not calm has its contacts tried too */
    VARIATIONS = 6,    /* of one way to a position */
    MAX_VARIED = 400,  /* moves of it */
    ROUTE_ROOM = 8192, /* directions */
    MAX_EXPANSION_WORK = 20000,
    WORK_PER_EFFORT = 128,
    KEYS_BONUS = 2, /* trying every key gets so many times the share of trying every push */
    DRY_PENALTY = 4 /* a random strategy's work counts so many times over if nothing is kept */
};

static void note_answer(Explorer *explorer)
{
    const Rollout *rollout = explorer->rollout;
    if (sandbox_solved(rollout->survey.box))
        explorer->answer = trail_add(&explorer->arena, rollout->parent->trail,
                                     rollout->played.moves, rollout->played.count);
}

/* A few tactics in a row. It often gives up early on a way that loses merit. */
static void play_tactics(Explorer *explorer, const ArchivedPosition *from)
{
    Rollout *rollout = explorer->rollout;
    rollout_start(rollout, from, from->position);
    for (int left = 1 + roll(&rollout->rng, MAX_TACTICS); left > 0 && !rollout->over; left--) {
        rollout->steered = roll(&rollout->rng, INT16_MAX);
        play_tactic(rollout);
        if (rollout->situation->merit < from->situation->merit && one_in(&rollout->rng, 2))
            break;
    }
    note_answer(explorer);
}

/* Writes a route to each contact of the steered player, as a length and then the directions.
 * Returns where they end. */
static const uint8_t *write_routes(Explorer *explorer)
{
    Rollout *rollout = explorer->rollout;
    const Survey *survey = &rollout->survey;
    int count = rollout_contacts(rollout), visits = 0;
    uint8_t *end = explorer->routes;
    for (const Contact *contact = rollout->contacts; contact < rollout->contacts + count;
         contact++) {
        Terrain terrain = survey->terrain[contact->cell];
        int length = rollout->walk.distance[contact->stand];
        if (length > UINT8_MAX || end + length >= explorer->routes + ROUTE_ROOM)
            break;
        if (!(terrain & (TERRAIN_LOAD | TERRAIN_GOAL)) &&
            ((terrain & TERRAIN_DEADLY && !survey->expendable) ||
             roll(&rollout->rng, ++visits) > MAX_VISITS))
            continue;
        *end = (uint8_t)length;
        flood_path(&rollout->walk, survey, contact->stand, end + 1);
        end[length] = (uint8_t)contact->dir;
        end += length + 1;
    }
    return end;
}

static bool is_repeat(Explorer *explorer)
{
    return !keys_add(&explorer->successors, sandbox_rough_key(explorer->rollout->survey.box));
}

/* Walks to each thing that one player can act on, and takes one step. */
static void play_all_contacts(Explorer *explorer, const ArchivedPosition *from)
{
    Rollout *rollout = explorer->rollout;
    const Sandbox *box = rollout->survey.box;
    uint64_t deadline = box->work + MAX_EXPANSION_WORK;
    rollout->steered = roll(&rollout->rng, INT16_MAX);
    rollout_start(rollout, from, from->position);
    const uint8_t *end = rollout_look(rollout) ? write_routes(explorer) : explorer->routes;
    SteeredUnit player = rollout->player;
    for (const uint8_t *route = explorer->routes;
         route < end && !explorer->answer && box->work < deadline; route += *route + 1) {
        rollout_start(rollout, from, from->position);
        rollout_follow(rollout, &player, route + 1, *route);
        rollout->depth++;
        if (!is_repeat(explorer))
            rollout_record(rollout);
        note_answer(explorer);
    }
}

/* Every single push from a calm position, and every key from any other. */
static void play_all_successors(Explorer *explorer, const ArchivedPosition *from)
{
    Rollout *rollout = explorer->rollout;
    const Scope *scope = &rollout->survey.box->scope;
    if (from->calm || one_in(&rollout->rng, CONTACT_ODDS))
        play_all_contacts(explorer, from);
    for (int i = 0; !from->calm && i < scope->key_count && !explorer->answer; i++) {
        rollout_start(rollout, from, from->position);
        rollout->depth += one_in(&rollout->rng, 4);
        if (rollout_play(rollout, scope->keys[i]) && !is_repeat(explorer))
            rollout_record_step(rollout);
        note_answer(explorer);
    }
}

/* Makes the itinerary the way to a position, from so many positions before its situation. */
static void trace_back(Itinerary *itinerary, const ArchivedPosition *to, int earlier)
{
    const ArchivedPosition *origin = to;
    int count = 0;
    while (origin->parent->situation && earlier > 0 && count + origin->trail->count <= MAX_VARIED) {
        count += origin->trail->count;
        origin = origin->parent;
        earlier -= origin->situation != to->situation;
    }
    itinerary->origin = origin;
    itinerary->answer->count = count;
    for (const ArchivedPosition *at = to; at != origin; at = at->parent) {
        count -= at->trail->count;
        memcpy(itinerary->answer->moves + count, at->trail->moves, at->trail->count * sizeof(Move));
    }
}

/* Comes to the position again by slightly different ways. The first way into a situation often
 * spoils something that is needed later. */
static void play_variations(Explorer *explorer, const ArchivedPosition *to)
{
    Rollout *rollout = explorer->rollout;
    Itinerary *itinerary = &explorer->itinerary;
    trace_back(itinerary, to, 1 + roll_small(&rollout->rng, 4));
    itinerary_divide(itinerary, rollout);
    for (int i = 0; i < VARIATIONS && itinerary->count; i++) {
        if (explorer->answer || explorer->arena.allowance->spent)
            return;
        bool differs = play_variation(itinerary, rollout, 2 * MAX_VARIED) < 0 && !rollout->over;
        if (differs && rollout->situation == to->situation && one_in(&rollout->rng, 2))
            play_tactic(rollout);
        note_answer(explorer);
    }
}

/* Each takes a position from one of a situation's queues, and goes on from there. */
static const struct {
    void (*expand)(Explorer *explorer, const ArchivedPosition *position);
    FeatureType queue;
    bool exhaustive; /* so that a position need not be taken up twice */
    uint64_t share;  /* of the work in each situation */
} STRATEGIES[STRATEGY_COUNT] = {
    {play_tactics, FEATURE_PLACE, false, 6},
    {play_tactics, FEATURE_PHRASES, false, 3},
    {play_all_successors, FEATURE_PAIR, true, 3},
    {play_variations, FEATURE_PLACE, false, 6},
};

/* The one that has had least of its share, or -1 if none has any position. */
static int next_strategy(const Situation *situation)
{
    int best = -1;
    for (int i = 0; i < STRATEGY_COUNT; i++)
        if (situation->queues[STRATEGIES[i].queue].count &&
            (best < 0 || situation->work[i] * STRATEGIES[best].share <
                             situation->work[best] * STRATEGIES[i].share))
            best = i;
    return best;
}

void explorer_open(Explorer *explorer, Sandbox *box, Allowance *allowance, const Move *moves,
                   int count, uint64_t seed)
{
    *explorer = (Explorer){
        .arena.allowance = allowance, .successors.allowance = allowance, .exhausted = true};
    Arena *arena = &explorer->arena;
    if (!box->scope.key_count || !ARENA_ARRAY(arena, explorer->rollout, 1) ||
        !ARENA_ARRAY(arena, explorer->routes, ROUTE_ROOM) ||
        !rollout_open(explorer->rollout, box, arena) ||
        !itinerary_open(&explorer->itinerary, arena) ||
        !archive_open(&explorer->archive, &explorer->rollout->survey, arena))
        return;
    sandbox_replay(box, moves, count);
    /* This stands for the moves. The root proper is recorded as its child. */
    ArchivedPosition *root = arena_take(arena, sizeof *root);
    if (!root || !(root->trail = trail_add(arena, NULL, moves, count)) ||
        !(root->position = sandbox_save(box, arena)))
        return;
    Rollout *rollout = explorer->rollout;
    rollout->archive = &explorer->archive;
    rollout->rng = scramble(seed);
    rollout_start(rollout, root, root->position);
    explorer->exhausted = !rollout_record(rollout);
}

void explorer_close(Explorer *explorer)
{
    itinerary_close(&explorer->itinerary);
    archive_close(&explorer->archive);
    keys_clear(&explorer->successors);
    arena_clear(&explorer->arena);
    *explorer = (Explorer){0};
}

static void run_strategy(Explorer *explorer, Situation *situation, int index)
{
    Sandbox *box = explorer->rollout->survey.box;
    uint64_t start = box->work++, kept = explorer->archive.kept.count;
    bool exhaustive = explorer->rollout->exhaustive = STRATEGIES[index].exhaustive;
    const ArchivedPosition *position =
        archive_take(&situation->queues[STRATEGIES[index].queue], exhaustive);
    STRATEGIES[index].expand(explorer, position);
    bool dry = explorer->archive.kept.count == kept && !exhaustive;
    situation->work[index] += (box->work - start) * (dry ? DRY_PENALTY : 1) /
                              (exhaustive && !position->calm ? KEYS_BONUS : 1);
}

void explorer_step(Explorer *explorer)
{
    const Sandbox *box = explorer->rollout->survey.box;
    Situation *situation = situations_choose(&explorer->archive.situations);
    if (!situation)
        return;
    uint64_t start = box->work, kept = explorer->archive.kept.count;
    while (box->work - start < WORK_PER_EFFORT && !explorer->answer) {
        int index = next_strategy(situation);
        if (index < 0)
            break;
        run_strategy(explorer, situation, index);
    }
    unsigned effort = (unsigned)((box->work - start) / WORK_PER_EFFORT);
    situation_charge(situation, effort ? effort : 1,
                     (unsigned)(explorer->archive.kept.count - kept));
}

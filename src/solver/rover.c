#include "solver/rover.h"

enum {
    TRIES = 64,
    MOVES_PER_COST = 4,
    LULL = 8 /* moves without a new sight, after which a new pairing of old ones will do */
};

static bool is_first(Tally *sights, uint64_t sight)
{
    uint32_t index = tally_index(sights, sight);
    tally_add(sights, index);
    return sights->counts[index] == 1;
}

/* Whether the latest turn left anything where it has never been under these rules. */
static bool sees_novelty(const Outing *outing, Tally *sights, int *lull)
{
    const Sandbox *box = outing->survey->box;
    const History *history = &box->game->history;
    PastTurn turn = history_turn(history, 0);
    bool novel = false;
    uint64_t together = outing->gist;
    for (int i = 0; i < turn.length; i++) {
        const Unit *unit = &box->game->board.units[history_change(history, turn, i)->slot];
        uint64_t key = sandbox_unit_key(box, unit);
        novel |= is_first(sights, outing->gist + key);
        together += key;
    }
    if (!novel && turn.length > 1 && ++*lull > LULL)
        novel = is_first(sights, together);
    if (novel)
        *lull = 0;
    return novel;
}

/* False if undo would not bring the position back exactly. */
static bool take_back(Outing *outing)
{
    Sandbox *box = outing->survey->box;
    if (box->scope.past != PAST_NONE || box->scope.has[W_RESET] || box->game->seats ||
        !sandbox_play(box, (Move){.action = ACT_UNDO}))
        return false;
    outing->count--;
    outing_has_news(outing);
    return true;
}

void rove(Outing *outing, Tally *sights)
{
    Sandbox *box = outing->survey->box;
    Move move = {0};
    bool went = false;
    outing->cost = COST_HAUL;
    for (int tries = 0, lull = 0; tries < TRIES && !outing_is_over(outing); tries++) {
        if (!went || one_in(&outing->dice, 2))
            move = box->scope.keys[roll(&outing->dice, box->scope.key_count)];
        if (!(went = outing_play(outing, move)))
            continue;
        outing->cost += tries % MOVES_PER_COST == 0;
        if (sandbox_was_eventful(box))
            outing_has_news(outing);
        bool stuck = game_status(box->game) == STATUS_STUCK;
        if (stuck ? is_first(sights, outing->gist) : sees_novelty(outing, sights, &lull)) {
            outing_report(outing);
        } else if (stuck) {
            went = false;
            if (!take_back(outing))
                return;
        }
    }
}

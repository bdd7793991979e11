#include "solver/prover.h"

typedef struct Open {
    struct Open *next;
    const Trail *trail;
    const Snapshot *position;
} Open;

static void keep(Prover *prover, Layer *layer, const Trail *trail)
{
    const Snapshot *position = sandbox_save(prover->box, &layer->arena);
    Open *open = arena_take(&layer->arena, sizeof *open);
    if (position && open) {
        *open = (Open){layer->first, trail, position};
        layer->first = open;
        layer->size++;
    }
}

/* The test for deadlock asks only whether the level can be won. */
static bool is_lost(Prover *prover)
{
    return prover->box->goal.type <= GOAL_OUTCOME && deadlock_is_certain(&prover->deadlock);
}

void prover_open(Prover *prover, Sandbox *box, Allowance *allowance)
{
    *prover = (Prover){.box = box,
                       .seen.allowance = allowance,
                       .trails.allowance = allowance,
                       .present.arena.allowance = allowance,
                       .next.arena.allowance = allowance};
    sandbox_rewind(box);
    keys_add(&prover->seen, sandbox_exact_key(box));
    if (deadlock_open(&prover->deadlock, box, &prover->trails) && !sandbox_over(box) &&
        box->scope.key_count > 0 && !is_lost(prover))
        keep(prover, &prover->present, NULL);
    prover->exhausted = !prover->present.first;
}

void prover_close(Prover *prover)
{
    keys_clear(&prover->seen);
    arena_clear(&prover->trails);
    arena_clear(&prover->present.arena);
    arena_clear(&prover->next.arena);
}

static void try_move(Prover *prover, const Open *from, Move move)
{
    Sandbox *box = prover->box;
    sandbox_load(box, from->position);
    sandbox_play(box, move);
    if (sandbox_solved(box))
        prover->answer = trail_add(&prover->trails, from->trail, &move, 1);
    else if (!sandbox_over(box) && keys_add(&prover->seen, sandbox_exact_key(box)) &&
             !(deadlock_may_have_come(&prover->deadlock) && is_lost(prover)))
        keep(prover, &prover->next, trail_add(&prover->trails, from->trail, &move, 1));
}

static void descend(Prover *prover)
{
    arena_clear(&prover->present.arena);
    prover->narrow = prover->next.size <= prover->present.size + prover->present.size / 8;
    Layer emptied = {.arena = prover->present.arena};
    prover->present = prover->next;
    prover->next = emptied;
    prover->depth++;
    prover->exhausted = !prover->present.first;
}

void prover_step(Prover *prover)
{
    const Scope *scope = &prover->box->scope;
    Open *open = prover->present.first;
    try_move(prover, open, scope->keys[prover->key++]);
    if (prover->key < scope->key_count || prover->answer || prover->trails.allowance->spent)
        return;
    prover->key = 0;
    prover->present.first = open->next;
    if (!open->next)
        descend(prover);
}

/* Plays a run of walks, hauls and single moves in the sandbox, and offers an archive the positions
 * that it passes. Each of these stops as soon as the game departs from the plan. */
#ifndef SOLVER_ROLLOUT_H
#define SOLVER_ROLLOUT_H

#include "solver/archive.h"
#include "solver/haul.h"
#include "solver/rng.h"

/* A step from a cell that the player can walk to, which does more than move it. */
typedef struct {
    Cell stand;
    Cell cell; /* of what it acts on: ahead of the player, or behind if that is pulled */
    Dir dir;
} Contact;

enum { MAX_CONTACTS = 256, MAX_LOADS = 32, MISHAP_SLOTS = 1 << 14 };

typedef struct {
    Survey survey;
    Haul haul;
    Rng rng;
    Archive *archive; /* may be NULL */

    int steered; /* which player, modulo their number */
    SteeredUnit player;
    Flood walk; /* where it can go, as of the latest look */
    uint8_t *dirs;
    Contact contacts[MAX_CONTACTS];
    const Unit *loads[MAX_LOADS];
    int contact_count, load_count;   /* -1 until they are listed */
    uint64_t looked_at, recorded_at; /* the sandbox's moments */

    uint8_t mishaps[MISHAP_SLOTS]; /* by a contact's hash: how often it has done harm of late */
    uint8_t *chosen;               /* that of the present tactic's contact, or NULL */

    Answer played;                  /* since the latest position that was kept, */
    const ArchivedPosition *parent; /* which is this */
    Situation *situation;           /* as last recorded */
    uint64_t summary;               /* the guide's, at that time */

    int room;          /* the most moves from the root, up to MAX_ANSWER; the caller's to set */
    uint64_t deadline; /* in work */
    bool over;
    bool swerved; /* after a haul: it ended with a step that took the player elsewhere */
} Rollout;

/* It must stay where it is from then on. */
bool rollout_open(Rollout *rollout, Sandbox *box, Arena *arena);

/* Sets out from `position`, which is that of `from` unless the caller fills in `played`. */
void rollout_start(Rollout *rollout, const ArchivedPosition *from, const Snapshot *position);

/* Sketches the position, and finds the steered player and where it can walk. False if there is
 * none, or the rollout is over. */
bool rollout_look(Rollout *rollout);

/* After a look, these fill in their lists and return how long they are. */
int rollout_contacts(Rollout *rollout);
int rollout_loads(Rollout *rollout); /* that the player can move now */

/* The move that takes the player along `dir`. One that has to turn first is turned. */
Move rollout_aim(Rollout *rollout, unsigned dir);

static inline Move rollout_any_key(Rollout *rollout)
{
    const Scope *scope = &rollout->survey.box->scope;
    return scope->keys[roll(&rollout->rng, scope->key_count)];
}

/* Each returns whether it was done in full. For one move, that is whether it changed anything. */
bool rollout_play(Rollout *rollout, Move move);
bool rollout_walk(Rollout *rollout, Cell cell);
bool rollout_haul(Rollout *rollout, Delivery delivery);

/* How often a sentence tried, or a feature kept, has had this hash in the present situation. */
static inline int rollout_tries(const Rollout *rollout, uint64_t hash)
{
    return rollout->situation ? tally_count(&rollout->situation->tally, hash) : 0;
}

/* Offers the position to the archive, and tells whether it was kept. */
bool rollout_record(Rollout *rollout);

/* The same, but far quicker where the latest turn shows at a glance that nothing is new. */
bool rollout_record_if_new(Rollout *rollout);

#endif

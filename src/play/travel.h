/* A World that is being played and saved: what the screen and plain mode share of it. Its progress
 * is rewritten atomically on each arrival and each win, and the saved wins count in it too. */
#ifndef PLAY_TRAVEL_H
#define PLAY_TRAVEL_H

#include "play/session.h"
#include "world/world.h"

/* A link, path or gate that has changed since the player last saw its map. */
typedef struct {
    Thing thing; /* as it is drawn */
    TagState was, now;
    int distance; /* from the cursor */
} MapChange;

struct Travel {
    World *world;
    Store *store;
    char *key;      /* the pack's, in the store */
    char *path;     /* of its progress; NULL if nothing is kept on disk */
    bool is_new;    /* nothing in it has been played yet */
    bool read_only; /* the saved progress is of a newer format, and is left alone */
    bool unsaved;

    TagState **seen;    /* by level: the states of a map's things as last shown, or NULL */
    MapChange *changes; /* on the present map, nearest first */
    int change_count;
};

/* `pack` has a start, and outlives it. */
Travel *travel_open(const Pack *pack, Store *store, const char *key);
void travel_close(Travel *travel);

/* Lays out the present level for a new session. NULL if it does not load. */
const LevelFile *travel_arrive(Travel *travel);

/* Says what the latest arrival has found open that was not before. */
void travel_tell_changes(const Travel *travel, MessageSink sink);

/* For session_play, after a move that wins. */
void travel_note_win(Travel *travel, const Game *game);

static inline bool travel_is_on_map(const Session *session)
{
    return session->travel &&
           session->travel->world->levels[world_here(session->travel->world)].is_map;
}

/* A map's own hint, or else how to use it. The solver would give its secrets away. */
const char *travel_map_hint(const Session *session);

/* Whether a wait is to be travel_enter. */
bool travel_can_enter(const Session *session);

/* Whether travel_go_on has anywhere to go. */
bool travel_can_go_on(const Session *session);

bool travel_can_restore(const Session *session);

/* These change the present level, after which the session must be closed. Those that return false
 * have said why, and changed nothing. */
bool travel_enter(Session *session);
bool travel_go_on(Session *session); /* where the outcome leads, or else back to the map */
void travel_restore(Session *session, int level);
void travel_jump(Travel *travel, int level);
void travel_to_map(Travel *travel); /* the present level, if it is one */

/* NULL unless the session is in a world. */
static inline World *session_world(const Session *session)
{
    return session->travel ? session->travel->world : NULL;
}

/* The levels that are transformed, in a new array. */
int *travel_transformed(const Travel *travel, int *count);

/* Adds "The Pond: won, best 12", or "The Shore: a map, 3 won of the 8 that clear it". */
void travel_describe_level(Buffer *out, const Travel *travel, int level);

/* Adds "The Pond, which became rock". */
void travel_describe_transformed(Buffer *out, const Travel *travel, int level);

/* Adds the verdict on a level that has just been transformed. */
void travel_describe_change(Buffer *out, const Session *session);

/* Adds a few sentences for an ending. */
void travel_describe_ending(Buffer *out, const Travel *travel);

#endif

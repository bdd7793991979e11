/* One level being played, whether on screen or line by line: its game, saves and narration. */
#ifndef PLAY_SESSION_H
#define PLAY_SESSION_H

#include "play/hint_steps.h"
#include "play/route.h"
#include "store/attempt.h"
#include "view/scene.h"

typedef struct Travel Travel;

typedef struct {
    const LevelFile *file;
    Travel *travel; /* NULL unless it is played in a world; see travel.h */
    Game *game;
    Scene *scene, *before; /* after and before the latest move */
    Attempt attempt;
    int replayed; /* how many of its saved moves the game has been given */
    Track track;
    HintSteps hints;
    MessageSink sink;
    bool tell_steps; /* as well as what they led to */

    MoveList win; /* the latest, without what was undone */
    int best;     /* the fewest moves of any win before that; 0 if none */
    int par;      /* 0 if none is known */
    bool win_unsaved;
} Session;

/* Resumes the level where it was left. `key` names it in the store, and `file` must outlive it. */
Session *session_open(const LevelFile *file, Store *store, const char *key, MessageSink sink);

/* The same in steps, since a long save takes seconds: begin, then replay until that returns true.
 * Meanwhile the session may only be closed or started afresh. */
Session *session_begin(const LevelFile *file, Store *store, const char *key, MessageSink sink);
bool session_replay(Session *session);

void session_close(Session *session);

/* Makes `scene` show the game as it stands. */
void session_capture(Session *session);

/* Plays a move, saves it and tells what it did. */
PlayResult session_play(Session *session, Move move);

/* Writes a new win to a file of its own. That waits for the disk, so show the win first: until
 * then the saved attempt records it, and the next move or session_close would write it too. */
void session_save_win(Session *session);

/* Drops the attempt and its history, which not even LEVEL IS NORESET can forbid. */
void session_start_afresh(Session *session);

/* How many moves have been made, counted as a win counts them. */
int session_move_count(const Session *session);
bool session_met_par(const Session *session);

/* Adds how the level has ended, with a win's score, or why the player is stuck; or nothing. */
void session_verdict(Buffer *out, const Session *session);

/* After a win, adds a sentence to follow the verdict. */
void session_compare_with_par(Buffer *out, const Session *session);

#endif

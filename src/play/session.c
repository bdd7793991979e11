#include "play/session.h"

#include "play/links.h"
#include "play/narrate.h"
#include "play/travel.h"
#include "util/clock.h"
#include "util/text.h"

static void new_game(Session *session)
{
    game_free(session->game);
    track_free(&session->track);
    session->game = xcheck(game_new(&session->file->level, (GameOptions){.events = true}));
}

void session_capture(Session *session)
{
    scene_capture(session->scene, session->game);
    links_mark(session->scene, session->game, session->file, session_world(session));
}

static PlayResult play(Session *session, Move move)
{
    PlayResult result = game_play(session->game, move);
    if (result == PLAY_CHANGED)
        track_follow(&session->track, move);
    return result;
}

static void note_win(Session *session)
{
    if (session->win.count && (!session->best || session->win.count < session->best))
        session->best = session->win.count;
    move_list_free(&session->win);
    session->win =
        route_without_undone(&session->file->level, &session->track, &session->attempt.save.moves);
    session->win_unsaved = true;
    if (session->travel)
        travel_note_win(session->travel, session->game);
}

void session_save_win(Session *session)
{
    const Attempt *attempt = &session->attempt;
    if (session->win_unsaved)
        store_add_win(attempt->store, attempt->level, &(Save){attempt->save.board, session->win});
    session->win_unsaved = false;
}

void session_start_afresh(Session *session)
{
    session_save_win(session);
    attempt_clear(&session->attempt);
    new_game(session);
    hints_follow_move(&session->hints, session->game, ACT_RESTART);
    session_capture(session);
}

/* An imported level may have words that this game does not know. */
static void tell_inert_words(const Session *session)
{
    const Lexicon *lexicon = &session->file->level.lexicon;
    Buffer names = {0};
    for (int i = 0; i < lexicon->count; i++)
        if (lexicon->own[i].inert)
            buffer_printf(&names, "%s%s", names.length ? ", " : "", lexicon->own[i].name);
    if (names.length)
        say(session->sink, INK_WARN, "Unknown words make no rule: %s", text_upper(names.data));
    buffer_free(&names);
}

Session *session_begin(const LevelFile *file, Store *store, const char *key, MessageSink sink)
{
    Session *session = xcalloc(1, sizeof *session);
    session->file = file;
    session->sink = sink;
    session->scene = xcalloc(1, sizeof *session->scene);
    session->before = xcalloc(1, sizeof *session->before);
    session->scene->appearance = session->before->appearance = &file->appearance;
    session->par = route_par(file);

    SavedList wins = store_list(store, key, SAVED_WIN);
    MoveList best = route_best(&file->level, &wins);
    session->best = best.count;
    move_list_free(&best);
    saved_list_free(&wins);

    attempt_open(&session->attempt, store, key, board_fingerprint(&file->level));
    new_game(session);
    return session;
}

bool session_replay(Session *session)
{
    enum { SLICE_MS = 100, MOVES_PER_CHECK = 16 };
    const MoveList *moves = &session->attempt.save.moves;
    int64_t deadline = clock_ms() + SLICE_MS;
    while (session->replayed < moves->count) {
        play(session, moves->moves[session->replayed++]);
        if (session->replayed % MOVES_PER_CHECK == 0 && clock_ms() >= deadline)
            return false;
    }
    if (game_won(session->game) && moves->count) { /* the program was killed after a win */
        note_win(session);
        session_start_afresh(session);
    }
    if (session->game->facts.turns)
        say(session->sink, INK_TEXT, "Resumed where you left off");
    session_capture(session);
    tell_inert_words(session);
    return true;
}

Session *session_open(const LevelFile *file, Store *store, const char *key, MessageSink sink)
{
    Session *session = session_begin(file, store, key, sink);
    for (int slices = 0; !session_replay(session); slices++)
        if (slices == 0)
            say(sink, INK_TEXT, "Replaying %d saved moves", session->attempt.save.moves.count);
    return session;
}

void session_close(Session *session)
{
    if (!session)
        return;
    session_save_win(session);
    attempt_close(&session->attempt, session->win.count && game_won(session->game));
    hints_free(&session->hints);
    track_free(&session->track);
    move_list_free(&session->win);
    scene_free(session->scene);
    scene_free(session->before);
    free(session->scene);
    free(session->before);
    game_free(session->game);
    free(session);
}

static void capture(Session *session)
{
    Scene *spare = session->before;
    session->before = session->scene;
    session->scene = spare;
    session_capture(session);
}

static void tell(const Session *session, Action action, PlayResult result)
{
    const Game *game = session->game;
    const char *refusal = refusal_sentence(action, result);
    if (refusal)
        say(session->sink, result == PLAY_FORBIDDEN ? INK_WARN : INK_DIM, "%s", refusal);
    else if (session->tell_steps && result == PLAY_OVER)
        say(session->sink, INK_DIM, "The level is over");
    else if (session->tell_steps)
        narrate_move(session->sink, session->scene, action, game->events, game->event_count);
    narrate_events(session->sink, session->scene, game->events, game->event_count);
}

PlayResult session_play(Session *session, Move move)
{
    Game *game = session->game;
    session_save_win(session);
    PlayResult result = play(session, move);

    if (play_changed_state(result)) {
        attempt_add(&session->attempt, move);
        hints_follow_move(&session->hints, game, move.action);
        capture(session);
    }
    if (result == PLAY_CHANGED && game_won(game))
        note_win(session);
    tell(session, move.action, result);
    if (move.action == ACT_RESTART && result != PLAY_FORBIDDEN &&
        session->attempt.save.moves.count > MAX_MOVE_LIST)
        session_start_afresh(session); /* the only way to be saved again */
    return result;
}

int session_move_count(const Session *session)
{
    return game_won(session->game) ? session->win.count : track_length(&session->track);
}

bool session_met_par(const Session *session)
{
    return game_won(session->game) && session->win.count <= session->par && session->par;
}

void session_verdict(Buffer *out, const Session *session)
{
    Game *game = session->game;
    int count = session->win.count;
    if (session->travel && game->facts.outcome == OUTCOME_TRANSFORMED) {
        travel_describe_change(out, session);
        return;
    }
    verdict_format(out, session->scene, &game->facts, game_status(game));
    if (!game_won(game))
        return;
    buffer_printf(out, " %d %s", count, count == 1 ? "move" : "moves");
    if (session->best && count < session->best)
        buffer_puts(out, ", a new best");
    else if (session->best && count > session->best)
        buffer_printf(out, "; your best is %d", session->best);
    buffer_putc(out, '.');
}

void session_compare_with_par(Buffer *out, const Session *session)
{
    int count = session->win.count;
    if (session_met_par(session))
        buffer_puts(out, count < session->par ? " That beats par!" : " That is par!");
    else if (session->par && game_won(session->game))
        buffer_printf(out, " Par is %d.", session->par);
}

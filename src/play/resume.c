#include "play/resume.h"

enum { QUIET_SLICES = 3 }; /* keys typed this early are left for the level */

static void draw_progress(const Screen *screen, const Session *session, bool confirming)
{
    int total = session->attempt.save.moves.count;
    char *text = xprintf("Replaying your %d saved moves: %d%%", total,
                         (int)(100LL * session->replayed / total));
    const KeyHint hints[] = {
        {screen_key(screen, DO_PAUSE), "back"},
        {screen_key(screen, DO_RESTART), confirming ? "again to discard them" : "start afresh"},
        {0}};
    ui_begin(&screen->ui);
    dialog_draw(&screen->ui, (Dialog){.title = session->file->name, .text = text, .hints = hints});
    free(text);
}

Session *resume_session(Screen *screen, const LevelFile *file, Store *store, const char *key)
{
    Session *session = session_begin(file, store, key, log_sink(&screen->log));
    bool confirming = false;
    for (int slices = 1; !session_replay(session); slices++) {
        if (slices < QUIET_SLICES)
            continue;
        draw_progress(screen, session, confirming);
        term_show(screen->term);
        Press press = screen_wait(screen, 0);
        if (screen->quit || press.control == DO_PAUSE || press.control == DO_QUIT) {
            session_close(session);
            return NULL;
        }
        if (press.control == DO_RESTART && confirming)
            session_start_afresh(session);
        if (press.input.type == INPUT_KEY)
            confirming = press.control == DO_RESTART;
    }
    return session;
}

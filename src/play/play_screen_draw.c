/* What surrounds the board during play: status, banner, key hints and the card. */
#include "play/play_screen.h"
#include "view/board_page.h"
#include "view/properties.h"

enum { MAX_HINTS = 17 };

typedef struct {
    const Screen *screen;
    KeyHint list[MAX_HINTS + 1];
    int count;
    char steps[2][STEP_KEYS_SIZE];
} KeyHintList;

static void offer(KeyHintList *hints, Control control, const char *does)
{
    if (!screen_shortcut(hints->screen, control))
        return;
    const char *key =
        control_is_step(control)
            ? bindings_step_keys(&hints->screen->config.keys, control, hints->steps[control / 4])
            : screen_key(hints->screen, control);
    hints->list[hints->count++] = (KeyHint){key, does};
}

/* Under 3D the direction keys each do something else. */
static void offer_steps(KeyHintList *hints, Game *game)
{
    if (!game_any_is(game, W_3D) || game_any_is(game, W_YOU)) {
        offer(hints, DO_RIGHT, "move");
        return;
    }
    static const Control ORDER[] = {DO_UP, DO_LEFT, DO_RIGHT, DO_DOWN};
    static const char *const DOES[] = {"forward", "turn", "turn", "hand over"};
    for (int i = 0; i < COUNT_OF(ORDER); i++)
        if (screen_shortcut(hints->screen, ORDER[i]))
            hints->list[hints->count++] = (KeyHint){screen_key(hints->screen, ORDER[i]), DOES[i]};
}

static void offer_keys(KeyHintList *hints, const PlayScreen *play)
{
    Game *game = play->session->game;
    if (play->card.inspecting) {
        offer(hints, DO_RIGHT, "look around");
        offer(hints, DO_PAUSE, "back");
        offer(hints, DO_CONFIRM, "walk here");
        offer(hints, DO_RULES, "read it all");
        offer(hints, DO_GLOSSARY, "glossary");
    } else if (game_won(game)) {
        offer(hints, DO_CONFIRM, play->last ? "go on" : "next level");
        offer(hints, DO_UNDO, "undo");
        offer(hints, DO_RESTART, "play again");
        offer(hints, DO_WATCH, "watch");
        offer(hints, DO_PAUSE, "menu");
    } else {
        offer_steps(hints, game);
        if (travel_can_enter(play->session))
            offer(hints, DO_CONFIRM, "go in");
        if (game_any_is(game, W_YOU2))
            offer(hints, DO_RIGHT2, "YOU2");
        if (game->seats > 1)
            offer(hints, DO_SEAT, "player");
        offer(hints, DO_UNDO, "undo");
        offer(hints, DO_RESTART, "restart");
        if (travel_can_go_on(play->session))
            offer(hints, DO_MAP, travel_is_on_map(play->session) ? "go out" : "map");
        offer(hints, DO_HELP, "help");
        offer(hints, DO_PAUSE, play->testing ? "edit" : "menu");
        offer(hints, DO_HINT, "hint");
        offer(hints, DO_WAIT, "wait");
        offer(hints, DO_INSPECT, "inspect");
        offer(hints, DO_GLOSSARY, "glossary");
        offer(hints, DO_ZOOM_IN, "zoom");
    }
}

static void add_status(Buffer *out, const PlayScreen *play)
{
    const Session *session = play->session;
    const Facts *facts = &session->game->facts;
    if (session->attempt.store->error || (session->travel && session->travel->unsaved))
        buffer_puts(out, "NOT SAVED  ");
    if (travel_is_on_map(session)) {
        buffer_puts(out, buffer_text(&play->map.counts));
        return;
    }
    if (session->hints.thinking && !session->hints.checking)
        buffer_puts(out, "thinking...  ");
    if (session->game->seats > 1)
        buffer_printf(out, "player %d  ", play->seat + 1);
    if (facts->bonuses)
        buffer_printf(out, "bonus %d  ", facts->bonuses);
    if (session->par)
        buffer_printf(out, "par %d  ", session->par);
    if (session->best)
        buffer_printf(out, "best %d%s  ", session->best,
                      session->best <= session->par ? ui_symbol(&play->screen->ui, "★", "*") : "");
    buffer_printf(out, "move %d", session_move_count(session));
}

static void add_banner(Buffer *out, const PlayScreen *play)
{
    const Screen *screen = play->screen;
    Game *game = play->session->game;
    session_verdict(out, play->session);
    session_compare_with_par(out, play->session);
    if (!out->length)
        return;
    if (game_won(game) || (play->session->travel && world_outcome_leads_on(game)))
        buffer_printf(out, " Press %s.", screen_key(screen, DO_CONFIRM));
    else if (!game_level_is(game, W_NOUNDO))
        buffer_printf(out, " Press %s to undo.", screen_key(screen, DO_UNDO));
    else if (!game_level_is(game, W_NORESET))
        buffer_printf(out, " Press %s to restart.", screen_key(screen, DO_RESTART));
    else
        buffer_printf(out, " Press %s to start afresh.", screen_key(screen, DO_PAUSE));
}

static void add_score(Buffer *out, const Session *session)
{
    int count = session->win.count;
    buffer_printf(out, "%s in %d %s", session_met_par(session) ? "Par" : "Won", count,
                  count == 1 ? "move" : "moves");
}

void play_screen_draw(PlayScreen *play)
{
    const Screen *screen = play->screen;
    const Session *session = play->session;
    const Game *game = session->game;
    KeyHintList hints = {.screen = screen};
    Buffer status = {0}, banner = {0}, score = {0};
    bool won = game_won(game), has_cursor = play->camera.has_cursor;
    offer_keys(&hints, play);
    add_status(&status, play);
    add_banner(&banner, play);
    map_view_update(&play->map, screen_key(screen, DO_CONFIRM));
    Ink ink = won || (session->travel && world_outcome_leads_on(game)) ? INK_GOOD
              : banner.length                                          ? INK_BAD
                                                                       : INK_WARN;
    if (!banner.length)
        scene_describe_awaited(&banner, session->scene, (1U << game->seats) - 1);
    if (won)
        add_score(&score, session);
    play->camera.marks = play->marks;
    play->camera.mark_count = hint_places_mark(&session->hints.places, session->scene, play->marks);
    BoardPage page = {.title = play->title,
                      .status = status.data,
                      .hints = hints.list,
                      .log = &screen->log,
                      .banner = banner.length ? banner.data : NULL,
                      .banner_ink = ink,
                      .aside_title = play->card.title,
                      .aside = has_cursor ? play->card.text.data : NULL,
                      .effects = &play->effects,
                      .caption = play->map.caption.length ? play->map.caption.data : NULL,
                      .picture = play->map.picture,
                      .has_pictures = travel_is_on_map(session),
                      .note = has_cursor ? NULL : play->card.text.data,
                      .note_ink = play->card.ink,
                      .trophy = session_met_par(session) ? TROPHY_PAR
                                : won                    ? TROPHY_WON
                                                         : TROPHY_NONE,
                      .score = score.data};
    board_page_draw(&screen->ui, &page, session->scene, &play->camera);
    buffer_free(&score);
    buffer_free(&banner);
    buffer_free(&status);
}

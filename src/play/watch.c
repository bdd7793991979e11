#include "play/watch.h"

#include "play/narrate.h"
#include "util/clock.h"
#include "view/board_page.h"

static const int SPEEDS[] = {1, 2, 3, 5, 8, 12, 20, 50, 200}; /* moves a second */

enum { USUAL_SPEED = 3, OPENING_MS = 600 };

typedef struct {
    Screen *screen;
    const LevelFile *file;
    const MoveList *moves;
    Game *game;
    Scene scenes[2]; /* after an even and an odd number of moves */
    int played;

    int speed;
    bool paused;
    int64_t due;
    Camera camera;
    Effects effects;
    Log log;
} Watch;

static Scene *scene_of(Watch *watch)
{
    return &watch->scenes[watch->played & 1];
}

static bool is_over(const Watch *watch)
{
    return watch->played == watch->moves->count || game_won(watch->game);
}

/* Plays from the start, since the moves may hold undos of their own, or forbid them. */
static void seek(Watch *watch, int position)
{
    game_free(watch->game);
    watch->game = xcheck(game_new(&watch->file->level, (GameOptions){.events = true}));
    for (watch->played = 0; watch->played < position && !is_over(watch); watch->played++)
        game_play(watch->game, watch->moves->moves[watch->played]);
    scene_capture(scene_of(watch), watch->game);
    effects_stop(&watch->effects);
    watch->log = (Log){0};
    watch->due = clock_ms() + OPENING_MS;
}

static void step(Watch *watch)
{
    if (is_over(watch))
        return;
    Game *game = watch->game;
    const Scene *before = scene_of(watch);
    game_play(game, watch->moves->moves[watch->played++]);
    scene_capture(scene_of(watch), game);
    log_age(&watch->log);
    narrate_events(log_sink(&watch->log), scene_of(watch), game->events, game->event_count);
    if (watch->screen->config.animation)
        effects_start(&watch->effects, before, scene_of(watch), game->events, game->event_count,
                      game_won(game), clock_ms());
    watch->due = clock_ms() + 1000 / SPEEDS[watch->speed];
}

static void draw(Watch *watch)
{
    const Screen *screen = watch->screen;
    Game *game = watch->game;
    char steps[2 * KEY_NAME], speeds[2 * KEY_NAME];
    snprintf(steps, sizeof steps, "%s/%s", screen_key(screen, DO_LEFT),
             screen_key(screen, DO_RIGHT));
    snprintf(speeds, sizeof speeds, "%s/%s", screen_key(screen, DO_UP),
             screen_key(screen, DO_DOWN));
    const char *toggle = is_over(watch) ? "again" : watch->paused ? "play" : "pause";
    const KeyHint hints[] = {{screen_key(screen, DO_WAIT), toggle},
                             {steps, "step"},
                             {speeds, "speed"},
                             {screen_key(screen, DO_PAUSE), "leave"},
                             {screen_key(screen, DO_RESTART), "rewind"},
                             {0}};
    Buffer banner = {0};
    verdict_format(&banner, scene_of(watch), &game->facts, game_status(game));
    if (!banner.length && is_over(watch))
        buffer_puts(&banner, "The moves end here, without a win.");
    char *title = xprintf("Watching %s", watch->file->name);
    char *status = xprintf("%smove %d of %d  %d a second", watch->paused ? "paused  " : "",
                           watch->played, watch->moves->count, SPEEDS[watch->speed]);
    BoardPage page = {.title = title,
                      .status = status,
                      .hints = hints,
                      .log = &watch->log,
                      .banner = banner.data,
                      .banner_ink = game_won(game) ? INK_GOOD : INK_WARN,
                      .effects = &watch->effects};
    board_page_draw(&screen->ui, &page, scene_of(watch), &watch->camera);
    free(status);
    free(title);
    buffer_free(&banner);
}

static void run_control(Watch *watch, Press press)
{
    Key key = press_navigation(press).key;
    if (key == K_UP || key == K_DOWN) {
        watch->speed = clamped(watch->speed + (key == K_UP ? 1 : -1), 0, COUNT_OF(SPEEDS) - 1);
    } else if (key == K_RIGHT || press.control == DO_REDO) {
        watch->paused = true;
        step(watch);
    } else if (key == K_LEFT || press.control == DO_UNDO) {
        watch->paused = true;
        seek(watch, watch->played - 1);
    } else if (key == K_END) {
        seek(watch, watch->moves->count);
    } else if (key == K_HOME || press.control == DO_RESTART) {
        seek(watch, 0);
    } else if (press.control == DO_WAIT) {
        watch->paused = !watch->paused && !is_over(watch);
        if (is_over(watch))
            seek(watch, 0);
    } else if (press.control == DO_ZOOM_IN || press.control == DO_ZOOM_OUT) {
        camera_zoom(&watch->camera, press.control == DO_ZOOM_IN ? 1 : -1);
    }
}

void play_watch(Screen *screen, const LevelFile *file, const MoveList *moves)
{
    Watch *watch = xcalloc(1, sizeof *watch);
    watch->screen = screen;
    watch->file = file;
    watch->scenes[0].appearance = watch->scenes[1].appearance = &file->appearance;
    watch->moves = moves;
    watch->speed = USUAL_SPEED;
    seek(watch, 0);
    for (Control control = DO_NOTHING;
         control != DO_PAUSE && control != DO_QUIT && !screen->quit;) {
        if (!watch->paused && clock_ms() >= watch->due)
            step(watch);
        int timeout = effects_advance(&watch->effects, clock_ms());
        if (!watch->paused && !is_over(watch))
            timeout = timeout_until(timeout, watch->due);
        draw(watch);
        Press press = screen_wait(screen, timeout);
        control = press.control == DO_CONFIRM && is_over(watch) ? DO_PAUSE : press.control;
        run_control(watch, press);
    }
    scene_free(&watch->scenes[0]);
    scene_free(&watch->scenes[1]);
    game_free(watch->game);
    free(watch);
}

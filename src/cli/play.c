/* isyou play, which is also what no command does; and what replay does under --watch. */
#include "cli/play.h"

#include <string.h>

#include "cli/display_options.h"
#include "play/app.h"
#include "play/plain.h"
#include "play/watch.h"

static void say_again(const Log *log, MessageSink sink)
{
    for (int ago = LOG_LINES - 1; ago >= 0; ago--)
        if (log_message(log, ago))
            say(sink, log_message(log, ago)->ink, "%s", log_message(log, ago)->text);
}

/* `early` holds what the store said before there was anywhere to say it. */
static void play(DisplayFlags *flags, const Catalog *catalog, CatalogPlace place, bool at_once,
                 Log *early)
{
    DisplayOptions display = display_options_read(flags);
    Store *store = catalog->store;
    store->sink = display.screen ? log_sink(&display.screen->log) : printer_sink(&display.printer);
    say_again(early, store->sink);
    if (display.screen) {
        app_run(display.screen, catalog, place, at_once);
        screen_close(display.screen);
    } else {
        plain_run(&display.printer, catalog, place, at_once);
    }
    store->sink = log_sink(early);
}

static int run(const Arguments *arguments)
{
    const char *named = arguments->operands[0], *profile = option_value(arguments, "profile");
    DisplayFlags flags;
    if (option_given(arguments, "kiosk") && named)
        return usage_error(arguments->command, "--kiosk takes no level or pack");
    if (!read_flags(&flags, arguments))
        return EXIT_UNUSABLE;

    Log *early = xcalloc(1, sizeof *early);
    Store store = {.sink = log_sink(early)};
    if (profile || !flags.kiosk) {
        store.folder = store_folder(profile);
        if (!store.folder)
            say(store.sink, INK_WARN, "Nothing is saved, since HOME is not set");
    }
    Catalog catalog;
    CatalogPlace place;
    bool opened = catalog_open(&catalog, &store, named, &place);
    if (opened)
        play(&flags, &catalog, place, named != NULL, early);
    int error = store_close(&store);
    if (error)
        complain("some of your progress could not be saved: %s", strerror(error));
    catalog_close(&catalog);
    buffer_free(&flags.problems);
    free(early);
    return opened ? EXIT_YES : EXIT_UNUSABLE;
}

void watch_moves(const Arguments *arguments, const LevelFile *file, const MoveList *moves)
{
    DisplayFlags flags;
    if (!read_flags(&flags, arguments))
        return;
    DisplayOptions display = display_options_read(&flags);
    if (display.screen) {
        play_watch(display.screen, file, moves);
        screen_close(display.screen);
    } else {
        plain_watch(&display.printer, file, moves);
    }
}

const Command PLAY_COMMAND = {
    .name = "play",
    .operands = "[LEVEL or PACK]",
    .summary = "play, from where you left off",
    .max_operands = 1,
    .options =
        {
            {"plain", NULL, "play line by line, as suits a screen reader"},
            {"ascii", NULL, "draw with ASCII characters alone"},
            {"theme", "NAME", "dark, light, terminal or colourblind"},
            {"profile", "NAME", "keep saves apart, under this name"},
            {"kiosk", NULL, "for visitors: no files, no shell, only a profile's saves"},
        },
    .run = run,
};

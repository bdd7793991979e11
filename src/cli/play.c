/* isyou play, which is also what no command does; and what replay does under --watch. */
#include "cli/play.h"

#include <string.h>

#include "cli/front.h"
#include "play/client.h"
#include "play/plain.h"
#include "play/watch.h"

static void say_again(const Log *log, Voice voice)
{
    for (int ago = LOG_LINES - 1; ago >= 0; ago--)
        if (log_message(log, ago))
            say(voice, log_message(log, ago)->ink, "%s", log_message(log, ago)->text);
}

/* `early` holds what the store said before there was anywhere to say it. */
static void play(Wishes *wishes, const Shelf *shelf, Place place, bool at_once, Log *early)
{
    Front front = front_open(wishes);
    Store *store = shelf->store;
    store->voice =
        front.screen ? voice_into_log(&front.screen->log) : printer_voice(&front.printer);
    say_again(early, store->voice);
    if (front.screen) {
        client_run(front.screen, shelf, place, at_once);
        screen_close(front.screen);
    } else {
        plain_run(&front.printer, shelf, place, at_once);
    }
    store->voice = voice_into_log(early);
}

static int run(const Arguments *arguments)
{
    const char *named = arguments->operands[0], *profile = option_value(arguments, "profile");
    Wishes wishes;
    if (option_given(arguments, "kiosk") && named)
        return usage_error(arguments->command, "--kiosk takes no level or pack");
    if (!read_wishes(&wishes, arguments))
        return EXIT_UNUSABLE;

    Log *early = xcalloc(1, sizeof *early);
    Store store = {.voice = voice_into_log(early)};
    if (profile || !wishes.kiosk) {
        store.folder = store_folder(profile);
        if (!store.folder)
            say(store.voice, INK_WARN, "Nothing is saved, since HOME is not set");
    }
    Shelf shelf;
    Place place;
    bool opened = shelf_open(&shelf, &store, named, &place);
    if (opened)
        play(&wishes, &shelf, place, named != NULL, early);
    int error = store_close(&store);
    if (error)
        complain("some of your progress could not be saved: %s", strerror(error));
    shelf_close(&shelf);
    buffer_free(&wishes.problems);
    free(early);
    return opened ? EXIT_YES : EXIT_UNUSABLE;
}

void watch_moves(const Arguments *arguments, const LevelFile *file, const MoveList *moves)
{
    Wishes wishes;
    if (!read_wishes(&wishes, arguments))
        return;
    Front front = front_open(&wishes);
    if (front.screen) {
        play_watch(front.screen, file, moves);
        screen_close(front.screen);
    } else {
        plain_watch(&front.printer, file, moves);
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

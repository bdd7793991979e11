/* The line-by-line game's loop, and its menus. */
#include "play/plain.h"

#include "play/plain_game.h"
#include "util/text.h"

static void start_menu(PlainGame *plain)
{
    while (plain->choice_count)
        free(plain->choices[--plain->choice_count]);
}

/* Takes over both strings. */
static void offer(PlainGame *plain, char *label, char *command)
{
    *APPEND(plain->choices, plain->choice_count) = command;
    say(plain->sink, INK_TEXT, "%d. %s", plain->choice_count, label);
    free(label);
}

static void close_level(PlainGame *plain)
{
    session_close(plain->session);
    if (plain->file)
        level_file_free(plain->file);
    plain->session = NULL;
    plain->file = NULL;
}

static void open_place(PlainGame *plain)
{
    const Catalog *catalog = plain->catalog;
    char *error = NULL;
    close_level(plain);
    start_menu(plain);
    plain->file = catalog_load(catalog, plain->place, &error);
    if (!plain->file) {
        say(plain->sink, INK_BAD, "This level cannot be opened: %s", error);
        free(error);
        return;
    }
    char *key = catalog_key(catalog, plain->place);
    char *title = catalog_title(catalog, plain->place, plain->file);
    say(plain->sink, INK_TITLE, "%s", title);
    plain->seat = 0;
    plain->session = session_open(plain->file, catalog->store, key, plain->sink);
    plain->session->tell_steps = true;
    plain_show_level(plain);
    free(title);
    free(key);
}

/* Leaves `*index`, which counts from 0, alone if there is no number. */
static bool read_index(const PlainGame *plain, const char *text, int count, int *index)
{
    long long number = *index + 1;
    if (*text && !text_to_integer(text, 1, count, &number)) {
        say(plain->sink, INK_WARN, "Give a number from 1 to %d", count);
        return false;
    }
    *index = (int)number - 1;
    return true;
}

static void play(PlainGame *plain, const char *number)
{
    CatalogPlace *place = &plain->place;
    if (read_index(plain, number, catalog_pack(plain->catalog, *place)->level_count, &place->level))
        open_place(plain);
}

static void levels(PlainGame *plain, const char *number)
{
    const Catalog *catalog = plain->catalog;
    CatalogPlace place = plain->place;
    if (!read_index(plain, number, catalog->library.count, &place.pack))
        return;
    if (place.pack != plain->place.pack) {
        close_level(plain);
        plain->place = catalog_resume(catalog, place.pack);
    }
    const Pack *pack = catalog_pack(catalog, place);
    say(plain->sink, INK_TITLE, "Levels of %s. Type a number:", pack->name);
    start_menu(plain);
    for (place.level = 0; place.level < pack->level_count; place.level++) {
        const PackWorld *world = &pack->worlds[pack->levels[place.level].world];
        if (world->first == place.level && *world->name)
            say(plain->sink, INK_ACCENT, "%s:", world->name);
        LevelProgress standing = catalog_progress(catalog, place);
        char *summary = level_progress_summary(&standing);
        offer(plain,
              xprintf("%s%s%s%s", standing.name, standing.solved ? ", solved" : "",
                      *summary ? ", " : "", summary),
              xprintf("play %d", place.level + 1));
        free(summary);
        level_progress_free(&standing);
    }
}

static void packs(PlainGame *plain, const char *arguments)
{
    (void)arguments;
    const Catalog *catalog = plain->catalog;
    say(plain->sink, INK_TITLE, "Packs. Type a number:");
    start_menu(plain);
    for (int i = 0; i < catalog->library.count; i++) {
        const Pack *pack = catalog->library.packs[i];
        offer(plain,
              xprintf("%s, %d of %d solved", pack->name, catalog_solved_count(catalog, i),
                      pack->level_count),
              xprintf("levels %d", i + 1));
    }
}

static void menu(PlainGame *plain, const char *arguments)
{
    (void)arguments;
    LevelProgress standing = catalog_progress(plain->catalog, plain->place);
    say(plain->sink, INK_TITLE, "Main menu. Type a number:");
    start_menu(plain);
    offer(plain, xprintf("%s %s", standing.started ? "Continue" : "Play", standing.name),
          xstrdup("play"));
    offer(plain, xstrdup("Level select"),
          xstrdup(plain->catalog->library.count > 1 ? "packs" : "levels"));
    offer(plain, xstrdup("Help"), xstrdup("help"));
    offer(plain, xstrdup("Quit"), xstrdup("quit"));
    level_progress_free(&standing);
}

static void next(PlainGame *plain, const char *arguments)
{
    if (catalog_advance(plain->catalog, &plain->place)) {
        open_place(plain);
    } else {
        say(plain->sink, INK_GOOD, "There is no other level left in this pack");
        menu(plain, arguments);
    }
}

static PlainHandler *const MENU_HANDLERS[CONTROL_COUNT] = {
    [DO_NEXT] = next, [DO_PLAY] = play, [DO_LEVELS] = levels, [DO_PACKS] = packs, [DO_MENU] = menu,
};

/* What a line stands for: a number picks from the menu, and Enter alone does the obvious. */
static const char *expand(const PlainGame *plain, const char *line)
{
    long long number;
    if (plain->choices && text_to_integer(line, 1, plain->choice_count, &number))
        return plain->choices[number - 1];
    if (*line)
        return line;
    return !plain->session ? "play" : game_won(plain->session->game) ? "next" : "board";
}

static void run_line(PlainGame *plain, const char *typed)
{
    char *line = xstrdup(expand(plain, typed));
    const char *arguments;
    Control control = control_find_typed(line, MODE_SOLO, &arguments);
    const Session *session = plain->session;
    if (MENU_HANDLERS[control])
        MENU_HANDLERS[control](plain, arguments);
    else if (session && LEVEL_HANDLERS[control])
        LEVEL_HANDLERS[control](plain, arguments);
    else if (session && control == DO_NOTHING)
        plain_play(plain, line);
    else if (!plain_command(&plain->state, session ? session->scene : NULL, control, arguments))
        say(plain->sink, INK_WARN, "No level is open. Type play, menu or help");
    free(line);
}

void plain_run(Printer *printer, const Catalog *catalog, CatalogPlace place, bool at_once)
{
    PlainGame plain = {.state = {printer, MODE_SOLO, false, false},
                       .sink = printer_sink(printer),
                       .catalog = catalog,
                       .place = place};
    say(plain.sink, INK_TEXT,
        "This is isyou. Type moves (u, d, l, r; z undoes), help or quit, then Enter");
    run_line(&plain, at_once ? "play" : "menu");
    Buffer line = {0};
    while (!plain.state.quit && printer_ask(&line))
        run_line(&plain, text_trim(line.data));
    buffer_free(&line);
    close_level(&plain);
    start_menu(&plain);
    free(plain.choices);
}

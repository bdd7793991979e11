/* The line-by-line game's loop, and its menus. */
#include "play/plain.h"

#include "play/plain_game.h"
#include "play/travel.h"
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

/* Afterwards `place` is wherever play in a world has led. */
static void close_level(PlainGame *plain)
{
    session_close(plain->session);
    if (plain->file)
        catalog_end(plain->catalog, &plain->place, plain->file);
    plain->session = NULL;
    plain->file = NULL;
}

/* However the player leaves a won level of a world, their place moves on. */
static void leave_level(PlainGame *plain)
{
    Session *session = plain->session;
    if (session && game_won(session->game) && travel_can_go_on(session))
        travel_go_on(session);
    close_level(plain);
}

/* No level may be open. */
static void open_place(PlainGame *plain)
{
    const Catalog *catalog = plain->catalog;
    char *error = NULL;
    start_menu(plain);
    plain->file = catalog_begin(catalog, plain->place, &error);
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
    catalog_join(catalog, plain->place, plain->session);
    plain_show_level(plain);
    free(title);
    free(key);
}

void plain_follow_world(PlainGame *plain)
{
    close_level(plain);
    open_place(plain);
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
    CatalogPlace place = plain->place;
    if (!read_index(plain, number, pack_entry_count(catalog_pack(plain->catalog, place)),
                    &place.level))
        return;
    close_level(plain);
    plain->place = place;
    open_place(plain);
}

static void offer_level(PlainGame *plain, CatalogPlace place, CatalogRow row)
{
    LevelProgress progress = catalog_progress(plain->catalog, place);
    char *summary = row.is_map ? xstrdup("a map") : level_progress_summary(&progress);
    if (row.locked)
        say(plain->sink, INK_DIM, "%s is locked", progress.name);
    else
        offer(plain,
              xprintf("%s%s%s%s", progress.name, progress.solved ? ", solved" : "",
                      *summary ? ", " : "", summary),
              xprintf("play %d", place.level + 1));
    free(summary);
    level_progress_free(&progress);
}

static void levels(PlainGame *plain, const char *number)
{
    const Catalog *catalog = plain->catalog;
    CatalogPlace place = plain->place;
    if (!read_index(plain, number, catalog->library.count, &place.pack))
        return;
    if (place.pack != plain->place.pack) {
        leave_level(plain);
        plain->place = catalog_resume(catalog, place.pack);
    }
    const Pack *pack = catalog_pack(catalog, place);
    say(plain->sink, INK_TITLE, "Levels of %s. Type a number:", pack->name);
    start_menu(plain);
    int count;
    CatalogRow *rows = catalog_rows(catalog, place.pack, &count);
    for (int i = 0; i < count; i++) {
        if (rows[i].heading)
            say(plain->sink, INK_ACCENT, "%s:", rows[i].heading);
        offer_level(plain, (CatalogPlace){place.pack, rows[i].level}, rows[i]);
    }
    free(rows);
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
    LevelProgress progress = catalog_progress(plain->catalog, plain->place);
    say(plain->sink, INK_TITLE, "Main menu. Type a number:");
    start_menu(plain);
    offer(plain, xprintf("%s %s", progress.started ? "Continue" : "Play", progress.name),
          xstrdup("play"));
    offer(plain, xstrdup("Level select"),
          xstrdup(plain->catalog->library.count > 1 ? "packs" : "levels"));
    offer(plain, xstrdup("Help"), xstrdup("help"));
    offer(plain, xstrdup("Quit"), xstrdup("quit"));
    level_progress_free(&progress);
}

static void go_to_map(PlainGame *plain, const char *arguments)
{
    (void)arguments;
    Session *session = plain->session;
    Travel *travel = catalog_travel(plain->catalog, plain->place.pack);
    if (!travel) {
        say(plain->sink, INK_DIM, "This pack has no map");
    } else if (!session) {
        travel_to_map(travel);
        plain->place = catalog_resume(plain->catalog, plain->place.pack);
        open_place(plain);
    } else {
        Buffer text = {0};
        if (world_is_ending(travel->world, session->game)) {
            say(plain->sink, INK_GOOD, "The End!");
            travel_describe_ending(&text, travel);
            buffer_putc(&text, '\n');
            printer_prose(plain->state.printer, &text);
        }
        if (travel_go_on(session))
            plain_follow_world(plain);
    }
}

static void restore(PlainGame *plain, const char *number)
{
    Session *session = plain->session;
    if (!session || !travel_can_restore(session)) {
        say(plain->sink, INK_DIM, "No level of the world that you are in is transformed");
        return;
    }
    int count, index = 0, *transformed = travel_transformed(session->travel, &count);
    if (!*number) {
        say(plain->sink, INK_TITLE, "Make which a level again? Type a number:");
        start_menu(plain);
        for (int i = 0; i < count; i++) {
            Buffer label = {0};
            travel_describe_transformed(&label, session->travel, transformed[i]);
            offer(plain, buffer_take(&label), xprintf("restore %d", i + 1));
        }
    } else if (read_index(plain, number, count, &index)) {
        travel_restore(session, transformed[index]);
        plain_follow_world(plain);
    }
    free(transformed);
}

/* From a map, an ending or a transformation, the world decides what is next. */
static bool world_leads(const PlainGame *plain)
{
    const Session *session = plain->session;
    if (plain->place.level >= catalog_pack(plain->catalog, plain->place)->level_count)
        return true;
    return session && session->travel &&
           (session->game->facts.outcome == OUTCOME_TRANSFORMED ||
            world_is_ending(session->travel->world, session->game));
}

static void next(PlainGame *plain, const char *arguments)
{
    CatalogPlace place = plain->place;
    if (world_leads(plain)) {
        go_to_map(plain, arguments);
    } else if (catalog_advance(plain->catalog, &place)) {
        close_level(plain);
        plain->place = place;
        open_place(plain);
    } else {
        say(plain->sink, INK_GOOD, "There is no other level left in this pack");
        menu(plain, arguments);
    }
}

static PlainHandler *const MENU_HANDLERS[CONTROL_COUNT] = {
    [DO_NEXT] = next, [DO_PLAY] = play,     [DO_LEVELS] = levels,   [DO_PACKS] = packs,
    [DO_MENU] = menu, [DO_MAP] = go_to_map, [DO_RESTORE] = restore,
};

/* What a line stands for: a number picks from the menu, and an empty line is the default command.
 */
static const char *expand(const PlainGame *plain, const char *line)
{
    long long number;
    if (plain->choices && text_to_integer(line, 1, plain->choice_count, &number))
        return plain->choices[number - 1];
    if (*line)
        return line;
    const Session *session = plain->session;
    if (!session)
        return "play";
    if (session->travel && world_outcome_leads_on(session->game))
        return "map";
    if (game_won(session->game))
        return "next";
    return travel_can_enter(session) ? "wait" : "board";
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
    leave_level(&plain);
    start_menu(&plain);
    free(plain.choices);
}

/* The line-by-line game's loop, and its menus. */
#include "play/plain.h"

#include <string.h>
#include <strings.h>

#include "play/describe.h"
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

/* A word's own meaning, or else every meaning that mentions the text. */
static void word(PlainGame *plain, const char *text)
{
    char *sought = text_lower(xstrdup(text));
    Word exact = word_find(NULL, sought);
    int found = 0;
    for (Word each = W_NONE + 1; each < (Word)FIRST_OWN_WORD; each++) {
        if (!word_meaning(each) || (word_meaning(exact) && each != exact))
            continue;
        char *name = text_upper(xstrdup(word_name(NULL, each)));
        char *haystack = text_lower(xprintf("%s %s", name, word_meaning(each)));
        if (strstr(haystack, sought) && ++found)
            say(plain->sink, INK_TEXT, "%s, %s: %s", name, word_role(each), word_meaning(each));
        free(haystack);
        free(name);
    }
    if (!found)
        say(plain->sink, INK_WARN, "No word matches");
    free(sought);
}

static void brief(PlainGame *plain, const char *arguments)
{
    (void)arguments;
    plain->brief = !plain->brief;
    say(plain->sink, INK_TEXT, "The board is printed %s",
        plain->brief ? "only when you ask for it" : "after each line of moves");
}

static void quit(PlainGame *plain, const char *arguments)
{
    (void)arguments;
    plain->quit = true;
}

static void help(PlainGame *plain, const char *arguments);

static const Verb MENU_VERBS[] = {
    {"brief", "", "stop or start printing the board after moves", brief},
    {"word", " TEXT", "look up a word in the glossary", word},
    {"next", "", "go to the next level", next},
    {"play", " NUMBER", "go to a level of this pack", play},
    {"levels", "", "choose a level", levels},
    {"packs", "", "choose a pack", packs},
    {"menu", "", "the main menu", menu},
    {"help", "", "this help", help},
    {"quit", "", "leave the game", quit},
    {0},
};

static const Verb *const VERB_LISTS[] = {LEVEL_VERBS, MENU_VERBS};

static void help(PlainGame *plain, const char *arguments)
{
    (void)arguments;
    MessageSink sink = plain->sink;
    RulesetId ruleset = plain->session ? plain->file->level.rules : RULES_WORDS;
    say(sink, INK_TEXT, "%s", how_to_play(ruleset));
    say(sink, INK_TEXT, "Moves: up, down, left, right, wait, undo, redo and restart");
    say(sink, INK_TEXT, "Or, for short: u, d, l, r, w, z, y and x. A count may follow, as in r3u2");
    say(sink, INK_TEXT, "The signs ^ v < > move YOU2, and @2 changes player in a co-op level");
    for (int i = 0; i < COUNT_OF(VERB_LISTS); i++)
        for (const Verb *verb = VERB_LISTS[i]; verb->name; verb++)
            say(sink, INK_TEXT, "%s%s: %s", verb->name, verb->arguments, verb->does);
}

static const Verb *find_verb(const Verb *verbs, const char *line)
{
    size_t length = strcspn(line, " \t");
    for (; verbs->name; verbs++)
        if (strlen(verbs->name) == length && strncasecmp(line, verbs->name, length) == 0)
            return verbs;
    return NULL;
}

/* What a line stands for: a number picks from the menu, and Enter alone does the obvious. */
static const char *expand(const PlainGame *plain, const char *line)
{
    long long number;
    if (plain->choices && text_to_integer(line, 1, plain->choice_count, &number))
        return plain->choices[number - 1];
    if (strcmp(line, "?") == 0 || strcasecmp(line, "q") == 0)
        return *line == '?' ? "help" : "quit";
    if (*line)
        return line;
    return !plain->session ? "play" : game_won(plain->session->game) ? "next" : "board";
}

static void obey(PlainGame *plain, const char *typed)
{
    char *line = xstrdup(expand(plain, typed));
    const Verb *verb = find_verb(MENU_VERBS, line);
    if (!verb && plain->session)
        verb = find_verb(LEVEL_VERBS, line);
    if (verb)
        verb->run(plain, text_skip_blanks(line + strlen(verb->name)));
    else if (plain->session)
        plain_play(plain, line);
    else
        say(plain->sink, INK_WARN, "No level is open. Type play, menu or help");
    free(line);
}

void plain_run(Printer *printer, const Catalog *catalog, CatalogPlace place, bool at_once)
{
    PlainGame plain = {
        .printer = printer, .sink = printer_sink(printer), .catalog = catalog, .place = place};
    say(plain.sink, INK_TEXT,
        "This is isyou. Type moves (u, d, l, r; z undoes), help or quit, then Enter");
    obey(&plain, at_once ? "play" : "menu");
    Buffer line = {0};
    while (!plain.quit && printer_ask(&line))
        obey(&plain, text_trim(line.data));
    buffer_free(&line);
    close_level(&plain);
    start_menu(&plain);
    free(plain.choices);
}

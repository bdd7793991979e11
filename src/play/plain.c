/* The line-by-line game's loop, and its menus. */
#include "play/plain.h"

#include <string.h>
#include <strings.h>

#include "play/describe.h"
#include "play/dialogue.h"
#include "util/text.h"

static void start_menu(Dialogue *dialogue)
{
    while (dialogue->choice_count)
        free(dialogue->choices[--dialogue->choice_count]);
}

/* Takes over both strings. */
static void offer(Dialogue *dialogue, char *label, char *command)
{
    *APPEND(dialogue->choices, dialogue->choice_count) = command;
    say(dialogue->voice, INK_TEXT, "%d. %s", dialogue->choice_count, label);
    free(label);
}

static void close_level(Dialogue *dialogue)
{
    session_close(dialogue->session);
    if (dialogue->file)
        level_file_free(dialogue->file);
    dialogue->session = NULL;
    dialogue->file = NULL;
}

static void open_place(Dialogue *dialogue)
{
    const Shelf *shelf = dialogue->shelf;
    char *error = NULL;
    close_level(dialogue);
    start_menu(dialogue);
    dialogue->file = shelf_load(shelf, dialogue->place, &error);
    if (!dialogue->file) {
        say(dialogue->voice, INK_BAD, "This level cannot be opened: %s", error);
        free(error);
        return;
    }
    char *key = shelf_key(shelf, dialogue->place);
    char *title = shelf_title(shelf, dialogue->place, dialogue->file);
    say(dialogue->voice, INK_TITLE, "%s", title);
    dialogue->seat = 0;
    dialogue->session = session_open(dialogue->file, shelf->store, key, dialogue->voice);
    dialogue->session->tell_steps = true;
    dialogue_show_level(dialogue);
    free(title);
    free(key);
}

/* Leaves `*index`, which counts from 0, alone if there is no number. */
static bool read_index(const Dialogue *dialogue, const char *text, int count, int *index)
{
    long long number = *index + 1;
    if (*text && !text_to_integer(text, 1, count, &number)) {
        say(dialogue->voice, INK_WARN, "Give a number from 1 to %d", count);
        return false;
    }
    *index = (int)number - 1;
    return true;
}

static void play(Dialogue *dialogue, const char *number)
{
    Place *place = &dialogue->place;
    if (read_index(dialogue, number, shelf_pack(dialogue->shelf, *place)->level_count,
                   &place->level))
        open_place(dialogue);
}

static void levels(Dialogue *dialogue, const char *number)
{
    const Shelf *shelf = dialogue->shelf;
    Place place = dialogue->place;
    if (!read_index(dialogue, number, shelf->library.count, &place.pack))
        return;
    if (place.pack != dialogue->place.pack) {
        close_level(dialogue);
        dialogue->place = shelf_resume(shelf, place.pack);
    }
    const Pack *pack = shelf_pack(shelf, place);
    say(dialogue->voice, INK_TITLE, "Levels of %s. Type a number:", pack->name);
    start_menu(dialogue);
    for (place.level = 0; place.level < pack->level_count; place.level++) {
        const World *world = &pack->worlds[pack->levels[place.level].world];
        if (world->first == place.level && *world->name)
            say(dialogue->voice, INK_ACCENT, "%s:", world->name);
        Standing standing = shelf_standing(shelf, place);
        char *summary = standing_summary(&standing);
        offer(dialogue,
              xprintf("%s%s%s%s", standing.name, standing.solved ? ", solved" : "",
                      *summary ? ", " : "", summary),
              xprintf("play %d", place.level + 1));
        free(summary);
        standing_free(&standing);
    }
}

static void packs(Dialogue *dialogue, const char *arguments)
{
    (void)arguments;
    const Shelf *shelf = dialogue->shelf;
    say(dialogue->voice, INK_TITLE, "Packs. Type a number:");
    start_menu(dialogue);
    for (int i = 0; i < shelf->library.count; i++) {
        const Pack *pack = shelf->library.packs[i];
        offer(dialogue,
              xprintf("%s, %d of %d solved", pack->name, shelf_solved_count(shelf, i),
                      pack->level_count),
              xprintf("levels %d", i + 1));
    }
}

static void menu(Dialogue *dialogue, const char *arguments)
{
    (void)arguments;
    Standing standing = shelf_standing(dialogue->shelf, dialogue->place);
    say(dialogue->voice, INK_TITLE, "Main menu. Type a number:");
    start_menu(dialogue);
    offer(dialogue, xprintf("%s %s", standing.started ? "Continue" : "Play", standing.name),
          xstrdup("play"));
    offer(dialogue, xstrdup("Level select"),
          xstrdup(dialogue->shelf->library.count > 1 ? "packs" : "levels"));
    offer(dialogue, xstrdup("Help"), xstrdup("help"));
    offer(dialogue, xstrdup("Quit"), xstrdup("quit"));
    standing_free(&standing);
}

static void next(Dialogue *dialogue, const char *arguments)
{
    if (shelf_advance(dialogue->shelf, &dialogue->place)) {
        open_place(dialogue);
    } else {
        say(dialogue->voice, INK_GOOD, "There is no other level left in this pack");
        menu(dialogue, arguments);
    }
}

/* A word's own meaning, or else every meaning that mentions the text. */
static void word(Dialogue *dialogue, const char *text)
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
            say(dialogue->voice, INK_TEXT, "%s, %s: %s", name, word_role(each), word_meaning(each));
        free(haystack);
        free(name);
    }
    if (!found)
        say(dialogue->voice, INK_WARN, "No word matches");
    free(sought);
}

static void brief(Dialogue *dialogue, const char *arguments)
{
    (void)arguments;
    dialogue->brief = !dialogue->brief;
    say(dialogue->voice, INK_TEXT, "The board is printed %s",
        dialogue->brief ? "only when you ask for it" : "after each line of moves");
}

static void quit(Dialogue *dialogue, const char *arguments)
{
    (void)arguments;
    dialogue->quit = true;
}

static void help(Dialogue *dialogue, const char *arguments);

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

static void help(Dialogue *dialogue, const char *arguments)
{
    (void)arguments;
    Voice voice = dialogue->voice;
    RulesetId ruleset = dialogue->session ? dialogue->file->level.rules : RULES_WORDS;
    say(voice, INK_TEXT, "%s", how_to_play(ruleset));
    say(voice, INK_TEXT, "Moves: up, down, left, right, wait, undo, redo and restart");
    say(voice, INK_TEXT,
        "Or, for short: u, d, l, r, w, z, y and x. A count may follow, as in r3u2");
    say(voice, INK_TEXT, "The signs ^ v < > move YOU2, and @2 changes player in a co-op level");
    for (int i = 0; i < COUNT_OF(VERB_LISTS); i++)
        for (const Verb *verb = VERB_LISTS[i]; verb->name; verb++)
            say(voice, INK_TEXT, "%s%s: %s", verb->name, verb->arguments, verb->does);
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
static const char *expand(const Dialogue *dialogue, const char *line)
{
    long long number;
    if (dialogue->choices && text_to_integer(line, 1, dialogue->choice_count, &number))
        return dialogue->choices[number - 1];
    if (strcmp(line, "?") == 0 || strcasecmp(line, "q") == 0)
        return *line == '?' ? "help" : "quit";
    if (*line)
        return line;
    return !dialogue->session ? "play" : game_won(dialogue->session->game) ? "next" : "board";
}

static void obey(Dialogue *dialogue, const char *typed)
{
    char *line = xstrdup(expand(dialogue, typed));
    const Verb *verb = find_verb(MENU_VERBS, line);
    if (!verb && dialogue->session)
        verb = find_verb(LEVEL_VERBS, line);
    if (verb)
        verb->run(dialogue, text_skip_blanks(line + strlen(verb->name)));
    else if (dialogue->session)
        dialogue_play(dialogue, line);
    else
        say(dialogue->voice, INK_WARN, "No level is open. Type play, menu or help");
    free(line);
}

void plain_run(Printer *printer, const Shelf *shelf, Place place, bool at_once)
{
    Dialogue dialogue = {
        .printer = printer, .voice = printer_voice(printer), .shelf = shelf, .place = place};
    say(dialogue.voice, INK_TEXT,
        "This is isyou. Type moves (u, d, l, r; z undoes), help or quit, then Enter");
    obey(&dialogue, at_once ? "play" : "menu");
    Buffer line = {0};
    while (!dialogue.quit && printer_ask(&line))
        obey(&dialogue, text_trim(line.data));
    buffer_free(&line);
    close_level(&dialogue);
    start_menu(&dialogue);
    free(dialogue.choices);
}

#include "play/plain_commands.h"

#include <string.h>
#include <strings.h>

#include "format/moves.h"
#include "play/describe.h"
#include "play/transcript.h"
#include "util/text.h"

void plain_spell_moves(Buffer *out, const char *line)
{
    static const char *const arrows[] = {"\033[C", "\033[A", "\033[D", "\033[B"};
    while (*line) {
        size_t used = 1;
        char letter = *line;
        for (Control control = 0; control <= DO_RESTART && used == 1; control++) {
            const char *name = CONTROLS[control].name;
            if (control <= DO_DOWN && strncmp(line, arrows[control], strlen(arrows[control])) == 0)
                name = arrows[control];
            bool is_second = control_is_step(control) && control > DO_DOWN;
            if (!is_second && strncasecmp(line, name, strlen(name)) == 0) {
                used = strlen(name);
                letter = ACTION_LETTERS[control];
            }
        }
        buffer_putc(out, letter);
        line += used;
    }
}

bool plain_read_cell(MessageSink sink, const Scene *scene, const char *arguments, int *x, int *y)
{
    char *end;
    long column = strtol(arguments, &end, 10), row = strtol(end + strspn(end, ", "), &end, 10);
    if (*end || column < 1 || column > scene->width || row < 1 || row > scene->height) {
        say(sink, INK_WARN, "Give a column from 1 to %d, then a row from 1 to %d", scene->width,
            scene->height);
        return false;
    }
    *x = (int)column - 1;
    *y = (int)row - 1;
    return true;
}

/* A word's own meaning, or else every meaning that mentions the text. */
static void look_up(MessageSink sink, const char *text)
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
            say(sink, INK_TEXT, "%s, %s: %s", name, word_role(each), word_meaning(each));
        free(haystack);
        free(name);
    }
    if (!found)
        say(sink, INK_WARN, "No word matches");
    free(sought);
}

static void add_help(Buffer *out, PlayMode mode, const Scene *scene)
{
    bool solo = mode == MODE_SOLO;
    buffer_printf(out, "%s\n",
                  solo ? how_to_play(scene ? scene->ruleset : RULES_WORDS) : HOW_TO_PLAY_TOGETHER);
    buffer_printf(out, "Moves: up, down, left, right, wait, undo%s and restart.\n",
                  solo ? ", redo" : "");
    buffer_printf(out, "Or, for short: u, d, l, r, w, z%s and x. A count may follow, as in r3u2.\n",
                  solo ? ", y" : "");
    buffer_printf(out, "The signs ^ v < > move YOU2%s.\n",
                  solo ? ", and @2 changes player in a co-op level" : "");
    control_list_typed(out, mode);
}

void plain_show_position(Printer *printer, const Scene *scene)
{
    Buffer text = {0};
    transcript_grid(&text, scene);
    transcript_rules(&text, scene);
    transcript_players(&text, scene);
    printer_prose(printer, &text);
}

bool plain_command(PlainState *state, const Scene *scene, Control control, const char *arguments)
{
    MessageSink sink = printer_sink(state->printer);
    Buffer text = {0};
    if (control == DO_HELP) {
        add_help(&text, state->mode, scene);
    } else if (control == DO_GLOSSARY) {
        look_up(sink, arguments);
    } else if (control == DO_QUIT) {
        state->quit = true;
    } else if (control == DO_BRIEF) {
        state->brief = !state->brief;
        say(sink, INK_TEXT, "The board is printed %s",
            state->brief ? "only when you ask for it" : "after each line of moves");
    } else if (scene && control == DO_BOARD) {
        plain_show_position(state->printer, scene);
    } else if (scene && control == DO_LOOK) {
        transcript_rows(&text, scene);
        transcript_players(&text, scene);
    } else if (scene && control == DO_RULES) {
        transcript_rules(&text, scene);
    } else {
        return false;
    }
    printer_prose(state->printer, &text);
    return true;
}

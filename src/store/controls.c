#include "store/controls.h"

#include <string.h>
#include <strings.h>

#include "util/text.h"

_Static_assert((int)DO_RESTART == (int)ACT_RESTART, "a move's control is its action");
_Static_assert((int)DO_NOTHING <= MAX_CONTROLS && (int)EDIT_NOTHING <= MAX_CONTROLS,
               "each has room for keys");

#define SAME ""

const ControlInfo CONTROLS[DO_NOTHING + 1] = {
#define KEY(id, name, typed, solo, coop, ...) {name, NULL, {__VA_ARGS__}},
#define TYPED(...)
#include "store/commands.def"
#undef KEY
#undef TYPED
};

static const struct {
    Control control;
    const char *typed, *help[MODE_COOP + 1];
} PLAY_COMMANDS[] = {
#define KEY(id, name, typed, solo, coop, ...) TYPED(id, typed, solo, coop)
#define TYPED(id, typed, solo, coop) {DO_##id, typed, {solo, coop}},
#include "store/commands.def"
#undef KEY
#undef TYPED
};

static const struct {
    const char *word;
    Control control;
} ALIASES[] = {{"?", DO_HELP}, {"q", DO_QUIT}, {"t", DO_CHAT}, {"rows", DO_LOOK}};

const char *control_help(Control control, PlayMode mode)
{
    for (int i = 0; i < COUNT_OF(PLAY_COMMANDS); i++) {
        const char *const *help = PLAY_COMMANDS[i].help;
        if (PLAY_COMMANDS[i].control == control)
            return help[mode] && !*help[mode] ? help[MODE_SOLO] : help[mode];
    }
    return NULL;
}

void control_list_typed(Buffer *out, PlayMode mode)
{
    for (int i = 0; i < COUNT_OF(PLAY_COMMANDS); i++)
        if (PLAY_COMMANDS[i].typed && PLAY_COMMANDS[i].help[mode])
            buffer_printf(out, "%s\t%s.\n", PLAY_COMMANDS[i].typed,
                          control_help(PLAY_COMMANDS[i].control, mode));
}

static bool same_first_word(const char *a, const char *b)
{
    size_t length = strcspn(a, " \t");
    return strcspn(b, " \t") == length && strncasecmp(a, b, length) == 0;
}

Control control_find_typed(const char *line, PlayMode mode, const char **arguments)
{
    *arguments = text_skip_blanks(line + strcspn(line, " \t"));
    for (int i = 0; i < COUNT_OF(PLAY_COMMANDS); i++)
        if (PLAY_COMMANDS[i].typed && PLAY_COMMANDS[i].help[mode] &&
            same_first_word(line, PLAY_COMMANDS[i].typed))
            return PLAY_COMMANDS[i].control;
    for (int i = 0; i < COUNT_OF(ALIASES); i++)
        if (same_first_word(line, ALIASES[i].word) && control_help(ALIASES[i].control, mode))
            return ALIASES[i].control;
    return DO_NOTHING;
}

const ControlInfo EDIT_CONTROLS[EDIT_NOTHING + 1] = {
#define EDIT(id, name, does, ...) {name, does, {__VA_ARGS__}},
#include "store/edit_controls.def"
#undef EDIT
};

/* What a key or a typed command can do, in play and in the editor. */
#ifndef STORE_CONTROLS_H
#define STORE_CONTROLS_H

#include "engine/game.h"
#include "store/bindings.h"

/* The commands of commands.def. The first twelve equal their Action. Those before DO_NOTHING have
 * keys, and those after it are only typed. */
// clang-format off
typedef enum {
#define KEY(id, ...) DO_##id,
#define TYPED(id, ...)
#include "store/commands.def"
#undef KEY
#undef TYPED
    DO_NOTHING,
#define KEY(id, ...)
#define TYPED(id, ...) DO_##id,
#include "store/commands.def"
#undef KEY
#undef TYPED
    CONTROL_COUNT
} Control;
// clang-format on

typedef enum { MODE_SOLO, MODE_COOP } PlayMode;

/* The command's line in the help; NULL if that mode does not offer it. */
const char *control_help(Control control, PlayMode mode);

/* Adds a line of help for each command that can be typed. */
void control_list_typed(Buffer *out, PlayMode mode);

/* The command that a typed line begins with, or DO_NOTHING; `*arguments` is the rest. */
Control control_find_typed(const char *line, PlayMode mode, const char **arguments);

typedef enum {
#define EDIT(id, ...) EDIT_##id,
#include "store/edit_controls.def"
#undef EDIT
    EDIT_NOTHING
} EditControl;

extern const ControlInfo CONTROLS[DO_NOTHING + 1];
extern const ControlInfo EDIT_CONTROLS[EDIT_NOTHING + 1];

static inline bool control_is_move(Control control)
{
    return control <= DO_RESTART;
}

static inline bool control_is_step(Control control)
{
    return control <= DO_DOWN2;
}

/* For a control that is a move. The second keys act as the first unless something is YOU2. */
static inline Action control_action(Control control, bool has_you2)
{
    return (Action)(control_is_step(control) && !has_you2 ? control & 3 : control);
}

#endif

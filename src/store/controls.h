/* What a key can do, in play and in the editor. */
#ifndef STORE_CONTROLS_H
#define STORE_CONTROLS_H

#include "engine/game.h"
#include "store/bindings.h"

/* The first twelve equal their Action. */
typedef enum {
    DO_RIGHT,
    DO_UP,
    DO_LEFT,
    DO_DOWN,
    DO_RIGHT2,
    DO_UP2,
    DO_LEFT2,
    DO_DOWN2,
    DO_WAIT,
    DO_UNDO,
    DO_REDO,
    DO_RESTART,
    DO_CONFIRM,
    DO_PAUSE,
    DO_HELP,
    DO_HINT,
    DO_INSPECT,
    DO_RULES,
    DO_GLOSSARY,
    DO_MESSAGES,
    DO_ZOOM_IN,
    DO_ZOOM_OUT,
    DO_WATCH,
    DO_SEAT,
    DO_CHAT,
    DO_REPAINT,
    DO_QUIT,
    DO_NOTHING
} Control;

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

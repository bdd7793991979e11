/* What each key does. */
#ifndef STORE_BINDINGS_H
#define STORE_BINDINGS_H

#include "engine/game.h"
#include "term/key.h"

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

enum { CONTROL_COUNT = DO_NOTHING, MAX_BOUND = 8 };

typedef struct {
    const char *name; /* in the config file */
    const char *does; /* in the help */
    Key usual[MAX_BOUND];
} ControlInfo;

extern const ControlInfo CONTROLS[CONTROL_COUNT];

/* A key does at most one thing. */
typedef struct {
    struct {
        Key keys[MAX_BOUND];
        int count;
        char label[KEY_NAME];
    } of[CONTROL_COUNT];
} Bindings;

void bindings_reset(Bindings *bindings); /* to the usual keys */
void bindings_clear(Bindings *bindings, Control control);

/* Takes the key from whatever it did before. False if the control has all that it can. */
bool bindings_add(Bindings *bindings, Control control, Key key);

/* A capital that is not bound acts as its small letter, in case of Caps Lock. */
Control bindings_find(const Bindings *bindings, Key key);

/* The name of the control's first key, for hints on screen; "(none)" if it has no key. */
const char *bindings_label(const Bindings *bindings, Control control);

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

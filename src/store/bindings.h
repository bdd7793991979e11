/* Which keys work each of a table of controls. A control is its index in that table. */
#ifndef STORE_BINDINGS_H
#define STORE_BINDINGS_H

#include "term/key.h"
#include "util/buffer.h"

enum { MAX_CONTROLS = 64, MAX_BOUND = 8 };

/* A table of these ends with one that has no name, whose index stands for no control. */
typedef struct {
    const char *name; /* in the config file */
    const char *does; /* in the editor's help; play has control_help */
    Key usual[MAX_BOUND];
} ControlInfo;

/* A key does at most one thing. */
typedef struct {
    const ControlInfo *controls;
    int count;
    struct {
        Key keys[MAX_BOUND];
        int count;
        char label[KEY_NAME];
    } of[MAX_CONTROLS];
} Bindings;

void bindings_reset(Bindings *bindings, const ControlInfo *controls); /* to their usual keys */
void bindings_clear(Bindings *bindings, int control);

/* Takes the key from whatever it did before. False if the control has all that it can. */
bool bindings_add(Bindings *bindings, int control, Key key);

/* A capital that is not bound acts as its small letter, in case of Caps Lock. */
int bindings_find(const Bindings *bindings, Key key);

/* The name of the control's first key, for hints on screen; "(none)" if it has no key. */
const char *bindings_label(const Bindings *bindings, int control);

/* Adds the names of all its keys, between spaces. */
void bindings_list(Buffer *out, const Bindings *bindings, int control);

Key bindings_first(const Bindings *bindings, int control); /* K_NONE if it has none */

enum { STEP_KEYS_SIZE = 4 * KEY_NAME };

/* Names the keys of four controls in the order of Dir: "Arrows", "wasd". Returns `label`. */
const char *bindings_step_keys(const Bindings *bindings, int first, char label[STEP_KEYS_SIZE]);

#endif

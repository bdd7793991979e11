/* The user's config file: how the game looks, and what the keys do. */
#ifndef STORE_CONFIG_H
#define STORE_CONFIG_H

#include "format/diagnostics.h"
#include "store/controls.h"
#include "view/ui.h"

enum { CONFIG_FORMAT = 1 };

typedef enum { IDLE_MOTION_AUTO, IDLE_MOTION_ON, IDLE_MOTION_OFF, IDLE_MOTION_COUNT } IdleMotion;

extern const char *const IDLE_MOTION_NAMES[IDLE_MOTION_COUNT];

typedef struct {
    Theme theme;
    bool ascii;
    bool animation;
    IdleMotion idle_motion; /* auto is on, except over SSH */
    bool bell;
    bool mouse;
    Bindings keys, editor_keys;
} Config;

/* Both always fill in `config`: a line with a mistake is reported and has no effect. */
void config_parse(Config *config, const void *bytes, size_t length, Diagnostics *diagnostics);
/* Reads the user's file, if there is one. `problems` gains a line, safe to show, for each. */
void config_load(Config *config, Buffer *problems);

char *config_path(void); /* a new string, or NULL for a user with no home */

/* Adds a whole file that says what `config` does. */
void config_format(Buffer *out, const Config *config);

/* Changes one setting in the user's file, keeping every other line. Returns 0 or an errno. */
int config_store(const char *setting, const char *value);

bool theme_parse(const char *name, Theme *theme);

#endif

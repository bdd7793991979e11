/* Commands, and the options that they take. Each command has a file, and a row in main.c. */
#ifndef CLI_COMMAND_H
#define CLI_COMMAND_H

#include <limits.h>
#include <stdbool.h>

#include "util/message.h"

enum { MAX_OPTIONS = 16, ANY_NUMBER = INT_MAX };

typedef struct {
    const char *name;     /* without its dashes */
    const char *argument; /* as help shows it, such as "SECONDS"; NULL for a flag */
    const char *help;
} Option;

typedef struct Command Command;

typedef struct {
    const Command *command;
    const char *values[MAX_OPTIONS];
    char **operands; /* followed by NULL */
    int operand_count;
} Arguments;

struct Command {
    const char *name;
    const char *operands; /* as help shows them: "LEVEL [MOVES]" */
    const char *summary;  /* a few words, in lower case, for the list of commands */
    const char *details;  /* optional lines for its own help, each ending in '\n' */
    int min_operands, max_operands;
    Option options[MAX_OPTIONS];
    int (*run)(const Arguments *arguments); /* returns the exit status; main flushes stdout */
};

/* Parses the words after the command's name, and runs it or answers --help. Options may come
 * anywhere before "--", as "--time 5" or "--time=5". */
int command_run(const Command *command, int count, char **words);

const char *option_value(const Arguments *arguments, const char *name); /* NULL if not given */
bool option_given(const Arguments *arguments, const char *name);

/* These leave `*value` alone if the option was not given, and complain and return false if it is
 * not a number in the range. */
bool option_integer(const Arguments *arguments, const char *name, int min, int max, int *value);
bool option_number(const Arguments *arguments, const char *name, double min, double max,
                   double *value);

/* Complains, points to the command's help, and returns EXIT_UNUSABLE. */
int usage_error(const Command *command, const char *format, ...) PRINTF_LIKE(2, 3);

bool command_knows_option(const Command *command, const char *word); /* such as "--time=5" */
void command_print_options(const Command *command);
int command_print_help(const Command *command); /* returns EXIT_YES */

/* Flushes standard output; a closed pipe or a full disk is fatal. */
void flush_output(void);

/* Whether a path is unused, an empty folder, or may be written over by --force; complains if not.
 */
bool destination_is_free(const char *destination, const Arguments *arguments);

extern const Command PLAY_COMMAND, REPLAY_COMMAND, CHECK_COMMAND, SOLVE_COMMAND, IMPORT_COMMAND,
    EXPORT_COMMAND, EDIT_COMMAND, SHARE_COMMAND, GENERATE_COMMAND, SERVE_COMMAND, JOIN_COMMAND,
    WINS_COMMAND, CONFIG_COMMAND;

#endif

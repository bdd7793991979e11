/* Picks the command. */
#include <signal.h>
#include <string.h>
#include <unistd.h>

#include "cli/command.h"
#include "format/library.h"
#include "import/load.h"
#include "util/build.h"
#include "util/file.h"
#include "util/text.h"

/* The first is what `isyou` does when no command is named. */
static const Command *const COMMANDS[] = {
    &PLAY_COMMAND,   &REPLAY_COMMAND, &WINS_COMMAND,   &CHECK_COMMAND, &SOLVE_COMMAND,
    &IMPORT_COMMAND, &EXPORT_COMMAND, &EDIT_COMMAND,   &SHARE_COMMAND, &GENERATE_COMMAND,
    &SERVE_COMMAND,  &JOIN_COMMAND,   &CONFIG_COMMAND,
};

static int print_help(void)
{
    printf("usage: isyou [OPTION]... [LEVEL or PACK]\n"
           "       isyou COMMAND [OPTION]... [ARGUMENT]...\n\n"
           "A puzzle game in which the rules are words that you push around.\n"
           "With no command it plays; given a level and piped moves, it replays them.\n\n"
           "Commands:\n");
    for (int i = 0; i < COUNT_OF(COMMANDS); i++)
        printf("  %-8s %s\n", COMMANDS[i]->name, COMMANDS[i]->summary);
    printf("\nOptions:\n");
    command_print_options(COMMANDS[0]);
    printf("  --version          print the version\n\n"
           "See 'isyou COMMAND --help' for a command's options, and isyou(6) for the rest.\n");
    return EXIT_YES;
}

static bool is_either(const char *word, const char *one, const char *other)
{
    return strcmp(word, one) == 0 || strcmp(word, other) == 0;
}

static const Command *find_command(const char *name)
{
    for (int i = 0; i < COUNT_OF(COMMANDS); i++)
        if (strcmp(name, COMMANDS[i]->name) == 0)
            return COMMANDS[i];
    return NULL;
}

/* A bare word that names no level, but nearly names a command. */
static const char *meant_command(const char *word)
{
    Suggestion suggestion = {.typed = word};
    char *path = library_resolve(word);
    if (!path_exists(path) && !strpbrk(word, "./") && word[0] != '-')
        for (int i = 0; i < COUNT_OF(COMMANDS); i++)
            suggestion_offer(&suggestion, COMMANDS[i]->name);
    free(path);
    return suggestion.best;
}

static bool is_for_play(const char *word)
{
    if (strcmp(word, "--plain") == 0) /* which reads lines, from a pipe too */
        return true;
    return word[0] == '-' && strcmp(word, "--") != 0 &&
           !command_knows_option(&REPLAY_COMMAND, word);
}

/* Whether there is piped input, a level to play it on, and no option that says otherwise. */
static bool means_replay(char **words)
{
    const char *operand = NULL;
    for (; *words; words++) {
        if (is_for_play(*words))
            return false;
        if (**words != '-' && !operand)
            operand = *words;
    }
    if (!operand || isatty(STDIN_FILENO))
        return false;
    char *path = library_resolve(operand);
    bool is_level = !load_is_pack(path);
    free(path);
    return is_level;
}

static int dispatch(int count, char **words)
{
    if (count == 0)
        return command_run(COMMANDS[0], count, words);
    if (is_either(words[0], "--version", "-V")) {
        printf("isyou %s\n", BUILD_VERSION);
        return EXIT_YES;
    }
    if (is_either(words[0], "--help", "-h") || strcmp(words[0], "help") == 0) {
        const Command *topic = count > 1 ? find_command(words[1]) : NULL;
        return topic ? command_print_help(topic) : print_help();
    }

    const Command *command = find_command(words[0]);
    if (command)
        return command_run(command, count - 1, words + 1);
    const char *meant = meant_command(words[0]);
    if (meant) {
        complain("'%s' is not a command or a level; did you mean '%s'?", words[0], meant);
        return EXIT_UNUSABLE;
    }
    return command_run(means_replay(words) ? &REPLAY_COMMAND : COMMANDS[0], count, words);
}

int main(int count, char **words)
{
    if (count < 1)
        return EXIT_UNUSABLE;

    /* A closed pipe or a file size limit then fails the write, which ends in a message. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    library_set_program(words[0]);

    int status = dispatch(count - 1, words + 1);
    flush_output();
    return status;
}

#include <signal.h>
#include <stdio.h>
#include <string.h>

#include "cli/command.h"
#include "util/build.h"

static const Command *const COMMANDS[] = {
    NULL,
};

int main(int count, char **words)
{
    signal(SIGPIPE, SIG_IGN);
    for (int i = 0; count > 1 && COMMANDS[i]; i++)
        if (strcmp(words[1], COMMANDS[i]->name) == 0)
            return command_run(COMMANDS[i], count - 2, words + 2);
    printf("isyou %s\n", BUILD_VERSION);
    return EXIT_UNUSABLE;
}

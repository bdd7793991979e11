/* isyou config: prints the settings in force. */
#include "store/config.h"
#include "cli/command.h"
#include "util/text.h"

static int run(const Arguments *arguments)
{
    if (option_given(arguments, "path")) {
        char *path = config_path();
        if (!path)
            fatal("there is no config file, since HOME is not set");
        puts(text_clean(path));
        free(path);
        return EXIT_YES;
    }
    Config config;
    Buffer text = {0}, problems = {0};
    config_load(&config, &problems);
    config_format(&text, &config);
    fputs(buffer_text(&text), stdout);
    fputs(buffer_text(&problems), stderr);
    int status = problems.length ? EXIT_NO : EXIT_YES;
    buffer_free(&problems);
    buffer_free(&text);
    return status;
}

const Command CONFIG_COMMAND = {
    .name = "config",
    .summary = "print your settings and keys, as a config file",
    .details = "Put the lines that you want to change, under their [section], in\n"
               "~/.config/isyou/config.ini.\n"
               "Exit status: 0, or 1 if your config file has a mistake.\n",
    .options = {{"path", NULL, "print where the config file belongs"}},
    .run = run,
};

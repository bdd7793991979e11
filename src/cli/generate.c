/* isyou generate: levels made from seeds. */
#include "generate/generate.h"

#include <stdio.h>
#include <string.h>

#include "cli/command.h"
#include "util/file.h"
#include "util/text.h"

static bool read_size(const char *text, GenerateOptions *options)
{
    char *copy = text_lower(xstrdup(text)), *cross = strchr(copy, 'x');
    long long width = 0, height = 0;
    if (cross)
        *cross = '\0';
    bool read = cross && text_to_integer(copy, 1, MAX_SIDE, &width) &&
                text_to_integer(cross + 1, 1, MAX_SIDE, &height);
    free(copy);
    options->width = (int)width;
    options->height = (int)height;
    return read;
}

static bool read_options(const Arguments *arguments, GenerateOptions *options, int *count)
{
    const char *size = option_value(arguments, "size"), *rules = option_value(arguments, "rules");
    options->words = option_value(arguments, "words");
    options->rules = rules && strcmp(rules, "kitchen") == 0 ? RULES_KITCHEN : RULES_WORDS;
    if (!option_given(arguments, "seed"))
        usage_error(arguments->command, "a seed is needed; expected --seed N");
    else if (size && !read_size(size, options))
        usage_error(arguments->command, "'%s' is not a size; expected one such as 11x7", size);
    else if (rules && options->rules != RULES_KITCHEN && strcmp(rules, "words") != 0)
        usage_error(arguments->command, "unknown rules '%s'; expected words or kitchen", rules);
    else
        return option_integer(arguments, "seed", 0, MAX_SEED, &options->seed) &&
               option_integer(arguments, "changes", 0, MAX_RULE_CHANGES, &options->changes) &&
               option_integer(arguments, "generator", 1, GENERATOR_VERSION, &options->version) &&
               option_integer(arguments, "count", 1, MAX_SEED - options->seed + 1, count);
    return false;
}

/* Leaves alone a file that holds something else, which may be a level that was edited since. */
static bool save_level(const char *folder, int seed, const Buffer *level)
{
    char *path = xprintf("%s/%d.ini", folder, seed);
    Buffer old = {0};
    bool taken =
        path_exists(path) && (file_read(path, level->length, &old) || !buffer_equal(&old, level));
    int error = taken ? 0 : folder_make(folder);
    if (!taken && !error)
        error = file_write_atomic(path, level->data, level->length);
    if (taken || error)
        complain("%s: %s", path,
                 taken ? "another level is there; name another folder" : strerror(error));
    buffer_free(&old);
    free(path);
    return !taken && !error;
}

static int run(const Arguments *arguments)
{
    GenerateOptions options = {.version = 1, .changes = 1};
    const char *folder = option_value(arguments, "output");
    int count = 1;
    bool going = read_options(arguments, &options, &count);
    for (int i = 0; going && i < count; i++, options.seed++) {
        Buffer level = {0}, error = {0};
        going = generate_level(options, &level, &error);
        if (!going)
            complain("%s", buffer_text(&error));
        else if (folder)
            going = save_level(folder, options.seed, &level);
        else
            printf("%s%s", i ? "---\n" : "", buffer_text(&level));
        flush_output();
        buffer_free(&level);
        buffer_free(&error);
    }
    return going ? EXIT_YES : EXIT_UNUSABLE;
}

const Command GENERATE_COMMAND = {
    .name = "generate",
    .operands = "--seed N",
    .summary = "make levels, with their solutions, from seeds",
    .details = "The same options give the same level on every machine. Seeds from 1000000000 on\n"
               "are set aside for testing agents. Several levels are printed with a line of ---\n"
               "between them. See isyou-generate(6).\n"
               "Exit status: 0, or 2 for options that no level fits.\n",
    .options =
        {
            {"seed", "N", "the level's number, from 0 to 1999999999"},
            {"count", "N", "make that many, from consecutive seeds"},
            {"changes", "N", "rules to make or break, from 0 to 6 (1)"},
            {"size", "WxH", "from 7 to 40 each way (11x7, and more for more changes)"},
            {"rules", "NAME", "words or kitchen (words)"},
            {"words", "LIST", "use only these, such as push,defeat"},
            {"generator", "VERSION", "which generator to use (1)"},
            {"output", "FOLDER", "write each level there, as SEED.ini"},
        },
    .run = run,
};

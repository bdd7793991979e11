#include "cli/command.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "util/buffer.h"
#include "util/file.h"
#include "util/text.h"

enum { HELP_COLUMN = 20 };

static int option_count(const Command *command)
{
    int count = 0;
    while (count < MAX_OPTIONS && command->options[count].name)
        count++;
    return count;
}

static int option_index(const Command *command, const char *name)
{
    for (int i = 0; i < option_count(command); i++)
        if (strcmp(command->options[i].name, name) == 0)
            return i;
    return -1;
}

static int option_in_word(const Command *command, const char *word)
{
    if (!text_starts_with(word, "--"))
        return -1;
    char *name = xstrndup(word + 2, strcspn(word + 2, "="));
    int index = option_index(command, name);
    free(name);
    return index;
}

bool command_knows_option(const Command *command, const char *word)
{
    return option_in_word(command, word) >= 0;
}

const char *option_value(const Arguments *arguments, const char *name)
{
    int index = option_index(arguments->command, name);
    return index < 0 ? NULL : arguments->values[index];
}

bool option_given(const Arguments *arguments, const char *name)
{
    return option_value(arguments, name) != NULL;
}

bool option_integer(const Arguments *arguments, const char *name, int min, int max, int *value)
{
    const char *text = option_value(arguments, name);
    long long number;
    if (!text)
        return true;
    if (!text_to_integer(text, min, max, &number)) {
        complain("--%s takes a whole number from %d to %d, not '%s'", name, min, max, text);
        return false;
    }
    *value = (int)number;
    return true;
}

bool option_number(const Arguments *arguments, const char *name, double min, double max,
                   double *value)
{
    const char *text = option_value(arguments, name);
    if (!text)
        return true;
    char *end;
    double number = strtod(text, &end);
    if (end == text || *end || !(number >= min && number <= max)) {
        complain("--%s takes a number from %.10g to %.10g, not '%s'", name, min, max, text);
        return false;
    }
    *value = number;
    return true;
}

int usage_error(const Command *command, const char *format, ...)
{
    Buffer message = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&message, format, arguments);
    va_end(arguments);
    complain("%s", buffer_text(&message));
    fprintf(stderr, "Try 'isyou %s --help'.\n", command->name);
    buffer_free(&message);
    return EXIT_UNUSABLE;
}

void flush_output(void)
{
    if (fflush(stdout) != 0 || ferror(stdout))
        fatal("cannot write the output: %s", strerror(errno));
}

static void print_option(const Option *option)
{
    int width = printf("  --%s %s", option->name, option->argument ? option->argument : "");
    printf("%*s %s\n", width < HELP_COLUMN ? HELP_COLUMN - width : 0, "", option->help);
}

void command_print_options(const Command *command)
{
    for (int i = 0; i < option_count(command); i++)
        print_option(&command->options[i]);
    print_option(&(Option){.name = "help", .help = "print this help"});
}

int command_print_help(const Command *command)
{
    printf("usage: isyou %s [OPTION]...%s%s\n", command->name, command->max_operands ? " " : "",
           command->max_operands ? command->operands : "");
    printf("  %s\n\n", command->summary);
    command_print_options(command);
    if (command->details)
        printf("\n%s", command->details);
    return EXIT_YES;
}

static void reject_option(const Command *command, const char *word)
{
    Suggestion suggestion = {.typed = word + strspn(word, "-")};
    for (int i = 0; i < option_count(command); i++)
        suggestion_offer(&suggestion, command->options[i].name);
    if (suggestion.best)
        usage_error(command, "unknown option '%s'; did you mean --%s?", word, suggestion.best);
    else
        usage_error(command, "unknown option '%s'", word);
}

/* Returns how many words the option took up, or 0 after complaining. */
static int read_option(Arguments *arguments, const char *word, const char *next)
{
    const Command *command = arguments->command;
    const char *equals = strchr(word, '=');
    int index = option_in_word(command, word);
    if (index < 0) {
        reject_option(command, word);
        return 0;
    }

    const Option *option = &command->options[index];
    if (!option->argument && equals) {
        usage_error(command, "--%s takes no value", option->name);
        return 0;
    }
    if (!option->argument || equals) {
        arguments->values[index] = equals ? equals + 1 : "";
        return 1;
    }
    if (!next) {
        usage_error(command, "--%s needs %s after it", option->name, option->argument);
        return 0;
    }
    arguments->values[index] = next;
    return 2;
}

int command_run(const Command *command, int count, char **words)
{
    Arguments arguments = {.command = command, .operands = words};
    bool options_over = false;
    for (int i = 0, used; i < count; i += used) {
        char *word = words[i];
        used = 1;
        if (options_over || word[0] != '-' || !word[1])
            words[arguments.operand_count++] = word;
        else if (strcmp(word, "--") == 0)
            options_over = true;
        else if (strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0)
            return command_print_help(command);
        else
            used = read_option(&arguments, word, words[i + 1]);
        if (!used)
            return EXIT_UNUSABLE;
    }
    words[arguments.operand_count] = NULL;

    if (arguments.operand_count < command->min_operands)
        return usage_error(command, "%s needs %s", command->name, command->operands);
    if (arguments.operand_count > command->max_operands)
        return usage_error(command, "unexpected argument '%s'", words[command->max_operands]);
    return command->run(&arguments);
}

bool destination_is_free(const char *destination, const Arguments *arguments)
{
    Listing listing;
    bool empty = folder_list(destination, &listing) == 0 && listing.count == 0;
    listing_free(&listing);
    if (empty || !path_exists(destination) || option_given(arguments, "force"))
        return true;
    complain("%s already exists; name another destination, or use --force to write over it",
             destination);
    return false;
}

/* isyou share: a level as a code, or as a link to the web page. */
#include <string.h>

#include "cli/command.h"
#include "format/share.h"
#include "import/load.h"
#include "lint/lint.h"

static bool has_winning_solution(const LevelFile *file)
{
    Diagnostics diagnostics = {0};
    bool wins = *file->solution && lint_solution(file, &diagnostics) > 0;
    diagnostics_free(&diagnostics);
    if (!wins)
        complain("%s; 'isyou solve' looks for one", *file->solution
                                                        ? "the level's solution does not win"
                                                        : "the level has no solution to share");
    return wins;
}

static bool print_code(const LevelFile *file, bool with_solution, const char *page)
{
    char *code = share_encode(file, with_solution);
    if (!code) {
        complain("the level is too large for a code of %d characters; send its file",
                 MAX_SHARE_CODE);
        return false;
    }
    if (page)
        printf("%.*s#", (int)strcspn(page, "#"), page);
    puts(code);
    free(code);
    return true;
}

static int run(const Arguments *arguments)
{
    LevelFile *file = open_level(arguments->operands[0]);
    bool with_solution = option_given(arguments, "solution");
    bool shared = file && (!with_solution || has_winning_solution(file)) &&
                  print_code(file, with_solution, option_value(arguments, "page"));
    level_file_free(file);
    return shared ? EXIT_YES : EXIT_UNUSABLE;
}

const Command SHARE_COMMAND = {
    .name = "share",
    .operands = "LEVEL",
    .summary = "print a code that holds the level",
    .details = "'isyou CODE' plays it, and so does the web page with #CODE after its address.\n"
               "'isyou import CODE FILE' makes it a file again. See isyou-web(7).\n",
    .min_operands = 1,
    .max_operands = 1,
    .options =
        {
            {"solution", NULL, "keep the level's solution in it"},
            {"page", "URL", "print a link to the web page at this address"},
        },
    .run = run,
};

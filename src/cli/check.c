/* isyou check: the author's linter, for levels, packs and folders of them. */
#include <string.h>
#include <sys/stat.h>

#include "cli/command.h"
#include "format/library.h"
#include "import/import.h"
#include "import/load.h"
#include "lint/links.h"
#include "lint/lint.h"
#include "util/file.h"
#include "util/text.h"
#include "view/board_page.h"

enum { SMALL_COLUMNS = 80, SMALL_ROWS = 24 };

typedef struct {
    bool solve, quiet;
    double seconds;
    int levels, errors, warnings;
    bool unreadable;
    LinkChecker *links; /* of the pack that the last level was in */
} Check;

static const char *plural(int count)
{
    return count == 1 ? "" : "s";
}

/* Prints and frees the diagnostics of one file. */
static void report(Check *check, const char *path, Diagnostics *diagnostics)
{
    flush_output();
    diagnostics_print(diagnostics, path, SEVERITY_NOTE, stderr);
    check->errors += diagnostics->errors;
    check->warnings += diagnostics->warnings;
    check->unreadable |= diagnostics->unreadable;
    diagnostics_free(diagnostics);
}

static void print_verdict(const char *path, int moves)
{
    char *safe = text_clean(xstrdup(path));
    if (moves)
        printf("%s: ok, the solution wins in %d move%s\n", safe, moves, plural(moves));
    else
        printf("%s: ok, with no solution recorded\n", safe);
    free(safe);
}

static void check_fit(const LevelFile *file, Diagnostics *diagnostics)
{
    Game *game = xcheck(game_new(&file->level, (GameOptions){0}));
    Scene *scene = xcalloc(1, sizeof *scene);
    scene_capture(scene, game);
    if (!board_page_shows_whole_words(scene, SMALL_COLUMNS, SMALL_ROWS))
        diagnose(diagnostics, SEVERITY_WARNING, lint_map_position(file),
                 "the board, at %dx%d, is too large for whole words at %dx%d", scene->width,
                 scene->height, SMALL_COLUMNS, SMALL_ROWS);
    scene_free(scene);
    free(scene);
    game_free(game);
}

static void check_links(Check *check, const LevelFile *file, const char *path,
                        Diagnostics *diagnostics)
{
    int entry;
    Pack *pack = pack_listing(path, &entry);
    if (!pack) {
        lint_outside_pack(file, path, diagnostics);
        return;
    }
    if (check->links && strcmp(link_checker_pack(check->links)->folder, pack->folder) == 0) {
        pack_free(pack);
    } else {
        link_checker_free(check->links);
        check->links = link_checker_new(pack, 0, NULL);
    }
    lint_in_pack(check->links, entry, diagnostics);
}

/* `foreign` and `entry` say where the level is in another program's world; or NULL and 0. */
static void check_level(Check *check, const char *path, LinkChecker *foreign, int entry)
{
    Diagnostics diagnostics = {0};
    LevelFile *file = load_level(path, &diagnostics);
    int moves = 0;
    if (file) {
        moves = lint_level(file, &diagnostics);
        check_fit(file, &diagnostics);
        if (foreign)
            lint_in_pack(foreign, entry, &diagnostics);
        else if (!path_is_foreign_level(path))
            check_links(check, file, path, &diagnostics);
        if (check->solve)
            lint_by_solving(file, moves, check->seconds, &diagnostics);
    }
    level_file_free(file);

    bool valid = !diagnostics.errors;
    check->levels += !diagnostics.unreadable;
    report(check, path, &diagnostics);
    if (valid && !check->quiet)
        print_verdict(path, moves);
}

/* Adds the level files and pack files in a folder and below it. Links to folders are not
 * followed, since they can lead in circles. */
static void find_files(Check *check, const char *folder, Listing *levels, Listing *packs)
{
    Listing listing;
    int error = folder_list(folder, &listing);
    if (error) {
        Diagnostics diagnostics = {0};
        diagnose_unreadable(&diagnostics, error);
        report(check, folder, &diagnostics);
    }
    for (int i = 0; i < listing.count; i++) {
        char *path = path_join(folder, listing.names[i]);
        struct stat status;
        if (lstat(path, &status) == 0 && S_ISDIR(status.st_mode))
            find_files(check, path, levels, packs);
        else if (path_is_level(path))
            *APPEND(levels->names, levels->count) = xstrdup(path);
        else if (path_is_pack(path) && !path_is_folder(path))
            *APPEND(packs->names, packs->count) = xstrdup(path);
        free(path);
    }
    listing_free(&listing);
}

static bool pack_holds(const Pack *pack, const char *file)
{
    for (int i = 0; i < pack_entry_count(pack); i++) {
        const char *id = pack_entry(pack, i)->id;
        if (text_starts_with(file, id) && strlen(file) == strlen(id) + strlen(".ini"))
            return true;
    }
    return false;
}

/* Compares the pack file's list with the levels that were found. */
static void check_pack_file(Check *check, const char *path, const Listing *found)
{
    Diagnostics diagnostics = {0};
    Pack *pack = pack_load(path, &diagnostics);
    for (int i = 0; pack && i < pack_entry_count(pack); i++)
        if (!path_exists(pack_entry(pack, i)->path))
            diagnose(&diagnostics, SEVERITY_ERROR, pack_entry(pack, i)->at,
                     "there is no file '%.60s.ini'; expected a level in the pack's folder",
                     pack_entry(pack, i)->id);

    size_t prefix = (size_t)(path_base(path) - path);
    for (int i = 0; pack && i < found->count; i++)
        if (strncmp(found->names[i], path, prefix) == 0 &&
            !pack_holds(pack, found->names[i] + prefix))
            diagnose(&diagnostics, SEVERITY_WARNING, (Position){0},
                     "'%s' is not listed, so nobody will play it", found->names[i] + prefix);
    pack_free(pack);
    report(check, path, &diagnostics);
}

static void check_folder(Check *check, const char *folder)
{
    Listing levels = {0}, packs = {0};
    int errors = check->errors;
    find_files(check, folder, &levels, &packs);
    for (int i = 0; i < packs.count; i++)
        check_pack_file(check, packs.names[i], &levels);
    for (int i = 0; i < levels.count; i++)
        check_level(check, levels.names[i], NULL, 0);
    if (!levels.count && check->errors == errors)
        check_pack_file(check, folder, &levels); /* which says that there are none */
    listing_free(&levels);
    listing_free(&packs);
}

static void check_foreign_pack(Check *check, const char *path)
{
    Diagnostics diagnostics = {0};
    Pack *pack = load_pack(path, &diagnostics);
    report(check, path, &diagnostics);
    LinkChecker *links = pack && pack->start ? link_checker_new(pack, 0, NULL) : NULL;
    for (int i = 0; pack && i < pack_entry_count(pack); i++)
        check_level(check, pack_entry(pack, i)->path, links, i);
    if (links)
        link_checker_free(links);
    else
        pack_free(pack);
}

static void check_path(Check *check, const char *argument)
{
    char *path = library_resolve(argument), *parent = path_parent(path);
    if (path_is_foreign_pack(path))
        check_foreign_pack(check, path);
    else if (path_is_pack(path) && path_exists(path))
        check_folder(check, path_is_folder(path) ? path : parent);
    else
        check_level(check, path, NULL, 0);
    free(parent);
    free(path);
}

static int run(const Arguments *arguments)
{
    Check check = {.solve = option_given(arguments, "solve"),
                   .quiet = option_given(arguments, "quiet"),
                   .seconds = 10};
    if (!option_number(arguments, "time", 0.01, 1e6, &check.seconds))
        return EXIT_UNUSABLE;
    for (int i = 0; i < arguments->operand_count; i++)
        check_path(&check, arguments->operands[i]);
    link_checker_free(check.links);
    if (!check.quiet)
        printf("%d level%s: %d error%s, %d warning%s\n", check.levels, plural(check.levels),
               check.errors, plural(check.errors), check.warnings, plural(check.warnings));

    if (check.unreadable)
        return EXIT_UNUSABLE;
    return check.errors || (check.warnings && option_given(arguments, "strict")) ? EXIT_NO
                                                                                 : EXIT_YES;
}

const Command CHECK_COMMAND = {
    .name = "check",
    .operands = "PATH...",
    .summary = "find the mistakes in levels and packs, and play their solutions",
    .details = "A folder is searched to any depth.\n"
               "Exit status: 0 valid, 1 invalid, 2 a file cannot be opened.\n",
    .min_operands = 1,
    .max_operands = ANY_NUMBER,
    .options =
        {
            {"solve", NULL, "look for shorter solutions, and words that none needs"},
            {"time", "SECONDS", "how long --solve searches each level (10)"},
            {"strict", NULL, "fail on warnings too"},
            {"quiet", NULL, "print only what is wrong"},
        },
    .run = run,
};

/* isyou wins: prints the move strings of saved wins. */
#include "cli/command.h"
#include "import/load.h"
#include "play/catalog.h"
#include "play/route.h"
#include "util/text.h"

static void complain_aloud(void *listener, Ink ink, const char *sentence)
{
    (void)listener, (void)ink;
    complain("%s", sentence);
}

static void print_win(const char *path, const MoveList *moves)
{
    char *text = route_text(moves), *shown = path ? text_clean(xstrdup(path)) : NULL;
    if (shown)
        printf("%s\t%d\t", shown, moves->count);
    puts(text);
    free(shown);
    free(text);
}

/* Returns how many it printed. */
static int print_level(const Catalog *catalog, CatalogPlace place, bool all, bool labelled)
{
    char *key = catalog_key(catalog, place);
    SavedList wins = store_list(catalog->store, key, SAVED_WIN);
    LevelFile *file = wins.count ? catalog_load(catalog, place, NULL) : NULL;
    const char *path = labelled ? catalog_pack(catalog, place)->levels[place.level].path : NULL;
    int printed = 0;
    for (int i = 0; file && i < wins.count && (all || !printed); i++) {
        MoveList moves = route_best(&file->level, &(SavedList){&wins.items[i], 1});
        if (moves.count && ++printed)
            print_win(path, &moves);
        move_list_free(&moves);
    }
    if (file)
        level_file_free(file);
    saved_list_free(&wins);
    free(key);
    return printed;
}

static int print_pack(const Catalog *catalog, int pack, bool all)
{
    int printed = 0;
    for (CatalogPlace at = {pack, 0}; at.level < catalog_pack(catalog, at)->level_count; at.level++)
        printed += print_level(catalog, at, all, true);
    return printed;
}

static int print_named(const Catalog *catalog, const char *named, CatalogPlace place, bool all)
{
    int printed = 0;
    for (int pack = 0; !named && pack < catalog->library.count; pack++)
        printed += print_pack(catalog, pack, all);
    if (named)
        printed = names_pack(named) ? print_pack(catalog, place.pack, all)
                                    : print_level(catalog, place, all, false);
    if (!printed)
        complain("no win has been saved%s%s", named ? " for " : "", named ? named : "");
    return printed ? EXIT_YES : EXIT_NO;
}

static int run(const Arguments *arguments)
{
    const char *named = arguments->operands[0];
    Store store = {.folder = store_folder(option_value(arguments, "profile")),
                   .sink.hear = complain_aloud};
    Catalog catalog;
    CatalogPlace place;
    int status = catalog_open(&catalog, &store, named, &place)
                     ? print_named(&catalog, named, place, option_given(arguments, "all"))
                     : EXIT_UNUSABLE;
    catalog_close(&catalog);
    store_close(&store);
    return status;
}

const Command WINS_COMMAND = {
    .name = "wins",
    .operands = "[LEVEL or PACK]",
    .summary = "print the moves of your best wins",
    .details = "For a level it prints the move string alone. Otherwise each line has a level's\n"
               "file, the number of moves and the string, between tabs.\n"
               "Exit status: 0, 1 if there is no win, 2 for an unusable level or pack.\n",
    .max_operands = 1,
    .options =
        {
            {"all", NULL, "print every win, shortest first"},
            {"profile", "NAME", "read that profile's saves"},
        },
    .run = run,
};

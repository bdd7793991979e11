#include "format/library.h"

#include <string.h>

#include "util/build.h"
#include "util/file.h"
#include "util/text.h"

static const char *program_name = "";

void library_set_program(const char *name)
{
    program_name = name;
}

/* A new string, or NULL. Not every system has /proc. */
static char *program_folder(void)
{
    char *program = realpath("/proc/self/exe", NULL);
    if (!program && strchr(program_name, '/'))
        program = realpath(program_name, NULL);
    char *folder = program ? path_parent(program) : NULL;
    free(program);
    return folder;
}

/* Takes over `path`, and returns it if it is a folder. */
static char *if_folder(char *path)
{
    if (path_is_folder(path))
        return path;
    free(path);
    return NULL;
}

char *library_folder(void)
{
    const char *chosen = getenv("ISYOU_LEVELS");
    if (chosen && *chosen)
        return xstrdup(chosen);

    char *home = program_folder(), *found = NULL;
    if (home)
        found = if_folder(path_join(home, "levels"));
    if (home && !found)
        found = if_folder(path_join(home, "../share/isyou/levels"));
    free(home);
    return found ? found : if_folder(path_join(BUILD_DATADIR, "isyou/levels"));
}

char *library_resolve(const char *name)
{
    static const char *const ENDINGS[] = {"", ".ini"};
    char *folder = path_exists(name) || strchr("./", name[0]) ? NULL : library_folder();
    char *found = NULL;
    for (int i = 0; folder && !found && i < COUNT_OF(ENDINGS); i++) {
        char *path = xprintf("%s/%s%s", folder, name, ENDINGS[i]);
        if (path_exists(path))
            found = path;
        else
            free(path);
    }
    free(folder);
    return found ? found : xstrdup(name);
}

static int compare_packs(const void *a, const void *b)
{
    const Pack *first = *(Pack *const *)a, *second = *(Pack *const *)b;
    if (first->order != second->order)
        return first->order - second->order;
    return text_compare_naturally(first->name, second->name);
}

void library_add(Library *library, const char *folder)
{
    Listing listing;
    if (!folder || folder_list(folder, &listing) != 0)
        return;
    for (int i = 0; i < listing.count; i++) {
        char *path = if_folder(path_join(folder, listing.names[i]));
        Diagnostics diagnostics = {0};
        Pack *pack = path ? pack_load(path, &diagnostics) : NULL;
        if (pack)
            *APPEND(library->packs, library->count) = pack;
        diagnostics_free(&diagnostics);
        free(path);
    }
    listing_free(&listing);
    if (library->packs)
        qsort(library->packs, (size_t)library->count, sizeof(Pack *), compare_packs);
}

void library_free(Library *library)
{
    for (int i = 0; i < library->count; i++)
        pack_free(library->packs[i]);
    free(library->packs);
    *library = (Library){0};
}

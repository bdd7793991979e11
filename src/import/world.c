#include "import/world.h"

#include <string.h>
#include <strings.h>

#include "import/original.h"
#include "util/file.h"
#include "util/text.h"

#define WORLD_FILE "world_data.txt"

typedef enum { FILE_DONE, FILE_LEVEL, FILE_MAP } FileState;

typedef struct {
    Pack *pack;
    Diagnostics *diagnostics;
    Listing listing;
    FileState *states; /* by the listing's index */
    int *maps;         /* in the order in which a player comes to them */
    int map_count;
} Survey;

typedef struct {
    int file, entry;
    long style, number;
} Link;

static bool is_world_file(const char *path)
{
    return strcasecmp(path_base(path), WORLD_FILE) == 0;
}

bool path_is_world(const char *path)
{
    Listing listing;
    if (folder_list(path, &listing) != 0)
        return is_world_file(path);
    bool theirs = false, ours = false, named = false, packed = false;
    for (int i = 0; i < listing.count; i++) {
        theirs |= text_ends_with(listing.names[i], ".l");
        ours |= text_ends_with(listing.names[i], ".ini");
        named |= is_world_file(listing.names[i]);
        packed |= strcmp(listing.names[i], PACK_FILE) == 0;
    }
    listing_free(&listing);
    return theirs && !packed && (named || !ours);
}

static Details details_of(const Survey *survey, int file)
{
    char *path = path_join(survey->pack->folder, survey->listing.names[file]);
    Details details;
    original_details(path, &details); /* a failure is reported when the level is loaded */
    free(path);
    return details;
}

static int by_name(const void *name, const void *listed)
{
    return text_compare_naturally(name, *(char *const *)listed);
}

/* The listing's index of STEM.l, or -1. */
static int find_file(const Survey *survey, const char *stem)
{
    const Listing *listing = &survey->listing;
    char *name = xprintf("%s.l", stem);
    char **found = bsearch(name, listing->names, (size_t)listing->count, sizeof name, by_name);
    free(name);
    return found ? (int)(found - listing->names) : -1;
}

/* The first time that a file is reached, a level joins the pack and a map joins the queue. */
static void reach(Survey *survey, int file)
{
    if (file < 0)
        return;
    if (survey->states[file] == FILE_LEVEL)
        *strrchr(pack_add_level(survey->pack, survey->listing.names[file])->id, '.') = '\0';
    else if (survey->states[file] == FILE_MAP)
        *APPEND(survey->maps, survey->map_count) = file;
    survey->states[file] = FILE_DONE;
}

/* Numbered levels, lettered ones, dotted ones, and last those with an icon. */
static int by_number(const void *left, const void *right)
{
    const Link *a = left, *b = right;
    if (a->style != b->style)
        return (unsigned long)a->style < (unsigned long)b->style ? -1 : 1;
    if (a->number != b->number)
        return a->number < b->number ? -1 : 1;
    return a->entry - b->entry;
}

static void follow_links(Survey *survey, const Details *map)
{
    Link *links = NULL;
    int count = 0;
    long entries = strtol(details_get(map, "general", "levels"), NULL, 10);
    for (int i = 0; i < entries && i < map->count; i++)
        *APPEND(links, count) = (Link){
            .file = find_file(survey, details_get(map, "levels", "%dfile", i)),
            .entry = i,
            .style = strtol(details_get(map, "levels", "%dstyle", i), NULL, 10),
            .number = strtol(details_get(map, "levels", "%dnumber", i), NULL, 10),
        };
    if (links)
        qsort(links, (size_t)count, sizeof *links, by_number);
    for (int i = 0; i < count; i++)
        reach(survey, links[i].file);
    free(links);
}

/* The world's first level leads whichever group comes first. */
static void walk_maps(Survey *survey, int first_level)
{
    for (int done = 0, unreached = 0;; done++) {
        for (; done == survey->map_count && unreached < survey->listing.count; unreached++)
            if (survey->states[unreached] == FILE_MAP)
                reach(survey, unreached);
        if (done == survey->map_count)
            return;
        Details map = details_of(survey, survey->maps[done]);
        diagnose(survey->diagnostics, SEVERITY_NOTE, (Position){0},
                 "%s is an overworld map, and is skipped",
                 survey->listing.names[survey->maps[done]]);
        pack_add_world(survey->pack, details_get(&map, "general", "name"));
        reach(survey, first_level);
        follow_links(survey, &map);
        details_free(&map);
    }
}

static void sort_files(Survey *survey)
{
    survey->states = xcalloc((size_t)survey->listing.count, sizeof *survey->states);
    for (int i = 0; i < survey->listing.count; i++) {
        if (text_ends_with(survey->listing.names[i], ".l")) {
            Details details = details_of(survey, i);
            survey->states[i] = original_is_map(&details) ? FILE_MAP : FILE_LEVEL;
            details_free(&details);
        }
    }
}

static void set_text(char **field, const char *text)
{
    if (*text) {
        free(*field);
        *field = text_clean(xstrdup(text));
    }
}

static void add_levels(Survey *survey)
{
    Pack *pack = survey->pack;
    char *path = path_join(pack->folder, WORLD_FILE);
    Details world;
    details_load(&world, path); /* a world can do without */
    set_text(&pack->name, details_get(&world, "general", "name"));
    set_text(&pack->author, details_get(&world, "general", "author"));

    sort_files(survey);
    int start = find_file(survey, details_get(&world, "general", "start"));
    int first = find_file(survey, details_get(&world, "general", "firstlevel"));
    if (start >= 0 && survey->states[start] == FILE_MAP)
        reach(survey, start);
    walk_maps(survey, first);

    pack_add_world(pack, pack->level_count ? "Other levels" : "");
    reach(survey, first);
    reach(survey, start);
    for (int i = 0; i < survey->listing.count; i++)
        reach(survey, i);
    details_free(&world);
    free(path);
}

static int count_levels(const Listing *listing)
{
    int count = 0;
    for (int i = 0; i < listing->count; i++)
        count += text_ends_with(listing->names[i], ".l");
    return count;
}

Pack *world_load(const char *path, Diagnostics *diagnostics)
{
    char *folder = is_world_file(path) ? path_parent(path) : xstrdup(path);
    Survey survey = {.pack = pack_new(folder), .diagnostics = diagnostics};
    int error = folder_list(folder, &survey.listing), count = count_levels(&survey.listing);
    if (count > 0 && count <= MAX_PACK_LEVELS)
        add_levels(&survey);
    listing_free(&survey.listing);
    free(survey.states);
    free(survey.maps);
    free(folder);
    if (survey.pack->level_count) {
        pack_drop_empty_world(survey.pack);
        return survey.pack;
    }

    if (error)
        diagnose(diagnostics, SEVERITY_ERROR, (Position){0}, "cannot open: %s", strerror(error));
    else if (count > MAX_PACK_LEVELS)
        diagnose(diagnostics, SEVERITY_ERROR, (Position){0}, "too many levels; the limit is %d",
                 MAX_PACK_LEVELS);
    else
        diagnose(diagnostics, SEVERITY_ERROR, (Position){0},
                 "no levels here; expected .l files other than overworld maps");
    diagnostics->unreadable = error != 0;
    pack_free(survey.pack);
    return NULL;
}

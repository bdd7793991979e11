#include "import/world.h"

#include <string.h>
#include <strings.h>

#include "import/entries.h"
#include "import/original.h"
#include "util/file.h"
#include "util/text.h"

#define WORLD_FILE "world_data.txt"

enum { NO_FILE = -1 };

typedef struct {
    int file;
    bool hidden;
    int style, number, entry;
    const char *title; /* of the file that it leads to */
} FileLink;

/* One name in the folder. */
typedef struct {
    enum { FILE_OTHER, FILE_LEVEL, FILE_MAP } type;
    bool reached;
    char *title;
    FileLink *links; /* in the order in which a player meets them */
    int link_count;
    int parent;
} WorldFile;

typedef struct {
    Pack *pack;
    Diagnostics *diagnostics;
    Listing listing;
    WorldFile *files; /* by the listing's index */
    bool linked;      /* some file leads to another */
    int *maps;        /* in the order in which a player comes to them */
    int map_count;
    int *secrets; /* a stack of the maps behind hidden links, which come after the others */
    int secret_count;
} WorldScan;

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

/* Reading the files' details */

static int by_name(const void *name, const void *listed)
{
    return text_compare_naturally(name, *(char *const *)listed);
}

/* The listing's index of STEM.l. */
static int find_file(const WorldScan *scan, const char *stem)
{
    const Listing *listing = &scan->listing;
    char *name = xprintf("%s.l", stem);
    char **found = bsearch(name, listing->names, (size_t)listing->count, sizeof name, by_name);
    free(name);
    return found ? (int)(found - listing->names) : NO_FILE;
}

/* As find_file, with a warning if `source` names a file that is not there. */
static int find_named(const WorldScan *scan, const char *source, const char *stem)
{
    int file = *stem ? find_file(scan, stem) : NO_FILE;
    if (*stem && file == NO_FILE)
        diagnose(scan->diagnostics, SEVERITY_NOTE, (Position){0},
                 "%s leads to %.60s.l, which is not in the folder", source, stem);
    return file;
}

static void read_file(WorldScan *scan, int index)
{
    const char *name = scan->listing.names[index];
    char *path = path_join(scan->pack->folder, name);
    Details details;
    original_details(path, &details); /* a failure is reported when the level is loaded */
    Entries entries = entries_read(&details);

    WorldFile *file = &scan->files[index];
    file->type = entries_make_map(&entries, &details) ? FILE_MAP : FILE_LEVEL;
    file->title = xstrdup(details_get(&details, "general", "name"));
    file->parent = find_named(scan, name, details_get(&details, "general", "customparent"));
    for (int i = 0; i < entries.count; i++) {
        const Entry *entry = &entries.items[i];
        const Tag *tag = tags_get(&entries.tags, entry->tag);
        int target = tag->type == TAG_LINK ? find_named(scan, name, tag->text) : NO_FILE;
        if (target != NO_FILE)
            *APPEND(file->links, file->link_count) = (FileLink){
                target, tag->state == TAG_HIDDEN, entry->style, entry->number, .entry = i};
    }
    scan->linked |= file->link_count || file->parent != NO_FILE;
    entries_free(&entries);
    details_free(&details);
    free(path);
}

static bool is_numbered(const char *title)
{
    return *title >= '0' && *title <= '9';
}

/* Numbered levels, lettered ones, dotted ones, and last those with a picture. A picture's number
 * only says which it is, so a title such as "3. The Lake" counts for more. */
static int by_number(const void *left, const void *right)
{
    const FileLink *a = left, *b = right;
    if (a->style != b->style)
        return (unsigned)a->style < (unsigned)b->style ? -1 : 1;
    if (a->style == STYLE_PICTURE && is_numbered(a->title) != is_numbered(b->title))
        return is_numbered(a->title) ? -1 : 1;
    int order = a->style == STYLE_PICTURE && is_numbered(a->title)
                    ? text_compare_naturally(a->title, b->title)
                    : a->number - b->number;
    return order ? order : a->entry - b->entry;
}

static void read_files(WorldScan *scan)
{
    scan->files = xcalloc((size_t)scan->listing.count, sizeof *scan->files);
    for (int i = 0; i < scan->listing.count; i++)
        if (text_ends_with(scan->listing.names[i], ".l"))
            read_file(scan, i);
    for (int f = 0; f < scan->listing.count; f++) {
        WorldFile *file = &scan->files[f];
        for (int i = 0; i < file->link_count; i++)
            file->links[i].title = scan->files[file->links[i].file].title;
        if (file->links)
            qsort(file->links, (size_t)file->link_count, sizeof *file->links, by_number);
    }
}

/* Putting them in order */

static void drop_ending(PackLevel *level)
{
    *strrchr(level->id, '.') = '\0';
}

/* The first time that a file is reached, a level joins the pack and a map joins the queue. */
static void reach(WorldScan *scan, int index)
{
    WorldFile *file = index == NO_FILE ? NULL : &scan->files[index];
    if (!file || file->reached)
        return;
    file->reached = true;
    if (file->type == FILE_LEVEL)
        drop_ending(pack_add_level(scan->pack, scan->listing.names[index]));
    else if (file->type == FILE_MAP)
        *APPEND(scan->maps, scan->map_count) = index;
}

static void follow_links(WorldScan *scan, const WorldFile *map)
{
    for (int i = 0; i < map->link_count; i++) {
        const FileLink *link = &map->links[i];
        if (!link->hidden || scan->files[link->file].type != FILE_MAP)
            reach(scan, link->file);
    }
    for (int i = map->link_count - 1; i >= 0; i--)
        if (!scan->files[map->links[i].file].reached)
            *APPEND(scan->secrets, scan->secret_count) = map->links[i].file;
    reach(scan, map->parent);
}

/* The world's first level leads whichever group comes first. */
static void walk_maps(WorldScan *scan, int first_level)
{
    for (int done = 0, unreached = 0;; done++) {
        while (done == scan->map_count && scan->secret_count > 0)
            reach(scan, scan->secrets[--scan->secret_count]);
        for (; done == scan->map_count && unreached < scan->listing.count; unreached++)
            if (scan->files[unreached].type == FILE_MAP)
                reach(scan, unreached);
        if (done == scan->map_count)
            return;
        const WorldFile *map = &scan->files[scan->maps[done]];
        pack_add_world(scan->pack, map->title);
        drop_ending(pack_add_map(scan->pack, scan->listing.names[scan->maps[done]]));
        reach(scan, first_level);
        follow_links(scan, map);
    }
}

static void set_text(char **field, const char *text)
{
    if (*text) {
        free(*field);
        *field = text_clean(xstrdup(text));
    }
}

/* Files that lead nowhere make a plain list. */
static void set_entrances(WorldScan *scan, int start, int first)
{
    if (start == NO_FILE)
        start = scan->map_count ? scan->maps[0] : first;
    if (!scan->linked || start == NO_FILE)
        return;
    scan->pack->start = path_stem(scan->listing.names[start]);
    if (first != NO_FILE)
        scan->pack->first = path_stem(scan->listing.names[first]);
}

static void add_levels(WorldScan *scan)
{
    Pack *pack = scan->pack;
    char *path = path_join(pack->folder, WORLD_FILE);
    Details world;
    details_load(&world, path); /* a world can do without */
    set_text(&pack->name, details_get(&world, "general", "name"));
    set_text(&pack->author, details_get(&world, "general", "author"));
    if (strcmp(details_get(&world, "general", "mods"), "1") == 0)
        diagnose(scan->diagnostics, SEVERITY_NOTE, (Position){0},
                 "this world has Lua scripts, which are not run");

    read_files(scan);
    int start = find_named(scan, WORLD_FILE, details_get(&world, "general", "start"));
    int first = find_named(scan, WORLD_FILE, details_get(&world, "general", "firstlevel"));
    if (start != NO_FILE && scan->files[start].type == FILE_MAP)
        reach(scan, start);
    walk_maps(scan, first);

    pack_add_world(pack, pack->level_count ? "Other levels" : "");
    reach(scan, first);
    reach(scan, start);
    for (int i = 0; i < scan->listing.count; i++)
        reach(scan, i);
    set_entrances(scan, start, first);
    details_free(&world);
    free(path);
}

static void scan_free(WorldScan *scan)
{
    for (int i = 0; scan->files && i < scan->listing.count; i++) {
        free(scan->files[i].title);
        free(scan->files[i].links);
    }
    free(scan->files);
    free(scan->maps);
    free(scan->secrets);
    listing_free(&scan->listing);
}

static int count_levels(const Listing *listing)
{
    int count = 0;
    for (int i = 0; i < listing->count; i++)
        count += text_ends_with(listing->names[i], ".l");
    return count;
}

Pack *original_world_load(const char *path, Diagnostics *diagnostics)
{
    char *folder = is_world_file(path) ? path_parent(path) : xstrdup(path);
    WorldScan scan = {.pack = pack_new(folder), .diagnostics = diagnostics};
    int error = folder_list(folder, &scan.listing), count = count_levels(&scan.listing);
    if (count > 0 && count <= MAX_PACK_LEVELS)
        add_levels(&scan);
    scan_free(&scan);
    free(folder);
    if (scan.pack->level_count) {
        pack_drop_empty_world(scan.pack);
        return scan.pack;
    }

    if (error)
        diagnose(diagnostics, SEVERITY_ERROR, (Position){0}, "cannot open: %s", strerror(error));
    else if (count > MAX_PACK_LEVELS)
        diagnose(diagnostics, SEVERITY_ERROR, (Position){0}, "too many levels; the limit is %d",
                 MAX_PACK_LEVELS);
    else
        diagnose(diagnostics, SEVERITY_ERROR, (Position){0},
                 "no levels here; expected .l files other than maps");
    diagnostics->unreadable = error != 0;
    pack_free(scan.pack);
    return NULL;
}

#include "lint/links.h"

#include <string.h>

#include "format/fields.h"
#include "import/load.h"
#include "lint/lint.h"
#include "util/file.h"
#include "util/text.h"
#include "world/access.h"
#include "world/layout.h"

struct LinkChecker {
    Pack *pack;
    World *world; /* in which `visited` means that a level can be reached */
    bool *linked; /* by entry: some link or parent names it */
};

char *link_target_path(const char *from, const char *link)
{
    char *path = xprintf("%.*s%s%s", (int)(path_base(from) - from), from, link,
                         text_ends_with(link, ".ini") ? "" : ".ini");
    for (char *slash = path + (path_base(from) - from); (slash = strchr(slash, '\\'));)
        *slash = '/';
    return path;
}

static int entry_with_id(const Pack *pack, const char *id)
{
    for (int i = 0; i < pack_entry_count(pack); i++)
        if (strcmp(pack_entry(pack, i)->id, id) == 0)
            return i;
    return -1;
}

/* The pack in the first `length` bytes of `path`, if it lists what follows them. */
static Pack *pack_at(const char *path, int length, int *entry)
{
    char *source = xprintf("%.*s%s", length, path, PACK_FILE);
    char *id = pack_link_id(PACK_FILE, path + length);
    Diagnostics ignored = {0};
    Pack *pack = path_exists(source) ? pack_load(source, &ignored) : NULL;
    if (pack && (!pack->start || (*entry = entry_with_id(pack, id)) < 0)) {
        pack_free(pack);
        pack = NULL;
    }
    diagnostics_free(&ignored);
    free(id);
    free(source);
    return pack;
}

Pack *pack_listing(const char *path, int *entry)
{
    char *parent = path_parent(path), *folder = realpath(parent, NULL);
    char *whole = path_join(folder ? folder : parent, path_base(path));
    Pack *pack = NULL;
    for (int at = (int)strlen(whole); at > 0 && !pack; at--)
        if (whole[at - 1] == '/')
            pack = pack_at(whole, at, entry);
    free(whole);
    free(folder);
    free(parent);
    return pack;
}

/* The best case. Every guess favours the author, so what it does not reach is truly out of reach:
 * each level is won, with its bonus, and transformed if it has the words for that. */

static bool may_spell(const LevelFile *file, Word word)
{
    for (int i = 0; file && i < file->drawn_count; i++) {
        Kind kind = file->drawn[i].kind;
        if (kind == text_kind(word) ||
            (kind_is_text(kind) &&
             word_class(&file->level.lexicon, kind_word(kind)) == CLASS_LETTER))
            return true;
    }
    return false;
}

static int link_target(const World *world, int level, int drawn)
{
    unsigned tag = world->levels[level].file->drawn[drawn].tag;
    return tag ? world_exit(world, level, (int)tag - 1) : NO_LEVEL;
}

/* Whether things on the map can move or change: it has words, or a level on it can become one. */
static bool is_changeable(World *world, int map)
{
    const LevelFile *file = world_file(world, map);
    for (int i = 0; file && i < file->drawn_count; i++) {
        int target = link_target(world, map, i);
        if (kind_is_text(file->drawn[i].kind) ||
            (target != NO_LEVEL && world->levels[target].visited &&
             may_spell(world_file(world, target), W_LEVEL)))
            return true;
    }
    return false;
}

/* True if it had not been visited. */
static bool visit(World *world, int level)
{
    if (level == NO_LEVEL || world->levels[level].visited)
        return false;
    return world->levels[level].visited = true;
}

/* Where things can move, the cursor needs no path, and a carrier can become an open icon. */
static bool visit_loose_links(World *world, int map)
{
    const LevelFile *file = world->levels[map].file;
    TagState *states = world_open_up(world, map);
    bool progress = false;
    for (int i = 0; i < file->drawn_count; i++)
        if (states[i] >= TAG_OPEN || file->drawn[i].kind != object_kind(W_LEVEL))
            progress |= visit(world, link_target(world, map, i));
    free(states);
    return progress;
}

static bool play_through(World *world, int index)
{
    WorldLevel *level = &world->levels[index];
    const LevelFile *file = world_file(world, index);
    bool changeable = file && is_changeable(world, index), was_won = level->won;
    level->won = !level->is_map || changeable;
    level->bonus = may_spell(file, W_BONUS) || (level->is_map && changeable);
    bool progress = level->won != was_won;
    if (file && level->won)
        progress |= visit(world, world_exit(world, index, file->tags.count));
    if (changeable && tags_have(&file->tags, TAG_LINK))
        progress |= visit_loose_links(world, index);
    return progress;
}

static void explore(LinkChecker *checker)
{
    World *world = checker->world;
    for (int i = 0; i < world->count; i++) {
        const LevelFile *file = world_file(world, i);
        for (int exit = 0; file && exit <= file->tags.count; exit++) {
            int target = world_exit(world, i, exit);
            if (target != NO_LEVEL && target != i)
                checker->linked[target] = true;
        }
    }
    for (int i = 0; i < world->depth; i++)
        checker->linked[world->trail[i]] = true;
    for (bool progress = true; progress;) {
        progress = false;
        Access *access = world_access(world);
        for (int i = 0; i < world->count; i++)
            progress |= access[i] == ACCESS_OPEN && visit(world, i);
        free(access);
        for (int i = 0; i < world->count; i++)
            progress |= world->levels[i].visited && play_through(world, i);
    }
}

LinkChecker *link_checker_new(Pack *pack, int entry, LevelFile *edited)
{
    LinkChecker *checker = xcalloc(1, sizeof *checker);
    checker->pack = pack;
    checker->linked = xcalloc((size_t)pack_entry_count(pack), sizeof *checker->linked);
    checker->world = world_new(pack, load_level);
    if (edited)
        checker->world->levels[entry].file = edited;
    explore(checker);
    return checker;
}

void link_checker_free(LinkChecker *checker)
{
    if (!checker)
        return;
    world_free(checker->world);
    pack_free(checker->pack);
    free(checker->linked);
    free(checker);
}

const Pack *link_checker_pack(const LinkChecker *checker)
{
    return checker->pack;
}

/* Reporting */

static Position thing_position(const LevelFile *file, int drawn)
{
    return level_file_position(file, file->drawn[drawn].x, file->drawn[drawn].y);
}

static Position key_position(const LevelFile *file, const char *key)
{
    const IniLine *line = document_find(&file->document, SECTION_LEVEL, key);
    return line ? document_value_position(&file->document, line) : (Position){0};
}

/* With a `world`, the target must be in its pack; without, only on disk. */
static void lint_target(const World *world, int level, const char *path, const char *link,
                        Position at, Diagnostics *diagnostics)
{
    if (world && world_resolve(world, level, link) != NO_LEVEL)
        return;
    char *target = link_target_path(path, link);
    if (!path_exists(target))
        diagnose(diagnostics, SEVERITY_ERROR, at, "dead link: there is no level '%.60s'", link);
    else if (world)
        diagnose(diagnostics, SEVERITY_ERROR, at,
                 "dead link: '%.60s' is not in the pack; list it in " PACK_FILE, link);
    free(target);
}

static void lint_targets(const World *world, int level, const LevelFile *file, const char *path,
                         Diagnostics *diagnostics)
{
    for (int i = 0; i < file->drawn_count; i++) {
        const Tag *tag = tags_get(&file->tags, file->drawn[i].tag);
        if (tag->type == TAG_LINK)
            lint_target(world, level, path, tag->text, thing_position(file, i), diagnostics);
    }
    if (*file->parent)
        lint_target(world, level, path, file->parent, key_position(file, "parent"), diagnostics);
}

void lint_outside_pack(const LevelFile *file, const char *path, Diagnostics *diagnostics)
{
    lint_targets(NULL, NO_LEVEL, file, path, diagnostics);
    if (tags_have(&file->tags, TAG_LINK))
        diagnose(diagnostics, SEVERITY_WARNING, lint_map_position(file),
                 "its links cannot be entered until a " PACK_FILE " lists it and has a 'start'");
}

static void lint_gate(World *world, int map, int drawn, Diagnostics *diagnostics)
{
    const LevelFile *file = world->levels[map].file;
    const Tag *gate = tags_get(&file->tags, file->drawn[drawn].tag);
    int most = world_count(world, gate->counts, map);
    Buffer wanted = {0};
    gate_describe(&wanted, gate);
    if (most < gate->count)
        diagnose(diagnostics, SEVERITY_WARNING, thing_position(file, drawn),
                 "this gate can never open: it wants %s, and a player can have at most %d",
                 wanted.data, most);
    else
        diagnose(
            diagnostics, SEVERITY_WARNING, thing_position(file, drawn),
            "this gate can never be reached: no path leads to it from a level that can be won");
    buffer_free(&wanted);
}

static void lint_counts(World *world, int map, Diagnostics *diagnostics)
{
    const LevelFile *file = world->levels[map].file;
    TagState *states = world_open_up(world, map);
    for (int i = 0; i < file->drawn_count; i++)
        if (tags_get(&file->tags, file->drawn[i].tag)->type == TAG_GATE && states[i] < TAG_OPEN)
            lint_gate(world, map, i, diagnostics);
    free(states);
    if (file->clear && !world->levels[map].is_map)
        diagnose(diagnostics, SEVERITY_WARNING, key_position(file, "clear"),
                 "'clear' does nothing unless " PACK_FILE " lists this file as a map");
    else if (file->clear > world_won_here(world, map))
        diagnose(diagnostics, SEVERITY_WARNING, key_position(file, "clear"),
                 "this map can never be cleared: at most %d of its levels can be won",
                 world_won_here(world, map));
}

void lint_in_pack(LinkChecker *checker, int entry, Diagnostics *diagnostics)
{
    World *world = checker->world;
    const LevelFile *file = world_file(world, entry);
    if (!file)
        return;
    const WorldLevel *level = &world->levels[entry];
    lint_targets(world, entry, file, level->entry->path, diagnostics);
    if (!level->visited)
        diagnose(diagnostics, SEVERITY_WARNING, (Position){0},
                 "this %s can never be reached: no link to it ever opens where the cursor can go",
                 level->is_map ? "map" : "level");
    else
        lint_counts(world, entry, diagnostics);
    if (!checker->linked[entry] && level->is_map)
        diagnose(diagnostics, SEVERITY_WARNING, (Position){0},
                 "this map can never be reached: nothing links to it");
    else if (!checker->linked[entry])
        diagnose(diagnostics, SEVERITY_NOTE, (Position){0},
                 "nothing links to this level, so it is only in the list of levels");
}

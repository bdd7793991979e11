#include "format/pack.h"

#include <string.h>
#include <strings.h>

#include "format/fields.h"
#include "util/file.h"
#include "util/text.h"

enum { SECTION_PACK, SECTION_WORLD };
enum { USUAL_ORDER = 100 };

static const Section SECTIONS[] = {{"pack", NULL}, {"world", NULL}, {NULL, NULL}};
static const char *const PACK_KEYS[] = {"level",  "map",         "format", "name",
                                        "author", "description", "order",  "start",
                                        "first",  "palette",     "ground", NULL};
static const char *const WORLD_KEYS[] = {"level",   "map",    "name", "description",
                                         "palette", "ground", NULL};

/* Building */

Pack *pack_new(const char *folder)
{
    Pack *pack = xcalloc(1, sizeof *pack);
    char *real = realpath(folder, NULL); /* so that "." and "classic/" have a name too */
    pack->folder = xstrdup(folder);
    pack->id = xstrdup(path_base(real ? real : folder));
    pack->name = text_clean(xstrdup(pack->id));
    pack->author = xstrdup("");
    pack->description = xstrdup("");
    pack->order = USUAL_ORDER;
    free(real);
    return pack;
}

void pack_drop_empty_world(Pack *pack)
{
    if (pack->world_count && pack->worlds[pack->world_count - 1].count == 0) {
        PackWorld *world = &pack->worlds[--pack->world_count];
        free(world->name);
        free(world->description);
        for (int i = 0; i < pack->map_count; i++)
            if (pack->maps[i].world == pack->world_count)
                pack->maps[i].world = -1;
    }
}

void pack_add_world(Pack *pack, const char *name)
{
    pack_drop_empty_world(pack);
    *APPEND(pack->worlds, pack->world_count) = (PackWorld){
        .name = text_clean(xstrdup(name)), .description = xstrdup(""), .first = pack->level_count};
}

static char *id_of_file(const char *file)
{
    return xstrndup(file, strlen(file) - (text_ends_with(file, ".ini") ? strlen(".ini") : 0));
}

static PackLevel *name_entry(const Pack *pack, PackLevel *level, const char *file)
{
    level->path = strcmp(pack->folder, ".") == 0 ? xstrdup(file) : path_join(pack->folder, file);
    level->id = id_of_file(file);
    level->world = pack->world_count - 1;
    return level;
}

PackLevel *pack_add_level(Pack *pack, const char *file)
{
    if (!pack->world_count)
        pack_add_world(pack, "");
    pack->worlds[pack->world_count - 1].count++;
    return name_entry(pack, APPEND(pack->levels, pack->level_count), file);
}

PackLevel *pack_add_map(Pack *pack, const char *file)
{
    return name_entry(pack, APPEND(pack->maps, pack->map_count), file);
}

static const PackLevel *find_entry(const PackLevel *entries, int count, const char *id)
{
    for (int i = 0; i < count; i++)
        if (strcmp(entries[i].id, id) == 0)
            return &entries[i];
    return NULL;
}

const PackLevel *pack_find(const Pack *pack, const char *id)
{
    const PackLevel *level = find_entry(pack->levels, pack->level_count, id);
    return level ? level : find_entry(pack->maps, pack->map_count, id);
}

char *pack_link_id(const char *from, const char *link)
{
    Buffer id = {0};
    char *path = xprintf("%s/../%s", from, link), *rest = NULL;
    int depth = 0;
    for (char *part = strtok_r(path, "/\\", &rest); part && *link;
         part = strtok_r(NULL, "/\\", &rest)) {
        if (strcmp(part, "..") == 0 && depth > 0) {
            const char *slash = strrchr(buffer_text(&id), '/');
            buffer_truncate(&id, slash ? (size_t)(slash - id.data) : 0);
            depth--;
        } else if (strcmp(part, ".") != 0) {
            buffer_printf(&id, "%s%s", id.length ? "/" : "", part);
            depth += strcmp(part, "..") != 0;
        }
    }
    char *found = id_of_file(buffer_text(&id));
    buffer_free(&id);
    free(path);
    return found;
}

static void free_entries(PackLevel *entries, int count)
{
    for (int i = 0; i < count; i++) {
        free(entries[i].path);
        free(entries[i].id);
    }
    free(entries);
}

void pack_free(Pack *pack)
{
    if (!pack)
        return;
    free_entries(pack->levels, pack->level_count);
    free_entries(pack->maps, pack->map_count);
    free(pack->start);
    free(pack->first);
    for (int i = 0; i < pack->world_count; i++) {
        free(pack->worlds[i].name);
        free(pack->worlds[i].description);
    }
    free(pack->worlds);
    free(pack->folder);
    free(pack->id);
    free(pack->name);
    free(pack->author);
    free(pack->description);
    free(pack);
}

void pack_pass_on_appearance(const Pack *pack, const PackLevel *entry, LevelFile *file)
{
    Appearance *own = &file->appearance;
    if (entry->world >= 0) {
        snprintf(own->world, sizeof own->world, "%s", pack->worlds[entry->world].name);
        text_clean(own->world); /* it may have been cut within a character */
        appearance_inherit(own, &pack->worlds[entry->world].appearance);
    }
    appearance_inherit(own, &pack->appearance);
}

/* A folder's own levels */

static bool is_pack_file(const char *path)
{
    return strcasecmp(path_base(path), PACK_FILE) == 0;
}

bool path_is_pack(const char *path)
{
    return path_is_folder(path) || is_pack_file(path);
}

bool path_is_level(const char *path)
{
    return text_ends_with(path, ".ini") && !path_is_pack(path) &&
           strcasecmp(path_base(path), "desktop.ini") != 0; /* Windows leaves these about */
}

/* Adds the levels of the pack's folder, or with `subfolder` those of a world of that name. */
static void add_listed_levels(Pack *pack, const char *subfolder, const Listing *listing)
{
    for (int i = 0; i < listing->count && pack->level_count <= MAX_PACK_LEVELS; i++) {
        char *file =
            subfolder ? path_join(subfolder, listing->names[i]) : xstrdup(listing->names[i]);
        char *path = path_join(pack->folder, file);
        char *id = id_of_file(file);
        if (path_is_level(path) && !find_entry(pack->maps, pack->map_count, id))
            pack_add_level(pack, file);
        free(id);
        free(path);
        free(file);
    }
}

static void add_folder(Pack *pack, Diagnostics *diagnostics)
{
    Listing listing;
    int error = folder_list(pack->folder, &listing);
    if (error)
        diagnose_unreadable(diagnostics, error);
    add_listed_levels(pack, NULL, &listing);
    for (int i = 0; i < listing.count; i++) {
        char *path = path_join(pack->folder, listing.names[i]);
        Listing inner;
        if (folder_list(path, &inner) == 0) {
            pack_add_world(pack, listing.names[i]);
            add_listed_levels(pack, listing.names[i], &inner);
        }
        listing_free(&inner);
        free(path);
    }
    listing_free(&listing);
}

/* The pack file */

static void set_text(char **field, const IniLine *line)
{
    if (*line->value) {
        free(*field);
        *field = text_trim(text_clean(xstrdup(line->value)));
    }
}

static bool leaves_folder(const char *file)
{
    return file[0] == '/' || text_starts_with(file, "../") || strstr(file, "/../");
}

/* As the line names it, with forward slashes, and ".ini" if that was left off. */
static char *level_file_name(const char *value)
{
    char *file = xprintf("%s%s", value, text_ends_with(value, ".ini") ? "" : ".ini");
    for (char *slash = strchr(file, '\\'); slash; slash = strchr(slash, '\\'))
        *slash = '/';
    if (text_starts_with(file, "./"))
        memmove(file, file + 2, strlen(file + 2) + 1);
    return file;
}

/* The file that a line names, in a new string; NULL after an error. */
static char *read_file_name(const Document *document, const IniLine *line, Diagnostics *diagnostics)
{
    char *file = level_file_name(line->value);
    if (*line->value && !leaves_folder(file))
        return file;
    diagnose(diagnostics, SEVERITY_ERROR, document_value_position(document, line),
             "%s is '%.60s'; expected a file inside the pack's folder", line->key, line->value);
    free(file);
    return NULL;
}

/* A `level` or a `map`. */
static void read_level_line(Pack *pack, const Document *document, const IniLine *line,
                            Diagnostics *diagnostics)
{
    char *file = read_file_name(document, line, diagnostics);
    if (file && pack_entry_count(pack) <= MAX_PACK_LEVELS) {
        Position at = document_value_position(document, line);
        char *id = id_of_file(file);
        const PackLevel *twin = pack_find(pack, id);
        if (twin)
            diagnose(diagnostics, SEVERITY_ERROR, at,
                     "'%.60s' is already on line %d; expected each level once", file,
                     twin->at.line);
        else
            (strcmp(line->key, "map") == 0 ? pack_add_map : pack_add_level)(pack, file)->at = at;
        free(id);
    }
    free(file);
}

/* The id that `start` or `first` gives, in a new string, or NULL. If no other line lists that
 * file, `add` does. */
static char *read_entrance(Pack *pack, const Document *document, const char *key,
                           PackLevel *add(Pack *, const char *), Diagnostics *diagnostics)
{
    const IniLine *line = document_find(document, SECTION_PACK, key);
    char *file = line && *line->value ? read_file_name(document, line, diagnostics) : NULL;
    char *id = file ? id_of_file(file) : NULL;
    if (id && !pack_find(pack, id))
        add(pack, file)->at = document_value_position(document, line);
    free(file);
    return id;
}

static PackLevel *add_top_map(Pack *pack, const char *file)
{
    PackLevel *map = pack_add_map(pack, file);
    map->world = -1;
    return map;
}

static void read_key(Pack *pack, const Document *document, const IniLine *line,
                     Diagnostics *diagnostics)
{
    PackWorld *world = line->section == SECTION_WORLD ? &pack->worlds[pack->world_count - 1] : NULL;
    long long order = pack->order;
    if (strcmp(line->key, "level") == 0 || strcmp(line->key, "map") == 0)
        read_level_line(pack, document, line, diagnostics);
    else if (strcmp(line->key, "name") == 0)
        set_text(world ? &world->name : &pack->name, line);
    else if (strcmp(line->key, "description") == 0)
        set_text(world ? &world->description : &pack->description, line);
    else if (!world && strcmp(line->key, "author") == 0)
        set_text(&pack->author, line);
    else if (!world && strcmp(line->key, "order") == 0)
        document_integer(document, line, -1000000, 1000000, &order, diagnostics);
    else
        appearance_read(world ? &world->appearance : &pack->appearance, document, line,
                        diagnostics);
    pack->order = (int)order;
}

static void read_document(Pack *pack, const Document *document, Diagnostics *diagnostics)
{
    if (!document_check_format(document, SECTION_PACK, PACK_FORMAT, diagnostics))
        return;
    document_check_keys(document, SECTION_PACK, PACK_KEYS, diagnostics);
    document_check_keys(document, SECTION_WORLD, WORLD_KEYS, diagnostics);
    document_check_repeats(document, SECTION_PACK, PACK_KEYS + 2, diagnostics); /* not level, map */
    for (int i = 0; i < document->line_count; i++) {
        const IniLine *line = &document->lines[i];
        if (line->role == LINE_HEADER && line->section == SECTION_WORLD)
            pack_add_world(pack, "");
        else if (line->role == LINE_KEY && line->section >= 0)
            read_key(pack, document, line, diagnostics);
    }
}

/* Takes over the document. One that lists no levels leaves that to the folder. */
static Pack *read_pack(const char *folder, Document *document, Diagnostics *diagnostics)
{
    Pack *pack = pack_new(folder);
    read_document(pack, document, diagnostics);
    pack->start = read_entrance(pack, document, "start", add_top_map, diagnostics);
    if (!pack->level_count && !diagnostics->errors)
        add_folder(pack, diagnostics);
    pack_drop_empty_world(pack);
    if (pack->start)
        pack->first = read_entrance(pack, document, "first", pack_add_level, diagnostics);
    document_free(document);

    if (pack_entry_count(pack) > MAX_PACK_LEVELS)
        diagnose(diagnostics, SEVERITY_ERROR, (Position){0}, "too many levels; the limit is %d",
                 MAX_PACK_LEVELS);
    if (!pack->level_count && !diagnostics->errors)
        diagnose(diagnostics, SEVERITY_ERROR, (Position){0}, "no levels here; expected .ini files");
    if (diagnostics->errors) {
        pack_free(pack);
        return NULL;
    }
    return pack;
}

Pack *pack_parse(const char *folder, const void *bytes, size_t length, Diagnostics *diagnostics)
{
    Document document;
    if (!document_parse(&document, bytes, length, SECTIONS, diagnostics))
        return NULL;
    return read_pack(folder, &document, diagnostics);
}

char *pack_source(const char *path)
{
    char *file = path_join(path, PACK_FILE);
    if (path_exists(file))
        return file;
    free(file);
    return xstrdup(path);
}

Pack *pack_load(const char *path, Diagnostics *diagnostics)
{
    Document document = {0};
    char *source = pack_source(path), *folder = path_parent(source);
    Pack *pack = NULL;
    if (path_is_folder(source))
        pack = read_pack(source, &document, diagnostics);
    else if (document_load(&document, source, SECTIONS, diagnostics))
        pack = read_pack(folder, &document, diagnostics);
    free(folder);
    free(source);
    return pack;
}

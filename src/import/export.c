#include "import/export.h"

#include <string.h>
#include <zlib.h>

#include "format/thing.h"
#include "import/entries.h"
#include "import/export_losses.h"
#include "import/original_names.h"
#include "import/slots.h"
#include "util/file.h"

enum { EMPTY_TILE = 255, SLOTS_PER_KEY = 20 };

typedef struct {
    Buffer lines;
    int count;
} EntryList;

typedef struct {
    const LevelFile *file;
    const Pack *pack;
    int entry;

    Kind kinds[SLOT_COUNT]; /* what each slot holds; 0 if it is unused */
    bool renamed[SLOT_COUNT];
    int slots[MAX_KINDS]; /* of the kinds that need one */
    unsigned columns[SLOT_COUNT], rows[SLOT_COUNT];

    Thing *tiles; /* the things that go in layers, */
    int *layers;  /* and the layer of each */
    int tile_count, layer_count;
    EntryList entries[ENTRY_SPECIAL + 1];
} Exporter;

static const Tag *tag_of(const Exporter *exporter, Thing thing)
{
    return tags_get(&exporter->file->tags, thing.tag);
}

static bool is_icon(const Exporter *exporter, Thing thing)
{
    TagType type = tag_of(exporter, thing)->type;
    return thing.kind == object_kind(W_LEVEL) && type != TAG_GATE;
}

/* Slots */

static const char *default_name(const Exporter *exporter, int slot)
{
    return slot_at(exporter->columns[slot], exporter->rows[slot])->name;
}

static char *kind_name(const Exporter *exporter, Kind kind)
{
    return xprintf("%s%s", kind_is_text(kind) ? "text_" : "",
                   word_name(&exporter->file->level.lexicon, kind_word(kind)));
}

/* An unused slot of that default name; -1 if there is none. With NULL, any unused slot. */
static int free_slot(const Exporter *exporter, const char *name)
{
    for (int slot = 0; slot < SLOT_COUNT; slot++) {
        const char *own = default_name(exporter, slot);
        bool reserved = strcmp(own, "cursor") == 0 || strcmp(own, "line") == 0;
        if (!exporter->kinds[slot] && (name ? strcmp(own, name) == 0 : !reserved))
            return slot;
    }
    return -1;
}

static void take_slot(Exporter *exporter, Kind kind, int slot, bool renamed)
{
    exporter->kinds[slot] = kind;
    exporter->renamed[slot] = renamed;
    exporter->slots[kind] = slot;
}

/* Kinds keep their own slots. The rest take the spare ones, and then any that are unused. */
static bool assign_slots(Exporter *exporter)
{
    const LevelFile *file = exporter->file;
    bool wanted[MAX_KINDS] = {false};
    for (int slot = 0; slot < SLOT_COUNT; slot++)
        slot_tile(slot, &exporter->columns[slot], &exporter->rows[slot]);
    for (int i = 0; i < file->drawn_count; i++)
        wanted[file->drawn[i].kind] |=
            !is_icon(exporter, file->drawn[i]) && !tagged_is_fixed_sign(file->drawn[i]);
    for (int kind = 0; kind < MAX_KINDS; kind++) {
        if (!wanted[kind])
            continue;
        char *name = kind_name(exporter, (Kind)kind);
        int slot = free_slot(exporter, name);
        free(name);
        if (slot >= 0) /* a level's own word may be of another type than the slot's */
            take_slot(exporter, (Kind)kind, slot, kind_word((Kind)kind) >= FIRST_OWN_WORD);
        wanted[kind] = slot < 0;
    }
    for (int kind = 0; kind < MAX_KINDS; kind++) {
        if (!wanted[kind])
            continue;
        int slot = free_slot(exporter, "text_default");
        if (slot < 0 && (slot = free_slot(exporter, NULL)) < 0)
            return false;
        take_slot(exporter, (Kind)kind, slot, true);
    }
    return true;
}

static void write_slot(Buffer *out, const Exporter *exporter, int slot)
{
    static const int TYPES[] = {
        [CLASS_NOUN] = 0,  [CLASS_VERB] = 1,   [CLASS_VERB_ANY] = 1, [CLASS_PROPERTY] = 2,
        [CLASS_INERT] = 2, [CLASS_PREFIX] = 3, [CLASS_NOT] = 4,      [CLASS_LETTER] = 5,
        [CLASS_AND] = 6,   [CLASS_INFIX] = 7};
    Kind kind = exporter->kinds[slot];
    const Lexicon *lexicon = &exporter->file->level.lexicon;
    Word word = kind_word(kind);
    WordClass class = word_class(lexicon, word);
    char *name = kind_name(exporter, kind);
    buffer_printf(out, "object%03d_name=%s\n", slot, name);
    buffer_printf(out, "object%03d_unittype=%s\n", slot, kind_is_text(kind) ? "text" : "object");
    buffer_printf(out, "object%03d_type=%d\n", slot, TYPES[class]);
    if (class == CLASS_VERB || class == CLASS_VERB_ANY || class == CLASS_INFIX)
        buffer_printf(out, "object%03d_argtype=%s\n", slot,
                      class == CLASS_VERB_ANY ? "0,2,"
                      : word == W_FEELING     ? "2,"
                                              : "0,");
    if (original_has_object(word_name(lexicon, word)) ||
        original_has_word(word_name(lexicon, word)))
        buffer_printf(out, "object%03d_image=%s\nobject%03d_root=1\nobject%03d_tiling=-1\n", slot,
                      name, slot, slot);
    free(name);
}

/* Both lists of renamed slots are written, since older versions of the game read only `changed`. */
static void write_slots(Buffer *out, const Exporter *exporter)
{
    Buffer brief = {0};
    buffer_puts(out, "[tiles]\nchanged=");
    for (int slot = 0, count = 0; slot < SLOT_COUNT; slot++) {
        if (!exporter->renamed[slot])
            continue;
        if (count && count % SLOTS_PER_KEY == 0)
            buffer_printf(out, "\nchanged%d=", count / SLOTS_PER_KEY + 1);
        buffer_printf(out, "object%03d,", slot);
        buffer_printf(&brief, "%03d,", slot);
        count++;
    }
    buffer_printf(out, "\nchanged_short=%s\n", buffer_text(&brief));
    buffer_free(&brief);
    for (int slot = 0; slot < SLOT_COUNT; slot++)
        if (exporter->renamed[slot])
            write_slot(out, exporter, slot);
}

/* Links, paths and signs */

char *export_stem(int entry)
{
    return xprintf("%dlevel", entry);
}

static int entry_of(const Pack *pack, const char *id)
{
    for (int i = 0; id && i < pack_entry_count(pack); i++)
        if (strcmp(pack_entry(pack, i)->id, id) == 0)
            return i;
    return -1;
}

static int linked_entry(const Exporter *exporter, const char *link)
{
    if (!exporter->pack)
        return -1;
    char *id = pack_link_id(pack_entry(exporter->pack, exporter->entry)->id, link);
    int entry = entry_of(exporter->pack, id);
    free(id);
    return entry;
}

/* A new string. The original's files are all in one folder, and a comma would end the name. */
static char *linked_stem(const Exporter *exporter, const char *link)
{
    int entry = linked_entry(exporter, link);
    if (entry >= 0)
        return export_stem(entry);
    char *stem = pack_link_id(PACK_FILE, path_base(link));
    for (char *comma = stem; (comma = strchr(comma, ','));)
        *comma = '_';
    return stem;
}

/* An icon shows a number, a letter or dots. Any other label becomes a picture's place. */
static int label_style(const Exporter *exporter, const Tag *link, int *number)
{
    const char *label = link->label;
    int entry = linked_entry(exporter, link->text);
    long long value = 0;
    int style = STYLE_PICTURE;
    if (text_to_integer(label, 0, 999, &value)) {
        style = STYLE_NUMBER;
    } else if (label[0] >= 'A' && label[0] <= 'Z' && !label[1]) {
        style = STYLE_LETTER;
        value = label[0] - 'A';
    } else if (label[0] == '*' && text_to_integer(label + 1, 1, 99, &value)) {
        style = STYLE_DOTS;
        value--;
    } else if (!*label && entry >= 0 && entry < exporter->pack->level_count) {
        style = STYLE_NUMBER;
        value = entry - exporter->pack->worlds[exporter->pack->levels[entry].world].first + 1;
    }
    *number = (int)value;
    return style;
}

/* Starts an entry, and returns its number. */
static int add_entry(EntryList *list, Thing thing)
{
    int n = list->count++;
    buffer_printf(&list->lines, "%dX=%d\n%dY=%d\n%dZ=0\n%ddir=%d\n", n, thing.x + 1, n, thing.y + 1,
                  n, n, thing.facing);
    return n;
}

static void add_icon(Exporter *exporter, Thing thing)
{
    EntryList *list = &exporter->entries[ENTRY_ICON];
    const Tag *tag = tag_of(exporter, thing);
    bool linked = tag->type == TAG_LINK;
    int n = add_entry(list, thing), number = 0;
    int style = linked ? label_style(exporter, tag, &number) : STYLE_PICTURE;
    char *stem = linked ? linked_stem(exporter, tag->text) : xstrdup("");
    buffer_printf(&list->lines, "%dfile=%s\n%dname=\n%dstyle=%d\n%dnumber=%d\n%dstate=%d\n", n,
                  stem, n, n, style, n, number, n,
                  (int)(linked || tag->type == TAG_PATH ? tag->state : TAG_LOCKED));
    free(stem);
}

static void add_path(Exporter *exporter, Thing thing)
{
    EntryList *list = &exporter->entries[ENTRY_PATH];
    const Tag *tag = tag_of(exporter, thing);
    int n = add_entry(list, thing);
    buffer_printf(&list->lines, "%dobject=object%03d\n%dstyle=%d\n%dgate=%d\n%drequirement=%d\n", n,
                  exporter->slots[thing.kind], n, tag->state != TAG_HIDDEN, n,
                  tag->type == TAG_GATE ? (int)tag->counts + 1 : 0, n, tag->count);
}

static void add_special(Exporter *exporter, Thing thing)
{
    EntryList *list = &exporter->entries[ENTRY_SPECIAL];
    const Tag *tag = tag_of(exporter, thing);
    buffer_printf(&list->lines, "%ddata=", add_entry(list, thing));
    if (tag->type == TAG_LINK) {
        int number, style = label_style(exporter, tag, &number);
        char *stem = linked_stem(exporter, tag->text);
        buffer_printf(&list->lines, "level,%s,%d,%d,%d", stem, style, number, (int)tag->state);
        free(stem);
    } else {
        buffer_puts(&list->lines, "sign=");
        for (const char *at = tag->text; *at; at++) /* '=' is what separates its lines */
            buffer_putc(&list->lines, (char)(*at == '\n' ? '=' : *at == '=' ? '-' : *at));
    }
    buffer_putc(&list->lines, '\n');
}

static bool needs_special(const Exporter *exporter, Thing thing)
{
    TagType type = tag_of(exporter, thing)->type;
    return type == TAG_SIGN || (type == TAG_LINK && !is_icon(exporter, thing));
}

static void add_thing(Exporter *exporter, Thing thing, int *height)
{
    TagType type = tag_of(exporter, thing)->type;
    if (is_icon(exporter, thing)) {
        add_icon(exporter, thing);
    } else if (type == TAG_PATH || type == TAG_GATE) {
        add_path(exporter, thing);
    } else if (!tagged_is_fixed_sign(thing)) {
        exporter->layers[exporter->tile_count] = (*height)++;
        exporter->tiles[exporter->tile_count++] = thing;
    }
}

/* A special belongs to a cell, and is read as the top thing's. So carriers go on top, and their
 * specials are listed from the top down. */
static void add_cell(Exporter *exporter, const Thing *things, int count)
{
    int height = 0;
    for (int carriers = 0; carriers <= 1; carriers++)
        for (int i = 0; i < count; i++)
            if (needs_special(exporter, things[i]) == carriers)
                add_thing(exporter, things[i], &height);
    for (int i = count - 1; i >= 0; i--)
        if (needs_special(exporter, things[i]))
            add_special(exporter, things[i]);
    if (height > exporter->layer_count)
        exporter->layer_count = height;
}

static void add_cells(Exporter *exporter)
{
    const LevelFile *file = exporter->file;
    exporter->tiles = xcalloc((size_t)file->drawn_count + 1, sizeof *exporter->tiles);
    exporter->layers = xcalloc((size_t)file->drawn_count + 1, sizeof *exporter->layers);
    exporter->layer_count = 1;
    for (int first = 0, end = 0; first < file->drawn_count; first = end) {
        const Thing *cell = &file->drawn[first];
        while (end < file->drawn_count && file->drawn[end].x == cell->x &&
               file->drawn[end].y == cell->y)
            end++;
        add_cell(exporter, cell, end - first);
    }
}

/* The two files */

static void write_details(Buffer *out, const Exporter *exporter)
{
    static const char *const SECTIONS[] = {
        [ENTRY_PATH] = "paths", [ENTRY_ICON] = "levels", [ENTRY_SPECIAL] = "specials"};
    const LevelFile *file = exporter->file;
    bool is_map = exporter->pack ? exporter->entry >= exporter->pack->level_count
                                 : tags_have(&file->tags, TAG_LINK);
    char *parent = linked_stem(exporter, file->parent);
    buffer_printf(out,
                  "[general]\nname=%s\nauthor=%s\nsubtitle=%s\npalette=default.png\npaletteroot=1\n"
                  "leveltype=%d\nunlockcount=%d\ncustomparent=%s\nselectorX=-1\nselectorY=-1\n",
                  file->name, file->author, file->hint, is_map, file->clear, parent);
    free(parent);
    for (int i = 0; i < COUNT_OF(SECTIONS); i++)
        buffer_printf(out, "%s=%d\n", SECTIONS[i], exporter->entries[i].count);
    for (int i = 0; i < COUNT_OF(SECTIONS); i++)
        if (exporter->entries[i].count)
            buffer_printf(out, "[%s]\n%s", SECTIONS[i], exporter->entries[i].lines.data);
    write_slots(out, exporter);
}

static void put_number(Buffer *out, size_t number, int size)
{
    for (int i = 0; i < size; i++)
        buffer_putc(out, (char)(number >> 8 * i & 0xff));
}

static void put_compressed(Buffer *out, const uint8_t *bytes, size_t length)
{
    uLongf size = compressBound(length);
    Bytef *packed = xmalloc(size);
    if (compress(packed, &size, bytes, length) != Z_OK)
        fatal("out of memory");
    put_number(out, size, 4);
    buffer_add(out, packed, size);
    free(packed);
}

static void write_layer(Buffer *out, const Exporter *exporter, int layer)
{
    /* The tile size, scrolling and opacity that the editor gives a layer; then two blocks. */
    static const uint8_t SETTINGS[] = {12, 0, 12, 0, 0, 255, 0,  0,   0,   0,   0,
                                       0,  0, 0,  0, 0, 128, 63, 0,   0,   128, 63,
                                       0,  0, 1,  0, 0, 128, 63, 255, 255, 255, 2};
    size_t width = (size_t)exporter->file->level.width + 2;
    size_t height = (size_t)exporter->file->level.height + 2, cells = width * height;
    uint8_t *tiles = xcalloc(cells, 2), *facings = xcalloc(cells, 1);
    size_t border = layer == 0; /* which is tile 0,0 */
    for (size_t y = border; y < height - border; y++)
        memset(tiles + 2 * (y * width + border), EMPTY_TILE, 2 * (width - 2 * border));
    for (int i = 0; i < exporter->tile_count; i++) {
        Thing thing = exporter->tiles[i];
        if (exporter->layers[i] != layer)
            continue;
        size_t cell = (thing.y + 1U) * width + thing.x + 1;
        tiles[2 * cell] = (uint8_t)exporter->columns[exporter->slots[thing.kind]];
        tiles[2 * cell + 1] = (uint8_t)exporter->rows[exporter->slots[thing.kind]];
        facings[cell] = thing.facing;
    }
    put_number(out, width, 4);
    put_number(out, height, 4);
    buffer_add(out, SETTINGS, sizeof SETTINGS);
    buffer_puts(out, "MAIN");
    put_compressed(out, tiles, 2 * cells);
    buffer_add(out, "DATA\1\0\0\0\0", 9);
    put_compressed(out, facings, cells);
    free(tiles);
    free(facings);
}

static void write_tiles(Buffer *out, const Exporter *exporter)
{
    enum { VERSION = 261 };
    Buffer layers = {0};
    put_number(&layers, (size_t)exporter->layer_count, 2);
    for (int layer = 0; layer < exporter->layer_count; layer++)
        write_layer(&layers, exporter, layer);
    buffer_puts(out, "ACHTUNG!");
    put_number(out, VERSION, 2);
    buffer_add(out, "MAP \2\0\0\0\0\0LAYR", 14);
    put_number(out, layers.length, 4);
    buffer_add(out, layers.data, layers.length);
    buffer_free(&layers);
}

bool export_level(Exported *out, const LevelFile *file, const Pack *pack, int entry,
                  Diagnostics *diagnostics)
{
    *out = (Exported){0};
    Exporter exporter = {.file = file, .pack = pack, .entry = entry};
    if (file->level.rules != RULES_WORDS) {
        diagnose(diagnostics, SEVERITY_ERROR, (Position){0}, "the original has no kitchen rules");
        return false;
    }
    if (!assign_slots(&exporter)) {
        diagnose(diagnostics, SEVERITY_ERROR, (Position){0},
                 "the level has more kinds of thing than the original's %d slots hold", SLOT_COUNT);
        return false;
    }
    add_cells(&exporter);
    write_tiles(&out->tiles, &exporter);
    write_details(&out->details, &exporter);
    report_export_losses(file, out, exporter.layer_count, diagnostics);
    for (int i = 0; i < COUNT_OF(exporter.entries); i++)
        buffer_free(&exporter.entries[i].lines);
    free(exporter.tiles);
    free(exporter.layers);
    return true;
}

void exported_free(Exported *exported)
{
    buffer_free(&exported->tiles);
    buffer_free(&exported->details);
}

void export_world_data(Buffer *out, const Pack *pack)
{
    char *start = export_stem(pack->start ? entry_of(pack, pack->start) : 0);
    char *first = pack->first ? export_stem(entry_of(pack, pack->first)) : xstrdup("");
    buffer_printf(out, "[general]\nname=%s\nauthor=%s\nstart=%s\nfirstlevel=%s\n", pack->name,
                  pack->author, start, first);
    free(first);
    free(start);
}

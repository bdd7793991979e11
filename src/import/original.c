#include "import/original.h"

#include <errno.h>
#include <string.h>

#include "format/appearance.h"
#include "format/thing.h"
#include "import/colours.h"
#include "import/entries.h"
#include "import/layers.h"
#include "import/slots.h"
#include "util/file.h"
#include "util/text.h"

static const Position WHOLE_FILE = {0};

typedef struct {
    const Details *details;
    Draft *draft;
    Diagnostics *diagnostics;
    bool changed[SLOT_COUNT];
    Kind kinds[256][256]; /* by the tile's row and column; 0 until it has been met */
} Importer;

/* From "013,011," or "object013,object011,". */
static void mark_changed(Importer *importer, const char *list)
{
    static const char DIGITS[] = "0123456789";
    while (*(list += strcspn(list, DIGITS))) {
        long slot = strtol(list, NULL, 10);
        if (slot < SLOT_COUNT)
            importer->changed[slot] = true;
        list += strspn(list, DIGITS);
    }
}

static void find_changed(Importer *importer)
{
    const char *list = details_get(importer->details, "tiles", "changed_short");
    mark_changed(importer, list);
    if (*list)
        return;
    list = details_get(importer->details, "tiles", "changed");
    for (int part = 2; *list; part++) {
        mark_changed(importer, list);
        list = details_get(importer->details, "tiles", "changed%d", part);
    }
}

static const char *slot_detail(const Importer *importer, const Slot *slot, const char *detail)
{
    if (!importer->changed[slot->number])
        return "";
    return details_get(importer->details, "tiles", "object%03d_%s", slot->number, detail);
}

static const char *slot_name(const Importer *importer, const Slot *slot)
{
    const char *name = slot_detail(importer, slot, "name");
    return *name && strcmp(name, "default") != 0 ? name : slot->name;
}

/* A renamed slot keeps its part of speech unless the level gives it another. */
static bool slot_is_noun(const Importer *importer, const Slot *slot)
{
    const char *type = slot_detail(importer, slot, "type");
    if (*type)
        return strcmp(type, "0") == 0;
    if (!text_starts_with(slot->name, "text_"))
        return true;
    const char *name = slot->name + strlen("text_");
    return word_class(NULL, word_find(NULL, name)) == CLASS_NOUN;
}

/* The nearest name that a level file can hold. */
static void tame_name(char tame[MAX_NAME + 1], const char *name)
{
    snprintf(tame, MAX_NAME + 1, "%s", *name ? name : "nameless");
    text_lower(tame);
    for (char *at = tame; *at; at++)
        if (!name_is_valid((char[]){*at, '\0'}))
            *at = '_';
    if (!name_suits_object(tame)) /* a mod's word for a word, as in text_text_baba */
        tame[strlen("text")] = '-';
}

static Kind object_named(Importer *importer, const char *name)
{
    Lexicon *lexicon = &importer->draft->lexicon;
    char tame[MAX_NAME + 1];
    tame_name(tame, name);
    Word word = lexicon_intern(lexicon, tame, CLASS_NOUN);
    if (word && thing_misfit((Thing){.kind = object_kind(word)}, RULES_WORDS)) {
        char *other = xprintf("%s_object", tame);
        tame_name(tame, other);
        free(other);
        word = lexicon_intern(lexicon, tame, CLASS_NOUN);
        diagnose(importer->diagnostics, SEVERITY_WARNING, WHOLE_FILE,
                 "an object cannot be called '%.60s' here, so it becomes '%s'", name, tame);
    }
    return word ? object_kind(word) : 0;
}

/* `class` is CLASS_NOUN or CLASS_LETTER if the slot says so, and otherwise CLASS_INERT: then the
 * game must know the word, or `trouble` says why it cannot be played. */
static Kind word_named(Importer *importer, const char *name, WordClass class, const char *trouble)
{
    Lexicon *lexicon = &importer->draft->lexicon;
    char tame[MAX_NAME + 1];
    tame_name(tame, name);
    Word word = class == CLASS_LETTER ? W_NONE : word_find(lexicon, tame);
    if (!word && (word = lexicon_intern(lexicon, tame, class)) && class == CLASS_INERT)
        diagnose(importer->diagnostics, SEVERITY_WARNING, WHOLE_FILE,
                 "'%.60s' %s; it is kept as text_%s:inert, which makes no rule", name, trouble,
                 tame);
    return word ? text_kind(word) : 0;
}

/* A level can make a noun of any word, or a property of a noun. Here a word keeps its class. */
static Kind checked_class(const Importer *importer, const Slot *slot, Kind kind)
{
    const Lexicon *lexicon = &importer->draft->lexicon;
    const char *type = slot_detail(importer, slot, "type");
    bool is_noun = word_class(lexicon, kind_word(kind)) == CLASS_NOUN;
    if (kind && *type && is_noun != (strcmp(type, "0") == 0))
        diagnose(importer->diagnostics, SEVERITY_WARNING, WHOLE_FILE,
                 "the word '%s' is %s in this level, but keeps its usual meaning here",
                 word_name(lexicon, kind_word(kind)), is_noun ? "not a noun" : "a noun");
    return kind;
}

typedef enum { PASS_OBJECTS, PASS_NOUNS, PASS_THE_REST } Pass;

/* 0 if the tile belongs to a later pass, or there is no room for its name. */
static Kind identify(Importer *importer, PlacedTile tile, Pass pass)
{
    const Slot *slot = slot_at(tile.column, tile.row);
    const char *name = slot ? slot_name(importer, slot) : NULL;
    if (name && !text_starts_with(name, "text_"))
        return object_named(importer, name);
    bool is_noun = name && slot_is_noun(importer, slot);
    if (pass < (is_noun ? PASS_NOUNS : PASS_THE_REST))
        return 0;
    bool is_letter = name && strcmp(slot_detail(importer, slot, "type"), "5") == 0;
    WordClass class = is_noun ? CLASS_NOUN : is_letter ? CLASS_LETTER : CLASS_INERT;
    if (name)
        return checked_class(
            importer, slot,
            word_named(importer, name + strlen("text_"), class, "is not a word of this game"));
    char place[sizeof "tile-255-255"];
    snprintf(place, sizeof place, "tile-%d-%d", tile.column, tile.row);
    return word_named(importer, place, CLASS_INERT, "is a mod's tile, which the files do not name");
}

/* Gives each tile its kind. Objects come first, since the name of one is a noun whatever its slot
 * says. False if there are too many names. */
static bool identify_tiles(Importer *importer, const PlacedTile *tiles, int count)
{
    for (Pass pass = PASS_OBJECTS; pass <= PASS_THE_REST; pass++) {
        for (int i = 0; i < count; i++) {
            Kind *kind = &importer->kinds[tiles[i].row][tiles[i].column];
            if (!*kind)
                *kind = identify(importer, tiles[i], pass);
            if (!*kind && pass == PASS_THE_REST)
                return false;
        }
    }
    return true;
}

/* The tile of a path's object: a line, if the entry names no slot. */
static PlacedTile path_tile(const Entry *entry)
{
    enum { LINE_SLOT = 117 };
    unsigned column, row;
    if (!slot_tile(entry->slot, &column, &row))
        slot_tile(LINE_SLOT, &column, &row);
    return (PlacedTile){.column = (uint8_t)column, .row = (uint8_t)row};
}

static bool identify_all(Importer *importer, const Layers *layers, const Entries *entries)
{
    PlacedTile *tiles = xcalloc((size_t)layers->count + (size_t)entries->count + 1, sizeof *tiles);
    int count = 0;
    for (; count < layers->count; count++)
        tiles[count] = layers->tiles[count];
    for (int i = 0; i < entries->count; i++)
        if (entries->items[i].type == ENTRY_PATH)
            tiles[count++] = path_tile(&entries->items[i]);
    bool named = identify_tiles(importer, tiles, count);
    free(tiles);
    return named;
}

/* The board */

static void place(Importer *importer, int x, int y, Thing thing)
{
    Draft *draft = importer->draft;
    Stack *cell = grid_at(&draft->grid, x, y);
    if (stack_height(&draft->stacks, *cell) == MAX_STACK)
        diagnose(importer->diagnostics, SEVERITY_WARNING, WHOLE_FILE,
                 "the cell at %d,%d holds more than %d things; one is left out", x, y, MAX_STACK);
    *cell = stack_push(&draft->stacks, *cell, thing);
}

/* Gives a special's link or sign to the top thing in its cell that has no tag, other than the
 * cursor. A sign can do without one. */
static void place_special(Importer *importer, const Entry *entry)
{
    Draft *draft = importer->draft;
    Stack *cell = grid_at(&draft->grid, entry->x, entry->y);
    Thing things[MAX_STACK];
    int count = stack_things(&draft->stacks, *cell, things), top = count - 1;
    while (top >= 0 && (things[top].tag || things[top].kind == object_kind(N_CURSOR)))
        top--;
    if (top >= 0) {
        things[top].tag = entry->tag;
        *cell = stack_of(&draft->stacks, things, count);
    } else if (tags_get(&draft->tags, entry->tag)->type == TAG_SIGN) {
        place(importer, entry->x, entry->y, (Thing){object_kind(W_EMPTY), .tag = entry->tag});
    } else {
        diagnose(importer->diagnostics, SEVERITY_WARNING, WHOLE_FILE,
                 "'%.60s' at %d,%d is left out, since no object is there to carry the link",
                 entry->data, entry->x, entry->y);
    }
}

static void place_entry(Importer *importer, const Entry *entry)
{
    static const char *const NAMES[] = {
        [ENTRY_PATH] = "path", [ENTRY_ICON] = "level icon", [ENTRY_SPECIAL] = "sign or link"};
    Thing thing = {object_kind(W_LEVEL), .facing = (uint8_t)entry->facing, .tag = entry->tag};
    if (entry->type == ENTRY_PATH) {
        PlacedTile tile = path_tile(entry);
        thing.kind = importer->kinds[tile.row][tile.column];
    }
    if (!grid_holds(&importer->draft->grid, entry->x, entry->y))
        diagnose(importer->diagnostics, SEVERITY_WARNING, WHOLE_FILE,
                 "the %s at %d,%d is off the board, and is left out", NAMES[entry->type], entry->x,
                 entry->y);
    else if (entry->type == ENTRY_SPECIAL)
        place_special(importer, entry);
    else
        place(importer, entry->x, entry->y, thing);
}

static long general_number(const Importer *importer, const char *key)
{
    return strtol(details_get(importer->details, "general", "%s", key), NULL, 10);
}

/* Older maps have no cursor among their tiles, but say where it starts. */
static void place_selector(Importer *importer, const Layers *layers)
{
    for (int t = 0; t < layers->count; t++) {
        const PlacedTile *tile = &layers->tiles[t];
        if (importer->kinds[tile->row][tile->column] == object_kind(N_CURSOR))
            return;
    }
    long x = general_number(importer, "selectorX"), y = general_number(importer, "selectorY");
    bool wanted =
        general_number(importer, "leveltype") == 1 || tags_have(&importer->draft->tags, TAG_LINK);
    if (wanted && x >= 1 && x <= layers->width && y >= 1 && y <= layers->height)
        place(importer, (int)x - 1, (int)y - 1, (Thing){.kind = object_kind(N_CURSOR)});
}

static void place_all(Importer *importer, const Layers *layers, const Entries *entries)
{
    for (int t = 0; t < layers->count; t++) {
        const PlacedTile *tile = &layers->tiles[t];
        place(importer, tile->x, tile->y,
              (Thing){importer->kinds[tile->row][tile->column], .facing = tile->facing});
    }
    for (int e = 0; e < entries->count; e++) {
        const Entry *entry = &entries->items[e];
        if (entry->type != ENTRY_SPECIAL || entry->tag)
            place_entry(importer, entry);
    }
    place_selector(importer, layers);
    if (entries->overflowed)
        diagnose(importer->diagnostics, SEVERITY_WARNING, WHOLE_FILE,
                 "links, gates and signs after the first %d are left out", MAX_TAGS);
}

/* The keys */

static void set_keys(const Importer *importer)
{
    static const char *const KEYS[][2] = {
        {"name", "name"}, {"author", "author"}, {"hint", "subtitle"}, {"parent", "customparent"}};
    LevelKeys *keys = &importer->draft->keys;
    for (int i = 0; i < COUNT_OF(KEYS); i++)
        keys_set_text(keys, KEYS[i][0],
                      details_get(importer->details, "general", "%s", KEYS[i][1]));
    long clear = general_number(importer, "unlockcount");
    char *text = xprintf("%ld", clear < MAX_GATE_COUNT ? clear : MAX_GATE_COUNT);
    keys_set(keys, "clear", clear > 0 ? text : "");
    free(text);
}

static void list_loss(Buffer *losses, const char *what)
{
    if (!strstr(buffer_text(losses), what))
        buffer_printf(losses, "%s%s", losses->length ? ", " : "", what);
}

/* Adds the colour of each slot that is in use and has one of its own, and notes its picture. */
static void add_slot_looks(const Importer *importer, Buffer *palette, Buffer *losses)
{
    int painted = 0;
    for (int number = 0; number < SLOT_COUNT; number++) {
        unsigned column, row;
        if (!slot_tile(number, &column, &row) || !importer->kinds[row][column])
            continue;
        const Slot *slot = slot_at(column, row);
        const char *image = slot_detail(importer, slot, "image");
        if (*image && strcmp(image, slot_name(importer, slot)) != 0)
            list_loss(losses, "pictures that differ from their objects' names");
        const char *active = slot_detail(importer, slot, "activecolour");
        Kind kind = importer->kinds[row][column];
        const char *colour = original_colour(
            *active && kind_is_text(kind) ? active : slot_detail(importer, slot, "colour"));
        if (colour && painted++ < MAX_PAINTED / 2) { /* the preset needs room too */
            buffer_puts(palette, palette->length ? ", " : "");
            thing_format_name(palette, &importer->draft->lexicon, kind, 0);
            buffer_printf(palette, " %s", colour);
        } else if (colour) {
            list_loss(losses, "some colours");
        }
    }
}

static void set_looks(const Importer *importer, const Entries *entries)
{
    Buffer palette = {0}, losses = {0};
    const Details *details = importer->details;
    char *preset = text_lower(path_stem(details_get(details, "general", "palette")));
    if (name_is_valid(preset) && appearance_set_palette(&(Appearance){0}, preset))
        buffer_puts(&palette, preset);
    else if (*preset)
        list_loss(&losses, "its own palette");
    add_slot_looks(importer, &palette, &losses);
    keys_set(&importer->draft->keys, "palette", buffer_text(&palette));

    if (*details_get(details, "general", "music"))
        list_loss(&losses, "music");
    if (*details_get(details, "general", "particles"))
        list_loss(&losses, "particles");
    if (strtol(details_get(details, "images", "total"), NULL, 10) > 0)
        list_loss(&losses, "background pictures");
    for (int e = 0; e < entries->count; e++) {
        const Entry *entry = &entries->items[e];
        if (entry->type == ENTRY_ICON)
            list_loss(&losses, "the colours and pictures of level icons");
        if (entry->type == ENTRY_SPECIAL && !entry->tag) {
            char *name =
                xprintf("the special '%.*s'", (int)strcspn(entry->data, ",="), entry->data);
            list_loss(&losses, name);
            free(name);
        }
    }
    if (losses.length)
        diagnose(importer->diagnostics, SEVERITY_NOTE, WHOLE_FILE, "not carried over: %s",
                 losses.data);
    free(preset);
    buffer_free(&palette);
    buffer_free(&losses);
}

Draft *original_parse(const void *bytes, size_t length, const Details *details,
                      Diagnostics *diagnostics)
{
    Layers layers;
    if (!layers_parse(&layers, bytes, length, diagnostics))
        return NULL;
    Entries entries = entries_read(details);
    Draft *draft = draft_new(layers.width, layers.height);
    draft->tags = tags_copy(&entries.tags);

    Importer *importer = xcalloc(1, sizeof *importer);
    importer->details = details;
    importer->draft = draft;
    importer->diagnostics = diagnostics;
    find_changed(importer);
    if (identify_all(importer, &layers, &entries)) {
        place_all(importer, &layers, &entries);
        set_keys(importer);
        set_looks(importer, &entries);
    } else {
        diagnose(diagnostics, SEVERITY_ERROR, WHOLE_FILE,
                 "the level has more than %d names of its own", MAX_OWN_WORDS);
        draft_free(draft);
        draft = NULL;
    }
    free(importer);
    entries_free(&entries);
    layers_free(&layers);
    return draft;
}

int original_details(const char *path, Details *details)
{
    char *beside = xprintf("%s%c", path, path[strlen(path) - 1] == 'L' ? 'D' : 'd');
    int error = details_load(details, beside);
    free(beside);
    return error;
}

Draft *original_load(const char *either, Diagnostics *diagnostics)
{
    char *path = xstrndup(either, strlen(either) - text_ends_with(either, ".ld"));
    Buffer bytes = {0};
    Details details = {0};
    Draft *draft = NULL;
    if (document_read(path, &bytes, diagnostics)) {
        int error = original_details(path, &details);
        if (error == ENOENT)
            diagnose(diagnostics, SEVERITY_WARNING, WHOLE_FILE,
                     "there is no .ld file beside it, so renamed objects will be wrong");
        if (error && error != ENOENT)
            diagnose(diagnostics, SEVERITY_ERROR, WHOLE_FILE, "its .ld file cannot be read: %s",
                     error == EFBIG ? "it is larger than 1 MiB" : strerror(error));
        else
            draft = original_parse(buffer_text(&bytes), bytes.length, &details, diagnostics);
    }
    details_free(&details);
    buffer_free(&bytes);
    free(path);
    return draft;
}

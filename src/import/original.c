#include "import/original.h"

#include <errno.h>
#include <string.h>

#include "format/thing.h"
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
    return word_class(NULL, word_find(NULL, name)) == CLASS_NOUN || strcmp(name, "line") == 0;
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
    Word word = word_find(lexicon, tame);
    if (word && thing_misfit((Thing){.kind = object_kind(word)}, RULES_WORDS)) {
        char *other = xprintf("%s_object", tame);
        tame_name(tame, other);
        free(other);
        word = word_find(lexicon, tame);
        diagnose(importer->diagnostics, SEVERITY_WARNING, WHOLE_FILE,
                 "an object cannot be called '%.60s' here, so it becomes '%s'", name, tame);
    }
    word = word ? word : lexicon_add(lexicon, tame, false);
    return word ? object_kind(word) : 0;
}

/* `trouble` says why a name that is new, and no noun, cannot be played. */
static Kind word_named(Importer *importer, const char *name, bool is_noun, const char *trouble)
{
    Lexicon *lexicon = &importer->draft->lexicon;
    char tame[MAX_NAME + 1];
    tame_name(tame, name);
    Word word = word_find(lexicon, tame);
    if (!word && (word = lexicon_add(lexicon, tame, !is_noun)) && !is_noun)
        diagnose(importer->diagnostics, SEVERITY_WARNING, WHOLE_FILE,
                 "'%.60s' %s; it is kept as text_%s:inert, which makes no rule", name, trouble,
                 tame);
    return word ? text_kind(word) : 0;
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
    if (name)
        return word_named(importer, name + strlen("text_"), is_noun, "is not a word of this game");
    char place[sizeof "tile-255-255"];
    snprintf(place, sizeof place, "tile-%d-%d", tile.column, tile.row);
    return word_named(importer, place, false, "is a mod's tile, which the files do not name");
}

/* Objects come first, since the name of one is a noun whatever its slot says. */
static bool place_tiles(Importer *importer, const Layers *layers)
{
    Draft *draft = importer->draft;
    for (Pass pass = PASS_OBJECTS; pass <= PASS_THE_REST; pass++) {
        for (int i = 0; i < layers->count; i++) {
            PlacedTile tile = layers->tiles[i];
            Kind *kind = &importer->kinds[tile.row][tile.column];
            if (!*kind)
                *kind = identify(importer, tile, pass);
            if (pass < PASS_THE_REST)
                continue;
            if (!*kind)
                return false;
            Stack *cell = grid_at(&draft->grid, tile.x, tile.y);
            *cell =
                stack_push(&draft->stacks, *cell, (Thing){.kind = *kind, .facing = tile.facing});
        }
    }
    return true;
}

Draft *original_parse(const void *bytes, size_t length, const Details *details,
                      Diagnostics *diagnostics)
{
    Layers layers;
    if (!layers_parse(&layers, bytes, length, diagnostics))
        return NULL;
    Draft *draft = draft_new(layers.width, layers.height);
    keys_set_text(&draft->keys, "name", details_get(details, "general", "name"));
    keys_set_text(&draft->keys, "author", details_get(details, "general", "author"));
    keys_set_text(&draft->keys, "hint", details_get(details, "general", "subtitle"));

    Importer *importer = xcalloc(1, sizeof *importer);
    importer->details = details;
    importer->draft = draft;
    importer->diagnostics = diagnostics;
    find_changed(importer);
    if (!place_tiles(importer, &layers)) {
        diagnose(diagnostics, SEVERITY_ERROR, WHOLE_FILE,
                 "the level has more than %d names of its own", MAX_OWN_WORDS);
        draft_free(draft);
        draft = NULL;
    }
    free(importer);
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

bool original_is_map(const Details *details)
{
    return strcmp(details_get(details, "general", "leveltype"), "1") == 0;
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
        else if (original_is_map(&details))
            diagnose(diagnostics, SEVERITY_ERROR, WHOLE_FILE,
                     "this is an overworld map, not a level; give the world's folder instead");
        else
            draft = original_parse(buffer_text(&bytes), bytes.length, &details, diagnostics);
    }
    details_free(&details);
    buffer_free(&bytes);
    free(path);
    return draft;
}

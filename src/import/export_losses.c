#include "import/export_losses.h"

#include <string.h>

#include "format/fields.h"
#include "import/original.h"
#include "import/original_names.h"

enum { ORIGINAL_WIDTH = 33, ORIGINAL_HEIGHT = 18, ORIGINAL_LAYERS = 3, MAX_CELLS_NAMED = 8 };

static const Position WHOLE_FILE = {0};

static void list_add(Buffer *list, const char *item)
{
    buffer_printf(list, "%s%s", list->length ? ", " : "", item);
}

/* Reports and frees the list, unless it is empty. */
static void report(Diagnostics *diagnostics, Severity severity, const char *what, Buffer *list)
{
    if (list->length)
        diagnose(diagnostics, severity, WHOLE_FILE, "%s: %s", what, list->data);
    buffer_free(list);
}

static void report_names(const LevelFile *file, Diagnostics *diagnostics)
{
    const Lexicon *lexicon = &file->level.lexicon;
    bool seen[MAX_WORDS] = {false};
    Buffer words = {0}, objects = {0};
    for (int i = 0; i < file->drawn_count; i++) {
        Word word = kind_word(file->drawn[i].kind);
        const char *name = word_name(lexicon, word);
        bool is_object = word >= FIRST_NOUN && word_class(lexicon, word) == CLASS_NOUN;
        if (!seen[word] && !(is_object ? original_has_object : original_has_word)(name))
            list_add(is_object ? &objects : &words, name);
        seen[word] = true;
    }
    if (words.length)
        text_upper(words.data);
    report(diagnostics, SEVERITY_WARNING, "the original lacks these words, without a mod", &words);
    report(diagnostics, SEVERITY_WARNING, "the original has no picture of these objects", &objects);
}

static void report_features(const LevelFile *file, int layers, Diagnostics *diagnostics)
{
    static const char *const KEYS[] = {
        "solution", "seed",  "very_drunk", "very_sticky", "float_breaks_sticky",
        "palette",  "ground"};
    const Level *level = &file->level;
    if (level->width > ORIGINAL_WIDTH || level->height > ORIGINAL_HEIGHT)
        diagnose(diagnostics, SEVERITY_WARNING, WHOLE_FILE,
                 "the board is %dx%d; the original's editor goes up to %dx%d", level->width,
                 level->height, ORIGINAL_WIDTH, ORIGINAL_HEIGHT);
    if (layers > ORIGINAL_LAYERS)
        diagnose(diagnostics, SEVERITY_WARNING, WHOLE_FILE,
                 "a cell holds %d things; the original's editor has %d layers", layers,
                 ORIGINAL_LAYERS);
    if (level_seats(level))
        diagnose(diagnostics, SEVERITY_WARNING, WHOLE_FILE,
                 "the original has no co-op, so one player would move every figure");
    Buffer keys = {0};
    for (int i = 0; i < COUNT_OF(KEYS); i++)
        if (document_find(&file->document, SECTION_LEVEL, KEYS[i]))
            list_add(&keys, KEYS[i]);
    report(diagnostics, SEVERITY_NOTE, "these keys are not exported", &keys);
}

/* Links are compared without their file, which an export renames, or a label that it supplies. */
static bool same_tag(const Tag *ours, const Tag *back)
{
    return ours->type == back->type && ours->state == back->state && ours->counts == back->counts &&
           ours->count == back->count &&
           (ours->type != TAG_SIGN || strcmp(ours->text, back->text) == 0) &&
           (ours->type != TAG_LINK || !*ours->label || strcmp(ours->label, back->label) == 0);
}

static bool same_thing(const LevelFile *file, Thing ours, const Draft *draft, Thing back)
{
    const Lexicon *lexicon = &file->level.lexicon;
    Word word = kind_word(ours.kind), other = kind_word(back.kind);
    return kind_is_text(ours.kind) == kind_is_text(back.kind) && ours.facing == back.facing &&
           strcmp(word_name(lexicon, word), word_name(&draft->lexicon, other)) == 0 &&
           word_class(lexicon, word) == word_class(&draft->lexicon, other) &&
           same_tag(tags_get(&file->tags, ours.tag), tags_get(&draft->tags, back.tag));
}

/* In any order, since the original keeps icons and paths apart from its layers. */
static bool same_cell(const LevelFile *file, const Thing *ours, int count, const Draft *draft)
{
    Thing back[MAX_STACK];
    int left = stack_things(&draft->stacks, *grid_at(&draft->grid, ours->x, ours->y), back);
    for (int i = 0; i < count; i++) {
        int match = 0;
        while (match < left && !same_thing(file, ours[i], draft, back[match]))
            match++;
        if (match == left)
            return false;
        back[match] = back[--left];
    }
    return left == 0;
}

static void report_differences(const LevelFile *file, const Draft *draft, Diagnostics *diagnostics)
{
    for (int first = 0, end = 0, named = 0; first < file->drawn_count; first = end) {
        const Thing *cell = &file->drawn[first];
        while (end < file->drawn_count && file->drawn[end].x == cell->x &&
               file->drawn[end].y == cell->y)
            end++;
        if (same_cell(file, cell, end - first, draft) || named++ > MAX_CELLS_NAMED)
            continue;
        Buffer things = {0};
        for (int i = first; i < end; i++) {
            buffer_puts(&things, i > first ? ", " : "");
            tagged_format(&things, &file->level.lexicon, &file->tags, file->drawn[i]);
        }
        diagnose(diagnostics, SEVERITY_WARNING, level_file_position(file, cell->x, cell->y),
                 "the original cannot hold this cell exactly%s: %.200s",
                 named > MAX_CELLS_NAMED ? ", nor perhaps later ones" : "", buffer_text(&things));
        buffer_free(&things);
    }
}

void report_export_losses(const LevelFile *file, const Exported *exported, int layers,
                          Diagnostics *diagnostics)
{
    report_names(file, diagnostics);
    report_features(file, layers, diagnostics);
    Details details;
    Diagnostics ignored = {0};
    details_parse(&details, exported->details.data, exported->details.length);
    Draft *draft = original_parse(exported->tiles.data, exported->tiles.length, &details, &ignored);
    if (draft)
        report_differences(file, draft, diagnostics);
    if (!draft || exported->tiles.length > MAX_FILE_SIZE ||
        exported->details.length > MAX_FILE_SIZE)
        diagnose(diagnostics, SEVERITY_WARNING, WHOLE_FILE,
                 "the export is too large to import again");
    draft_free(draft);
    diagnostics_free(&ignored);
    details_free(&details);
}

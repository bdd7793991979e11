/* The palette: everything that can be painted, to search by name or by meaning. */
#include <string.h>
#include <strings.h>

#include "edit/editor.h"
#include "format/thing.h"
#include "play/describe.h"
#include "util/text.h"

typedef enum {
    CATEGORY_IN_USE,
    CATEGORY_FITTINGS,
    CATEGORY_NOUNS,
    CATEGORY_PLAYERS,
    CATEGORY_VERBS,
    CATEGORY_PROPERTIES,
    CATEGORY_CONDITIONS,
    CATEGORY_LETTERS,
    CATEGORY_NONE
} PaletteCategory;

static const char *const CATEGORY_NAMES[] = {
    "In this level", "Fittings and food",       "Objects", "Co-op players", "Verbs",
    "Properties",    "Conditions, NOT and AND", "Letters",
};

typedef struct {
    MenuItem items[MAX_KINDS + CATEGORY_NONE + 1];
    char labels[MAX_KINDS][MAX_NAME + 1];
    int count;
} Palette;

static void find_in_use(const Draft *draft, bool in_use[MAX_KINDS])
{
    for (int i = 0; i < draft->grid.width * draft->grid.height; i++)
        stack_note_kinds(&draft->stacks, draft->grid.cells[i], in_use);
}

static PaletteCategory category_of(const Editor *editor, Kind kind)
{
    Word word = kind_word(kind);
    WordClass class = word_class(&editor->work.draft->lexicon, word);
    bool kitchen = editor_rules(editor) == RULES_KITCHEN;
    if (class == CLASS_INERT || thing_misfit((Thing){.kind = kind}, editor_rules(editor)))
        return CATEGORY_NONE;
    if (word >= N_FLOOR_YOU && word <= N_FLOOR_COLD)
        return kitchen ? CATEGORY_FITTINGS : CATEGORY_NONE;
    if (word >= N_PLAYER1 && word <= N_PLAYER8)
        return kitchen ? CATEGORY_NONE : CATEGORY_PLAYERS;
    if (kitchen)
        return word == N_WALL || (word >= N_TOMATO && word <= N_KNIFE) ? CATEGORY_FITTINGS
               : word >= FIRST_NOUN                                    ? CATEGORY_NOUNS
                                                                       : CATEGORY_NONE;
    switch (class) {
    case CLASS_NOUN:
        return CATEGORY_NOUNS;
    case CLASS_VERB:
    case CLASS_VERB_ANY:
        return CATEGORY_VERBS;
    case CLASS_PROPERTY:
        return CATEGORY_PROPERTIES;
    case CLASS_LETTER:
        return CATEGORY_LETTERS;
    default:
        return CATEGORY_CONDITIONS;
    }
}

static void add_item(Palette *palette, const Editor *editor, Kind kind)
{
    char *label = palette->labels[kind];
    snprintf(label, MAX_NAME + 1, "%s", word_name(&editor->work.draft->lexicon, kind_word(kind)));
    bool is_text = kind_is_text(kind);
    const char *meaning =
        is_text || editor_rules(editor) == RULES_KITCHEN ? word_meaning(kind_word(kind)) : NULL;
    palette->items[palette->count++] = (MenuItem){
        .label = is_text ? text_upper(label) : label,
        .detail = meaning   ? meaning
                  : is_text ? "word"
                            : "object",
        .icon = kind,
    };
}

static void fill_palette(Palette *palette, const Editor *editor)
{
    const Draft *draft = editor->work.draft;
    bool in_use[MAX_KINDS] = {false};
    find_in_use(draft, in_use);
    int words = FIRST_OWN_WORD + draft->lexicon.count;
    for (PaletteCategory category = CATEGORY_IN_USE; category < CATEGORY_NONE; category++) {
        int heading = palette->count++;
        palette->items[heading] = (MenuItem){.label = CATEGORY_NAMES[category], .heading = true};
        for (int i = 0; i < 2 * words; i++) {
            Kind kind = (Kind)((object_kind(FIRST_NOUN) + i) % (2 * words)); /* nouns first */
            if ((in_use[kind] ? CATEGORY_IN_USE : category_of(editor, kind)) == category)
                add_item(palette, editor, kind);
        }
        palette->count -= palette->count == heading + 1;
    }
}

/* Small letters mean an object and capitals a word, where there is a choice. */
static int match_rank(const MenuItem *item, const char *query)
{
    if (item->heading || !item->icon)
        return 0;
    if (strcmp(item->label, query) == 0)
        return 3;
    if (strcasecmp(item->label, query) == 0 &&
        word_class(NULL, kind_word(item->icon)) != CLASS_LETTER)
        return 2;
    return text_starts_with(item->label, query);
}

/* A name that is not yet known is offered as a new object. */
static void follow_query(Palette *palette, Menu *menu, const Lexicon *lexicon)
{
    const char *query = menu->query.text;
    char *name = text_lower(xstrdup(query));
    menu->count = palette->count + (name_suits_object(name) && !word_find(lexicon, name));
    palette->items[palette->count] = (MenuItem){.label = "New object", .detail = query};
    for (int i = 0, best = 0; i < palette->count; i++) {
        if (match_rank(&palette->items[i], query) > best) {
            best = match_rank(&palette->items[i], query);
            menu->selected = i;
        }
    }
    free(name);
}

static void take_brush(Editor *editor, Kind kind)
{
    editor->brush = stack_push(&editor->work.draft->stacks, EMPTY_STACK, (Thing){.kind = kind});
}

static void add_own_object(Editor *editor, char *name)
{
    Word word = lexicon_add(&editor->work.draft->lexicon, text_lower(name), false);
    if (word)
        take_brush(editor, object_kind(word));
    else
        log_add(&editor->screen->log, INK_BAD, "A level may add only %d names.", MAX_OWN_WORDS);
}

void brush_choose(Editor *editor)
{
    Screen *screen = editor->screen;
    const KeyHint hints[] = {{"Type", "search"}, {"Enter", "take"}, {"Esc", "back"}, {0}};
    Palette *palette = xcalloc(1, sizeof *palette);
    fill_palette(palette, editor);
    Menu menu = {palette->items, palette->count, .search = SEARCH_ALWAYS,
                 .scene = editor_icons(editor), .query.limit = MAX_NAME};
    WidgetResult result = WIDGET_IGNORED;
    while (!screen->quit && result != WIDGET_ACCEPTED && result != WIDGET_CANCELLED) {
        menu_draw(&screen->ui, ui_page(&screen->ui, "Palette", NULL, hints), &menu);
        size_t typed = strlen(menu.query.text);
        result = menu_input(&menu, screen_wait(screen, FOREVER).input);
        if (strlen(menu.query.text) != typed)
            follow_query(palette, &menu, &editor->work.draft->lexicon);
    }
    if (result == WIDGET_ACCEPTED && menu.selected == palette->count)
        add_own_object(editor, menu.query.text);
    else if (result == WIDGET_ACCEPTED)
        take_brush(editor, palette->items[menu.selected].icon);
    free(palette);
}

void brush_cycle(Editor *editor, int step)
{
    const Draft *draft = editor->work.draft;
    bool in_use[MAX_KINDS] = {false};
    find_in_use(draft, in_use);
    int kind = stack_top(&draft->stacks, editor->brush).kind;
    in_use[kind] = true;
    do
        kind = (kind + step + MAX_KINDS) % MAX_KINDS;
    while (!in_use[kind]);
    take_brush(editor, (Kind)kind);
}

void brush_validate(Editor *editor)
{
    Thing top = stack_top(&editor->work.draft->stacks, editor->brush);
    if (editor->brush == EMPTY_STACK || thing_misfit(top, editor_rules(editor)))
        take_brush(editor, object_kind(N_WALL));
}

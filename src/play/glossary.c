#include "play/glossary.h"

#include <string.h>

#include "play/describe.h"
#include "util/text.h"

enum { MEANING_ROWS = 3 };

typedef struct {
    MenuItem items[FIRST_OWN_WORD + 2];
    Word words[FIRST_OWN_WORD + 2];
    char names[FIRST_OWN_WORD][MAX_NAME + 1];
    int count;
} Glossary;

static int compare_words(const void *a, const void *b)
{
    return strcmp(word_name(NULL, *(const Word *)a), word_name(NULL, *(const Word *)b));
}

/* Adds, under a heading, the words whose mark in `present` is `wanted`. */
static void add_section(Glossary *glossary, const char *heading, const bool *present, bool wanted)
{
    Word words[FIRST_OWN_WORD];
    size_t count = 0;
    for (Word word = W_NONE + 1; word < (Word)FIRST_OWN_WORD; word++) {
        bool spare_letter = VOCABULARY[word].class == CLASS_LETTER && !wanted && word != W_A;
        if (word_meaning(word) && present[word] == wanted && !spare_letter)
            words[count++] = word;
    }
    qsort(words, count, sizeof *words, compare_words);
    if (count)
        glossary->items[glossary->count++] = (MenuItem){.label = heading, .heading = true};
    for (size_t i = 0; i < count; i++) {
        char *name = glossary->names[words[i]];
        snprintf(name, MAX_NAME + 1, "%s", word_name(NULL, words[i]));
        glossary->words[glossary->count] = words[i];
        glossary->items[glossary->count++] =
            (MenuItem){.label = text_upper(name), .detail = word_meaning(words[i])};
    }
}

static Glossary *glossary_new(const Scene *scene)
{
    Glossary *glossary = xcalloc(1, sizeof *glossary);
    bool present[MAX_WORDS] = {0};
    for (int i = 0; scene && i < scene->piece_count; i++)
        if (kind_is_text(scene->pieces[i].kind) || scene->ruleset == RULES_KITCHEN)
            present[kind_word(scene->pieces[i].kind)] = true;
    add_section(glossary, "In this level", present, true);
    add_section(glossary, glossary->count ? "Other words" : "Every word", present, false);
    return glossary;
}

static void draw(const Screen *screen, const Glossary *glossary, Menu *menu)
{
    const Ui *ui = &screen->ui;
    const KeyHint hints[] = {{"Esc", "back"}, {"Letters", "search"}, {"Arrows", "choose"}, {0}};
    Rect area = rect_inset(ui_page(ui, "Glossary", "X is the subject, Y the object", hints), 1, 0);
    area = rect_centred(area, menu_width(menu) + 1, area.h);
    Rect box = {area.x, area.y + area.h - MEANING_ROWS - 1, area.w, MEANING_ROWS + 1};
    area.h -= box.h;
    menu_draw(ui, area, menu);
    if (menu->selected < 0)
        return;
    const MenuItem *item = &glossary->items[menu->selected];
    char *title = xprintf("%s, %s", item->label, word_role(glossary->words[menu->selected]));
    pager_draw(ui, ui_box(ui, box, title), item->detail, NULL);
    free(title);
}

void page_glossary(Screen *screen, const Scene *scene)
{
    Glossary *glossary = glossary_new(scene);
    Menu menu = {.items = glossary->items,
                 .count = glossary->count,
                 .search = SEARCH_ALWAYS,
                 .click_selects = true};
    do
        draw(screen, glossary, &menu);
    while (press_menu(&menu, screen_wait(screen, FOREVER)) != WIDGET_CANCELLED && !screen->quit);
    free(glossary);
}

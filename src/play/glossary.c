#include "play/glossary.h"

#include <string.h>

#include "play/describe.h"
#include "play/example.h"
#include "play/narrate.h"
#include "util/clock.h"
#include "util/text.h"
#include "view/board.h"

enum { LIST_WIDTH = 19, WIDEST_ENTRY = 90, TALLEST_BOARD = 24, FOOT_ROWS = 3 };

/* An example plays a few times and then rests, so that an open glossary does no work. */
enum { STEP_MS = 550, PAUSE_MS = 1800, REPEATS = 3 };

typedef struct {
    MenuItem items[FIRST_OWN_WORD + 2];
    Word words[FIRST_OWN_WORD + 2];
    char names[FIRST_OWN_WORD][MAX_NAME + 1];
    int count;

    Word shown; /* the word whose example is playing, or W_NONE */
    Example *example;
    Effects effects;
    Log log;
    int64_t due; /* of its next step */
    int repeats;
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

/* The example */

static void start_example(Glossary *glossary, Word word)
{
    ExampleText text = example_text(word);
    example_free(glossary->example);
    glossary->example = text.board ? example_new(text) : NULL;
    glossary->repeats = word == glossary->shown ? glossary->repeats + 1 : 0;
    glossary->shown = word;
    glossary->due = clock_ms() + STEP_MS;
    glossary->effects = (Effects){0};
    log_age(&glossary->log);
}

static bool has_ended(const Example *example)
{
    return example->played == example->moves.count;
}

static void step_example(Glossary *glossary, const Screen *screen)
{
    Example *example = glossary->example;
    const Game *game = example->game;
    Action action = example->moves.moves[example->played].action;
    const char *refusal = refusal_sentence(action, example_step(example));
    if (refusal)
        log_add(&glossary->log, INK_WARN, "%s", refusal);
    narrate_events(log_sink(&glossary->log), &example->scene, game->events, game->event_count);
    if (game_won(game))
        log_add(&glossary->log, INK_GOOD, "You win");
    if (screen->config.animation)
        effects_start(&glossary->effects, &example->before, &example->scene, game->events,
                      game->event_count, game_won(game), clock_ms());
    glossary->due = clock_ms() + (has_ended(example) ? PAUSE_MS : STEP_MS);
}

static bool is_playing(const Glossary *glossary)
{
    return glossary->example && (!has_ended(glossary->example) || glossary->repeats + 1 < REPEATS);
}

/* Does what is due, and returns how long until more is. */
static int play_example(Glossary *glossary, const Screen *screen, Word word)
{
    bool due = is_playing(glossary) && clock_ms() >= glossary->due;
    if (word != glossary->shown || (due && has_ended(glossary->example)))
        start_example(glossary, word);
    else if (due)
        step_example(glossary, screen);
    int timeout = effects_advance(&glossary->effects, clock_ms());
    return is_playing(glossary) ? timeout_until(timeout, glossary->due) : timeout;
}

/* Drawing */

/* The latest one is lit. */
static void draw_moves(const Ui *ui, Rect line, const Example *example)
{
    static const char *const NAMES[][2] = {
        [ACT_RIGHT] = {"→", "right"},    [ACT_UP] = {"↑", "up"},
        [ACT_LEFT] = {"←", "left"},      [ACT_DOWN] = {"↓", "down"},
        [ACT_RIGHT2] = {"2→", "right2"}, [ACT_UP2] = {"2↑", "up2"},
        [ACT_LEFT2] = {"2←", "left2"},   [ACT_DOWN2] = {"2↓", "down2"},
        [ACT_WAIT] = {"wait", "wait"},   [ACT_UNDO] = {"undo", "undo"},
        [ACT_REDO] = {"redo", "redo"},   [ACT_RESTART] = {"restart", "restart"}};
    int x = line.x + ui_text(ui, line.x, line.y, line.w, INK_DIM, "Moves ");
    for (int i = 0; i < example->moves.count; i++) {
        const char *const *name = NAMES[example->moves.moves[i].action];
        Ink ink = i + 1 == example->played ? INK_SELECTED
                  : i < example->played    ? INK_DIM
                                           : INK_TEXT;
        x += 1 + ui_text(ui, x + 1, line.y, line.x + line.w - x - 1, ink,
                         ui_symbol(ui, name[0], name[1]));
    }
}

static void draw_example(const Ui *ui, Rect area, const Glossary *glossary)
{
    const Example *example = glossary->example;
    Rect board = {area.x, area.y, area.w, lesser(area.h - FOOT_ROWS, TALLEST_BOARD)};
    if (board.h < example->height)
        return;
    board_draw(ui, board, &example->scene, &(Camera){0}, &glossary->effects);
    Rect line = {area.x, board.y + board.h, area.w, 1};
    if (*example->given) {
        int used = ui_text(ui, line.x, line.y, line.w, INK_DIM, "Given  ");
        ui_text(ui, line.x + used, line.y, line.w - used, INK_TEXT, example->given);
    }
    line.y++;
    draw_moves(ui, line, example);
    line.y++;
    log_draw(ui, line, &glossary->log);
}

static void draw_entry(const Ui *ui, Rect box, const Glossary *glossary, const MenuItem *item)
{
    char *title = xprintf("%s, %s", item->label, word_role(glossary->shown));
    Rect area = ui_box(ui, box, title);
    int rows = lesser(greater(2, prose_height(item->detail, area.w)), area.h);
    pager_draw(ui, (Rect){area.x, area.y, area.w, rows}, item->detail, NULL);
    if (glossary->example)
        draw_example(ui, (Rect){area.x, area.y + rows, area.w, area.h - rows}, glossary);
    free(title);
}

static void draw(const Screen *screen, const Glossary *glossary, Menu *menu)
{
    const Ui *ui = &screen->ui;
    const KeyHint hints[] = {
        {"Esc", "back"}, {"Letters", "search"}, {"Arrows", "choose"}, {"Enter", "play again"}, {0}};
    Rect area = rect_inset(ui_page(ui, "Glossary", "X is the subject, Y the object", hints), 1, 0);
    area = rect_centred(area, LIST_WIDTH + 1 + WIDEST_ENTRY, area.h);
    menu_draw(ui, (Rect){area.x, area.y, lesser(LIST_WIDTH, area.w), area.h}, menu);
    Rect box = {area.x + LIST_WIDTH + 1, area.y, area.w - LIST_WIDTH - 1,
                lesser(area.h, TALLEST_BOARD + FOOT_ROWS + 4)};
    if (menu->selected >= 0 && glossary->words[menu->selected] == glossary->shown && box.w > 4)
        draw_entry(ui, box, glossary, &glossary->items[menu->selected]);
}

void page_glossary(Screen *screen, const Scene *scene)
{
    Glossary *glossary = glossary_new(scene);
    Menu menu = {.items = glossary->items,
                 .count = glossary->count,
                 .selected = 1, /* under the first heading */
                 .search = SEARCH_ALWAYS,
                 .click_selects = true,
                 .hides_details = true};
    for (WidgetResult result = WIDGET_IGNORED; result != WIDGET_CANCELLED && !screen->quit;) {
        if (result == WIDGET_ACCEPTED)
            glossary->shown = W_NONE;
        Word word = menu.selected < 0 ? W_NONE : glossary->words[menu.selected];
        int timeout = play_example(glossary, screen, word);
        draw(screen, glossary, &menu);
        result = press_menu(&menu, screen_wait(screen, timeout));
    }
    example_free(glossary->example);
    free(glossary);
}

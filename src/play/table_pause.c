/* The pause menu. */
#include "play/settings.h"
#include "play/table.h"

typedef enum { RESUME, SELECT, TITLE, SKIP, AFRESH, SETTINGS, QUIT, CHOICE_COUNT } Choice;

static const struct {
    const char *label;
    Destination destination;
} CHOICES[CHOICE_COUNT] = {
    [RESUME] = {"Resume", GO_NOWHERE},
    [SELECT] = {"Level select", GO_SELECT},
    [TITLE] = {"Main menu", GO_TITLE},
    [SKIP] = {"Skip to the next level", GO_NEXT},
    [AFRESH] = {"Start afresh", GO_NOWHERE},
    [SETTINGS] = {"Settings", GO_NOWHERE},
    [QUIT] = {"Quit", GO_QUIT},
};

static bool is_offered(const Table *table, Choice choice)
{
    if (choice == AFRESH)
        return game_level_is(table->session->game, W_NORESET);
    return choice != SKIP || !table->last;
}

static void draw_table(void *table)
{
    table_draw(table);
}

static Choice ask(Table *table, Choice selected)
{
    Screen *screen = table->screen;
    MenuItem items[CHOICE_COUNT];
    Choice choices[CHOICE_COUNT];
    Menu menu = {.items = items};
    for (Choice choice = 0; choice < CHOICE_COUNT; choice++) {
        if (!is_offered(table, choice))
            continue;
        if (choice == selected)
            menu.selected = menu.count;
        choices[menu.count] = choice;
        items[menu.count++] = (MenuItem){
            .label = CHOICES[choice].label,
            .key = choice == QUIT ? screen_shortcut(screen, DO_QUIT) : K_NONE,
        };
    }
    WidgetResult result = WIDGET_IGNORED;
    while (result != WIDGET_ACCEPTED && result != WIDGET_CANCELLED && !screen->quit) {
        table_draw(table);
        dialog_draw(&screen->ui, (Dialog){.title = "Paused", .menu = &menu});
        result = press_menu(&menu, screen_wait(screen, FOREVER));
    }
    return result == WIDGET_ACCEPTED ? choices[menu.selected] : RESUME;
}

void table_pause(Table *table, bool quitting)
{
    Choice choice = ask(table, quitting ? QUIT : RESUME);
    for (; choice == SETTINGS; choice = ask(table, SETTINGS))
        dialog_settings(table->screen, (Backdrop){draw_table, table});
    if (choice == AFRESH)
        session_start_afresh(table->session);
    table->leave = CHOICES[choice].destination;
}

/* The pause menu. */
#include "play/play_screen.h"
#include "play/settings.h"

typedef enum {
    RESUME,
    MAP,
    SELECT,
    TITLE,
    SKIP,
    AFRESH,
    RESTORE,
    SETTINGS,
    QUIT,
    CHOICE_COUNT
} Choice;

static const struct {
    const char *label;
    Destination destination;
} CHOICES[CHOICE_COUNT] = {
    [RESUME] = {"Resume", GO_NOWHERE},
    [MAP] = {"Back to the map", GO_NEXT},
    [SELECT] = {"Level select", GO_SELECT},
    [TITLE] = {"Main menu", GO_TITLE},
    [SKIP] = {"Skip to the next level", GO_NEXT},
    [AFRESH] = {"Start afresh", GO_NOWHERE},
    [RESTORE] = {"Take back a transformation", GO_NOWHERE},
    [SETTINGS] = {"Settings", GO_NOWHERE},
    [QUIT] = {"Quit", GO_QUIT},
};

static bool is_offered(const PlayScreen *play, Choice choice)
{
    if (choice == MAP)
        return travel_can_go_on(play->session);
    if (choice == RESTORE)
        return travel_can_restore(play->session);
    if (choice == AFRESH)
        return game_level_is(play->session->game, W_NORESET);
    return choice != SKIP || !play->last;
}

static void draw_play_screen(void *play)
{
    play_screen_draw(play);
}

static Choice ask(PlayScreen *play, Choice selected)
{
    Screen *screen = play->screen;
    MenuItem items[CHOICE_COUNT];
    Choice choices[CHOICE_COUNT];
    Menu menu = {.items = items};
    for (Choice choice = 0; choice < CHOICE_COUNT; choice++) {
        if (!is_offered(play, choice))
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
        play_screen_draw(play);
        dialog_draw(&screen->ui, (Dialog){.title = "Paused", .menu = &menu});
        result = press_menu(&menu, screen_wait(screen, FOREVER));
    }
    return result == WIDGET_ACCEPTED ? choices[menu.selected] : RESUME;
}

static void restore(PlayScreen *play)
{
    int level = map_view_ask_restore(&play->map, play->screen, (Backdrop){draw_play_screen, play});
    if (level != NO_LEVEL) {
        travel_restore(play->session, level);
        play->leave = GO_LEVEL;
    }
}

void pause_menu_run(PlayScreen *play, bool quitting)
{
    Choice choice = ask(play, quitting ? QUIT : RESUME);
    for (; choice == SETTINGS; choice = ask(play, SETTINGS))
        dialog_settings(play->screen, (Backdrop){draw_play_screen, play});
    if (choice == AFRESH)
        session_start_afresh(play->session);
    play->leave = CHOICES[choice].destination;
    if (choice == RESTORE)
        restore(play);
}

#include "play/pages.h"

#include "play/describe.h"

enum { WIDEST_PROSE = 100 };

static bool goes_back(Press press)
{
    return press.input.type == INPUT_QUIT || press.control == DO_QUIT;
}

/* `own` is the control that opened the page, and so closes it too. */
static void read_page(Screen *screen, const char *title, const char *text, Control own, int top)
{
    char keys[STEP_KEYS_SIZE];
    const KeyHint hints[] = {{screen_key(screen, DO_PAUSE), "back"},
                             {bindings_step_keys(&screen->config.keys, DO_RIGHT, keys), "scroll"},
                             {0}};
    for (Pager pager = {.top = top};;) {
        Rect area = rect_inset(ui_page(&screen->ui, title, NULL, hints), 1, 0);
        pager_draw(&screen->ui, rect_centred(area, WIDEST_PROSE, area.h), text, &pager);
        Press press = screen_wait(screen, FOREVER);
        WidgetResult result = pager_input(&pager, press_navigation(press));
        if (goes_back(press) || result == WIDGET_ACCEPTED || result == WIDGET_CANCELLED ||
            (own != DO_NOTHING && press.control == own))
            return;
    }
}

void page_text(Screen *screen, const char *title, const char *text)
{
    read_page(screen, title, text, DO_NOTHING, 0);
}

static void add_keys(Buffer *out, const Bindings *keys, PlayMode mode, Control control)
{
    if (!keys->of[control].count || !control_help(control, mode))
        return;
    bindings_list(out, keys, control);
    buffer_printf(out, "\t%s\n", control_help(control, mode));
}

void page_help(Screen *screen, PlayMode mode, RulesetId ruleset)
{
    static const Control steps[] = {DO_UP, DO_DOWN, DO_LEFT, DO_RIGHT};
    const Bindings *keys = &screen->config.keys;
    bool solo = mode == MODE_SOLO;
    char second[STEP_KEYS_SIZE];
    Buffer text = {0};
    buffer_printf(&text, "%s\n\n# Keys\n", solo ? how_to_play(ruleset) : HOW_TO_PLAY_TOGETHER);
    for (int i = 0; i < COUNT_OF(steps); i++)
        add_keys(&text, keys, mode, steps[i]);
    buffer_printf(&text, "%s\t%s\n", bindings_step_keys(&screen->config.keys, DO_RIGHT2, second),
                  "move too; while something is YOU2, move that");
    for (Control control = DO_WAIT; control < DO_NOTHING; control++)
        add_keys(&text, keys, mode, control);
    buffer_puts(&text, solo ? "Left click\twalk there, if nothing would be pushed or lost\n"
                            : "y n\tvote, when you are asked\n");
    buffer_puts(&text, "Right click\tinspect a cell");
    if (solo && !screen->kiosk)
        buffer_puts(&text, "\n\nEvery move is saved as you make it. To change these keys, see "
                           "'isyou config --help'.");
    read_page(screen, solo ? "Help" : "Playing together", text.data, DO_HELP, 0);
    buffer_free(&text);
}

void page_messages(Screen *screen)
{
    Buffer text = {0};
    for (int ago = LOG_LINES - 1; ago >= 0; ago--) {
        const Message *message = log_message(&screen->log, ago);
        if (!message)
            continue;
        buffer_puts(&text, message->text);
        if (message->repeats)
            buffer_printf(&text, " (x%d)", message->repeats + 1);
        buffer_puts(&text, ago ? "\n" : "");
    }
    const char *shown = text.length ? text.data : "Nothing has happened yet.";
    read_page(screen, "Messages", shown, DO_MESSAGES, (int)text.length);
    buffer_free(&text);
}

/* Scrolls, since a level may have more rules than any panel can show. */
void page_rules(Screen *screen, const Scene *scene)
{
    Buffer text = {0};
    for (int i = 0; i < scene->rule_count; i++) {
        const RuleLine *rule = &scene->rules[i];
        char named[2 * RULE_TEXT];
        scene_rename(scene, rule->text, named, sizeof named);
        buffer_printf(&text, "%s%s%s\n", named, rule->info.cancelled ? " (cancelled)" : "",
                      rule->info.base ? " (always)" : "");
    }
    read_page(screen, "Rules", text.length ? text.data : "There are no rules.", DO_RULES, 0);
    buffer_free(&text);
}

void page_notice(Screen *screen, const char *title, const char *text)
{
    const KeyHint hints[] = {{screen_key(screen, DO_CONFIRM), "go on"}, {0}};
    for (InputType type = INPUT_RESIZE;
         type != INPUT_KEY && type != INPUT_PRESS && !screen->quit;) {
        ui_begin(&screen->ui);
        dialog_draw(&screen->ui, (Dialog){.title = title, .text = text, .hints = hints});
        type = screen_wait(screen, FOREVER).input.type;
    }
}

Rect page_with_messages(const Screen *screen, const char *title, const char *status,
                        const KeyHint *hints)
{
    Rect area = rect_inset(ui_page(&screen->ui, title, status, hints), 1, 1);
    log_draw(&screen->ui, (Rect){area.x, area.y + area.h, area.w, 1}, &screen->log);
    return area;
}

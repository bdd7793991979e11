#include "store/bindings.h"

#include <string.h>

_Static_assert((int)DO_RESTART == (int)ACT_RESTART, "a move's control is its action");

const ControlInfo CONTROLS[CONTROL_COUNT] = {
    [DO_RIGHT] = {"right", "move right", {K_RIGHT, 'l'}},
    [DO_UP] = {"up", "move up", {K_UP, 'k'}},
    [DO_LEFT] = {"left", "move left", {K_LEFT, 'h'}},
    [DO_DOWN] = {"down", "move down", {K_DOWN, 'j'}},
    [DO_RIGHT2] = {"right2", "move right, or move YOU2 right", {'d'}},
    [DO_UP2] = {"up2", "move up, or move YOU2 up", {'w'}},
    [DO_LEFT2] = {"left2", "move left, or move YOU2 left", {'a'}},
    [DO_DOWN2] = {"down2", "move down, or move YOU2 down", {'s'}},
    [DO_WAIT] = {"wait", "let a turn pass", {' ', '.'}},
    [DO_UNDO] = {"undo", "undo", {'z', 'u', K_BACKSPACE}},
    [DO_REDO] = {"redo", "redo", {'y', KEY_CTRL | 'r'}},
    [DO_RESTART] = {"restart", "restart; that too can be undone", {'r', 'x'}},
    [DO_CONFIRM] = {"confirm", "choose, or go on after a win", {K_ENTER}},
    [DO_PAUSE] = {"pause", "pause, or go back", {K_ESCAPE}},
    [DO_HELP] = {"help", "this help", {'?', K_F1}},
    [DO_HINT] = {"hint", "a hint; press again for more", {'n'}},
    [DO_INSPECT] = {"inspect", "inspect cells with a cursor", {'i'}},
    [DO_RULES] = {"rules", "list every rule", {'o'}},
    [DO_GLOSSARY] = {"glossary", "look up a word", {'g', '/'}},
    [DO_MESSAGES] = {"messages", "read past messages", {'m'}},
    [DO_ZOOM_IN] = {"zoom_in", "zoom in", {'+', '='}},
    [DO_ZOOM_OUT] = {"zoom_out", "zoom out", {'-'}},
    [DO_WATCH] = {"watch", "watch your win", {'v'}},
    [DO_SEAT] = {"seat", "change player, alone in a co-op level", {K_TAB}},
    [DO_CHAT] = {"chat", "chat, in co-op", {'t'}},
    [DO_REPAINT] = {"repaint", "draw the screen afresh", {KEY_CTRL | 'l'}},
    [DO_QUIT] = {"quit", "quit", {'q'}},
};

static void relabel(Bindings *bindings, Control control)
{
    if (bindings->of[control].count)
        key_text(bindings->of[control].keys[0], bindings->of[control].label);
    else
        strcpy(bindings->of[control].label, "(none)");
}

void bindings_clear(Bindings *bindings, Control control)
{
    bindings->of[control].count = 0;
    relabel(bindings, control);
}

static void unbind(Bindings *bindings, Key key)
{
    for (Control control = 0; control < DO_NOTHING; control++) {
        Key *keys = bindings->of[control].keys;
        int kept = 0;
        for (int i = 0; i < bindings->of[control].count; i++)
            if (keys[i] != key)
                keys[kept++] = keys[i];
        if (kept < bindings->of[control].count) {
            bindings->of[control].count = kept;
            relabel(bindings, control);
        }
    }
}

bool bindings_add(Bindings *bindings, Control control, Key key)
{
    if (bindings->of[control].count == MAX_BOUND)
        return false;
    unbind(bindings, key);
    bindings->of[control].keys[bindings->of[control].count++] = key;
    relabel(bindings, control);
    return true;
}

void bindings_reset(Bindings *bindings)
{
    *bindings = (Bindings){0};
    for (Control control = 0; control < DO_NOTHING; control++)
        for (const Key *key = CONTROLS[control].usual; *key; key++)
            bindings_add(bindings, control, *key);
}

Control bindings_find(const Bindings *bindings, Key key)
{
    for (Control control = 0; control < DO_NOTHING; control++)
        for (int i = 0; i < bindings->of[control].count; i++)
            if (bindings->of[control].keys[i] == key)
                return control;
    return key >= 'A' && key <= 'Z' ? bindings_find(bindings, key - 'A' + 'a') : DO_NOTHING;
}

const char *bindings_label(const Bindings *bindings, Control control)
{
    return bindings->of[control].label;
}

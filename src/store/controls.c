#include "store/controls.h"

_Static_assert((int)DO_RESTART == (int)ACT_RESTART, "a move's control is its action");
_Static_assert((int)DO_NOTHING <= MAX_CONTROLS && (int)EDIT_NOTHING <= MAX_CONTROLS,
               "each has room for keys");

const ControlInfo CONTROLS[DO_NOTHING + 1] = {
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

const ControlInfo EDIT_CONTROLS[EDIT_NOTHING + 1] = {
#define EDIT(id, name, does, ...) {name, does, {__VA_ARGS__}},
#include "store/edit_controls.def"
#undef EDIT
};

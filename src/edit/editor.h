/* The level editor's state, and its parts. */
#ifndef EDIT_EDITOR_H
#define EDIT_EDITOR_H

#include "edit/disk.h"
#include "edit/paint.h"
#include "edit/work.h"
#include "play/screen.h"
#include "view/board.h"

/* What moving the cursor does. What a tool has drawn is a preview until the tool is finished. */
typedef enum { TOOL_NONE, TOOL_SELECT, TOOL_PEN, TOOL_LINE, TOOL_BOX, TOOL_PASTE } Tool;

typedef struct Editor {
    const struct Editor *outer; /* the map from which this level was entered, or NULL */
    char *inner_report;         /* of a level entered from this one, whose work was left unsaved */
    bool pack_offered;
    Screen *screen;
    Work work;
    Disk disk;
    Buffer saved;    /* Work.text when there was nothing to save */
    int kept;        /* the revision that would survive a crash */
    int64_t keep_at; /* when to keep a later one; 0 if that is not yet planned */
    bool done;

    Point cursor, anchor;
    Stack brush;
    Grid clipboard;
    Tool tool;
    PaintMode pen;
    bool dragging;
    Grid floating; /* what TOOL_PASTE would lay, */
    Rect lifted;   /* and where it came from if it is being moved */

    Scene *scene;
    Scene *icons; /* has no pieces, but knows the draft's own names */
    Camera camera;
    int shown;           /* the revision in `scene` */
    int solution_length; /* 0 if that revision's solution does not win; -1 if it was not tried */
} Editor;

/* editor.c */

/* Takes over the disk and the draft, and edits until the user quits or the terminal goes. Returns
 * a new string for the user to read afterwards, or NULL. */
char *edit_level(Screen *screen, const Editor *outer, Disk disk, Draft *draft);

/* An empty level, named after its file. A size of 0 gives the default. */
Draft *blank_level(const char *path, int width, int height);

/* Edits another file, and returns when the user quits that one. */
void edit_inner_level(Editor *editor, const char *path);

static inline RulesetId editor_rules(const Editor *editor)
{
    return editor->work.file->level.rules;
}

static inline const Bindings *editor_bindings(const Editor *editor)
{
    return &editor->screen->config.editor_keys;
}

static inline const char *editor_key(const Editor *editor, EditControl control)
{
    return bindings_label(editor_bindings(editor), control);
}

static inline bool editor_modified(const Editor *editor)
{
    return !buffer_equal(&editor->work.text, &editor->saved);
}

/* As work_commit, but tells the user of a refusal. */
bool editor_commit(Editor *editor);

/* display.c */

/* Draws a frame with these hints, or the tool's own if NULL. Returns the line that they are on. */
Rect editor_draw(Editor *editor, const KeyHint *hints);
const Scene *editor_icons(Editor *editor);

/* tools.c */

Brush editor_brush(const Editor *editor, PaintMode mode);
Rect editor_target(const Editor *editor); /* the selection, or else the cursor's cell */
void cursor_move(Editor *editor, Point to);

void tool_start(Editor *editor, Tool tool);
void tool_float(Editor *editor, Grid grid, Rect lifted); /* starts TOOL_PASTE; takes over `grid` */
void tool_finish(Editor *editor);
void tool_cancel(Editor *editor);
void tool_mouse(Editor *editor, Input input);

/* commands.c */

void command_key(Editor *editor, Key key);
void command_menu(Editor *editor);

/* prompts.c */

Input ask_once(Editor *editor, Dialog dialog, int timeout);

/* The index of the item chosen, or -1. */
int ask_choice(Editor *editor, Dialog dialog);
int ask_among(Editor *editor, const char *title, const char *text, const MenuItem *items,
              int count);

bool ask_line(Editor *editor, const char *title, const char *text, LineInput *line);

/* brushes.c */

void brush_choose(Editor *editor);
void brush_cycle(Editor *editor, int step); /* through what the level already uses */
void brush_validate(Editor *editor);        /* replaces one that the rules do not allow */

/* typing.c */

void type_sentence(Editor *editor);
void add_spawn_point(Editor *editor);

/* map_tools.c */

void edit_link(Editor *editor);
void lay_path(Editor *editor);
void edit_gate(Editor *editor);
void edit_sign(Editor *editor);
void cycle_tag_state(Editor *editor);
void enter_link(Editor *editor);

/* form.c */

void edit_keys(Editor *editor);
void edit_size(Editor *editor);
bool size_parse(const char *text, int *width, int *height); /* "20x12" */

/* trials.c */

void try_playing(Editor *editor);
void try_solving(Editor *editor);
void try_checking(Editor *editor);
Diagnostics check_work(const Editor *editor); /* what `isyou check` would say */

/* sharing.c */

void share_level(Editor *editor);

/* saving.c */

void save_level(Editor *editor);
void save_level_as(Editor *editor);
void quit_editor(Editor *editor);
void offer_recovery(Editor *editor);
int keep_unsaved(Editor *editor); /* 0 or an errno value */

#endif

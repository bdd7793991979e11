/* What each key does. One table makes both the bindings and the menu. */
#include <string.h>

#include "edit/editor.h"
#include "format/thing.h"
#include "play/pages.h"

static void tell(Editor *editor, Ink ink, const char *message)
{
    log_add(&editor->screen->log, ink, "%s", message);
}

static Stack cursor_stack(const Editor *editor)
{
    return *grid_at(&editor->work.draft->grid, editor->cursor.x, editor->cursor.y);
}

/* Painting */

static void paint_target(Editor *editor, PaintMode mode)
{
    paint_block(editor->work.draft, editor_brush(editor, mode), editor_target(editor));
    editor_commit(editor);
}

static void paint(Editor *editor)
{
    paint_target(editor, PAINT_REPLACE);
    tool_finish(editor);
}

static void add_on_top(Editor *editor)
{
    if (stack_height(&editor->work.draft->stacks, cursor_stack(editor)) == MAX_STACK)
        log_add(&editor->screen->log, INK_WARN, "A cell holds at most %d things.", MAX_STACK);
    paint_target(editor, PAINT_ADD);
    tool_finish(editor);
}

/* On an empty cell it is the brush that changes. */
static void alter(Editor *editor, PaintMode mode)
{
    if (editor->tool == TOOL_SELECT || cursor_stack(editor) != EMPTY_STACK)
        paint_target(editor, mode);
    else
        editor->brush = paint_stack(editor->work.draft, editor_brush(editor, mode), editor->brush);
}

static void turn(Editor *editor)
{
    alter(editor, PAINT_TURN);
}

static void cut_or_cook(Editor *editor)
{
    if (editor_rules(editor) == RULES_KITCHEN)
        alter(editor, PAINT_MARK);
    else
        tell(editor, INK_WARN, "Things are only cut and cooked in a kitchen level.");
}

static void reorder(Editor *editor)
{
    alter(editor, PAINT_REORDER);
}

static void fill(Editor *editor)
{
    if (editor->tool != TOOL_SELECT)
        paint_flood(editor->work.draft, editor_brush(editor, PAINT_REPLACE), editor->cursor);
    paint(editor);
}

static void start_pen(Editor *editor)
{
    editor->pen = PAINT_REPLACE;
    editor->anchor = editor->cursor;
    tool_start(editor, TOOL_PEN);
}

static void start_line(Editor *editor)
{
    tool_start(editor, TOOL_LINE);
}

static void start_box(Editor *editor)
{
    tool_start(editor, TOOL_BOX);
}

static void pick_up(Editor *editor)
{
    if (cursor_stack(editor) != EMPTY_STACK)
        editor->brush = cursor_stack(editor);
    else
        tell(editor, INK_WARN, "There is nothing here to pick up.");
}

static void swap_word_and_object(Editor *editor)
{
    Stacks *stacks = &editor->work.draft->stacks;
    Kind kind = stack_top(stacks, editor->brush).kind;
    Word word = kind_word(kind);
    Thing other = {.kind = kind_is_text(kind) ? object_kind(word) : text_kind(word)};
    if (thing_misfit(other, editor_rules(editor)) ||
        word_class(&editor->work.draft->lexicon, word) != CLASS_NOUN)
        tell(editor, INK_WARN, "Only an object and its name can be swapped.");
    else
        editor->brush = stack_push(stacks, EMPTY_STACK, other);
}

/* Selections */

static void toggle_selection(Editor *editor)
{
    if (editor->tool == TOOL_SELECT)
        tool_finish(editor);
    else
        tool_start(editor, TOOL_SELECT);
}

static void select_all(Editor *editor)
{
    editor->tool = TOOL_SELECT;
    editor->anchor = (Point){0, 0};
    cursor_move(editor, (Point){MAX_SIDE, MAX_SIDE});
}

static Grid target_cells(const Editor *editor)
{
    Rect target = editor_target(editor);
    return grid_part(&editor->work.draft->grid, target.x, target.y, target.w, target.h);
}

static void copy(Editor *editor)
{
    grid_free(&editor->clipboard);
    editor->clipboard = target_cells(editor);
    log_add(&editor->screen->log, INK_TEXT, "%dx%d cells are ready: v pastes them.",
            editor->clipboard.width, editor->clipboard.height);
    tool_finish(editor);
}

static void erase(Editor *editor)
{
    Rect target = editor_target(editor);
    PaintMode mode = editor->tool == TOOL_SELECT ? PAINT_CLEAR : PAINT_REMOVE;
    if (editor->tool == TOOL_SELECT)
        copy(editor);
    paint_block(editor->work.draft, editor_brush(editor, mode), target);
    editor_commit(editor);
}

static void paste(Editor *editor)
{
    if (editor->clipboard.cells)
        tool_float(editor, grid_copy(&editor->clipboard), (Rect){0});
    else
        tell(editor, INK_WARN, "Nothing has been copied: m selects, and c copies.");
}

static void grab(Editor *editor)
{
    tool_float(editor, target_cells(editor), editor_target(editor));
}

/* The board */

static void splice(Editor *editor, bool column, int change)
{
    Draft *draft = editor->work.draft;
    int size = (column ? draft->grid.width : draft->grid.height) + change;
    if (size < 1 || size > MAX_SIDE)
        log_add(&editor->screen->log, INK_WARN, "A side has from 1 to %d cells.", MAX_SIDE);
    else if (column)
        splice_column(draft, editor->cursor.x, change);
    else
        splice_row(draft, editor->cursor.y, change);
    tool_finish(editor);
}

static void insert_column(Editor *editor)
{
    splice(editor, true, 1);
}

static void delete_column(Editor *editor)
{
    splice(editor, true, -1);
}

static void insert_row(Editor *editor)
{
    splice(editor, false, 1);
}

static void delete_row(Editor *editor)
{
    splice(editor, false, -1);
}

static void crop(Editor *editor)
{
    if (editor->tool == TOOL_SELECT)
        reshape(editor->work.draft, editor_target(editor));
    else
        tell(editor, INK_WARN, "First select what to keep, with m.");
    tool_finish(editor);
}

static void prune_legend(Editor *editor)
{
    editor->work.draft->pruned = true;
    if (editor_commit(editor))
        tell(editor, INK_TEXT, "The legend now has only the glyphs that the level needs.");
}

static void undo(Editor *editor)
{
    tool_finish(editor);
    if (!work_undo(&editor->work))
        tell(editor, INK_WARN, "There is nothing to undo.");
}

static void redo(Editor *editor)
{
    tool_finish(editor);
    if (!work_redo(&editor->work))
        tell(editor, INK_WARN, "There is nothing to redo.");
}

static void zoom_in(Editor *editor)
{
    camera_zoom(&editor->camera, 1);
}

static void zoom_out(Editor *editor)
{
    camera_zoom(&editor->camera, -1);
}

static void show_rules(Editor *editor)
{
    page_rules(editor->screen, editor->scene);
}

/* The table */

typedef struct {
    const char *label;
    void (*run)(Editor *editor); /* NULL for a heading */
    Key keys[3];                 /* the menu shows the first */
    Tool tool;                   /* that it starts, and finishes when it is given again */
} EditCommand;

static const EditCommand COMMANDS[] = {
    {.label = "Paint"},
    {"Choose a brush from the palette", brush_choose, .keys = {K_TAB, '/'}},
    {"Type a sentence", type_sentence, .keys = {'t'}},
    {"Paint with the brush", paint, .keys = {' ', K_ENTER}},
    {"Stack the brush on top", add_on_top, .keys = {'a'}},
    {"Erase, or cut the selection", erase, .keys = {'x', K_DELETE, K_BACKSPACE}},
    {"Draw with the pen down", start_pen, {'d'}, TOOL_PEN},
    {"Line", start_line, {'n'}, TOOL_LINE},
    {"Box", start_box, {'b'}, TOOL_BOX},
    {"Fill", fill, .keys = {'f'}},
    {"Pick up this cell as the brush", pick_up, .keys = {'i'}},
    {"Swap the brush: object or word", swap_word_and_object, .keys = {'w'}},
    {"Turn the facing", turn, .keys = {'r'}},
    {"Reorder the stack", reorder, .keys = {'o'}},
    {"Cut or cook (kitchen)", cut_or_cook, .keys = {'C'}},
    {"Add a player's spawn point (co-op)", add_spawn_point, .keys = {'@'}},

    {.label = "Test"},
    {"Play-test, and record a win", try_playing, .keys = {'p', K_F1 + 4}},
    {"Ask the solver", try_solving, .keys = {'S'}},
    {"Check for mistakes", try_checking, .keys = {'!'}},
    {"List all the rules", show_rules, .keys = {'R'}},

    {.label = "Edit"},
    {"Undo", undo, .keys = {'z', 'u'}},
    {"Redo", redo, .keys = {'y', 'U', KEY_CTRL | 'r'}},
    {"Select (or Shift and an arrow)", toggle_selection, .keys = {'m'}},
    {"Select all", select_all, .keys = {'A', KEY_CTRL | 'a'}},
    {"Copy", copy, .keys = {'c'}},
    {"Paste", paste, {'v'}, TOOL_PASTE},
    {"Grab and move", grab, {'g'}, TOOL_PASTE},

    {.label = "Level"},
    {"Name, hint, rules and other keys", edit_keys, .keys = {'e'}},
    {"Resize", edit_size, .keys = {'#'}},
    {"Insert a column", insert_column, .keys = {']'}},
    {"Delete this column", delete_column, .keys = {'['}},
    {"Insert a row", insert_row, .keys = {'}'}},
    {"Delete this row", delete_row, .keys = {'{'}},
    {"Crop to the selection", crop, .keys = {'%'}},
    {"Drop unused glyphs from the legend", prune_legend, .keys = {'G'}},
    {"Zoom in", zoom_in, .keys = {'+', '='}},
    {"Zoom out", zoom_out, .keys = {'-'}},

    {.label = "File"},
    {"Save", save_level, .keys = {'s', KEY_CTRL | 's'}},
    {"Save as", save_level_as, .keys = {'W'}},
    {"Quit", quit_editor, .keys = {'q'}},
};

/* Any command first finishes a tool that is drawing, and some mean no more than that. */
static void run_command(Editor *editor, const EditCommand *command)
{
    Tool tool = editor->tool;
    if (tool != TOOL_NONE && tool != TOOL_SELECT) {
        tool_finish(editor);
        if (command->tool == tool || command->run == paint)
            return;
    }
    command->run(editor);
}

void command_menu(Editor *editor)
{
    MenuItem items[COUNT_OF(COMMANDS)];
    for (int i = 0; i < COUNT_OF(COMMANDS); i++)
        items[i] = (MenuItem){
            .label = COMMANDS[i].label, .key = COMMANDS[i].keys[0], .heading = !COMMANDS[i].run};
    Menu menu = {.items = items, .count = COUNT_OF(items), .search = SEARCH_ON_SLASH};
    const KeyHint hints[] = {{"Enter", "do it"}, {"/", "search"}, {"Esc", "back"}, {0}};
    int chosen = ask_choice(editor, (Dialog){.title = "Editor", .menu = &menu, .hints = hints});
    if (chosen >= 0)
        run_command(editor, &COMMANDS[chosen]);
}

static bool move_by_key(Editor *editor, Key key)
{
    enum { LEAP = 5 };
    static const struct {
        Key key, letter;
        Point step;
    } MOVES[] = {
        {K_RIGHT, 'l', {1, 0}},
        {K_UP, 'k', {0, -1}},
        {K_LEFT, 'h', {-1, 0}},
        {K_DOWN, 'j', {0, 1}},
        {KEY_CTRL | K_RIGHT, 'L', {LEAP, 0}},
        {KEY_CTRL | K_UP, 'K', {0, -LEAP}},
        {KEY_CTRL | K_LEFT, 'H', {-LEAP, 0}},
        {KEY_CTRL | K_DOWN, 'J', {0, LEAP}},
        {K_END, '$', {MAX_SIDE, 0}},
        {K_PAGE_UP, K_NONE, {0, -MAX_SIDE}},
        {K_HOME, '0', {-MAX_SIDE, 0}},
        {K_PAGE_DOWN, K_NONE, {0, MAX_SIDE}},
    };
    for (int i = 0; i < COUNT_OF(MOVES); i++) {
        if ((key & ~KEY_SHIFT) != MOVES[i].key && key != MOVES[i].letter)
            continue;
        if (key & KEY_SHIFT && editor->tool == TOOL_NONE)
            tool_start(editor, TOOL_SELECT);
        Point step = MOVES[i].step;
        cursor_move(editor, (Point){editor->cursor.x + step.x, editor->cursor.y + step.y});
        return true;
    }
    return false;
}

void command_key(Editor *editor, Key key)
{
    if (key == K_NONE || move_by_key(editor, key))
        return;
    if (key == K_ESCAPE && editor->tool != TOOL_NONE)
        tool_cancel(editor);
    else if (key == K_ESCAPE || key == '?' || key == K_F1)
        command_menu(editor);
    for (int i = 0; i < COUNT_OF(COMMANDS); i++)
        for (int k = 0; k < COUNT_OF(COMMANDS[i].keys); k++)
            if (COMMANDS[i].keys[k] == key)
                run_command(editor, &COMMANDS[i]);
}

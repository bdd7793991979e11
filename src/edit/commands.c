/* What each control does, in a table that is also the menu. */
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
    log_add(&editor->screen->log, INK_TEXT, "%dx%d cells are ready: %s pastes them.",
            editor->clipboard.width, editor->clipboard.height, editor_key(editor, EDIT_PASTE));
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
        log_add(&editor->screen->log, INK_WARN,
                "Nothing has been copied: %s selects, and %s copies.",
                editor_key(editor, EDIT_SELECT), editor_key(editor, EDIT_COPY));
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
        log_add(&editor->screen->log, INK_WARN, "First select what to keep, with %s.",
                editor_key(editor, EDIT_SELECT));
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
    EditControl control;
    Tool tool; /* that it starts, and finishes when it is given again */
    void (*run)(Editor *editor);
    const char *heading; /* in place of the rest */
} EditCommand;

static const EditCommand COMMANDS[] = {
    {.heading = "Paint"},
    {EDIT_PALETTE, .run = brush_choose},
    {EDIT_TYPE, .run = type_sentence},
    {EDIT_PAINT, .run = paint},
    {EDIT_STACK, .run = add_on_top},
    {EDIT_ERASE, .run = erase},
    {EDIT_PEN, .run = start_pen, .tool = TOOL_PEN},
    {EDIT_LINE, .run = start_line, .tool = TOOL_LINE},
    {EDIT_BOX, .run = start_box, .tool = TOOL_BOX},
    {EDIT_FILL, .run = fill},
    {EDIT_PICK_UP, .run = pick_up},
    {EDIT_SWAP, .run = swap_word_and_object},
    {EDIT_TURN, .run = turn},
    {EDIT_REORDER, .run = reorder},
    {EDIT_COOK, .run = cut_or_cook},
    {EDIT_SPAWN, .run = add_spawn_point},

    {.heading = "Map"},
    {EDIT_LINK, .run = edit_link},
    {EDIT_PATH, .run = lay_path},
    {EDIT_GATE, .run = edit_gate},
    {EDIT_SIGN, .run = edit_sign},
    {EDIT_STATE, .run = cycle_tag_state},
    {EDIT_ENTER, .run = enter_link},

    {.heading = "Test"},
    {EDIT_PLAY, .run = try_playing},
    {EDIT_SOLVE, .run = try_solving},
    {EDIT_CHECK, .run = try_checking},
    {EDIT_RULES, .run = show_rules},

    {.heading = "Edit"},
    {EDIT_UNDO, .run = undo},
    {EDIT_REDO, .run = redo},
    {EDIT_SELECT, .run = toggle_selection},
    {EDIT_SELECT_ALL, .run = select_all},
    {EDIT_COPY, .run = copy},
    {EDIT_PASTE, .run = paste, .tool = TOOL_PASTE},
    {EDIT_GRAB, .run = grab, .tool = TOOL_PASTE},

    {.heading = "Level"},
    {EDIT_DETAILS, .run = edit_keys},
    {EDIT_RESIZE, .run = edit_size},
    {EDIT_INSERT_COLUMN, .run = insert_column},
    {EDIT_DELETE_COLUMN, .run = delete_column},
    {EDIT_INSERT_ROW, .run = insert_row},
    {EDIT_DELETE_ROW, .run = delete_row},
    {EDIT_CROP, .run = crop},
    {EDIT_PRUNE, .run = prune_legend},
    {EDIT_ZOOM_IN, .run = zoom_in},
    {EDIT_ZOOM_OUT, .run = zoom_out},

    {.heading = "File"},
    {EDIT_SAVE, .run = save_level},
    {EDIT_SAVE_AS, .run = save_level_as},
    {EDIT_SHARE, .run = share_level},
    {EDIT_QUIT, .run = quit_editor},
};

/* A command first finishes any tool that is drawing. Painting, or the tool's own key, stops there.
 */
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

static MenuItem menu_item(const Editor *editor, const EditCommand *command)
{
    if (command->heading)
        return (MenuItem){.label = command->heading, .heading = true};
    return (MenuItem){.label = EDIT_CONTROLS[command->control].does,
                      .key = bindings_first(editor_bindings(editor), command->control)};
}

void command_menu(Editor *editor)
{
    MenuItem items[COUNT_OF(COMMANDS)];
    for (int i = 0; i < COUNT_OF(COMMANDS); i++)
        items[i] = menu_item(editor, &COMMANDS[i]);
    Menu menu = {.items = items, .count = COUNT_OF(items), .search = SEARCH_ON_SLASH};
    const KeyHint hints[] = {{"Enter", "do it"}, {"/", "search"}, {"Esc", "back"}, {0}};
    int chosen = ask_choice(editor, (Dialog){.title = "Editor", .menu = &menu, .hints = hints});
    if (chosen >= 0)
        run_command(editor, &COMMANDS[chosen]);
}

static void move(Editor *editor, EditControl control)
{
    static const int DISTANCES[] = {1, 5, MAX_SIDE};
    static const Point STEPS[] = {
        [RIGHT] = {1, 0}, [UP] = {0, -1}, [LEFT] = {-1, 0}, [DOWN] = {0, 1}};
    Point step = STEPS[control % 4], at = editor->cursor;
    int distance = DISTANCES[control / 4];
    cursor_move(editor, (Point){at.x + distance * step.x, at.y + distance * step.y});
}

static void run_control(Editor *editor, EditControl control)
{
    if (control <= EDIT_FAR_DOWN)
        move(editor, control);
    else if (control == EDIT_CANCEL && editor->tool != TOOL_NONE)
        tool_cancel(editor);
    else if (control == EDIT_CANCEL || control == EDIT_MENU)
        command_menu(editor);
    for (int i = 0; i < COUNT_OF(COMMANDS); i++)
        if (COMMANDS[i].run && COMMANDS[i].control == control)
            run_command(editor, &COMMANDS[i]);
}

void command_key(Editor *editor, Key key)
{
    EditControl control = bindings_find(editor_bindings(editor), key);
    EditControl unshifted = bindings_find(editor_bindings(editor), key & ~KEY_SHIFT);
    bool selects = control == EDIT_NOTHING && unshifted <= EDIT_FAR_DOWN;
    if (selects && editor->tool == TOOL_NONE)
        tool_start(editor, TOOL_SELECT);
    run_control(editor, selects ? unshifted : control);
}

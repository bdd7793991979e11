/* The cursor, and the tools that follow it by key or by mouse. */
#include "edit/editor.h"

Brush editor_brush(const Editor *editor, PaintMode mode)
{
    return (Brush){mode, editor->brush, editor_rules(editor)};
}

Rect editor_target(const Editor *editor)
{
    Point cursor = editor->cursor;
    if (editor->tool == TOOL_PASTE)
        return (Rect){cursor.x, cursor.y, editor->floating.width, editor->floating.height};
    return rect_between(editor->tool == TOOL_SELECT ? editor->anchor : cursor, cursor);
}

static void preview(Editor *editor)
{
    Draft *draft = editor->work.draft;
    Brush brush = editor_brush(editor, PAINT_REPLACE);
    if (editor->tool == TOOL_NONE || editor->tool == TOOL_SELECT)
        return;
    if (editor->tool != TOOL_PEN)
        work_rewind(&editor->work);

    if (editor->tool == TOOL_PEN) {
        paint_line(draft, editor_brush(editor, editor->pen), editor->anchor, editor->cursor);
        editor->anchor = editor->cursor;
    } else if (editor->tool == TOOL_LINE) {
        paint_line(draft, brush, editor->anchor, editor->cursor);
    } else if (editor->tool == TOOL_BOX) {
        paint_box(draft, brush, rect_between(editor->anchor, editor->cursor));
    } else {
        paint_block(draft, editor_brush(editor, PAINT_CLEAR), editor->lifted);
        paint_grid(draft, brush, &editor->floating, editor->cursor);
    }
    if (!work_try(&editor->work))
        log_add(&editor->screen->log, INK_BAD, "Refused: %s.", editor->work.refusal);
}

/* Cells being pasted are kept inside the board if they fit, so that none is cut off. */
void cursor_move(Editor *editor, Point to)
{
    const Grid *grid = &editor->work.draft->grid;
    Rect size = editor->tool == TOOL_PASTE ? editor_target(editor) : (Rect){.w = 1, .h = 1};
    to.x = clamped(to.x, 0, greater(0, grid->width - size.w));
    to.y = clamped(to.y, 0, greater(0, grid->height - size.h));
    if (to.x != editor->cursor.x || to.y != editor->cursor.y) {
        editor->cursor = to;
        preview(editor);
    }
}

/* A selection gives a line or a box its first extent. */
void tool_start(Editor *editor, Tool tool)
{
    if (editor->tool != TOOL_SELECT)
        editor->anchor = editor->cursor;
    editor->tool = tool;
    preview(editor);
}

void tool_float(Editor *editor, Grid grid, Rect lifted)
{
    Rect target = editor_target(editor);
    grid_free(&editor->floating);
    editor->floating = grid;
    editor->lifted = lifted;
    editor->cursor = (Point){target.x, target.y};
    tool_start(editor, TOOL_PASTE);
    cursor_move(editor, editor->cursor);
}

void tool_finish(Editor *editor)
{
    editor->tool = TOOL_NONE;
    editor->dragging = false;
    editor_commit(editor);
}

void tool_cancel(Editor *editor)
{
    work_rewind(&editor->work);
    tool_finish(editor);
}

static void press(Editor *editor, int button, Point at)
{
    Draft *draft = editor->work.draft;
    if (button != BUTTON_LEFT && editor->tool != TOOL_NONE) {
        tool_cancel(editor);
        return;
    }
    editor->anchor = at;
    editor->dragging = button != BUTTON_MIDDLE;
    if (editor->tool != TOOL_NONE) {
        cursor_move(editor, at);
        preview(editor);
        return;
    }

    editor->cursor = at;
    if (button == BUTTON_MIDDLE) {
        Stack cell = *grid_at(&draft->grid, at.x, at.y);
        editor->brush = cell != EMPTY_STACK ? cell : editor->brush;
        return;
    }
    editor->pen = button == BUTTON_LEFT ? PAINT_REPLACE : PAINT_REMOVE;
    tool_start(editor, TOOL_PEN);
    if (button == BUTTON_RIGHT)
        editor->pen = PAINT_CLEAR; /* a click takes one thing away, and a drag everything */
}

void tool_mouse(Editor *editor, Input input)
{
    Point at;
    bool on_board = camera_cell(&editor->camera, editor->scene, input.x, input.y, &at.x, &at.y);
    if (input.type == INPUT_PRESS && on_board)
        press(editor, input.button, at);
    else if (input.type == INPUT_DRAG && editor->dragging && on_board)
        cursor_move(editor, at);
    else if (input.type == INPUT_RELEASE && editor->dragging && editor->tool != TOOL_SELECT)
        tool_finish(editor);
}

/* Draws the editor. */
#include <string.h>

#include "edit/editor.h"
#include "format/thing.h"
#include "play/links.h"
#include "play/route.h"
#include "util/file.h"
#include "util/text.h"
#include "view/board_page.h"

enum { MAX_HINTS = 16, MAP_HINTS = TOOL_PASTE + 1 /* replace TOOL_NONE's on a map */ };

/* EDIT_RIGHT stands for all four of the cursor's keys. */
static const struct {
    EditControl control;
    const char *does;
} TOOL_HINTS[][MAX_HINTS] = {
    [TOOL_NONE] = {{EDIT_MENU, "menu"},
                   {EDIT_PALETTE, "palette"},
                   {EDIT_PAINT, "put"},
                   {EDIT_ERASE, "erase"},
                   {EDIT_TYPE, "type"},
                   {EDIT_PLAY, "play"},
                   {EDIT_SAVE, "save"},
                   {EDIT_UNDO, "undo"},
                   {EDIT_QUIT, "quit"},
                   {EDIT_SELECT, "select"},
                   {EDIT_BOX, "box"},
                   {EDIT_LINE, "line"},
                   {EDIT_FILL, "fill"},
                   {EDIT_TURN, "turn"},
                   {EDIT_SOLVE, "solve"},
                   {EDIT_DETAILS, "keys"}},
    [TOOL_SELECT] = {{EDIT_PAINT, "fill"},
                     {EDIT_COPY, "copy"},
                     {EDIT_ERASE, "cut"},
                     {EDIT_GRAB, "move"},
                     {EDIT_BOX, "box"},
                     {EDIT_TURN, "turn"},
                     {EDIT_CANCEL, "deselect"},
                     {EDIT_MENU, "menu"}},
    [TOOL_PEN] = {{EDIT_RIGHT, "draw"}, {EDIT_PAINT, "lift the pen"}, {EDIT_CANCEL, "cancel"}},
    [TOOL_LINE] = {{EDIT_RIGHT, "stretch the line"},
                   {EDIT_PAINT, "finish"},
                   {EDIT_CANCEL, "cancel"}},
    [TOOL_BOX] = {{EDIT_RIGHT, "stretch the box"}, {EDIT_PAINT, "finish"}, {EDIT_CANCEL, "cancel"}},
    [TOOL_PASTE] = {{EDIT_RIGHT, "move it"}, {EDIT_PAINT, "put it down"}, {EDIT_CANCEL, "cancel"}},
    [MAP_HINTS] = {{EDIT_MENU, "menu"},
                   {EDIT_LINK, "link"},
                   {EDIT_PATH, "path"},
                   {EDIT_GATE, "gate"},
                   {EDIT_SIGN, "sign"},
                   {EDIT_ENTER, "step in"},
                   {EDIT_SAVE, "save"},
                   {EDIT_QUIT, "quit"},
                   {EDIT_UNDO, "undo"},
                   {EDIT_STATE, "hide or open"},
                   {EDIT_LINE, "line"},
                   {EDIT_ERASE, "erase"},
                   {EDIT_CHECK, "check"},
                   {EDIT_PALETTE, "palette"}},
};

typedef struct {
    KeyHint at[MAX_HINTS + 1];
    char steps[STEP_KEYS_SIZE];
} Hints;

static const KeyHint *tool_hints(const Editor *editor, Hints *hints)
{
    const char *steps = bindings_step_keys(editor_bindings(editor), EDIT_RIGHT, hints->steps);
    bool on_map = editor->tool == TOOL_NONE && tags_have(&editor->work.file->tags, TAG_LINK);
    int row = on_map ? MAP_HINTS : (int)editor->tool;
    for (int i = 0; i < MAX_HINTS && TOOL_HINTS[row][i].does; i++) {
        EditControl control = TOOL_HINTS[row][i].control;
        hints->at[i] = (KeyHint){control == EDIT_RIGHT ? steps : editor_key(editor, control),
                                 TOOL_HINTS[row][i].does};
    }
    return hints->at;
}

/* This runs after every change, so it skips large boards and long solutions. */
static int try_solution(const LevelFile *file, int seats)
{
    enum { MAX_TRIED_CELLS = 64 * 64, MAX_TRIED_MOVES = 2000 };
    const Level *level = &file->level;
    MoveList route = {0};
    MoveError error;
    int length = 0;
    if (moves_parse(file->solution, seats, &route, &error)) {
        if (route.count == 0 || route.count > MAX_TRIED_MOVES ||
            level->width * level->height > MAX_TRIED_CELLS)
            length = -1;
        else if (route_to_win(level, &route) == route.count)
            length = route.count;
    }
    move_list_free(&route);
    return length;
}

/* A link shows its label, or else the start of its file's name; a hidden one shows '?'. */
static void mark_tag(Piece *piece, const Tag *tag)
{
    if (tag->type == TAG_LINK) {
        const char *label = *tag->label ? tag->label : path_base(tag->text);
        label = tag->state == TAG_HIDDEN ? "?" : label;
        piece->link = tag->state == TAG_OPEN ? LINK_MARK_OPEN : LINK_MARK_LOCKED;
        size_t length = text_fit(label, MAX_LINK_LABEL);
        snprintf(piece->label, sizeof piece->label, "%.*s",
                 length < sizeof piece->label ? (int)length : 0, label);
    } else if (tag->type == TAG_GATE) {
        links_mark_gate(piece, tag);
    }
}

/* The game gives the rules and the looks, but the things are shown as they were put down: a rule
 * may already have turned or hidden them, and most paths are not yet on its board. */
static void capture(Editor *editor)
{
    const LevelFile *file = editor->work.file;
    Game *game = xcheck(game_new(&file->level, (GameOptions){0}));
    scene_capture(editor->scene, game);
    editor->scene->appearance = &file->appearance;
    editor->scene->piece_count = 0;
    for (int i = 0, slot = 0; i < file->drawn_count; i++) {
        Thing thing = file->drawn[i], laid = thing;
        const Tag *tag = tags_get(&file->tags, thing.tag);
        const Unit *unit =
            tagged_lay_out(&laid, tag, tag->state) ? board_unit(&game->board, slot++) : NULL;
        Piece piece = {.serial = (uint32_t)i + 1,
                       .kind = tagged_is_fixed_sign(thing) ? object_kind(N_SIGN) : thing.kind,
                       .x = thing.x,
                       .y = thing.y,
                       .facing = thing.facing,
                       .marks = thing.marks,
                       .look = unit && unit->alive ? game_look(game, unit) : (Look){0}};
        piece.look.flags &= ~LOOK_HIDDEN;
        mark_tag(&piece, tag);
        scene_add(editor->scene, piece);
    }
    editor->solution_length = try_solution(editor->work.file, game->seats);
    editor->shown = editor->work.revision;
    game_free(game);
}

const Scene *editor_icons(Editor *editor)
{
    editor->icons->lexicon = editor->work.draft->lexicon;
    editor->icons->ruleset = editor_rules(editor);
    return editor->icons;
}

static void describe_tag(Buffer *out, const Tag *tag)
{
    if (tag->type == TAG_LINK) {
        buffer_printf(out, " to %s (%s)", tag->text, TAG_STATE_NAMES[tag->state]);
    } else if (tag->type == TAG_SIGN) {
        buffer_printf(out, " says \"%s\"", tag->text);
    } else if (tag->type != TAG_NONE) {
        buffer_puts(out, tag->type == TAG_GATE ? " gate for " : " path");
        if (tag->type == TAG_GATE)
            gate_describe(out, tag);
        buffer_puts(out, tag->state == TAG_HIDDEN ? "" : " (shown)");
    }
}

/* "tile + KEKE up + tomato cut" */
static void describe_stack(Buffer *out, const Draft *draft, Stack stack)
{
    Thing things[MAX_STACK];
    int count = stack_things(&draft->stacks, stack, things);
    buffer_puts(out, count ? "" : "empty");
    for (int i = 0; i < count; i++) {
        size_t start = out->length;
        buffer_printf(out, "%s%s", i ? " + " : "",
                      word_name(&draft->lexicon, kind_word(things[i].kind)));
        if (kind_is_text(things[i].kind))
            text_upper(out->data + start);
        if (things[i].facing != RIGHT)
            buffer_printf(out, " %s", DIR_NAMES[things[i].facing]);
        buffer_puts(out, things[i].marks & MARK_CUT ? " cut" : "");
        buffer_puts(out, things[i].marks & MARK_COOKED ? " cooked" : "");
        describe_tag(out, tags_get(&draft->tags, things[i].tag));
    }
}

static void describe_level(Buffer *out, const Editor *editor)
{
    const Grid *grid = &editor->work.draft->grid;
    buffer_printf(out, "%dx%d", grid->width, grid->height);
    if (editor->solution_length > 0)
        buffer_printf(out, ", won in %d", editor->solution_length);
    else if (editor->solution_length == 0)
        buffer_puts(out, ", solution fails");
    else if (!*editor->work.file->solution && !tags_have(&editor->work.file->tags, TAG_LINK))
        buffer_puts(out, ", no solution yet");
}

/* The brush, and what is under the cursor. */
static void draw_readout(Editor *editor, Rect line)
{
    const Ui *ui = &editor->screen->ui;
    const Draft *draft = editor->work.draft;
    Buffer text = {0};
    int x = line.x, end = line.x + line.w;
    x += ui_text(ui, x, line.y, end - x, INK_DIM, "Brush ");
    board_icon(ui, x, line.y, editor_icons(editor), stack_top(&draft->stacks, editor->brush).kind);
    describe_stack(&text, draft, editor->brush);
    x += 3 + greater(14, ui_text(ui, x + 3, line.y, line.w / 3, INK_TEXT, text.data) + 2);

    Rect target = editor_target(editor);
    buffer_truncate(&text, 0);
    buffer_printf(&text, "Cell %d,%d ", editor->cursor.x + 1, editor->cursor.y + 1);
    x += ui_text(ui, x, line.y, end - x, INK_DIM, text.data);
    buffer_truncate(&text, 0);
    describe_stack(&text, draft, *grid_at(&draft->grid, editor->cursor.x, editor->cursor.y));
    if (editor->tool == TOOL_SELECT)
        buffer_printf(&text, "  (%dx%d selected)", target.w, target.h);
    ui_text(ui, x, line.y, end - x, INK_TEXT, text.data);
    buffer_free(&text);
}

Rect editor_draw(Editor *editor, const KeyHint *hints)
{
    Screen *screen = editor->screen;
    if (editor->shown != editor->work.revision)
        capture(editor);
    editor->camera.cursor_x = editor->cursor.x;
    editor->camera.cursor_y = editor->cursor.y;
    editor->camera.selection = editor->tool == TOOL_SELECT || editor->tool == TOOL_PASTE
                                   ? editor_target(editor)
                                   : (Rect){0};

    Buffer status = {0};
    describe_level(&status, editor);
    char *title =
        xprintf("Editing %s%s%s%s", path_base(editor->disk.path), editor->outer ? ", from " : "",
                editor->outer ? path_base(editor->outer->disk.path) : "",
                editor_modified(editor) ? " (unsaved)" : "");
    Hints usual = {0};
    BoardPage page = {.title = title,
                      .status = status.data,
                      .hints = hints ? hints : tool_hints(editor, &usual),
                      .log = &screen->log,
                      .own_lines = 1};
    Rect line = board_page_draw(&screen->ui, &page, editor->scene, &editor->camera);
    draw_readout(editor, (Rect){line.x, line.y - 1, line.w, 1});
    free(title);
    buffer_free(&status);
    return line;
}

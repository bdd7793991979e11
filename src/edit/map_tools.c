/* Drawing a map: links, paths, gates and signs. */
#include <string.h>

#include "edit/editor.h"
#include "lint/links.h"
#include "util/file.h"
#include "util/text.h"

/* The things of one cell, taken out to be changed. */
typedef struct {
    Point at;
    Thing things[MAX_STACK];
    int count;
} CellThings;

static CellThings cell_read(const Editor *editor, Point at)
{
    const Draft *draft = editor->work.draft;
    CellThings cell = {.at = at};
    cell.count = stack_things(&draft->stacks, *grid_at(&draft->grid, at.x, at.y), cell.things);
    return cell;
}

static void cell_write(Editor *editor, const CellThings *cell)
{
    Draft *draft = editor->work.draft;
    *grid_at(&draft->grid, cell->at.x, cell->at.y) =
        stack_of(&draft->stacks, cell->things, cell->count);
}

static int cell_find(const Editor *editor, const CellThings *cell, TagType type)
{
    return find_tagged(editor->work.draft, cell->things, cell->count, type);
}

static Tag tag_at(const Editor *editor, const CellThings *cell, int index)
{
    return index < 0 ? (Tag){.text = "", .label = ""}
                     : *tags_get(&editor->work.draft->tags, cell->things[index].tag);
}

static void cell_remove(CellThings *cell, int index)
{
    memmove(cell->things + index, cell->things + index + 1,
            (size_t)(--cell->count - index) * sizeof(Thing));
}

/* Adds a thing, in place of any path. Returns its index, or -1 if the cell is full. */
static int cell_add(Editor *editor, CellThings *cell, Word noun)
{
    int path = cell_find(editor, cell, TAG_PATH);
    if (path >= 0)
        cell_remove(cell, path);
    if (cell->count == MAX_STACK) {
        log_add(&editor->screen->log, INK_WARN, "A cell holds at most %d things.", MAX_STACK);
        return -1;
    }
    cell->things[cell->count] = (Thing){.kind = object_kind(noun)};
    return cell->count++;
}

/* The highest thing that could take a tag; -1 if there is none. */
static int find_carrier(const CellThings *cell)
{
    int index = cell->count - 1;
    while (index >= 0 &&
           (cell->things[index].tag || cell->things[index].kind == object_kind(N_CURSOR)))
        index--;
    return index;
}

/* Gives the thing its tag, and makes the changed cell one step of undo. */
static void commit_tag(Editor *editor, CellThings *cell, int index, Tag tag)
{
    if (index < 0)
        return;
    cell->things[index].tag = tags_add(&editor->work.draft->tags, tag);
    if (tag.type && !cell->things[index].tag)
        log_add(&editor->screen->log, INK_BAD,
                "Too many links, gates and signs: save, and reopen.");
    else
        cell_write(editor, cell);
    tool_finish(editor);
}

/* Links */

/* Adds the levels in a folder, and in its subfolders if `prefix` is "", as links name them. */
static void list_levels(const Editor *editor, const char *folder, const char *prefix,
                        Listing *links)
{
    Listing files;
    folder_list(folder, &files);
    for (int i = 0; i < files.count && links->count < MAX_PACK_LEVELS; i++) {
        char *path = path_join(folder, files.names[i]), *inner = xprintf("%s/", files.names[i]);
        int stem = (int)(strlen(files.names[i]) - strlen(".ini"));
        if (!*prefix && path_is_folder(path))
            list_levels(editor, path, inner, links);
        else if (path_is_level(path) && !disk_is_file(&editor->disk, path))
            *APPEND(links->names, links->count) = xprintf("%s%.*s", prefix, stem, files.names[i]);
        free(inner);
        free(path);
    }
    listing_free(&files);
}

/* Offers the levels beside this one. `file` starts as the present answer. */
static bool ask_for_file(Editor *editor, LineInput *file)
{
    Listing links = {0};
    char *folder = path_parent(editor->disk.path);
    list_levels(editor, folder, "", &links);
    MenuItem *items = xcalloc((size_t)links.count + 1, sizeof *items);
    Menu menu = {.items = items, .count = links.count + 1, .search = SEARCH_ON_SLASH};
    items[0] = (MenuItem){.label = "Type a name, or a new level's", .key = 't'};
    for (int i = 0; i < links.count; i++) {
        items[i + 1].label = links.names[i];
        if (strcmp(links.names[i], file->text) == 0)
            menu.selected = i + 1;
    }
    const KeyHint hints[] = {{"Enter", "choose"}, {"/", "search"}, {"Esc", "back"}, {0}};
    int chosen =
        links.count ? ask_choice(editor, (Dialog){"Link to", .menu = &menu, .hints = hints}) : 0;
    if (chosen > 0)
        line_set(file, links.names[chosen - 1]);
    else if (chosen == 0 &&
             !ask_line(editor, "Link to",
                       "A file, named from this one's folder. It need not exist yet.", file))
        chosen = -1;
    free(items);
    free(folder);
    listing_free(&links);
    return chosen >= 0 && *text_skip_blanks(file->text);
}

static bool has_cursor(const LevelFile *file)
{
    for (int i = 0; i < file->drawn_count; i++)
        if (file->drawn[i].kind == object_kind(N_CURSOR))
            return true;
    return false;
}

/* A map's first link is open and gets the cursor, so that the map can be played at once. */
static void add_link(Editor *editor, CellThings *cell)
{
    static const MenuItem CARRIERS[] = {{.label = "A new level icon", .key = 'n'},
                                        {.label = "The thing that is here", .key = 'h'}};
    LineInput file = {0};
    if (!ask_for_file(editor, &file))
        return;
    int index = find_carrier(cell), choice = 0;
    if (index >= 0 && cell->things[index].kind == object_kind(W_LEVEL))
        choice = 1;
    else if (index >= 0)
        choice = ask_among(editor, "Link", "What carries the link?", CARRIERS, COUNT_OF(CARRIERS));
    if (choice < 0)
        return;
    if (choice == 0)
        index = cell_add(editor, cell, W_LEVEL);
    bool first = choice == 0 && !tags_have(&editor->work.file->tags, TAG_LINK);
    if (first && !has_cursor(editor->work.file) && cell->count < MAX_STACK)
        cell->things[cell->count++] = (Thing){.kind = object_kind(N_CURSOR)};
    commit_tag(editor, cell, index,
               (Tag){TAG_LINK, first ? TAG_OPEN : TAG_LOCKED, .text = file.text});
}

static TagState next_state(Tag tag)
{
    if (tag.type == TAG_LINK)
        return tag.state == TAG_OPEN ? TAG_HIDDEN : tag.state + 1;
    return tag.state != TAG_HIDDEN ? TAG_HIDDEN : tag.type == TAG_PATH ? TAG_OPEN : TAG_LOCKED;
}

static void change_link(Editor *editor, CellThings *cell, int index)
{
    enum { FILE_NAME, STATE, LABEL, REMOVE };
    Tag tag = tag_at(editor, cell, index);
    const MenuItem items[] = {
        [FILE_NAME] = {.label = "File", .detail = tag.text, .key = 'f'},
        [STATE] = {.label = "Starts as", .detail = TAG_STATE_NAMES[tag.state], .key = 's'},
        [LABEL] = {.label = "Label", .detail = tag.label, .key = 'l'},
        [REMOVE] = {.label = "Remove the link", .key = 'r'},
    };
    int chosen = ask_among(editor, "Link", NULL, items, COUNT_OF(items));
    LineInput line = {0};
    line_set(&line, chosen == LABEL ? tag.label : tag.text);
    if (chosen == FILE_NAME && ask_for_file(editor, &line))
        tag.text = line.text;
    else if (chosen == LABEL &&
             ask_line(editor, "Label", "Up to 3 characters; none shows the level's number.", &line))
        tag.label = line.text;
    else if (chosen == STATE)
        tag.state = next_state(tag);
    else if (chosen == REMOVE)
        tag = (Tag){0};
    commit_tag(editor, cell, index, tag);
}

void edit_link(Editor *editor)
{
    CellThings cell = cell_read(editor, editor->cursor);
    int index = cell_find(editor, &cell, TAG_LINK);
    if (index < 0)
        add_link(editor, &cell);
    else
        change_link(editor, &cell, index);
}

void enter_link(Editor *editor)
{
    CellThings cell = cell_read(editor, editor->cursor);
    Tag tag = tag_at(editor, &cell, cell_find(editor, &cell, TAG_LINK));
    if (tag.type != TAG_LINK) {
        log_add(&editor->screen->log, INK_WARN, "There is no link here: %s makes one.",
                editor_key(editor, EDIT_LINK));
        return;
    }
    char *path = link_target_path(editor->disk.path, tag.text);
    tool_finish(editor);
    edit_inner_level(editor, path);
    free(path);
}

/* Paths, gates and signs */

void lay_path(Editor *editor)
{
    Draft *draft = editor->work.draft;
    if (editor_rules(editor) != RULES_WORDS) {
        log_add(&editor->screen->log, INK_WARN, "A kitchen level has no paths.");
        return;
    }
    Thing path = {object_kind(N_LINE), .tag = tags_add(&draft->tags, (Tag){.type = TAG_PATH})};
    editor->brush = stack_push(&draft->stacks, EMPTY_STACK, path);
    paint_block(draft, editor_brush(editor, PAINT_REPLACE), editor_target(editor));
    tool_finish(editor);
}

/* Reads "3 maps" as a level file would. False after telling the user what is wrong. */
static bool parse_gate(Editor *editor, const char *wanted, Tag *gate)
{
    char *text = xprintf("door:gate(%s)", wanted);
    Tags tags = {0};
    Thing thing;
    Buffer error = {0};
    bool read = tagged_parse(text, &editor->work.draft->lexicon, &tags, &thing, &error);
    if (read) {
        gate->type = TAG_GATE;
        gate->counts = tags_get(&tags, thing.tag)->counts;
        gate->count = tags_get(&tags, thing.tag)->count;
    } else {
        log_add(&editor->screen->log, INK_WARN, "Refused: %s.", buffer_text(&error));
    }
    buffer_free(&error);
    tags_free(&tags);
    free(text);
    return read;
}

void edit_gate(Editor *editor)
{
    static const char HELP[] = "What opens it: 5 levels, 2 maps, 1 bonus, or 3 levels here.";
    CellThings cell = cell_read(editor, editor->cursor);
    int index = cell_find(editor, &cell, TAG_GATE);
    Tag gate = tag_at(editor, &cell, index);
    Buffer wanted = {0};
    LineInput line = {0};
    if (index >= 0)
        gate_describe(&wanted, &gate);
    line_set(&line, buffer_text(&wanted));
    buffer_free(&wanted);
    do {
        if (!ask_line(editor, "Gate", HELP, &line))
            return;
    } while (!parse_gate(editor, line.text, &gate));
    log_age(&editor->screen->log);
    commit_tag(editor, &cell, index < 0 ? cell_add(editor, &cell, N_DOOR) : index, gate);
}

static void swap_characters(char *text, char a, char b)
{
    for (; *text; text++)
        if (*text == a || *text == b)
            *text = (char)(*text == a ? b : a);
}

/* A '|' that is part of the text is a line break in the field, where it is kept and not typed. */
void edit_sign(Editor *editor)
{
    CellThings cell = cell_read(editor, editor->cursor);
    int index = cell_find(editor, &cell, TAG_SIGN);
    const char *old = tag_at(editor, &cell, index).text;
    LineInput line = {0};
    bool fits = strlen(old) < sizeof line.text;
    line_set(&line, fits ? old : "");
    swap_characters(line.text, '\n', '|');
    const char *help = fits ? "What it says. | starts a new line, and no text removes it."
                            : "It is too long to edit here, but can be replaced.";
    if (!ask_line(editor, "Sign", help, &line))
        return;
    swap_characters(line.text, '\n', '|');
    if (*text_skip_blanks(line.text)) {
        if (index < 0 && (index = find_carrier(&cell)) < 0)
            index = cell_add(editor, &cell, N_SIGN);
        commit_tag(editor, &cell, index, (Tag){.type = TAG_SIGN, .text = line.text});
    } else if (index >= 0 && fits) {
        if (tagged_is_fixed_sign(cell.things[index]))
            cell_remove(&cell, index);
        else
            cell.things[index].tag = 0;
        cell_write(editor, &cell);
        tool_finish(editor);
    }
}

static bool cycle_cell(Editor *editor, Point at)
{
    CellThings cell = cell_read(editor, at);
    int index = -1;
    for (TagType type = TAG_LINK; type <= TAG_GATE; type++)
        index = greater(index, cell_find(editor, &cell, type));
    if (index < 0)
        return false;
    Tag tag = tag_at(editor, &cell, index);
    tag.state = next_state(tag);
    uint16_t changed = tags_add(&editor->work.draft->tags, tag);
    if (changed)
        cell.things[index].tag = changed;
    cell_write(editor, &cell);
    return true;
}

void cycle_tag_state(Editor *editor)
{
    Rect target = editor_target(editor);
    bool any = false;
    for (int y = target.y; y < target.y + target.h; y++)
        for (int x = target.x; x < target.x + target.w; x++)
            any |= cycle_cell(editor, (Point){x, y});
    if (!any)
        log_add(&editor->screen->log, INK_WARN, "There is no link, path or gate here.");
    editor_commit(editor);
}

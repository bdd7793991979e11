#include <string.h>
#include <strings.h>

#include "view/board.h"
#include "view/scroll.h"
#include "view/widgets.h"

typedef enum { MATCH_NONE, MATCH_DETAIL, MATCH_INSIDE, MATCH_START, MATCH_WHOLE } Match;

static bool contains(const char *text, const char *part)
{
    for (size_t length = strlen(part); text && *text; text++)
        if (!strncasecmp(text, part, length))
            return true;
    return false;
}

static Match match(const Menu *menu, int index)
{
    const MenuItem *item = &menu->items[index];
    const char *query = menu->query.text;
    if (!*query)
        return MATCH_WHOLE;
    if (item->heading)
        return MATCH_NONE;
    if (!strncasecmp(item->label, query, strlen(query)))
        return item->label[strlen(query)] ? MATCH_START : MATCH_WHOLE;
    if (contains(item->label, query))
        return MATCH_INSIDE;
    return contains(item->detail, query) ? MATCH_DETAIL : MATCH_NONE;
}

static bool can_choose(const Menu *menu, int index)
{
    return index >= 0 && index < menu->count && !menu->items[index].heading && match(menu, index);
}

static void select_best(Menu *menu)
{
    menu->selected = -1;
    for (int i = 0; i < menu->count; i++)
        if (can_choose(menu, i) &&
            (menu->selected < 0 || match(menu, i) > match(menu, menu->selected)))
            menu->selected = i;
}

/* The caller may have changed the items or the selection. */
static void validate_selection(Menu *menu)
{
    if (!can_choose(menu, menu->selected))
        select_best(menu);
}

static void step(Menu *menu, int rows, bool wrap)
{
    int from = menu->selected, direction = rows < 0 ? -1 : 1;
    for (int i = from + direction; rows && i >= 0 && i < menu->count; i += direction) {
        if (can_choose(menu, i)) {
            menu->selected = i;
            rows -= direction;
        }
    }
    if (wrap && menu->selected == from)
        step(menu, -direction * SCROLL_ALL, false);
}

static WidgetResult click(Menu *menu, Input input)
{
    if (input.button != BUTTON_LEFT || !rect_holds(menu->rows, input.x, input.y))
        return WIDGET_IGNORED;
    int index = 0;
    for (int row = menu->top + input.y - menu->rows.y; index < menu->count; index++)
        if (match(menu, index) && !row--)
            break;
    if (!can_choose(menu, index))
        return WIDGET_IGNORED;
    bool chosen = !menu->click_selects || index == menu->selected;
    menu->selected = index;
    return chosen ? WIDGET_ACCEPTED : WIDGET_CHANGED;
}

static bool is_typing(const Menu *menu)
{
    return menu->searching || menu->search == SEARCH_ALWAYS;
}

static WidgetResult search(Menu *menu, Input input)
{
    if (menu->searching &&
        (input.key == K_ESCAPE || (input.key == K_BACKSPACE && !*menu->query.text))) {
        line_set(&menu->query, "");
        menu->searching = false;
        validate_selection(menu);
        return WIDGET_CHANGED;
    }
    WidgetResult result = line_input(&menu->query, input);
    if (result == WIDGET_CHANGED)
        select_best(menu);
    return result;
}

WidgetResult menu_input(Menu *menu, Input input)
{
    validate_selection(menu);
    if (input.type == INPUT_PRESS)
        return click(menu, input);
    if (input.key == K_ENTER)
        return menu->selected >= 0 ? WIDGET_ACCEPTED : WIDGET_CHANGED;
    int rows = scroll_request(input, menu->rows.h);
    if (is_typing(menu) && (!rows || key_is_character(input.key)))
        return search(menu, input);
    for (int i = 0; input.key && i < menu->count; i++) {
        if (menu->items[i].key == input.key && can_choose(menu, i)) {
            menu->selected = i;
            return WIDGET_ACCEPTED;
        }
    }
    if (rows) {
        step(menu, rows, input.type == INPUT_KEY && (rows == 1 || rows == -1));
        return WIDGET_CHANGED;
    }
    if (input.key == '/' && menu->search == SEARCH_ON_SLASH) {
        menu->searching = true;
        return WIDGET_CHANGED;
    }
    return input.key == K_ESCAPE ? WIDGET_CANCELLED : WIDGET_IGNORED;
}

/* The width of each column with the gap after it; 0 for one that no item uses. */
typedef struct {
    int mark, icon, label, detail, key;
} Columns;

enum { POINTER = 2 };

static Columns measure(const Menu *menu)
{
    Columns columns = {0};
    for (const MenuItem *item = menu->items; item < menu->items + menu->count; item++) {
        char name[KEY_NAME];
        if (item->mark)
            columns.mark = greater(columns.mark, text_columns(item->mark) + 1);
        if (item->icon && menu->scene)
            columns.icon = 3;
        if (!item->heading)
            columns.label = greater(columns.label, text_columns(item->label) + 2);
        if (item->detail && *item->detail)
            columns.detail = greater(columns.detail, text_columns(item->detail) + 1);
        if (item->key)
            columns.key = greater(columns.key, text_columns(key_text(item->key, name)) + 2);
    }
    return columns;
}

int menu_width(const Menu *menu)
{
    Columns c = measure(menu);
    int width = POINTER + c.mark + c.icon + c.label + c.detail + c.key;
    for (int i = 0; i < menu->count; i++)
        width = greater(width, text_columns(menu->items[i].label));
    return width;
}

static void draw_item(const Ui *ui, Rect row, const Menu *menu, int index, Columns columns)
{
    Canvas *canvas = ui->canvas;
    const MenuItem *item = &menu->items[index];
    if (item->heading) {
        ui_text(ui, row.x, row.y, row.w, INK_ACCENT, item->label);
        return;
    }
    bool selected = index == menu->selected;
    Ink ink = selected ? INK_SELECTED : item->dim ? INK_DIM : INK_TEXT;
    if (selected) {
        canvas_fill(canvas, row, ' ', ui_style(ui, INK_SELECTED));
        ui_text(ui, row.x, row.y, 1, INK_SELECTED, ui_symbol(ui, "▸", ">"));
    }
    int x = row.x + POINTER, end = row.x + row.w - columns.key;
    if (item->mark)
        ui_text(ui, x, row.y, columns.mark, ink == INK_TEXT ? INK_GOOD : ink, item->mark);
    x += columns.mark;
    if (item->icon && menu->scene)
        board_icon(ui, x, row.y, menu->scene, item->icon);
    x += columns.icon;

    /* Where the two compete, the detail gets no more than half. */
    int width = lesser(columns.label, greater(end - x - columns.detail, (end - x) / 2));
    bool detailed = item->detail && *item->detail && !menu->hides_details &&
                    !(menu->details_yield && text_columns(item->label) >= width);
    if (!detailed)
        width = end - x + 1;
    ui_text(ui, x, row.y, width - 1, ink, item->label);
    x = greater(x + width, end - columns.detail);
    if (detailed)
        ui_text(ui, x, row.y, end - x - 1, selected ? INK_SELECTED : INK_DIM, item->detail);
    char name[KEY_NAME];
    if (item->key)
        ui_text(ui, end + 1, row.y, columns.key, selected ? INK_SELECTED : INK_KEY,
                key_text(item->key, name));
}

/* Brings the selection, and the row before it, into view. Returns how many rows there are. */
static int scroll_to_selection(Menu *menu, int height)
{
    int total = 0, chosen = 0;
    for (int i = 0; i < menu->count; i++) {
        if (i == menu->selected)
            chosen = total;
        total += match(menu, i) != MATCH_NONE;
    }
    int margin = height > 2;
    menu->top = clamped(menu->top, chosen + margin - height + 1, chosen - margin);
    menu->top = clamped(menu->top, 0, total - height);
    return total;
}

void menu_draw(const Ui *ui, Rect area, Menu *menu)
{
    Rect clip = canvas_clip(ui->canvas, area);
    validate_selection(menu);
    if (is_typing(menu)) {
        line_draw(ui, area, "Search:", &menu->query);
        area.y++;
        area.h--;
    }
    int total = scroll_to_selection(menu, area.h);
    scroll_bar(ui, area, menu->top, total);
    area.w -= total > area.h;
    menu->rows = area;
    if (!total && *menu->query.text)
        ui_text(ui, area.x + POINTER, area.y, area.w - POINTER, INK_DIM, "Nothing matches.");

    Columns columns = measure(menu);
    for (int i = 0, row = -menu->top; i < menu->count && row < area.h; i++)
        if (match(menu, i) && row++ >= 0)
            draw_item(ui, (Rect){area.x, area.y + row - 1, area.w, 1}, menu, i, columns);
    ui->canvas->clip = clip;
}

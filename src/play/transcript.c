#include "play/transcript.h"

#include <string.h>

#include "format/thing.h"
#include "play/narrate.h"
#include "util/text.h"

enum { LINE_WIDTH = 79, MARGIN = 4, SHORTEST_LABEL = 2, MAX_PLAYERS_TOLD = 4 };

/* The visible pieces in reading order, and within a cell the most prominent first. */
typedef struct {
    const Piece **pieces;
    int count;
} Order;

static int compare_pieces(const void *left, const void *right)
{
    const Piece *a = *(const Piece *const *)left, *b = *(const Piece *const *)right;
    if (a->y != b->y || a->x != b->x)
        return a->y != b->y ? a->y - b->y : a->x - b->x;
    int lead = thing_prominence(b->kind, b->look) - thing_prominence(a->kind, a->look);
    return lead ? lead : (a->serial < b->serial) - (a->serial > b->serial);
}

static Order order_pieces(const Scene *scene)
{
    Order order = {xcalloc((size_t)scene->piece_count + 1, sizeof(Piece *)), 0};
    Rect board = {0, 0, scene->width, scene->height};
    for (int i = 0; i < scene->piece_count; i++) {
        const Piece *piece = &scene->pieces[i];
        if (rect_holds(board, piece->x, piece->y) && !(piece->look.flags & LOOK_HIDDEN))
            order.pieces[order.count++] = piece;
    }
    qsort(order.pieces, (size_t)order.count, sizeof(Piece *), compare_pieces);
    return order;
}

/* How many pieces from `first` on are in this cell. */
static int stack_at(const Order *order, int first, int x, int y)
{
    int end = first;
    while (end < order->count && order->pieces[end]->x == x && order->pieces[end]->y == y)
        end++;
    return end - first;
}

/* Words are in capitals, and objects are not. */
static void add_name(Buffer *out, const Scene *scene, Kind kind, int width)
{
    size_t start = out->length;
    const char *name = scene_word(scene, kind_word(kind));
    if (kind_is_floor(kind))
        name = strchr(name, '_') + 1;
    buffer_add(out, name, text_fit(name, width));
    if (kind_is_text(kind))
        text_upper(out->data + start);
}

static int name_width(const Scene *scene, Kind kind)
{
    Buffer name = {0};
    add_name(&name, scene, kind, MAX_NAME);
    int width = text_columns(buffer_text(&name));
    buffer_free(&name);
    return width;
}

static int grid_width(const Scene *scene, const int widths[MAX_SIDE], int limit)
{
    int total = MARGIN;
    for (int x = 0; x < scene->width; x++)
        total += lesser(widths[x], limit) + 1;
    return total;
}

/* Columns are all alike if the line has room. Otherwise each is as wide as its own names, and only
 * then are the longest cut. Returns the widest. */
static int fit_columns(const Scene *scene, const Order *order, int widths[MAX_SIDE])
{
    int limit = SHORTEST_LABEL;
    for (int x = 0; x < MAX_SIDE; x++)
        widths[x] = SHORTEST_LABEL;
    for (int i = 0; i < order->count; i++) {
        const Piece *piece = order->pieces[i];
        widths[piece->x] = greater(widths[piece->x], name_width(scene, piece->kind));
        limit = greater(limit, widths[piece->x]);
    }
    bool alike = MARGIN + scene->width * (limit + 1) <= LINE_WIDTH;
    while (limit > SHORTEST_LABEL && grid_width(scene, widths, limit) > LINE_WIDTH)
        limit--;
    for (int x = 0; x < scene->width; x++)
        widths[x] = alike ? limit : lesser(widths[x], limit);
    return limit;
}

static void end_line(Buffer *out)
{
    while (out->length && out->data[out->length - 1] == ' ')
        buffer_truncate(out, out->length - 1);
    buffer_putc(out, '\n');
}

static void add_key(Buffer *out, const Scene *scene, const Order *order, int width, bool stacked)
{
    bool listed[MAX_KINDS] = {0};
    const char *lead = "Key: ";
    for (int i = 0; i < order->count; i++) {
        Kind kind = order->pieces[i]->kind;
        if (listed[kind] || name_width(scene, kind) <= width)
            continue;
        listed[kind] = true;
        buffer_puts(out, lead);
        add_name(out, scene, kind, width);
        buffer_putc(out, '=');
        add_name(out, scene, kind, MAX_NAME);
        lead = ", ";
    }
    if (stacked)
        buffer_printf(out, "%s+ marks a stack", lead);
    if (stacked || *lead == ',')
        buffer_puts(out, ".\n");
}

void transcript_grid(Buffer *out, const Scene *scene)
{
    Order order = order_pieces(scene);
    int widths[MAX_SIDE], widest = fit_columns(scene, &order, widths), next = 0;
    bool stacked = false;
    buffer_printf(out, "%*s", MARGIN, "");
    for (int x = 0; x < scene->width; x++)
        buffer_printf(out, "%-*d ", widths[x], widths[x] > 2 ? x + 1 : (x + 1) % 100);
    end_line(out);
    for (int y = 0; y < scene->height; y++) {
        buffer_printf(out, "%*d ", MARGIN - 1, y + 1);
        for (int x = 0; x < scene->width; x++) {
            int stack = stack_at(&order, next, x, y);
            size_t start = out->length;
            if (stack)
                add_name(out, scene, order.pieces[next]->kind, widths[x]);
            buffer_puts(out, !stack ? "." : stack > 1 ? "+" : "");
            buffer_printf(out, "%*s", widths[x] + 1 - text_columns(out->data + start), "");
            stacked |= stack > 1;
            next += stack;
        }
        end_line(out);
    }
    add_key(out, scene, &order, widest, stacked);
    free(order.pieces);
}

static char *stack_phrase(const Scene *scene, const Piece *const *pieces, int count)
{
    Buffer phrase = {0};
    for (int i = 0; i < count; i++) {
        const Piece *piece = pieces[i];
        buffer_puts(&phrase, i ? " on " : "");
        kind_phrase(&phrase, scene, piece->kind, piece->marks, 1);
        if (piece->look.flags & LOOK_DIRECTED)
            buffer_printf(&phrase, " facing %s", DIR_NAMES[piece->facing & 3]);
    }
    return buffer_take(&phrase);
}

/* Adds one row, with equal neighbours told once. Returns the index of the next row's first piece.
 */
static int add_row(Buffer *out, const Scene *scene, const Order *order, int next)
{
    int y = order->pieces[next]->y, start = 0;
    const char *lead = ": ";
    char *run = xstrdup("");
    buffer_printf(out, "Row %d", y + 1);
    for (int x = 0; x <= scene->width; x++) {
        int stack = stack_at(order, next, x, y);
        char *phrase = stack_phrase(scene, order->pieces + next, stack);
        next += stack;
        if (*run && strcmp(phrase, run) != 0) {
            buffer_printf(out, "%s%d", lead, start + 1);
            if (x - start > 1)
                buffer_printf(out, " to %d", x);
            buffer_printf(out, " %s", run);
            lead = "; ";
        }
        if (strcmp(phrase, run) != 0)
            start = x;
        free(run);
        run = phrase;
    }
    free(run);
    buffer_puts(out, ".\n");
    return next;
}

void transcript_rows(Buffer *out, const Scene *scene)
{
    Order order = order_pieces(scene);
    buffer_printf(out, "The board is %d wide and %d high.\n", scene->width, scene->height);
    for (int next = 0; next < order.count;)
        next = add_row(out, scene, &order, next);
    free(order.pieces);
}

static void add_goal(Buffer *out, const Scene *scene)
{
    for (int i = 0; i < scene->goal_count; i++) {
        const GoalTile *tile = &scene->goal[i];
        if (i == 0 || tile[-1].pattern != tile->pattern)
            buffer_printf(out, "Pattern %d: ", tile->pattern + 1);
        if (tile->kind)
            kind_phrase(out, scene, tile->kind, tile->marks, 1);
        buffer_printf(out, "%s at column %d, row %d", tile->kind ? "" : "a bare tile", tile->x + 1,
                      tile->y + 1);
        buffer_puts(out,
                    i + 1 < scene->goal_count && tile[1].pattern == tile->pattern ? "; " : ".\n");
    }
}

void transcript_rules(Buffer *out, const Scene *scene)
{
    int told = 0;
    for (int i = 0; i < scene->rule_count; i++) {
        const RuleLine *rule = &scene->rules[i];
        char text[2 * RULE_TEXT];
        if (rule->info.base)
            continue;
        scene_rename(scene, rule->text, text, sizeof text);
        buffer_printf(out, "%s%s%s", told++ ? ", " : "Rules: ", text,
                      rule->info.cancelled ? " (cancelled)" : "");
    }
    buffer_puts(out, told ? ".\n" : "There are no rules.\n");
    add_goal(out, scene);
}

void transcript_players(Buffer *out, const Scene *scene)
{
    Order order = order_pieces(scene);
    int players = 0;
    for (int i = 0; i < order.count; i++) {
        const Piece *piece = order.pieces[i];
        if (!(piece->look.flags & LOOK_PLAYER) || players++ >= MAX_PLAYERS_TOLD)
            continue;
        buffer_puts(out, players == 1 ? "You are " : "; ");
        kind_phrase(out, scene, piece->kind, piece->marks, 1);
        buffer_printf(out, " at column %d, row %d", piece->x + 1, piece->y + 1);
    }
    if (players > MAX_PLAYERS_TOLD)
        buffer_printf(out, "; and %d more", players - MAX_PLAYERS_TOLD);
    if (players)
        buffer_puts(out, ".\n");
    free(order.pieces);
}

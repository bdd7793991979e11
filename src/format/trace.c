#include "format/trace.h"

#include "format/moves.h"
#include "format/outcome.h"
#include "format/rule_text.h"
#include "format/thing.h"
#include "util/text.h"

/* All that a trace shows of a unit, as one number that orders by cell; 0 for none. */
static uint64_t likeness(const Unit *unit)
{
    if (!unit->alive)
        return 0;
    return (uint64_t)unit->cell << 32 | (uint64_t)unit->kind << 16 |
           (uint64_t)(unit->marks & (MARK_CUT | MARK_COOKED)) << 2 | unit->facing;
}

static void add_line(Buffer *out, const Game *game, char sign, uint64_t unit)
{
    const Square *square = &game->board.squares[unit >> 32];
    buffer_printf(out, "%c %d %d ", sign, square->x, square->y);
    thing_format_name(out, &game->level.lexicon, (Kind)(unit >> 16), (uint8_t)unit >> 2);
    buffer_printf(out, " %s\n", DIR_NAMES[unit & 3]);
}

typedef struct {
    uint64_t unit;
    int gain;
} Difference;

static int compare_differences(const void *a, const void *b)
{
    uint64_t first = ((const Difference *)a)->unit, second = ((const Difference *)b)->unit;
    return (first > second) - (first < second);
}

/* A unit that takes the place of its like is no change, so equal entries are summed. */
static void add_lines(Buffer *out, const Game *game, const Difference *list, int count, int sign)
{
    for (int i = 0, gain = 0; i < count; i++) {
        gain += list[i].gain * sign;
        if (i + 1 < count && list[i + 1].unit == list[i].unit)
            continue;
        for (; list[i].unit && gain > 0; gain--)
            add_line(out, game, sign > 0 ? '+' : '-', list[i].unit);
        gain = 0;
    }
}

static void add_changes(Trace *trace, Buffer *out, const Game *game)
{
    const Board *board = &game->board;
    while (trace->slots < board->used)
        *APPEND(trace->shown, trace->slots) = 0;

    Difference *list = NULL;
    int count = 0;
    for (int slot = 0; slot < trace->slots; slot++) {
        uint64_t now = slot < board->used ? likeness(board_unit(board, slot)) : 0;
        if (now != trace->shown[slot]) {
            *APPEND(list, count) = (Difference){trace->shown[slot], -1};
            *APPEND(list, count) = (Difference){now, +1};
            trace->shown[slot] = now;
        }
    }
    if (list)
        qsort(list, (size_t)count, sizeof *list, compare_differences);
    add_lines(out, game, list, count, -1);
    add_lines(out, game, list, count, +1);
    free(list);
}

void trace_step(Trace *trace, Buffer *out, Game *game, TraceStep step)
{
    buffer_printf(out, "move %lld ", step.number);
    if (step.number && game->seats)
        buffer_printf(out, "@%d", step.move.seat + 1);
    buffer_printf(out, "%c %s\n", step.number ? ACTION_LETTERS[step.move.action] : '-',
                  STATUS_NAMES[game_status(game)]);
    if (step.result == PLAY_CHANGED)
        add_changes(trace, out, game);
}

void trace_level(Trace *trace, Buffer *out, const Game *game, const char *id)
{
    char *name = text_clean(xstrdup(id));
    buffer_printf(out, "level %s\n", name);
    free(name);
    trace_free(trace);
    add_changes(trace, out, game);
}

void trace_free(Trace *trace)
{
    free(trace->shown);
    *trace = (Trace){0};
}

/* JSON. Names and rules hold nothing that needs escaping: see name_is_valid. */

static void begin_item(Buffer *out)
{
    if (!out->length || buffer_text(out)[out->length - 1] != '[')
        buffer_putc(out, ',');
}

static void add_json_text(Buffer *out, const char *key, const char *text)
{
    char *clean = text_clean(xstrdup(text));
    buffer_printf(out, ",\"%s\":\"", key);
    for (const char *at = clean; *at; at++)
        buffer_printf(out, *at == '"' || *at == '\\' ? "\\%c" : "%c", *at);
    buffer_putc(out, '"');
    free(clean);
}

static void add_json_tag(Buffer *out, const Unit *unit, const Tags *tags)
{
    const Tag *tag = tags_get(tags, unit->tag);
    if (tag->type == TAG_LINK || tag->type == TAG_SIGN)
        add_json_text(out, tag->type == TAG_LINK ? "link" : "says", tag->text);
    if (tag->type != TAG_NONE && tag->type != TAG_SIGN)
        add_json_text(out, "state", TAG_STATE_NAMES[tag_state_of(unit->marks)]);
}

static void add_json_thing(Buffer *out, const Game *game, const Unit *unit, int x, int y)
{
    buffer_printf(out, "\"x\":%d,\"y\":%d,\"name\":", x, y);
    if (!unit) {
        buffer_puts(out, "null");
        return;
    }
    buffer_putc(out, '"');
    thing_format_name(out, &game->level.lexicon, unit->kind, unit->marks);
    buffer_putc(out, '"');
}

static void add_json_board(Buffer *out, const Game *game, const Tags *tags)
{
    const Board *board = &game->board;
    buffer_printf(out, ",\"width\":%d,\"height\":%d,\"board\":[", board->width, board->height);
    for (int y = 0; y < board->height; y++) {
        for (int x = 0; x < board->width; x++) {
            EACH_IN_CELL (unit, board, board_cell(board, x, y)) {
                begin_item(out);
                buffer_putc(out, '{');
                add_json_thing(out, game, unit, x, y);
                if (tags)
                    add_json_tag(out, unit, tags);
                buffer_printf(out, ",\"facing\":\"%s\"}", DIR_NAMES[unit->facing]);
            }
        }
    }
    buffer_putc(out, ']');
}

static void add_json_rules(Buffer *out, Game *game)
{
    RuleLine *rules = xmalloc(MAX_RULE_LINES * sizeof *rules);
    int count = rule_lines(game, NULL, rules, MAX_RULE_LINES);
    for (int cancelled = 0; cancelled < 2; cancelled++) {
        buffer_printf(out, ",\"%s\":[", cancelled ? "cancelled" : "rules");
        for (int i = 0; i < count; i++) {
            if (rules[i].info.cancelled == cancelled && !rules[i].info.base) {
                begin_item(out);
                buffer_printf(out, "\"%s\"", rules[i].text);
            }
        }
        buffer_putc(out, ']');
    }
    free(rules);
}

static void add_json_goal(Buffer *out, Game *game)
{
    int max = game->board.width * game->board.height;
    GoalPiece *pieces = xmalloc((size_t)max * sizeof *pieces);
    int count = game_goal(game, pieces, max);
    buffer_puts(out, ",\"goal\":[");
    for (int i = 0; i < count; i++) {
        begin_item(out);
        buffer_printf(out, "{\"pattern\":%d,", pieces[i].pattern);
        add_json_thing(out, game, pieces[i].unit, pieces[i].x, pieces[i].y);
        buffer_putc(out, '}');
    }
    buffer_putc(out, ']');
    free(pieces);
}

void trace_error_json(Buffer *out, Position at, const char *message)
{
    buffer_printf(out, "{\"format\":%d", TRACE_JSON_FORMAT);
    add_json_text(out, "error", message);
    buffer_printf(out, ",\"line\":%d,\"column\":%d}\n", at.line, at.column);
}

void trace_step_json(Buffer *out, Game *game, TraceStep step)
{
    const Facts *facts = &game->facts;
    buffer_printf(out, "{\"format\":%d,\"move\":%lld", TRACE_JSON_FORMAT, step.number);
    if (step.level)
        add_json_text(out, "level", step.level);
    if (step.number)
        buffer_printf(out, ",\"input\":\"%c\",\"result\":\"%s\"", ACTION_LETTERS[step.move.action],
                      RESULT_NAMES[step.result]);
    else
        buffer_puts(out, ",\"input\":null,\"result\":null");
    if (step.number && game->seats)
        buffer_printf(out, ",\"seat\":%d", step.move.seat + 1);
    buffer_printf(out, ",\"status\":\"%s\",\"outcome\":\"%s\"", STATUS_NAMES[game_status(game)],
                  OUTCOME_NAMES[facts->outcome]);
    if (facts->outcome == OUTCOME_TRANSFORMED)
        buffer_printf(out, ",\"became\":\"%s\"", word_name(&game->level.lexicon, facts->became));
    buffer_printf(out, ",\"bonuses\":%d", facts->bonuses);
    add_json_rules(out, game);
    if (game->level.rules == RULES_KITCHEN)
        add_json_goal(out, game);
    add_json_board(out, game, step.tags);
    if (step.arrival)
        buffer_printf(out, ",\"arrival\":%s", step.arrival);
    buffer_puts(out, "}\n");
}

#include "engine/report.h"

#include <stdlib.h>

#include "engine/ruleset.h"

typedef struct {
    RuleInfo *at;
    int count, room;
} RuleList;

struct Report {
    int event_room;
    RuleList now, before; /* the older outlives the move, for the events of broken rules */
};

/* Steps may fill only part of the list, so that a long slide cannot crowd out its consequences. */
enum { MAX_STEP_EVENTS = MAX_EVENTS * 3 / 4, FIRST_ROOM = 16 };

/* Doubles an array's room. NULL, with the array as it was, if memory runs out. */
static void *grow(Game *game, void *items, int *room, size_t size)
{
    int wanted = *room ? 2 * *room : FIRST_ROOM;
    items = realloc(items, (size_t)wanted * size);
    if (items)
        *room = wanted;
    game->board.out_of_memory |= !items;
    return items;
}

static bool has_event_room(Game *game)
{
    if (game->event_count < game->report->event_room)
        return true;
    Event *events = grow(game, game->events, &game->report->event_room, sizeof *events);
    game->events = events ? events : game->events;
    return events != NULL;
}

static void add(Game *game, Event event)
{
    event.beat = game->beat;
    if (game->event_count < (event.type == EVENT_MOVED ? MAX_STEP_EVENTS : MAX_EVENTS) &&
        has_event_room(game))
        game->events[game->event_count++] = event;
}

void game_add_event(Game *game, EventType type, const Unit *unit, Word cause, Kind into, Cell from)
{
    Event event = {.type = type, .cause = cause, .into = into};
    if (unit) {
        const Square *squares = game->board.squares;
        event.kind = unit->kind;
        event.marks = unit->marks;
        event.serial = unit->serial;
        event.x = squares[unit->cell].x;
        event.y = squares[unit->cell].y;
        event.from_x = squares[from].x;
        event.from_y = squares[from].y;
    }
    add(game, event);
}

static bool upholds(const RuleInfo *listed, const RuleInfo *rule)
{
    return !listed->cancelled && rules_read_alike(listed, rule);
}

static bool in_force(const RuleList *list, const RuleInfo *rule, int likely)
{
    if (likely < list->count && upholds(&list->at[likely], rule))
        return true;
    for (int i = 0; i < list->count; i++)
        if (upholds(&list->at[i], rule))
            return true;
    return false;
}

static void report_missing(Game *game, const RuleList *from, const RuleList *in, EventType type)
{
    for (int i = 0; i < from->count; i++)
        if (!from->at[i].cancelled && !in_force(in, &from->at[i], i))
            add(game, (Event){.type = type, .rule = &from->at[i]});
}

static void list_rules(Game *game, RuleList *list)
{
    RuleInfo *rules = list->at;
    int room = list->room, count;
    while ((count = game_rules(game, NULL, rules, room)) == room && room < MAX_RULE_LINES) {
        RuleInfo *grown = grow(game, rules, &room, sizeof *rules);
        if (!grown)
            break;
        rules = grown;
    }
    *list = (RuleList){rules, count, room};
}

void report_rules(Game *game)
{
    Report *report = game->report;
    RuleList spare = report->before;
    report->before = report->now;
    report->now = spare;
    list_rules(game, &report->now);
    report_missing(game, &report->before, &report->now, EVENT_RULE_BROKEN);
    report_missing(game, &report->now, &report->before, EVENT_RULE_MADE);
}

bool report_open(Game *game)
{
    game->report = calloc(1, sizeof *game->report);
    if (!game->report || !has_event_room(game))
        return false;
    list_rules(game, &game->report->now);
    return true;
}

void report_close(Game *game)
{
    if (game->report) {
        free(game->report->now.at);
        free(game->report->before.at);
    }
    free(game->events);
    free(game->report);
}

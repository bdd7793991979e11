#include "engine/report.h"

#include <stdlib.h>
#include <string.h>

#include "engine/ruleset.h"

typedef struct {
    RuleLine lines[MAX_RULE_LINES];
    int count;
} RuleList;

struct Report {
    Event events[MAX_EVENTS];
    RuleList lists[2]; /* the older outlives the move, for the text of broken rules */
    int newer;
};

/* Steps may fill only part of the list, so that a long slide cannot crowd out its consequences. */
enum { MAX_STEP_EVENTS = MAX_EVENTS * 3 / 4 };

static void add(Game *game, Event event)
{
    event.beat = game->beat;
    if (game->event_count < (event.type == EVENT_MOVED ? MAX_STEP_EVENTS : MAX_EVENTS))
        game->events[game->event_count++] = event;
}

void game_add_event(Game *game, EventType type, const Unit *unit, Word cause, Kind into, Cell from)
{
    Event event = {.type = type, .cause = cause, .into = into, .from = from};
    if (unit) {
        event.kind = unit->kind;
        event.marks = unit->marks;
        event.serial = unit->serial;
        event.cell = unit->cell;
    }
    add(game, event);
}

static bool says(const RuleLine *line, const char *text)
{
    return !line->cancelled && strcmp(line->text, text) == 0;
}

static bool in_force(const RuleList *list, const char *text, int likely)
{
    if (likely < list->count && says(&list->lines[likely], text))
        return true;
    for (int i = 0; i < list->count; i++)
        if (says(&list->lines[i], text))
            return true;
    return false;
}

static void report_missing(Game *game, const RuleList *from, const RuleList *in, EventType type)
{
    for (int i = 0; i < from->count; i++)
        if (!from->lines[i].cancelled && !in_force(in, from->lines[i].text, i))
            add(game, (Event){.type = type, .text = from->lines[i].text});
}

void report_rules(Game *game)
{
    Report *report = game->report;
    const RuleList *before = &report->lists[report->newer];
    report->newer ^= 1;
    RuleList *now = &report->lists[report->newer];
    now->count = game_rules(game, NULL, now->lines, MAX_RULE_LINES);
    report_missing(game, before, now, EVENT_RULE_BROKEN);
    report_missing(game, now, before, EVENT_RULE_MADE);
}

bool report_open(Game *game)
{
    game->report = calloc(1, sizeof *game->report);
    if (!game->report)
        return false;
    game->events = game->report->events;
    report_rules(game);
    game->event_count = 0;
    return true;
}

void report_close(Game *game)
{
    free(game->report);
}

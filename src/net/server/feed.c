#include "net/server/feed.h"

#include <string.h>

#include "format/thing.h"
#include "view/properties.h"

/* Events only decorate a turn, so a busy one may go without some. */
enum { MAX_SENT_STEPS = 128, MAX_SENT_EVENTS = 256 };

static bool same_piece(const Piece *a, const Piece *b)
{
    return a->serial == b->serial && a->kind == b->kind && a->x == b->x && a->y == b->y &&
           a->facing == b->facing && a->marks == b->marks && a->look.flags == b->look.flags &&
           a->look.colour == b->look.colour;
}

/* These go first, because undo can bring a unit back in another slot. */
static void write_departures(Feed *feed, const Board *board, Buffer *out)
{
    for (int slot = 0; slot < feed->slot_count; slot++) {
        SentUnit *told = &feed->slots[slot];
        const Unit *unit = board_unit(board, slot);
        if (told->piece.kind && (!unit->alive || unit->serial != told->piece.serial)) {
            buffer_printf(out, "gone %u\n", told->piece.serial);
            feed->hash -= told->checksum;
            *told = (SentUnit){0};
        }
    }
}

/* An older client takes a newer word for one of the level's own. */
static void introduce(Word word, Buffer *out)
{
    const char *name = word_name(NULL, word);
    buffer_printf(out, word < FIRST_NOUN ? "word text_%s:inert %s\n" : "word %s %s\n", name, name);
}

static void write_changed_units(Feed *feed, Game *game, Buffer *out)
{
    while (feed->slot_count < game->board.used)
        (void)APPEND(feed->slots, feed->slot_count);
    unsigned in_use = drawn_properties_in_use(game);
    EACH_UNIT (unit, &game->board) {
        SentUnit *told = &feed->slots[unit->slot];
        Piece piece = piece_of_unit(game, unit, in_use);
        if (!same_piece(&piece, &told->piece)) {
            Word word = kind_word(piece.kind);
            if (word_is_newer(word) && !feed->introduced[word]) {
                feed->introduced[word] = true;
                introduce(word, out);
            }
            feed->hash -= told->checksum;
            told->checksum = piece_write(out, &game->level.lexicon, &piece);
            feed->hash += told->checksum;
        }
        if (piece.properties != told->piece.properties || piece.seats != told->piece.seats)
            piece_write_drawn(out, &piece);
        told->piece = piece;
    }
}

static void write_rules(Game *game, Buffer *out)
{
    RuleLine lines[MAX_RULE_LINES];
    buffer_puts(out, "rules\n");
    for (int i = 0, count = rule_lines(game, NULL, lines, MAX_RULE_LINES); i < count; i++) {
        if (lines[i].info.base)
            continue;
        buffer_puts(out, lines[i].info.cancelled ? "rule cancelled " : "rule active ");
        buffer_puts(out, lines[i].text);
        buffer_putc(out, '\n');
    }
}

static void write_goal(Game *game, Buffer *out)
{
    GoalPiece goal[MAX_GOAL_TILES];
    for (int i = 0, count = game_goal(game, goal, MAX_GOAL_TILES); i < count; i++) {
        const Unit *unit = goal[i].unit;
        buffer_printf(out, "goal %d %d %d ", goal[i].pattern, goal[i].x, goal[i].y);
        kind_write(out, &game->level.lexicon, unit ? unit->kind : 0, unit ? unit->marks : 0);
        buffer_putc(out, '\n');
    }
}

static void write_changed_rules(Feed *feed, Game *game, Buffer *out)
{
    size_t start = out->length;
    write_rules(game, out);
    write_goal(game, out);
    if (game->facts.scroll_x || game->facts.scroll_y)
        buffer_printf(out, "scroll %d %d\n", game->facts.scroll_x, game->facts.scroll_y);

    if (strcmp(out->data + start, buffer_text(&feed->rules)) == 0) {
        buffer_truncate(out, start);
    } else {
        buffer_truncate(&feed->rules, 0);
        buffer_puts(&feed->rules, out->data + start);
    }
}

void feed_update(Feed *feed, Game *game, Buffer *out)
{
    write_departures(feed, &game->board, out);
    write_changed_units(feed, game, out);
    write_changed_rules(feed, game, out);
}

void feed_events(const Game *game, Buffer *out)
{
    for (int i = 0, sent = 0; i < game->event_count; i++) {
        const Event *event = &game->events[i];
        if (sent < (event->type == EVENT_MOVED ? MAX_SENT_STEPS : MAX_SENT_EVENTS)) {
            event_write(out, game, event);
            sent++;
        }
    }
}

void feed_snapshot(const Feed *feed, const Lexicon *lexicon, Buffer *out)
{
    for (int i = 0; i < lexicon->count; i++)
        buffer_printf(out, lexicon->own[i].inert ? "word text_%s:inert\n" : "word %s\n",
                      lexicon->own[i].name);
    for (Word word = 0; word < FIRST_OWN_WORD; word++)
        if (feed->introduced[word])
            introduce(word, out);
    for (int slot = 0; slot < feed->slot_count; slot++) {
        const Piece *piece = &feed->slots[slot].piece;
        if (piece->kind)
            piece_write(out, lexicon, piece);
        if (piece->properties || piece->seats)
            piece_write_drawn(out, piece);
    }
    buffer_puts(out, buffer_text(&feed->rules));
}

void feed_free(Feed *feed)
{
    free(feed->slots);
    buffer_free(&feed->rules);
    *feed = (Feed){0};
}

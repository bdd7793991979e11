#include "view/properties.h"

#include <stdio.h>
#include <string.h>

#include "util/alloc.h"
#include "util/text.h"

const Word DRAWN_PROPERTIES[] = {W_WIN,  W_END,  W_BONUS, W_DEFEAT, W_SINK,  W_HOT, W_MELT,
                                 W_SAFE, W_TALL, W_SAD,   W_WONDER, W_PARTY, W_PET, W_PLAY};
const int DRAWN_PROPERTY_COUNT = COUNT_OF(DRAWN_PROPERTIES);

_Static_assert(COUNT_OF(DRAWN_PROPERTIES) <= 16, "Piece.properties has 16 bits");

unsigned drawn_properties_in_use(Game *game)
{
    unsigned in_use = 0;
    for (int i = 0; i < DRAWN_PROPERTY_COUNT && game->level.rules == RULES_WORDS; i++)
        in_use |= (unsigned)game_any_is(game, DRAWN_PROPERTIES[i]) << i;
    return in_use;
}

Piece piece_of_unit(Game *game, const Unit *unit, unsigned in_use)
{
    const Square *square = &game->board.squares[unit->cell];
    Piece piece = {.serial = unit->serial,
                   .kind = unit->kind,
                   .x = square->x,
                   .y = square->y,
                   .facing = unit->facing,
                   .marks = unit->marks & (MARK_CUT | MARK_COOKED),
                   .look = game_look(game, unit)};
    for (int i = 0; in_use >> i; i++)
        if (in_use >> i & 1 && game_unit_is(game, unit, DRAWN_PROPERTIES[i]))
            piece.properties |= (uint16_t)(1 << i);
    if (game->seats && piece.look.flags & LOOK_PLAYER)
        piece.seats = (uint8_t)game_unit_seats(game, unit);
    return piece;
}

bool piece_is(const Piece *piece, Word property)
{
    for (int i = 0; piece->properties >> i; i++)
        if (DRAWN_PROPERTIES[i] == property)
            return piece->properties >> i & 1;
    return false;
}

static void add_player(Stakes *stakes, const Piece *piece)
{
    for (int i = 0; i < stakes->player_count; i++) {
        const Piece *known = stakes->players[i];
        if (known->kind == piece->kind && known->properties == piece->properties &&
            known->look.flags == piece->look.flags)
            return;
    }
    if (stakes->player_count < MAX_PLAYER_SORTS)
        stakes->players[stakes->player_count++] = piece;
}

static bool names_player(const Stakes *stakes, Word noun)
{
    for (int i = 0; i < stakes->player_count; i++)
        if (kind_noun(stakes->players[i]->kind) == noun)
            return true;
    return false;
}

/* Rules with a condition or a NOT are passed over. */
static void add_rule(Stakes *stakes, const RuleInfo *rule)
{
    Word subject = rule->subject.word, verb = rule->verb, object = rule->object.word;
    if (rule->cancelled || rule->conditional || rule->subject.negated || rule->object.negated)
        return;
    if (verb == W_EAT || verb == W_DEFEATS || verb == W_SINKS || verb == W_MELTS)
        stakes->harms[subject] |= names_player(stakes, object);
    else if (verb == W_WINS)
        stakes->wins[object] |= names_player(stakes, subject);
}

void stakes_find(Stakes *stakes, const Scene *scene)
{
    *stakes = (Stakes){0};
    for (int i = 0; i < scene->piece_count; i++)
        if (scene->pieces[i].look.flags & LOOK_PLAYER)
            add_player(stakes, &scene->pieces[i]);
    for (int i = 0; i < scene->rule_count; i++)
        add_rule(stakes, &scene->rules[i].info);
}

static bool can_touch(const Piece *a, const Piece *b)
{
    return !((a->look.flags ^ b->look.flags) & LOOK_FLOATING) || piece_is(a, W_TALL) ||
           piece_is(b, W_TALL);
}

bool piece_is_deadly(const Stakes *stakes, const Piece *piece)
{
    bool harms = stakes->harms[kind_noun(piece->kind)];
    if ((!harms && !piece->properties) || piece->look.flags & LOOK_PLAYER)
        return false;
    harms |= piece_is(piece, W_DEFEAT) || piece_is(piece, W_SINK);
    for (int i = 0; i < stakes->player_count; i++) {
        const Piece *player = stakes->players[i];
        if (!piece_is(player, W_SAFE) && can_touch(piece, player) &&
            (harms || (piece_is(piece, W_HOT) && piece_is(player, W_MELT))))
            return true;
    }
    return false;
}

bool piece_is_goal(const Stakes *stakes, const Piece *piece)
{
    return piece_is(piece, W_WIN) || piece_is(piece, W_END) || stakes->wins[kind_noun(piece->kind)];
}

bool piece_is_on_goal(const Scene *scene, const Stakes *stakes, const Piece *piece)
{
    for (const Piece *goal = scene->pieces; goal < scene->pieces + scene->piece_count; goal++)
        if (goal->x == piece->x && goal->y == piece->y && can_touch(piece, goal) &&
            piece_is_goal(stakes, goal))
            return true;
    return false;
}

void scene_describe_awaited(Buffer *out, const Scene *scene, unsigned seated)
{
    Stakes stakes;
    stakes_find(&stakes, scene);
    unsigned arrived = 0;
    for (const Piece *piece = scene->pieces; piece < scene->pieces + scene->piece_count; piece++)
        if (piece->seats & ~arrived && piece_is_on_goal(scene, &stakes, piece))
            arrived |= piece->seats;
    unsigned awaited = seated & ~arrived;
    if (!(arrived & seated) || !awaited)
        return;
    const char *lead = "Waiting for ";
    for (int seat = 0; awaited >> seat; seat++) {
        if (!(awaited >> seat & 1))
            continue;
        buffer_puts(out, lead);
        if (scene->follow == object_kind((Word)(N_PLAYER1 + seat)))
            buffer_puts(out, "you");
        else if (*scene->seat_names[seat])
            buffer_puts(out, scene->seat_names[seat]);
        else
            buffer_printf(out, "player %d", seat + 1);
        unsigned rest = awaited >> (seat + 1);
        lead = rest & (rest - 1) ? ", " : " and ";
    }
    buffer_puts(out, " to reach a WIN.");
}

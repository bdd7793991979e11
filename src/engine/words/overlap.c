/* What units do to each other by sharing a cell. Each effect dooms its victims first and removes
 * them afterwards, so that it is the same whichever unit is looked at first. */
#include "engine/words/fate.h"
#include "engine/words/turn.h"

typedef void Effect(World *world, const Rule *rule, Unit *unit);

static void run_effect(World *world, Word key, Effect *effect)
{
    EACH_RULE (rule, world, key)
        if (rule->subject != W_EMPTY)
            EACH_SUBJECT (unit, world, rule)
                effect(world, rule, unit);
    reap(world);
}

/* While the rules stay the same and have no conditions, a cell that was harmless last turn is
 * harmless still. So only the effects present in cells that changed need to run. */
void survey_cells(World *world)
{
    const Board *board = world->board;
    Facts *facts = &world->game->facts;
    Phases present = 0;
    for (const Change *c = board->changes; c < board->changes + board->change_count; c++) {
        int count = 0;
        EACH_IN_CELL (unit, board, board->units[c->slot].cell) {
            present |= traits_of(world, unit)->wakes;
            count++;
        }
        if (count > STACK_CAP && spend(world, count))
            world->due |= AT(CAP);
    }
    if (world->overfull && facts->turns == 0)
        world->due |= AT(CAP);
    if (facts->settled)
        world->due &= present | ~MEETINGS;
    facts->settled = !world->book.conditional;
}

void finish_units(World *world)
{
    Units units = gather(world, W_DONE);
    int objects = world->board->population - world->board->kinds[object_kind(W_TEXT)].count;
    bool all = false;
    EACH_RULE (rule, world, W_DONE)
        all |= rule->source->subject.word == W_ALL && !rule->source->subject.negated;
    for (int i = 0; i < units.count; i++) {
        objects -= !kind_is_text(units.at[i]->kind);
        erase(world, units.at[i], W_DONE);
    }
    if (all && objects == 0 && units.count)
        finish(world, OUTCOME_DONE);
}

static void sink(World *world, const Rule *rule, Unit *unit)
{
    bool filled = false;
    EACH_IN_CELL (other, world->board, unit->cell) {
        if (!touches(world, rule, unit, other))
            continue;
        filled |= !notes_on(world, other)->doomed;
        harm(world, other, W_SINK);
    }
    if (filled)
        harm(world, unit, W_SINK);
}

void sink_units(World *world)
{
    run_effect(world, W_SINK, sink);
    run_effect(world, W_SINKS, sink);
}

void blast(World *world, const Rule *rule, Unit *unit)
{
    const Board *board = world->board;
    const Square *centre = square_at(world, unit->cell);
    int reach = count_rules(world, unit, rule->key, rule->object) - 1;
    bool goes_off = rule->verb == W_IS;
    for (int x = centre->x - reach; x <= centre->x + reach && spend(world, 2 * reach + 1); x++) {
        for (int y = centre->y - reach; y <= centre->y + reach; y++) {
            if (x < 0 || y < 0 || x >= board->width || y >= board->height)
                continue;
            EACH_IN_CELL (other, board, board_cell(board, x, y)) {
                if (touches(world, rule, unit, other)) {
                    harm(world, other, W_BOOM);
                    goes_off = true;
                }
            }
        }
    }
    if (goes_off)
        harm(world, unit, W_BOOM);
}

void explode_units(World *world)
{
    run_effect(world, W_BOOM, blast);
    run_effect(world, W_BOOMS, blast);
}

static void shatter(World *world, const Rule *rule, Unit *unit)
{
    if (notes_on(world, unit)->sheltered == world->turn)
        return;
    EACH_IN_CELL (other, world->board, unit->cell)
        if (touches(world, rule, unit, other))
            harm(world, unit, W_WEAK);
}

void break_weak(World *world)
{
    run_effect(world, W_WEAK, shatter);
}

static void melt(World *world, const Rule *rule, Unit *unit)
{
    EACH_IN_CELL (other, world->board, unit->cell)
        if (is(world, other, W_HOT) && hits(world, rule, unit, other))
            harm(world, unit, W_MELT);
}

static void scald(World *world, const Rule *rule, Unit *unit)
{
    EACH_IN_CELL (other, world->board, unit->cell)
        if (hits(world, rule, unit, other))
            harm(world, other, W_MELT);
}

void melt_units(World *world)
{
    run_effect(world, W_MELT, melt);
    run_effect(world, W_MELTS, scald);
}

/* Seen from the player, since there are usually far fewer of those. */
static void defeat(World *world, Word key)
{
    for (Word you = W_YOU; you <= W_YOU2 && in_use(world, key); you++)
        EACH_RULE (rule, world, you)
            EACH_SUBJECT (player, world, rule)
                EACH_IN_CELL (other, world->board, player->cell)
                    EACH_RULE_ON (threat, world, other, key)
                        if (hits(world, threat, other, player))
                            harm(world, player, W_DEFEAT);
    reap(world);
}

void defeat_players(World *world)
{
    defeat(world, W_DEFEAT);
    defeat(world, W_DEFEATS);
}

static void open_with_first(World *world, Unit *unit, Word noun, Rule *key)
{
    Units cell = gather_cell(world, unit->cell);
    for (int i = 0; i < cell.count; i++) {
        Unit *other = cell.at[i];
        if (other->noun != noun || (key && !applies(world, key, other)) || other->status & BROKEN ||
            !same_height(world, unit, other))
            continue;
        harm(world, unit, W_OPEN);
        harm(world, other, W_OPEN);
        return;
    }
}

static void unlock(World *world, const Rule *rule, Unit *unit)
{
    if (rule->verb != W_IS) {
        open_with_first(world, unit, rule->object, NULL);
    } else if (!is_alone(world, unit) || is(world, unit, W_OPEN)) {
        EACH_RULE (key, world, W_OPEN)
            if (spend(world, 1))
                open_with_first(world, unit, key->subject, key);
    }
}

void open_locks(World *world)
{
    run_effect(world, W_SHUT, unlock);
    run_effect(world, W_OPENS, unlock);
}

static void eat(World *world, const Rule *rule, Unit *unit)
{
    EACH_IN_CELL (other, world->board, unit->cell)
        if (touches(world, rule, unit, other))
            harm(world, other, W_EAT);
}

void eat_prey(World *world)
{
    run_effect(world, W_EAT, eat);
}

static bool is_fatal_to(World *world, const Unit *other, const Unit *unit)
{
    if ((is(world, other, W_DEFEAT) && is_player(world, unit)) ||
        (is(world, other, W_HOT) && is(world, unit, W_MELT)) ||
        (is(world, other, W_OPEN) && is(world, unit, W_SHUT)) ||
        (is(world, other, W_SHUT) && is(world, unit, W_OPEN)))
        return true;
    return other != unit && (is(world, unit, W_WEAK) || is(world, unit, W_SINK) ||
                             is(world, other, W_SINK) || does(world, other, W_EAT, unit->noun));
}

bool about_to_die(World *world, Unit *unit)
{
    EACH_IN_CELL (other, world->board, unit->cell)
        if (spend(world, 1) && is_fatal_to(world, other, unit) && same_height(world, unit, other))
            return !is(world, unit, W_SAFE);
    return false;
}

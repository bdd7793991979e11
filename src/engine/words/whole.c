/* LEVEL: the board as one thing, which overlaps all that is on it. */
#include "engine/words/fate.h"
#include "engine/words/read.h"
#include "engine/words/traffic.h"
#include "engine/words/turn.h"

void move_level(World *world, Dir dir, bool turns)
{
    Facts *facts = &world->game->facts;
    const Board *board = world->board;
    if (is(world, &world->level, W_SLEEP))
        return;
    if (turns)
        facts->level_facing = (uint8_t)dir;
    if (is_stuck(world, &world->level, dir))
        return;
    world->game->eventful = true;
    Step step = straight_step(travel_dir(world, &world->level, dir));
    facts->scroll_x = (uint8_t)((facts->scroll_x + step.dx + board->width) % board->width);
    facts->scroll_y = (uint8_t)((facts->scroll_y + step.dy + board->height) % board->height);
}

/* What `actor` does to `other` across the board, where one of them is the level. */
static void act_by_properties(World *world, Unit *actor, Unit *other)
{
    if (is(world, actor, W_DEFEAT) && is_player(world, other))
        harm(world, other, W_DEFEAT);
    if (is(world, actor, W_HOT) && is(world, other, W_MELT))
        harm(world, other, W_MELT);
    if (is(world, actor, W_OPEN) && is(world, other, W_SHUT)) {
        harm(world, actor, W_OPEN);
        harm(world, other, W_OPEN);
    }
}

static void act_by_verbs(World *world, Unit *actor, Unit *other)
{
    if (does(world, actor, W_EAT, other->noun))
        harm(world, other, W_EAT);
    if (does(world, actor, W_MELTS, other->noun))
        harm(world, other, W_MELT);
    if (does(world, actor, W_DEFEATS, other->noun) && is_player(world, other))
        harm(world, other, W_DEFEAT);
    for (int i = 0; i < 2; i++) {
        if (does(world, actor, i ? W_OPENS : W_SINKS, other->noun) && (i || !is_void(actor))) {
            harm(world, actor, i ? W_OPEN : W_SINK);
            harm(world, other, i ? W_OPEN : W_SINK);
        }
    }
}

static void bear(World *world, Unit *unit)
{
    Unit *level = &world->level;
    if (is(world, level, W_WEAK))
        harm(world, level, W_WEAK);
    if (is(world, level, W_SINK) && !harm(world, level, W_SINK))
        harm(world, unit, W_SINK);
    if (acts_on(world, level, W_BOOM, W_BOOMS, unit) && !harm(world, level, W_BOOM))
        harm(world, unit, W_BOOM);
    if (acts_on(world, level, W_TELE, W_TELES, unit) && !is_rooted(world, unit) &&
        !is(world, unit, W_STUBBORN)) {
        const Board *board = world->board;
        int x = (int)draw(world, (unsigned)board->width);
        int y = (int)draw(world, (unsigned)board->height);
        game_move(world->game, unit, board_cell(board, x, y));
    }
}

static void meet_level(World *world, Unit *unit)
{
    Unit *level = &world->level;
    act_by_verbs(world, level, unit);
    act_by_verbs(world, unit, level);
    if (!same_height(world, unit, level))
        return;
    act_by_properties(world, level, unit);
    act_by_properties(world, unit, level);
    if (unit != level && !is_void(unit))
        bear(world, unit);
}

static void become(World *world, Word word)
{
    Facts *facts = &world->game->facts;
    if (!facts->outcome) {
        facts->outcome = OUTCOME_TRANSFORMED;
        facts->became = word;
    }
}

/* Whether any rule lets the level harm something or be harmed. */
static bool level_is_active(const World *world)
{
    const Traits *own = traits_of(world, &world->level);
    return own->wakes & (HARMS | AT(TELE) | AT(DONE)) || own->has[W_MELT] || own->has[W_OPEN] ||
           world->book.wakes & AIMS_AT_LEVEL;
}

/* A LEVEL that is a player need only look for DEFEAT. */
static void defeat_level(World *world)
{
    if (!is_player(world, &world->level))
        return;
    EACH_RULE (rule, world, W_DEFEAT)
        EACH_SUBJECT (unit, world, rule)
            if (same_height(world, unit, &world->level))
                harm(world, &world->level, W_DEFEAT);
}

void affect_level(World *world)
{
    world->game->facts.settled = false;
    if (!level_is_active(world)) {
        defeat_level(world);
        return;
    }
    meet_level(world, &world->level);
    Units all = gather_all(world);
    for (int i = 0; i < all.count && spend(world, 4); i++)
        meet_level(world, all.at[i]);
    bool voids = world->book.wakes & AT(EMPTY);
    for (Unit *cell = voids ? first_void(world) : NULL; cell && spend(world, 4); cell = cell->next)
        meet_level(world, cell);
    reap(world);
    if (!is(world, &world->level, W_DONE))
        return;
    EACH_UNIT (unit, world->board)
        erase(world, unit, W_DONE);
    become(world, W_DONE);
}

static void transform_level(World *world)
{
    static const Word VERBS[] = {W_IS, W_BECOME, W_WRITE};
    for (int i = 0; i < 3 && !is(world, &world->level, W_STABLE); i++) {
        EACH_RULE_ON (rule, world, &world->level, VERBS[i]) {
            if (rule->object == W_EMPTY && rule->verb != W_WRITE)
                doom_level(world);
            else
                become(world, rule->object);
        }
    }
}

void settle_level(World *world)
{
    Game *game = world->game;
    if (!world->verdict)
        transform_level(world);
    if (!world->verdict)
        return;
    if (!game_won(game) || world->verdict >= OUTCOME_LOOP)
        game->facts.outcome = (uint8_t)world->verdict;
    EACH_UNIT (unit, world->board)
        board_remove(world->board, unit);
    world->verdict = OUTCOME_NONE;
    game->epilogue = NULL;
    world->fuel = FULL_TANK;
    world->stale = true;
    read_rules(world);
    world->due = 0;
    world->phase = PHASE_COUNT;
}

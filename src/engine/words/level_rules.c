/* Rules about LEVEL, which overlaps every unit on the board. */
#include "engine/map.h"
#include "engine/words/create_destroy.h"
#include "engine/words/movement.h"
#include "engine/words/read.h"
#include "engine/words/turn.h"

void move_level(WordEngine *engine, Dir dir, bool turns)
{
    Facts *facts = &engine->game->facts;
    const Board *board = engine->board;
    if (is(engine, &engine->level, W_SLEEP))
        return;
    if (turns)
        facts->level_facing = (uint8_t)dir;
    if (cannot_move(engine, &engine->level, dir))
        return;
    engine->game->force_record = true;
    Step step = straight_step(travel_dir(engine, &engine->level, dir));
    facts->scroll_x = (uint8_t)((facts->scroll_x + step.dx + board->width) % board->width);
    facts->scroll_y = (uint8_t)((facts->scroll_y + step.dy + board->height) % board->height);
}

/* What `actor` does to `other` across the board, where one of them is the level. */
static void act_by_properties(WordEngine *engine, Unit *actor, Unit *other)
{
    if (is(engine, actor, W_DEFEAT) && is_player(engine, other))
        harm(engine, other, W_DEFEAT);
    if (is(engine, actor, W_HOT) && is(engine, other, W_MELT))
        harm(engine, other, W_MELT);
    if (is(engine, actor, W_OPEN) && is(engine, other, W_SHUT)) {
        harm(engine, actor, W_OPEN);
        harm(engine, other, W_OPEN);
    }
}

static void act_by_verbs(WordEngine *engine, Unit *actor, Unit *other)
{
    if (does(engine, actor, W_EAT, other->noun))
        harm(engine, other, W_EAT);
    if (does(engine, actor, W_MELTS, other->noun))
        harm(engine, other, W_MELT);
    if (does(engine, actor, W_DEFEATS, other->noun) && is_player(engine, other))
        harm(engine, other, W_DEFEAT);
    for (int i = 0; i < 2; i++) {
        if (does(engine, actor, i ? W_OPENS : W_SINKS, other->noun) &&
            (i || !is_empty_cell(actor))) {
            harm(engine, actor, i ? W_OPEN : W_SINK);
            harm(engine, other, i ? W_OPEN : W_SINK);
        }
    }
}

static void act_on_contents(WordEngine *engine, Unit *unit)
{
    Unit *level = &engine->level;
    if (is(engine, level, W_WEAK))
        harm(engine, level, W_WEAK);
    if (is(engine, level, W_SINK) && !harm(engine, level, W_SINK))
        harm(engine, unit, W_SINK);
    if (acts_on(engine, level, W_BOOM, W_BOOMS, unit) && !harm(engine, level, W_BOOM))
        harm(engine, unit, W_BOOM);
    if (acts_on(engine, level, W_TELE, W_TELES, unit) && !is_immovable(engine, unit) &&
        !is(engine, unit, W_STUBBORN)) {
        const Board *board = engine->board;
        int x = (int)draw(engine, (unsigned)board->width);
        int y = (int)draw(engine, (unsigned)board->height);
        game_move(engine->game, unit, board_cell(board, x, y));
    }
}

static void meet_level(WordEngine *engine, Unit *unit)
{
    Unit *level = &engine->level;
    act_by_verbs(engine, level, unit);
    act_by_verbs(engine, unit, level);
    if (!can_touch(engine, unit, level))
        return;
    act_by_properties(engine, level, unit);
    act_by_properties(engine, unit, level);
    if (unit != level && !is_empty_cell(unit))
        act_on_contents(engine, unit);
}

static void become(WordEngine *engine, Word word)
{
    Facts *facts = &engine->game->facts;
    if (!facts->outcome) {
        facts->outcome = OUTCOME_TRANSFORMED;
        facts->became = word;
        engine->became_count = 0;
    }
}

/* Whether any rule lets the level harm something or be harmed. */
static bool level_is_active(const WordEngine *engine)
{
    const NounRules *own = noun_rules_of(engine, &engine->level);
    return own->wakes & (HARMS | AT(TELE) | AT(DONE)) || own->has[W_MELT] || own->has[W_OPEN] ||
           has_verbs_on_level(engine);
}

/* A LEVEL that is a player need only look for DEFEAT. */
static void defeat_level(WordEngine *engine)
{
    if (!is_player(engine, &engine->level))
        return;
    EACH_RULE (rule, engine, W_DEFEAT)
        EACH_SUBJECT (unit, engine, rule)
            if (can_touch(engine, unit, &engine->level))
                harm(engine, &engine->level, W_DEFEAT);
}

void affect_level(WordEngine *engine)
{

    if (!level_is_active(engine)) {
        defeat_level(engine);
        return;
    }
    meet_level(engine, &engine->level);
    Units all = gather_all(engine);
    for (int i = 0; i < all.count && spend(engine, 4); i++)
        meet_level(engine, unit_at(all, i));
    bool empty_cells = has_empty_rules(engine);
    for (Unit *cell = empty_cells ? first_empty_cell(engine) : NULL; cell && spend(engine, 4);
         cell = cell->next)
        meet_level(engine, cell);
    remove_scheduled(engine);
    if (!is(engine, &engine->level, W_DONE))
        return;
    EACH_UNIT (unit, engine->board)
        erase(engine, unit, W_DONE);
    become(engine, W_DONE);
}

static void add_became(WordEngine *engine, Kind kind)
{
    if (is_real(kind) && engine->became_count < MAX_BECAME)
        engine->became[engine->became_count++] = kind;
}

static void transform_level_by(WordEngine *engine, const Rule *rule)
{
    if (rule->object == W_EMPTY && rule->verb != W_WRITE) {
        destroy_level(engine);
        return;
    }
    become(engine, rule->object);
    add_became(engine, product_kind(&engine->level, rule->verb, rule->object));
    for (int i = 0; rule->object == W_ALL && rule->verb != W_WRITE && i < engine->book.noun_count;
         i++)
        add_became(engine, object_kind(engine->book.nouns[i]));
}

static void transform_level(WordEngine *engine)
{
    static const Word VERBS[] = {W_IS, W_BECOME, W_WRITE};
    if (is(engine, &engine->level, W_STABLE))
        return;
    if (engine->game->level.transformed && is(engine, &engine->level, W_REVERT)) {
        become(engine, W_REVERT);
        return;
    }
    for (int i = 0; i < 3; i++)
        EACH_RULE_ON (rule, engine, &engine->level, VERBS[i])
            transform_level_by(engine, rule);
}

const Kind *game_became(const Game *game, int *count)
{
    const WordEngine *engine = game->rules;
    *count = engine->became_count;
    return engine->became;
}

void settle_level(WordEngine *engine)
{
    Game *game = engine->game;
    if (!engine->pending_outcome)
        transform_level(engine);
    if (!engine->pending_outcome)
        return;
    if (!game_won(game) || engine->pending_outcome >= OUTCOME_LOOP)
        game->facts.outcome = (uint8_t)engine->pending_outcome;
    EACH_UNIT (unit, engine->board)
        board_remove(engine->board, unit);
    engine->pending_outcome = OUTCOME_NONE;
    game->after_turn = NULL;
    engine->budget = TURN_BUDGET;
    forget_text(engine);
    read_rules(engine);
    engine->due = 0;
    engine->phase = PHASE_COUNT;
}

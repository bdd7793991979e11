/* What the word game's rules mean for the search. */
#include <stdlib.h>

#include "engine/scramble.h"
#include "engine/words/query.h"
#include "solver/compose.h"
#include "solver/wording.h"

/* The rules under which a walk is more than the sum of its steps. */
#define BUSY                                                                                       \
    (AT(SLIP) | USES_CHANCE | AT(NUDGE) | AT(FEAR) | AT(TOPPLE) | AT(FOLLOW) | AT(BACK) |          \
     AT(MORE) | AT(MAKE) | AT(FALL) | CHECK_BEND | CHECK_FOLLOWERS | CHECK_MOMENTUM |              \
     CHECK_ENTRY | CHECK_LUMP)

static Terrain terrain_of_lock(WordEngine *engine, Word partner, const Unit *player)
{
    if (!in_use(engine, partner))
        return 0;
    return player && is(engine, player, partner) ? TERRAIN_FRAGILE | TERRAIN_ACTIVE
                                                 : TERRAIN_FRAGILE;
}

static Terrain terrain_of_rule(WordEngine *engine, const Rule *rule, const Unit *unit,
                               const Unit *player)
{
    bool meets = !player || can_touch(engine, unit, player);
    bool harms = meets && !(player && is(engine, player, W_SAFE));
    switch (rule->key) {
    case W_STOP:
    case W_SIDEKICK:
        return is(engine, unit, W_PUSH) ? 0 : TERRAIN_SOLID;
    case W_PULL:
        return is(engine, unit, W_PUSH) ? TERRAIN_PULL : TERRAIN_SOLID | TERRAIN_PULL;
    case W_PUSH:
        return is(engine, unit, W_STILL) ? TERRAIN_SOLID : TERRAIN_LOAD;
    case W_SWAP:
        return TERRAIN_FRAGILE | TERRAIN_ACTIVE;
    case W_DEFEAT:
        return harms ? TERRAIN_DEADLY : 0;
    case W_HOT:
        return harms && player && is(engine, player, W_MELT) ? TERRAIN_DEADLY : 0;
    case W_SINK:
        return harms ? TERRAIN_FRAGILE | TERRAIN_DEADLY : TERRAIN_FRAGILE;
    case W_SHUT:
    case W_OPEN:
        return terrain_of_lock(engine, rule->key == W_SHUT ? W_OPEN : W_SHUT, player);
    case W_WEAK:
        return meets ? TERRAIN_FRAGILE | TERRAIN_ACTIVE : TERRAIN_FRAGILE;
    case W_WIN:
    case W_END:
        return meets ? TERRAIN_GOAL : 0;
    case W_TELE:
    case W_SHIFT:
    case W_BONUS:
    case W_RESET:
    case W_SLIP:
    case W_SLIDE:
    case W_LAUNCH:
    case W_ONEWAY:
    case W_HOLD:
        return meets ? TERRAIN_ACTIVE : TERRAIN_SENSED;
    default:
        /* Of the other verbs, most act when subject and object meet. */
        return VOCABULARY[rule->key].class == CLASS_VERB && rule->key != W_HAS ? TERRAIN_SENSED : 0;
    }
}

static void spread(Survey *survey, Word noun, Terrain terrain)
{
    if (terrain)
        EACH_OF_KIND (unit, survey->board, object_kind(noun))
            survey->terrain[unit->cell] |= terrain;
}

static void sketch_rule(Survey *survey, WordEngine *engine, Rule *rule)
{
    const Unit *player = survey->player_count ? survey->players[0].unit : NULL;
    const Unit *first = survey->board->kinds[object_kind(rule->subject)].first;
    if (!rule->when && first) {
        spread(survey, rule->subject, terrain_of_rule(engine, rule, first, player));
    } else {
        EACH_SUBJECT (unit, engine, rule)
            survey->terrain[unit->cell] |= terrain_of_rule(engine, rule, unit, player);
        survey->box->work += (uint64_t)survey->board->kinds[object_kind(rule->subject)].count / 16;
    }
    if (VOCABULARY[rule->verb].class == CLASS_VERB && rule->verb != W_HAS)
        spread(survey, rule->object, TERRAIN_SENSED);
}

/* Marks whatever the conditions mention, and returns a hash of them. */
static uint64_t sketch_conditions(Survey *survey, const Rule *rule)
{
    uint64_t hash = 0;
    for (const When *when = rule->when; when; when = when->also) {
        hash += when->unless != NULL;
        for (int i = 0; i < when->count; i++) {
            const Condition *condition = &when->conditions[i];
            hash = scramble(hash + condition->test.word * 2U + condition->test.negated);
            for (int a = 0; a < condition->argument_count; a++) {
                hash += condition->arguments[a].word;
                spread(survey, condition->arguments[a].word, TERRAIN_SENSED);
            }
        }
    }
    if (rule->when && rule->subject != W_TEXT)
        spread(survey, rule->subject, TERRAIN_SENSED);
    return hash;
}

static void find_players(Survey *survey, WordEngine *engine, Word key, Action right)
{
    EACH_RULE (rule, engine, key) {
        Move move = {(uint8_t)right, rule->seats ? (uint8_t)__builtin_ctz(rule->seats) : 0};
        if (!rule->seats && survey->box->scope.seats)
            move.seat = (uint8_t)__builtin_ctz(survey->box->scope.seats);
        int before = survey->player_count;
        EACH_SUBJECT (unit, engine, rule)
            survey_add_player(survey, unit, move);
        if (survey->player_count > before)
            survey->cast += scramble(rule->subject);
    }
}

/* Counts exactly only near the numbers at the root, or a crowd that grows would seem ever new. */
static void take_census(Survey *survey, const Rulebook *book)
{
    enum { FEW = 8 };
    for (int i = 0; i < book->noun_count; i++) {
        Kind kind = object_kind(book->nouns[i]);
        int count = survey->board->kinds[kind].count;
        int gain = count - survey->box->root->board.kinds[kind].count;
        unsigned size = (unsigned)abs(gain);
        if (size > FEW) {
            size = FEW + (unsigned)bit_length(size);
            survey->teeming = true;
        }
        if (gain)
            survey->census += scramble((uint64_t)kind << 32 | size << 1 | (gain > 0)) + !count;
    }
    EACH_OF_KIND (tile, survey->board, object_kind(W_TEXT))
        survey->census += scramble(tile->kind);
}

static void mark_sentences(Survey *survey, const WordEngine *engine)
{
    for (int i = 0; i < engine->text.token_count; i++)
        survey->terrain[engine->text.tokens[i].cell] |= TERRAIN_RULE;
    const Rule *you = engine->book.by_key[W_YOU];
    if (!you || you->next_of_key || you->source->sentence < 0)
        return;
    const Token *tokens = engine->text.sentences[you->source->sentence].tokens;
    for (int i = 0; i <= you->source->object_at; i++)
        survey->terrain[tokens[i].cell] |= TERRAIN_VITAL;
}

static bool carries_anything(WordEngine *engine, Word key)
{
    EACH_RULE (rule, engine, key)
        EACH_SUBJECT (unit, engine, rule)
            if (unit->above || square_at(engine, unit->cell)->first != unit)
                return true;
    return false;
}

/* A walker with a wall before it and behind only turns on the spot. */
static bool anything_walks(const Survey *survey, WordEngine *engine, Word key)
{
    EACH_RULE (rule, engine, key) {
        EACH_SUBJECT (unit, engine, rule) {
            Cell step = survey->board->step[unit->facing % 4];
            if (!terrain_is_firm(survey->terrain[unit->cell + step]) ||
                !terrain_is_firm(survey->terrain[unit->cell - step]))
                return true;
        }
    }
    return false;
}

static Stir stir_of(const Rulebook *book, const Rule *rule)
{
    Phases busy = book->conditional ? BUSY : BUSY | AT(TRANSFORM);
    if (book->noun_rules[rule->subject].wakes & busy || rule->subject == W_EMPTY ||
        (rule->subject == W_LEVEL && rule->key != W_STOP))
        return STIR_BUSY;
    return rule->when ? STIR_WATCHFUL : STIR_NONE;
}

static uint64_t words_of(const Rule *rule)
{
    return (uint64_t)rule->subject << 32 | (uint64_t)rule->verb << 16 | rule->object;
}

static void sketch_rules(Survey *survey, WordEngine *engine)
{
    Rulebook *book = &engine->book;
    for (Rule *rule = book->rules; rule < book->rules + book->rule_count; rule++) {
        bool present = survey->board->kinds[object_kind(rule->subject)].count ||
                       rule->subject == W_EMPTY || rule->subject == W_LEVEL;
        if (rule->cancelled || !present || (rule->negated && !rule->when))
            continue;
        survey_add_fact(survey, scramble(words_of(rule) ^ sketch_conditions(survey, rule)));
        if (survey->stir < stir_of(book, rule))
            survey->stir = stir_of(book, rule);
        if (rule->key != W_NOT)
            sketch_rule(survey, engine, rule);
    }
    survey->box->work += (uint64_t)book->rule_count / 16;
}

/* What the first player's own rules change. */
static void sketch_player(Survey *survey, WordEngine *engine, const Unit *player)
{
    if (is(engine, player, W_SWAP))
        for (Cell cell = 0; cell < survey->cells; cell++)
            if (survey->terrain[cell] & (TERRAIN_SOLID | TERRAIN_LOAD) && !survey->blank[cell])
                survey->terrain[cell] |= TERRAIN_FRAGILE;
    if (survey->player_count == 1)
        survey->terrain[player->cell] &= TERRAIN_ACTIVE | TERRAIN_SENSED;
}

static void sketch(Survey *survey)
{
    WordEngine *engine = survey->box->game->rules;
    engine->budget = TURN_BUDGET;
    find_players(survey, engine, W_YOU, ACT_RIGHT);
    find_players(survey, engine, W_YOU2, ACT_RIGHT2);
    sketch_rules(survey, engine);
    if (survey->player_count)
        sketch_player(survey, engine, survey->players[0].unit);
    if (survey->box->scope.past != PAST_NONE || carries_anything(engine, W_SHIFT) ||
        carries_anything(engine, W_TELE) || anything_walks(survey, engine, W_MOVE) ||
        anything_walks(survey, engine, W_AUTO))
        survey->stir = STIR_BUSY;
    survey->martyrs = survey->player_count > 1 || in_use(engine, W_HAS) || in_use(engine, W_SCRAWL);
    mark_sentences(survey, engine);
    take_census(survey, &engine->book);
    survey->phrases = wording_phrases(survey);
    survey->box->work += (uint64_t)(TURN_BUDGET - engine->budget) / BUDGET_PER_WORK;
}

static bool is_load(const Survey *survey, const Unit *unit)
{
    return is(survey->box->game->rules, unit, W_PUSH);
}

static uint64_t rules_hash(const Survey *survey)
{
    const WordEngine *engine = survey->box->game->rules;
    const Rulebook *book = &engine->book;
    uint64_t sum = (uint64_t)survey->board->population;
    for (const Rule *rule = book->rules; rule < book->rules + book->rule_count; rule++)
        if (survey->board->kinds[object_kind(rule->subject)].count)
            sum += scramble(words_of(rule));
    return sum;
}

const Guide WORD_GUIDE = {sketch,           is_load,         rules_hash,      compose,
                          wording_attracts, wording_setting, wording_estimate};

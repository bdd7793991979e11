/* What the word game's rules mean for the search. */
#include <stdlib.h>
#include <string.h>

#include "engine/scramble.h"
#include "engine/words/movement.h"
#include "solver/survey.h"

enum {
    EXACT_LOSSES = 8, /* of one kind, that the census tells apart; more are counted roughly */
    EXACT_GAINS = 3,
    MAX_TESTED = 16
};

static Terrain terrain_of_lock(WordEngine *engine, Word partner, const Unit *player)
{
    if (!in_use(engine, partner))
        return 0;
    return player && is(engine, player, partner) ? TERRAIN_FRAGILE | TERRAIN_ACTIVE
                                                 : TERRAIN_FRAGILE;
}

static Terrain terrain_of_obstacle(WordEngine *engine, Word key, const Unit *unit,
                                   const Unit *player)
{
    if (player && (is(engine, player, W_PHANTOM) || does(engine, player, W_EAT, unit->noun)))
        return 0;
    bool moves = !is(engine, unit, W_STILL);
    if (moves && (is(engine, unit, W_SWAP) || (player && is(engine, player, W_SWAP))))
        return TERRAIN_SWAP;
    if (moves && is(engine, unit, W_PUSH))
        return key == W_PULL ? TERRAIN_PULL : TERRAIN_PUSH;
    if (moves && is(engine, unit, W_PULL))
        return TERRAIN_SOLID | TERRAIN_PULL;
    return key == W_SWAP ? 0 : TERRAIN_SOLID;
}

/* What a rule that applies to `unit` makes of its cell, for a player like `player`. */
static Terrain terrain_of_rule(WordEngine *engine, const Rule *rule, const Unit *unit,
                               const Unit *player)
{
    bool meets = !player || can_touch(engine, unit, player);
    bool harms = meets && !(player && is(engine, player, W_SAFE));
    switch (rule->key) {
    case W_STOP:
    case W_SIDEKICK:
    case W_PULL:
    case W_PUSH:
    case W_SWAP:
        return terrain_of_obstacle(engine, rule->key, unit, player);
    case W_DEFEAT:
        return harms ? TERRAIN_DEADLY : 0;
    case W_HOT:
        if (!in_use(engine, W_MELT))
            return 0;
        return harms && player && is(engine, player, W_MELT) ? TERRAIN_DEADLY : TERRAIN_SENSED;
    case W_MELT:
        return in_use(engine, W_HOT) && !kind_is_text(unit->kind) ? TERRAIN_SENSED : 0;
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
    case W_BONUS:
    case W_RESET:
    case W_ONEWAY:
        return meets ? TERRAIN_ACTIVE : TERRAIN_SENSED;
    case W_HAS:
    case W_IS:
        return 0;
    default:
        /* Of the other verbs, most act when subject and object meet. */
        if (VOCABULARY[rule->key].class == CLASS_VERB)
            return TERRAIN_SENSED;
        if (word_traits(rule->key) & TRAIT_CARRIES)
            return meets ? TERRAIN_ACTIVE : TERRAIN_SENSED;
        return 0;
    }
}

/* The same, with a barrier added if the unit blocks the way for good. */
static Terrain terrain_of(Survey *survey, const Rule *rule, const Unit *unit)
{
    WordEngine *engine = survey->box->game->rules;
    Terrain terrain =
        terrain_of_rule(engine, rule, unit, survey->player_count ? survey->players[0].unit : NULL);
    const uint8_t *has = noun_rules_of(engine, unit)->has;
    bool stays = !has[W_MOVE] && !has[W_PUSH] && !has[W_PULL];
    return terrain & (TERRAIN_SOLID | TERRAIN_DEADLY) && stays ? terrain | TERRAIN_BARRIER
                                                               : terrain;
}

/* Works in from both ends, for the time goes in waiting for each link. */
static void mark_all(Survey *survey, Word noun, Terrain terrain)
{
    const UnitList *list = &survey->board->by_noun[noun];
    const Unit *first = list->first, *last = list->last;
    for (int left = terrain ? list->count : 0; left > 0;
         left -= 2, first = first->next, last = last->prev) {
        survey->terrain[first->cell] |= terrain;
        survey->terrain[last->cell] |= terrain;
    }
}

static void sketch_rule(Survey *survey, WordEngine *engine, Rule *rule)
{
    const UnitList *subjects = &survey->board->by_noun[rule->subject];
    if (!subjects->first && !(rule->subject == W_EMPTY && rule->key == W_STOP))
        return;
    if (subjects->first && !rule->when && !in_use(engine, W_BROKEN)) {
        mark_all(survey, rule->subject, terrain_of(survey, rule, subjects->first));
    } else {
        EACH_SUBJECT (unit, engine, rule)
            survey->terrain[unit->cell] |= terrain_of(survey, rule, unit);
        survey->box->work += (uint64_t)subjects->count / 16;
    }
    if (VOCABULARY[rule->verb].class == CLASS_VERB && rule->verb != W_HAS)
        mark_all(survey, rule->object, rule->verb == W_EAT ? TERRAIN_FRAGILE : TERRAIN_SENSED);
}

/* How many of a noun's units, if it has only a few, meet a condition. */
static unsigned count_meeting(const Survey *survey, Word noun, Condition condition)
{
    const UnitList *units = &survey->board->by_noun[noun];
    unsigned count = 0;
    for (const Unit *unit = units->first; unit && units->count <= MAX_TESTED; unit = unit->next)
        count += when_holds(survey->box->game->rules, &(When){&condition, 1, NULL, NULL}, unit);
    return count;
}

/* Marks the objects that the conditions mention. The hash tells how many subjects meet each part,
 * so that a rule which asks for several things is reached by stages. */
static uint64_t sketch_conditions(Survey *survey, const Rule *rule)
{
    uint64_t hash = 0;
    for (const When *when = rule->when; when; when = when->also) {
        hash += when->unless != NULL;
        for (int i = 0; i < when->count; i++) {
            const Condition *condition = &when->conditions[i];
            hash = scramble(hash + condition->test.word * 2U + condition->test.negated);
            for (int a = 0; a < condition->argument_count; a++) {
                Condition part = {condition->test, &condition->arguments[a], 1};
                hash = scramble(hash + part.arguments->word) +
                       count_meeting(survey, rule->subject, part);
                mark_all(survey, part.arguments->word, TERRAIN_SENSED);
            }
        }
    }
    if (rule->when && rule->subject != W_TEXT)
        mark_all(survey, rule->subject, TERRAIN_SENSED);
    return hash;
}

static void find_players(Survey *survey, WordEngine *engine, Word key, Action right)
{
    EACH_RULE (rule, engine, key) {
        unsigned seats = rule->seats ? rule->seats : survey->box->scope.seats;
        Move move = {(uint8_t)right, seats ? (uint8_t)__builtin_ctz(seats) : 0};
        EACH_SUBJECT (unit, engine, rule)
            survey_add_player(
                survey, (SteeredUnit){unit, move, travel_dir(engine, unit, RIGHT), key == W_3D});
    }
}

/* Counts exactly only near the number at the root, or a crowd that grows would seem ever new. */
static void count_noun(Survey *survey, Word noun)
{
    int count = survey->board->by_noun[noun].count;
    int gain = count - survey->box->root->board.by_noun[noun].count;
    if (!gain)
        return;
    int size = abs(gain), exact = gain > 0 ? EXACT_GAINS : EXACT_LOSSES;
    if (size > exact)
        size = exact + 1 + bit_length(size) / 2;
    survey->census +=
        scramble((uint64_t)noun << 32 | (unsigned)(size << 2 | (gain > 0) << 1 | !count));
    survey->lost += gain < 0 ? -gain : 0;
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

static bool is_restless(WordEngine *engine, Rule *rule)
{
    WordTraits traits = word_traits(rule->key);
    if (traits & (TRAIT_RESTLESS | TRAIT_WALKS) ||
        (rule->key == W_IS && rule->object != rule->subject && !is_group(rule->object)))
        return true;
    if (traits & TRAIT_CARRIES)
        EACH_SUBJECT (unit, engine, rule)
            if (unit->above || square_at(engine, unit->cell)->first != unit)
                return true;
    return false;
}

static uint64_t hash_words(const Rule *rule)
{
    return scramble((uint64_t)rule->subject << 32 | (uint64_t)rule->verb << 16 | rule->object);
}

static void sketch_rules(Survey *survey, WordEngine *engine)
{
    Rulebook *book = &engine->book;
    for (Rule *rule = book->rules; rule < book->rules + book->rule_count; rule++) {
        bool present = survey->board->by_noun[rule->subject].count || rule->subject == W_EMPTY ||
                       rule->subject == W_LEVEL;
        survey->rules |= (uint64_t)!rule->cancelled << hash_words(rule) % 64;
        if (rule->cancelled || !present || (rule->negated && !rule->when))
            continue;
        survey->rules_hash += scramble(hash_words(rule) ^ sketch_conditions(survey, rule));
        if (rule->key != W_NOT) {
            survey->restless = survey->restless || is_restless(engine, rule);
            sketch_rule(survey, engine, rule);
        }
    }
    survey->box->work += (uint64_t)book->rule_count / 16;
}

static void sketch(Survey *survey)
{
    WordEngine *engine = survey->box->game->rules;
    engine->budget = TURN_BUDGET;
    find_players(survey, engine, W_YOU, ACT_RIGHT);
    find_players(survey, engine, W_3D, ACT_RIGHT);
    find_players(survey, engine, W_YOU2, ACT_RIGHT2);
    sketch_rules(survey, engine);
    for (int i = 0; i < survey->player_count; i++)
        survey->terrain[survey->players[i].unit->cell] &=
            TERRAIN_ACTIVE | TERRAIN_SENSED | (survey->player_count > 1 ? TERRAIN_PUSH : 0);
    survey->restless |= survey->box->scope.past != PAST_NONE ||
                        (!survey->player_count && game_status(survey->box->game) == STATUS_PLAYING);
    survey->expendable =
        survey->player_count > 1 || in_use(engine, W_HAS) || in_use(engine, W_SCRAWL);
    mark_sentences(survey, engine);
    count_noun(survey, W_TEXT);
    for (int i = 0; i < engine->book.noun_count; i++)
        count_noun(survey, engine->book.nouns[i]);
    survey->box->work += (uint64_t)(TURN_BUDGET - engine->budget) / BUDGET_PER_WORK;
}

static bool is_load(const Survey *survey, const Unit *unit)
{
    WordEngine *engine = survey->box->game->rules;
    return is(engine, unit, W_PUSH) || is(engine, unit, W_PULL) || is(engine, unit, W_SWAP) ||
           (survey->terrain[unit->cell] & TERRAIN_SWAP && is(engine, unit, W_STOP));
}

static uint64_t summary(const Survey *survey)
{
    const Rulebook *book = &((const WordEngine *)survey->box->game->rules)->book;
    uint64_t sum = (uint64_t)survey->board->population;
    for (const Rule *rule = book->rules; rule < book->rules + book->rule_count; rule++)
        if (survey->board->by_noun[rule->subject].count)
            sum += hash_words(rule);
    return sum;
}

static bool is_spelled_with(const Survey *survey, Word first, Word second)
{
    const Scope *scope = &survey->box->scope;
    const Lexicon *lexicon = &survey->box->game->level.lexicon;
    const char *before = word_name(lexicon, first);
    char pair[] = {before[strlen(before) - 1], *word_name(lexicon, second), '\0'};
    for (int i = 0; i < scope->spelling_count; i++)
        if (strstr(word_name(lexicon, scope->spellings[i]), pair))
            return true;
    return false;
}

static bool joins(const Survey *survey, const Unit *first, const Unit *second)
{
    const WordEngine *engine = survey->box->game->rules;
    const Unit *units[] = {first, second};
    WordClass classes[2];
    for (int i = 0; i < 2; i++) {
        if (!kind_is_text(units[i]->kind) && !noun_rules_of(engine, units[i])->has[W_WORD])
            return false;
        classes[i] = word_class(&engine->game->level.lexicon, kind_word(units[i]->kind));
    }
    if (classes[0] == CLASS_LETTER && classes[1] == CLASS_LETTER)
        return is_spelled_with(survey, kind_word(first->kind), kind_word(second->kind));
    return classes[0] == CLASS_LETTER || classes[1] == CLASS_LETTER ||
           survey->followers[classes[0]] >> classes[1] & 1;
}

const Guide WORD_GUIDE = {sketch, is_load, summary, joins};

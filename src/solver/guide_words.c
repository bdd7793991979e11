/* What the word game's rules mean for the search. */
#include "engine/scramble.h"
#include "engine/words/query.h"
#include "solver/survey.h"
#include "solver/wording.h"

#define RESTLESS                                                                                   \
    (AT(SLIP) | AT(MOVE) | AT(NUDGE) | AT(FEAR) | AT(TOPPLE) | AT(FOLLOW) | AT(BACK) | AT(MORE) |  \
     AT(MAKE) | AT(FALL) | BENDS | ECHOES | COASTS | PICKY | CLUMPS)

static Terrain terrain_of_rule(World *world, const Rule *rule, const Unit *unit, const Unit *player)
{
    bool meets = !player || same_height(world, unit, player);
    bool harms = meets && !(player && is(world, player, W_SAFE));
    switch (rule->key) {
    case W_STOP:
    case W_SIDEKICK:
        return is(world, unit, W_PUSH) ? 0 : TERRAIN_SOLID;
    case W_PULL:
        return is(world, unit, W_PUSH) ? TERRAIN_PULL : TERRAIN_SOLID | TERRAIN_PULL;
    case W_PUSH:
    case W_SWAP:
        return is(world, unit, W_STILL) ? TERRAIN_SOLID : TERRAIN_LOAD;
    case W_DEFEAT:
        return harms ? TERRAIN_DEADLY : 0;
    case W_HOT:
        return harms && player && is(world, player, W_MELT) ? TERRAIN_DEADLY : 0;
    case W_SINK:
        return harms ? TERRAIN_FRAGILE | TERRAIN_DEADLY : TERRAIN_FRAGILE;
    case W_SHUT:
    case W_OPEN:
        if (!in_use(world, W_OPEN) || !in_use(world, W_SHUT))
            return 0;
        return player && is(world, player, rule->key == W_SHUT ? W_OPEN : W_SHUT)
                   ? TERRAIN_FRAGILE | TERRAIN_ACTIVE
                   : TERRAIN_FRAGILE;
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

static void sketch_rule(Survey *survey, World *world, Rule *rule)
{
    const Unit *player = survey->player_count ? survey->players[0].unit : NULL;
    const Unit *first = survey->board->kinds[object_kind(rule->subject)].first;
    if (!rule->when && first) {
        spread(survey, rule->subject, terrain_of_rule(world, rule, first, player));
    } else {
        EACH_SUBJECT (unit, world, rule)
            survey->terrain[unit->cell] |= terrain_of_rule(world, rule, unit, player);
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

static void find_players(Survey *survey, World *world, Word key, Action right)
{
    EACH_RULE (rule, world, key) {
        Move move = {(uint8_t)right, rule->seats ? (uint8_t)__builtin_ctz(rule->seats) : 0};
        if (!rule->seats && survey->box->scope.seats)
            move.seat = (uint8_t)__builtin_ctz(survey->box->scope.seats);
        int before = survey->player_count;
        EACH_SUBJECT (unit, world, rule)
            survey_add_player(survey, unit, move);
        if (survey->player_count > before)
            survey->cast += scramble(rule->subject);
    }
}

static void take_census(Survey *survey, const Rulebook *book)
{
    const Board *board = survey->board;
    for (int i = 0; i <= book->noun_count; i++) {
        Word noun = i < book->noun_count ? book->nouns[i] : W_TEXT;
        survey->census = survey->census * 1000003 + (uint64_t)board->kinds[object_kind(noun)].count;
    }
}

static void sketch(Survey *survey)
{
    World *world = survey->box->game->rules;
    Rulebook *book = &world->book;
    world->fuel = FULL_TANK;
    find_players(survey, world, W_YOU, ACT_RIGHT);
    find_players(survey, world, W_YOU2, ACT_RIGHT2);
    survey->restless = false;
    for (Rule *rule = book->rules; rule < book->rules + book->rule_count; rule++) {
        bool present = survey->board->kinds[object_kind(rule->subject)].count ||
                       rule->subject == W_EMPTY || rule->subject == W_LEVEL;
        if (rule->cancelled || !present || (rule->negated && !rule->when))
            continue;
        uint64_t words = (uint64_t)rule->subject << 32 | (uint64_t)rule->verb << 16 | rule->object;
        survey_add_fact(survey, scramble(words ^ sketch_conditions(survey, rule)));
        survey->restless |= rule->when || book->traits[rule->subject].wakes & RESTLESS ||
                            (rule->subject == W_LEVEL && rule->key != W_STOP);
        if (rule->key != W_NOT)
            sketch_rule(survey, world, rule);
    }
    EACH_RULE (rule, world, W_SHIFT)
        EACH_SUBJECT (belt, world, rule)
            survey->restless |= belt->above || survey->board->squares[belt->cell].first != belt;
    EACH_RULE (rule, world, W_TELE)
        EACH_SUBJECT (pad, world, rule)
            survey->restless |= pad->above || survey->board->squares[pad->cell].first != pad;
    survey->restless |= in_use(world, W_IS) || survey->box->scope.past != PAST_NONE;
    survey->martyrs = survey->player_count > 1 || in_use(world, W_HAS) || in_use(world, W_SCRAWL);
    if (survey->player_count == 1)
        survey->terrain[survey->players[0].unit->cell] &= TERRAIN_ACTIVE | TERRAIN_SENSED;
    take_census(survey, book);
    survey->phrases = wording_phrases(survey);
}

static bool is_load(const Survey *survey, const Unit *unit)
{
    return is(survey->box->game->rules, unit, W_PUSH);
}

const Guide WORD_GUIDE = {sketch, is_load, wording_attracts, wording_estimate};

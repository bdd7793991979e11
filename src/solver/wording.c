#include "solver/wording.h"

#include "engine/scramble.h"
#include "solver/reading.h"

/* By class: the classes that can come next in a sentence. */
static const unsigned FOLLOWERS[] = {
    [CLASS_NOUN] = VERBS | CLASS(INFIX) | CLASS(AND),
    [CLASS_PROPERTY] = CLASS(AND),
    [CLASS_VERB] = CLASS(NOUN) | CLASS(NOT) | CLASS(LETTER),
    [CLASS_VERB_ANY] = CLASS(NOUN) | CLASS(PROPERTY) | CLASS(NOT) | CLASS(LETTER),
    [CLASS_PREFIX] = CLASS(NOUN) | CLASS(NOT),
    [CLASS_INFIX] = CLASS(NOUN) | CLASS(NOT),
    [CLASS_NOT] = CLASS(NOUN) | CLASS(PROPERTY) | CLASS(NOT) | CLASS(PREFIX) | CLASS(INFIX),
    [CLASS_AND] = CLASS(NOUN) | CLASS(PROPERTY) | CLASS(NOT) | VERBS,
    [CLASS_LETTER] = CLASS(LETTER) | VERBS,
};

static inline bool can_follow(Word first, Word second)
{
    return FOLLOWERS[class_of(first)] >> class_of(second) & 1;
}

/* With a verb between them. */
static inline bool can_frame(Word first, Word last)
{
    return class_of(first) == CLASS_NOUN &&
           (class_of(last) == CLASS_NOUN || class_of(last) == CLASS_PROPERTY);
}

static inline Word word_at(WordEngine *engine, Cell cell, const Unit *except)
{
    if (square_at(engine, cell)->texts || in_use(engine, W_WORD))
        EACH_IN_CELL (unit, engine->board, cell)
            if (unit != except && reading(engine, unit))
                return reading(engine, unit);
    return W_NONE;
}

uint64_t wording_phrases(const Survey *survey)
{
    WordEngine *engine = survey->box->game->rules;
    const Board *board = survey->board;
    uint64_t hash = 0;
    EACH_OF_KIND (tile, board, object_kind(W_TEXT)) {
        Word word = kind_word(tile->kind);
        for (int axis = 0; axis < AXES; axis++) {
            Word next = word_at(engine, tile->cell + reading_step(survey, axis), NULL);
            if (next && can_follow(word, next))
                hash += scramble((uint64_t)word << 16 | next);
        }
        hash += board->squares[tile->cell].texts > 1 ? scramble(word) : 0;
    }
    return hash;
}

static bool has_room(const Survey *survey, Cell cell)
{
    return !terrain_is_firm(survey->terrain[cell]) || survey->board->squares[cell].texts;
}

/* Whether two words in a row, the first in `cell`, have room for the rest of a sentence. */
static bool makes_phrase(const Survey *survey, Word first, Word second, Cell cell, Cell step)
{
    if (!first || !second || !can_follow(first, second))
        return false;
    if (class_of(first) == CLASS_NOUN)
        return has_room(survey, cell + 2 * step);
    return !(VERBS >> class_of(first) & 1) || has_room(survey, cell - step);
}

bool wording_attracts(const Survey *survey, const Unit *load, Cell cell)
{
    WordEngine *engine = survey->box->game->rules;
    Word word = reading(engine, load);
    for (int axis = 0; word && axis < AXES; axis++) {
        Cell step = reading_step(survey, axis);
        Word before = word_at(engine, cell - step, load),
             after = word_at(engine, cell + step, load);
        if (makes_phrase(survey, before, word, cell - step, step) ||
            makes_phrase(survey, word, after, cell, step))
            return true;
        if (!before && has_room(survey, cell - step) &&
            can_frame(word_at(engine, cell - 2 * step, load), word))
            return true;
        if (!after && has_room(survey, cell + step) &&
            can_frame(word, word_at(engine, cell + 2 * step, load)))
            return true;
    }
    return false;
}

uint64_t wording_setting(const Survey *survey, const Unit *unit, Cell cell)
{
    WordEngine *engine = survey->box->game->rules;
    uint64_t hash = 0;
    for (Dir dir = RIGHT; dir <= DOWN; dir++) {
        Cell step = survey->board->step[dir];
        hash *= 1000003;
        Word word;
        for (Cell at = cell + step; (word = word_at(engine, at, unit)); at += step)
            hash = hash * 65599 + word;
    }
    return scramble(hash);
}

/* The estimate: the cheapest of reaching something that is WIN, and of making a sentence that
 * brings a win within reach. */

enum { MAX_CANDIDATES = 24, COST_VITAL = 3 * COST_HAUL };

/* The tiles that could take one of a sentence's three places. */
typedef struct {
    struct {
        Cell cell;
        int cost;   /* of winning, once it is in place */
        int uproot; /* of what moving it would break */
    } tiles[MAX_CANDIDATES];
    int count;
} Role;

static int smaller(int a, int b)
{
    return a < b ? a : b;
}

static void cast(Role *role, const Unit *tile, int cost, int uproot)
{
    if (role->count < MAX_CANDIDATES && cost < COST_HOPELESS) {
        role->tiles[role->count].cell = tile->cell;
        role->tiles[role->count].cost = cost;
        role->tiles[role->count++].uproot = uproot;
    }
}

static int fill_cost(const Survey *survey, const Role *role, Cell place, int best)
{
    for (int i = 0; i < role->count; i++) {
        int cost = role->tiles[i].cost;
        if (role->tiles[i].cell != place) {
            cost += role->tiles[i].uproot;
            if (cost + COST_HAUL + survey->remoteness[role->tiles[i].cell] - COST_LOAD >= best)
                continue;
            cost += survey_haul_cost(survey, role->tiles[i].cell, place);
        }
        best = smaller(best, cost);
    }
    return best;
}

/* Tries every place for the sentence that leaves one of its tiles where it is. */
static int sentence_cost(const Survey *survey, const Role *const roles[3], int best)
{
    for (int fixed = 2; fixed >= 0 && roles[0]->count; fixed--) {
        for (int i = 0; i < roles[fixed]->count; i++) {
            for (int axis = 0; axis < AXES; axis++) {
                Cell step = reading_step(survey, axis);
                Cell first = roles[fixed]->tiles[i].cell - fixed * step;
                int cost = roles[fixed]->tiles[i].cost;
                for (int r = 2; r >= 0 && cost < best; r--)
                    if (r != fixed)
                        cost += fill_cost(survey, roles[r], first + r * step, best - cost);
                best = smaller(best, cost);
            }
        }
    }
    return best;
}

static int nearest(const Survey *survey, Word noun)
{
    if (noun == W_EMPTY || noun == W_LEVEL || noun == W_ALL || is_group(noun))
        return noun == W_EMPTY || is_group(noun) ? 4 * COST_BARRIER : 0;
    int best = COST_HOPELESS;
    EACH_OF_KIND (unit, survey->board, object_kind(noun)) {
        /* What can be pushed gets out of the way. */
        int cost = survey->terrain[unit->cell] & TERRAIN_LOAD ? COST_BARRIER : 0;
        if (!(best = smaller(best, cost + survey->remoteness[unit->cell])))
            break;
    }
    return best;
}

/* What would stand between the noun's units and a goal, if they were players. */
static int nearest_to_goal(const Survey *survey, Word noun)
{
    int best = COST_HOPELESS;
    EACH_OF_KIND (unit, survey->board, object_kind(noun))
        for (Dir dir = RIGHT; dir <= DOWN; dir++)
            best = smaller(best, survey->goalward[unit->cell + survey->board->step[dir]]);
    return best;
}

/* Whether the tile is in the only sentence that makes a player. */
static bool is_vital(const WordEngine *engine, const Unit *tile)
{
    const Rule *you = engine->book.by_key[W_YOU];
    if (!you || you->next_of_key || you->source->sentence < 0)
        return false;
    const Sentence *sentence = &engine->text.sentences[you->source->sentence];
    for (int i = 0; i <= you->source->object_at; i++)
        if (sentence->tokens[i].cell == tile->cell)
            return true;
    return false;
}

/* A thing within reach is made to win, or a thing within reach of a win is made a player. */
typedef struct {
    Role near, far, verb, win, you;
} Roles;

static void cast_noun(Roles *roles, const Survey *survey, const Unit *tile, int uproot)
{
    const WordEngine *engine = survey->box->game->rules;
    Word noun = kind_word(tile->kind);
    const NounRules *noun_rules = &engine->book.noun_rules[noun];
    /* With none of a noun in reach, something else might yet become one. */
    if (noun_rules->has[W_WIN])
        cast(&roles->win, tile, COST_HAUL, uproot + COST_HAUL);
    else
        cast(&roles->near, tile, smaller(nearest(survey, noun), 6 * COST_BARRIER), uproot);
    if (noun_rules->has[W_YOU])
        cast(&roles->you, tile, COST_HAUL, uproot);
    else if (noun >= FIRST_NOUN && in_use(engine, W_WIN))
        cast(&roles->far, tile, nearest_to_goal(survey, noun),
             noun_rules->has[W_WIN] ? COST_VITAL : 0);
}

int wording_estimate(const Survey *survey)
{
    WordEngine *engine = survey->box->game->rules;
    int best = COST_HOPELESS;
    EACH_RULE (rule, engine, W_WIN)
        best = smaller(best, nearest(survey, rule->subject) + (rule->when ? COST_HAUL : 0));

    Roles roles;
    roles.near.count = roles.far.count = roles.verb.count = roles.win.count = roles.you.count = 0;
    int nouns = 0;
    EACH_OF_KIND (tile, survey->board, object_kind(W_TEXT)) {
        Word word = kind_word(tile->kind);
        int uproot = is_vital(engine, tile) ? COST_VITAL : 0;
        if (word == W_IS)
            cast(&roles.verb, tile, 0, uproot);
        else if (word == W_WIN || word == W_END)
            cast(&roles.win, tile, 0, uproot);
        else if (word == W_YOU)
            cast(&roles.you, tile, 0, uproot / 2);
        else if (class_of(word) == CLASS_NOUN && nouns++ < MAX_CANDIDATES)
            cast_noun(&roles, survey, tile, uproot);
    }
    best = sentence_cost(survey, (const Role *[]){&roles.near, &roles.verb, &roles.win}, best);
    best = sentence_cost(survey, (const Role *[]){&roles.far, &roles.verb, &roles.you}, best);
    survey->box->work +=
        1 + (uint64_t)(nouns + roles.verb.count) / 3 + (uint64_t)survey->board->population / 256;
    return best;
}

/* Whether conditions hold. An infix condition is a region, in which each argument must be found. */
#include <stdlib.h>

#include "engine/scramble.h"
#include "engine/words/facing.h"
#include "engine/words/query.h"

typedef struct {
    WordEngine *engine;
    const Unit *subject;
    Word test;
    Literal wanted;
    Word group;  /* of which the match must be a member, or W_NONE */
    Stamp stamp; /* on the units that earlier arguments have taken */
} ArgumentSearch;

/* Takes the unit as the argument's match, if it can be. */
static bool take(ArgumentSearch *search, Unit *unit)
{
    WordEngine *engine = search->engine;
    bool named = unit->noun == search->wanted.word;
    if (search->wanted.negated ? named || unit->noun == W_TEXT || is_empty_cell(unit) : !named)
        return false;
    UnitScratch *scratch = scratch_of(engine, unit);
    if (unit == search->subject || scratch->matched == search->stamp)
        return false;
    if (search->group && !is(engine, unit, search->group))
        return false;
    scratch->matched = search->stamp;
    return true;
}

static Unit *first_candidate(ArgumentSearch *search, Cell cell)
{
    WordEngine *engine = search->engine;
    return search->wanted.word == W_EMPTY ? first_occupant(engine, cell)
                                          : square_at(engine, cell)->first;
}

static bool find_in(ArgumentSearch *search, Cell cell)
{
    for (Unit *unit = first_candidate(search, cell); unit; unit = unit->above)
        if (!spend(search->engine, 1) || take(search, unit))
            return true;
    return false;
}

static bool find_named(ArgumentSearch *search, Word noun)
{
    WordEngine *engine = search->engine;
    for (Unit *unit = first_named(engine, noun); unit && spend(engine, 1); unit = unit->next)
        if (take(search, unit))
            return true;
    return false;
}

static bool find_anywhere(ArgumentSearch *search)
{
    const Rulebook *book = &search->engine->book;
    if (!search->wanted.negated)
        return find_named(search, search->wanted.word);
    for (int i = 0; i < book->noun_count; i++)
        if (book->nouns[i] != search->wanted.word && find_named(search, book->nouns[i]))
            return true;
    return false;
}

static bool find_around(ArgumentSearch *search, bool corners)
{
    const WordEngine *engine = search->engine;
    for (Dir dir = RIGHT; dir <= DOWN; dir++) {
        Cell side = neighbour(engine, search->subject->cell, dir);
        if (find_in(search, side) ||
            (corners && find_in(search, neighbour(engine, side, dir_turned(dir, 1)))))
            return true;
    }
    return false;
}

/* With only a few of the noun about, it is quicker to ask each where it is. */
static bool find_near(ArgumentSearch *search)
{
    WordEngine *engine = search->engine;
    Literal wanted = search->wanted;
    if (wanted.negated || wanted.word == W_EMPTY || engine->board->by_noun[wanted.word].count > 9)
        return find_in(search, search->subject->cell) || find_around(search, true);
    const Square *here = square_at(engine, search->subject->cell);
    EACH_OF_KIND (unit, engine->board, object_kind(wanted.word)) {
        const Square *there = square_at(engine, unit->cell);
        if (abs(there->x - here->x) <= 1 && abs(there->y - here->y) <= 1 && take(search, unit))
            return true;
    }
    return false;
}

static bool find_facing_neighbour(ArgumentSearch *search)
{
    WordEngine *engine = search->engine;
    for (Dir dir = RIGHT; dir <= DOWN; dir++) {
        Unit *unit = first_candidate(search, neighbour(engine, search->subject->cell, dir));
        for (; unit && spend(engine, 1); unit = unit->above)
            if (facing_of(engine, unit) == dir_opposite(dir) && take(search, unit))
                return true;
    }
    return false;
}

static bool find_in_line(ArgumentSearch *search, Dir dir)
{
    WordEngine *engine = search->engine;
    Cell cell = neighbour(engine, search->subject->cell, dir);
    for (; !square_at(engine, cell)->border && spend(engine, 1);
         cell = neighbour(engine, cell, dir))
        if (find_in(search, cell))
            return true;
    return false;
}

static bool hides_what_is_behind(WordEngine *engine, const Unit *unit)
{
    return is_solid(engine, unit) && !is(engine, unit, W_PHANTOM) && !is(engine, unit, W_HIDE);
}

/* Whether a unit that lies in direction `dir` from the subject meets SEEING or SEENBY. */
static bool is_sighted(ArgumentSearch *search, const Unit *unit, Dir dir)
{
    if (search->test == W_SEEING)
        return !is(search->engine, unit, W_HIDE);
    return facing_of(search->engine, unit) == dir_opposite(dir);
}

static bool find_in_sight(ArgumentSearch *search, Dir dir)
{
    WordEngine *engine = search->engine;
    bool clear = true;
    for (Cell cell = neighbour(engine, search->subject->cell, dir);
         clear && !square_at(engine, cell)->border; cell = neighbour(engine, cell, dir)) {
        EACH_OCCUPANT (unit, engine, cell) {
            if (spend(engine, 2) && is_sighted(search, unit, dir) && take(search, unit))
                return true;
            clear = clear && engine->budget && !hides_what_is_behind(engine, unit);
        }
    }
    return false;
}

static bool find_watcher(ArgumentSearch *search)
{
    if (is(search->engine, search->subject, W_HIDE))
        return false;
    for (Dir dir = RIGHT; dir <= DOWN; dir++)
        if (find_in_sight(search, dir))
            return true;
    return false;
}

static bool find_ahead(ArgumentSearch *search)
{
    WordEngine *engine = search->engine;
    unsigned dir = facing_of(engine, search->subject);
    if (dir == NO_FACING)
        return false;
    if (search->test == W_SEEING)
        return find_in_sight(search, (Dir)dir);
    return find_in(search, neighbour(engine, search->subject->cell, dir));
}

/* Whether a condition on the level reaches something that is so placed beside its icon. */
static bool reaches_outside(const ArgumentSearch *search, Outsider outsider)
{
    int distance = abs(outsider.dx) + abs(outsider.dy);
    Dir dir = outsider.dx ? (outsider.dx > 0 ? RIGHT : LEFT) : outsider.dy < 0 ? UP : DOWN;
    switch (search->test) {
    case W_NEAR:
        return true;
    case W_ON:
        return distance == 0;
    case W_NEXTTO:
        return distance == 1;
    default:
        return distance == 1 && search->test == W_BESIDELEFT + dir;
    }
}

static bool find_outside(const ArgumentSearch *search)
{
    WordEngine *engine = search->engine;
    const Level *level = &engine->game->level;
    for (int i = 0; i < level->outside_count; i++) {
        Word noun = level->outside[i].noun;
        bool named = noun == search->wanted.word;
        if ((search->wanted.negated ? !named && noun != W_TEXT : named) &&
            reaches_outside(search, level->outside[i]))
            return true;
    }
    return false;
}

static bool find(ArgumentSearch *search)
{
    bool of_level = search->subject == &search->engine->level;
    if (search->wanted.word == W_LEVEL && !search->wanted.negated)
        return true;
    switch (search->test) {
    case W_FACING:
    case W_SEEING:
        return !of_level && find_ahead(search);
    case W_FACEDBY:
        return !of_level && find_facing_neighbour(search);
    case W_SEENBY:
        return !of_level && find_watcher(search);
    default:
        break;
    }
    if (of_level || search->test == W_WITHOUT)
        return find_anywhere(search) || (of_level && find_outside(search));
    switch (search->test) {
    case W_ON:
        return find_in(search, search->subject->cell);
    case W_NEAR:
        return find_near(search);
    case W_NEXTTO:
        return find_around(search, false);
    default:
        return find_in_line(search, (Dir)(search->test - W_BESIDELEFT));
    }
}

/* How many of the things that a condition asks for are there, and how many are not. */
typedef struct {
    int found, missing;
} MatchCount;

static void look_for(ArgumentSearch *search, Literal wanted, MatchCount *matches)
{
    search->wanted = wanted;
    ++*(find(search) ? &matches->found : &matches->missing);
}

static void look_for_members(ArgumentSearch *search, Word group, MatchCount *matches)
{
    matches->missing += !in_use(search->engine, group);
    search->group = group;
    EACH_RULE (rule, search->engine, group) {
        /* A noun that joins twice is still wanted only once. */
        if (search->engine->book.noun_rules[rule->subject].rules[group] != rule)
            continue;
        look_for(search, (Literal){rule->subject, false}, matches);
    }
    search->group = W_NONE;
}

static void look_for_listed(ArgumentSearch *search, Word unless_in_group, MatchCount *matches)
{
    const Rulebook *book = &search->engine->book;
    for (int i = 0; i < book->noun_count; i++)
        if (!book->noun_rules[book->nouns[i]].has[unless_in_group])
            look_for(search, (Literal){book->nouns[i], false}, matches);
}

static bool feels(WordEngine *engine, const Unit *unit, Literal feeling)
{
    if (!feeling.negated)
        return is(engine, unit, feeling.word);
    for (Word word = 1; word < FIRST_NOUN; word++)
        if (word != feeling.word && is_property(word) && is(engine, unit, word))
            return true;
    return false;
}

static void check_argument(ArgumentSearch *search, Literal literal, MatchCount *matches)
{
    WordEngine *engine = search->engine;
    if (search->test == W_FEELING) {
        ++*(feels(engine, search->subject, literal) ? &matches->found : &matches->missing);
    } else if (is_property(literal.word)) {
        bool faces = facing_of(engine, search->subject) == (unsigned)(literal.word - W_RIGHT);
        ++*(faces != literal.negated ? &matches->found : &matches->missing);
    } else if (is_group(literal.word) && !literal.negated) {
        look_for_members(search, literal.word, matches);
    } else if (is_group(literal.word)) {
        look_for_listed(search, literal.word, matches);
    } else if (literal.word == W_ALL && !literal.negated) {
        look_for_listed(search, W_NONE, matches);
    } else if (literal.word == W_ALL) {
        look_for(search, (Literal){W_EMPTY, false}, matches);
        look_for(search, (Literal){W_TEXT, false}, matches);
    } else if (literal.word == W_ITSELF) {
        look_for(search, (Literal){search->subject->noun, literal.negated}, matches);
    } else {
        look_for(search, literal, matches);
    }
}

static int mentions(const Condition *condition, Literal literal, int from)
{
    int count = 0;
    for (int i = from; i < condition->argument_count; i++)
        count += condition->arguments[i].word == literal.word &&
                 condition->arguments[i].negated == literal.negated;
    return count;
}

static bool infix_holds(WordEngine *engine, const Condition *condition, const Unit *unit)
{
    ArgumentSearch search = {engine, unit, condition->test.word, .stamp = new_stamp(engine)};
    bool wants_none = condition->test.word == W_WITHOUT && !condition->test.negated;
    for (int i = 0; i < condition->argument_count && spend(engine, 1); i++) {
        MatchCount matches = {0};
        check_argument(&search, condition->arguments[i], &matches);
        /* WITHOUT Y AND Y allows one Y: only the last mention must go unmatched. */
        if (wants_none && matches.found && !mentions(condition, condition->arguments[i], i + 1))
            return false;
        if (!wants_none && matches.missing)
            return condition->test.negated && condition->test.word != W_WITHOUT;
    }
    return !condition->test.negated || condition->test.word == W_WITHOUT;
}

/* The same for one unit and condition until the turn ends, however often it is asked. */
static unsigned roll(const WordEngine *engine, const Condition *condition, const Unit *unit)
{
    uint64_t who = is_empty_cell(unit) ? ~(uint32_t)unit->cell : unit->serial;
    uint64_t which = (uint64_t)(condition - engine->book.conditions);
    return (unsigned)(scramble(scramble(who << 32 | which) ^ engine->game->facts.rng) % 12);
}

/* The power that a level starts with lasts until the first turn's moves are over. */
static bool is_powered(WordEngine *engine, int circuit)
{
    if (engine->game->facts.turns == 0 && engine->phase > PHASE_STATUS &&
        engine->phase < PHASE_READ_MOVED)
        return in_use(engine, (Word)(W_POWER + circuit)) && engine->powered[circuit];
    return anything_is(engine, (Word)(W_POWER + circuit));
}

static bool prefix_holds(WordEngine *engine, const Condition *condition, const Unit *unit)
{
    switch (condition->test.word) {
    case W_LONELY:
        return is_empty_cell(unit) || is_alone(engine, unit);
    case W_IDLE:
        return engine->game->facts.idle;
    case W_OFTEN:
        return roll(engine, condition, unit) < 9;
    case W_SELDOM:
        return roll(engine, condition, unit) < 2;
    default:
        return is_powered(engine, condition->test.word - W_POWERED);
    }
}

static bool condition_holds(WordEngine *engine, const Condition *condition, const Unit *unit)
{
    if (condition->argument_count)
        return infix_holds(engine, condition, unit);
    return prefix_holds(engine, condition, unit) != condition->test.negated;
}

bool when_holds(WordEngine *engine, const When *when, const Unit *unit)
{
    for (; when; when = when->also) {
        for (int i = 0; i < when->count; i++)
            if (!spend(engine, 2) || !condition_holds(engine, &when->conditions[i], unit))
                return false;
        if (when->unless && (!spend(engine, 1) || when_holds(engine, when->unless, unit)))
            return false;
    }
    return true;
}

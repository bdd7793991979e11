/* Whether conditions hold. An infix condition is a region, in which each argument must be found. */
#include <stdlib.h>

#include "engine/scramble.h"
#include "engine/words/facing.h"
#include "engine/words/query.h"

typedef struct {
    World *world;
    const Unit *subject;
    Word test;
    Term wanted;
    Rule *membership; /* that the match must satisfy too, for a GROUP */
    Stamp stamp;      /* on the units that earlier arguments have taken */
} Search;

/* Takes the unit as the argument's match, if it can be. */
static bool take(Search *search, Unit *unit)
{
    World *world = search->world;
    bool named = unit->noun == search->wanted.word;
    if (search->wanted.negated ? named || unit->noun == W_TEXT || is_void(unit) : !named)
        return false;
    Notes *notes = notes_on(world, unit);
    if (unit == search->subject || notes->matched == search->stamp)
        return false;
    if (search->membership && !applies(world, search->membership, unit))
        return false;
    notes->matched = search->stamp;
    return true;
}

static Unit *first_candidate(Search *search, Cell cell)
{
    World *world = search->world;
    return search->wanted.word == W_EMPTY ? first_occupant(world, cell)
                                          : square_at(world, cell)->first;
}

static bool find_in(Search *search, Cell cell)
{
    for (Unit *unit = first_candidate(search, cell); unit; unit = unit->above)
        if (!spend(search->world, 1) || take(search, unit))
            return true;
    return false;
}

static bool find_named(Search *search, Word noun)
{
    World *world = search->world;
    for (Unit *unit = first_named(world, noun); unit && spend(world, 1); unit = unit->next)
        if (take(search, unit))
            return true;
    return false;
}

static bool find_anywhere(Search *search)
{
    const Rulebook *book = &search->world->book;
    if (!search->wanted.negated)
        return find_named(search, search->wanted.word);
    for (int i = 0; i < book->noun_count; i++)
        if (book->nouns[i] != search->wanted.word && find_named(search, book->nouns[i]))
            return true;
    return false;
}

static bool find_around(Search *search, bool corners)
{
    const World *world = search->world;
    for (Dir dir = RIGHT; dir <= DOWN; dir++) {
        Cell side = neighbour(world, search->subject->cell, dir);
        if (find_in(search, side) ||
            (corners && find_in(search, neighbour(world, side, dir_turned(dir, 1)))))
            return true;
    }
    return false;
}

/* With only a few of the noun about, it is quicker to ask each where it is. */
static bool find_near(Search *search)
{
    World *world = search->world;
    Term wanted = search->wanted;
    if (wanted.negated || wanted.word == W_EMPTY ||
        world->board->kinds[object_kind(wanted.word)].count > 9)
        return find_in(search, search->subject->cell) || find_around(search, true);
    const Square *here = square_at(world, search->subject->cell);
    EACH_OF_KIND (unit, world->board, object_kind(wanted.word)) {
        const Square *there = square_at(world, unit->cell);
        if (abs(there->x - here->x) <= 1 && abs(there->y - here->y) <= 1 && take(search, unit))
            return true;
    }
    return false;
}

static bool find_onlooker(Search *search)
{
    World *world = search->world;
    for (Dir dir = RIGHT; dir <= DOWN; dir++) {
        Unit *unit = first_candidate(search, neighbour(world, search->subject->cell, dir));
        for (; unit && spend(world, 1); unit = unit->above)
            if (facing_of(world, unit) == dir_opposite(dir) && take(search, unit))
                return true;
    }
    return false;
}

static bool find_in_line(Search *search, Dir dir)
{
    World *world = search->world;
    Cell cell = neighbour(world, search->subject->cell, dir);
    for (; !square_at(world, cell)->border && spend(world, 1); cell = neighbour(world, cell, dir))
        if (find_in(search, cell))
            return true;
    return false;
}

static bool find_in_sight(Search *search, Dir dir)
{
    World *world = search->world;
    bool clear = true;
    for (Cell cell = neighbour(world, search->subject->cell, dir);
         clear && !square_at(world, cell)->border; cell = neighbour(world, cell, dir)) {
        EACH_OCCUPANT (unit, world, cell) {
            if (!spend(world, 2) || is(world, unit, W_HIDE))
                continue;
            if (take(search, unit))
                return true;
            clear = clear && (!is_solid(world, unit) || is(world, unit, W_PHANTOM));
        }
    }
    return false;
}

static bool find_ahead(Search *search)
{
    World *world = search->world;
    unsigned dir = facing_of(world, search->subject);
    if (dir == NO_FACING)
        return false;
    if (search->test == W_SEEING)
        return find_in_sight(search, (Dir)dir);
    return find_in(search, neighbour(world, search->subject->cell, dir));
}

static bool find(Search *search)
{
    bool of_level = search->subject == &search->world->level;
    if (search->wanted.word == W_LEVEL && !search->wanted.negated)
        return true;
    switch (search->test) {
    case W_FACING:
    case W_SEEING:
        return !of_level && find_ahead(search);
    case W_FACEDBY:
        return !of_level && find_onlooker(search);
    default:
        break;
    }
    if (of_level || search->test == W_WITHOUT)
        return find_anywhere(search);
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
} Tally;

static void look_for(Search *search, Term wanted, Tally *tally)
{
    search->wanted = wanted;
    ++*(find(search) ? &tally->found : &tally->missing);
}

static void look_for_members(Search *search, Word group, Tally *tally)
{
    tally->missing += !in_use(search->world, group);
    EACH_RULE (rule, search->world, group) {
        /* A noun that joins twice is still wanted only once. */
        if (search->world->book.traits[rule->subject].rules[group] != rule)
            continue;
        search->membership = rule;
        look_for(search, (Term){rule->subject, false}, tally);
    }
    search->membership = NULL;
}

static void look_for_listed(Search *search, Word unless_in_group, Tally *tally)
{
    const Rulebook *book = &search->world->book;
    for (int i = 0; i < book->noun_count; i++)
        if (!book->traits[book->nouns[i]].has[unless_in_group])
            look_for(search, (Term){book->nouns[i], false}, tally);
}

static bool feels(World *world, const Unit *unit, Term feeling)
{
    if (!feeling.negated)
        return is(world, unit, feeling.word);
    for (Word word = 1; word < FIRST_NOUN; word++)
        if (word != feeling.word && is_property(word) && is(world, unit, word))
            return true;
    return false;
}

static void check_argument(Search *search, Term term, Tally *tally)
{
    World *world = search->world;
    if (search->test == W_FEELING) {
        ++*(feels(world, search->subject, term) ? &tally->found : &tally->missing);
    } else if (is_property(term.word)) {
        bool faces = facing_of(world, search->subject) == (unsigned)(term.word - W_RIGHT);
        ++*(faces != term.negated ? &tally->found : &tally->missing);
    } else if (is_group(term.word) && !term.negated) {
        look_for_members(search, term.word, tally);
    } else if (is_group(term.word)) {
        look_for_listed(search, term.word, tally);
    } else if (term.word == W_ALL && !term.negated) {
        look_for_listed(search, W_NONE, tally);
    } else if (term.word == W_ALL) {
        look_for(search, (Term){W_EMPTY, false}, tally);
        look_for(search, (Term){W_TEXT, false}, tally);
    } else {
        look_for(search, term, tally);
    }
}

static int mentions(const Condition *condition, Term term, int from)
{
    int count = 0;
    for (int i = from; i < condition->argument_count; i++)
        count += condition->arguments[i].word == term.word &&
                 condition->arguments[i].negated == term.negated;
    return count;
}

static bool infix_holds(World *world, const Condition *condition, const Unit *unit)
{
    Search search = {world, unit, condition->test.word, .stamp = new_stamp(world)};
    bool wants_none = condition->test.word == W_WITHOUT && !condition->test.negated;
    for (int i = 0; i < condition->argument_count && spend(world, 1); i++) {
        Tally tally = {0};
        check_argument(&search, condition->arguments[i], &tally);
        /* WITHOUT Y AND Y allows one Y: only the last mention must go unmatched. */
        if (wants_none && tally.found && !mentions(condition, condition->arguments[i], i + 1))
            return false;
        if (!wants_none && tally.missing)
            return condition->test.negated && condition->test.word != W_WITHOUT;
    }
    return !condition->test.negated || condition->test.word == W_WITHOUT;
}

/* The same for one unit and condition until the turn ends, however often it is asked. */
static unsigned roll(const World *world, const Condition *condition, const Unit *unit)
{
    uint64_t who = is_void(unit) ? ~(uint32_t)unit->cell : unit->serial;
    uint64_t which = (uint64_t)(condition - world->book.conditions);
    return (unsigned)(scramble(scramble(who << 32 | which) ^ world->game->facts.dice) % 12);
}

/* The power that a level starts with lasts until the first turn's moves are over. */
static bool is_powered(World *world, int circuit)
{
    if (world->game->facts.turns == 0 && world->phase > PHASE_STATUS &&
        world->phase < PHASE_READ_MOVED)
        return in_use(world, (Word)(W_POWER + circuit)) && world->powered[circuit];
    return anything_is(world, (Word)(W_POWER + circuit));
}

static bool prefix_holds(World *world, const Condition *condition, const Unit *unit)
{
    switch (condition->test.word) {
    case W_LONELY:
        return is_void(unit) || is_alone(world, unit);
    case W_IDLE:
        return world->game->facts.idle;
    case W_OFTEN:
        return roll(world, condition, unit) < 9;
    case W_SELDOM:
        return roll(world, condition, unit) < 2;
    default:
        return is_powered(world, condition->test.word - W_POWERED);
    }
}

static bool condition_holds(World *world, const Condition *condition, const Unit *unit)
{
    if (condition->argument_count)
        return infix_holds(world, condition, unit);
    return prefix_holds(world, condition, unit) != condition->test.negated;
}

bool when_holds(World *world, const When *when, const Unit *unit)
{
    for (; when; when = when->also) {
        for (int i = 0; i < when->count; i++)
            if (!spend(world, 2) || !condition_holds(world, &when->conditions[i], unit))
                return false;
        if (when->unless && (!spend(world, 1) || when_holds(world, when->unless, unit)))
            return false;
    }
    return true;
}

#include "solver/goal.h"

#include <stdio.h>
#include <string.h>

#include "engine/scramble.h"
#include "engine/words/grammar.h"
#include "engine/words/query.h"
#include "util/text.h"

static const char BLANKS[] = " \t\r\n";

/* A rule hashes to a sum of these, so that the order of its conditions does not count. */
static uint64_t pair_hash(Literal first, Literal second)
{
    return scramble((uint64_t)(first.word * 2U + first.negated) << 32 |
                    (second.word * 2U + second.negated));
}

static uint64_t when_hash(const When *when)
{
    uint64_t hash = 0;
    for (int i = 0; when && i < when->count; i++) {
        const Condition *condition = &when->conditions[i];
        hash += pair_hash(condition->test, (Literal){0});
        for (int a = 0; a < condition->argument_count; a++)
            hash += pair_hash(condition->test, condition->arguments[a]);
    }
    return hash;
}

/* Fills in the parts from the words. Returns what is wrong with them, or NULL. */
static const char *parse_sentence(SearchGoal *goal, const Lexicon *lexicon)
{
    Parser parser = {0};
    WordRole role = ROLE_START;
    Literal governor = {0};
    for (int i = 0; i < goal->word_count && role != ROLE_MISFIT; i++) {
        Literal literal = {goal->words[i], parser.nots % 2};
        role = parser_advance(&parser, literal.word, word_class(lexicon, literal.word));
        if (role == ROLE_SUBJECT_AND || role == ROLE_OBJECT_AND)
            return "give one subject and one object";
        if (role == ROLE_VERB || role == ROLE_PREFIX || role == ROLE_INFIX)
            governor = literal;
        if (role == ROLE_SUBJECT)
            goal->rule += pair_hash((Literal){0}, literal);
        else if (role == ROLE_PREFIX || role == ROLE_INFIX)
            goal->rule += pair_hash(literal, (Literal){0});
        else if (role == ROLE_ARGUMENT || role == ROLE_OBJECT)
            goal->rule += pair_hash(governor, literal);
        goal->object = literal.word;
    }
    return role == ROLE_OBJECT ? NULL : "that is not a sentence, nor win, end, done or bonus";
}

static bool is_ending(const SearchGoal *goal, const Lexicon *lexicon)
{
    return goal->word_count == 3 && goal->words[0] == W_LEVEL && goal->words[1] == W_IS &&
           goal->object != W_LEVEL && word_class(lexicon, goal->object) == CLASS_NOUN;
}

/* Returns what is wrong with the words, or NULL. */
static const char *interpret(SearchGoal *goal, const Level *level)
{
    Word only = goal->word_count == 1 ? goal->words[0] : W_NONE;
    if (only == W_WIN || only == W_END || only == W_DONE) {
        goal->type = GOAL_OUTCOME;
        goal->outcome = only == W_WIN ? OUTCOME_WIN : only == W_END ? OUTCOME_END : OUTCOME_DONE;
        return NULL;
    }
    if (level->rules != RULES_WORDS)
        return "a kitchen level has no words";
    const char *fault = only == W_BONUS ? NULL : parse_sentence(goal, &level->lexicon);
    goal->type = only == W_BONUS                    ? GOAL_BONUS
                 : is_ending(goal, &level->lexicon) ? GOAL_BECOME
                                                    : GOAL_RULE;
    return fault;
}

bool goal_parse(const char *text, const Level *level, SearchGoal *goal, char error[GOAL_ERROR_SIZE])
{
    *goal = (SearchGoal){0};
    for (size_t length; *(text += strspn(text, BLANKS)); text += length) {
        length = strcspn(text, BLANKS);
        char name[MAX_NAME + 2];
        snprintf(name, sizeof name, "%.*s", (int)(length < sizeof name ? length : sizeof name),
                 text);
        Word word = word_find(&level->lexicon, text_lower(name));
        if (!word) {
            snprintf(error, GOAL_ERROR_SIZE, "there is no word '%s'", text_clean(name));
            return false;
        }
        if (goal->word_count == MAX_GOAL_WORDS) {
            snprintf(error, GOAL_ERROR_SIZE, "give at most %d words", MAX_GOAL_WORDS);
            return false;
        }
        goal->words[goal->word_count++] = word;
    }
    const char *fault = interpret(goal, level);
    snprintf(error, GOAL_ERROR_SIZE, "%s", fault ? fault : "");
    return !fault;
}

static bool is_in_force(const SearchGoal *goal, const Game *game)
{
    const Rulebook *book = &((const WordEngine *)game->rules)->book;
    for (const Statement *s = book->statements; s < book->statements + book->statement_count; s++)
        if (s->in_force && s->object.word == goal->object &&
            pair_hash((Literal){0}, s->subject) + pair_hash((Literal){s->verb, false}, s->object) +
                    when_hash(s->when) ==
                goal->rule)
            return true;
    return false;
}

bool goal_met(const SearchGoal *goal, const Game *game)
{
    const Facts *facts = &game->facts;
    switch (goal->type) {
    case GOAL_OUTCOME:
        return facts->outcome == goal->outcome;
    case GOAL_BONUS:
        return facts->bonuses > 0;
    case GOAL_RULE:
        return is_in_force(goal, game);
    case GOAL_BECOME:
        /* The facts name only the first of the things that a level turns into. */
        return facts->outcome == OUTCOME_TRANSFORMED &&
               (facts->became == goal->object || is_in_force(goal, game));
    default:
        return game_won(game);
    }
}

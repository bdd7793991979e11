/* How the word game reads a tile, for the files that guess at sentences. */
#ifndef SOLVER_READING_H
#define SOLVER_READING_H

#include "engine/words/query.h"
#include "solver/survey.h"

#define CLASS(name) (1U << CLASS_##name)
#define VERBS (CLASS(VERB) | CLASS(VERB_ANY))

enum { AXES = 2 };

static inline Cell reading_step(const Survey *survey, int axis)
{
    return survey->board->step[axis ? DOWN : RIGHT];
}

static inline WordClass class_of(Word word)
{
    return word < FIRST_NOUN ? VOCABULARY[word].class : CLASS_NOUN;
}

/* The word that a unit is read as, if any. */
static inline Word reading(WordEngine *engine, const Unit *unit)
{
    return kind_is_text(unit->kind) || noun_rules_of(engine, unit)->has[W_WORD]
               ? kind_word(unit->kind)
               : W_NONE;
}

#endif

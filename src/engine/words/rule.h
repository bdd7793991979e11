/* The stages of reading: tokens make sentences, sentences make statements, and statements
 * are expanded into rules about one noun each. */
#ifndef ENGINE_WORDS_RULE_H
#define ENGINE_WORDS_RULE_H

#include "engine/board.h"
#include "engine/rule_info.h"
#include "engine/words/phase.h"

/* Past any of these, the level is too complex. */
enum {
    MAX_READINGS = 20000, /* of one line of stacked text */
    MAX_LINE_TOKENS = 8192,
    MAX_SENTENCES = 16384,
    MAX_TOKENS = 65536, /* in all sentences together */
    MAX_STATEMENTS = 16384,
    MAX_RULES = 32768
};

/* A word as it lies on the board. */
typedef struct {
    Word word;
    uint8_t class;
    uint8_t length; /* in cells: more than 1 if it is spelled */
    Cell cell;
    Unit *tile; /* NULL if it is spelled */
} Token;

typedef struct {
    const Token *tokens;
    int length;
    Cell step;                 /* the way it reads */
    Cell line_start, line_end; /* the cells just outside its line of text */
    uint64_t line_order;       /* lines are read in order of this */
} Sentence;

typedef struct {
    Literal test;
    const Literal *arguments;
    int argument_count;
} Condition;

/* When a rule applies: all the conditions hold, and `also` does, and `unless` does not. A NULL
 * When always holds. */
typedef struct When When;
struct When {
    const Condition *conditions;
    int count;
    const When *also, *unless;
};

/* One subject, verb and object of a sentence. */
typedef struct {
    Literal subject, object;
    Word verb;
    uint8_t seats; /* the co-op players named in its sentence */
    bool expanded; /* into at least one rule */
    bool in_force; /* at least one of them is not cancelled */
    const When *when;
    Word accidental, octave;   /* after PLAY, the rest of the note; W_NONE if not given */
    int sentence;              /* -1 for a base rule */
    int subject_at, object_at; /* indices into the sentence's tokens */
} Statement;

typedef struct Rule Rule;
struct Rule {
    Word subject, verb, object;
    Word key;     /* what it is filed under: the property that it gives, or else its verb */
    bool negated; /* X verb NOT Y */
    bool cancelled;
    bool busy; /* being tested; a rule cannot satisfy its own condition */
    uint8_t seats;
    const When *when;
    Statement *source;
    Rule *next_of_noun; /* with the same subject and key */
    Rule *next_of_key;
};

enum { NEVER, SOMETIMES, ALWAYS };

/* How far from its subject a change can alter whether a rule applies. */
typedef enum { NO_CONDITIONS, REACH_LOCAL, REACH_ANYWHERE } ConditionReach;

/* What the rules give one noun, by key. */
typedef struct {
    Rule *rules[FIRST_NOUN]; /* first, so that own_table can find the table from it */
    uint8_t has[FIRST_NOUN]; /* NEVER, SOMETIMES or ALWAYS */
} KeyTable;

/* All that the rules say about one noun. Until it has had a rule, its table is a shared blank. */
typedef struct {
    const uint8_t *has; /* as in its KeyTable */
    Rule *const *rules;
    Phases wakes;
    WordTraits traits; /* of its rules' keys and conditions */
    uint8_t reach;     /* a ConditionReach: the furthest of its rules' */
    bool owns_table;
    bool tracked; /* listed in WordEngine.status_nouns */
} NounRules;

/* The sentences on the board. */
typedef struct {
    Sentence *sentences;
    Token *tokens;
    int sentence_count, token_count;
    int sentence_room, token_room;
} SentenceList;

typedef struct {
    Statement *statements;
    Condition *conditions;
    Literal *arguments;
    When *whens;
    Rule *rules;
    int statement_count, condition_count, argument_count, when_count, rule_count;
    int statement_room, condition_room, argument_room, when_room, rule_room;
    bool cramped; /* rules or whens ran out of room, so the expansion must be done again */

    NounRules *noun_rules;    /* by noun */
    Rule *by_key[FIRST_NOUN]; /* the rules in force, in order */
    Phases wakes;
    bool names_empty;    /* so there are stand-ins for the empty cells */
    bool empty_collides; /* some rule could make a step between empty cells do something */
    bool far_conditions; /* some noun has REACH_ANYWHERE */
    bool conditional;    /* some rule in force has a When */

    /* The noun list: what ALL stands for. */
    Word nouns[MAX_WORDS];
    int noun_count;
    int starting_nouns; /* how many were listed on loading */
    bool listed[MAX_WORDS];
} Rulebook;

/* NULL while the noun has only the blank. */
static inline KeyTable *own_table(const NounRules *noun_rules)
{
    return noun_rules->owns_table ? (KeyTable *)noun_rules->rules : NULL;
}

static inline bool is_group(Word word)
{
    return word >= W_GROUP && word <= W_GROUP3;
}

static inline bool is_note_name(Word word)
{
    return word >= W_A && word <= W_G;
}

static inline bool is_digit(Word word)
{
    return word >= W_0 && word <= W_9;
}

static inline bool is_property(Word word)
{
    return word < FIRST_NOUN && VOCABULARY[word].class == CLASS_PROPERTY;
}

#endif

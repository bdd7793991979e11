#include "play/describe.h"

#include <ctype.h>
#include <string.h>

#include "format/thing.h"
#include "play/narrate.h"
#include "util/text.h"

enum { MAX_UNITS_TOLD = 16, MAX_RULES_TOLD = 24 };

const char *how_to_play(RulesetId ruleset)
{
    if (ruleset == RULES_KITCHEN)
        return "Whatever stands on a tile sets the rule for the rest of its kind: with a tomato on "
               "the You tile, you move every other tomato. Push the food about to make a copy of "
               "the dish on the Win tiles.";
    return "The rules lie on the board as words, and you can push them. Three in a line, read "
           "across or down, make a rule: BABA IS YOU, WALL IS STOP, FLAG IS WIN. Break a line and "
           "its rule ends. Touch what is WIN with what is YOU.";
}

const char HOW_TO_PLAY_TOGETHER[] =
    "Your name is a word. You move whatever is YOU through a sentence with your name in it, and "
    "the others can push that sentence apart, or borrow from it. The level is won when every "
    "player is on a WIN at once.";

static const char *const KITCHEN_MEANINGS[FIRST_OWN_WORD] = {
    [N_FLOOR_YOU] = "You move every other thing of the kind that stands here.",
    [N_FLOOR_WIN] = "Fill these tiles, then copy their arrangement elsewhere to win.",
    [N_FLOOR_HEAVY] = "Every other thing of the kind that stands here cannot be pushed.",
    [N_FLOOR_HOT] = "Every other thing of the kind that stands here cooks what it meets.",
    [N_FLOOR_COLD] = "Every other thing of the kind that stands here uncooks what it meets.",
    [N_KNIFE] = "In the kitchen, cuts food that meets it. Cut food cannot walk.",
};

const char *word_meaning(Word word)
{
    if (word >= FIRST_OWN_WORD)
        return NULL;
    return KITCHEN_MEANINGS[word] ? KITCHEN_MEANINGS[word] : VOCABULARY[word].meaning;
}

const char *word_role(Word word)
{
    static const char *const roles[] = {
        [CLASS_INERT] = "scenery",   [CLASS_NOUN] = "noun",      [CLASS_PROPERTY] = "property",
        [CLASS_VERB] = "verb",       [CLASS_VERB_ANY] = "verb",  [CLASS_PREFIX] = "condition",
        [CLASS_INFIX] = "condition", [CLASS_NOT] = "connective", [CLASS_AND] = "connective",
        [CLASS_LETTER] = "letter",
    };
    return KITCHEN_MEANINGS[word] ? "kitchen" : roles[VOCABULARY[word].class];
}

typedef struct {
    Buffer *out;
    Game *game;
    const Scene *scene;
    bool explained[MAX_WORDS];
} Description;

static void explain(Description *text, Word word)
{
    if (!word_meaning(word) || text->explained[word])
        return;
    text->explained[word] = true;
    size_t start = text->out->length;
    buffer_puts(text->out, word_name(NULL, word));
    text_upper(text->out->data + start);
    buffer_printf(text->out, "\t%s\n", word_meaning(word));
}

/* IS is explained only when its own tile is inspected. */
static void explain_rule(Description *text, const RuleInfo *rule)
{
    for (int i = 0; i < rule->word_count; i++)
        if (rule->words[i] != W_IS && rule->words[i] < FIRST_OWN_WORD)
            explain(text, rule->words[i]);
}

static void add_rules(Description *text, const RuleLine *rules, int count)
{
    for (int i = 0; i < count; i++)
        buffer_printf(text->out, "%s%s%s", rules[i].text,
                      rules[i].info.cancelled ? " (cancelled)" : "", i + 1 < count ? ", " : "\n");
    for (int i = 0; i < count; i++)
        explain_rule(text, &rules[i].info);
}

static void add_heading(Description *text, const Unit *unit, unsigned flags)
{
    Buffer *out = text->out;
    buffer_puts(out, "# ");
    size_t start = out->length;
    kind_phrase(out, text->scene, unit->kind, unit->marks, 1);
    out->data[start] = (char)toupper((unsigned char)out->data[start]);
    if (!kind_is_text(unit->kind) && !kind_is_floor(unit->kind))
        buffer_printf(out, ", facing %s", DIR_NAMES[unit->facing]);
    if (kind_is_text(unit->kind))
        buffer_puts(out, flags & LOOK_CANCELLED ? ", in a cancelled rule"
                         : flags & LOOK_ACTIVE  ? ", in a rule"
                                                : ", in no rule");
    buffer_putc(out, '\n');
}

static void add_unit(Description *text, const Unit *unit, unsigned flags)
{
    RuleLine rules[MAX_RULES_TOLD];
    int count = rule_lines(text->game, unit, rules, MAX_RULES_TOLD);
    Word word = kind_word(unit->kind);
    add_heading(text, unit, flags);
    if (kind_is_text(unit->kind) && word >= FIRST_NOUN &&
        word_class(&text->scene->lexicon, word) == CLASS_NOUN)
        buffer_printf(text->out, "A noun: it stands for every %s.\n",
                      scene_word(text->scene, word));
    else if (kind_is_text(unit->kind) || text->scene->ruleset == RULES_KITCHEN)
        explain(text, word);
    if (!count && !kind_is_floor(unit->kind))
        buffer_puts(text->out, "No rule applies to it.\n");
    add_rules(text, rules, count);
}

static void add_emptiness(Description *text)
{
    RuleLine rules[MAX_RULES_TOLD];
    int count = 0;
    for (int i = 0; i < text->scene->rule_count && count < MAX_RULES_TOLD; i++)
        if (text_starts_with(text->scene->rules[i].text, "EMPTY "))
            rules[count++] = text->scene->rules[i];
    buffer_puts(text->out, "# Empty\n");
    add_rules(text, rules, count);
}

void describe_cell(Buffer *out, Game *game, const Scene *scene, int x, int y)
{
    Description text = {.out = out, .game = game, .scene = scene};
    int seen = 0;
    EACH_IN_CELL (unit, &game->board, board_cell(&game->board, x, y)) {
        unsigned flags = game_look(game, unit).flags;
        if (!(flags & LOOK_HIDDEN) && seen++ < MAX_UNITS_TOLD)
            add_unit(&text, unit, flags);
    }
    if (seen > MAX_UNITS_TOLD)
        buffer_printf(out, "# And %d more\n", seen - MAX_UNITS_TOLD);
    if (!seen)
        add_emptiness(&text);
    buffer_truncate(out, out->length - 1);
}

#include "edit/typed_words.h"

#include <string.h>

#include "format/thing.h"
#include "util/text.h"

static void reject_name(const Lexicon *lexicon, const char *name, Buffer *problem)
{
    Suggestion suggestion = {.typed = name};
    for (int word = 1; word < FIRST_OWN_WORD + lexicon->count; word++)
        suggestion_offer(&suggestion, word_name(lexicon, (Word)word));
    buffer_printf(problem, "'%s' is unknown", name);
    if (suggestion.best)
        buffer_printf(problem, ": did you mean '%s'?", suggestion.best);
    else
        buffer_putc(problem, '.');
}

static Stack read_word(Draft *draft, TypedWords sentence, const char *word, TypingError *error)
{
    Buffer *problem = &error->reason;
    bool as_typed =
        *word == '*' || sentence.rules == RULES_KITCHEN || text_starts_with(word, "text_");
    word += *word == '*';
    char *name = xstrndup(word, strcspn(word, ":"));
    if (name_suits_object(name) && !strstr(word, ":letters") && !word_find(&draft->lexicon, name)) {
        error->unknown = !sentence.adds_nouns;
        if (error->unknown)
            reject_name(&draft->lexicon, name, problem);
        else if (!lexicon_add(&draft->lexicon, name, false))
            buffer_printf(problem, "A level may add only %d names.", MAX_OWN_WORDS);
    }
    free(name);

    char *spelling = xprintf("%s%s", as_typed ? "" : "text_", word);
    Thing thing;
    bool read = !problem->length && thing_parse(spelling, &draft->lexicon, &thing, problem);
    free(spelling);
    const char *misfit = read ? thing_misfit(thing, sentence.rules) : NULL;
    if (misfit)
        buffer_printf(problem, "'%s': %s", word, misfit);
    return problem->length ? EMPTY_STACK : stack_push(&draft->stacks, EMPTY_STACK, thing);
}

Grid sentence_tiles(Draft *draft, TypedWords sentence, TypingError *error)
{
    Stack *cells = NULL;
    int count = 0;
    char *text = text_lower(xstrdup(sentence.text)), *rest = NULL;
    for (char *word = strtok_r(text, " ", &rest); word; word = strtok_r(NULL, " ", &rest)) {
        TypingError later = {0}, *own = error->reason.length ? &later : error;
        Stack stack = strcmp(word, ".") != 0 ? read_word(draft, sentence, word, own) : EMPTY_STACK;
        *APPEND(cells, count) = stack;
        buffer_free(&later.reason);
    }
    free(text);
    return sentence.downwards ? (Grid){1, count, cells} : (Grid){count, 1, cells};
}

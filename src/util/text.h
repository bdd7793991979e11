/* Text from outside: making it safe to show, and reading what people type. */
#ifndef UTIL_TEXT_H
#define UTIL_TEXT_H

#include <stdbool.h>

/* Makes text safe for a terminal, in place, and returns it: a tab or line break becomes a space,
 * and any other control code or stray byte becomes '?'. What is left is valid UTF-8. */
char *text_clean(char *text);

/* These work in place too, and return their result. */
char *text_trim(char *text);
char *text_lower(char *text); /* ASCII alone, whatever the locale */
char *text_upper(char *text);

const char *text_skip_blanks(const char *text);
bool text_starts_with(const char *text, const char *prefix);
bool text_ends_with(const char *text, const char *suffix); /* ignores ASCII case */

/* Each leaves `*value` alone and returns false unless the whole text is a value. */
bool text_to_integer(const char *text, long long min, long long max, long long *value);
bool text_to_bool(const char *text, bool *value); /* true, yes, on, 1 and their opposites */

/* Orders as people count: "2-b" before "10-a". */
int text_compare_naturally(const char *a, const char *b);

/* Finds the likeliest meaning of a misspelt name among those offered to it. */
typedef struct {
    const char *typed;
    const char *best; /* NULL until something is near enough */
    int distance;
} Suggestion;

void suggestion_offer(Suggestion *suggestion, const char *candidate);

#endif

#include "util/text.h"

#include <errno.h>
#include <string.h>
#include <strings.h>

#include "util/alloc.h"
#include "util/utf8.h"

static const char BLANKS[] = " \t\r\n\v\f";
static const char DIGITS[] = "0123456789";

char *text_clean(char *text)
{
    char *out = text;
    for (const char *in = text; *in;) {
        const char *start = in;
        if (!rune_is_printable(utf8_next(&in)))
            *out++ = strchr(BLANKS, *start) ? ' ' : '?';
        else
            while (start < in)
                *out++ = *start++;
    }
    *out = '\0';
    return text;
}

char *text_trim(char *text)
{
    const char *start = text_skip_blanks(text);
    size_t length = strlen(start);
    while (length && strchr(BLANKS, start[length - 1]))
        length--;
    memmove(text, start, length);
    text[length] = '\0';
    return text;
}

static char *recase(char *text, char from, char to)
{
    for (char *at = text; *at; at++)
        if (*at >= from && *at < from + 26)
            *at = (char)(*at - from + to);
    return text;
}

char *text_lower(char *text)
{
    return recase(text, 'A', 'a');
}

char *text_upper(char *text)
{
    return recase(text, 'a', 'A');
}

const char *text_skip_blanks(const char *text)
{
    return text + strspn(text, BLANKS);
}

bool text_starts_with(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

bool text_ends_with(const char *text, const char *suffix)
{
    size_t length = strlen(text), tail = strlen(suffix);
    return length >= tail && strcasecmp(text + length - tail, suffix) == 0;
}

bool text_to_integer(const char *text, long long min, long long max, long long *value)
{
    char *end;
    errno = 0;
    long long number = strtoll(text, &end, 10);
    if (end == text || *end || errno || number < min || number > max)
        return false;
    *value = number;
    return true;
}

bool text_to_bool(const char *text, bool *value)
{
    static const char *const NAMES[] = {"false", "true", "no", "yes", "off", "on", "0", "1"};
    for (int i = 0; i < COUNT_OF(NAMES); i++) {
        if (strcasecmp(text, NAMES[i]) == 0) {
            *value = i % 2;
            return true;
        }
    }
    return false;
}

int text_compare_naturally(const char *a, const char *b)
{
    int tie = strcmp(a, b);
    while (*a && *b) {
        size_t length = 1;
        if (strspn(a, DIGITS) && strspn(b, DIGITS)) {
            a += strspn(a, "0");
            b += strspn(b, "0");
            length = strspn(a, DIGITS);
            if (length != strspn(b, DIGITS))
                return length < strspn(b, DIGITS) ? -1 : 1;
        }
        int order = strncasecmp(a, b, length);
        if (order)
            return order;
        a += length;
        b += length;
    }
    return *a || *b ? (*a != 0) - (*b != 0) : tie;
}

enum { LONGEST_SUGGESTION = 48 };

static int least(int a, int b)
{
    return a < b ? a : b;
}

/* The fewest insertions, deletions, replacements and swaps that turn one text into the other. */
static int edit_distance(const char *a, int a_length, const char *b, int b_length)
{
    unsigned char cost[LONGEST_SUGGESTION + 1][LONGEST_SUGGESTION + 1] = {{0}};
    for (int i = 0; i <= a_length; i++) {
        for (int j = 0; j <= b_length; j++) {
            int best = i + j;
            if (i && j) {
                best = cost[i - 1][j - 1] + (a[i - 1] != b[j - 1]);
                best = least(best, 1 + least(cost[i - 1][j], cost[i][j - 1]));
            }
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                best = least(best, 1 + cost[i - 2][j - 2]);
            cost[i][j] = (unsigned char)best;
        }
    }
    return cost[a_length][b_length];
}

void suggestion_offer(Suggestion *suggestion, const char *candidate)
{
    int typed = (int)strnlen(suggestion->typed, LONGEST_SUGGESTION);
    int offered = (int)strnlen(candidate, LONGEST_SUGGESTION);
    int distance = edit_distance(suggestion->typed, typed, candidate, offered);
    int bar = suggestion->best ? suggestion->distance : (typed + 1) / 2 + 1;
    if (distance < bar) {
        suggestion->best = candidate;
        suggestion->distance = distance;
    }
}

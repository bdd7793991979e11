#include "view/joints.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

#include "term/canvas.h"
#include "util/text.h"

/* The words whose joints are not where the rules below would put them, or that have none. */
static const char JOINTED[] =
    " a-bove al-gae ar-row au-to ba-ba bad-bad ba-nana be-come be-low be-side-left be-side-right"
    " bo-ba bo-nus bot-tle bro-ken bub-ble buck-et cir-cle cop-y crys-tal cy-an de-feat de-feats"
    " de-turn do-nut drunk-er emp-ty faced-by fac-ing fall-left fall-right fall-up feel-ing fo-fo"
    " fo-liage flow-er gui-tar hi-hat i-dle ig-nores it-self ji-ji ke-ke launch-es la-va la-zy"
    " lev-el lev-er lil-y liz-ard locked-down locked-left locked-right locked-up lone-ly"
    " mim-ic mon-itor mon-ster moon-walk mush-room next-to no-reset no-undo nudge-down nudge-left"
    " nudge-right nudge-up one-way on-ion o-pen o-pens or-ange pa-per pi-ano pix-el plan-et"
    " po-tato pow-er pow-ered pump-kin pur-ple push-es re-set re-verse re-vert ro-bot rock-et"
    " ro-sy rub-ble scis-sors see-ing seen-by shov-el side-kick side-kicks sta-ble stat-ue"
    " stick-y ta-ble te-le te-les to-mato top-ple tow-er tri-angle tur-tle wa-ter with-out"
    " se-lect heav-y hedge linked ";

/* A bit for each byte of a word before which it may be broken. */
typedef uint64_t Joints;

static bool find_listed(const char *word, size_t length, Joints *joints)
{
    for (const char *entry = JOINTED; entry[1]; entry = strchr(entry + 1, ' ')) {
        const char *next = entry + 1;
        size_t matched = 0;
        Joints found = 0;
        for (; *next == '-' || (matched < length && *next == word[matched] && *next != ' '); next++)
            if (*next == '-')
                found |= (Joints)1 << matched;
            else
                matched++;
        if (matched == length && *next == ' ') {
            *joints = found;
            return true;
        }
    }
    return false;
}

static bool is_vowel(char letter)
{
    return letter && strchr("aeiouy", letter);
}

static bool is_consonant(char letter)
{
    return letter >= 'a' && letter <= 'z' && !is_vowel(letter);
}

/* Between two consonants that stand between vowels, as in pep-per, unless they make one sound or
 * the second vowel is a silent e. */
static bool splits_syllables(const char *word, size_t at)
{
    const char *pair = word + at - 1;
    return at >= 2 && is_vowel(pair[-1]) && is_consonant(pair[0]) && is_consonant(pair[1]) &&
           is_vowel(pair[2]) && pair[1] != 'h' && strncmp(pair, "ck", 2) != 0 &&
           strcmp(pair + 2, "e") != 0 && strcmp(pair + 2, "es") != 0;
}

/* Before or after a word of the vocabulary, as in wall-flower or fire-fly. */
static bool splits_compound(const char *word, size_t length, size_t at)
{
    enum { SHORTEST_PART = 3 };
    char first[MAX_NAME + 1];
    snprintf(first, sizeof first, "%.*s", (int)at, word);
    return at >= SHORTEST_PART && length - at >= SHORTEST_PART && strpbrk(word + at, "aeiouy") &&
           (word_find(NULL, word + at) ||
            (at > SHORTEST_PART && word_find(NULL, first) && is_consonant(word[at])));
}

static Joints find_joints(const char *text)
{
    char word[MAX_NAME + 1];
    snprintf(word, sizeof word, "%s", text);
    size_t length = strlen(text_lower(word)), letters = length;
    while (letters > 1 && isdigit((unsigned char)word[letters - 1]))
        letters--;
    Joints joints = 0, syllables = 0;
    if (!find_listed(word, letters, &joints)) {
        for (size_t at = 1; at < letters; at++) {
            if (strchr("_- ", word[at - 1]) || splits_compound(word, length, at))
                joints |= (Joints)1 << at;
            syllables |= (Joints)splits_syllables(word, at) << at;
        }
    }
    return (joints ? joints : syllables) | (letters < length ? (Joints)1 << letters : 0);
}

/* Fills each line as far as it can. */
static bool wrap(BrokenWord *broken, const char *word, Joints joints, int columns, int rows)
{
    size_t length = strlen(word);
    *broken = (BrokenWord){0};
    for (size_t start = 0, end; start < length; start = end) {
        end = start + text_fit(word + start, columns);
        while (end > start && end < length && !(joints >> end & 1))
            end--;
        if (end == start || broken->count == rows)
            return false;
        char *line = broken->lines[broken->count++];
        snprintf(line, MAX_NAME + 1, "%.*s", (int)(end - start), word + start);
        broken->width = greater(broken->width, text_columns(line));
    }
    return true;
}

bool word_break(BrokenWord *broken, const char *word, int columns, int rows)
{
    rows = lesser(rows, MAX_WORD_LINES);
    Joints joints = rows > 1 && text_columns(word) > columns ? find_joints(word) : 0;
    if (!wrap(broken, word, joints, columns, rows))
        return false;
    for (BrokenWord narrower;
         broken->count > 1 && wrap(&narrower, word, joints, broken->width - 1, broken->count);)
        *broken = narrower;
    return true;
}

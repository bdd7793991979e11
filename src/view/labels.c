#include "view/labels.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "term/canvas.h"
#include "util/text.h"

typedef struct {
    const char *names[MAX_WORDS];
    int count;
} UsedLabels;

static bool use_if_free(UsedLabels *used, const char *label)
{
    for (int i = 0; i < used->count; i++)
        if (!strcasecmp(used->names[i], label))
            return false;
    used->names[used->count++] = label;
    return true;
}

/* Drops doubled letters and then vowels, from the end: SKULL, SKUL, SKL. Two letters are best
 * recognised as the first two. */
static void shorten(char *text, int room)
{
    for (int pass = 0; pass < 2 && room > 2; pass++)
        for (size_t i = strlen(text); i-- > 1 && (int)strlen(text) > room;)
            if (pass ? strchr("AEIOU", text[i]) != NULL : text[i] == text[i - 1])
                memmove(text + i, text + i + 1, strlen(text + i));
}

static void abbreviate(char *label, const char *name, int room, UsedLabels *used)
{
    static const char DIGITS[] = "23456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";
    enum { BASE = sizeof DIGITS - 1 };
    char letters[MAX_NAME + 3] = "";
    int count = 0;
    for (; *name; name++)
        if (isascii(*name) && isalnum(*name))
            letters[count++] = (char)(*name >= 'a' ? *name - 'a' + 'A' : *name);
    while (count < 2)
        letters[count++] = 'X';
    shorten(letters, room);
    count = (int)strlen(letters);
    int last = lesser(count, room) - 1;
    memcpy(label, letters, (size_t)last + 1);

    /* Vary the last character: a closing digit, then the word's other letters, then anything. */
    label[last] = letters[count - 1];
    if (isdigit(label[last]) && use_if_free(used, label))
        return;
    for (int i = last; i < count; i++) {
        label[last] = letters[i];
        if (use_if_free(used, label))
            return;
    }
    for (int n = 0;; n++) {
        label[last] = DIGITS[n % BASE];
        if (n >= BASE)
            label[last - 1] = DIGITS[n / BASE - 1];
        if (use_if_free(used, label))
            return;
    }
}

/* Shortens each half of a compound word, as in LCKD/RGHT. False if the word is not one. */
static bool abbreviate_halves(char *label, const char *name, int room, UsedLabels *used)
{
    BrokenWord halves;
    if (!word_break(&halves, name, text_columns(name) - 1, 2) || 2 * room >= MAX_ABBREVIATION ||
        text_columns(name) != (int)strlen(name))
        return false;
    for (int i = 0; i < 2; i++)
        shorten(text_upper(halves.lines[i]), room);
    snprintf(label, MAX_ABBREVIATION + 1, "%.*s/%.*s", room, halves.lines[0], room,
             halves.lines[1]);
    if (use_if_free(used, label))
        return true;
    memset(label, 0, MAX_ABBREVIATION + 1);
    return false;
}

/* In the narrowest cells these are symbols, which leaves gaps between the words of a rule. */
static const char *symbol_for(Word word, int columns, int rows)
{
    if (rows > 1 || columns > 3)
        return NULL;
    return word == W_IS ? "=" : word == W_AND ? "&" : word == W_NOT ? "!" : NULL;
}

void labels_make(Labels *labels, const Scene *scene, const bool wanted[MAX_WORDS], int columns,
                 int rows)
{
    UsedLabels used = {0};
    bool too_long[MAX_WORDS] = {0};
    memset(labels, 0, sizeof *labels);
    for (int word = 0; word < MAX_WORDS; word++) {
        if (!wanted[word])
            continue;
        const char *name = scene_word(scene, (Word)word);
        const char *symbol = symbol_for((Word)word, columns, rows);
        if (symbol)
            labels->of[word][0] = *symbol;
        else if (word_break(&(BrokenWord){0}, name, columns, rows))
            use_if_free(&used, name);
        else
            too_long[word] = true;
    }
    for (int word = 0; word < MAX_WORDS; word++) {
        const char *name = too_long[word] ? scene_word(scene, (Word)word) : NULL;
        if (name && (rows == 1 || !abbreviate_halves(labels->of[word], name, columns, &used)))
            abbreviate(labels->of[word], name, lesser(columns, MAX_ABBREVIATION), &used);
    }
}

bool label_break(BrokenWord *broken, const char *text, int columns, int rows)
{
    const char *slash = strchr(text, '/');
    if (!slash || rows == 1)
        return word_break(broken, text, columns, rows);
    *broken = (BrokenWord){.count = 2};
    snprintf(broken->lines[0], MAX_NAME + 1, "%.*s", (int)(slash - text), text);
    snprintf(broken->lines[1], MAX_NAME + 1, "%s", slash + 1);
    broken->width = greater(text_columns(broken->lines[0]), text_columns(broken->lines[1]));
    return broken->width <= columns;
}

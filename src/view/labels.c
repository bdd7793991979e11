#include "view/labels.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

#include "term/canvas.h"

typedef struct {
    const char *names[MAX_WORDS];
    int count;
} Taken;

static bool claim(Taken *taken, const char *label)
{
    for (int i = 0; i < taken->count; i++)
        if (!strcasecmp(taken->names[i], label))
            return false;
    taken->names[taken->count++] = label;
    return true;
}

/* Drops doubled letters and then vowels, from the end: SKULL, SKUL, SKL. Two letters are best
 * recognised as the first two. */
static void squeeze(char *text, int room)
{
    for (int pass = 0; pass < 2 && room > 2; pass++)
        for (size_t i = strlen(text); i-- > 1 && (int)strlen(text) > room;)
            if (pass ? strchr("AEIOU", text[i]) != NULL : text[i] == text[i - 1])
                memmove(text + i, text + i + 1, strlen(text + i));
}

static void abbreviate(char *label, const char *name, int room, Taken *taken)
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
    squeeze(letters, room);
    count = (int)strlen(letters);
    int last = lesser(count, room) - 1;
    memcpy(label, letters, (size_t)last + 1);

    /* Vary the last character: a closing digit, then the word's other letters, then anything. */
    label[last] = letters[count - 1];
    if (isdigit(label[last]) && claim(taken, label))
        return;
    for (int i = last; i < count; i++) {
        label[last] = letters[i];
        if (claim(taken, label))
            return;
    }
    for (int n = 0;; n++) {
        label[last] = DIGITS[n % BASE];
        if (n >= BASE)
            label[last - 1] = DIGITS[n / BASE - 1];
        if (claim(taken, label))
            return;
    }
}

void labels_make(Labels *labels, const Scene *scene, const bool wanted[MAX_WORDS], int room)
{
    Taken taken = {0};
    memset(labels, 0, sizeof *labels);
    for (int word = 0; word < MAX_WORDS; word++)
        if (wanted[word] && text_columns(scene_word(scene, (Word)word)) <= room)
            claim(&taken, scene_word(scene, (Word)word));
    for (int word = 0; word < MAX_WORDS; word++)
        if (wanted[word] && text_columns(scene_word(scene, (Word)word)) > room)
            abbreviate(labels->of[word], scene_word(scene, (Word)word), lesser(room, MAX_LABEL),
                       &taken);
}

#include "net/server/names.h"

#include <stdio.h>
#include <string.h>

/* Tiles are drawn in capitals, in which these are easily mistaken. */
static char shape(char c)
{
    static const char FROM[] = "015L_", TO[] = "OISI-";
    if (c >= 'a' && c <= 'z')
        c = (char)(c - 'a' + 'A');
    const char *found = c ? strchr(FROM, c) : NULL;
    return found ? TO[found - FROM] : c;
}

static bool look_alike(const char *a, const char *b)
{
    while (*a && shape(*a) == shape(*b))
        a++, b++;
    return !*a && !*b;
}

static bool is_on_board(const Level *level, Word word)
{
    for (int i = 0; i < level->thing_count; i++)
        if (kind_word(level->things[i].kind) == word)
            return true;
    return false;
}

static bool is_confusable(PlayerName names[MAX_SEATS], int seat, const Level *level)
{
    for (int other = 0; other < MAX_SEATS; other++)
        if (other != seat && look_alike(names[seat], names[other]))
            return true;
    for (int word = 1; word < FIRST_OWN_WORD + level->lexicon.count; word++) {
        bool reserved = (word < FIRST_NOUN && !word_is_newer((Word)word)) ||
                        (word >= N_PLAYER1 && word <= N_PLAYER8);
        if (word != N_PLAYER1 + seat &&
            look_alike(names[seat], word_name(&level->lexicon, (Word)word)) &&
            (reserved || is_on_board(level, (Word)word)))
            return true;
    }
    return false;
}

void name_make_distinct(PlayerName names[MAX_SEATS], int seat, const char *wanted,
                        const Level *level)
{
    size_t length = strnlen(wanted, MAX_PLAYER_NAME);
    PlayerName stem = "";
    memcpy(stem, wanted, length); /* `wanted` may be the seat's present name */
    memcpy(names[seat], stem, sizeof stem);
    for (int number = 2; is_confusable(names, seat, level); number++) {
        char suffix[MAX_PLAYER_NAME];
        size_t digits = (size_t)snprintf(suffix, sizeof suffix, "%d", number);
        size_t kept = length + digits > MAX_PLAYER_NAME ? MAX_PLAYER_NAME - digits : length;
        memcpy(names[seat] + kept, suffix, digits + 1);
    }
}

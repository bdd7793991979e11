/* Finds the lines of text on the board, and every way of reading each. */
#include <string.h>

#include "engine/words/read.h"

static bool reads_as_word(const World *world, const Unit *unit)
{
    return kind_is_text(unit->kind) || notes_on(world, unit)->readable == world->reading;
}

static bool has_object_word(const World *world, Cell cell)
{
    EACH_IN_CELL (unit, world->board, cell)
        if (reads_as_word(world, unit))
            return true;
    return false;
}

static inline bool has_word(const World *world, Cell cell)
{
    return square_at(world, cell)->texts || (world->readable.count && has_object_word(world, cell));
}

static WordClass class_of(const World *world, Word word)
{
    return word < FIRST_OWN_WORD ? VOCABULARY[word].class
                                 : word_class(&world->game->level.lexicon, word);
}

static void add_token(World *world, Word word, int position, int length, Unit *tile)
{
    Line *line = world->line;
    if (!fits(world, line->token_count, MAX_LINE_TOKENS))
        return;
    line->tokens[line->token_count++] =
        (Token){word, (uint8_t)class_of(world, word), (uint8_t)length,
                line->start + position * line->step, tile};
    line->reached[position + length] = true;
}

/* Adds a token for each way in which the letters from `position` on spell `rest`. */
static void spell(World *world, Word word, const char *rest, int from, int position)
{
    const Line *line = world->line;
    if (!*rest && position - from >= 2) {
        add_token(world, word, from, position - from, NULL);
        list_noun(world, word);
    }
    if (!*rest || position == line->length)
        return;
    EACH_IN_CELL (unit, world->board, line->start + position * line->step) {
        Word letter = kind_word(unit->kind);
        if (letter < W_A || letter > W_BA || !spend(world, 1))
            continue;
        size_t length = letter < W_AB ? 1 : 2;
        if (strncmp(rest, VOCABULARY[letter].name, length) == 0)
            spell(world, word, rest + length, from, position + 1);
    }
}

static void spell_from(World *world, int position, uint32_t initials)
{
    const Lexicon *lexicon = &world->game->level.lexicon;
    spend(world, MAX_WORDS / 16);
    for (Word word = 1; word < FIRST_OWN_WORD + lexicon->count; word++) {
        const char *name = word < FIRST_OWN_WORD ? VOCABULARY[word].name : word_name(lexicon, word);
        unsigned initial = (unsigned)(name[0] - 'a');
        if (initial < 26 && initials >> initial & 1 && (word < W_A || word > W_BA))
            spell(world, word, name, position, position);
    }
}

static void tokenise(World *world)
{
    Line *line = world->line;
    line->token_count = 0;
    line->ambiguous = false;
    memset(line->reached, 0, (size_t)line->length + 1);
    for (int position = 0; position < line->length; position++) {
        int first = line->first_at[position] = line->token_count;
        uint32_t initials = 0;
        EACH_IN_CELL (unit, world->board, line->start + position * line->step) {
            Word word = kind_word(unit->kind);
            if (word >= W_A && word <= W_BA)
                initials |= 1U << (VOCABULARY[word].name[0] - 'a');
            else if (reads_as_word(world, unit))
                add_token(world, word, position, 1, unit);
        }
        if (initials && position + 1 < line->length)
            spell_from(world, position, initials);
        line->ambiguous |= initials || line->token_count - first > 1;
    }
    line->first_at[line->length] = line->first_at[line->length + 1] = line->token_count;
}

/* Tries every choice of token from `position` on, after the `length` already chosen. */
static void read_on(World *world, int position, int length)
{
    Line *line = world->line;
    int first = line->first_at[position], end = line->first_at[position + 1];
    if (first == end && length >= 3 && spend(world, length))
        find_sentences(world, length);
    if (first == end && length)
        fits(world, line->readings++, MAX_READINGS);
    for (int i = first; i < end && world->fuel; i++) {
        line->reading[length] = &line->tokens[i];
        read_on(world, position + line->tokens[i].length, length + 1);
    }
}

static void read_line(World *world, Cell start, Cell step)
{
    Line *line = world->line;
    line->start = start;
    line->step = step;
    line->length = 2;
    unsigned texts = square_at(world, start)->texts | square_at(world, start + step)->texts;
    while (has_word(world, start + line->length * step))
        texts |= square_at(world, start + line->length++ * step)->texts;
    if (!texts || (line->length < 3 && !world->spells))
        return;
    line->readings = 0;
    line->stamp = new_stamp(world);
    tokenise(world);
    for (int position = 0; position < line->length; position++)
        if (!line->reached[position])
            read_on(world, position, 0);
}

static bool first_word_in_cell(const World *world, const Unit *unit)
{
    const Unit *first = square_at(world, unit->cell)->first;
    while (first != unit && !reads_as_word(world, first))
        first = first->above;
    return first == unit;
}

static inline void read_lines_from(World *world, const Unit *unit)
{
    Cell cell = unit->cell, down = world->board->stride;
    if (has_word(world, cell + 1) && !has_word(world, cell - 1) && first_word_in_cell(world, unit))
        read_line(world, cell, 1);
    if (has_word(world, cell + down) && !has_word(world, cell - down) &&
        first_word_in_cell(world, unit))
        read_line(world, cell, down);
}

void scan_board(World *world)
{
    EACH_OF_KIND (tile, world->board, object_kind(W_TEXT))
        read_lines_from(world, tile);
    for (int i = 0; i < world->readable.count; i++)
        read_lines_from(world, world->readable.at[i]);
    spend(world, world->board->kinds[object_kind(W_TEXT)].count + world->readable.count);
}

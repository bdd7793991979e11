/* Finds the lines of text on the board, and every way of reading each. */
#include <string.h>

#include "engine/words/read.h"

static bool reads_as_word(const Unit *unit)
{
    return kind_is_text(unit->kind) || unit->is_word;
}

static bool has_object_word(const WordEngine *engine, Cell cell)
{
    EACH_IN_CELL (unit, engine->board, cell)
        if (reads_as_word(unit))
            return true;
    return false;
}

static inline bool has_word(const WordEngine *engine, Cell cell)
{
    return square_at(engine, cell)->texts ||
           (engine->readable.count && has_object_word(engine, cell));
}

static WordClass class_of(const WordEngine *engine, Word word)
{
    return word < FIRST_OWN_WORD ? VOCABULARY[word].class
                                 : word_class(&engine->game->level.lexicon, word);
}

static const char *name_of(const WordEngine *engine, Word word)
{
    return word < FIRST_OWN_WORD ? VOCABULARY[word].name
                                 : word_name(&engine->game->level.lexicon, word);
}

/* A bit for a name's first character. Two characters may share one. */
static uint64_t initial_of(const char *name)
{
    return (uint64_t)1 << (name[0] & 63);
}

static inline void put_token(WordEngine *engine, Word word, int position, int length, Unit *tile)
{
    TextLine *line = engine->work->line;
    if (!RESERVE(engine, line->tokens, line->token_room, line->token_count + 1, MAX_LINE_TOKENS))
        return;
    line->tokens[line->token_count++] =
        (Token){word, (uint8_t)class_of(engine, word), (uint8_t)length,
                line->start + position * line->step, tile};
    line->reached[position + length] = true;
    line->plays |= word == W_PLAY;
    line->met_means |= word == W_MEANS;
}

/* A word that has definitions is read as each of them, and not as itself. */
static inline void add_token(WordEngine *engine, Word word, int position, int length, Unit *tile)
{
    bool defined = false;
    for (int i = 0; i < engine->work->line->definition_count && spend(engine, 1); i++) {
        const Token *definition = engine->text.sentences[i].tokens;
        if (definition[0].word == word) {
            put_token(engine, definition[2].word, position, length, tile);
            defined = true;
        }
    }
    if (!defined)
        put_token(engine, word, position, length, tile);
}

/* Adds a token for each way in which the letters from `position` on spell `rest`. */
static void spell(WordEngine *engine, Word word, const char *rest, int from, int position)
{
    const TextLine *line = engine->work->line;
    if (!*rest && position - from >= 2 && !word_is_hidden(&engine->game->level.lexicon, word)) {
        add_token(engine, word, from, position - from, NULL);
        list_noun(engine, word);
    }
    if (!*rest || position == line->length)
        return;
    EACH_IN_CELL (unit, engine->board, line->start + position * line->step) {
        Word letter = kind_word(unit->kind);
        if (class_of(engine, letter) != CLASS_LETTER || !spend(engine, 1))
            continue;
        const char *letters = name_of(engine, letter);
        size_t length = strlen(letters);
        if (strncmp(rest, letters, length) == 0)
            spell(engine, word, rest + length, from, position + 1);
    }
}

static void spell_from(WordEngine *engine, int position, uint64_t initials)
{
    const Lexicon *lexicon = &engine->game->level.lexicon;
    spend(engine, MAX_WORDS / 16);
    for (Word word = 1; word < FIRST_OWN_WORD + lexicon->count; word++) {
        const char *name = name_of(engine, word);
        if (initials & initial_of(name) && class_of(engine, word) != CLASS_LETTER)
            spell(engine, word, name, position, position);
    }
}

static void tokenise(WordEngine *engine)
{
    TextLine *line = engine->work->line;
    line->token_count = 0;
    line->ambiguous = line->plays = false;
    memset(line->reached, 0, (size_t)line->length + 1);
    for (int position = 0; position < line->length; position++) {
        int first = line->first_at[position] = line->token_count;
        uint64_t initials = 0;
        EACH_IN_CELL (unit, engine->board, line->start + position * line->step) {
            Word word = kind_word(unit->kind);
            bool letter = engine->spells && class_of(engine, word) == CLASS_LETTER;
            if (letter)
                initials |= initial_of(name_of(engine, word));
            if (letter ? line->plays : reads_as_word(unit))
                add_token(engine, word, position, 1, unit);
        }
        if (initials && position + 1 < line->length)
            spell_from(engine, position, initials);
        line->ambiguous |= initials || line->token_count - first > 1;
    }
    line->first_at[line->length] = line->first_at[line->length + 1] = line->token_count;
}

/* Tries every choice of token from `position` on, after the `length` already chosen. */
static void read_on(WordEngine *engine, int position, int length)
{
    TextLine *line = engine->work->line;
    int first = line->first_at[position], end = line->first_at[position + 1];
    if (first == end && length >= 3 && spend(engine, length))
        find_sentences(engine, length);
    if (first == end && length)
        fits(engine, line->readings++, MAX_READINGS);
    for (int i = first; i < end && engine->budget; i++) {
        line->reading[length] = &line->tokens[i];
        read_on(engine, position + line->tokens[i].length, length + 1);
    }
}

/* Lines are read by the age of their first word, and rightwards before downwards. */
static uint64_t line_order(const Unit *first, Cell step)
{
    return (uint64_t)first->serial << 1 | (step != 1);
}

/* Without letters or definitions, a sentence needs a verb that has a word on either side. */
static bool may_hold_sentence(const WordEngine *engine, const TextLine *line)
{
    if (engine->spells || line->definition_count)
        return true;
    for (int position = 1; position < line->length - 1; position++) {
        EACH_IN_CELL (unit, engine->board, line->start + position * line->step) {
            WordClass class = class_of(engine, kind_word(unit->kind));
            if (class == CLASS_VERB || class == CLASS_VERB_ANY)
                return true;
        }
    }
    return false;
}

static void read_line(WordEngine *engine, const Unit *first, Cell step)
{
    Cell start = first->cell;
    TextLine *line = engine->work->line;
    line->order = line_order(first, step);
    line->start = start;
    line->step = step;
    line->length = 2;
    unsigned texts = square_at(engine, start)->texts | square_at(engine, start + step)->texts;
    while (has_word(engine, start + line->length * step))
        texts |= square_at(engine, start + line->length++ * step)->texts;
    if (!texts || !may_hold_sentence(engine, line))
        return;
    line->readings = line->seen_count = 0;
    line->stamp = new_stamp(engine);
    tokenise(engine);
    if (line->defining) {
        find_definitions(engine);
        return;
    }
    if (!line->ambiguous && line->length >= 3) {
        for (int i = 0; i < line->token_count; i++)
            line->reading[i] = &line->tokens[i];
        if (spend(engine, line->token_count))
            find_sentences(engine, line->token_count);
        return;
    }
    for (int position = 0; position < line->length; position++)
        if (!line->reached[position])
            read_on(engine, position, 0);
}

static const Unit *first_word(const WordEngine *engine, Cell cell)
{
    const Unit *first = square_at(engine, cell)->first;
    while (!reads_as_word(first))
        first = first->above;
    return first;
}

static inline void read_lines_from(WordEngine *engine, const Unit *unit)
{
    Cell cell = unit->cell, down = engine->board->stride;
    if (has_word(engine, cell + 1) && !has_word(engine, cell - 1) &&
        first_word(engine, cell) == unit)
        read_line(engine, unit, 1);
    if (has_word(engine, cell + down) && !has_word(engine, cell - down) &&
        first_word(engine, cell) == unit)
        read_line(engine, unit, down);
}

static void read_lines(WordEngine *engine)
{
    EACH_OF_KIND (tile, engine->board, object_kind(W_TEXT))
        read_lines_from(engine, tile);
    for (int i = 0; i < engine->readable.count; i++)
        read_lines_from(engine, engine->readable.at[i]);
    spend(engine, engine->board->by_noun[W_TEXT].count + engine->readable.count);
}

/* Definitions change how every other line reads, so with MEANS about they are found first. */
void scan_board(WordEngine *engine)
{
    TextLine *line = engine->work->line;
    line->met_means = line->defining = false;
    line->definition_count = 0;
    read_lines(engine);
    if (!line->met_means)
        return;
    engine->text.sentence_count = engine->text.token_count = 0;
    line->defining = true;
    read_lines(engine);
    line->defining = false;
    line->definition_count = engine->text.sentence_count;
    read_lines(engine);
}

/* The lines that edits have touched, in reading order. */
typedef struct {
    struct {
        const Unit *first;
        Cell step;
        uint64_t order;
    } lines[2 * MAX_TEXT_EDITS];
    int count;
} EditedLines;

static inline void add_line_through(const WordEngine *engine, EditedLines *edited, Cell cell,
                                    Cell step)
{
    if (!square_at(engine, cell)->texts)
        return;
    while (square_at(engine, cell - step)->texts)
        cell -= step;
    if (!square_at(engine, cell + step)->texts ||
        (!engine->spells && !square_at(engine, cell + 2 * step)->texts))
        return;
    const Unit *first = first_word(engine, cell);
    uint64_t order = line_order(first, step);
    int at = 0;
    while (at < edited->count && edited->lines[at].order < order)
        at++;
    if (at < edited->count && edited->lines[at].order == order)
        return;
    for (int i = edited->count++; i > at; i--)
        edited->lines[i] = edited->lines[i - 1];
    edited->lines[at].first = first;
    edited->lines[at].step = step;
    edited->lines[at].order = order;
}

static void find_edited_lines(const WordEngine *engine, EditedLines *edited)
{
    edited->count = 0;
    for (int i = 0; i < engine->text_edit_count; i++) {
        TextEdit edit = engine->text_edits[i];
        if (square_at(engine, edit.cell)->texts) {
            add_line_through(engine, edited, edit.cell, edit.step);
        } else {
            add_line_through(engine, edited, edit.cell - edit.step, edit.step);
            add_line_through(engine, edited, edit.cell + edit.step, edit.step);
        }
    }
}

static inline bool is_edited(const WordEngine *engine, const Sentence *sentence)
{
    unsigned extent = (unsigned)(sentence->line_end - sentence->line_start);
    for (const TextEdit *edit = engine->text_edits;
         edit < engine->text_edits + engine->text_edit_count; edit++)
        if ((unsigned)(edit->cell - sentence->line_start) <= extent &&
            edit->step == sentence->step && (edit->cell - sentence->line_start) % edit->step == 0)
            return true;
    return false;
}

static void keep_sentence(WordEngine *engine, const Sentence *sentence)
{
    Token *tokens = append_sentence(engine, &engine->text, *sentence);
    if (tokens)
        memcpy(tokens, sentence->tokens, (size_t)sentence->length * sizeof *tokens);
}

void scan_edits(WordEngine *engine)
{
    const SentenceList *old = &engine->previous_text;
    TextLine *line = engine->work->line;
    EditedLines edited;
    find_edited_lines(engine, &edited);
    line->met_means = line->defining = false;
    line->definition_count = 0;
    for (int kept = 0, read = 0; kept < old->sentence_count || read < edited.count;) {
        if (read < edited.count && (kept == old->sentence_count ||
                                    edited.lines[read].order <= old->sentences[kept].line_order)) {
            read_line(engine, edited.lines[read].first, edited.lines[read].step);
            read++;
        } else if (!is_edited(engine, &old->sentences[kept++])) {
            keep_sentence(engine, &old->sentences[kept - 1]);
        }
    }
    spend(engine, old->sentence_count);
    if (line->met_means) {
        engine->text.sentence_count = engine->text.token_count = 0;
        scan_board(engine);
    }
}

#include "store/save.h"

#include <inttypes.h>
#include <string.h>

#include "format/fields.h"
#include "format/thing.h"
#include "util/text.h"

enum { HEADER, MOVES, FINGERPRINT_DIGITS = 16 };

static bool every_line(const char *text)
{
    (void)text;
    return true;
}

static const Section SECTIONS[] = {
    [HEADER] = {.name = "save"}, [MOVES] = {.name = "moves", .claims = every_line}, {0}};

static bool read_number(const Document *document, const char *key, long long *value)
{
    const IniLine *line = document_find(document, HEADER, key);
    return line && text_to_integer(line->value, 0, INT32_MAX, value);
}

static bool read_board(const Document *document, uint64_t *board)
{
    const IniLine *line = document_find(document, HEADER, "board");
    if (!line || strlen(line->value) != FINGERPRINT_DIGITS ||
        strspn(line->value, "0123456789abcdef") != FINGERPRINT_DIGITS)
        return false;
    *board = strtoull(line->value, NULL, 16);
    return true;
}

static bool read_moves(const Document *document, const char *rest, size_t rest_length,
                       MoveList *moves)
{
    Buffer text = {0};
    MoveError error;
    for (int i = 0; i < document->line_count; i++)
        if (document->lines[i].role == LINE_RAW)
            buffer_printf(&text, "%s\n", document->lines[i].text);
    buffer_add(&text, rest, rest_length);
    bool good = strlen(buffer_text(&text)) == text.length &&
                moves_parse(buffer_text(&text), MAX_SEATS, moves, &error);
    buffer_free(&text);
    return good;
}

static SaveHealth read_document(Save *save, const Document *document, const char *rest,
                                size_t rest_length)
{
    long long format, count;
    if (!read_number(document, "format", &format) || format == 0)
        return SAVE_DAMAGED;
    if (format > SAVE_FORMAT)
        return SAVE_NEWER;
    bool whole = read_board(document, &save->board) && read_number(document, "count", &count) &&
                 read_moves(document, rest, rest_length, &save->moves) &&
                 save->moves.count >= count;
    return whole ? SAVE_GOOD : SAVE_DAMAGED;
}

/* The moves of a long save are more than a Document holds, and are read directly. */
static size_t document_length(const char *bytes, size_t length)
{
    static const char HEADING[] = "\n[moves]\n";
    for (size_t at = 0; length > MAX_FILE_SIZE && at + sizeof HEADING < MAX_FILE_SIZE; at++)
        if (memcmp(bytes + at, HEADING, sizeof HEADING - 1) == 0)
            return at + sizeof HEADING - 1;
    return length;
}

SaveHealth save_parse(Save *save, const void *bytes, size_t length)
{
    while (length && ((const char *)bytes)[length - 1] != '\n')
        length--;
    *save = (Save){0};
    Document document;
    Diagnostics diagnostics = {0};
    SaveHealth health = SAVE_DAMAGED;
    size_t head = document_length(bytes, length);
    if (length && document_parse(&document, bytes, head, SECTIONS, &diagnostics)) {
        health = read_document(save, &document, (const char *)bytes + head, length - head);
        document_free(&document);
    }
    if (health == SAVE_GOOD && diagnostics.errors)
        health = SAVE_DAMAGED;
    if (health != SAVE_GOOD)
        save_free(save);
    diagnostics_free(&diagnostics);
    return health;
}

void save_format(Buffer *out, const Save *save)
{
    buffer_printf(out, "[save]\nformat = %d\nboard = %016" PRIx64 "\ncount = %d\n[moves]\n",
                  SAVE_FORMAT, save->board, save->moves.count);
    moves_format(out, save->moves.moves, save->moves.count);
    if (save->moves.count)
        buffer_putc(out, '\n');
}

void save_format_last(Buffer *out, const Save *save)
{
    const Move *last = &save->moves.moves[save->moves.count - 1];
    if (last->seat != (save->moves.count > 1 ? last[-1].seat : 0))
        buffer_printf(out, "@%d ", last->seat + 1);
    buffer_printf(out, "%c\n", ACTION_LETTERS[last->action]);
}

Save save_copy(const Save *save)
{
    Save copy = {.board = save->board};
    for (int i = 0; i < save->moves.count; i++)
        move_list_add(&copy.moves, save->moves.moves[i]);
    return copy;
}

void save_free(Save *save)
{
    move_list_free(&save->moves);
    *save = (Save){0};
}

/* FNV-1a. */
uint64_t text_fingerprint(const char *text)
{
    uint64_t hash = 0xcbf29ce484222325;
    for (; *text; text++)
        hash = (hash ^ (unsigned char)*text) * 0x100000001b3;
    return hash;
}

/* By name, since a word's number changes as the vocabulary grows. */
uint64_t board_fingerprint(const Level *level)
{
    Buffer text = {0};
    buffer_printf(&text, "%d %d %d %" PRIu32 " %d%d%d", level->width, level->height, level->rules,
                  level->seed, level->very_drunk, level->float_breaks_sticky, level->very_sticky);
    for (int i = 0; i < level->thing_count; i++) {
        const Thing *thing = &level->things[i];
        buffer_printf(&text, " %d %d %d ", thing->x, thing->y, thing->facing);
        thing_format_name(&text, &level->lexicon, thing->kind, thing->marks);
    }
    uint64_t fingerprint = text_fingerprint(buffer_text(&text));
    buffer_free(&text);
    return fingerprint;
}

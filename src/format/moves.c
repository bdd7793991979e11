#include "format/moves.h"

#include <limits.h>
#include <string.h>

#include "format/encoding.h"

const char ACTION_LETTERS[] = "RULD>^<vWZYX!+Q";

/* 1 + the action, by character. Seats' actions are left to the slower path. */
#define LETTER(upper, action) [upper] = 1 + (action), [(upper) - 'A' + 'a'] = 1 + (action)
static const uint8_t ACTIONS[UCHAR_MAX + 1] = {
    LETTER('R', ACT_RIGHT), LETTER('U', ACT_UP),    LETTER('L', ACT_LEFT), LETTER('D', ACT_DOWN),
    LETTER('W', ACT_WAIT),  LETTER('Z', ACT_UNDO),  LETTER('Y', ACT_REDO), LETTER('X', ACT_RESTART),
    LETTER('V', ACT_DOWN2), ['>'] = 1 + ACT_RIGHT2, ['^'] = 1 + ACT_UP2,   ['<'] = 1 + ACT_LEFT2,
};

MoveReader move_reader(int seats, MoveSink *sink, void *context)
{
    return (MoveReader){.sink = sink, .context = context, .seats = seats, .at = {1, 0}};
}

PRINTF_LIKE(3, 4) static bool fail(MoveReader *reader, Position at, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(reader->error.message, sizeof reader->error.message, format, arguments);
    va_end(arguments);
    reader->error.at = at;
    reader->failed = true;
    return false;
}

static bool reject(MoveReader *reader, Position at, const char *character)
{
    const char *rest = character;
    char name[16];
    if (rune_is_printable(utf8_next(&rest)))
        snprintf(name, sizeof name, "'%.4s'", character);
    else
        snprintf(name, sizeof name, "byte 0x%02X", (unsigned char)character[0]);
    return fail(reader, at, "%s is not a move; expected one of U D L R W Z Y X ^ v < >%s", name,
                reader->seats      ? " @ ! +"
                : reader->in_world ? " Q"
                                   : "");
}

static void begin(MoveReader *reader, int state)
{
    reader->state = state;
    reader->number = -1;
    reader->token = reader->at;
}

static bool end_seat(MoveReader *reader)
{
    if (reader->number < 1 || reader->number > reader->seats)
        return fail(reader, reader->token, "no such seat; expected @1 to @%d", reader->seats);
    reader->move.seat = (uint8_t)(reader->number - 1);
    return true;
}

static inline bool end_token(MoveReader *reader)
{
    int state = reader->state;
    reader->state = MOVES_BETWEEN;
    if (state == MOVES_IN_RUN)
        return reader->number == 0 ||
               reader->sink(reader->context, reader->move, reader->number < 0 ? 1 : reader->number);
    if (state == MOVES_IN_RUNE)
        return reject(reader, reader->token, reader->rune);
    return state != MOVES_IN_SEAT || end_seat(reader);
}

static bool read_digit(MoveReader *reader, int digit)
{
    if (reader->state != MOVES_IN_RUN && reader->state != MOVES_IN_SEAT)
        return end_token(reader) &&
               fail(reader, reader->at,
                    "a count with no move; expected its letter first, as in R12");
    reader->number = (reader->number < 0 ? 0 : reader->number * 10) + digit;
    if (reader->number <= MAX_REPEAT)
        return true;
    if (reader->state == MOVES_IN_SEAT)
        return end_seat(reader);
    return fail(reader, reader->token, "the count is too large; the limit is %d", MAX_REPEAT);
}

/* Beyond ASCII there are only mistakes, and what editors add unasked. */
static bool read_wide_byte(MoveReader *reader, unsigned char byte)
{
    if (reader->state == MOVES_IN_RUNE) {
        reader->at.column--;
    } else {
        if (!end_token(reader))
            return false;
        begin(reader, MOVES_IN_RUNE);
        memset(reader->rune, 0, sizeof reader->rune);
    }
    size_t length = strlen(reader->rune);
    reader->rune[length] = (char)byte;

    const char *text = reader->rune;
    bool utf16 = strcmp(text, "\xFF\xFE") == 0 || strcmp(text, "\xFE\xFF") == 0;
    uint32_t rune = utf16 ? RUNE_BYTE_ORDER_MARK : utf8_next(&text);
    if (rune != RUNE_BYTE_ORDER_MARK && rune != RUNE_NO_BREAK_SPACE)
        return (rune == RUNE_INVALID && length + 2 < UTF8_SIZE) || end_token(reader);
    reader->utf16 |= utf16;
    reader->at.column -= rune == RUNE_BYTE_ORDER_MARK;
    reader->state = MOVES_BETWEEN;
    return true;
}

static bool read_seat_sign(MoveReader *reader, unsigned char sign)
{
    if (!reader->seats)
        return fail(reader, reader->at, "'%c' is a move only in a co-op level", sign);
    reader->move.action = sign == '!' ? ACT_LEAVE : ACT_JOIN;
    begin(reader, sign == '@' ? MOVES_IN_SEAT : MOVES_IN_RUN);
    return true;
}

/* Everything but a move's letter. */
static bool read_other(MoveReader *reader, unsigned char byte)
{
    if (byte == '\0' && reader->utf16) {
        reader->at.column--;
        return true;
    }
    if (byte == '\n' || byte == '\r') {
        reader->at = (Position){reader->at.line + (byte == '\n' && reader->at.line < INT_MAX), 0};
        return end_token(reader);
    }
    if (reader->state == MOVES_IN_COMMENT)
        return true;
    if (byte >= '0' && byte <= '9')
        return read_digit(reader, byte - '0');
    if (byte >= 0x80)
        return read_wide_byte(reader, byte);
    if (!end_token(reader))
        return false;
    if (byte == '@' || byte == '!' || byte == '+')
        return read_seat_sign(reader, byte);
    if (byte == '#') {
        reader->state = MOVES_IN_COMMENT;
    } else if (reader->in_world && (byte == 'Q' || byte == 'q')) {
        reader->move.action = ACT_EXIT;
        begin(reader, MOVES_IN_RUN);
    } else if (!byte || !strchr(" \t\v\f-,", byte)) {
        return reject(reader, reader->at, (char[]){(char)byte, '\0'});
    }
    return true;
}

/* Reads the letters that directly follow a move's letter: most of a long string, so this is the
 * loop to keep short. Returns where they end, or NULL if the sink has asked to stop. */
static const unsigned char *read_letters(MoveReader *reader, const unsigned char *at,
                                         const unsigned char *end)
{
    for (; at < end && ACTIONS[*at]; at++, reader->token.column++) {
        if (!reader->sink(reader->context, reader->move, 1))
            return NULL;
        reader->move.action = (uint8_t)(ACTIONS[*at] - 1);
    }
    reader->at = reader->token;
    return at;
}

bool move_reader_feed(MoveReader *reader, const char *bytes, size_t length)
{
    /* An endless line must not overflow its count of columns. */
    if (reader->at.column > INT_MAX / 2)
        reader->at.column = INT_MAX / 2;

    const unsigned char *at = (const unsigned char *)bytes, *end = at + length;
    while (at && at < end) {
        unsigned char byte = *at++;
        reader->at.column++;
        if (ACTIONS[byte] && reader->state != MOVES_IN_COMMENT) {
            if (!end_token(reader))
                return false;
            reader->move.action = (uint8_t)(ACTIONS[byte] - 1);
            begin(reader, MOVES_IN_RUN);
            at = read_letters(reader, at, end);
        } else if (!read_other(reader, byte)) {
            return false;
        }
    }
    return at != NULL;
}

bool move_reader_finish(MoveReader *reader)
{
    return end_token(reader);
}

/* Lists */

void move_list_add(MoveList *list, Move move)
{
    *APPEND(list->moves, list->count) = move;
}

void move_list_free(MoveList *list)
{
    free(list->moves);
    *list = (MoveList){0};
}

static bool add_run(void *context, Move move, int count)
{
    MoveList *list = context;
    if (count > MAX_MOVE_LIST - list->count)
        return false;
    while (count-- > 0)
        move_list_add(list, move);
    return true;
}

bool moves_parse(const char *text, int seats, MoveList *list, MoveError *error)
{
    MoveReader reader = move_reader(seats, add_run, list);
    if (move_reader_feed(&reader, text, strlen(text)) && move_reader_finish(&reader))
        return true;
    if (!reader.failed)
        fail(&reader, reader.token, "too many moves; the limit is %d", MAX_MOVE_LIST);
    *error = reader.error;
    return false;
}

void moves_format(Buffer *out, const Move *moves, int count)
{
    bool seated = false;
    for (int i = 0; i < count; i++)
        seated |= moves[i].seat != 0;

    for (int i = 0, run; i < count; i += run) {
        Move move = moves[i];
        for (run = 1; i + run < count && run < MAX_REPEAT; run++)
            if (moves[i + run].action != move.action || moves[i + run].seat != move.seat)
                break;
        if (seated && (i == 0 || moves[i - 1].seat != move.seat))
            buffer_printf(out, "%s@%d ", i ? " " : "", move.seat + 1);
        buffer_putc(out, ACTION_LETTERS[move.action]);
        if (run > 1)
            buffer_printf(out, "%d", run);
    }
}

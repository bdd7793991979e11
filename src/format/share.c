#include "format/share.h"

#include <ctype.h>
#include <string.h>
#define ZLIB_CONST
#include <zlib.h>

#include "util/base64.h"
#include "util/file.h"

#define PREFIX "isyou"

static const Position WHOLE_CODE = {0};

/* Text that most levels hold, which a code can then refer to. It is part of format 1: a change of
 * one byte would make every existing code unreadable. */
static const Bytef DICTIONARY[] =
    "rules = kitchen\n = floor_you, floor_win, floor_heavy\n = floor_hot, floor_cold\n = knife\n"
    " = tomato:cut:cooked\n = bread\n = cheese\n = lettuce\nseed = format = 1\n"
    "1 = player1\n2 = player2\nA = text_player1\nB = text_player2\n = belt:up\n:left\n:down\n"
    " = text_facing\n = text_near\n = text_lonely\n = text_empty\n = text_level\n = text_all\n"
    " = text_group\n = text_make\n = text_has\n = text_word\n = text_swap\n = text_tele\n"
    " = text_shift\n = text_float\n = text_pull\n = text_weak\n = text_fall\n = text_melt\n"
    " = text_hot\n = text_shut\n = text_open\n = text_on\n = text_not\n = text_sink\n"
    " = text_move\nT = text_text\n = text_lava\n = text_grass\n = text_skull\n = text_key\n"
    " = text_door\n = text_water\n = text_brick\n = text_hedge\nK = text_keke\nR = text_rock\n"
    "W = text_wall\nD = text_defeat\n& = text_and\nP = text_push\nS = text_stop\n"
    "[level]\nname = The \nauthor = isyou\nhint = What is the word that you can push into a rule"
    " with it, and not \nsolution = R2U2L2D2\n[legend]\nB = text_baba\nF = text_flag\n"
    "= = text_is\n! = text_win\nY = text_you\nb = baba\nf = flag\nk = keke\nr = rock\n# = wall\n"
    "[map]\nB=Y.....F=!\n...............\n###############\n";

/* Writing */

static void add_essential_lines(Buffer *text, const Document *document, bool with_solution)
{
    bool leaving_out = false;
    for (int i = 0; i < document->line_count; i++) {
        const IniLine *line = &document->lines[i];
        if (line->role != LINE_CONTINUED)
            leaving_out = line->role == LINE_OTHER || line->section < 0 ||
                          (!with_solution && line->key && strcmp(line->key, "solution") == 0);
        if (!leaving_out)
            buffer_printf(text, "%s\n", line->text);
    }
}

/* Returns the length, or 0 if there is not room. */
static size_t pack_text(const Buffer *text, Bytef *out, size_t room)
{
    z_stream stream = {.next_in = (const Bytef *)text->data, .avail_in = (uInt)text->length};
    stream.next_out = out;
    stream.avail_out = (uInt)room;
    if (deflateInit(&stream, Z_BEST_COMPRESSION) != Z_OK)
        out_of_memory();
    deflateSetDictionary(&stream, DICTIONARY, sizeof DICTIONARY - 1);
    int status = deflate(&stream, Z_FINISH);
    deflateEnd(&stream);
    return status == Z_STREAM_END ? room - stream.avail_out : 0;
}

char *share_encode(const LevelFile *file, bool with_solution)
{
    Buffer text = {0}, code = {0};
    add_essential_lines(&text, &file->document, with_solution);
    buffer_printf(&code, PREFIX "%d-", SHARE_FORMAT);
    size_t room = (MAX_SHARE_CODE - code.length) * 6 / 8;
    Bytef *packed = xcalloc(room, 1);
    size_t length = pack_text(&text, packed, room);
    base64_add(&code, packed, length, BASE64_URL_DIGITS);
    if (!length)
        buffer_free(&code);
    free(packed);
    buffer_free(&text);
    return code.data;
}

/* Reading */

const char *share_code_in(const char *argument)
{
    const char *mark = strrchr(argument, '#'), *code = mark ? mark + 1 : argument;
    if (!text_starts_with(code, PREFIX))
        return NULL;
    const char *format = code + strlen(PREFIX);
    size_t digits = strspn(format, "0123456789");
    bool is_code = digits && format[digits] == '-' && !text_ends_with(code, ".ini");
    return is_code && !path_exists(argument) ? code : NULL;
}

static bool read_base64(const char *digits, Buffer *bytes, Diagnostics *diagnostics)
{
    unsigned pending = 0;
    int bits = 0, count = (int)strlen(PREFIX "1-");
    for (const char *at = digits; *at; at++) {
        if (isspace((unsigned char)*at))
            continue;
        const char *digit = strchr(BASE64_URL_DIGITS, *at);
        if (++count > MAX_SHARE_CODE) {
            diagnose(diagnostics, SEVERITY_ERROR, WHOLE_CODE,
                     "the code is too long; the limit is %d characters", MAX_SHARE_CODE);
            return false;
        }
        if (!digit) {
            diagnose(diagnostics, SEVERITY_ERROR, WHOLE_CODE,
                     "the code is damaged: character %d is not a letter, a digit, - or _", count);
            return false;
        }
        pending = pending << 6 | (unsigned)(digit - BASE64_URL_DIGITS);
        bits += 6;
        if (bits >= 8) {
            bits -= 8;
            buffer_putc(bytes, (char)(pending >> bits));
        }
    }
    return true;
}

/* Inflates no more than a level file may hold, whatever the stream says. */
static bool unpack_text(const Buffer *packed, Buffer *text, Diagnostics *diagnostics)
{
    enum { ROOM = MAX_FILE_SIZE + 1 };
    Bytef *out = xmalloc(ROOM);
    z_stream stream = {.next_in = (const Bytef *)buffer_text(packed),
                       .avail_in = (uInt)packed->length,
                       .next_out = out,
                       .avail_out = ROOM};
    if (inflateInit(&stream) != Z_OK)
        out_of_memory();
    int status = inflate(&stream, Z_FINISH);
    if (status == Z_NEED_DICT &&
        inflateSetDictionary(&stream, DICTIONARY, sizeof DICTIONARY - 1) == Z_OK)
        status = inflate(&stream, Z_FINISH);
    inflateEnd(&stream);

    bool whole = status == Z_STREAM_END && !stream.avail_in && stream.avail_out;
    if (whole)
        buffer_add(text, out, ROOM - stream.avail_out);
    else if (!stream.avail_out)
        diagnose(diagnostics, SEVERITY_ERROR, WHOLE_CODE,
                 "the code's level is too large; the limit is %d MiB", MAX_FILE_SIZE >> 20);
    else
        diagnose(diagnostics, SEVERITY_ERROR, WHOLE_CODE, "the code is damaged: %s",
                 status == Z_BUF_ERROR ? "its end is missing, or a character has been changed"
                                       : "a character has been changed, added or lost");
    free(out);
    return whole;
}

bool share_decode(const char *code, Buffer *text, Diagnostics *diagnostics)
{
    char *dash;
    const char *number = code + strlen(PREFIX);
    if (strtol(number, &dash, 10) != SHARE_FORMAT) {
        diagnose(diagnostics, SEVERITY_ERROR, WHOLE_CODE,
                 "the code has format %.*s, and this isyou reads format %d",
                 dash - number < 9 ? (int)(dash - number) : 9, number, SHARE_FORMAT);
        return false;
    }
    Buffer packed = {0};
    bool read =
        read_base64(dash + 1, &packed, diagnostics) && unpack_text(&packed, text, diagnostics);
    buffer_free(&packed);
    return read;
}

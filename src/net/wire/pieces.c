#include "net/wire/pieces.h"

#include <string.h>
#include <zlib.h>

#include "format/thing.h"
#include "view/properties.h"

/* By bit of Look.flags. */
static const char LOOK_LETTERS[] = "yfiaxdbzhcw";

static const char *const EVENT_NAMES[] = {"moved",  "created", "destroyed", "transformed",
                                          "marked", "reset",   "made",      "broken"};

void kind_write(Buffer *out, const Lexicon *lexicon, Kind kind, unsigned marks)
{
    if (kind)
        thing_format_name(out, lexicon, kind, marks);
    else
        buffer_putc(out, '-');
}

bool kind_read(const char *name, Lexicon *lexicon, Thing *thing)
{
    *thing = (Thing){0};
    if (strcmp(name, "-") == 0)
        return true;
    Buffer error = {0};
    bool known = thing_parse(name, lexicon, thing, &error);
    buffer_free(&error);
    return known;
}

static const char *word_or_dash(Word word)
{
    return word ? word_name(NULL, word) : "-";
}

uint32_t piece_write(Buffer *out, const Lexicon *lexicon, const Piece *piece)
{
    size_t start = out->length;
    buffer_printf(out, "unit %u %d %d ", piece->serial, piece->x, piece->y);
    kind_write(out, lexicon, piece->kind, piece->marks);
    buffer_printf(out, " %s %s", DIR_NAMES[piece->facing], piece->look.flags ? "" : "-");
    for (int bit = 0; LOOK_LETTERS[bit]; bit++)
        if (piece->look.flags >> bit & 1)
            buffer_putc(out, LOOK_LETTERS[bit]);
    buffer_printf(out, " %s\n", word_or_dash(piece->look.colour));
    return (uint32_t)crc32(0, (const Bytef *)out->data + start, (uInt)(out->length - start - 1));
}

static Look read_look(const char *letters, const char *colour)
{
    Look look = {.colour = word_find(NULL, colour)};
    if (look.colour < W_RED || look.colour > W_BLACK)
        look.colour = W_NONE;
    for (int bit = 0; LOOK_LETTERS[bit]; bit++)
        if (strchr(letters, LOOK_LETTERS[bit]))
            look.flags |= (uint16_t)(1 << bit);
    return look;
}

/* A PHANTOM unit can stand on the border. */
static bool is_place(const WireField *at)
{
    return at[0].number <= MAX_SIDE + 1 && at[1].number <= MAX_SIDE + 1;
}

bool piece_read(const WireField *fields, Lexicon *lexicon, Piece *piece)
{
    Thing thing;
    int facing = WIRE_FIND(DIR_NAMES, fields[4].text);
    if (facing < 0 || !is_place(&fields[1]) || !kind_read(fields[3].text, lexicon, &thing) ||
        !thing.kind)
        return false;
    *piece = (Piece){.serial = (uint32_t)fields[0].number,
                     .kind = thing.kind,
                     .x = (int16_t)fields[1].number,
                     .y = (int16_t)fields[2].number,
                     .facing = (uint8_t)facing,
                     .marks = thing.marks,
                     .look = read_look(fields[5].text, fields[6].text)};
    return true;
}

void piece_write_drawn(Buffer *out, const Piece *piece)
{
    buffer_printf(out, "drawn %u %u", piece->serial, piece->seats);
    for (int i = 0; i < DRAWN_PROPERTY_COUNT; i++)
        if (piece->properties >> i & 1)
            buffer_printf(out, " %s", word_name(NULL, DRAWN_PROPERTIES[i]));
    buffer_putc(out, '\n');
}

void piece_read_drawn(const WireField *fields, Piece *piece)
{
    piece->seats = (uint8_t)fields[1].number;
    piece->properties = 0;
    for (const char *name = fields[2].text; *name;) {
        size_t length = strcspn(name, " ");
        for (int i = 0; i < DRAWN_PROPERTY_COUNT; i++) {
            const char *known = word_name(NULL, DRAWN_PROPERTIES[i]);
            if (strlen(known) == length && strncmp(known, name, length) == 0)
                piece->properties |= (uint16_t)(1 << i);
        }
        name += length + strspn(name + length, " ");
    }
}

static void write_paint(Buffer *out, const char *name, Paint paint)
{
    if (!paint)
        return;
    buffer_printf(out, "palette %s ", name);
    paint_format(out, paint);
    buffer_putc(out, '\n');
}

void appearance_write(Buffer *out, const Appearance *appearance)
{
    if (appearance->ground || *appearance->world)
        buffer_printf(out, "ground %s %s\n", ground_name(appearance->ground), appearance->world);
    write_paint(out, "ground", appearance->ground_paint);
    write_paint(out, "accent", appearance->accent);
    for (int i = 0; i < appearance->count; i++)
        write_paint(out, appearance->things[i].name, appearance->things[i].paint);
}

void event_write(Buffer *out, const Game *game, const Event *event)
{
    const Lexicon *lexicon = &game->level.lexicon;
    if (event->rule) {
        char text[RULE_TEXT];
        rule_format(text, lexicon, event->rule);
        buffer_printf(out, "change %s %s\n", EVENT_NAMES[event->type], text);
        return;
    }
    buffer_printf(out, "event %s %u %u ", EVENT_NAMES[event->type], event->beat, event->serial);
    kind_write(out, lexicon, event->kind, event->marks);
    buffer_printf(out, " %d %d %d %d %s ", event->x, event->y, event->from_x, event->from_y,
                  word_or_dash(event->cause));
    if (event->type == EVENT_MARKED)
        kind_write(out, lexicon, event->kind, event->marks ^ event->into);
    else
        kind_write(out, lexicon, event->into, 0);
    buffer_putc(out, '\n');
}

bool event_read(const WireField *fields, Scene *scene, Event *event)
{
    int type = WIRE_FIND(EVENT_NAMES, fields[0].text);
    Thing thing, other;
    if (type < 0 || type > EVENT_RESET || !is_place(&fields[4]) || !is_place(&fields[6]) ||
        !kind_read(fields[3].text, &scene->lexicon, &thing) ||
        !kind_read(fields[9].text, &scene->lexicon, &other))
        return false;
    *event = (Event){.type = (EventType)type,
                     .beat = (uint16_t)fields[1].number,
                     .serial = (uint32_t)fields[2].number,
                     .kind = thing.kind,
                     .marks = thing.marks,
                     .x = (int16_t)fields[4].number,
                     .y = (int16_t)fields[5].number,
                     .from_x = (int16_t)fields[6].number,
                     .from_y = (int16_t)fields[7].number,
                     .cause = word_find(NULL, fields[8].text),
                     .into = type == EVENT_MARKED ? thing.marks ^ other.marks : other.kind};
    return true;
}

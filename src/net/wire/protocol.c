#include "net/wire/protocol.h"

#include <ctype.h>
#include <stdint.h>
#include <string.h>

#include "util/text.h"

const char *const WIRE_SEATS[] = {"open", "taken", "held", "free"};
const char *const WIRE_MOTIONS[] = {"undo", "restart", "next", "start"};
const char *const WIRE_BALLOTS[] = {"open", "passed", "failed"};
const char *const WIRE_OUTLOOKS[] = {"none", "searching", "winnable", "restart", "lost", "unknown"};

typedef struct {
    const char *name, *fields;
} Grammar;

#define X(id, name, fields) {name, fields},
static const Grammar REQUEST_GRAMMAR[] = {REQUESTS(X){0}};
static const Grammar REPLY_GRAMMAR[] = {REPLIES(X){0}};
#undef X

int wire_find(const char *const *names, int count, const char *name)
{
    for (int i = 0; i < count; i++)
        if (strcmp(names[i], name) == 0)
            return i;
    return -1;
}

static char *take_word(char **rest)
{
    char *word = *rest, *end = word + strcspn(word, " ");
    *rest = end + strspn(end, " ");
    *end = '\0';
    return word;
}

static bool take_field(WireField *field, char type, char **rest)
{
    if (!**rest)
        return isupper((unsigned char)type);
    if (type == 't' || type == 'T') {
        field->text = *rest;
        *rest += strlen(*rest);
        return true;
    }
    field->text = take_word(rest);
    return type == 'w' || text_to_integer(field->text, -2, UINT32_MAX, &field->number);
}

static PacketStatus parse(Packet *packet, const Grammar *grammar, const char *line, size_t length)
{
    if (length >= sizeof packet->storage || memchr(line, '\0', length))
        return PACKET_MALFORMED;
    memcpy(packet->storage, line, length);
    packet->storage[length] = '\0';
    char *rest = text_trim(text_clean(packet->storage));
    if (!*rest)
        return PACKET_BLANK;

    const char *name = take_word(&rest);
    const Grammar *verb = grammar;
    while (verb->name && strcmp(verb->name, name) != 0)
        verb++;
    if (!verb->name)
        return PACKET_UNKNOWN;
    packet->verb = (int)(verb - grammar);

    for (int i = 0; i < MAX_FIELDS; i++)
        packet->fields[i] = (WireField){.text = ""};
    for (int i = 0; verb->fields[i]; i++)
        if (!take_field(&packet->fields[i], verb->fields[i], &rest))
            return PACKET_MALFORMED;
    return *rest && grammar == REQUEST_GRAMMAR ? PACKET_MALFORMED : PACKET_OK;
}

PacketStatus request_parse(Packet *packet, const char *line, size_t length)
{
    return parse(packet, REQUEST_GRAMMAR, line, length);
}

PacketStatus reply_parse(Packet *packet, const char *line, size_t length)
{
    return parse(packet, REPLY_GRAMMAR, line, length);
}

#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"

const char PLAYER_NAME_RULE[] =
    "a name is a letter from A to Z, then up to 11 more letters, digits, - or _";

bool player_name_is_valid(const char *name)
{
    size_t length = strspn(name, LETTERS "0123456789-_");
    return strspn(name, LETTERS) > 0 && length <= MAX_PLAYER_NAME && !name[length];
}

#include "net/client/directory.h"

#include "util/buffer.h"

enum { MAX_OFFERS = 10000 };

void directory_free(Directory *directory)
{
    for (int i = 0; i < directory->count; i++) {
        free(directory->entries[i].title);
        free(directory->entries[i].detail);
    }
    free(directory->entries);
    *directory = (Directory){0};
}

static DirectoryEntry level_entry(const WireField *fields)
{
    long long seats = fields[1].number;
    return (DirectoryEntry){.number = (unsigned)fields[0].number,
                            .title = xstrdup(fields[2].text),
                            .detail = xprintf("%lld player%s", seats, seats == 1 ? "" : "s")};
}

static DirectoryEntry room_entry(const Directory *directory, const WireField *fields)
{
    long long level = fields[1].number;
    bool known = level >= 1 && level <= directory->count;
    DirectoryEntry offer = {.is_room = true,
                            .number = (unsigned)fields[0].number,
                            .vacancies = (int)fields[2].number,
                            .locked = fields[3].text[0] == 'l',
                            .title = xstrdup(known ? directory->entries[level - 1].title : "")};
    Buffer detail = {0};
    if (offer.vacancies)
        buffer_printf(&detail, "%d seat%s free", offer.vacancies, offer.vacancies == 1 ? "" : "s");
    else
        buffer_puts(&detail, "full");
    buffer_printf(&detail, "%s; with %s", offer.locked ? "; password" : "", fields[4].text);
    offer.detail = buffer_take(&detail);
    return offer;
}

void directory_apply(Directory *directory, const Packet *reply)
{
    if (reply->verb == TELL_LISTED)
        directory->complete = true;
    if (reply->verb != TELL_LEVEL && reply->verb != TELL_ROOM)
        return;
    if (directory->complete || directory->count == MAX_OFFERS)
        directory_free(directory);
    DirectoryEntry offer = reply->verb == TELL_LEVEL ? level_entry(reply->fields)
                                                     : room_entry(directory, reply->fields);
    *APPEND(directory->entries, directory->count) = offer;
}

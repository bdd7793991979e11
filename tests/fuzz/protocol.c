/* The co-op server and its clients' mirrors, joined in memory. Each line of the input is one of:
 *     Nrequest    from client N, who connects if need be
 *     -N          that client drops
 *     ~           twenty seconds pass
 *     <reply      from a server that is not to be trusted, to a client of its own
 */
#include <string.h>

#include "net/client/mirror.h"
#include "net/server/hall.h"
#include "support/fuzz.h"

enum { CLIENTS = 4, PAUSE_MS = 20000 };

typedef struct {
    Guest *guest;
    Mirror *mirror;
} Client;

/* All that our server says must be understood, and must leave the client with the same board. */
static void deliver(const Hall *hall, Client *client)
{
    Buffer *out = &client->guest->link.out;
    for (const char *line = buffer_text(out); *line; line += strcspn(line, "\n") + 1) {
        Packet packet;
        size_t length = strcspn(line, "\n");
        REQUIRE(line[length] == '\n' && length < MAX_PACKET);
        REQUIRE(reply_parse(&packet, line, length) == PACKET_OK);
        mirror_hear(client->mirror, &packet);
        REQUIRE(!client->mirror->diverged);
    }
    REQUIRE(hall->backlog >= out->length);
    *client->guest->total_backlog -= out->length;
    buffer_truncate(out, 0);
}

static void disconnect(Client *client)
{
    if (client->mirror)
        mirror_free(client->mirror);
    free(client->mirror);
    *client = (Client){0};
}

static void settle(Hall *hall, Client *clients)
{
    hall_tidy(hall);
    for (Client *client = clients; client < clients + CLIENTS; client++) {
        bool present = false;
        for (int i = 0; i < hall->guest_count; i++)
            present |= hall->guests[i] == client->guest;
        if (present)
            deliver(hall, client);
        else
            disconnect(client);
    }
}

static void act(Hall *hall, Client *clients, Mirror *misled, const char *line, size_t length)
{
    Client *client = &clients[(unsigned char)line[line[0] == '-' && length > 1] % CLIENTS];
    Packet packet;
    if (line[0] == '<') {
        if (reply_parse(&packet, line + 1, length - 1) == PACKET_OK)
            mirror_hear(misled, &packet);
        require_clean(misled->title);
    } else if (line[0] == '~') {
        hall->now += PAUSE_MS;
    } else if (line[0] == '-') {
        if (client->guest)
            client->guest->dismissed = true;
    } else {
        if (!client->guest)
            *client = (Client){hall_greet(hall, -1), xcalloc(1, sizeof *client->mirror)};
        if (!client->guest->dismissed)
            hall_hear(hall, client->guest, line + 1, length - 1);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static LevelFile *level;
    if (!level)
        level = level_file_load("tests/compat/pack-1/more/pair.ini", &(Diagnostics){0});
    REQUIRE(level);

    Hall hall = {.stock = {&level, 1}, .limits = USUAL_LIMITS};
    hall.limits.rooms = 2;
    Client clients[CLIENTS] = {0}, misled = {.mirror = xcalloc(1, sizeof *misled.mirror)};
    for (size_t at = 0, length; at < size; at += length + 1) {
        const uint8_t *newline = memchr(data + at, '\n', size - at);
        length = newline ? (size_t)(newline - data) - at : size - at;
        if (length > 0 && length < MAX_PACKET)
            act(&hall, clients, misled.mirror, (const char *)data + at, length);
        settle(&hall, clients);
    }
    hall_close(&hall);
    for (int i = 0; i < CLIENTS; i++)
        disconnect(&clients[i]);
    disconnect(&misled);
    return 0;
}

#include "net/server/server.h"

#include "net/server/ballot.h"
#include "net/server/requests.h"

static int64_t timeout_ms(const Server *server)
{
    return server->limits.timeout * INT64_C(1000);
}

Client *server_accept(Server *server, int fd)
{
    Client *client = xcalloc(1, sizeof *client);
    client->channel.fd = fd;
    client->total_backlog = &server->backlog;
    client->deadline = server->now + sooner(GREETING_MS, timeout_ms(server));
    client->rate_used_until_us = (server->now - BURST_MS) * 1000;
    *APPEND(server->clients, server->client_count) = client;
    if (server->client_count > server->limits.clients)
        client_disconnect(client, "full", "the server has all the clients that it can take");
    return client;
}

int64_t server_ready_at(const Client *client)
{
    return client->channel.out.length > PAUSE_BACKLOG ? NEVER : client->rate_used_until_us / 1000;
}

static void charge(const Server *server, Client *client, int cost)
{
    int64_t earliest = (server->now - BURST_MS) * 1000;
    if (client->rate_used_until_us < earliest)
        client->rate_used_until_us = earliest;
    client->rate_used_until_us += cost * INT64_C(1000000) / server->limits.rate;
}

void server_receive(Server *server, Client *client, const char *line, size_t length)
{
    Packet packet;
    PacketStatus status = request_parse(&packet, line, length);
    charge(server, client, status == PACKET_OK ? request_cost(packet.verb) : 1);
    if (status == PACKET_BLANK)
        return;
    /* Disconnect at once, so that a web page cannot send requests after an HTTP header. */
    if (!client->name[0] && (status != PACKET_OK || packet.verb > ASK_HELLO))
        client_disconnect(client, "syntax", "this is an isyou server: begin with hello 1 NAME");
    else if (status == PACKET_UNKNOWN)
        client_strike(client, "syntax", "there is no such request");
    else if (status == PACKET_MALFORMED)
        client_strike(client, "syntax", "that request has the wrong fields");
    else
        request_serve(server, client, &packet);
    if (client->name[0])
        client->deadline = server->now + timeout_ms(server);
}

static int64_t expire_clients(Server *server)
{
    int64_t due = NEVER;
    int kept = 0;
    for (int i = 0; i < server->client_count; i++) {
        Client *client = server->clients[i];
        if (server->now >= client->deadline)
            client_disconnect(client, "silent", "nothing was heard from you for too long");
        if (client->lagging && !client->channel.out.length) {
            room_show(client->room, client);
            ballot_show(client->room, client);
        }
        if (!client->dismissed) {
            due = sooner(due, client->deadline);
            server->clients[kept++] = client;
            continue;
        }
        if (client->room)
            room_hold(client->room, client, server->now + server->limits.hold * INT64_C(1000));
        client_flush(client);
        client_free(client);
    }
    server->client_count = kept;
    return due;
}

static int64_t expire_seats(Room *room, int64_t now)
{
    int64_t due = NEVER;
    for (int seat = 0; seat < room->seat_count; seat++) {
        if (room->seats[seat].state != SEAT_HELD)
            continue;
        if (now >= room->seats[seat].held_until)
            room_vacate(room, seat);
        else
            due = sooner(due, room->seats[seat].held_until);
    }
    return due;
}

int64_t server_expire(Server *server)
{
    int64_t due = expire_clients(server);
    int kept = 0;
    for (int i = 0; i < server->room_count; i++) {
        Room *room = server->rooms[i];
        due = sooner(due, expire_seats(room, server->now));
        due = sooner(due, ballot_review(room, server->now));
        if (room_players(room))
            server->rooms[kept++] = room;
        else
            room_free(room);
    }
    server->room_count = kept;
    return due;
}

bool server_search(Server *server)
{
    Room *chosen = NULL;
    for (int i = 0; i < server->room_count; i++) {
        Room *room = server->rooms[i];
        if (room->outlook == OUTLOOK_SEARCHING && (!chosen || room->id == server->forecast.room))
            chosen = room;
    }
    if (chosen)
        forecast_advance(&server->forecast, chosen);
    else
        forecast_stop(&server->forecast);
    return chosen != NULL;
}

void server_close(Server *server)
{
    for (int i = 0; i < server->client_count; i++)
        client_disconnect(server->clients[i], "closing", "the host has stopped the server");
    for (int i = 0; i < server->room_count; i++)
        room_free(server->rooms[i]);
    for (int i = 0; i < server->client_count; i++) {
        client_flush(server->clients[i]);
        client_free(server->clients[i]);
    }
    forecast_stop(&server->forecast);
    free(server->clients);
    free(server->rooms);
}

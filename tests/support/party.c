#include "support/party.h"

#include <string.h>

#include "support/fuzz.h"

Party *party_new(const char *const *levels)
{
    Party *party = xcalloc(1, sizeof *party);
    LevelSet *level_set = &party->server.level_set;
    party->server.limits = USUAL_LIMITS;
    for (; *levels; levels++) {
        Diagnostics diagnostics = {0};
        LevelFile *file = level_file_parse(*levels, strlen(*levels), &diagnostics);
        diagnostics_print(&diagnostics, "level", SEVERITY_ERROR, stderr);
        diagnostics_free(&diagnostics);
        REQUIRE(file);
        *APPEND(level_set->files, level_set->count) = file;
    }
    return party;
}

void party_free(Party *party)
{
    server_close(&party->server);
    REQUIRE(party->server.backlog == 0);
    for (int i = 0; i < party->server.level_set.count; i++)
        level_file_free(party->server.level_set.files[i]);
    free(party->server.level_set.files);
    for (int who = 0; who < PARTY_SIZE; who++) {
        mirror_free(&party->mirrors[who]);
        buffer_free(&party->heard[who]);
    }
    free(party);
}

static void deliver(Party *party, int who)
{
    Buffer *out = &party->clients[who]->channel.out;
    buffer_puts(&party->heard[who], buffer_text(out));
    for (char *line = out->data, *end; line && (end = strchr(line, '\n')); line = end + 1) {
        Packet reply;
        *end = '\0';
        require_clean(line);
        REQUIRE(reply_parse(&reply, line, strlen(line)) == PACKET_OK);
        mirror_apply(&party->mirrors[who], &reply);
        REQUIRE(!party->mirrors[who].diverged);
    }
    REQUIRE(!party->mirrors[who].mid_turn);
    party->server.backlog -= out->length;
    buffer_free(out);
}

static bool is_connected(const Server *server, const Client *client)
{
    for (int i = 0; i < server->client_count; i++)
        if (server->clients[i] == client)
            return true;
    return false;
}

/* Twice, since tidying frees a dismissed client with whatever it had not been sent. */
static void settle(Party *party)
{
    for (int who = 0; who < PARTY_SIZE; who++) {
        buffer_truncate(&party->heard[who], 0);
        if (party->clients[who])
            deliver(party, who);
    }
    server_expire(&party->server);
    for (int who = 0; who < PARTY_SIZE; who++) {
        if (!is_connected(&party->server, party->clients[who]))
            party->clients[who] = NULL;
        if (party->clients[who])
            deliver(party, who);
    }
}

void party_send_bytes(Party *party, int who, const char *line, size_t length)
{
    if (!party->clients[who]) {
        party->clients[who] = server_accept(&party->server, -1);
        mirror_free(&party->mirrors[who]);
    }
    if (!party->clients[who]->dismissed)
        server_receive(&party->server, party->clients[who], line, length);
    settle(party);
}

void party_send(Party *party, int who, const char *format, ...)
{
    Buffer line = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&line, format, arguments);
    va_end(arguments);
    party_send_bytes(party, who, buffer_text(&line), line.length);
    buffer_free(&line);
}

void party_drop(Party *party, int who)
{
    if (party->clients[who])
        party->clients[who]->dismissed = true;
    settle(party);
}

void party_wait(Party *party, int milliseconds)
{
    party->server.now += milliseconds;
    settle(party);
}

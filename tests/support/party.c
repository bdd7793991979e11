#include "support/party.h"

#include <string.h>

#include "support/fuzz.h"

Party *party_new(const char *const *levels)
{
    Party *party = xcalloc(1, sizeof *party);
    Stock *stock = &party->hall.stock;
    party->hall.limits = USUAL_LIMITS;
    for (; *levels; levels++) {
        Diagnostics diagnostics = {0};
        LevelFile *file = level_file_parse(*levels, strlen(*levels), &diagnostics);
        diagnostics_print(&diagnostics, "level", SEVERITY_ERROR, stderr);
        diagnostics_free(&diagnostics);
        REQUIRE(file);
        *APPEND(stock->files, stock->count) = file;
    }
    return party;
}

void party_free(Party *party)
{
    hall_close(&party->hall);
    REQUIRE(party->hall.backlog == 0);
    for (int i = 0; i < party->hall.stock.count; i++)
        level_file_free(party->hall.stock.files[i]);
    free(party->hall.stock.files);
    for (int who = 0; who < PARTY_SIZE; who++) {
        mirror_free(&party->mirrors[who]);
        buffer_free(&party->heard[who]);
    }
    free(party);
}

static void deliver(Party *party, int who)
{
    Buffer *out = &party->guests[who]->link.out;
    buffer_puts(&party->heard[who], buffer_text(out));
    for (char *line = out->data, *end; line && (end = strchr(line, '\n')); line = end + 1) {
        Packet reply;
        *end = '\0';
        require_clean(line);
        REQUIRE(reply_parse(&reply, line, strlen(line)) == PACKET_OK);
        mirror_hear(&party->mirrors[who], &reply);
        REQUIRE(!party->mirrors[who].diverged);
    }
    REQUIRE(!party->mirrors[who].torn);
    party->hall.backlog -= out->length;
    buffer_free(out);
}

static bool is_connected(const Hall *hall, const Guest *guest)
{
    for (int i = 0; i < hall->guest_count; i++)
        if (hall->guests[i] == guest)
            return true;
    return false;
}

/* Twice, since tidying frees a dismissed guest with whatever it had not been sent. */
static void settle(Party *party)
{
    for (int who = 0; who < PARTY_SIZE; who++) {
        buffer_truncate(&party->heard[who], 0);
        if (party->guests[who])
            deliver(party, who);
    }
    hall_tidy(&party->hall);
    for (int who = 0; who < PARTY_SIZE; who++) {
        if (!is_connected(&party->hall, party->guests[who]))
            party->guests[who] = NULL;
        if (party->guests[who])
            deliver(party, who);
    }
}

void party_send_bytes(Party *party, int who, const char *line, size_t length)
{
    if (!party->guests[who]) {
        party->guests[who] = hall_greet(&party->hall, -1);
        mirror_free(&party->mirrors[who]);
    }
    if (!party->guests[who]->dismissed)
        hall_hear(&party->hall, party->guests[who], line, length);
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
    if (party->guests[who])
        party->guests[who]->dismissed = true;
    settle(party);
}

void party_wait(Party *party, int milliseconds)
{
    party->hall.now += milliseconds;
    settle(party);
}

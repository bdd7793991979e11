/* Requests from several clients at once. A line's first byte says who sends the rest of it, or
 * what else happens. tests/support/party.c checks every reply and every client's hash. */
#include <string.h>

#include "support/fuzz.h"
#include "support/party.h"

#define LEGEND                                                                                     \
    "[legend]\n1 = spawn1\n2 = spawn2\n3 = spawn3\nF = text_flag\n= = text_is\n! = text_win\n"     \
    "f = flag\nR = text_rock\nr = rock\nM = text_move\nN = text_noundo\n[map]\n"

static const char *const LEVELS[] = {
    LEGEND "1....f.\n.R=M.r.\n2....f.\nF=!....\n",
    LEGEND "1....f\n2...N.\n3....f\nF=!R=.\n",
    "[level]\nrules = kitchen\n[legend]\ny = floor_you, egg\nw = floor_win\n[map]\ny.w\n",
    NULL,
};

static void act(Party *party, const char *line, size_t length)
{
    int who = (unsigned char)line[0] % 8 % PARTY_SIZE;
    if (line[0] == '.') {
        party_wait(party, 25000);
        server_search(&party->server);
    } else if (length == 2 && line[1] == '-') {
        party_drop(party, who);
    } else if (length == 2 && line[1] == '+' &&
               party->server.room_count) { /* none could guess it */
        party_send(party, who, "resume %s", party->server.rooms[0]->seats[who].token);
    } else {
        party_send_bytes(party, who, line + 1, length - 1);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Party *party = party_new(LEVELS);
    party->server.limits.rooms = 3;
    for (const char *line = (const char *)data, *end = line + size; line < end;) {
        const char *newline = memchr(line, '\n', (size_t)(end - line));
        size_t length = (size_t)((newline ? newline : end) - line);
        if (length)
            act(party, line, length);
        line += length + (newline != NULL);
    }
    party_free(party);
    return 0;
}

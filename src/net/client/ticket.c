#include "net/client/ticket.h"

#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>
#include <zlib.h>

#include "store/places.h"
#include "util/file.h"
#include "util/text.h"

#define HEADER "isyou-seat 1 "

enum { MAX_NAMESAKES = 16 };

static void keep_token(Ticket *ticket, const char *text)
{
    bool valid = strspn(text, "0123456789abcdef") == TOKEN_LENGTH;
    snprintf(ticket->token, sizeof ticket->token, "%.*s", valid ? TOKEN_LENGTH : 0, text);
}

static void claim(Ticket *ticket, const char *path)
{
    int fd = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    if (fd < 0)
        return;
    if (flock(fd, LOCK_EX | LOCK_NB)) {
        close(fd);
        return;
    }
    *ticket = (Ticket){.path = xstrdup(path), .fd = fd};
    char text[sizeof HEADER + TOKEN_LENGTH] = "";
    if (read(fd, text, sizeof text - 1) > 0 && text_starts_with(text, HEADER))
        keep_token(ticket, text + strlen(HEADER));
}

void ticket_open(Ticket *ticket, const char *server, const char *name)
{
    char *state = state_folder();
    if (!state)
        return;
    char *folder = path_join(state, "seats");
    unsigned long where = crc32(0, (const Bytef *)server, (uInt)strlen(server));
    for (int i = 1; i <= MAX_NAMESAKES && !ticket->path && !folder_make_private(folder); i++) {
        char *path = xprintf("%s/%s-%08lx-%d", folder, name, where, i);
        claim(ticket, path);
        free(path);
    }
    free(folder);
    free(state);
}

/* In place, since the lock is on this very file. If that fails, the process still has the token. */
void ticket_set(Ticket *ticket, const char *token)
{
    keep_token(ticket, token);
    if (ticket->path && !ftruncate(ticket->fd, 0) && lseek(ticket->fd, 0, SEEK_SET) == 0 &&
        ticket->token[0])
        dprintf(ticket->fd, HEADER "%s\n", ticket->token);
}

void ticket_close(Ticket *ticket)
{
    if (!ticket->path)
        return;
    if (!ticket->token[0])
        unlink(ticket->path);
    close(ticket->fd);
    free(ticket->path);
}

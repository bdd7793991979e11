#include "net/client/seat_token.h"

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

enum { MAX_TOKEN_FILES = 16 };

static void keep_token(SeatToken *seat_token, const char *text)
{
    bool valid = strspn(text, "0123456789abcdef") == TOKEN_LENGTH;
    snprintf(seat_token->token, sizeof seat_token->token, "%.*s", valid ? TOKEN_LENGTH : 0, text);
}

static void claim(SeatToken *seat_token, const char *path)
{
    int fd = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    if (fd < 0)
        return;
    if (flock(fd, LOCK_EX | LOCK_NB)) {
        close(fd);
        return;
    }
    *seat_token = (SeatToken){.path = xstrdup(path), .fd = fd};
    char text[sizeof HEADER + TOKEN_LENGTH] = "";
    if (read(fd, text, sizeof text - 1) > 0 && text_starts_with(text, HEADER))
        keep_token(seat_token, text + strlen(HEADER));
}

void seat_token_open(SeatToken *seat_token, const char *server, const char *name)
{
    char *state = state_folder();
    if (!state)
        return;
    char *folder = path_join(state, "seats");
    unsigned long where = crc32(0, (const Bytef *)server, (uInt)strlen(server));
    for (int i = 1; i <= MAX_TOKEN_FILES && !seat_token->path && !folder_make_private(folder);
         i++) {
        char *path = xprintf("%s/%s-%08lx-%d", folder, name, where, i);
        claim(seat_token, path);
        free(path);
    }
    free(folder);
    free(state);
}

/* In place, since the lock is on this very file. If that fails, the process still has the token. */
void seat_token_set(SeatToken *seat_token, const char *token)
{
    keep_token(seat_token, token);
    if (seat_token->path && !ftruncate(seat_token->fd, 0) &&
        lseek(seat_token->fd, 0, SEEK_SET) == 0 && seat_token->token[0])
        dprintf(seat_token->fd, HEADER "%s\n", seat_token->token);
}

void seat_token_close(SeatToken *seat_token)
{
    if (!seat_token->path)
        return;
    if (!seat_token->token[0])
        unlink(seat_token->path);
    close(seat_token->fd);
    free(seat_token->path);
}

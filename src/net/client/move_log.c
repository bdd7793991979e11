#include "net/client/move_log.h"

#include <errno.h>
#include <string.h>
#include <time.h>

#include "store/places.h"
#include "util/file.h"

/* Returns 0 or an errno value. */
static int usual_path(const Mirror *mirror, Buffer *path)
{
    char *state = state_folder(), when[32];
    if (!state)
        return ENOENT;
    buffer_printf(path, "%s/logs", state);
    free(state);
    int error = folder_make_private(buffer_text(path));
    time_t now = time(NULL);
    strftime(when, sizeof when, "%Y%m%d-%H%M%S", localtime(&now));
    buffer_printf(path, "/%s-room%u.moves", when, mirror->room);
    return error;
}

void move_log_save(MessageSink sink, const Mirror *mirror, const char *moves, const char *path)
{
    Buffer text = {0}, where = {0};
    buffer_printf(&text, "# isyou move log 1\n# level: %s\n# players: ", mirror->title);
    for (int seat = 1; seat <= mirror->seat_count; seat++)
        buffer_printf(&text, "%s%s", seat > 1 ? ", " : "", mirror_name(mirror, seat));
    buffer_printf(&text, "\n%s\n", moves);

    int error = 0;
    if (path)
        buffer_puts(&where, path);
    else
        error = usual_path(mirror, &where);
    if (!error)
        error = file_write_atomic(buffer_text(&where), text.data, text.length);
    if (error)
        say(sink, INK_BAD, "Cannot save %s: %s", buffer_text(&where), strerror(error));
    else
        say(sink, INK_GOOD, "Saved %s", buffer_text(&where));
    buffer_free(&text);
    buffer_free(&where);
}

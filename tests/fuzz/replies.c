/* What a server might say to a client: whatever it is can be mirrored, drawn and told. */
#include <string.h>

#include "net/client/announce.h"
#include "net/client/directory.h"
#include "play/narrate.h"
#include "play/transcript.h"
#include "support/fuzz.h"
#include "view/board_page.h"

static void check_sentence(void *unused, Ink ink, const char *sentence)
{
    (void)unused, (void)ink;
    require_clean(sentence);
}

static const MessageSink SINK = {check_sentence, NULL};

static void show(const Mirror *mirror)
{
    static Effects effects;
    const Scene *scene = &mirror->scene;
    narrate_steps(SINK, scene, mirror->events, mirror->event_count);
    narrate_events(SINK, scene, mirror->events, mirror->event_count);

    Buffer text = {0};
    transcript_grid(&text, scene);
    transcript_rows(&text, scene);
    transcript_rules(&text, scene);
    verdict_format(&text, scene, &mirror->facts, mirror->status);
    announce_players(&text, mirror);
    buffer_free(&text);

    Canvas canvas = {.depth = DEPTH_256, .unicode = true};
    canvas_resize(&canvas, 80, 24);
    effects_start(&effects, NULL, scene, mirror->events, mirror->event_count, false, 0);
    effects_advance(&effects, 30);
    board_page_draw(&(Ui){.canvas = &canvas},
                    &(BoardPage){.title = mirror->title, .effects = &effects}, scene, &(Camera){0});
    canvas_free(&canvas);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Mirror *mirror = xcalloc(1, sizeof *mirror);
    Directory directory = {0};
    const char *line = (const char *)data, *end = line + size, *newline;
    for (; line < end && (newline = memchr(line, '\n', (size_t)(end - line))); line = newline + 1) {
        Packet reply;
        if (reply_parse(&reply, line, (size_t)(newline - line)) != PACKET_OK)
            continue;
        announce_before(SINK, mirror, &reply);
        mirror_apply(mirror, &reply);
        announce_after(SINK, mirror, &reply);
        directory_apply(&directory, &reply);
    }
    if (mirror->room)
        show(mirror);
    directory_free(&directory);
    mirror_free(mirror);
    free(mirror);
    return 0;
}

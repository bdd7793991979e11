/* Stored rooms: a good one is written back as the same room, and no other makes one. */
#include <string.h>

#include "net/server/room_file.h"
#include "support/fuzz.h"

static const char LEVEL[] = "[level]\nname = Pair\n[legend]\n1 = spawn1\n2 = spawn2\n"
                            "F = text_flag\n= = text_is\n! = text_win\nf = flag\n"
                            "[map]\n1....f\n2....f\nF=!...\n";

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Diagnostics diagnostics = {0};
    LevelFile *file = level_file_parse(LEVEL, strlen(LEVEL), &diagnostics);
    REQUIRE(file);
    LevelSet level_set = {&file, 1};
    Buffer text = {0};
    buffer_add(&text, data, size);
    Room *room, *again;
    bool good = room_file_parse(&room, 1, &level_set, &text, 0) == ROOM_FILE_GOOD;
    REQUIRE(good == (room != NULL));
    if (room) {
        buffer_truncate(&text, 0);
        room_file_header(&text, room);
        room_file_seats(&text, room);
        room_file_moves(&text, room, 0);
        REQUIRE(room_file_parse(&again, 1, &level_set, &text, 0) == ROOM_FILE_GOOD);
        REQUIRE(again->feed.hash == room->feed.hash && room_players(again) == room_players(room));
        room_free(again);
        room_free(room);
    }
    buffer_free(&text);
    level_file_free(file);
    diagnostics_free(&diagnostics);
    return 0;
}

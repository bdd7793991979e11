/* Saves: a good one is written back as the same moves, and any other is left empty. */
#include "store/save.h"

#include <string.h>

#include "support/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Save save = {0}, again = {0};
    if (save_parse(&save, data, size) != SAVE_GOOD) {
        REQUIRE(save.moves.count == 0);
        return 0;
    }
    Buffer text = {0};
    save_format(&text, &save);
    REQUIRE(save_parse(&again, text.data, text.length) == SAVE_GOOD);
    REQUIRE(again.board == save.board && again.moves.count == save.moves.count);
    REQUIRE(!save.moves.count ||
            !memcmp(again.moves.moves, save.moves.moves, (size_t)save.moves.count * sizeof(Move)));
    buffer_free(&text);
    save_free(&save);
    save_free(&again);
    return 0;
}

/* Share codes: any digits are refused with a reason, or hold text whose own code holds the same. */
#include "format/share.h"

#include <string.h>

#include "support/fuzz.h"

static LevelFile *open_code(const char *code)
{
    Buffer text = {0};
    Diagnostics diagnostics = {0};
    LevelFile *file = NULL;
    if (share_decode(code, &text, &diagnostics))
        file = level_file_parse(buffer_text(&text), text.length, &diagnostics);
    REQUIRE(file || diagnostics.errors);
    diagnostics_free(&diagnostics);
    buffer_free(&text);
    return file;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *code = xprintf("isyou1-%.*s", (int)size, size ? (const char *)data : "");
    LevelFile *file = open_code(code);
    char *again = file ? share_encode(file, true) : NULL;
    if (again) {
        LevelFile *copy = open_code(again);
        REQUIRE(copy && copy->level.width == file->level.width &&
                strcmp(copy->solution, file->solution) == 0);
        level_file_free(copy);
    }
    level_file_free(file);
    free(again);
    free(code);
    return 0;
}

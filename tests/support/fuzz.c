#include "support/fuzz.h"

#include "util/utf8.h"

void require_clean(const char *text)
{
    while (*text)
        REQUIRE(rune_is_printable(utf8_next(&text)));
}

void require_explained(bool accepted, Diagnostics *diagnostics)
{
    REQUIRE(accepted == (diagnostics->errors == 0));
    for (int i = 0; i < diagnostics->count; i++)
        require_clean(diagnostics->items[i].message);
    diagnostics_free(diagnostics);
}

void require_loadable(Draft *draft)
{
    if (!draft)
        return;
    Buffer text = {0};
    Diagnostics diagnostics = {0};
    draft_write(&text, draft);
    LevelFile *file = level_file_parse(text.data, text.length, &diagnostics);
    diagnostics_print(&diagnostics, "written", SEVERITY_ERROR, stderr);
    REQUIRE(file);
    level_file_free(file);
    diagnostics_free(&diagnostics);
    buffer_free(&text);
    draft_free(draft);
}

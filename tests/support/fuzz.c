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

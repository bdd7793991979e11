#include "support/fuzz.h"

#include <string.h>

#include "format/thing.h"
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

static char *cell_text(const Draft *draft, int cell)
{
    Thing things[MAX_STACK];
    Buffer text = {0};
    for (int i = stack_things(&draft->stacks, draft->grid.cells[cell], things); i-- > 0;) {
        tagged_format(&text, &draft->lexicon, &draft->tags, things[i]);
        buffer_putc(&text, ',');
    }
    return buffer_take(&text);
}

void require_faithful(const Draft *draft)
{
    if (!draft)
        return;
    Buffer text = {0};
    Diagnostics diagnostics = {0};
    draft_write(&text, draft);
    Draft *again = draft_parse(text.data, text.length, &diagnostics);
    diagnostics_print(&diagnostics, "written", SEVERITY_ERROR, stderr);
    REQUIRE(again && keys_equal(&again->keys, &draft->keys));
    REQUIRE(again->grid.width == draft->grid.width && again->grid.height == draft->grid.height);
    for (int i = 0; i < draft->grid.width * draft->grid.height; i++) {
        char *ours = cell_text(draft, i), *theirs = cell_text(again, i);
        REQUIRE(strcmp(ours, theirs) == 0);
        free(ours);
        free(theirs);
    }
    draft_free(again);
    diagnostics_free(&diagnostics);
    buffer_free(&text);
}

/* The level writer: whatever style a file is in, changes to it read back as they were made. */
#include "support/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Diagnostics diagnostics = {0};
    Draft *draft = draft_parse(data, size, &diagnostics);
    require_explained(draft != NULL, &diagnostics);
    if (!draft)
        return 0;
    require_faithful(draft);

    Grid grid =
        grid_part(&draft->grid, (int)(size % 3) - 1, 0, 1 + (int)(size % 7), 1 + (int)(size % 5));
    grid_free(&draft->grid);
    draft->grid = grid;
    grid.cells[0] = stack_push(&draft->stacks, EMPTY_STACK, (Thing){.kind = object_kind(N_EGG)});
    draft->pruned = size % 2;
    keys_set(&draft->keys, "name", "\"A\" ; b");
    keys_set(&draft->keys, "author", "C");
    keys_set(&draft->keys, "solution", "");
    require_faithful(draft);
    draft_free(draft);
    return 0;
}

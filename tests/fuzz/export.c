/* Exporting a level file: it fails with a reason, or writes files that import at the same size. */
#include "import/export.h"

#include "import/original.h"
#include "support/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Diagnostics diagnostics = {0};
    LevelFile *file = level_file_parse(data, size, &diagnostics);
    Exported exported;
    if (file && export_level(&exported, file, NULL, 0, &diagnostics)) {
        Details details;
        details_parse(&details, exported.details.data, exported.details.length);
        Draft *draft =
            original_parse(exported.tiles.data, exported.tiles.length, &details, &diagnostics);
        REQUIRE(draft && draft->grid.width == file->level.width &&
                draft->grid.height == file->level.height);
        draft_free(draft);
        details_free(&details);
        exported_free(&exported);
    } else {
        REQUIRE(diagnostics.errors);
    }
    level_file_free(file);
    diagnostics_free(&diagnostics);
    return 0;
}

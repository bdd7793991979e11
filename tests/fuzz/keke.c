/* The Keke competition's level sets. */
#include "import/keke.h"

#include <string.h>

#include "support/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Diagnostics diagnostics = {0};
    KekeSet *set = keke_parse(data, size, &diagnostics);
    require_explained(set != NULL, &diagnostics);
    if (!set)
        return 0;
    for (int i = 0; i < keke_count(set); i++) {
        const char *id = keke_id(set, i);
        require_clean(id);
        REQUIRE(id[0] && id[0] != '.' && !strchr(id, '/'));
        Draft *draft = keke_level(set, i, &diagnostics);
        require_explained(draft != NULL, &diagnostics);
        require_faithful(draft);
        draft_free(draft);
    }
    keke_free(set);
    return 0;
}

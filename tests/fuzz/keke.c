/* The Keke competition's level sets. */
#include "import/keke.h"

#include <string.h>

#include "support/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Diagnostics diagnostics = {0};
    KekeSet *set = keke_parse(data, size, &diagnostics);
    require_explained(set != NULL, &diagnostics);
    for (int i = 0; set && i < keke_count(set); i++) {
        REQUIRE(*keke_id(set, i) && !strpbrk(keke_id(set, i), "/."));
        Draft *draft = keke_level(set, i, &diagnostics);
        require_explained(draft != NULL, &diagnostics);
        if (draft)
            require_faithful(draft);
        draft_free(draft);
    }
    keke_free(set);
    return 0;
}

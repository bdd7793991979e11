/* The original editor's files: a .l file, and from the first '[general]' on, its .ld. */
#include "import/original.h"

#include <string.h>

#include "support/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const char MARK[] = "[general]";
    size_t split = 0;
    while (split < size &&
           (size - split < strlen(MARK) || memcmp(data + split, MARK, strlen(MARK)) != 0))
        split++;
    Details details;
    details_parse(&details, data + split, size - split);
    Diagnostics diagnostics = {0};
    Draft *draft = original_parse(data, split, &details, &diagnostics);
    require_explained(draft != NULL, &diagnostics);
    if (draft)
        require_faithful(draft);
    draft_free(draft);
    details_free(&details);
    return 0;
}

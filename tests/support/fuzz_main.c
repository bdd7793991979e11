/* Without libFuzzer a target has no main(), so it gets this one, which replays its seeds. */
#include <string.h>

#include "support/fuzz.h"
#include "util/file.h"

int main(int count, char **words)
{
    (void)count;
    char *folder = path_join("tests/fuzz/seeds", path_base(words[0]));
    Listing seeds;
    folder_list(folder, &seeds);
    for (int i = 0; i < seeds.count; i++) {
        char *path = path_join(folder, seeds.names[i]);
        Buffer bytes = {0};
        REQUIRE(file_read(path, SIZE_MAX, &bytes) == 0);
        fprintf(stderr, "%s\n", path);

        /* Exactly as long as the seed, so that a sanitizer sees a read past its end. */
        uint8_t *data = memcpy(xmalloc(bytes.length), buffer_text(&bytes), bytes.length);
        LLVMFuzzerTestOneInput(data, bytes.length);
        free(data);
        buffer_free(&bytes);
        free(path);
    }
    printf("%d passed, 0 failed\n", seeds.count);
    REQUIRE(seeds.count > 0);
    listing_free(&seeds);
    free(folder);
    return 0;
}

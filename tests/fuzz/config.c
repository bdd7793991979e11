/* The config file: whatever it sets, writing that out and reading it back changes nothing. */
#include "store/config.h"

#include <string.h>

#include "support/fuzz.h"

static void rewrite(Buffer *out, const void *bytes, size_t size, bool must_be_sound)
{
    Config config;
    Diagnostics diagnostics = {0};
    config_parse(&config, bytes, size, &diagnostics);
    REQUIRE(!must_be_sound || !diagnostics.errors);
    require_explained(!diagnostics.errors, &diagnostics);
    config_format(out, &config);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Buffer once = {0}, twice = {0};
    rewrite(&once, data, size, false);
    rewrite(&twice, once.data, once.length, true);
    REQUIRE(strcmp(buffer_text(&once), buffer_text(&twice)) == 0);
    buffer_free(&once);
    buffer_free(&twice);
    return 0;
}

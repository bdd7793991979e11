/* The pack file's reader. */
#include "format/pack.h"

#include <string.h>

#include "support/fuzz.h"

#define FOLDER "tests/compat/pack-1"

static void require_sound(const Pack *pack)
{
    require_clean(pack->name);
    require_clean(pack->author);
    require_clean(pack->description);
    int next = 0;
    for (int i = 0; i < pack->world_count; i++) {
        require_clean(pack->worlds[i].name);
        require_clean(pack->worlds[i].description);
        REQUIRE(pack->worlds[i].first == next && pack->worlds[i].count > 0);
        next += pack->worlds[i].count;
    }
    REQUIRE(next > 0 && next == pack->level_count);
    for (int i = 0; i < pack_entry_count(pack); i++) {
        REQUIRE(!strstr(pack_entry(pack, i)->path, "/../"));
        REQUIRE(pack_entry(pack, i)->world < pack->world_count);
    }
    REQUIRE(!pack->start || pack_find(pack, pack->start));
    REQUIRE(!pack->first || pack_find(pack, pack->first));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Diagnostics diagnostics = {0};
    Pack *pack = pack_parse(FOLDER, data, size, &diagnostics);
    require_explained(pack != NULL, &diagnostics);
    if (pack)
        require_sound(pack);
    pack_free(pack);
    return 0;
}

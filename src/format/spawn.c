#include "format/spawn.h"

#include <strings.h>

bool spawn_parse(const char *text, Spawn *spawn)
{
    if (strncasecmp(text, "spawn", 5) != 0 || text[5] < '1' || text[5] >= '1' + MAX_SEATS)
        return false;
    const char *mark = text + 6;
    bool down = strcasecmp(mark, ":down") == 0;
    if (*mark && !down && strcasecmp(mark, ":right") != 0)
        return false;
    *spawn = (Spawn){.player = (Word)(N_PLAYER1 + text[5] - '1'), .down = down};
    return true;
}

Thing spawn_block(const Spawn *spawn, int index)
{
    const Kind kinds[SPAWN_BLOCKS] = {text_kind(spawn->player), text_kind(W_IS), text_kind(W_YOU),
                                      object_kind(spawn->player)};
    return (Thing){.kind = kinds[index]};
}

void spawn_cell(const Spawn *spawn, int index, int *x, int *y)
{
    *x = spawn->x + (spawn->down ? 0 : index);
    *y = spawn->y + (spawn->down ? index : 0);
}

#include "engine/level.h"

int level_seats(const Level *level)
{
    int seats = 0;
    for (int i = 0; i < level->thing_count; i++) {
        int seat = kind_word(level->things[i].kind) - N_PLAYER1 + 1;
        if (seat > seats && seat <= MAX_SEATS)
            seats = seat;
    }
    return seats;
}

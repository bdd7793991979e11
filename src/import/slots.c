#include "import/slots.h"

#include <stddef.h>

#define SPARE "text_default"

/* By the row and then the column of a slot's picture in the original editor's tile sheet. */
static const Slot SHEET[15][17] = {
    [0] = {[1] = {0, "baba"}, [2] = {1, "keke"}, [3] = {2, "rock"}, [4] = {3, "text_grass"}, [5] = {4, "tile"}, [6] = {5, "text_and"}, [7] = {6, "text_hide"}, [8] = {7, "text_follow"}, [9] = {8, "text_float"}, [10] = {9, "text_lonely"}, [11] = {10, "lava"}},
    [1] = {[0] = {11, "water"}, [1] = {12, "wall"}, [2] = {13, "text_empty"}, [3] = {14, "text_tile"}, [4] = {15, "text_weak"}, [5] = {16, "text_near"}, [6] = {17, "cloud"}, [7] = {18, "pillar"}, [8] = {19, "text_fungus"}, [9] = {20, "text_baba"}, [10] = {21, "text_keke"}, [11] = {22, "text_flag"}},
    [2] = {[0] = {23, "flag"}, [1] = {24, "ice"}, [2] = {25, "text_shift"}, [3] = {26, "rose"}, [4] = {27, "text_all"}, [5] = {28, "text_right"}, [6] = {29, "text_cloud"}, [7] = {30, "text_pillar"}, [8] = {31, "fungus"}, [9] = {32, "text_rock"}, [10] = {33, "text_lava"}, [11] = {34, "text_wall"}},
    [3] = {[0] = {35, "text_ice"}, [1] = {36, "text_is"}, [3] = {38, "text_more"}, [4] = {39, "text_safe"}, [5] = {40, "text_up"}, [6] = {41, "star"}, [7] = {37, "text_rose"}, [8] = {43, "text_fruit"}, [9] = {44, "text_water"}, [10] = {45, "text_win"}, [11] = {46, "text_push"}},
    [4] = {[0] = {47, "text_stop"}, [1] = {48, "text_move"}, [2] = {49, "text_best"}, [3] = {50, "text_tele"}, [4] = {51, "hand"}, [5] = {52, "text_left"}, [6] = {53, "text_star"}, [7] = {54, "text_red"}, [8] = {55, "fruit"}, [9] = {56, "text_melt"}, [10] = {57, "text_hot"}, [11] = {58, "text_you"}},
    [5] = {[0] = {59, "text_not"}, [1] = {60, "text_sink"}, [2] = {61, "love"}, [3] = {62, "door"}, [4] = {63, "text_hand"}, [5] = {64, "text_down"}, [6] = {65, "dust"}, [7] = {66, "text_flower"}, [8] = {67, "text_tree"}, [10] = {69, "text_defeat"}, [11] = {70, "skull"}},
    [6] = {[0] = {71, "grass"}, [1] = {72, "text_skull"}, [2] = {73, "text_love"}, [3] = {74, "text_door"}, [4] = {75, "text_text"}, [5] = {76, "text_sleep"}, [6] = {77, "text_dust"}, [7] = {78, "text_blue"}, [8] = {79, "tree"}, [9] = {80, "key"}, [10] = {81, "text_key"}, [11] = {82, "text_open"}},
    [7] = {[0] = {83, "text_shut"}, [1] = {84, "text_has"}, [2] = {85, "box"}, [3] = {86, "text_box"}, [4] = {87, "belt"}, [5] = {88, "text_make"}, [6] = {89, "text_fall"}, [7] = {90, "flower"}, [8] = {91, "text_fence"}, [9] = {92, "text_belt"}, [10] = {93, "me"}, [11] = {94, "text_me"}},
    [8] = {[2] = {95, "text_swap"}, [3] = {96, "text_pull"}, [4] = {97, "text_on"}, [6] = {98, "moon"}, [8] = {100, "fence"}},
    [9] = {[0] = {101, "hedge"}, [1] = {102, "text_hedge"}, [2] = {103, "text_level"}, [3] = {104, "text_orb"}, [4] = {105, "orb"}, [5] = {106, "text_bonus"}, [6] = {107, "text_moon"}, [7] = {108, "text_group"}, [8] = {109, "text_line"}, [9] = {110, "brick"}, [10] = {111, "text_brick"}, [11] = {112, "text_wonder"}},
    [10] = {[0] = {113, "text_eat"}, [1] = {114, "text_statue"}, [2] = {115, "statue"}, [5] = {150, "cursor"}, [6] = {119, "text_sad"}, [7] = {118, "text_fear"}, [8] = {117, "line"}, [9] = {116, "text_facing"}, [10] = {68, "ghost"}, [11] = {99, "text_ghost"}},
    [11] = {[0] = {42, "text_word"}},
    [12] = {[0] = {120, SPARE}, [1] = {121, SPARE}, [2] = {122, SPARE}, [3] = {123, SPARE}, [4] = {124, SPARE}, [5] = {125, SPARE}, [6] = {126, SPARE}, [7] = {127, SPARE}, [8] = {128, SPARE}, [9] = {129, SPARE}, [10] = {130, SPARE}, [11] = {131, SPARE}, [12] = {132, SPARE}},
    [13] = {[0] = {133, SPARE}, [1] = {134, SPARE}, [2] = {135, SPARE}, [3] = {136, SPARE}, [4] = {137, SPARE}, [5] = {138, SPARE}, [6] = {139, SPARE}, [7] = {140, SPARE}, [8] = {141, SPARE}, [9] = {142, SPARE}, [10] = {143, SPARE}, [11] = {144, SPARE}, [12] = {145, SPARE}, [13] = {146, SPARE}, [14] = {147, SPARE}, [15] = {148, SPARE}, [16] = {149, SPARE}},
    [14] = {[0] = {151, SPARE}, [1] = {152, SPARE}, [2] = {153, SPARE}, [3] = {154, SPARE}, [4] = {155, SPARE}},
};

const Slot *slot_at(unsigned column, unsigned row)
{
    if (row >= sizeof SHEET / sizeof *SHEET || column >= sizeof *SHEET / sizeof **SHEET)
        return NULL;
    return SHEET[row][column].name ? &SHEET[row][column] : NULL;
}

#include "import/original_names.h"

#include <string.h>

/* Each name has a space on both sides. */
static const char WORD_NAMES[] =
    " is has make write become eat fear follow mimic play you you2 3d select win stop push pull "
    "swap move auto chill shift tele defeat sink hot melt open shut weak boom float more word "
    "right up left down turn deturn fall fallright fallup fallleft nudgeright nudgeup nudgeleft "
    "nudgedown lockedright lockedup lockedleft lockeddown still sleep reverse hold phantom back "
    "revert safe broken power power2 power3 bonus end done hide best sad wonder party pet red "
    "orange yellow lime green cyan blue purple pink rosy brown white silver grey black lonely "
    "idle often seldom powered powered2 powered3 on near nextto facing facedby seeing without "
    "besideleft below besideright above feeling not and text empty level all group group2 "
    "group3 a b c d e f g h i j k l m n o p q r s t u v w x y z ab ba 0 1 2 3 4 5 6 7 8 9 sharp "
    "flat ";

static const char OBJECT_NAMES[] =
    " algae anni arrow baba badbad banana bat bed bee belt bird blob boat boba bog bolt bomb book "
    "bottle box brick bubble bucket bug burger cake car cart cash cat chair cheese circle cliff "
    "clock cloud cog crab crystal cup cursor dog donut door dot drink drum dust ear egg eye "
    "fence fire fish flag flower fofo foliage foot fort frog fruit fungi fungus gate gem ghost "
    "grass guitar hand hedge hihat house husk husks ice it jelly jiji keke key knight ladder "
    "lamp lava leaf lever lift lily line lizard lock love me mirror monitor monster moon nose "
    "orb pants paper pawn piano pillar pipe pixel pizza plane planet plank potato pumpkin reed "
    "ring road robot rock rocket rose rubble sax scissors seed shell shirt shovel sign skull "
    "spike sprout square star statue stick stump sun sword table teeth tile tower track train "
    "tree trees triangle trumpet turnip turtle ufo vase vine wall water what wind worm ";

static bool is_listed(const char *list, const char *name)
{
    for (const char *at = list; *name && (at = strstr(at + 1, name));)
        if (at[-1] == ' ' && at[strlen(name)] == ' ')
            return true;
    return false;
}

bool original_has_word(const char *name)
{
    return is_listed(WORD_NAMES, name);
}

bool original_has_object(const char *name)
{
    return is_listed(OBJECT_NAMES, name);
}

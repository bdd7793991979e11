/* What can stand between two rooms, or make up the last, and how each is built. Every obstacle has
 * a noun of its own, whose tile lies in the room before it or out of reach, so that each needs its
 * own change of the rules. */
#include <string.h>

#include "generate/blueprint.h"

enum { MAX_FIXED_RULES = 3 * MAX_AREAS + 3, RULE_LENGTH = 3 };

typedef struct Design Design;
typedef struct Obstacle Obstacle;

/* An obstacle as chosen for one room. */
typedef struct {
    const Obstacle *obstacle;
    Word noun, other;
    Area room, next;
    Doorway doorway;
} Stage;

struct Obstacle {
    const char *needs; /* words that must be allowed, between spaces */
    int changes;
    enum { ANYWHERE, FIRST_ONLY, LAST_ONLY } position;
    void (*build)(Design *design, const Stage *stage);
    Word property;     /* that the noun has at first */
    Word verb, object; /* of the rule to make; the object is another noun if it is W_NONE */
};

struct Design {
    Blueprint *plan;
    const char *words;
    Word player, goal;
    Word nouns[2 * MAX_AREAS + 2]; /* those taken */
    int noun_count;
    Stage stages[MAX_AREAS];
    int stage_count;
    Word fixed[MAX_FIXED_RULES][RULE_LENGTH]; /* the rules that lie out of reach */
    int fixed_count;
    int dish; /* the first of its two cells */
};

static const Word PLAYERS[] = {N_BABA, N_KEKE, N_ME, N_ROBOT, N_CRAB, N_BIRD};
static const Word GOALS[] = {N_FLAG, N_STAR, N_CAKE, N_LOVE, N_MOON, N_SUN};
static const Word SCENERY[] = {N_GRASS, N_FLOWER, N_TILE, N_LEAF};
static const Word THINGS[] = {N_ROCK,  N_BOX, N_HEDGE, N_FENCE, N_WATER,  N_LAVA,
                              N_SKULL, N_ICE, N_TREE,  N_CLOUD, N_PILLAR, N_FIRE,
                              N_DOOR,  N_KEY, N_COG,   N_BOLT,  N_JELLY,  N_GHOST,
                              N_BUG,   N_BAT, N_ORB,   N_FRUIT, N_SPIKE,  N_BOG};
static const Word FOODS[] = {N_TOMATO, N_CHEESE,   N_BREAD, N_CARROT, N_EGG,  N_FISH, N_LETTUCE,
                             N_MEAT,   N_MUSHROOM, N_ONION, N_PEPPER, N_CAKE, N_FRUIT};

#define ONE_OF(plan, array) (array)[blueprint_roll(plan, COUNT_OF(array))]

static Word new_noun(Design *design)
{
    Blueprint *plan = design->plan;
    plan->failed |= plan->rules == RULES_KITCHEN && design->noun_count == COUNT_OF(FOODS);
    while (!plan->failed) {
        Word noun = plan->rules == RULES_KITCHEN ? ONE_OF(plan, FOODS) : ONE_OF(plan, THINGS);
        int i = 0;
        while (i < design->noun_count && design->nouns[i] != noun)
            i++;
        if (i == design->noun_count)
            return design->nouns[design->noun_count++] = noun;
    }
    return W_NONE;
}

/* Parts that obstacles share */

static void walk(Design *design, Area within, int target)
{
    blueprint_add_task(design->plan, (Task){TASK_WALK, 0, target, within});
}

static void haul(Design *design, Area within, int piece, int target)
{
    blueprint_add_task(design->plan, (Task){TASK_HAUL, piece, target, within});
}

static int put_anywhere(Design *design, Area room, Kind kind)
{
    int cell = blueprint_pick_cell(design->plan, room);
    blueprint_put(design->plan, cell, kind);
    return cell;
}

/* Lays a thing a short way from `target`, and adds the task of pushing it there. */
static int put_to_haul(Design *design, Area room, Kind kind, int target)
{
    int cell = blueprint_pick_near(design->plan, room, target);
    blueprint_put(design->plan, cell, kind);
    haul(design, room, cell, target);
    return cell;
}

/* Lays a sentence with at least one of its words out of line. */
static void put_broken_rule(Design *design, Area room, Word subject, Word verb, Word object)
{
    Blueprint *plan = design->plan;
    const Word words[RULE_LENGTH] = {subject, verb, object};
    int step, first = blueprint_pick_line(plan, room, RULE_LENGTH, &step);
    int loose = 1 + blueprint_roll(plan, (1 << RULE_LENGTH) - 2); /* a bit for each word */
    for (int i = 0; i < RULE_LENGTH; i++) {
        if (loose >> i & 1)
            put_to_haul(design, room, text_kind(words[i]), first + i * step);
        else
            blueprint_put(plan, first + i * step, text_kind(words[i]));
    }
}

/* Adds the task of pushing the thing in `cell` one step aside from a line that runs by `step`. */
static void push_aside(Design *design, Area room, int cell, int step)
{
    Blueprint *plan = design->plan;
    int aside = step == 1 ? plan->width : 1;
    int target = blueprint_roll(plan, 2) ? cell + aside : cell - aside;
    plan->failed |= !area_holds(plan, room, target);
    haul(design, room, cell, target);
}

static void put_barrier(Design *design, const Stage *stage)
{
    blueprint_fill(design->plan, stage->doorway.stretch, object_kind(stage->noun));
}

static void go_through(Design *design, const Stage *stage)
{
    walk(design, stage->room, stage->doorway.before);
    walk(design, stage->room, stage->doorway.gate);
    walk(design, stage->next, stage->doorway.beyond);
}

static void become(Design *design, const Stage *stage)
{
    int cell = put_anywhere(design, stage->next, object_kind(stage->other));
    blueprint_add_task(design->plan, (Task){TASK_BECOME, cell, 0, stage->next});
}

/* Obstacles */

static void build_gap(Design *design, const Stage *stage)
{
    blueprint_fill(design->plan, stage->doorway.stretch, 0);
    go_through(design, stage);
}

static void build_pushable(Design *design, const Stage *stage)
{
    put_barrier(design, stage);
    go_through(design, stage);
}

static void build_rule_to_break(Design *design, const Stage *stage)
{
    Blueprint *plan = design->plan;
    const Word words[RULE_LENGTH] = {stage->noun, W_IS, stage->obstacle->property};
    int step, first = blueprint_pick_line(plan, stage->room, RULE_LENGTH, &step);
    for (int i = 0; i < RULE_LENGTH; i++)
        blueprint_put(plan, first + i * step, text_kind(words[i]));
    plan->rule_tiles += RULE_LENGTH;
    int word = blueprint_roll(plan, RULE_LENGTH);
    push_aside(design, stage->room, first + word * step, step);
    build_pushable(design, stage);
}

static void build_rule_to_make(Design *design, const Stage *stage)
{
    const Obstacle *obstacle = stage->obstacle;
    put_broken_rule(design, stage->room, stage->noun, obstacle->verb,
                    obstacle->object ? obstacle->object : stage->other);
    build_pushable(design, stage);
}

static void build_lock(Design *design, const Stage *stage)
{
    put_broken_rule(design, stage->room, stage->other, W_IS, W_OPEN);
    put_to_haul(design, stage->room, object_kind(stage->other), stage->doorway.gate);
    build_pushable(design, stage);
}

static void build_new_player(Design *design, const Stage *stage)
{
    put_broken_rule(design, stage->room, stage->other, W_IS, W_YOU);
    become(design, stage);
}

static void put_floor(Design *design, int cell, Word floor)
{
    if (!design->plan->failed)
        design->plan->floors[cell] = (Thing){.kind = object_kind(floor)};
}

/* A player who pushed it off the tile would be caught there, so another food must take its place.
 * That breaks one rule and makes another. */
static void build_heavy(Design *design, const Stage *stage)
{
    int cell = put_anywhere(design, stage->room, object_kind(stage->noun));
    put_floor(design, cell, N_FLOOR_HEAVY);
    put_to_haul(design, stage->room, object_kind(stage->other), cell);
    build_pushable(design, stage);
}

/* Lays a bare floor tile, and adds the task of pushing a `noun` onto it. */
static void put_floor_to_fill(Design *design, Area room, Word floor, Word noun)
{
    int cell = blueprint_pick_cell(design->plan, room);
    put_floor(design, cell, floor);
    put_to_haul(design, room, object_kind(noun), cell);
}

static void build_new_cook(Design *design, const Stage *stage)
{
    put_floor_to_fill(design, stage->room, N_FLOOR_YOU, stage->other);
    become(design, stage);
}

/* Last rooms */

static void build_goal(Design *design, const Stage *stage)
{
    if (stage->obstacle->changes)
        put_broken_rule(design, stage->room, design->goal, W_IS, W_WIN);
    walk(design, stage->room, put_anywhere(design, stage->room, object_kind(design->goal)));
}

static void build_goal_to_make(Design *design, const Stage *stage)
{
    put_broken_rule(design, stage->room, stage->noun, W_IS, design->goal);
    walk(design, stage->room, put_anywhere(design, stage->room, object_kind(stage->noun)));
}

/* The dish is the goal beside the stage's noun, which a knife or something hot may have to mark. */
static void build_dish(Design *design, const Stage *stage)
{
    Blueprint *plan = design->plan;
    Word tool = stage->obstacle->object;
    uint8_t marks = tool == N_KNIFE ? MARK_CUT : tool ? MARK_COOKED : 0;
    int step, first = blueprint_pick_line(plan, stage->room, 2, &step);
    plan->failed |= step != 1;
    int moved = blueprint_roll(plan, 2), place = first + moved;
    blueprint_put(plan, first + !moved, object_kind(design->goal));
    for (int i = 0; i < 2 && !plan->failed; i++) {
        put_floor(design, design->dish + i, N_FLOOR_WIN);
        plan->things[design->dish + i] = i == moved
                                             ? (Thing){object_kind(stage->noun), .marks = marks}
                                             : (Thing){.kind = object_kind(design->goal)};
    }
    if (marks == MARK_COOKED)
        put_floor_to_fill(design, stage->room, tool, stage->other);
    if (!marks) {
        put_to_haul(design, stage->room, object_kind(stage->noun), place);
        return;
    }
    int at = put_anywhere(design, stage->room, object_kind(tool == N_KNIFE ? tool : stage->other));
    int food = put_to_haul(design, stage->room, object_kind(stage->noun), at);
    haul(design, stage->room, food, place);
}

static const Obstacle WORD_OBSTACLES[] = {
    {"", 0, .build = build_gap},
    {"push", 0, .build = build_pushable, .property = W_PUSH},
    {"", 1, .build = build_rule_to_break, .property = W_STOP},
    {"defeat", 1, .build = build_rule_to_break, .property = W_DEFEAT},
    {"hot melt", 1, .build = build_rule_to_break, .property = W_HOT},
    /* Anything spare could fill it, and in the first room nothing is. */
    {"sink", 1, .build = build_rule_to_break, .property = W_SINK, .position = FIRST_ONLY},
    {"", 1, .build = build_rule_to_make, W_STOP, W_IS},
    {"push", 1, .build = build_rule_to_make, W_STOP, W_IS, W_PUSH},
    {"weak", 1, .build = build_rule_to_make, W_STOP, W_IS, W_WEAK},
    {"swap", 1, .build = build_rule_to_make, W_STOP, W_IS, W_SWAP},
    {"boom", 1, .build = build_rule_to_make, W_STOP, W_IS, W_BOOM},
    {"broken", 1, .build = build_rule_to_make, W_STOP, W_IS, W_BROKEN},
    {"feel push", 1, .build = build_rule_to_make, W_STOP, W_FEEL, W_PUSH},
    {"defeat", 1, .build = build_rule_to_make, W_DEFEAT, W_IS},
    {"defeat become", 1, .build = build_rule_to_make, W_DEFEAT, W_BECOME},
    {"defeat float", 1, .build = build_rule_to_make, W_DEFEAT, W_IS, W_FLOAT},
    {"open shut push", 1, .build = build_lock, .property = W_STOP},
    /* The new player's name could be used to pass any later obstacle. */
    {"", 1, .build = build_new_player, .position = LAST_ONLY},
    {0}};

static const Obstacle WORD_ENDINGS[] = {{"", 0, .build = build_goal},
                                        {"", 1, .build = build_goal},
                                        {"", 1, .build = build_goal_to_make},
                                        {0}};

static const Obstacle KITCHEN_OBSTACLES[] = {
    {"", 0, .build = build_gap},
    {"", 0, .build = build_pushable},
    {"heavy", 2, .build = build_heavy},
    {"", 1, .build = build_new_cook, .position = LAST_ONLY},
    {0}};

static const Obstacle KITCHEN_ENDINGS[] = {{"", 0, .build = build_dish},
                                           {"knife", 0, .build = build_dish, .object = N_KNIFE},
                                           {"hot", 1, .build = build_dish, .object = N_FLOOR_HOT},
                                           {0}};

const char *obstacle_words(RulesetId rules)
{
    return rules == RULES_KITCHEN ? "you win heavy hot knife"
                                  : "is you win stop push defeat hot melt sink weak swap boom "
                                    "broken feel become float open shut";
}

/* Choosing */

bool words_include(const char *list, const char *words)
{
    static const char GAPS[] = ", ";
    for (size_t length; words += strspn(words, GAPS), (length = strcspn(words, GAPS));
         words += length) {
        const char *at = list + strspn(list, GAPS);
        while (*at && (strcspn(at, GAPS) != length || strncmp(at, words, length) != 0)) {
            at += strcspn(at, GAPS);
            at += strspn(at, GAPS);
        }
        if (!*at)
            return false;
    }
    return true;
}

static bool suits(const Design *design, const Obstacle *obstacle, int changes, int index)
{
    return obstacle->changes == changes && words_include(design->words, obstacle->needs) &&
           (obstacle->position != FIRST_ONLY || index == 0) &&
           (obstacle->position != LAST_ONLY || index == design->stage_count - 2);
}

static const Obstacle *choose(Design *design, const Obstacle *table, int changes, int index)
{
    const Obstacle *chosen = table;
    int seen = 0;
    for (; table->build; table++)
        if (suits(design, table, changes, index) && blueprint_roll(design->plan, ++seen) == 0)
            chosen = table;
    design->plan->failed |= seen == 0;
    return chosen;
}

/* Shares the changes out among the rooms, and adds up to two rooms that have none. Returns how
 * many rooms there are. */
static int share_changes(Blueprint *plan, int changes, int *shares)
{
    int count = blueprint_roll(plan, 3);
    for (; changes > 0; count++) {
        bool two = plan->rules == RULES_KITCHEN && changes >= 2 && blueprint_roll(plan, 3);
        int at = blueprint_roll(plan, count + 1);
        shares[count] = shares[at];
        shares[at] = 1 + two;
        changes -= shares[at];
    }
    return count;
}

static void choose_stages(Design *design, int changes)
{
    Blueprint *plan = design->plan;
    bool kitchen = plan->rules == RULES_KITCHEN;
    int shares[MAX_AREAS] = {0};
    design->stage_count = share_changes(plan, changes, shares);
    plan->failed |= design->stage_count == 0;
    for (int i = 0; i < design->stage_count && !plan->failed; i++) {
        Stage *stage = &design->stages[i];
        const Obstacle *table = kitchen ? KITCHEN_OBSTACLES : WORD_OBSTACLES;
        if (i == design->stage_count - 1)
            table = kitchen ? KITCHEN_ENDINGS : WORD_ENDINGS;
        stage->obstacle = choose(design, table, shares[i], i);
        stage->noun = new_noun(design);
        stage->other = new_noun(design);
    }
}

/* What lies out of reach */

static void fix_rule(Design *design, Word subject, Word object)
{
    Word *rule = design->fixed[design->fixed_count++];
    rule[0] = subject;
    rule[1] = W_IS;
    rule[2] = object;
}

static void list_fixed_rules(Design *design)
{
    bool melts = false;
    fix_rule(design, design->player, W_YOU);
    fix_rule(design, N_WALL, W_STOP);
    for (int i = 0; i < design->stage_count; i++) {
        const Stage *stage = &design->stages[i];
        const Obstacle *obstacle = stage->obstacle;
        melts |= obstacle->property == W_HOT;
        if (obstacle->property && obstacle->build != build_rule_to_break)
            fix_rule(design, stage->noun, obstacle->property);
        if (obstacle->build == build_lock) {
            fix_rule(design, stage->noun, W_SHUT);
            fix_rule(design, stage->other, W_PUSH);
        }
        if (obstacle->build == build_goal_to_make ||
            (obstacle->build == build_goal && !obstacle->changes))
            fix_rule(design, design->goal, W_WIN);
    }
    if (melts)
        fix_rule(design, design->player, W_MELT);
}

/* Walls off some rows at the top or bottom. Returns the first cell of those; `rest` is what is
 * left for the rooms. */
static int wall_off(Blueprint *plan, int rows, Area *rest)
{
    bool top = blueprint_roll(plan, 2);
    *rest = (Area){0, top ? rows + 1 : 0, plan->width, plan->height - rows - 1};
    plan->failed |= rest->height < 1;
    blueprint_fill(plan, (Area){0, top ? 0 : rest->height, plan->width, rows + 1},
                   object_kind(N_WALL));
    return top ? 0 : (rest->height + 1) * plan->width;
}

static Area put_fixed_rules(Design *design)
{
    Blueprint *plan = design->plan;
    list_fixed_rules(design);
    int across = (plan->width + 1) / (RULE_LENGTH + 1);
    Area rest;
    int first = wall_off(plan, (design->fixed_count + across - 1) / across, &rest);
    for (int i = 0; i < design->fixed_count; i++)
        for (int word = 0; word < RULE_LENGTH; word++)
            blueprint_put(plan,
                          first + i / across * plan->width + i % across * (RULE_LENGTH + 1) + word,
                          text_kind(design->fixed[i][word]));
    plan->rule_tiles += design->fixed_count * RULE_LENGTH;
    return rest;
}

static Area put_shelf(Design *design)
{
    Blueprint *plan = design->plan;
    Area rest;
    int first = wall_off(plan, 1, &rest);
    put_floor(design, first, N_FLOOR_YOU);
    blueprint_put(plan, first, object_kind(design->player));
    design->dish = first + 2 + blueprint_roll(plan, plan->width - 3);
    return rest;
}

/* Odd walls, and in the word game harmless scenery and perhaps its name. */
static void clutter(Design *design, const Stage *stage)
{
    Blueprint *plan = design->plan;
    int cells = stage->room.width * stage->room.height;
    for (int walls = blueprint_roll(plan, 1 + cells / 8); walls > 0; walls--)
        put_anywhere(design, stage->room, object_kind(N_WALL));
    if (plan->rules == RULES_KITCHEN)
        return;
    Word scenery = ONE_OF(plan, SCENERY);
    for (int count = blueprint_roll(plan, 1 + cells / 10); count > 0; count--)
        put_anywhere(design, stage->room, object_kind(scenery));
    if (blueprint_roll(plan, 4) == 0 && stage->obstacle->property != W_SINK)
        put_anywhere(design, stage->room, text_kind(scenery));
}

void blueprint_design(Blueprint *plan, uint64_t theme, int changes, const char *words)
{
    uint64_t rng = plan->rng;
    plan->rng = theme;
    bool kitchen = plan->rules == RULES_KITCHEN;
    Design design = {.plan = plan, .words = words};
    design.player = kitchen ? new_noun(&design) : ONE_OF(plan, PLAYERS);
    design.goal = kitchen ? new_noun(&design) : ONE_OF(plan, GOALS);
    choose_stages(&design, changes);
    plan->rng = rng;
    if (plan->failed)
        return;
    blueprint_cut_rooms(plan, kitchen ? put_shelf(&design) : put_fixed_rules(&design),
                        design.stage_count);
    for (int i = 0; i < design.stage_count && !plan->failed; i++) {
        Stage *stage = &design.stages[i];
        stage->room = plan->rooms[i];
        if (i < design.stage_count - 1) {
            stage->next = plan->rooms[i + 1];
            stage->doorway = blueprint_pick_doorway(plan, i);
        }
        stage->obstacle->build(&design, stage);
        if (i == 0)
            plan->start = put_anywhere(&design, stage->room, object_kind(design.player));
        clutter(&design, stage);
    }
}

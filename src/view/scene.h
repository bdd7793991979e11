/* A snapshot of all that is drawn of a game. It is plain data, so a client that runs no engine
 * can fill it too. All zeros is an empty one; it is large, so keep it off the stack. */
#ifndef VIEW_SCENE_H
#define VIEW_SCENE_H

#include "engine/game.h"
#include "format/appearance.h"
#include "format/rule_text.h"

/* What a piece on a map leads to. */
typedef enum {
    LINK_MARK_NONE,
    LINK_MARK_LOCKED,
    LINK_MARK_OPEN,
    LINK_MARK_WON,
    LINK_MARK_GATE
} LinkMark;

typedef struct {
    uint32_t serial; /* ties it to events; the newer is drawn on top of its equals */
    Kind kind;
    int16_t x, y; /* one that is off the board is not drawn */
    uint8_t facing, marks;
    Look look;
    uint16_t properties; /* see properties.h */
    uint8_t seats;       /* in co-op, a bit for each seat that moves it; 0 if all do */
    uint16_t tag;        /* as in Thing; play/links.h sets this and the next two */
    uint8_t link;        /* a LinkMark */
    char label[12];      /* a link's number, or a gate's price, as "14 wins"; may be empty */
} Piece;

/* One Win tile of a kitchen pattern. */
typedef struct {
    Kind kind; /* 0 while the tile is bare */
    uint8_t marks;
    int pattern, x, y;
} GoalTile;

enum { MAX_GOAL_TILES = 256 };

typedef struct {
    int width, height;
    int scroll_x, scroll_y; /* Facts.scroll_x and scroll_y */
    RulesetId ruleset;
    Lexicon lexicon;

    /* A name that is not empty is shown for playerN, on tiles and in rules. */
    char seat_names[MAX_SEATS][MAX_NAME + 1];
    Kind follow;                  /* the figure of the seat that is playing here; 0 for none */
    const Appearance *appearance; /* may be NULL */

    Piece *pieces; /* in any order */
    int piece_count, piece_capacity;
    RuleLine rules[MAX_RULE_LINES]; /* base rules are not shown */
    int rule_count;
    GoalTile goal[MAX_GOAL_TILES];
    int goal_count;
} Scene;

/* Replaces everything but `seat_names`, `follow` and `appearance`. */
void scene_capture(Scene *scene, Game *game);

/* To fill one by hand, set piece_count to 0 and add each piece. */
void scene_add(Scene *scene, Piece piece);
void scene_free(Scene *scene);

/* Whether it is a player that the keys at this terminal move. */
bool piece_is_mine(const Scene *scene, const Piece *piece);

/* word_name, but with the players' own names. */
const char *scene_word(const Scene *scene, Word word);

/* Copies a rule or message, with the players' names for PLAYER1 to PLAYER8, in any case. */
void scene_rename(const Scene *scene, const char *text, char *out, size_t size);

#endif

#include "view/scene.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "util/alloc.h"
#include "util/text.h"
#include "view/properties.h"

void scene_add(Scene *scene, Piece piece)
{
    if (scene->piece_count == scene->piece_capacity) {
        scene->piece_capacity = 2 * scene->piece_capacity + 256;
        scene->pieces = xrealloc(scene->pieces, (size_t)scene->piece_capacity * sizeof piece);
    }
    scene->pieces[scene->piece_count++] = piece;
}

void scene_free(Scene *scene)
{
    free(scene->pieces);
    scene->pieces = NULL;
    scene->piece_count = scene->piece_capacity = 0;
}

static void capture_goal(Scene *scene, Game *game)
{
    GoalPiece pieces[MAX_GOAL_TILES];
    scene->goal_count = game_goal(game, pieces, MAX_GOAL_TILES);
    for (int i = 0; i < scene->goal_count; i++) {
        const Unit *unit = pieces[i].unit;
        scene->goal[i] = (GoalTile){unit ? unit->kind : 0, unit ? unit->marks : 0,
                                    pieces[i].pattern, pieces[i].x, pieces[i].y};
    }
}

void scene_capture(Scene *scene, Game *game)
{
    const Board *board = &game->board;
    scene->width = board->width;
    scene->height = board->height;
    scene->scroll_x = game->facts.scroll_x;
    scene->scroll_y = game->facts.scroll_y;
    scene->ruleset = game->level.rules;
    scene->lexicon = game->level.lexicon;
    scene->piece_count = 0;
    unsigned in_use = drawn_properties_in_use(game);
    EACH_UNIT (unit, board)
        scene_add(scene, piece_of_unit(game, unit, in_use));
    scene->rule_count = rule_lines(game, NULL, scene->rules, MAX_RULE_LINES);
    capture_goal(scene, game);
}

bool piece_is_mine(const Scene *scene, const Piece *piece)
{
    return piece->look.flags & LOOK_PLAYER &&
           (!scene->follow || !piece->seats ||
            piece->seats >> (kind_word(scene->follow) - N_PLAYER1) & 1);
}

const char *scene_word(const Scene *scene, Word word)
{
    if (word >= N_PLAYER1 && word <= N_PLAYER8 && *scene->seat_names[word - N_PLAYER1])
        return scene->seat_names[word - N_PLAYER1];
    return word_name(&scene->lexicon, word);
}

/* The player whom the word of this length stands for, or NULL. */
static const char *seat_name(const Scene *scene, const char *word, size_t length)
{
    if (length != strlen("player1") || strncasecmp(word, "player", length - 1))
        return NULL;
    int seat = word[length - 1] - '1';
    return seat >= 0 && seat < MAX_SEATS && *scene->seat_names[seat] ? scene->seat_names[seat]
                                                                     : NULL;
}

void scene_rename(const Scene *scene, const char *text, char *out, size_t size)
{
    *out = '\0';
    for (size_t used = 0, length; *text && used + 1 < size; text += length) {
        for (length = 0; isalnum((unsigned char)text[length]) || text[length] == '_';)
            length++;
        length += !length;
        const char *name = seat_name(scene, text, length);
        snprintf(out + used, size - used, "%.*s", name ? MAX_NAME : (int)length,
                 name ? name : text);
        if (name && text[1] == 'L') /* it was in capitals */
            text_upper(out + used);
        used += strlen(out + used);
    }
}

/* What things are and what words mean, as prose for a Pager. */
#ifndef PLAY_DESCRIBE_H
#define PLAY_DESCRIBE_H

#include "util/buffer.h"
#include "view/scene.h"

const char *how_to_play(RulesetId ruleset); /* the game, in a paragraph */
extern const char HOW_TO_PLAY_TOGETHER[];

/* Of a word or a kitchen thing; NULL for an object's name. */
const char *word_meaning(Word word);
const char *word_role(Word word); /* "property", "verb"... */

/* Adds the cell's units, the rules on each, and what each word in them means. */
void describe_cell(Buffer *out, Game *game, const Scene *scene, int x, int y);

#endif

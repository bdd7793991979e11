/* A glossary entry's small board, being played: see examples.def. */
#ifndef PLAY_EXAMPLE_H
#define PLAY_EXAMPLE_H

#include "format/moves.h"
#include "view/scene.h"

typedef struct {
    const char *board, *given, *moves;
} ExampleText;

ExampleText example_text(Word word); /* all NULL if it has none */

typedef struct {
    Game *game;
    MoveList moves;
    int played;
    int height;  /* of the part that is shown */
    char *given; /* the rules that are out of sight, between commas */
    Scene scene, before;
} Example;

/* At its start. The text must be well formed, which a test checks for every entry. */
Example *example_new(ExampleText text);
void example_free(Example *example); /* NULL is allowed */

/* Plays the next move; there must be one. */
PlayResult example_step(Example *example);

#endif

#include "play/example.h"

#include <ctype.h>
#include <string.h>

#include "format/tag.h"
#include "format/thing.h"
#include "term/canvas.h"
#include "util/alloc.h"
#include "util/message.h"
#include "util/text.h"

enum { NARROWEST = 5, UNDO_BYTES = 1 << 16 };

static const ExampleText EXAMPLES[FIRST_OWN_WORD] = {
#define EXAMPLE(word, board, given, moves) [word] = {board, given, moves},
#include "play/examples.def"
#undef EXAMPLE
};

ExampleText example_text(Word word)
{
    if (word >= FIRST_OWN_WORD)
        return (ExampleText){0};
    return EXAMPLES[!EXAMPLES[word].board && VOCABULARY[word].class == CLASS_LETTER ? W_A : word];
}

static void add_thing(Level *level, const char *token, int length, int x)
{
    char *name = xprintf("%s%.*s", islower((unsigned char)*token) ? "" : "text_", length, token);
    Buffer error = {0};
    Thing thing;
    /* The word for an object that is not built in may come before the object itself. */
    if (*name != *token && !word_find(&level->lexicon, text_lower(name) + strlen("text_")))
        thing_parse(name + strlen("text_"), &level->lexicon, &thing, &error);
    Tags tags = {0};
    if (!tagged_parse(name, &level->lexicon, &tags, &thing, &error))
        fatal("a glossary example is wrong: %s", buffer_text(&error));
    tagged_lay_out(&thing, tags_get(&tags, thing.tag), TAG_OPEN);
    tags_free(&tags);
    thing.x = (uint8_t)x;
    thing.y = (uint8_t)level->height;
    *APPEND(level->things, level->thing_count) = thing;
    if (kind_is_floor(thing.kind))
        level->rules = RULES_KITCHEN;
    buffer_free(&error);
    free(name);
}

static void add_rows(Level *level, const char *text)
{
    for (int x = 0; *text; text = text_skip_blanks(text)) {
        int length = (int)strcspn(text, " +");
        if (*text != '.' && *text != '|')
            add_thing(level, text, length, x);
        level->width = greater(level->width, x + (*text != '|'));
        level->height += *text == '|' || !text[length];
        x = *text == '|' ? 0 : x + (text[length] != '+');
        text += length + (text[length] == '+');
    }
}

static char *list_given(ExampleText text)
{
    Buffer given = {0};
    if (strstr(text.board, "baba"))
        buffer_puts(&given, *text.given ? "BABA IS YOU | " : "BABA IS YOU");
    buffer_puts(&given, text.given);
    return buffer_take(&given);
}

static void capture(Example *example)
{
    scene_capture(&example->scene, example->game);
    example->scene.height = example->height;
}

Example *example_new(ExampleText text)
{
    Example *example = xcalloc(1, sizeof *example);
    Level *level = xcalloc(1, sizeof *level);
    char *given = list_given(text);
    level->width = NARROWEST;
    level->very_drunk = level->float_breaks_sticky = true;
    add_rows(level, text.board);
    example->height = level->height;
    add_rows(level, given);
    example->game =
        xcheck(game_new(level, (GameOptions){.undo_bytes = UNDO_BYTES, .events = true}));
    moves_parse(text.moves, 0, &example->moves, &(MoveError){0});
    capture(example);

    Buffer listed = {0};
    for (const char *next = given; *next; next++)
        if (*next == '|' || next[1] != '|')
            buffer_putc(&listed, *next == '|' ? ',' : *next);
    example->given = buffer_take(&listed);
    free(given);
    free(level->things);
    free(level);
    return example;
}

void example_free(Example *example)
{
    if (!example)
        return;
    game_free(example->game);
    move_list_free(&example->moves);
    scene_free(&example->scene);
    scene_free(&example->before);
    free(example->given);
    free(example);
}

PlayResult example_step(Example *example)
{
    scene_capture(&example->before, example->game);
    PlayResult result = game_play(example->game, example->moves.moves[example->played++]);
    capture(example);
    return result;
}

/* Every word has an entry in isyou-words(7), with an example that the engine reads, and a scene. */
#include <glob.h>
#include <string.h>

#include "support/fixture.h"
#include "support/unit.h"
#include "util/file.h"
#include "util/text.h"

#define ENTRY ".It Sy "
#define EXAMPLE ".Dl "

static Word word_named(const char *token)
{
    char *name = text_lower(xstrdup(token));
    Word word = token[0] < 'a' ? word_find(NULL, name) : W_NONE;
    free(name);
    return word;
}

static void mark_words(bool *marked, const char *line)
{
    Strings tokens = strings_split(line, " |+");
    for (int i = 0; i < tokens.count; i++)
        marked[word_named(tokens.items[i])] = true;
    strings_free(&tokens);
}

static Strings lines_of(const char *path)
{
    Buffer contents = {0};
    assert_int_equal(file_read(path, MAX_FILE_SIZE, &contents), 0);
    Strings lines = strings_split(buffer_text(&contents), "\n");
    buffer_free(&contents);
    return lines;
}

static void require_every_word(const bool *marked, const char *what)
{
    for (int word = W_NONE + 1; word < FIRST_NOUN; word++)
        if (!marked[word])
            fail_msg("'%s' has no %s", VOCABULARY[word].name, what);
}

static void require_sentence(const char *example)
{
    Game *game = fixture_game("", example, (GameOptions){.undo_bytes = 1});
    EACH_UNIT (tile, &game->board)
        if (!(game_look(game, tile).flags & LOOK_ACTIVE))
            fail_msg("'%s' is not one whole sentence", example);
    game_free(game);
}

/* Marks the entry's own words that a line of examples shows. One spelling serves all letters. */
static void read_examples(bool *shown, const char *heading, const char *line)
{
    bool defined[FIRST_OWN_WORD] = {false}, used[FIRST_OWN_WORD] = {false};
    mark_words(defined, heading);
    Strings examples = strings_split(line, ";");
    for (int i = 0; i < examples.count; i++) {
        require_sentence(examples.items[i]);
        mark_words(used, examples.items[i]);
    }
    strings_free(&examples);
    for (int word = W_NONE + 1; word < FIRST_NOUN; word++)
        shown[word] |= VOCABULARY[word].class == CLASS_LETTER ? strstr(heading, "A-Z") != NULL
                                                              : defined[word] && used[word];
}

TEST(every_word_has_an_entry_with_an_example)
{
    bool shown[FIRST_OWN_WORD] = {false};
    Strings lines = lines_of("man/isyou-words.7");
    const char *heading = "";
    for (int i = 0; i < lines.count; i++) {
        if (text_starts_with(lines.items[i], ENTRY))
            heading = lines.items[i];
        else if (text_starts_with(lines.items[i], EXAMPLE))
            read_examples(shown, heading, lines.items[i] + strlen(EXAMPLE));
    }
    strings_free(&lines);
    require_every_word(shown, "entry with an example in man/isyou-words.7");
}

TEST(every_word_has_a_scene)
{
    bool played[FIRST_OWN_WORD] = {false};
    glob_t files;
    assert_int_equal(glob("tests/scenes/*.scene", 0, NULL, &files), 0);
    for (size_t file = 0; file < files.gl_pathc; file++) {
        Strings lines = lines_of(files.gl_pathv[file]);
        for (int i = 0; i < lines.count; i++)
            if (!strchr("#=>", lines.items[i][0]))
                mark_words(played, lines.items[i]);
        strings_free(&lines);
    }
    globfree(&files);
    require_every_word(played, "scene in tests/scenes");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_word_has_an_entry_with_an_example),
        cmocka_unit_test(every_word_has_a_scene),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

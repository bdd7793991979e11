/* Plays scene files, whose format is in tests/README. */
#include <string.h>

#include "cli/command.h"
#include "format/level_file.h"
#include "format/moves.h"
#include "format/outcome.h"
#include "format/rule_text.h"
#include "support/picture.h"
#include "util/file.h"
#include "util/text.h"

typedef struct {
    const char *path, *only;
    bool show;
    int line;
    int passed, failed;
    Buffer file_settings;
} Runner;

typedef struct {
    Runner *runner;
    char *name; /* NULL above a file's first scene */
    bool skipped, failed;
    int checks;
    Buffer settings;
    Game *game;
    Game *listener; /* the same game with events on, which must make no difference */

    /* The present step. Until there is a game, `rows` is the starting board. */
    Picture rows, before;
    int step_line;
    bool outcome_expected;
    PlayResult result;
} Scene;

/* What a game shows, as scenes write it */

static Strings rules_of(Game *game)
{
    static RuleLine lines[MAX_RULE_LINES];
    Strings rules = {0};
    for (int i = 0, count = rule_lines(game, NULL, lines, MAX_RULE_LINES); i < count; i++)
        if (!lines[i].info.base)
            *APPEND(rules.items, rules.count) =
                xprintf(lines[i].info.cancelled ? "(%s)" : "%s", lines[i].text);
    return rules;
}

static char *fact_of(const Scene *scene, const char *key)
{
    Game *game = scene->game;
    if (strcmp(key, "status") == 0)
        return xstrdup(STATUS_NAMES[game_status(game)]);
    if (strcmp(key, "outcome") == 0)
        return xstrdup(OUTCOME_NAMES[game->facts.outcome]);
    if (strcmp(key, "became") == 0)
        return xstrdup(word_name(&game->level.lexicon, game->facts.became));
    if (strcmp(key, "result") == 0)
        return xstrdup(RESULT_NAMES[scene->result]);
    if (strcmp(key, "bonuses") == 0)
        return xprintf("%d", game->facts.bonuses);
    if (strcmp(key, "turns") == 0)
        return xprintf("%u", game->facts.turns);
    return NULL;
}

static void print_game(Game *game, const char *margin)
{
    Picture picture = picture_of_game(game);
    picture_print(&picture, margin);
    picture_free(&picture);

    Strings rules = rules_of(game);
    printf("%srules:", margin);
    for (int i = 0; i < rules.count; i++)
        printf("%s %s", i ? "," : "", rules.items[i]);
    printf("\n%s%s", margin, STATUS_NAMES[game_status(game)]);
    if (game->facts.outcome > OUTCOME_WIN)
        printf(" | outcome: %s", OUTCOME_NAMES[game->facts.outcome]);
    putchar('\n');
    strings_free(&rules);
}

/* Only a scene's first failure is shown, since the rest usually follow from it. */
PRINTF_LIKE(3, 4) static bool fail(Scene *scene, int line, const char *format, ...)
{
    if (scene->failed)
        return false;
    scene->failed = true;
    printf("%s:%d: %s: ", scene->runner->path, line, scene->name ? scene->name : "(no scene)");
    va_list arguments;
    va_start(arguments, format);
    vprintf(format, arguments);
    va_end(arguments);
    putchar('\n');
    if (scene->game)
        print_game(scene->game, "    ");
    return true;
}

/* Playing */

static bool start_game(Scene *scene)
{
    if (scene->game || scene->failed)
        return scene->game != NULL;
    Buffer text = {0};
    Diagnostics diagnostics = {0};
    buffer_printf(&text, "[level]\n%s%s", buffer_text(&scene->runner->file_settings),
                  buffer_text(&scene->settings));
    picture_write_level(&text, &scene->rows);
    LevelFile *file = level_file_parse(text.data, text.length, &diagnostics);
    if (!file || diagnostics.count) {
        fail(scene, scene->step_line, "%s", diagnostics.items[0].message);
    } else {
        GameOptions options = {.undo_bytes = 1 << 20};
        scene->game = xcheck(game_new(&file->level, options));
        options.events = true;
        scene->listener = xcheck(game_new(&file->level, options));
        scene->before = picture_of_game(scene->game);
    }
    picture_free(&scene->rows);
    level_file_free(file);
    diagnostics_free(&diagnostics);
    buffer_free(&text);
    return scene->game != NULL;
}

static void end_step(Scene *scene)
{
    if (!start_game(scene))
        return;
    Picture actual = picture_of_game(scene->game);
    scene->checks += scene->rows.height > 0;
    if (scene->rows.height && !picture_matches(&scene->rows, &scene->before, &actual) &&
        fail(scene, scene->step_line, "the board differs; it is")) {
        puts("  and should be");
        picture_print(&scene->rows, "    ");
    }
    if (scene->game->facts.outcome && !scene->outcome_expected)
        fail(scene, scene->step_line, "the level is over, and the scene does not say so");
    if (game_hash(scene->game) != game_hash(scene->listener))
        fail(scene, scene->step_line, "the board differs when events are on");
    if (scene->runner->show)
        print_game(scene->game, "");

    picture_free(&scene->rows);
    picture_free(&scene->before);
    scene->before = actual;
    scene->outcome_expected = false;
}

static void play(Scene *scene, const char *text)
{
    end_step(scene);
    scene->step_line = scene->runner->line;
    if (!scene->game)
        return;
    if (scene->runner->show)
        printf("> %s\n", text);
    MoveList list = {0};
    MoveError error;
    if (!moves_parse(text, scene->game->seats, &list, &error))
        fail(scene, scene->step_line, "%s", error.message);
    for (int i = 0; i < list.count; i++) {
        scene->result = game_play(scene->game, list.moves[i]);
        game_play(scene->listener, list.moves[i]);
    }
    move_list_free(&list);
}

/* Expectations */

static bool contains(const Strings *strings, const char *text)
{
    for (int i = 0; i < strings->count; i++)
        if (strcmp(strings->items[i], text) == 0)
            return true;
    return false;
}

static void expect_rules(Scene *scene, const char *key, const char *value)
{
    Strings listed = strings_split(value, ","), actual = rules_of(scene->game);
    bool wanted = strcmp(key, "no rule") != 0;
    for (int i = 0; i < listed.count; i++)
        if (contains(&actual, listed.items[i]) != wanted)
            fail(scene, scene->runner->line, "%s is %s", listed.items[i],
                 wanted ? "missing" : "a rule");
    for (int i = 0; i < actual.count && strcmp(key, "rules") == 0; i++)
        if (!contains(&listed, actual.items[i]))
            fail(scene, scene->runner->line, "%s is a rule too", actual.items[i]);
    strings_free(&listed);
    strings_free(&actual);
}

static void expect(Scene *scene, const char *key, const char *value)
{
    if (!start_game(scene))
        return;
    scene->checks++;
    if (strcmp(key, "rules") == 0 || strcmp(key, "rule") == 0 || strcmp(key, "no rule") == 0) {
        expect_rules(scene, key, value);
        return;
    }
    char *actual = fact_of(scene, key);
    if (!actual)
        fail(scene, scene->runner->line, "unknown expectation '%s'", key);
    else if (strcmp(actual, value) != 0)
        fail(scene, scene->runner->line, "%s is %s, not %s", key, actual, value);
    scene->outcome_expected |= strcmp(key, "outcome") == 0 || strcmp(key, "became") == 0 ||
                               strcmp(value, STATUS_NAMES[STATUS_WON]) == 0;
    free(actual);
}

/* Reading */

/* Cuts "key: value" at its colon and returns the value; NULL for a row, whose colons are marks. */
static const char *split_key(char *item)
{
    char *colon = strchr(item, ':');
    if (!colon || (colon[1] && colon[1] != ' '))
        return NULL;
    *colon = '\0';
    return text_skip_blanks(colon + 1);
}

static void read_item(Scene *scene, char *item)
{
    const char *value = split_key(item);
    bool setting = value && strcmp(item, "set") == 0;
    if (setting && !scene->game)
        buffer_printf(scene->name ? &scene->settings : &scene->runner->file_settings, "%s\n",
                      value);
    else if (!scene->name)
        fail(scene, scene->runner->line, "expected '== NAME' first");
    else if (value)
        expect(scene, item, value);
    else if (item[0] == '>')
        play(scene, text_skip_blanks(item + 1));
    else if (!strcmp(item, "playing") || !strcmp(item, "stuck") || !strcmp(item, "won"))
        expect(scene, "status", item);
    else
        picture_add_row(&scene->rows, strcmp(item, "same") == 0 ? "\"" : item);
}

static void end_scene(Scene *scene)
{
    Runner *runner = scene->runner;
    if (scene->name && !scene->skipped) {
        end_step(scene);
        if (!scene->checks && !runner->show)
            fail(scene, scene->step_line, "the scene expects nothing");
        runner->passed += !scene->failed;
    }
    runner->failed += scene->failed;
    game_free(scene->game);
    game_free(scene->listener);
    picture_free(&scene->rows);
    picture_free(&scene->before);
    buffer_free(&scene->settings);
    free(scene->name);
    *scene = (Scene){.runner = runner, .step_line = runner->line};
}

static void read_line(Scene *scene, char *line)
{
    const Runner *runner = scene->runner;
    line[strcspn(line, "#")] = '\0';
    if (text_starts_with(line, "==")) {
        end_scene(scene);
        scene->name = text_trim(xstrdup(line + 2));
        scene->skipped = runner->only && !strstr(scene->name, runner->only);
        if (runner->show && !scene->skipped)
            printf("\n== %s\n", scene->name);
    } else if (!scene->skipped) {
        Strings items = strings_split(line, "|");
        for (int i = 0; i < items.count; i++)
            read_item(scene, items.items[i]);
        strings_free(&items);
    }
}

static void run_file(Runner *runner, const char *path)
{
    Buffer contents = {0};
    int error = file_read(path, MAX_FILE_SIZE, &contents);
    if (error)
        fatal("%s: %s", path, strerror(error));
    runner->path = path;
    runner->line = 1;
    Scene scene = {.runner = runner};
    for (char *rest = contents.data; rest; runner->line++)
        read_line(&scene, strsep(&rest, "\n"));
    end_scene(&scene);
    buffer_free(&runner->file_settings);
    buffer_free(&contents);
}

static int run(const Arguments *arguments)
{
    Runner runner = {.only = option_value(arguments, "only"),
                     .show = option_given(arguments, "show")};
    for (int i = 0; i < arguments->operand_count; i++)
        run_file(&runner, arguments->operands[i]);
    printf("scenes: %d passed, %d failed\n", runner.passed, runner.failed);
    return runner.failed || !runner.passed;
}

int main(int count, char **words)
{
    static const Command SCENES = {
        .name = "scenes",
        .operands = "FILE...",
        .summary = "play scene files",
        .min_operands = 1,
        .max_operands = ANY_NUMBER,
        .options = {{"only", "TEXT", "play the scenes whose names hold TEXT"},
                    {"show", NULL, "print the board, rules and status after each step"}},
        .run = run,
    };
    setvbuf(stdout, NULL, _IOLBF, 0); /* so that a crash loses nothing */
    return command_run(&SCENES, count - 1, words + 1);
}

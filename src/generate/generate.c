#include "generate/generate.h"

#include "engine/scramble.h"
#include "format/draft.h"
#include "generate/blueprint.h"
#include "util/text.h"

/* A theme gets several layouts, or those that fit most easily would crowd out the rest. */
enum { MAX_THEMES = 2000, LAYOUTS_PER_THEME = 64, MIN_MOVES = 4 };

static bool is_side(int side)
{
    return side >= MIN_GENERATED_SIDE && side <= MAX_GENERATED_SIDE;
}

static bool check_options(const GenerateOptions *options, Buffer *error)
{
    if (options->version != GENERATOR_VERSION)
        buffer_printf(error, "there is no generator version %d; expected %d", options->version,
                      GENERATOR_VERSION);
    else if (options->seed < 0 || options->seed > MAX_SEED)
        buffer_printf(error, "the seed is out of range; expected 0 to %d", MAX_SEED);
    else if (options->changes < 0 || options->changes > MAX_RULE_CHANGES)
        buffer_printf(error, "the number of changes is out of range; expected 0 to %d",
                      MAX_RULE_CHANGES);
    else if (!is_side(options->width) || !is_side(options->height))
        buffer_printf(error, "the size is out of range; expected %d to %d each way",
                      MIN_GENERATED_SIDE, MAX_GENERATED_SIDE);
    else if (!words_include(obstacle_words(options->rules), options->words))
        buffer_printf(error, "the generator cannot use one of those words; expected some of: %s",
                      obstacle_words(options->rules));
    else
        return true;
    return false;
}

static bool attempt(Blueprint *plan, uint64_t theme, const GenerateOptions *options,
                    MoveList *solution)
{
    bool transposed = blueprint_roll(plan, 2);
    *plan = (Blueprint){.rng = plan->rng,
                        .rules = options->rules,
                        .width = transposed ? options->height : options->width,
                        .height = transposed ? options->width : options->height};
    blueprint_design(plan, theme, options->changes, options->words);
    if (plan->failed)
        return false;
    if (transposed)
        blueprint_transpose(plan);
    move_list_free(solution);
    return blueprint_play(plan, options->changes, solution) && solution->count >= MIN_MOVES;
}

static void set_keys(LevelKeys *keys, const GenerateOptions *options, const MoveList *solution)
{
    Buffer value = {0};
    buffer_printf(&value, "Seed %d", options->seed);
    keys_set(keys, "name", buffer_text(&value));
    buffer_truncate(&value, 0);
    buffer_printf(&value, "isyou generator %d", options->version);
    keys_set(keys, "author", buffer_text(&value));
    keys_set(keys, "rules", options->rules == RULES_KITCHEN ? "kitchen" : "");
    buffer_truncate(&value, 0);
    moves_format(&value, solution->moves, solution->count);
    keys_set(keys, "solution", buffer_text(&value));
    buffer_free(&value);
}

static void write_level(Buffer *out, const Blueprint *plan, const GenerateOptions *options,
                        const MoveList *solution)
{
    Draft *draft = draft_new(plan->width, plan->height);
    for (int cell = 0; cell < plan->width * plan->height; cell++) {
        Stack *stack = &draft->grid.cells[cell];
        if (plan->floors[cell].kind)
            *stack = stack_push(&draft->stacks, *stack, plan->floors[cell]);
        if (plan->things[cell].kind)
            *stack = stack_push(&draft->stacks, *stack, plan->things[cell]);
    }
    set_keys(&draft->keys, options, solution);
    draft_write(out, draft);
    draft_free(draft);
}

static bool generate(const GenerateOptions *options, Buffer *out, Buffer *error)
{
    Blueprint *plan = xmalloc(sizeof *plan);
    plan->rng = scramble((uint64_t)options->seed);
    MoveList solution = {0};
    bool made = false;
    for (int themes = 0; themes < MAX_THEMES && !made; themes++) {
        uint64_t theme = scramble(~plan->rng);
        for (int i = 0; i < LAYOUTS_PER_THEME && !made; i++)
            made = attempt(plan, theme, options, &solution);
    }
    if (made)
        write_level(out, plan, options, &solution);
    else
        buffer_printf(error,
                      "no level with %d changes was found at %dx%d with these words; "
                      "try a larger size, or more words",
                      options->changes, options->width, options->height);
    move_list_free(&solution);
    free(plan);
    return made;
}

bool generate_level(GenerateOptions options, Buffer *out, Buffer *error)
{
    if (!options.width && !options.height) {
        int more =
            options.changes > 1 && options.changes <= MAX_RULE_CHANGES ? options.changes - 1 : 0;
        options.width = 11 + 4 * more;
        options.height = 7 + 2 * more;
    }
    char *words =
        text_lower(xstrdup(options.words ? options.words : obstacle_words(options.rules)));
    options.words = words;
    bool made = check_options(&options, error) && generate(&options, out, error);
    free(words);
    return made;
}

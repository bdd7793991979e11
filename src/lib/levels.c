/* Reading, listing and generating levels. The code for that allocates by util/alloc.h, so it runs
 * under try_allocating. */
#include <string.h>

#include "format/library.h"
#include "generate/generate.h"
#include "import/load.h"
#include "lib/handle.h"

typedef struct {
    const char *path, *bytes; /* one or the other */
    size_t length;
    const isyou_recipe *recipe;

    isyou_game *game;
    int error;
    Buffer text; /* the result, or the reason for the error */
} Job;

static void fail(Job *job, const Diagnostics *diagnostics, const char *path)
{
    char *reason = diagnostics_first_error(diagnostics, path);
    job->error = ISYOU_BAD_FILE;
    buffer_puts(&job->text, reason);
    free(reason);
}

static void load(void *context)
{
    Job *job = context;
    Diagnostics diagnostics = {0};
    char *path = job->path ? library_resolve(job->path) : NULL;
    LevelFile *file = path ? load_single_level(path, &diagnostics)
                           : level_file_parse(job->bytes, job->length, &diagnostics);
    if (!file)
        fail(job, &diagnostics, path ? path : "<level>");
    else if (!(job->game = handle_new(&file->level, file->solution)))
        job->error = ISYOU_NO_MEMORY;
    level_file_free(file);
    diagnostics_free(&diagnostics);
    free(path);
}

static void list(void *context)
{
    Job *job = context;
    Diagnostics diagnostics = {0};
    char *path = library_resolve(job->path);
    Pack *pack = load_pack(path, &diagnostics);
    if (!pack)
        fail(job, &diagnostics, path);
    for (int i = 0; pack && i < pack->level_count; i++)
        buffer_printf(&job->text, "%s\n", pack->levels[i].path);
    pack_free(pack);
    diagnostics_free(&diagnostics);
    free(path);
}

static void generate(void *context)
{
    Job *job = context;
    const isyou_recipe *recipe = job->recipe;
    GenerateOptions options = {.version = recipe->version,
                               .seed = recipe->seed,
                               .width = recipe->width,
                               .height = recipe->height,
                               .changes = recipe->changes,
                               .rules = recipe->kitchen ? RULES_KITCHEN : RULES_WORDS,
                               .words = recipe->words};
    if (!generate_level(options, &job->text, &job->text))
        job->error = ISYOU_BAD_ARGUMENT;
}

/* `given` is the argument that must not be NULL. */
static int run(void (*work)(void *), Job *job, const void *given, char *out, size_t size)
{
    if (!given || !is_usable_output(out, size)) {
        text_give("an argument is NULL", out, size);
        return ISYOU_BAD_ARGUMENT;
    }
    if (!try_allocating(work, job))
        job->error = ISYOU_NO_MEMORY;
    int length = text_give(
        job->error == ISYOU_NO_MEMORY ? "out of memory" : buffer_text(&job->text), out, size);
    buffer_free(&job->text);
    return job->error ? job->error : length;
}

isyou_game *isyou_open(const char *path, char *error, size_t size)
{
    Job job = {.path = path};
    run(load, &job, path, error, size);
    return job.game;
}

isyou_game *isyou_parse(const char *level, size_t length, char *error, size_t size)
{
    Job job = {.bytes = level, .length = length};
    run(load, &job, level, error, size);
    return job.game;
}

int isyou_list(const char *path, char *text, size_t size)
{
    return run(list, &(Job){.path = path}, path, text, size);
}

int isyou_generate(const isyou_recipe *recipe, char *text, size_t size)
{
    return run(generate, &(Job){.recipe = recipe}, recipe, text, size);
}

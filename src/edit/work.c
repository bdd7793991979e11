#include "edit/work.h"

#include <string.h>

static size_t version_size(const Version *version)
{
    size_t size = sizeof(Stack) * version->grid.width * version->grid.height;
    for (int i = 0; i < version->keys.count; i++)
        size += strlen(version->keys.items[i].name) + strlen(version->keys.items[i].value);
    return size;
}

static void version_free(Version *version)
{
    grid_free(&version->grid);
    keys_free(&version->keys);
}

static void forget_oldest(Work *work)
{
    int kept = 0;
    for (size_t size = 0; kept < work->version_count && kept <= MAX_VERSIONS; kept++)
        if ((size += version_size(&work->versions[work->current - kept])) > HISTORY_BYTES)
            break;
    int dropped = work->version_count - kept;
    for (int i = 0; i < dropped; i++)
        version_free(&work->versions[i]);
    memmove(work->versions, work->versions + dropped, kept * sizeof(Version));
    work->version_count = kept;
    work->current = kept - 1;
}

static void add_version(Work *work)
{
    while (work->version_count > work->current + 1)
        version_free(&work->versions[--work->version_count]);
    Version version = {grid_copy(&work->draft->grid), keys_copy(&work->draft->keys),
                       work->draft->pruned};
    work->versions = xrealloc(work->versions, (work->version_count + 1) * sizeof(Version));
    work->current = work->version_count++;
    work->versions[work->current] = version;
    forget_oldest(work);
}

static bool accept(Work *work)
{
    Buffer text = {0};
    draft_write(&text, work->draft);
    if (work->file && buffer_equal(&text, &work->text)) {
        buffer_free(&text);
        return true;
    }
    Diagnostics diagnostics = {0};
    LevelFile *file = level_file_parse(text.data, text.length, &diagnostics);
    if (file) {
        level_file_free(work->file);
        buffer_free(&work->text);
        work->file = file;
        work->text = text;
        work->revision++;
    } else {
        const Diagnostic *first = diagnostics.items;
        while (first->severity != SEVERITY_ERROR)
            first++;
        free(work->refusal);
        work->refusal = xstrdup(first->message);
        buffer_free(&text);
    }
    diagnostics_free(&diagnostics);
    return file != NULL;
}

bool work_open(Work *work, Draft *draft)
{
    *work = (Work){.draft = draft};
    add_version(work);
    return accept(work);
}

void work_free(Work *work)
{
    for (int i = 0; i < work->version_count; i++)
        version_free(&work->versions[i]);
    free(work->versions);
    free(work->refusal);
    level_file_free(work->file);
    buffer_free(&work->text);
    draft_free(work->draft);
    *work = (Work){0};
}

void work_rewind(Work *work)
{
    const Version *version = &work->versions[work->current];
    Grid grid = grid_copy(&version->grid);
    LevelKeys keys = keys_copy(&version->keys);
    grid_free(&work->draft->grid);
    keys_free(&work->draft->keys);
    work->draft->grid = grid;
    work->draft->keys = keys;
    work->draft->pruned = version->pruned;
}

static bool go_to(Work *work, int version)
{
    if (version < 0 || version >= work->version_count)
        return false;
    work->current = version;
    work_rewind(work);
    return accept(work);
}

bool work_try(Work *work)
{
    if (accept(work))
        return true;
    go_to(work, work->current);
    return false;
}

bool work_commit(Work *work)
{
    if (!work_try(work))
        return false;
    const Version *last = &work->versions[work->current];
    if (!grid_equal(&last->grid, &work->draft->grid) ||
        !keys_equal(&last->keys, &work->draft->keys) || last->pruned != work->draft->pruned)
        add_version(work);
    return true;
}

bool work_undo(Work *work)
{
    return go_to(work, work->current - 1);
}

bool work_redo(Work *work)
{
    return go_to(work, work->current + 1);
}

/* Trying the level out: by hand, by the solver and by the linter. */
#include <inttypes.h>

#include "edit/editor.h"
#include "lint/links.h"
#include "lint/lint.h"
#include "play/pages.h"
#include "play/playing.h"
#include "play/route.h"
#include "play/watch.h"
#include "solver/search.h"
#include "util/clock.h"

static void record(Editor *editor, const MoveList *win)
{
    char *text = route_text(win);
    keys_set(&editor->work.draft->keys, "solution", text);
    if (editor_commit(editor))
        log_add(&editor->screen->log, INK_GOOD, "Recorded the solution, %d move%s: %s", win->count,
                win->count == 1 ? "" : "s", text);
    free(text);
}

void try_playing(Editor *editor)
{
    MoveList win = {0};
    keep_unsaved(editor);
    bool won = play_test(editor->screen, editor->work.file, &win);
    editor->screen->log = (Log){0};
    if (won)
        record(editor, &win);
    move_list_free(&win);
}

/* False if the user stops the search. */
static bool show_progress(Editor *editor, const Search *search, const MoveList *win)
{
    const KeyHint hints[] = {{"Esc", "stop"}, {0}};
    Buffer text = {0};
    buffer_printf(&text, "%" PRIu64 " positions so far.\n", search_effort(search).positions);
    if (win->count)
        buffer_printf(&text, "Looking for a shorter win than %d moves.", win->count);
    else
        buffer_puts(&text, "No win has been found yet.");
    Input input = ask_once(editor, (Dialog){"Solving", text.data, .hints = hints}, 0);
    buffer_free(&text);
    return !editor->screen->quit && input.key != K_ESCAPE && input.key != 'q';
}

/* Leaves in `win` the shortest that it has seen. Only the search for the fewest moves is timed. */
static Verdict search_with_progress(Editor *editor, bool shortest, MoveList *win)
{
    enum { MEMORY = 256 << 20, SHORTENING_MS = 5000 };
    Game *game = xcheck(game_new(&editor->work.file->level, (GameOptions){0}));
    Search *search =
        xcheck(search_new(game, (SearchOptions){.shortest = shortest, .memory = MEMORY}));
    game_free(game);
    int64_t end = shortest ? clock_ms() + SHORTENING_MS : INT64_MAX;
    Verdict verdict;
    do {
        verdict = search_run_for(search, 0.1);
        int length = 0;
        const Move *answer = search_answer(search, &length);
        if (answer && (!win->count || length < win->count))
            for (win->count = 0; win->count < length;)
                move_list_add(win, answer[win->count]);
    } while (verdict == SEARCH_RUNNING && clock_ms() < end && show_progress(editor, search, win));
    search_free(search);
    return verdict;
}

static void offer_solution(Editor *editor, const MoveList *win, bool fewest)
{
    static const MenuItem CHOICES[] = {
        {.label = "Record it as the solution", .key = 'r'},
        {.label = "Watch it", .key = 'w'},
        {.label = "Leave the level as it is", .key = K_ESCAPE},
    };
    char *moves = route_text(win);
    Buffer text = {0};
    buffer_printf(&text, "The solver wins in %d move%s%s:\n%.300s", win->count,
                  win->count == 1 ? "" : "s", fewest ? ", the fewest possible" : "", moves);
    if (editor->solution_length > 0)
        buffer_printf(&text, "\nThe recorded solution takes %d.", editor->solution_length);
    int chosen;
    while ((chosen = ask_among(editor, "Solved", text.data, CHOICES, COUNT_OF(CHOICES))) == 1) {
        play_watch(editor->screen, editor->work.file, win);
        editor->screen->log = (Log){0};
    }
    if (chosen == 0)
        record(editor, win);
    buffer_free(&text);
    free(moves);
}

void try_solving(Editor *editor)
{
    static const char *const FAILURES[] = {
        [SEARCH_RUNNING] = "The solver was stopped before it found a win.",
        [SEARCH_SOLVED] = "The level is won before any move.",
        [SEARCH_UNSOLVABLE] = "The solver has proved that this level cannot be won.",
        [SEARCH_NO_MEMORY] = "The solver gave up: it has no more memory. There may still be a win.",
        [SEARCH_UNPROVEN] = "The solver found no win, but one that relies on undo may exist.",
    };
    keep_unsaved(editor);
    MoveList win = {0};
    Verdict verdict = search_with_progress(editor, false, &win);
    bool fewest =
        verdict == SEARCH_SOLVED && search_with_progress(editor, true, &win) == SEARCH_SOLVED;
    if (win.count)
        offer_solution(editor, &win, fewest);
    else
        log_add(&editor->screen->log, INK_WARN, "%s", FAILURES[verdict]);
    move_list_free(&win);
}

Diagnostics check_work(const Editor *editor)
{
    const Buffer *text = &editor->work.text;
    Diagnostics diagnostics = {0};
    LevelFile *copy = level_file_parse(text->data, text->length, &diagnostics);
    lint_level(editor->work.file, &diagnostics);
    int entry;
    Pack *pack = pack_listing(editor->disk.path, &entry);
    if (pack) {
        LinkChecker *links = link_checker_new(pack, entry, copy);
        lint_in_pack(links, entry, &diagnostics);
        link_checker_free(links);
    } else {
        lint_outside_pack(editor->work.file, editor->disk.path, &diagnostics);
        level_file_free(copy);
    }
    return diagnostics;
}

void try_checking(Editor *editor)
{
    Diagnostics diagnostics = check_work(editor);
    Buffer text = {0};
    for (int i = 0; i < diagnostics.count; i++)
        if (diagnostics.items[i].at.line)
            buffer_printf(&text, "Line %d\t%s\n", diagnostics.items[i].at.line,
                          diagnostics.items[i].message);
        else
            buffer_printf(&text, "Level\t%s\n", diagnostics.items[i].message);
    if (diagnostics.count)
        page_text(editor->screen, "Check", text.data);
    else
        log_add(&editor->screen->log, INK_GOOD, "The check finds nothing wrong.");
    buffer_free(&text);
    diagnostics_free(&diagnostics);
}

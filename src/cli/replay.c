/* isyou replay: plays a move string with no terminal. */
#include <unistd.h>

#include "cli/play.h"
#include "cli/replay_input.h"
#include "format/library.h"
#include "import/load.h"
#include "util/file.h"

static Replay replay_new(isyou_game *handle, const Arguments *arguments)
{
    Replay replay = {.handle = handle, .game = handle->game};
    if (option_given(arguments, "trace"))
        replay.show = SHOW_TRACE;
    else if (option_given(arguments, "json"))
        replay.show = SHOW_JSON;
    else if (option_given(arguments, "watch"))
        replay.show = SHOW_WATCH;
    return replay;
}

static bool play_level(Replay *replay, const LevelFile *file, const Arguments *arguments)
{
    replay_show_start(replay);
    const char *moves = arguments->operands[1];
    if (!moves && replay->show == SHOW_WATCH && isatty(STDIN_FILENO) && *file->solution)
        moves = file->solution;
    bool read = replay_moves(replay, moves);
    if (read && replay->show == SHOW_END)
        replay_show_end(replay, file);
    if (read && replay->show == SHOW_WATCH)
        watch_moves(arguments, file, &replay->to_watch);
    return read;
}

static int replay_level(const LevelFile *file, const Arguments *arguments)
{
    Replay replay = replay_new(xcheck(handle_new(&file->level, "")), arguments);
    bool read = option_given(arguments, "lines") ? replay_lines(&replay, file)
                                                 : play_level(&replay, file, arguments);
    int status = game_won(replay.game) ? EXIT_YES : EXIT_NO;
    replay_free(&replay);
    return read ? status : EXIT_UNUSABLE;
}

static bool play_world(Replay *replay, const Arguments *arguments)
{
    World *world = replay->world;
    replay_show_start(replay);
    bool read = replay_moves(replay, arguments->operands[1]);
    if (read && replay->show == SHOW_END) {
        replay_show_end(replay, &world->here);
        buffer_puts(&replay->out, "World: ");
        world_describe_counts(world, &replay->out);
        buffer_printf(&replay->out, "; endings reached: %d\n", world->endings);
    }
    replay_write_out(replay);
    return read;
}

static int replay_world(const Pack *pack, const Arguments *arguments)
{
    World *world = world_new(pack, load_level);
    Replay replay = replay_new(replay_start_here(world), arguments);
    replay.world = world;
    bool read = option_given(arguments, "lines") ? replay_lines(&replay, &world->here)
                                                 : play_world(&replay, arguments);
    int status = world->endings || replay.just_won ? EXIT_YES : EXIT_NO;
    replay_free(&replay);
    return read ? status : EXIT_UNUSABLE;
}

static int replay_pack(const Arguments *arguments)
{
    Pack *pack = open_pack(arguments->operands[0]);
    int status = EXIT_UNUSABLE;
    if (pack && !pack->start)
        complain("%s: this is a pack with no map; expected one level%s", arguments->operands[0],
                 path_is_folder(pack->folder) ? "" : ", as in SET.json/ID");
    else if (pack && option_given(arguments, "watch"))
        usage_error(arguments->command, "--watch takes one level, not a pack");
    else if (pack)
        status = replay_world(pack, arguments);
    pack_free(pack);
    return status;
}

static int run(const Arguments *arguments)
{
    if (option_given(arguments, "trace") + option_given(arguments, "json") +
            option_given(arguments, "watch") >
        1)
        return usage_error(arguments->command, "choose one of --trace, --json and --watch");
    if (option_given(arguments, "lines") &&
        (option_given(arguments, "trace") || option_given(arguments, "watch") ||
         arguments->operands[1]))
        return usage_error(arguments->command,
                           "--lines reads standard input, and goes with --json alone");
    char *path = library_resolve(arguments->operands[0]);
    bool is_pack = load_is_pack(path);
    free(path);
    if (is_pack)
        return replay_pack(arguments);
    LevelFile *file = open_level(arguments->operands[0]);
    if (!file)
        return EXIT_UNUSABLE;
    int status = replay_level(file, arguments);
    level_file_free(file);
    return status;
}

const Command REPLAY_COMMAND = {
    .name = "replay",
    .operands = "LEVEL or PACK [MOVES]",
    .summary = "play moves from an argument or a pipe, and print the result",
    .details = "Moves: U D L R step, W waits, Z undoes, Y redoes, X restarts, and ^ v < > move\n"
               "YOU2. A count follows its letter, as in R12. In a co-op level @2 picks a seat,\n"
               "! empties it and + fills it again. A pack with a map is played from a new game:\n"
               "W enters the level under the cursor, and Q leaves for the map.\n"
               "Exit status: 0 won, 1 not won, 2 unusable level or moves.\n",
    .min_operands = 1,
    .max_operands = 2,
    .options =
        {
            {"trace", NULL, "print the units that leave and arrive on each move"},
            {"json", NULL, "print one JSON object for each move"},
            {"lines", NULL, "answer each line once; a win or a bad move ends nothing"},
            {"watch", NULL, "show the moves on screen; by default, the level's solution"},
            {"plain", NULL, "watch line by line"},
            {"ascii", NULL, "watch in ASCII characters alone"},
        },
    .run = run,
};

#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "cli/display_options.h"
#include "cli/net_options.h"
#include "net/client/plain_client.h"
#include "net/client/relay.h"
#include "net/client/window.h"

/* As much of a login name as makes a player's. */
static void derive_name(PlayerName name, const char *login, const char *otherwise)
{
    snprintf(name, sizeof(PlayerName), "%s", login ? login : "");
    for (size_t length = strlen(name); length > 0 && !player_name_is_valid(name);)
        name[--length] = '\0';
    if (!name[0])
        snprintf(name, sizeof(PlayerName), "%s", otherwise);
}

static bool read_name(const Arguments *arguments, JoinOptions *options)
{
    const char *name = option_value(arguments, "name");
    if (name && !player_name_is_valid(name)) {
        complain("'%s' cannot be a name: %s", name, PLAYER_NAME_RULE);
        return false;
    }
    /* Guests share an account, so a name that one of them chose proves nothing. */
    options->stores_token = name || !options->kiosk;
    if (!name)
        name = getenv(options->kiosk ? "SSH_ORIGINAL_COMMAND" : "USER");
    derive_name(options->name, name, options->kiosk ? "guest" : "player");
    return true;
}

static bool read_request(const Arguments *arguments, JoinOptions *options)
{
    int room = 0, level = 0;
    bool lobby = option_given(arguments, "lobby"), watch = option_given(arguments, "watch");
    if (!option_integer(arguments, "room", 1, INT_MAX, &room) ||
        !option_integer(arguments, "level", 1, INT_MAX, &level))
        return false;
    if (lobby + (level > 0) + (room || watch) > 1) {
        usage_error(arguments->command,
                    "--lobby and --level each go alone, without --room or --watch");
        return false;
    }
    if (lobby)
        strcpy(options->request, "list");
    else
        snprintf(options->request, sizeof options->request, "%s %d",
                 level   ? "create"
                 : watch ? "watch"
                         : "join",
                 level ? level : room);
    options->resumes = !watch && !level && !room;
    return true;
}

static int play(const JoinOptions *options, DisplayFlags *flags)
{
    Connection *connection = connection_open(options);
    if (!connection) {
        buffer_free(&flags->problems);
        return EXIT_UNUSABLE;
    }
    flags->plain |= !isatty(STDIN_FILENO) || !isatty(STDOUT_FILENO);
    DisplayOptions display = display_options_read(flags);
    bool leave = true;
    if (display.screen) {
        leave = window_run(connection, display.screen);
        screen_close(display.screen);
        connection->sink = printer_sink(&display.printer);
    } else {
        plain_client_run(connection, &display.printer);
    }
    connection_finish(connection, leave);
    return connection_close(connection);
}

static int run(const Arguments *arguments)
{
    const char *path = option_value(arguments, "socket"), *port = option_value(arguments, "tcp");
    if (path && port)
        return usage_error(arguments->command, "give either --socket or --tcp");
    JoinOptions options = {.log_path = option_value(arguments, "log"),
                           .exit_if_refused = !isatty(STDIN_FILENO),
                           .kiosk = option_given(arguments, "kiosk")};
    if (!read_name(arguments, &options) || !read_request(arguments, &options) ||
        !net_password(arguments, options.password) || !net_address(&options.address, path, port))
        return EXIT_UNUSABLE;
    if (option_given(arguments, "raw"))
        return relay_run(&options.address);
    DisplayFlags flags;
    return read_flags(&flags, arguments) ? play(&options, &flags) : EXIT_UNUSABLE;
}

const Command JOIN_COMMAND = {
    .name = "join",
    .operands = "",
    .summary = "join co-op play",
    .details = "It takes back the seat that you dropped from, or else any free one.\n"
               "In a room, t chats and ? lists the keys. See isyou-coop(7).\n",
    .options =
        {
            {"name", "NAME", "play under this name rather than $USER"},
            {"socket", "PATH", "the server's Unix socket"},
            {"tcp", "[HOST:]PORT", "the server's TCP port"},
            {"password-file", "FILE", "read the server's or the room's password"},
            {"lobby", NULL, "choose from the rooms and levels"},
            {"room", "N", "go to this room"},
            {"level", "N", "open a new room on this level"},
            {"watch", NULL, "look on, without a seat"},
            {"log", "FILE", "save the moves here on winning or leaving"},
            {"plain", NULL, "play line by line"},
            {"ascii", NULL, "draw with ASCII characters alone"},
            {"theme", "NAME", "dark, light, terminal or colourblind"},
            {"kiosk", NULL, "for SSH's forced command: no saving, no suspending"},
            {"raw", NULL, "put the protocol on standard input and output"},
        },
    .run = run,
};

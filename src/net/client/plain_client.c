#include "net/client/plain_client.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "format/moves.h"
#include "net/client/announce.h"
#include "play/narrate.h"
#include "play/plain_commands.h"
#include "play/transcript.h"
#include "util/text.h"

enum { MAX_MOVES_A_LINE = 1000, MAX_TYPED = 4000 };

typedef struct {
    Connection *connection;
    PlainState state;
    Buffer typed;
    bool input_ended;
    bool moved;      /* since the board was last drawn */
    Status reported; /* so that a win is announced once */
} PlainClient;

/* Showing */

static void add_board(Buffer *out, const Mirror *mirror)
{
    transcript_grid(out, &mirror->scene);
    transcript_rules(out, &mirror->scene);
}

static void add_hint(Buffer *out, const Mirror *mirror)
{
    buffer_printf(out, "%s\n", announce_hint(mirror));
}

static void add_players(Buffer *out, const Mirror *mirror)
{
    buffer_puts(out, "Players: ");
    announce_players(out, mirror);
    buffer_puts(out, mirror_count_seats(mirror, SEAT_OPEN) ? ". " : ".");
    announce_waiting(out, mirror);
    buffer_putc(out, '\n');
}

static void add_arrival(Buffer *out, const Mirror *mirror)
{
    buffer_printf(out, "Room %u: %s%s\n", mirror->room, mirror->title,
                  mirror->seat ? "" : " (watching)");
    add_players(out, mirror);
    add_board(out, mirror);
}

static void add_ballot(Buffer *out, const Mirror *mirror)
{
    announce_ballot(out, mirror);
    buffer_puts(out, mirror->seat && mirror->seat != mirror->ballot.proposer ? ". Type yes or no.\n"
                                                                             : ".\n");
}

static void add_verdict(Buffer *out, const Mirror *mirror)
{
    verdict_format(out, &mirror->scene, &mirror->facts, mirror->status);
    buffer_puts(out,
                mirror->status == STATUS_WON && mirror->seat ? " Type next to go on.\n" : "\n");
}

static void show(const PlainClient *client, void (*add)(Buffer *, const Mirror *))
{
    Buffer out = {0};
    if (client->connection->mirror.room)
        add(&out, &client->connection->mirror);
    else
        buffer_puts(&out, "You are not in a room.\n");
    printer_prose(client->state.printer, &out);
}

static void show_directory(Printer *printer, const Directory *directory)
{
    Buffer out = {0};
    for (int i = 0; i < directory->count; i++) {
        const DirectoryEntry *offer = &directory->entries[i];
        buffer_printf(&out, "%s %u: %s (%s)\n", offer->is_room ? "Room" : "Level", offer->number,
                      offer->title, offer->detail);
    }
    buffer_puts(&out, "Type join ROOM, watch ROOM or create LEVEL.");
    printer_prose(printer, &out);
}

static void show_turn(PlainClient *client, const WireField *fields)
{
    const Mirror *mirror = &client->connection->mirror;
    const char *mover = mirror_name(mirror, fields[1].number);
    char action = fields[2].text[0];
    if (action == '-')
        show(client, add_arrival);
    else if (action == ACTION_LETTERS[ACT_UNDO] || action == ACTION_LETTERS[ACT_RESTART])
        printf("%s %s.\n", mover, action == ACTION_LETTERS[ACT_UNDO] ? "undid" : "restarted");
    narrate_steps(client->connection->sink, &mirror->scene, mirror->events, mirror->event_count);
    narrate_events(client->connection->sink, &mirror->scene, mirror->events, mirror->event_count);
    if (mirror->status != STATUS_PLAYING && mirror->status != client->reported)
        show(client, add_verdict);
    client->reported = mirror->status;
    client->moved |= mirror->seat && fields[1].number == mirror->seat;
}

static void observe(void *context, const Packet *reply)
{
    PlainClient *client = context;
    Connection *connection = client->connection;
    if (reply->verb == TELL_TURN && connection->mirror.room && !connection->mirror.diverged)
        show_turn(client, reply->fields);
    else if (reply->verb == TELL_BALLOT && mirror_voting(&connection->mirror))
        show(client, add_ballot);
    else if (reply->verb == TELL_LISTED)
        show_directory(client->state.printer, &connection->directory);
    else if (reply->verb == TELL_INSPECTED)
        printer_prose(client->state.printer, &connection->about);
    else if (reply->verb == TELL_LEFT)
        puts("You are in the lobby. Type rooms to list them.");

    if (reply->verb == TELL_PONG && client->moved && !connection->unanswered) {
        if (!client->state.brief)
            show(client, add_board);
        client->moved = false;
    }
}

/* Commands */

static void play_moves(Connection *connection, const char *text)
{
    MoveList list = {0};
    MoveError error;
    Buffer letters = {0};
    plain_spell_moves(&letters, text);
    if (!moves_parse(buffer_text(&letters), 0, &list, &error))
        printf("%s. Type help for the commands.\n", error.message);
    else if (list.count > MAX_MOVES_A_LINE)
        printf("A line holds at most %d moves.\n", MAX_MOVES_A_LINE);
    else
        for (int i = 0; i < list.count; i++)
            connection_play(connection, list.moves[i].action);
    move_list_free(&list);
    buffer_free(&letters);
}

/* The request that a command sends, before the rest of its line. */
static const char *const COMMAND_REQUESTS[CONTROL_COUNT] = {
    [DO_CHAT] = "say",          [DO_YES] = "vote yes",        [DO_NO] = "vote no",
    [DO_NEXT] = "propose next", [DO_START] = "propose start", [DO_ROOMS] = "list",
    [DO_JOIN] = "join",         [DO_SPECTATE] = "watch",      [DO_CREATE] = "create",
    [DO_PASSWORD] = "password",
};

/* A typing mistake must not count against the player at the server. */
static void request(Connection *connection, const char *verb, const char *rest)
{
    char *line = xprintf("%s %s", verb, rest);
    Packet packet;
    if (strlen(rest) > MAX_CHAT)
        printf("That is longer than %d bytes.\n", MAX_CHAT);
    else if (request_parse(&packet, line, strlen(line)) == PACKET_OK)
        connection_request(connection, "%s", line);
    else
        puts("That is not how the command goes. Type help for the commands.");
    free(line);
}

static void inspect(Connection *connection, const char *arguments)
{
    int x, y;
    if (plain_read_cell(connection->sink, &connection->mirror.scene, arguments, &x, &y))
        connection_inspect(connection, x, y);
}

static void run_line(PlainClient *client, const char *text)
{
    Connection *connection = client->connection;
    const Scene *scene = connection->mirror.room ? &connection->mirror.scene : NULL;
    const char *arguments;
    Control control = control_find_typed(text, MODE_COOP, &arguments);
    if (COMMAND_REQUESTS[control])
        request(connection, COMMAND_REQUESTS[control], arguments);
    else if (control == DO_NOTHING)
        play_moves(connection, text);
    else if (control == DO_SAVE)
        connection_save(connection);
    else if (control == DO_LEAVE)
        connection_leave(connection);
    else if (control == DO_WHO || control == DO_HINT)
        show(client, control == DO_WHO ? add_players : add_hint);
    else if (control == DO_INSPECT && scene)
        inspect(connection, arguments);
    else if (!plain_command(&client->state, scene, control, arguments))
        puts("You are not in a room.");
}

static char *line_end(const PlainClient *client)
{
    return memchr(buffer_text(&client->typed), '\n', client->typed.length);
}

/* Called only while no whole line is waiting. */
static void read_input(PlainClient *client)
{
    char bytes[4096];
    ssize_t count = read(STDIN_FILENO, bytes, sizeof bytes);
    if (client->typed.length > MAX_TYPED)
        buffer_truncate(&client->typed, MAX_TYPED + 1);
    if (count > 0)
        buffer_add(&client->typed, bytes, (size_t)count);
    else if (client->typed.length)
        buffer_putc(&client->typed, '\n');
    client->input_ended = count <= 0;
}

/* A line waits until the last is answered, so that a script's output is always in order. Only
 * someone at a keyboard goes on without a connection, if only to quit. */
static bool may_run_line(const Connection *connection)
{
    if (connection->state != CONNECTION_ONLINE)
        return connection->was_welcomed && isatty(STDIN_FILENO);
    return !connection->unanswered && !connection->mirror.mid_turn;
}

static void take_input(PlainClient *client)
{
    while (!client->state.quit && may_run_line(client->connection)) {
        char *text = client->typed.data, *end = line_end(client);
        if (!end) {
            client->state.quit = client->input_ended;
            return;
        }
        *end = '\0';
        if (end - text > MAX_TYPED)
            printf("A line holds at most %d bytes.\n", MAX_TYPED);
        else
            run_line(client, text_trim(text_clean(text)));
        buffer_consume(&client->typed, (size_t)(end - text) + 1);
        connection_ping(client->connection);
    }
}

void plain_client_run(Connection *connection, Printer *printer)
{
    PlainClient client = {.connection = connection, .state = {printer, MODE_COOP, false, false}};
    connection->sink = printer_sink(printer);
    connection->observe = observe;
    connection->observer = &client;
    while (connection->state != CONNECTION_OVER && !client.state.quit) {
        bool wants_input = !client.input_ended && !line_end(&client);
        struct pollfd polled[2] = {[1] = {wants_input ? STDIN_FILENO : -1, POLLIN, 0}};
        int timeout = connection_prepare(connection, &polled[0]);
        poll(polled, COUNT_OF(polled), timeout);
        if (polled[1].revents)
            read_input(&client);
        connection_work(connection);
        take_input(&client);
        if (fflush(stdout))
            fatal("cannot write the output: %s", strerror(errno));
    }
    connection->observe = NULL;
    buffer_free(&client.typed);
}

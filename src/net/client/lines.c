#include "net/client/lines.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#include "format/moves.h"
#include "net/client/announce.h"
#include "play/narrate.h"
#include "play/transcript.h"
#include "util/text.h"

enum { MAX_MOVES_A_LINE = 1000, MAX_TYPED = 4000 };

static const char HELP[] =
    "Type moves, such as R3 U: U, D, L and R step, W waits, Z undoes and X restarts. Or:\n"
    "  t TEXT       say something            yes, no      vote\n"
    "  look         draw the board           rows         read it out\n"
    "  rules        list the rules           who          list the players\n"
    "  hint         the level's hint         save         keep the moves so far\n"
    "  next         go to the next level     start        play without the missing\n"
    "  rooms        list rooms and levels    leave        go to the lobby\n"
    "  join [ROOM]  take a seat              watch [ROOM] look on\n"
    "  create LEVEL open a room              password [P] set one for rooms\n"
    "  quit\n";

typedef struct {
    Connection *connection;
    Printer *printer;
    Buffer typed;
    bool input_ended, quitting;
    bool moved;      /* since the board was last drawn */
    Status reported; /* so that a win is announced once */
} Lines;

/* Showing */

static void add_board(Buffer *out, const Mirror *mirror)
{
    transcript_grid(out, &mirror->scene);
    transcript_rules(out, &mirror->scene);
}

static void add_rows(Buffer *out, const Mirror *mirror)
{
    transcript_rows(out, &mirror->scene);
}

static void add_rules(Buffer *out, const Mirror *mirror)
{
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

static void show(const Lines *lines, void (*add)(Buffer *, const Mirror *))
{
    Buffer out = {0};
    if (lines->connection->mirror.room)
        add(&out, &lines->connection->mirror);
    else
        buffer_puts(&out, "You are not in a room.\n");
    printer_prose(lines->printer, &out);
}

static void show_directory(Printer *printer, const Directory *directory)
{
    Buffer out = {0};
    for (int i = 0; i < directory->count; i++) {
        const Offer *offer = &directory->offers[i];
        buffer_printf(&out, "%s %u: %s (%s)\n", offer->is_room ? "Room" : "Level", offer->number,
                      offer->title, offer->detail);
    }
    buffer_puts(&out, "Type join ROOM, watch ROOM or create LEVEL.");
    printer_prose(printer, &out);
}

static void show_turn(Lines *lines, const WireField *fields)
{
    const Mirror *mirror = &lines->connection->mirror;
    const char *mover = mirror_name(mirror, fields[1].number);
    char action = fields[2].text[0];
    if (action == '-')
        show(lines, add_arrival);
    else if (action == ACTION_LETTERS[ACT_UNDO] || action == ACTION_LETTERS[ACT_RESTART])
        printf("%s %s.\n", mover, action == ACTION_LETTERS[ACT_UNDO] ? "undid" : "restarted");
    narrate_steps(lines->connection->sink, &mirror->scene, mirror->events, mirror->event_count);
    narrate_events(lines->connection->sink, &mirror->scene, mirror->events, mirror->event_count);
    if (mirror->status != STATUS_PLAYING && mirror->status != lines->reported)
        show(lines, add_verdict);
    lines->reported = mirror->status;
    lines->moved |= mirror->seat && fields[1].number == mirror->seat;
}

static void observe(void *context, const Packet *reply)
{
    Lines *lines = context;
    const Connection *connection = lines->connection;
    if (reply->verb == TELL_TURN && connection->mirror.room && !connection->mirror.diverged)
        show_turn(lines, reply->fields);
    else if (reply->verb == TELL_BALLOT && mirror_voting(&connection->mirror))
        show(lines, add_ballot);
    else if (reply->verb == TELL_LISTED)
        show_directory(lines->printer, &connection->directory);
    else if (reply->verb == TELL_LEFT)
        puts("You are in the lobby. Type rooms to list them.");

    if (reply->verb == TELL_PONG && lines->moved && !connection->unanswered) {
        show(lines, add_board);
        lines->moved = false;
    }
}

/* Obeying */

static void play_moves(Connection *connection, const char *text)
{
    MoveList list = {0};
    MoveError error;
    if (!moves_parse(text, 0, &list, &error))
        printf("%s. Type help for the commands.\n", error.message);
    else if (list.count > MAX_MOVES_A_LINE)
        printf("A line holds at most %d moves.\n", MAX_MOVES_A_LINE);
    else
        for (int i = 0; i < list.count; i++)
            connection_play(connection, list.moves[i].action);
    move_list_free(&list);
}

static const struct {
    const char *name;
    const char *request;                   /* sent with the rest of the line */
    void (*add)(Buffer *, const Mirror *); /* or else shown */
} COMMANDS[] = {
    {"t", .request = "say"},
    {"say", .request = "say"},
    {"yes", .request = "vote yes"},
    {"no", .request = "vote no"},
    {"undo", .request = "propose undo"},
    {"restart", .request = "propose restart"},
    {"next", .request = "propose next"},
    {"start", .request = "propose start"},
    {"rooms", .request = "list"},
    {"join", .request = "join"},
    {"watch", .request = "watch"},
    {"create", .request = "create"},
    {"password", .request = "password"},
    {"look", .add = add_board},
    {"rows", .add = add_rows},
    {"rules", .add = add_rules},
    {"who", .add = add_players},
    {"hint", .add = add_hint},
};

/* A typing mistake must not count against the player at the server. */
static void request(Connection *connection, const char *verb, const char *rest)
{
    char *line = xprintf("%s %s", verb, rest);
    Packet packet;
    if (strlen(rest) > MAX_CHAT)
        printf("That is longer than %d bytes.\n", MAX_CHAT);
    else if (request_parse(&packet, line, strlen(line)) == PACKET_OK)
        connection_ask(connection, "%s", line);
    else
        puts("That is not how the command goes. Type help for the commands.");
    free(line);
}

static void obey(Lines *lines, const char *text)
{
    Connection *connection = lines->connection;
    size_t length = strcspn(text, " ");
    for (int i = 0; i < COUNT_OF(COMMANDS); i++) {
        if (strncasecmp(text, COMMANDS[i].name, length) != 0 || COMMANDS[i].name[length])
            continue;
        if (COMMANDS[i].add)
            show(lines, COMMANDS[i].add);
        else
            request(connection, COMMANDS[i].request, text_skip_blanks(text + length));
        return;
    }
    if (strcasecmp(text, "quit") == 0 || strcasecmp(text, "q") == 0)
        lines->quitting = true;
    else if (strcasecmp(text, "help") == 0 || strcmp(text, "?") == 0)
        fputs(HELP, stdout);
    else if (strcasecmp(text, "save") == 0)
        connection_save(connection);
    else if (strcasecmp(text, "leave") == 0)
        connection_leave(connection);
    else
        play_moves(connection, text);
}

static char *line_end(const Lines *lines)
{
    return memchr(buffer_text(&lines->typed), '\n', lines->typed.length);
}

/* Called only while no whole line is waiting. */
static void read_input(Lines *lines)
{
    char bytes[4096];
    ssize_t count = read(STDIN_FILENO, bytes, sizeof bytes);
    if (lines->typed.length > MAX_TYPED)
        buffer_truncate(&lines->typed, MAX_TYPED + 1);
    if (count > 0)
        buffer_add(&lines->typed, bytes, (size_t)count);
    else if (lines->typed.length)
        buffer_putc(&lines->typed, '\n');
    lines->input_ended = count <= 0;
}

/* A line waits until the last is answered, so that a script's output is always in order. Only
 * someone at a keyboard goes on without a connection, if only to quit. */
static bool may_obey(const Connection *connection)
{
    if (connection->state != CONNECTION_ONLINE)
        return connection->was_welcomed && isatty(STDIN_FILENO);
    return !connection->unanswered && !connection->mirror.torn;
}

static void take_input(Lines *lines)
{
    while (!lines->quitting && may_obey(lines->connection)) {
        char *text = lines->typed.data, *end = line_end(lines);
        if (!end) {
            lines->quitting = lines->input_ended;
            return;
        }
        *end = '\0';
        if (end - text > MAX_TYPED)
            printf("A line holds at most %d bytes.\n", MAX_TYPED);
        else
            obey(lines, text_trim(text_clean(text)));
        buffer_consume(&lines->typed, (size_t)(end - text) + 1);
        connection_ping(lines->connection);
    }
}

void lines_run(Connection *connection, Printer *printer)
{
    Lines lines = {.connection = connection, .printer = printer};
    connection->sink = printer_sink(printer);
    connection->observe = observe;
    connection->observer = &lines;
    while (connection->state != CONNECTION_OVER && !lines.quitting) {
        bool hungry = !lines.input_ended && !line_end(&lines);
        struct pollfd polled[2] = {[1] = {hungry ? STDIN_FILENO : -1, POLLIN, 0}};
        int timeout = connection_prepare(connection, &polled[0]);
        poll(polled, COUNT_OF(polled), timeout);
        if (polled[1].revents)
            read_input(&lines);
        connection_work(connection);
        take_input(&lines);
        if (fflush(stdout))
            fatal("cannot write the output: %s", strerror(errno));
    }
    connection->observe = NULL;
    buffer_free(&lines.typed);
}

#include "net/client/connection.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "format/moves.h"
#include "net/client/announce.h"
#include "net/client/move_log.h"
#include "util/clock.h"

enum {
    FIRST_PAUSE_MS = 100,
    LONGEST_PAUSE_MS = 3000,
    GIVE_UP_MS = 5 * 60 * 1000,
    SILENCE_MS = 20000, /* for any word from the server */
    LONGEST_PING_MS = 5000,
    CATCH_UP_MS = 3000,
    MAX_LOG_BYTES = 1 << 20,
    MAX_UNSENT = 64 << 10
};

static void end(Connection *connection, const char *why)
{
    snprintf(connection->farewell, sizeof connection->farewell, "%s: %s",
             connection->visit.address.name, why);
    connection->state = CONNECTION_OVER;
}

static bool dial(Connection *connection)
{
    connection->channel.fd = address_connect(&connection->visit.address);
    if (connection->channel.fd < 0)
        return false;
    connection->state = CONNECTION_GREETING;
    connection->heard = clock_ms();
    if (connection->visit.password[0])
        buffer_printf(&connection->channel.out, "password %s\n", connection->visit.password);
    buffer_printf(&connection->channel.out, "hello %d %s\n", PROTOCOL_VERSION,
                  connection->visit.name);
    return true;
}

static void lose_channel(Connection *connection)
{
    int64_t now = clock_ms();
    if (connection->state == CONNECTION_ONLINE) {
        say(connection->sink, INK_BAD, "The connection is lost. Reconnecting...");
        connection->lost = now;
        connection->pause_ms = FIRST_PAUSE_MS;
    }
    channel_close(&connection->channel);
    buffer_truncate(&connection->moves, 0);
    connection->state = CONNECTION_OFFLINE;
    connection->unanswered = 0;
    connection->mirror.torn = connection->syncing = connection->resuming = false;
    connection->inspect_pending = false;
    connection->retry_at = now + connection->pause_ms;
    if (connection->pause_ms < LONGEST_PAUSE_MS)
        connection->pause_ms *= 2;
    if (!connection->was_welcomed)
        end(connection, "no isyou server answers; start one with 'isyou serve'");
    else if (now - connection->lost > GIVE_UP_MS)
        end(connection, "the server has not answered for five minutes");
}

Connection *connection_open(const Visit *visit)
{
    Connection *connection = xcalloc(1, sizeof *connection);
    connection->visit = *visit;
    if (!dial(connection)) {
        bool absent = errno == ENOENT || errno == ECONNREFUSED;
        complain("cannot reach %s%s", connection->visit.address.problem,
                 absent ? "; start a server with 'isyou serve'" : "");
        free(connection);
        return NULL;
    }
    if (visit->keeps_ticket)
        ticket_open(&connection->ticket, visit->address.name, visit->name);
    if (!visit->resumes)
        connection->ticket.token[0] = '\0';
    return connection;
}

/* Asking */

void connection_ask(Connection *connection, const char *format, ...)
{
    if (connection->state != CONNECTION_ONLINE || connection->channel.out.length > MAX_UNSENT) {
        say(connection->sink, INK_WARN, "Not sent: the server is not answering.");
        return;
    }
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&connection->channel.out, format, arguments);
    va_end(arguments);
    buffer_putc(&connection->channel.out, '\n');
}

void connection_play(Connection *connection, Action action)
{
    if (action <= ACT_WAIT)
        connection_ask(connection, "move %c", ACTION_LETTERS[action]);
    else if (action == ACT_UNDO || action == ACT_RESTART)
        connection_ask(connection, "propose %s", action == ACT_UNDO ? "undo" : "restart");
    else
        say(connection->sink, INK_WARN, "There is no redo in a room.");
}

void connection_ping(Connection *connection)
{
    if (connection->state != CONNECTION_ONLINE)
        return;
    buffer_puts(&connection->channel.out, "ping\n");
    connection->pinged = clock_ms();
    connection->unanswered++;
}

void connection_inspect(Connection *connection, int x, int y)
{
    buffer_truncate(&connection->about, 0);
    connection->inspect_pending =
        !connection->inspect_unknown && connection->state == CONNECTION_ONLINE;
    if (connection->inspect_unknown) /* it would count as a fault, and five end the connection */
        say(connection->sink, INK_WARN, "This server is too old to inspect a cell.");
    else
        connection_ask(connection, "inspect %d %d", x, y);
}

void connection_save(Connection *connection)
{
    connection->saving = true;
    connection_ask(connection, "log");
}

static void ask_for_kept_log(Connection *connection)
{
    if (connection->visit.log_path && connection->mirror.room)
        connection_ask(connection, "log");
}

void connection_leave(Connection *connection)
{
    ask_for_kept_log(connection);
    connection_ask(connection, "leave");
}

/* Hearing */

/* Asks for the room that this client was in, or else the one that it came for. */
static void go_in(Connection *connection)
{
    Mirror *mirror = &connection->mirror;
    connection->resuming = connection->ticket.token[0];
    if (connection->resuming)
        connection_ask(connection, "resume %s", connection->ticket.token);
    else if (mirror->room && !mirror->seat)
        connection_ask(connection, "watch %u", mirror->room);
    else
        connection_ask(connection, "%s", connection->visit.request);
    if (!connection->resuming)
        mirror_free(mirror);
    connection->entering = true;
    connection_ping(connection);
}

static void hear_welcome(Connection *connection, const WireField *fields)
{
    long long seconds = fields[1].number;
    connection->patience_ms = (int)(seconds < 1 ? 1 : seconds > 3600 ? 3600 : seconds) * 1000;
    connection->state = CONNECTION_ONLINE;
    if (connection->was_welcomed)
        say(connection->sink, INK_GOOD, "Reconnected.");
    connection->was_welcomed = true;
    go_in(connection);
}

static void hear_bye(Connection *connection, const WireField *fields)
{
    static const char *const PASSING[] = {"silent", "closing", "full"};
    if (!connection->was_welcomed || WIRE_FIND(PASSING, fields[0].text) < 0)
        end(connection, fields[1].text);
}

static void hear_logged(Connection *connection)
{
    const char *moves = buffer_text(&connection->moves), *path = connection->visit.log_path;
    if (connection->saving && !path && connection->visit.is_guest)
        say(connection->sink, INK_TEXT, "The moves so far: %s", moves);
    else if (connection->saving || (path && *moves))
        move_log_save(connection->sink, &connection->mirror, moves, path);
    connection->saving = false;
    buffer_truncate(&connection->moves, 0);
}

/* One request at a time: the turns that are already on their way will not match either. */
static void hear_turn(Connection *connection, const WireField *fields)
{
    bool whole = strcmp(fields[2].text, "-") == 0;
    if (connection->mirror.diverged && whole) {
        end(connection, "the board that this server sends does not match its own hash");
    } else if (connection->mirror.diverged && !connection->syncing) {
        say(connection->sink, INK_WARN, "The board was out of step, and is being fetched again.");
        connection->syncing = true;
        connection_ask(connection, "sync");
        connection_ping(connection);
    } else if (connection->mirror.status == STATUS_WON && !connection->mirror.diverged) {
        ask_for_kept_log(connection);
    }
}

static void hear_about(Connection *connection, const WireField *fields)
{
    const char *term = fields[0].text;
    char text[2 * MAX_PACKET];
    Buffer *about = &connection->about;
    if (about->length > MAX_LOG_BYTES)
        return;
    scene_rename(&connection->mirror.scene, fields[1].text, text, sizeof text);
    buffer_puts(about, about->length ? "\n" : "");
    if (strcmp(term, "-") != 0)
        buffer_printf(about, "%s%c", term, strcmp(term, "#") == 0 ? ' ' : '\t');
    buffer_puts(about, text);
}

static void react(Connection *connection, const Packet *reply)
{
    const WireField *fields = reply->fields;
    switch (reply->verb) {
    case TELL_WELCOME:
        hear_welcome(connection, fields);
        break;
    case TELL_BYE:
        hear_bye(connection, fields);
        break;
    case TELL_PONG:
        connection->unanswered -= connection->unanswered > 0;
        connection->entering &= connection->unanswered > 0;
        break;
    case TELL_ABOUT:
        hear_about(connection, fields);
        break;
    case TELL_INSPECTED:
        connection->inspect_pending = false;
        break;
    case TELL_ERROR:
        connection->inspect_unknown |=
            connection->inspect_pending && strcmp(fields[0].text, "syntax") == 0;
        connection->inspect_pending = false;
        if (connection->resuming) {
            ticket_set(&connection->ticket, "");
            go_in(connection);
        } else if (connection->entering && connection->visit.insists) {
            end(connection, fields[1].text);
        }
        break;
    case TELL_ENTERED:
        connection->resuming = connection->syncing = false;
        ticket_set(&connection->ticket, fields[2].text);
        break;
    case TELL_LEFT:
        ticket_set(&connection->ticket, "");
        strcpy(connection->visit.request, "list");
        break;
    case TELL_TURN:
        hear_turn(connection, fields);
        break;
    case TELL_MOVES:
        if (connection->moves.length < MAX_LOG_BYTES)
            buffer_puts(&connection->moves, fields[0].text);
        break;
    case TELL_LOGGED:
        hear_logged(connection);
        break;
    default:
        directory_hear(&connection->directory, reply);
    }
}

static void hear(Connection *connection, const Packet *reply)
{
    /* A ticket from some earlier day is no news, and nor is what `farewell` will say. */
    bool stale_ticket =
        reply->verb == TELL_ERROR && connection->resuming && !connection->mirror.room;
    if (!stale_ticket && connection->was_welcomed)
        announce_before(connection->sink, &connection->mirror, reply);
    mirror_hear(&connection->mirror, reply);
    announce_after(connection->sink, &connection->mirror, reply);
    react(connection, reply);
    if (connection->observe)
        connection->observe(connection->observer, reply);
}

static void listen_to_server(Connection *connection)
{
    Channel *channel = &connection->channel;
    channel_receive(channel);
    while (channel_peek(channel) == CHANNEL_LINE && connection->state != CONNECTION_OVER) {
        size_t length;
        const char *line = channel_take(channel, &length);
        Packet reply;
        connection->heard = clock_ms();
        if (reply_parse(&reply, line, length) == PACKET_OK)
            hear(connection, &reply);
    }
    if (connection->state != CONNECTION_OVER &&
        (channel->ended || channel_peek(channel) == CHANNEL_OVERLONG ||
         clock_ms() - connection->heard > SILENCE_MS))
        lose_channel(connection);
}

/* Waiting */

static int64_t next_duty(const Connection *connection)
{
    if (connection->state == CONNECTION_OFFLINE)
        return connection->retry_at;
    if (connection->state == CONNECTION_GREETING)
        return connection->heard + SILENCE_MS + 1;
    int interval = connection->patience_ms / 4;
    return connection->pinged + (interval < LONGEST_PING_MS ? interval : LONGEST_PING_MS);
}

int connection_prepare(Connection *connection, struct pollfd *polled)
{
    Channel *channel = &connection->channel;
    if (channel->fd >= 0 && !channel_flush(channel))
        buffer_truncate(&channel->out, 0); /* reading finds the end, and any last words before it */
    *polled = (struct pollfd){channel->fd, channel->out.length ? POLLIN | POLLOUT : POLLIN, 0};
    int64_t wait = next_duty(connection) - clock_ms();
    return wait < 0 ? 0 : (int)wait;
}

void connection_work(Connection *connection)
{
    if (connection->state == CONNECTION_GREETING || connection->state == CONNECTION_ONLINE)
        listen_to_server(connection);
    if (clock_ms() < next_duty(connection))
        return;
    if (connection->state == CONNECTION_OFFLINE && !dial(connection))
        lose_channel(connection);
    connection_ping(connection);
}

static bool is_behind(const Connection *connection)
{
    return connection->state == CONNECTION_GREETING || connection->unanswered;
}

void connection_catch_up(Connection *connection)
{
    int64_t deadline = clock_ms() + CATCH_UP_MS, now;
    while (connection->state != CONNECTION_OVER && is_behind(connection) &&
           (now = clock_ms()) < deadline) {
        struct pollfd polled;
        connection_prepare(connection, &polled);
        poll(&polled, 1, (int)(deadline - now));
        listen_to_server(connection);
    }
}

void connection_part(Connection *connection, bool leave)
{
    if (connection->state != CONNECTION_ONLINE || !connection->mirror.room)
        return;
    if (leave)
        connection_leave(connection);
    else
        ask_for_kept_log(connection);
    connection_ping(connection);
    connection_catch_up(connection);
}

int connection_close(Connection *connection)
{
    bool over = connection->state == CONNECTION_OVER;
    if (over)
        complain("%s", connection->farewell);
    channel_close(&connection->channel);
    ticket_close(&connection->ticket);
    mirror_free(&connection->mirror);
    directory_free(&connection->directory);
    buffer_free(&connection->moves);
    buffer_free(&connection->about);
    free(connection);
    return over ? EXIT_UNUSABLE : EXIT_YES;
}

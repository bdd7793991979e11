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
    SILENCE_MS = 20000, /* without any reply, after which the connection counts as lost */
    LONGEST_PING_MS = 5000,
    CATCH_UP_MS = 3000,
    MAX_LOG_BYTES = 1 << 20,
    MAX_UNSENT = 64 << 10
};

static void end(Connection *connection, const char *why)
{
    snprintf(connection->end_reason, sizeof connection->end_reason, "%s: %s",
             connection->options.address.name, why);
    connection->state = CONNECTION_OVER;
}

static bool start_connecting(Connection *connection)
{
    connection->channel.fd = address_connect(&connection->options.address);
    if (connection->channel.fd < 0)
        return false;
    connection->state = CONNECTION_GREETING;
    connection->heard = clock_ms();
    if (connection->options.password[0])
        buffer_printf(&connection->channel.out, "password %s\n", connection->options.password);
    buffer_printf(&connection->channel.out, "hello %d %s\n", PROTOCOL_VERSION,
                  connection->options.name);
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
    connection->mirror.mid_turn = connection->syncing = connection->resuming = false;
    connection->inspect_pending = false;
    connection->retry_at = now + connection->pause_ms;
    if (connection->pause_ms < LONGEST_PAUSE_MS)
        connection->pause_ms *= 2;
    if (!connection->was_welcomed)
        end(connection, "no isyou server answers; start one with 'isyou serve'");
    else if (now - connection->lost > GIVE_UP_MS)
        end(connection, "the server has not answered for five minutes");
}

Connection *connection_open(const JoinOptions *options)
{
    Connection *connection = xcalloc(1, sizeof *connection);
    connection->options = *options;
    if (!start_connecting(connection)) {
        bool absent = errno == ENOENT || errno == ECONNREFUSED;
        complain("cannot reach %s%s", connection->options.address.problem,
                 absent ? "; start a server with 'isyou serve'" : "");
        free(connection);
        return NULL;
    }
    if (options->stores_token)
        seat_token_open(&connection->seat_token, options->address.name, options->name);
    if (!options->resumes)
        connection->seat_token.token[0] = '\0';
    return connection;
}

/* Requests */

void connection_request(Connection *connection, const char *format, ...)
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
        connection_request(connection, "move %c", ACTION_LETTERS[action]);
    else if (action == ACT_UNDO || action == ACT_RESTART)
        connection_request(connection, "propose %s", action == ACT_UNDO ? "undo" : "restart");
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
        connection_request(connection, "inspect %d %d", x, y);
}

void connection_save(Connection *connection)
{
    connection->saving = true;
    connection_request(connection, "log");
}

static void request_log_if_wanted(Connection *connection)
{
    if (connection->options.log_path && connection->mirror.room)
        connection_request(connection, "log");
}

void connection_leave(Connection *connection)
{
    request_log_if_wanted(connection);
    connection_request(connection, "leave");
}

/* Replies */

/* Asks for the room that this client was in, or else the one on the command line. */
static void enter_room(Connection *connection)
{
    Mirror *mirror = &connection->mirror;
    connection->resuming = connection->seat_token.token[0];
    if (connection->resuming)
        connection_request(connection, "resume %s", connection->seat_token.token);
    else if (mirror->room && !mirror->seat)
        connection_request(connection, "watch %u", mirror->room);
    else
        connection_request(connection, "%s", connection->options.request);
    if (!connection->resuming)
        mirror_free(mirror);
    connection->entering = true;
    connection_ping(connection);
}

static void on_welcome(Connection *connection, const WireField *fields)
{
    long long seconds = fields[1].number;
    connection->timeout_ms = (int)(seconds < 1 ? 1 : seconds > 3600 ? 3600 : seconds) * 1000;
    connection->state = CONNECTION_ONLINE;
    if (connection->was_welcomed)
        say(connection->sink, INK_GOOD, "Reconnected.");
    connection->was_welcomed = true;
    enter_room(connection);
}

static void on_bye(Connection *connection, const WireField *fields)
{
    static const char *const TEMPORARY[] = {"silent", "closing", "full"};
    if (!connection->was_welcomed || WIRE_FIND(TEMPORARY, fields[0].text) < 0)
        end(connection, fields[1].text);
}

static void on_logged(Connection *connection)
{
    const char *moves = buffer_text(&connection->moves), *path = connection->options.log_path;
    if (connection->saving && !path && connection->options.kiosk)
        say(connection->sink, INK_TEXT, "The moves so far: %s", moves);
    else if (connection->saving || (path && *moves))
        move_log_save(connection->sink, &connection->mirror, moves, path);
    connection->saving = false;
    buffer_truncate(&connection->moves, 0);
}

/* One request at a time: the turns that are already on their way will not match either. */
static void on_turn(Connection *connection, const WireField *fields)
{
    bool whole = strcmp(fields[2].text, "-") == 0;
    if (connection->mirror.diverged && whole) {
        end(connection, "the board that this server sends does not match its own hash");
    } else if (connection->mirror.diverged && !connection->syncing) {
        say(connection->sink, INK_WARN, "The board was out of step, and is being fetched again.");
        connection->syncing = true;
        connection_request(connection, "sync");
        connection_ping(connection);
    } else if (connection->mirror.status == STATUS_WON && !connection->mirror.diverged) {
        request_log_if_wanted(connection);
    }
}

static void on_about(Connection *connection, const WireField *fields)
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

static void handle_reply(Connection *connection, const Packet *reply)
{
    const WireField *fields = reply->fields;
    switch (reply->verb) {
    case TELL_WELCOME:
        on_welcome(connection, fields);
        break;
    case TELL_BYE:
        on_bye(connection, fields);
        break;
    case TELL_PONG:
        connection->unanswered -= connection->unanswered > 0;
        connection->entering &= connection->unanswered > 0;
        break;
    case TELL_ABOUT:
        on_about(connection, fields);
        break;
    case TELL_INSPECTED:
        connection->inspect_pending = false;
        break;
    case TELL_ERROR:
        connection->inspect_unknown |=
            connection->inspect_pending && strcmp(fields[0].text, "syntax") == 0;
        connection->inspect_pending = false;
        if (connection->resuming) {
            seat_token_set(&connection->seat_token, "");
            enter_room(connection);
        } else if (connection->entering && connection->options.exit_if_refused) {
            end(connection, fields[1].text);
        }
        break;
    case TELL_ENTERED:
        connection->resuming = connection->syncing = false;
        seat_token_set(&connection->seat_token, fields[2].text);
        break;
    case TELL_LEFT:
        seat_token_set(&connection->seat_token, "");
        strcpy(connection->options.request, "list");
        break;
    case TELL_TURN:
        on_turn(connection, fields);
        break;
    case TELL_MOVES:
        if (connection->moves.length < MAX_LOG_BYTES)
            buffer_puts(&connection->moves, fields[0].text);
        break;
    case TELL_LOGGED:
        on_logged(connection);
        break;
    default:
        directory_apply(&connection->directory, reply);
    }
}

static void receive_reply(Connection *connection, const Packet *reply)
{
    /* An expired token from an earlier run is not reported, and nor is what `end_reason` will say.
     */
    bool stale_token =
        reply->verb == TELL_ERROR && connection->resuming && !connection->mirror.room;
    if (!stale_token && connection->was_welcomed)
        announce_before(connection->sink, &connection->mirror, reply);
    mirror_apply(&connection->mirror, reply);
    announce_after(connection->sink, &connection->mirror, reply);
    handle_reply(connection, reply);
    if (connection->observe)
        connection->observe(connection->observer, reply);
}

static void read_replies(Connection *connection)
{
    Channel *channel = &connection->channel;
    channel_receive(channel);
    while (channel_peek(channel) == CHANNEL_LINE && connection->state != CONNECTION_OVER) {
        size_t length;
        const char *line = channel_take(channel, &length);
        Packet reply;
        connection->heard = clock_ms();
        if (reply_parse(&reply, line, length) == PACKET_OK)
            receive_reply(connection, &reply);
    }
    if (connection->state != CONNECTION_OVER &&
        (channel->ended || channel_peek(channel) == CHANNEL_OVERLONG ||
         clock_ms() - connection->heard > SILENCE_MS))
        lose_channel(connection);
}

/* Waiting */

static int64_t next_deadline(const Connection *connection)
{
    if (connection->state == CONNECTION_OFFLINE)
        return connection->retry_at;
    if (connection->state == CONNECTION_GREETING)
        return connection->heard + SILENCE_MS + 1;
    int interval = connection->timeout_ms / 4;
    return connection->pinged + (interval < LONGEST_PING_MS ? interval : LONGEST_PING_MS);
}

int connection_prepare(Connection *connection, struct pollfd *polled)
{
    Channel *channel = &connection->channel;
    if (channel->fd >= 0 && !channel_flush(channel))
        buffer_truncate(&channel->out,
                        0); /* the next read finds the end, and any replies before it */
    *polled = (struct pollfd){channel->fd, channel->out.length ? POLLIN | POLLOUT : POLLIN, 0};
    int64_t wait = next_deadline(connection) - clock_ms();
    return wait < 0 ? 0 : (int)wait;
}

void connection_work(Connection *connection)
{
    if (connection->state == CONNECTION_GREETING || connection->state == CONNECTION_ONLINE)
        read_replies(connection);
    if (clock_ms() < next_deadline(connection))
        return;
    if (connection->state == CONNECTION_OFFLINE && !start_connecting(connection))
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
        read_replies(connection);
    }
}

void connection_finish(Connection *connection, bool leave)
{
    if (connection->state != CONNECTION_ONLINE || !connection->mirror.room)
        return;
    if (leave)
        connection_leave(connection);
    else
        request_log_if_wanted(connection);
    connection_ping(connection);
    connection_catch_up(connection);
}

int connection_close(Connection *connection)
{
    bool over = connection->state == CONNECTION_OVER;
    if (over)
        complain("%s", connection->end_reason);
    channel_close(&connection->channel);
    seat_token_close(&connection->seat_token);
    mirror_free(&connection->mirror);
    directory_free(&connection->directory);
    buffer_free(&connection->moves);
    buffer_free(&connection->about);
    free(connection);
    return over ? EXIT_UNUSABLE : EXIT_YES;
}

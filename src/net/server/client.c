#include "net/server/client.h"

#include "net/server/limits.h"

static void enqueue(Client *client, const Buffer *lines)
{
    buffer_add(&client->channel.out, buffer_text(lines), lines->length);
    *client->total_backlog += lines->length;
}

/* Only what is already waiting counts, so a board of any size can reach a client who keeps up. */
void client_post(Client *client, const Buffer *lines)
{
    size_t allowed = *client->total_backlog > MAX_TOTAL_BACKLOG ? FAIR_BACKLOG : MAX_BACKLOG;
    if (client->channel.out.length > allowed)
        client->dismissed = true;
    if (!client->dismissed)
        enqueue(client, lines);
}

void client_send(Client *client, const char *format, ...)
{
    Buffer line = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&line, format, arguments);
    va_end(arguments);
    client_post(client, &line);
    buffer_free(&line);
}

void client_refuse(Client *client, const char *code, const char *why)
{
    client_send(client, "error %s %s\n", code, why);
}

void client_disconnect(Client *client, const char *code, const char *why)
{
    client_send(client, "bye %s %s\n", code, why);
    client->dismissed = true;
}

void client_strike(Client *client, const char *code, const char *why)
{
    if (++client->strikes < MAX_STRIKES)
        client_refuse(client, code, why);
    else
        client_disconnect(client, code, why);
}

void client_flush(Client *client)
{
    size_t before = client->channel.out.length;
    if (!channel_flush(&client->channel))
        client->dismissed = true;
    *client->total_backlog -= before - client->channel.out.length;
}

void client_free(Client *client)
{
    *client->total_backlog -= client->channel.out.length;
    channel_close(&client->channel);
    free(client);
}

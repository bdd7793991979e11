/* The client's half of net/wire/address.h, on a WebSocket. The socket's path is a URL. */
#include "net/wire/address.h"

#include <errno.h>
#include <stdio.h>

#include "cli/command.h"
#include "web/host.h"

static bool fail(Address *address, const char *why)
{
    snprintf(address->problem, sizeof address->problem, "%s: %s", address->name, why);
    errno = EINVAL;
    return false;
}

bool address_unix(Address *address, const char *path)
{
    *address = (Address){0};
    size_t length = (size_t)snprintf(address->name, sizeof address->name, "%s", path ? path : "");
    return length < sizeof address->name || fail(address, "the address is too long");
}

bool address_tcp(Address *address, const char *text)
{
    return address_unix(address, text) && fail(address, "a page cannot use TCP");
}

int address_connect(Address *address)
{
    if (host_connect(address->name))
        return SOCKET_DESCRIPTOR;
    fail(address, "the browser refuses that address; expected wss://HOST/, or ws:// from http://");
    return -1;
}

static int refuse_to_serve(const Arguments *arguments)
{
    return usage_error(arguments->command, "a page cannot listen for players");
}

const Command SERVE_COMMAND = {
    .name = "serve", .operands = "", .summary = "not in a page", .run = refuse_to_serve};

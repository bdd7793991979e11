/* The options that `serve` and `join` share. Each function complains if it returns false. */
#ifndef CLI_NET_OPTIONS_H
#define CLI_NET_OPTIONS_H

#include "cli/command.h"
#include "net/wire/address.h"
#include "net/wire/protocol.h"

/* A TCP address if there is a `port`; or else the socket at `path`, or the default one. */
bool net_address(Address *address, const char *path, const char *port);

/* From --password-file or $ISYOU_PASSWORD, never from an argument, which `ps` would show. "" if
 * there is none. */
bool net_password(const Arguments *arguments, char password[MAX_PASSWORD + 1]);

#endif

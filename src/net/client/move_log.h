/* Saving a room's move log, as a file that `isyou replay` plays. */
#ifndef NET_CLIENT_MOVE_LOG_H
#define NET_CLIENT_MOVE_LOG_H

#include "net/client/mirror.h"
#include "store/message_sink.h"

/* Writes to `path`, or if that is NULL to a new file in the user's state folder, and says how it
 * went. The player is never asked for a file name, because they may be a visitor over SSH. */
void move_log_save(MessageSink sink, const Mirror *mirror, const char *moves, const char *path);

#endif

/* The full-screen client. window.c runs the loop; lobby_screen.c and room_screen.c each draw one
 * screen and take its keys. */
#ifndef NET_CLIENT_WINDOW_H
#define NET_CLIENT_WINDOW_H

#include "net/client/connection.h"
#include "play/card.h"
#include "view/board_page.h"

/* Plays until the player quits or the connection is over. Returns true if the player chose to go,
 * and false after a hang-up or a signal. */
bool window_run(Connection *connection, Screen *screen);

/* The rest is for the two screens. */

typedef struct {
    Connection *connection;
    Screen *screen;
    bool quitting;
} Window;

typedef struct {
    char *label, *detail;
    const char *verb; /* of the request that choosing it makes; NULL for a heading */
    unsigned number;
    bool is_room, locked;
} LobbyRow;

typedef struct {
    Menu menu;
    MenuItem *items;
    LobbyRow *rows; /* one for each item */
    int64_t listed_at;
    char pending[32]; /* a request that waits for a password to be typed */
    LineInput password;
} Lobby;

void lobby_fill(Lobby *lobby, const Directory *directory);
void lobby_draw(const Window *window, Lobby *lobby);
void lobby_input(Window *window, Lobby *lobby, Press press);
void lobby_free(Lobby *lobby);

typedef enum { OVER_NOTHING, OVER_CHAT, OVER_HINT, OVER_MENU } Overlay;

typedef struct {
    Camera camera;
    Effects effects;
    Card card;
    bool card_stale; /* the cursor or the board has changed since the server was asked */
    Overlay overlay;
    LineInput chat;
    Menu menu;
    bool voted; /* in the open ballot */
} RoomScreen;

void room_screen_draw(const Window *window, RoomScreen *room);
void room_screen_inspect(Connection *connection, RoomScreen *room); /* updates any open card */
void room_screen_input(Window *window, RoomScreen *room, Press press);

#endif

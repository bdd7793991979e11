/* Playing the solo game on a pseudo-terminal, with the packs in tests/screen/packs. */
#ifndef SUPPORT_PLAYER_H
#define SUPPORT_PLAYER_H

#include "support/home.h"
#include "support/pty.h"
#include "support/unit.h"

#define PACKS "tests/screen/packs"
#define SAVES ".local/state/isyou/saves"
#define CONFIG ".config/isyou/config.ini"

/* As pty_start, but with those packs for the shipped ones. */
Pty *player_start(PtyOptions options);

/* Starts `isyou LEVEL` and waits for it to show. `home` may be NULL. */
Pty *player_open(const char *home, const char *level);

/* Waits for the label to show, and clicks it. */
void player_choose(Pty *pty, const char *label);

void player_expect_move(Pty *pty, int count); /* on the top line */

/* Shows with the inspect cursor that the player is in this cell, counted from 1. */
void player_expect_cell(Pty *pty, int column, int row);

/* Quits a level by its keys, checks that all ends well, and frees the terminal. */
void player_quit(Pty *pty);

#endif

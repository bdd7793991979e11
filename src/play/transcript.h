/* A scene as plain ASCII text, for a dumb terminal or a screen reader. Cells count from 1. */
#ifndef PLAY_TRANSCRIPT_H
#define PLAY_TRANSCRIPT_H

#include "util/buffer.h"
#include "view/scene.h"

/* Each adds whole lines. */
void transcript_grid(Buffer *out, const Scene *scene);    /* a picture, and a key to it */
void transcript_rows(Buffer *out, const Scene *scene);    /* "Row 2: 1 baba; 4 to 6 wall." */
void transcript_rules(Buffer *out, const Scene *scene);   /* and the kitchen's pattern */
void transcript_players(Buffer *out, const Scene *scene); /* "You are baba at column 1, row 2." */

#endif

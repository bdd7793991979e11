/* The card beside the board, the inspect cursor, and the keys that only change what is shown. The
 * solo screen and a co-op room's both use them. */
#ifndef PLAY_CARD_H
#define PLAY_CARD_H

#include "play/screen.h"
#include "view/board.h"

/* A hint, or what is under the camera's cursor. There is none while `text` is empty. */
typedef struct {
    char title[48];
    Buffer text;
    Ink ink;         /* of a hint */
    bool inspecting; /* the step keys move the cursor */
} Card;

void card_close(Card *card, Camera *camera);

/* These three place the cursor and empty the text, for the caller to fill. */
void card_point_at(Card *card, Camera *camera, const Scene *scene, int x, int y);
void card_start_inspecting(Card *card, Camera *camera, const Scene *scene);
void card_step(Card *card, Camera *camera, const Scene *scene, Control step);

/* Opens a page or zooms. False if the control is not one of those. */
bool change_view(Screen *screen, PlayMode mode, const Scene *scene, Camera *camera,
                 const Card *card, Control control);

#endif

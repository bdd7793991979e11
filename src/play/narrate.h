/* What happened, in words. It needs a scene and events, and no game. */
#ifndef PLAY_NARRATE_H
#define PLAY_NARRATE_H

#include "store/message_sink.h"
#include "util/buffer.h"
#include "view/scene.h"

/* "ROCK IS PUSH broken", "Keke and water sank": all that a move did, apart from steps.
 * `scene` is the one after the move. */
void narrate_events(MessageSink sink, const Scene *scene, const Event *events, int count);

/* "Baba moved right to column 4, row 2", for those who cannot see it. False if nothing moved. */
bool narrate_steps(MessageSink sink, const Scene *scene, const Event *events, int count);

/* The steps, or else what the move amounted to: "Nothing moved", "Undone". */
void narrate_move(MessageSink sink, const Scene *scene, Action action, const Event *events,
                  int count);

/* Why a move had no effect; NULL if that needs no words. */
const char *refusal_sentence(Action action, PlayResult result);

/* Adds a sentence on how the level has ended, or why the player is stuck; nothing in play. */
void verdict_format(Buffer *out, const Scene *scene, const Facts *facts, Status status);

/* Adds "rock", "3 rocks", "cut tomato" or "the word ROCK". */
void kind_phrase(Buffer *out, const Scene *scene, Kind kind, unsigned marks, int count);

#endif

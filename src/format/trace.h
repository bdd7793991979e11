/* A game move by move, for programs: the trace, which lists changes, and JSON, which lists all. */
#ifndef FORMAT_TRACE_H
#define FORMAT_TRACE_H

#include "engine/game.h"
#include "format/diagnostics.h"
#include "format/tag.h"

enum { TRACE_JSON_FORMAT = 1 };

typedef struct {
    long long number; /* 0 for the start, which has no move */
    Move move;
    PlayResult result;

    /* In a world, and otherwise NULL: */
    const char *level;   /* its id */
    const Tags *tags;    /* its links */
    const char *arrival; /* the JSON object for the level that the move leads to, if any */
} TraceStep;

/* The board as the trace last showed it. All zeros is a new one. */
typedef struct {
    uint64_t *shown; /* by slot */
    int slots;
} Trace;

/* Each adds the lines for a step that has just been played. */
void trace_step(Trace *trace, Buffer *out, Game *game, TraceStep step);
void trace_step_json(Buffer *out, Game *game, TraceStep step);

/* Adds the line that answers bad input, in place of a step. */
void trace_error_json(Buffer *out, Position at, const char *message);

/* Adds the start of another level of a world, whose things arrive on an empty board. */
void trace_level(Trace *trace, Buffer *out, const Game *game, const char *id);

void trace_free(Trace *trace);

#endif

/* The phases of a turn, in order. turn.c says what each does. */
#ifndef ENGINE_WORDS_PHASE_H
#define ENGINE_WORDS_PHASE_H

#include <stdint.h>

typedef enum {
    PHASE_STATUS,
    PHASE_SLIP,
    PHASE_YOU,
    PHASE_MOVE,
    PHASE_NUDGE,
    PHASE_FEAR,
    PHASE_SHIFT,
    PHASE_TOPPLE,
    PHASE_READ_MOVED,
    PHASE_TRANSFORM,
    PHASE_READ_TRANSFORMED,
    PHASE_FOLLOW,
    PHASE_BACK,
    PHASE_TELE,
    PHASE_STEER,
    PHASE_SELECT,
    PHASE_READ_SENT,
    PHASE_FALL,
    PHASE_READ_FALLEN,
    PHASE_STATUS_AGAIN,
    PHASE_FACE,
    PHASE_READ_FACED,
    PHASE_EMPTY,
    PHASE_LEVEL,
    PHASE_WIDE_GOAL,
    PHASE_LIST_OVERLAPS,
    PHASE_DONE,
    PHASE_MORE,
    PHASE_HOLD,
    PHASE_SINK,
    PHASE_BOOM,
    PHASE_WEAK,
    PHASE_MELT,
    PHASE_DEFEAT,
    PHASE_OPEN,
    PHASE_EAT,
    PHASE_MAKE,
    PHASE_HOLD_AGAIN,
    PHASE_GOAL,
    PHASE_BORDER,
    PHASE_LEVEL_FATE,
    PHASE_READ_LAST,
    PHASE_CAP,
    PHASE_COUNT
} Phase;

/* A set of phases, and above them of features that slow a phase down. */
typedef uint64_t Phases;

#define AT(phase) ((Phases)1 << PHASE_##phase)
#define ALL_PHASES (AT(COUNT) - 1)
#define STATUS (AT(STATUS) | AT(STATUS_AGAIN))
#define READS                                                                                      \
    (AT(READ_MOVED) | AT(READ_TRANSFORMED) | AT(READ_SENT) | AT(READ_FALLEN) | AT(READ_FACED) |    \
     AT(READ_LAST))
/* The effects that need nothing but units meeting in a cell. */
#define OVERLAP_EFFECTS                                                                            \
    (AT(SINK) | AT(WEAK) | AT(MELT) | AT(DEFEAT) | AT(OPEN) | AT(EAT) | AT(GOAL))

#define HARMS ((OVERLAP_EFFECTS & ~AT(GOAL)) | AT(BOOM))

#define CHECK_COLLISION (AT(COUNT) << 0) /* more than STOP, PUSH and PULL decide a collision */
#define CHECK_RESTRAINT (AT(COUNT) << 1) /* a unit may be unable to go where it is sent */
#define CHECK_ENTRY (AT(COUNT) << 2)     /* a mover has its own idea of which cells are open */
#define CHECK_PULL (AT(COUNT) << 3)      /* a step may pull something along */
#define CHECK_BEND (AT(COUNT) << 4)      /* a step may end elsewhere than in the next cell */
#define CHECK_LUMP (AT(COUNT) << 5)      /* units may move as one lump */
#define CHECK_FOLLOWERS (AT(COUNT) << 6) /* a step may set other units going */
#define CHECK_MOMENTUM (AT(COUNT) << 7)  /* a step may lead to another */
#define USES_CHANCE (AT(COUNT) << 8)     /* the random numbers advance every turn */
#define AIMS_AT_LEVEL (AT(COUNT) << 9)   /* LEVEL is the object of a verb */

_Static_assert(PHASE_COUNT<64 && AIMS_AT_LEVEL> AT(COUNT), "phases and features need over 64 bits");

#endif

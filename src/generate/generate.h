/* Levels made from a seed. A released version of the generator never changes: every draw of
 * chance in this folder, and their order, is part of it. So it uses the engine but not the solver,
 * and no expression draws twice, since compilers order operands differently. */
#ifndef GENERATE_GENERATE_H
#define GENERATE_GENERATE_H

#include "engine/level.h"
#include "util/buffer.h"

enum {
    GENERATOR_VERSION = 1,
    MIN_GENERATED_SIDE = 7,
    MAX_GENERATED_SIDE = 40,
    MAX_RULE_CHANGES = 6,
    FIRST_TEST_SEED = 1000000000,
    MAX_SEED = 2 * FIRST_TEST_SEED - 1
};

typedef struct {
    int version;
    int seed;
    int width, height; /* both 0 for a size that suits `changes` */
    int changes;       /* rules that the solution makes or breaks */
    RulesetId rules;
    const char *words; /* those that it may use, between commas or spaces; NULL for all */
} GenerateOptions;

/* Adds a level file, with its solution, to `out`; or else the reason to `error`. */
bool generate_level(GenerateOptions options, Buffer *out, Buffer *error);

#endif

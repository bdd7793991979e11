/* Assertions about the engine's own workings. They are compiled in for the tests and the fuzzers,
 * which define ENGINE_CHECKS, and cost a release nothing. Callers' mistakes are refused instead. */
#ifndef ENGINE_CONTRACT_H
#define ENGINE_CONTRACT_H

#ifdef ENGINE_CHECKS
#include <assert.h>
#define ENGINE_ASSERT(condition) assert(condition)
#else
#define ENGINE_ASSERT(condition) ((void)(0 && (condition)))
#endif

#endif

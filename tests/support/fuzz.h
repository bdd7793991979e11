/* What each target in tests/fuzz defines, and how it reports a finding. */
#ifndef SUPPORT_FUZZ_H
#define SUPPORT_FUZZ_H

#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#include "format/draft.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#define REQUIRE(condition)                                                                         \
    ((condition)                                                                                   \
         ? (void)0                                                                                 \
         : (fprintf(stderr, "%s:%d: not so: %s\n", __FILE__, __LINE__, #condition), abort()))

void require_clean(const char *text); /* safe for a terminal */

/* A file is refused exactly when there is an error to show, and every message is clean. Frees the
 * diagnostics. */
void require_explained(bool accepted, Diagnostics *diagnostics);

/* A draft, if there is one, reads back with the same keys and things once it is written. */
void require_faithful(const Draft *draft);

#endif

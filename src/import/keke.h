/* The Keke competition's level sets, in JSON. */
#ifndef IMPORT_KEKE_H
#define IMPORT_KEKE_H

#include "format/draft.h"

typedef struct KekeSet KekeSet;

/* NULL on errors. A set has at least one level; each is only examined by keke_level. */
KekeSet *keke_parse(const void *bytes, size_t length, Diagnostics *diagnostics);
void keke_free(KekeSet *set);

int keke_count(const KekeSet *set);

/* The level's id, made unique within the set and fit to be a file's name. */
const char *keke_id(const KekeSet *set, int index);

Draft *keke_level(const KekeSet *set, int index, Diagnostics *diagnostics); /* NULL on errors */

#endif

/* Which names the original game knows without a mod. */
#ifndef IMPORT_ORIGINAL_NAMES_H
#define IMPORT_ORIGINAL_NAMES_H

#include <stdbool.h>

bool original_has_word(const char *name);   /* other than the name of an object */
bool original_has_object(const char *name); /* and so its picture, and its word's */

#endif

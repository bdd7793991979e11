/* A section of the config file in which each line gives a control its keys. */
#ifndef STORE_KEY_SECTION_H
#define STORE_KEY_SECTION_H

#include "format/document.h"
#include "store/bindings.h"

/* A line with a mistake is reported and has no effect. */
void key_section_read(Bindings *bindings, const Document *document, int section,
                      Diagnostics *diagnostics);
void key_section_write(Buffer *out, const Bindings *bindings);

#endif

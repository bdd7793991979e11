/* Plain lines of text on standard output. */
#ifndef PLAY_PRINTER_H
#define PLAY_PRINTER_H

#include "store/message_sink.h"
#include "util/buffer.h"

typedef struct {
    bool ascii; /* whatever is beyond it is written as '?' */
} Printer;

Printer printer_new(bool ascii); /* ASCII also where the locale is not UTF-8 */
MessageSink printer_sink(Printer *printer);

/* Prints prose that was written for a Pager, without its mark-up, and frees it. */
void printer_prose(Printer *printer, Buffer *prose);

/* Prompts for a line, and puts it in `line`. False at the end of the input. */
bool printer_ask(Buffer *line);

#endif

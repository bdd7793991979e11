#include "play/printer.h"

#include <errno.h>
#include <langinfo.h>
#include <locale.h>
#include <stdio.h>
#include <string.h>

#include "format/document.h"
#include "util/text.h"
#include "util/utf8.h"

Printer printer_new(bool ascii)
{
    setlocale(LC_CTYPE, "");
    return (Printer){.ascii = ascii || strcmp(nl_langinfo(CODESET), "UTF-8") != 0};
}

static void put_text(const Printer *printer, const char *text)
{
    if (!printer->ascii)
        fputs(text, stdout);
    for (uint32_t rune; printer->ascii && (rune = utf8_next(&text));)
        putchar(rune < 0x80 ? (int)rune : '?');
}

/* A full stop makes a screen reader pause. */
static void put_sentence(void *printer, Ink ink, const char *sentence)
{
    (void)ink;
    put_text(printer, sentence);
    puts(strchr(".!?:", sentence[strlen(sentence) - 1]) ? "" : ".");
}

MessageSink printer_sink(Printer *printer)
{
    return (MessageSink){put_sentence, printer};
}

void printer_prose(Printer *printer, Buffer *prose)
{
    char *rest;
    for (char *line = prose->data ? strtok_r(prose->data, "\n", &rest) : NULL; line;
         line = strtok_r(NULL, "\n", &rest)) {
        bool heading = text_starts_with(line, "# ");
        char *tab = strchr(line, '\t');
        if (tab) {
            *tab = '\0';
            put_text(printer, text_clean(line));
            fputs(": ", stdout);
        }
        put_text(printer, text_clean(tab ? tab + 1 : line + (heading ? 2 : 0)));
        puts(heading ? "." : "");
    }
    buffer_free(prose);
}

bool printer_ask(Buffer *line)
{
    fputs("> ", stdout);
    if (fflush(stdout) != 0 || ferror(stdout))
        fatal("cannot write the output: %s", strerror(errno));
    buffer_truncate(line, 0);
    buffer_puts(line, "");
    int byte;
    while ((byte = getchar()) != EOF && byte != '\n') {
        if (line->length == MAX_FILE_SIZE)
            fatal("a line of input is too long; the limit is %d MiB", MAX_FILE_SIZE >> 20);
        buffer_putc(line, (char)(byte ? byte : ' '));
    }
    if (byte == EOF)
        putchar('\n');
    return byte != EOF || line->length;
}

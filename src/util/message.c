#include "util/message.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "util/text.h"

enum { MESSAGE_SIZE = 8192, RESERVE_SIZE = 8 << 20 };

static Rescue *rescues;
static void *reserve; /* never touched, and given back so that the rescues can allocate */

void complain(const char *format, ...)
{
    char message[MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    fprintf(stderr, "isyou: %s\n", text_clean(message));
}

void fatal(const char *format, ...)
{
    char message[MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);

    free(reserve);
    reserve = NULL;
    while (rescues) {
        Rescue *rescue = rescues;
        rescues = rescue->next; /* first, in case this one is fatal too */
        rescue->run(rescue->context);
    }
    complain("%s", message);
    exit(EXIT_UNUSABLE);
}

void rescue_add(Rescue *rescue)
{
    if (!reserve)
        reserve = malloc(RESERVE_SIZE);
    rescue->next = rescues;
    rescues = rescue;
}

void rescue_remove(Rescue *rescue)
{
    for (Rescue **link = &rescues; *link; link = &(*link)->next) {
        if (*link == rescue) {
            *link = rescue->next;
            return;
        }
    }
}

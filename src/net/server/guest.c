#include "net/server/guest.h"

#include "net/server/limits.h"

static void enqueue(Guest *guest, const Buffer *lines)
{
    buffer_add(&guest->link.out, buffer_text(lines), lines->length);
    *guest->total_backlog += lines->length;
}

/* Only what is already waiting counts, so a board of any size can reach a guest who keeps up. */
void guest_post(Guest *guest, const Buffer *lines)
{
    size_t allowed = *guest->total_backlog > MAX_TOTAL_BACKLOG ? FAIR_BACKLOG : MAX_BACKLOG;
    if (guest->link.out.length > allowed)
        guest->dismissed = true;
    if (!guest->dismissed)
        enqueue(guest, lines);
}

void guest_tell(Guest *guest, const char *format, ...)
{
    Buffer line = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&line, format, arguments);
    va_end(arguments);
    guest_post(guest, &line);
    buffer_free(&line);
}

void guest_refuse(Guest *guest, const char *code, const char *why)
{
    guest_tell(guest, "error %s %s\n", code, why);
}

void guest_dismiss(Guest *guest, const char *code, const char *why)
{
    guest_tell(guest, "bye %s %s\n", code, why);
    guest->dismissed = true;
}

void guest_strike(Guest *guest, const char *code, const char *why)
{
    if (++guest->strikes < MAX_STRIKES)
        guest_refuse(guest, code, why);
    else
        guest_dismiss(guest, code, why);
}

void guest_flush(Guest *guest)
{
    size_t before = guest->link.out.length;
    if (!link_flush(&guest->link))
        guest->dismissed = true;
    *guest->total_backlog -= before - guest->link.out.length;
}

void guest_free(Guest *guest)
{
    *guest->total_backlog -= guest->link.out.length;
    link_close(&guest->link);
    free(guest);
}

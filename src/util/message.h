/* Messages on standard error, and ending the program with one. */
#ifndef UTIL_MESSAGE_H
#define UTIL_MESSAGE_H

#define PRINTF_LIKE(at, first) __attribute__((format(printf, at, first)))

enum {
    EXIT_YES = 0,     /* won, valid or solved */
    EXIT_NO = 1,      /* not won, invalid or not solved */
    EXIT_UNUSABLE = 2 /* bad arguments, moves or file, or the system let us down */
};

/* Prints "isyou: ", the message with any control codes made harmless, and a newline. */
void complain(const char *format, ...) PRINTF_LIKE(1, 2);

/* Runs the rescues, newest first, then complains and exits with EXIT_UNUSABLE. */
_Noreturn void fatal(const char *format, ...) PRINTF_LIKE(1, 2);

/* Something to do before a fatal exit, such as restoring the terminal or saving work. It may
 * allocate a few megabytes even when memory has run out. The caller owns the structure. */
typedef struct Rescue {
    void (*run)(void *context);
    void *context;
    struct Rescue *next;
} Rescue;

void rescue_add(Rescue *rescue);
void rescue_remove(Rescue *rescue);

#endif

#ifndef UTIL_CLOCK_H
#define UTIL_CLOCK_H

#include <stdint.h>

/* Milliseconds since some fixed moment. Setting the system's time does not move it. */
int64_t clock_ms(void);

#endif

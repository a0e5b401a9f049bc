/* Clocks, in seconds. The first two never stand still or go back, whatever the system's do: limits
 * rest on them. Compare only the readings of one thread. */
#ifndef MINO_PLATFORM_CLOCK_H
#define MINO_PLATFORM_CLOCK_H

#include <stddef.h>
#include <stdint.h>

double clock_now(void);

/* The processor time of this thread. It can cost a system call. */
double clock_work(void);

/* Since 1970. */
int64_t clock_date(void);

/* Writes a date in local time, as strftime does; "" if it cannot. Returns the length. */
size_t clock_date_text(char *out, size_t size, const char *format, int64_t date);

/* Differs from call to call and from process to process. */
uint64_t clock_noise(void);

#endif

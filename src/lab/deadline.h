#ifndef MINO_LAB_DEADLINE_H
#define MINO_LAB_DEADLINE_H

#include <time.h>

/* Seconds on a clock that is never set back. */
static inline double deadline_clock(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

/* The time so many seconds from now, for pthread_cond_timedwait. */
static inline struct timespec deadline_in(double seconds)
{
    const long long billion = 1000000000;
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    long long nanoseconds = now.tv_nsec + (long long)(seconds * (double)billion);
    return (struct timespec){now.tv_sec + (time_t)(nanoseconds / billion),
                             (long)(nanoseconds % billion)};
}

#endif

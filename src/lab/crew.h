/* Work in numbered items, shared among threads, while the caller's thread reports on it. */
#ifndef MINO_LAB_CREW_H
#define MINO_LAB_CREW_H

#include "core/fault.h"

#include <stdatomic.h>
#include <stdint.h>

enum { CREW_MAX = 1024 };

typedef struct {
    int threads; /* 0 for one a core */

    /* Is called some ten times a second, and returns false to have the work stop. May be NULL. */
    bool (*report)(void *context, int64_t done, int64_t total);
    void *context;
} Crew;

typedef struct Task {
    /* Runs once on each thread, and takes items until none is left. */
    bool (*work)(struct Task *task, Fault *fault);
    void *context;
    int64_t items;
    int64_t total; /* what `done` comes to */

    atomic_int_fast64_t taken, done;
    atomic_bool stopped; /* by the report, or by a fault; long items look at this */
} Task;

/* The next item, or -1. */
static inline int64_t task_take(Task *task)
{
    int64_t item = task->taken++;
    return item < task->items && !task->stopped ? item : -1;
}

/* False if any thread's work failed. */
bool crew_run(const Crew *crew, Task *task, Fault *fault);

#endif

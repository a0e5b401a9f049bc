#include "lab/crew.h"

#include "platform/thread.h"

static const double report_interval = 0.1;

typedef struct {
    Task *task;
    Lock lock; /* guards the rest */
    int working;
    bool failed;
    Fault *fault;
} Shift;

static void *work(void *context)
{
    Shift *shift = context;
    Fault fault;
    bool fine = shift->task->work(shift->task, &fault);
    lock_take(&shift->lock);
    if (!fine && !shift->failed) {
        *shift->fault = fault;
        shift->task->stopped = shift->failed = true;
    }
    if (--shift->working == 0)
        lock_wake(&shift->lock);
    lock_give(&shift->lock);
    return NULL;
}

bool crew_run(const Crew *crew, Task *task, Fault *fault)
{
    Shift shift = {.task = task, .fault = fault};
    Thread threads[CREW_MAX];
    int wanted = crew->threads > 0 ? crew->threads : thread_cores();
    int count = 0;
    lock_init(&shift.lock);
    lock_take(&shift.lock);
    while (count < wanted && count < CREW_MAX && count < task->items &&
           thread_start(&threads[count], work, &shift))
        shift.working = ++count;
    while (shift.working > 0) {
        lock_wait(&shift.lock, report_interval);
        if (shift.working > 0 && crew->report &&
            !crew->report(crew->context, task->done, task->total))
            task->stopped = true;
    }
    lock_give(&shift.lock);
    if (count == 0) { /* no thread could be had, or none was needed */
        shift.working = 1;
        work(&shift);
    }
    while (count > 0)
        thread_join(threads[--count]);
    lock_clear(&shift.lock);
    return !shift.failed;
}

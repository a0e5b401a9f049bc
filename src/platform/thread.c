#include "platform/thread.h"

#include <math.h>
#include <time.h>
#include <unistd.h>

bool thread_start(Thread *thread, void *(*run)(void *context), void *context)
{
    return pthread_create(thread, NULL, run, context) == 0;
}

void thread_join(Thread thread)
{
    pthread_join(thread, NULL);
}

int thread_cores(void)
{
    long cores = sysconf(_SC_NPROCESSORS_ONLN);
    return cores > 1 ? (int)cores : 1;
}

void lock_init(Lock *lock)
{
    pthread_mutex_init(&lock->mutex, NULL);
    pthread_cond_init(&lock->woken, NULL);
}

void lock_clear(Lock *lock)
{
    pthread_cond_destroy(&lock->woken);
    pthread_mutex_destroy(&lock->mutex);
}

void lock_take(Lock *lock)
{
    pthread_mutex_lock(&lock->mutex);
}

void lock_give(Lock *lock)
{
    pthread_mutex_unlock(&lock->mutex);
}

void lock_wait(Lock *lock, double seconds)
{
    if (isinf(seconds)) {
        pthread_cond_wait(&lock->woken, &lock->mutex);
        return;
    }
    const long long billion = 1000000000;
    struct timespec now = {0}; /* if the clock fails, the wait ends at once */
    clock_gettime(CLOCK_REALTIME, &now);
    long long nanoseconds = now.tv_nsec + (long long)(seconds * (double)billion);
    struct timespec end = {now.tv_sec + (time_t)(nanoseconds / billion),
                           (long)(nanoseconds % billion)};
    pthread_cond_timedwait(&lock->woken, &lock->mutex, &end);
}

void lock_wake(Lock *lock)
{
    pthread_cond_broadcast(&lock->woken);
}

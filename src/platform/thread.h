/* Threads, and a lock that they can wait on. */
#ifndef MINO_PLATFORM_THREAD_H
#define MINO_PLATFORM_THREAD_H

#include <pthread.h>
#include <stdbool.h>

typedef pthread_t Thread;

/* False if the system has no more to give. */
bool thread_start(Thread *thread, void *(*run)(void *context), void *context);
void thread_join(Thread thread);

/* At least 1. */
int thread_cores(void);

typedef struct {
    pthread_mutex_t mutex;
    pthread_cond_t woken;
} Lock;

void lock_init(Lock *lock);
void lock_clear(Lock *lock);
void lock_take(Lock *lock);
void lock_give(Lock *lock);

/* Gives the lock up until lock_wake or for so many seconds, which may be INFINITY, and takes it
 * again. It can also return early. */
void lock_wait(Lock *lock, double seconds);
void lock_wake(Lock *lock);

#endif

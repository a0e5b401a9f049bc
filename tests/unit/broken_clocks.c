/* A clock that fails, or goes back, switches no limit off. */
#include "support/sandboxed.h"
#include "support/unit.h"

#include "platform/clock.h"
#include "platform/thread.h"

#include <errno.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

static enum { SOUND, NO_THREAD_CLOCK, NO_CLOCKS, SET_BACK } breakage;

int clock_gettime(clockid_t clock, struct timespec *now)
{
    if (breakage == NO_CLOCKS || (breakage == NO_THREAD_CLOCK && clock == CLOCK_THREAD_CPUTIME_ID))
        return errno = EINVAL, -1;
    int status = (int)syscall(SYS_clock_gettime, clock, now);
    now->tv_sec -= breakage == SET_BACK ? 3600 : 0;
    return status;
}

static Sandboxed box;
static bool went_forward;

/* On a thread of its own, since a clock that has failed there is not tried again. */
static void *run_away(void *broken)
{
    breakage = SOUND;
    double work = clock_work(), now = clock_now();
    breakage = *(int *)broken;
    sandboxed_open(&box);
    sandboxed_run(&box, "@mod.lua",
                  "local a, b = ('\\0'):rep(1e6), ('\\0'):rep(1e6) repeat until a < b");
    sandboxed_close(&box);
    went_forward = clock_work() > work + 0.5 && clock_now() > now + 0.5;
    return NULL;
}

static void the_time_limit_holds(void **state)
{
    for (int broken = NO_THREAD_CLOCK; broken <= SET_BACK; broken++) {
        Thread thread;
        assert_true(thread_start(&thread, run_away, &broken));
        thread_join(thread);
        breakage = SOUND;
        assert_contains(box.fault.message, "the script passed the time limit");
        assert_true(went_forward);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_time_limit_holds)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

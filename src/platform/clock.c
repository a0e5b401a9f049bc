#include "platform/clock.h"

#include "core/digest.h"

#include <stdbool.h>
#include <time.h>
#include <unistd.h>

/* With no source left, a reading is taken to last this long, besides what the date shows. */
static const double blind_step = 50e-6;

/* Once a source has failed, the next takes over from the last time given. */
typedef struct {
    int failed; /* sources */
    double offset, last;
} Clock;

static double read_clock(Clock *clock, const clockid_t *sources, int count)
{
    struct timespec time = {0};
    bool taking_over = false;
    while (clock->failed < count && clock_gettime(sources[clock->failed], &time) != 0) {
        clock->failed++;
        taking_over = true;
    }
    bool blind = clock->failed == count;
    double seconds =
        blind ? (double)clock_date() : (double)time.tv_sec + (double)time.tv_nsec / 1e9;
    clock->offset += blind ? blind_step : 0;
    if (taking_over || seconds + clock->offset < clock->last)
        clock->offset = clock->last - seconds;
    return clock->last = seconds + clock->offset;
}

static const clockid_t sources[] = {
#ifdef CLOCK_THREAD_CPUTIME_ID
    CLOCK_THREAD_CPUTIME_ID,
#endif
    CLOCK_MONOTONIC, CLOCK_REALTIME};

enum { SOURCE_COUNT = sizeof sources / sizeof *sources, WALL_COUNT = 2 };

double clock_now(void)
{
    static _Thread_local Clock clock;
    return read_clock(&clock, sources + SOURCE_COUNT - WALL_COUNT, WALL_COUNT);
}

double clock_work(void)
{
    static _Thread_local Clock clock;
    return read_clock(&clock, sources, SOURCE_COUNT);
}

int64_t clock_date(void)
{
    return time(NULL);
}

size_t clock_date_text(char *out, size_t size, const char *format, int64_t date)
{
    struct tm local;
    bool known = localtime_r(&(time_t){(time_t)date}, &local);
    size_t length = known ? strftime(out, size, format, &local) : 0;
    out[length] = '\0';
    return length;
}

uint64_t clock_noise(void)
{
    uint64_t process = digest_number((uint64_t)clock_date(), (uint64_t)getpid());
    return digest_number(process, (uint64_t)(clock_now() * 1e9));
}

#include "cli/meter.h"

#include "platform/clock.h"
#include "platform/terminal.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum { BAR_WIDTH = 24 };

void meter_start(Meter *meter)
{
    *meter = (Meter){.started = clock_now(), .terminal = terminal_columns() > 0};
    terminal_catch_signals(true);
}

static void draw(const Meter *meter, int64_t done, int64_t total, const char *what)
{
    char bar[BAR_WIDTH + 1] = {0};
    memset(bar, '.', BAR_WIDTH);
    memset(bar, '#', (size_t)(done < total ? BAR_WIDTH * done / total : BAR_WIDTH));

    char left[32] = "";
    if (done > 0) {
        long seconds = (long)(meter->seconds * (double)(total - done) / (double)done + 0.5);
        snprintf(left, sizeof left, ", %ld:%02ld left", seconds / 60, seconds % 60);
    }
    char line[256];
    snprintf(line, sizeof line, "[%s] %" PRId64 "/%" PRId64 " %s%s", bar, done, total, what, left);
    fprintf(stderr, "\r%.*s\033[K", terminal_columns() - 1, line);
}

bool meter_show(Meter *meter, int64_t done, int64_t total, const char *what)
{
    meter->seconds = clock_now() - meter->started;
    if (meter->terminal)
        draw(meter, done, total, what);
    bool caught = terminal_interrupted();
    if (caught) /* not in the handler: `timeout` and its like send each signal twice at once */
        terminal_catch_signals(false);
    return !caught;
}

void meter_stop(Meter *meter)
{
    if (meter->terminal)
        fputs("\r\033[K", stderr);
}

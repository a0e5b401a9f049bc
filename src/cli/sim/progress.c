#include "cli/sim/progress.h"

#include "lab/sim/report.h"
#include "platform/clock.h"
#include "platform/terminal.h"

#include <stdlib.h>
#include <string.h>

enum { BAR_WIDTH = 24 };

void meter_start(Meter *meter)
{
    *meter = (Meter){.started = clock_now(), .terminal = terminal_columns() > 0};
    terminal_catch_signals(true);
}

static void draw(const Meter *meter)
{
    const Progress *progress = &meter->progress;
    int done = (int)(BAR_WIDTH * progress->games / progress->total);
    char bar[BAR_WIDTH + 1] = {0};
    memset(bar, '.', BAR_WIDTH);
    memset(bar, '#', (size_t)done);

    char left[32] = "";
    if (progress->games > 0) {
        double share = (double)(progress->total - progress->games) / (double)progress->games;
        long seconds = (long)(meter->seconds * share + 0.5);
        snprintf(left, sizeof left, ", %ld:%02ld left", seconds / 60, seconds % 60);
    }
    char pieces[FIGURE_SIZE];
    char line[256];
    snprintf(line, sizeof line, "[%s] %zu/%zu games, %s pieces%s", bar, progress->games,
             progress->total, report_figure(pieces, (double)progress->pieces, 0), left);
    fprintf(stderr, "\r%.*s\033[K", terminal_columns() - 1, line);
}

bool meter_show(void *context, const Progress *progress)
{
    Meter *meter = context;
    meter->progress = *progress;
    meter->seconds = clock_now() - meter->started;
    if (meter->terminal)
        draw(meter);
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

void meter_finish(const Meter *meter)
{
    char pieces[FIGURE_SIZE];
    char rate[FIGURE_SIZE];
    double count = (double)meter->progress.pieces;
    if (meter->seconds > 0)
        fprintf(stderr, "%s pieces in %.2f s: %s a second\n", report_figure(pieces, count, 0),
                meter->seconds, report_figure(rate, count / meter->seconds, 0));
    terminal_obey_signal();
}

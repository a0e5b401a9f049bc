#include "cli/sim/progress.h"

#include "lab/deadline.h"
#include "lab/sim/report.h"

#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <time.h>
#include <unistd.h>

enum { BAR_WIDTH = 24 };

static atomic_int caught;

static void catch_signal(int number)
{
    caught = number;
}

static void handle_signals(void (*handler)(int))
{
    struct sigaction action = {.sa_handler = handler, .sa_flags = SA_RESTART};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
}

void meter_start(Meter *meter)
{
    const char *term = getenv("TERM");
    *meter = (Meter){.started = deadline_clock()};
    meter->terminal = isatty(STDERR_FILENO) && !(term && strcmp(term, "dumb") == 0);
    handle_signals(catch_signal);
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
    struct winsize size = {0};
    ioctl(STDERR_FILENO, TIOCGWINSZ, &size);
    fprintf(stderr, "\r%.*s\033[K", size.ws_col > 0 ? size.ws_col - 1 : 79, line);
}

bool meter_show(void *context, const Progress *progress)
{
    Meter *meter = context;
    meter->progress = *progress;
    meter->seconds = deadline_clock() - meter->started;
    if (meter->terminal)
        draw(meter);
    if (caught) /* not in the handler: `timeout` and its like send each signal twice at once */
        handle_signals(SIG_DFL);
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
    handle_signals(SIG_DFL);
    if (caught)
        raise(caught);
}

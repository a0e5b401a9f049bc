#include "cli/sim/progress.h"

#include "lab/sim/report.h"
#include "platform/terminal.h"

bool progress_show(void *sim_meter, const Progress *progress)
{
    SimMeter *shown = sim_meter;
    char pieces[FIGURE_SIZE];
    char what[2 * FIGURE_SIZE];
    shown->pieces = progress->pieces;
    snprintf(what, sizeof what, "games, %s pieces",
             report_figure(pieces, (double)progress->pieces, 0));
    return meter_show(&shown->meter, (int64_t)progress->games, (int64_t)progress->total, what);
}

void progress_finish(const SimMeter *shown)
{
    char pieces[FIGURE_SIZE];
    char rate[FIGURE_SIZE];
    double count = (double)shown->pieces;
    double seconds = shown->meter.seconds;
    if (seconds > 0)
        fprintf(stderr, "%s pieces in %.2f s: %s a second\n", report_figure(pieces, count, 0),
                seconds, report_figure(rate, count / seconds, 0));
    terminal_obey_signal();
}

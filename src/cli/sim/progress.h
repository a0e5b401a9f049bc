/* The progress bar of `mino sim`, and Ctrl-C. */
#ifndef MINO_CLI_SIM_PROGRESS_H
#define MINO_CLI_SIM_PROGRESS_H

#include "lab/sim/sim.h"

typedef struct {
    bool terminal;
    double started, seconds;
    Progress progress;
} Meter;

/* From now on the first SIGINT or SIGTERM only makes meter_show return false. */
void meter_start(Meter *meter);

/* For SimRun.report. Draws on standard error, if that is a terminal. */
bool meter_show(void *meter, const Progress *progress);

/* Takes the bar away. */
void meter_stop(Meter *meter);

/* Prints the time taken. If a signal came, the program then ends by it, as shells expect. */
void meter_finish(const Meter *meter);

#endif

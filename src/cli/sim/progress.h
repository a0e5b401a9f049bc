/* What `mino sim` shows on the meter. */
#ifndef MINO_CLI_SIM_PROGRESS_H
#define MINO_CLI_SIM_PROGRESS_H

#include "cli/meter.h"
#include "lab/sim/sim.h"

typedef struct {
    Meter meter;
    int64_t pieces;
} SimMeter;

/* For SimRun.report. */
bool progress_show(void *sim_meter, const Progress *progress);

/* Prints the time taken. If a signal came, the program then ends by it, as shells expect. */
void progress_finish(const SimMeter *shown);

#endif

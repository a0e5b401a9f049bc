/* From the command line of `mino sim` to a loaded simulation. */
#ifndef MINO_CLI_SIM_FLAGS_H
#define MINO_CLI_SIM_FLAGS_H

#include "cli/cli.h"
#include "lab/sim/sim.h"

/* Or reports why not. Clear the simulation and free its setup either way. */
Status flags_load(const Args *args, Sim *sim, SimRun *run);

/* Reads --baseline and --along, or reports why not. */
Status flags_compare(const Args *args, Results *results);

#endif

/* Where the results of `mino sim` go. */
#ifndef MINO_CLI_SIM_OUTPUT_H
#define MINO_CLI_SIM_OUTPUT_H

#include "cli/cli.h"
#include "lab/sim/sim.h"

/* Refuses a file that could not be written, before hours are spent on filling it. */
Status output_check(const Args *args);

/* Prints what is known before any game. output_write does not repeat these notes. */
void output_warn(const json_t *plan);

/* Prints the table, the JSON or the shard, and writes the files. `run` is NULL after a merge. */
Status output_write(const Args *args, const Results *results, const SimRun *run);

#endif

/* One game of a simulation, from its start to its results. */
#ifndef MINO_LAB_SIM_JOB_H
#define MINO_LAB_SIM_JOB_H

#include "lab/sim/sim.h"

#include <stdatomic.h>

typedef struct {
    const Sim *sim;
    const Variant *variant;
    Bot *const *bots; /* one for each seat */
    uint64_t seed;
    const char *record; /* the replay to write, or NULL */

    const atomic_bool *stop;
    _Atomic int64_t *pieces; /* counted up as the game goes, now and then */
} Job;

/* Gives a result for each seat. They stay ENDING_NONE if the game was stopped or failed. */
bool job_play(const Job *job, Result *results, Fault *fault);

#endif

/* One game of a simulation, from its start to its result. */
#ifndef MINO_LAB_SIM_JOB_H
#define MINO_LAB_SIM_JOB_H

#include "lab/sim/sim.h"

#include <stdatomic.h>

typedef struct {
    const Variant *variant;
    Bot *bot;
    Setup setup;
    int64_t cap;
    const char *record; /* the replay to write, or NULL */

    const atomic_bool *stop;
    _Atomic int64_t *pieces; /* counted up as the game goes, now and then */
} Job;

/* The result stays ENDING_NONE if the game was stopped or failed. */
bool job_play(const Job *job, Result *result, Fault *fault);

#endif

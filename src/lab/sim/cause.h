/* Why variants played every game alike. */
#ifndef MINO_LAB_SIM_CAUSE_H
#define MINO_LAB_SIM_CAUSE_H

#include "lab/sim/sim.h"

/* For the plan: a new reference to the keys of the rules in which any variants differ, or NULL.
 * Each has its `bearing`, and `values`: a number for each variant, equal where the key is. */
json_t *cause_keys(const Sim *sim, Fault *fault);

/* `count` variants, `stride` apart. */
typedef struct {
    size_t first, stride, count;
} Twins;

/* A new JSON string that says in what they differ, and why that changed nothing. */
json_t *cause_of(const Results *results, Twins twins);

#endif

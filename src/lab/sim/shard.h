/* A part of a simulation as a file, and putting the parts together. */
#ifndef MINO_LAB_SIM_SHARD_H
#define MINO_LAB_SIM_SHARD_H

#include "lab/sim/results.h"

/* A new reference to the plan and the games of shard `shard` (from 0) of `shards`, or NULL. */
json_t *shard_json(const Results *results, size_t shard, size_t shards);

/* Reads files, in any order, that must be all the shards of one simulation, each whole and each
 * once. `paths` ends with NULL. Clear the results either way. */
bool shard_merge(const char *const *paths, Results *results, Fault *fault);

#endif

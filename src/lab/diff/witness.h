/* A witness is a game that shows one changed value: A plays it against A with that value of B's,
 * and no other. If the value only matters along with B's others, B plays against B with A's. */
#ifndef MINO_LAB_DIFF_WITNESS_H
#define MINO_LAB_DIFF_WITNESS_H

#include "lab/crew.h"
#include "lab/diff/diff.h"

typedef struct {
    const json_t *value;
    const Diff *game; /* or NULL, and `why` says why not. Values that come together share one */
    int base;         /* the side that plays it unchanged, and is first in it: 0 for A */
    const char *why;

    Diff own;
    char *fault;
} Witness;

/* Set the first four fields, and the rest to zero. Their targets outlive it. */
typedef struct {
    const Ruleset *sides[2];
    const json_t *values; /* from diff_values */
    uint64_t seed;
    int rounds;

    size_t count; /* of the values that can bear on play */
    Witness *list;
    json_t *reversed; /* the values from B to A */
} Witnesses;

/* `whole` is a game in which A and B differ, which will do if just one value can be the cause.
 * Clear them either way. */
bool witnesses_find(Witnesses *witnesses, const Diff *whole, const Crew *crew, Fault *fault);
void witnesses_clear(Witnesses *witnesses);

#endif

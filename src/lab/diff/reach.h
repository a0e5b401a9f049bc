/* The placements that only one of two rule sets can play on a given board. */
#ifndef MINO_LAB_DIFF_REACH_H
#define MINO_LAB_DIFF_REACH_H

#include "lab/moves/ways.h"

/* Each has A's side and then B's. */
typedef struct {
    Ways only[2];    /* those with keys, whose cells, spin and lines the other side lacks */
    Typist start[2]; /* a game on the board, to draw them on */
    int shared;
} Reach;

/* Tries each piece of the setup's queue or, if it has none, each that either side deals. The reach
 * must stay where it is. Clear it either way. */
bool reach_compare(Reach *reach, const Ruleset *const rulesets[2], const Setup *setup,
                   Fault *fault);
void reach_clear(Reach *reach);

#endif

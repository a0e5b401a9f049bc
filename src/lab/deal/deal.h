/* A dealer by itself: it deals, and nothing is played. A gap is the number of pieces between two
 * of a kind. docs/lab.md says what a dealer sees of the game meanwhile. */
#ifndef MINO_LAB_DEAL_DEAL_H
#define MINO_LAB_DEAL_DEAL_H

#include "lab/crew.h"
#include "script/script.h"

enum { GAPS_COUNTED = 1000 }; /* longer ones count as this long in `gaps` */

/* What a dealer may look at. */
typedef enum { SIGHT_CLOCK, SIGHT_LEVEL, SIGHT_FIGURES, SIGHT_BOARD, SIGHT_COUNT } Sight;

typedef struct {
    int64_t count;
    int64_t last;        /* the number of the piece when it last came, from 1 */
    int64_t longest_gap; /* if it has come twice */
} KindTally;

/* Set the first two fields, and the rest to zero. */
typedef struct {
    const Ruleset *ruleset;
    Setup setup;

    int64_t pieces;
    bool ran_out;
    bool sees[SIGHT_COUNT]; /* as far as a short trial shows */
    int64_t run, longest_run;
    int64_t gap_count, gap_sum;
    int64_t gaps[GAPS_COUNTED + 1]; /* by length */
    KindTally kinds[KINDS_MAX];
} Deal;

/* Has each deal so many pieces, or fewer if the crew is stopped. */
bool deal_run(Deal *deals, int count, int64_t pieces, const Crew *crew, Fault *fault);

#endif

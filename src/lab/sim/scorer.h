/* Watches one seat's game, and makes its result. */
#ifndef MINO_LAB_SIM_SCORER_H
#define MINO_LAB_SIM_SCORER_H

#include "core/game.h"
#include "lab/sim/results.h"

enum { PLAIN_MAX = 16 };

/* Starts as all zero, but for `next`. */
typedef struct {
    Watcher next;
    Result result; /* the caller's to keep or clear */
    bool failed;   /* for want of memory */

    int64_t plain_clears[PLAIN_MAX]; /* by lines: the common kinds, which need no name yet */
    bool holding;
    int64_t dealt;
    int64_t last_dealt[KINDS_MAX], droughts[KINDS_MAX];
} Scorer;

Watcher scorer_watcher(Scorer *scorer);

/* Completes the result, all but EXTRA_WINS. False if memory ran out, now or earlier. */
bool scorer_conclude(Scorer *scorer, const Game *game, Ending ending, const char *reason);

#endif

/* Fits a bot's weights to rules. docs/lab.md has the user's side. */
#ifndef MINO_LAB_TUNE_TUNE_H
#define MINO_LAB_TUNE_TUNE_H

#include "lab/sim/sim.h"

/* What a game is judged by. */
typedef enum {
    AIM_GOAL,  /* the rules' own */
    AIM_LINES, /* where the bot earns nothing of that */
    AIM_SPEED, /* where a record is the quickest win: wins a minute, so a loss is 0 */
    AIM_WINS,  /* in a match; a draw is half */
} Aim;

typedef struct {
    int round;   /* from 1; one more than there are while the result is judged */
    double done; /* of all the work, from 0 to 1 */
    double mean; /* of the last whole round's games; NaN before */
} TuneProgress;

typedef struct {
    const Sim *sim; /* loaded, with one variant; its first seat's bot is tuned */
    int threads;
    int rounds;
    int64_t games; /* for each candidate in a round; 0 for as many as take about `pieces` */
    int64_t pieces;
    int64_t trials; /* games to judge by */

    /* Called about ten times a second. False cuts the rounds short, or the judging if it is under
     * way. */
    bool (*report)(void *context, const TuneProgress *progress);
    void *context;
} Tune;

typedef struct {
    BotTraits bot; /* with the new weights, to three digits */
    Aim aim;
    int rounds; /* that were finished */

    /* On the seeds from the simulation's own, none of which a round has seen. */
    size_t trials;
    Estimate before, after, gain;
} Tuned;

/* The result depends on the seed, and not on the number of threads. */
bool tune_run(const Tune *tune, Tuned *tuned, Fault *fault);

#endif

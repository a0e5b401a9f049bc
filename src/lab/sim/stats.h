/* Estimates from samples, each with a 95% interval. */
#ifndef MINO_LAB_SIM_STATS_H
#define MINO_LAB_SIM_STATS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* What cannot be told from so few values is NaN. */
typedef struct {
    double mean, low, high;
    double deviation; /* of the sample */
    double min, max;
} Estimate;

/* The mean, by Student's t. */
Estimate stats_mean(const double *values, size_t count);

/* A share of `count` trials, by Wilson's score interval. Only the first three fields are set. */
Estimate stats_share(size_t hits, size_t count);

/* 95% of Student's distribution lies within this distance of 0. */
double stats_t95(size_t freedom);

typedef struct {
    int64_t pieces;
    bool lost; /* else it was cut short: it would have lasted longer, but nobody knows how long */

    /* Set by stats_survival: the share that outlasts this game, and its bounds, which are NaN
     * where it is 0 or 1. */
    double alive, low, high;
} Life;

/* Sorts the games by length and fills in the Kaplan-Meier curve, with Greenwood's variance on the
 * log-log scale. Returns the median length as `mean`, and Brookmeyer and Crowley's interval: the
 * lengths at which the curve and its bounds come down to a half, or NaN if they never do. */
Estimate stats_survival(Life *lives, size_t count);

typedef struct {
    double lost, expected; /* games of the first sample; and how many if both samples were alike */
    double chi2, p;        /* NaN if no loss tells the two apart */
} Logrank;

/* The log-rank test of two samples that stats_survival has sorted. */
Logrank stats_logrank(const Life *one, size_t count, const Life *other, size_t other_count);

#endif

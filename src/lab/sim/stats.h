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
    double alive; /* set by stats_survival: the share that outlasts this game */
} Life;

/* Sorts the games by length and fills in the Kaplan-Meier curve. Returns the median length, or -1
 * if the curve never comes down to a half. */
int64_t stats_survival(Life *lives, size_t count);

#endif

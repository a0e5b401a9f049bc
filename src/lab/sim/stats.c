#include "lab/sim/stats.h"

#include <math.h>
#include <stdlib.h>

static const double Z95 = 1.959963984540054;

/* The share of Student's distribution within sqrt(freedom) * tan(angle) of 0: a finite series, by
 * Abramowitz and Stegun 26.7.3 and 26.7.4. */
static double t_share(double angle, size_t freedom)
{
    bool odd = freedom % 2;
    double cosine = cos(angle);
    double term = odd ? cosine : 1;
    double sum = 0;
    for (size_t power = odd; power + 2 <= freedom; power += 2) {
        sum += term;
        term *= cosine * cosine * (double)(power + 1) / (double)(power + 2);
    }
    return odd ? (angle + sin(angle) * sum) / M_PI_2 : sin(angle) * sum;
}

double stats_t95(size_t freedom)
{
    double n = (double)freedom;
    if (freedom > 500) { /* the same book's 26.7.5, good to 1e-7 from here on */
        double z = Z95;
        double zz = z * z;
        return z + z * (zz + 1) / (4 * n) + z * ((5 * zz + 16) * zz + 3) / (96 * n * n);
    }
    double low = 0;
    double high = M_PI_2;
    for (int i = 0; i < 50; i++) {
        double middle = (low + high) / 2;
        *(t_share(middle, freedom) < 0.95 ? &low : &high) = middle;
    }
    return sqrt(n) * tan(low);
}

Estimate stats_mean(const double *values, size_t count)
{
    Estimate estimate = {NAN, NAN, NAN, NAN, NAN, NAN};
    if (count == 0)
        return estimate;
    double sum = 0;
    for (size_t i = 0; i < count; i++) {
        sum += values[i];
        estimate.min = fmin(estimate.min, values[i]);
        estimate.max = fmax(estimate.max, values[i]);
    }
    estimate.mean = sum / (double)count;
    if (count == 1)
        return estimate;

    double squares = 0;
    for (size_t i = 0; i < count; i++)
        squares += (values[i] - estimate.mean) * (values[i] - estimate.mean);
    estimate.deviation = sqrt(squares / (double)(count - 1));
    double margin = stats_t95(count - 1) * estimate.deviation / sqrt((double)count);
    estimate.low = estimate.mean - margin;
    estimate.high = estimate.mean + margin;
    return estimate;
}

Estimate stats_share(size_t hits, size_t count)
{
    double n = (double)count;
    double share = (double)hits / n;
    double pull = Z95 * Z95 / n;
    double centre = (share + pull / 2) / (1 + pull);
    double margin = sqrt(pull * (share * (1 - share) + pull / 4)) / (1 + pull);
    return (Estimate){.mean = share,
                      .low = hits == 0 ? 0 : centre - margin,
                      .high = hits == count ? 1 : centre + margin};
}

/* A game that was cut short at some length outlived those that were lost at it. */
static int by_length(const void *left, const void *right)
{
    const Life *a = left;
    const Life *b = right;
    return a->pieces != b->pieces ? (a->pieces > b->pieces ? 1 : -1) : b->lost - a->lost;
}

int64_t stats_survival(Life *lives, size_t count)
{
    qsort(lives, count, sizeof *lives, by_length);
    int64_t median = -1;
    double alive = 1;
    for (size_t i = 0; i < count; i++) {
        if (lives[i].lost)
            alive *= (double)(count - i - 1) / (double)(count - i);
        lives[i].alive = alive;
        if (median < 0 && alive <= 0.5 + 1e-10)
            median = lives[i].pieces;
    }
    return median;
}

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
    if (count == 0)
        return stats_mean(NULL, 0);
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

/* The games from `first` on that have this length: returns how many were lost, and passes them. */
static double pass_length(const Life *lives, size_t count, size_t *first, int64_t pieces)
{
    double lost = 0;
    for (; *first < count && lives[*first].pieces == pieces; ++*first)
        lost += lives[*first].lost;
    return lost;
}

static void note_half(double *length, double share, int64_t pieces)
{
    if (isnan(*length) && share <= 0.5 + 1e-10)
        *length = (double)pieces;
}

Estimate stats_survival(Life *lives, size_t count)
{
    qsort(lives, count, sizeof *lives, by_length);
    Estimate median = {NAN, NAN, NAN, NAN, NAN, NAN};
    double alive = 1, variance = 0; /* of its logarithm */
    for (size_t first = 0, end = 0; first < count;) {
        int64_t pieces = lives[first].pieces;
        double risked = (double)(count - first);
        double lost = pass_length(lives, count, &end, pieces);
        alive *= (risked - lost) / risked;
        variance += lost < risked ? lost / (risked * (risked - lost)) : 0;
        double spread = alive > 0 && alive < 1 ? exp(Z95 * sqrt(variance) / -log(alive)) : NAN;
        double low = alive < 1 ? pow(alive, spread) : NAN;
        double high = alive < 1 ? pow(alive, 1 / spread) : NAN;
        for (; first < end; first++)
            lives[first] = (Life){pieces, lives[first].lost, alive, low, high};
        note_half(&median.mean, alive, pieces);
        note_half(&median.low, low, pieces);
        note_half(&median.high, high, pieces);
    }
    return median;
}

Logrank stats_logrank(const Life *one, size_t count, const Life *other, size_t other_count)
{
    Logrank test = {0};
    double variance = 0;
    for (size_t i = 0, j = 0; i < count;) {
        int64_t pieces =
            j < other_count && other[j].pieces < one[i].pieces ? other[j].pieces : one[i].pieces;
        double risked = (double)(count - i + other_count - j);
        double share = (double)(count - i) / risked;
        double own = pass_length(one, count, &i, pieces);
        double lost = own + pass_length(other, other_count, &j, pieces);
        test.lost += own;
        test.expected += lost * share;
        variance += risked > 1 ? lost * share * (1 - share) * (risked - lost) / (risked - 1) : 0;
    }
    double excess = test.lost - test.expected;
    test.chi2 = variance > 0 ? excess * excess / variance : NAN;
    test.p = erfc(sqrt(test.chi2 / 2));
    return test;
}

/* What the flood does with maps. Like kernel.h, this is compiled once for each instruction set. */
#ifndef MINO_SEARCH_MAPS_H
#define MINO_SEARCH_MAPS_H

#include "search/flood.h"

/* A chart's layout. In a small window it is constant, so loops unroll and maps are registers. */
typedef struct {
    const Chart *chart;
    bool small;
    int words;   /* of an orientation */
    int parts;   /* the vectors that those take; 1 also if orientations share a vector */
    int vectors; /* of a map */
} Window;

KERNEL Window window_of(const Chart *chart, int words, bool small)
{
    return (Window){chart, small, words, words > LANES ? words / LANES : 1,
                    ORIENTATIONS * words / LANES};
}

/* A group is the vectors of one orientation, or one vector that has several. It is known by the
 * index of its first. */
KERNEL int groups_of(Window window)
{
    return window.small ? window.vectors / window.parts : ORIENTATIONS;
}

/* The vectors that have the first two orientations, which are all that a symmetric piece has. */
KERNEL int distinct_vectors(Window window)
{
    return (window.vectors + 1) / 2;
}

/* clang-format off */
/* NOLINTBEGIN(bugprone-macro-parentheses): the first argument is a name */
#define EACH(i, count) UNROLLED for (int i = 0; i < (count); i++)
#define EACH_GROUP(g, window) \
    UNROLLED for (int g = 0, n_ = groups_of(window); n_ > 0; n_--, g += (window).parts)
#define EACH_GROUP_OF_HALF(g, window) \
    UNROLLED for (int g = 0, n_ = (groups_of(window) + 1) / 2; n_ > 0; n_--, g += (window).parts)
#define EACH_VECTOR(v, window) \
    EACH_GROUP (g_, window) UNROLLED for (int v = g_, m_ = (window).parts; m_ > 0; m_--, v++)
/* NOLINTEND(bugprone-macro-parentheses) */
/* clang-format on */

/* The nth table from `first`. */
KERNEL const Vector *table_at(Window window, const void *first, int n)
{
    return (const Vector *)first + n * window.vectors;
}

KERNEL const Vector *table(Window window, int n)
{
    return table_at(window, window.chart->tables, n);
}

/* The vector that a table's words name, where an orientation has several. */
KERNEL size_t vector_named(const Vector *names)
{
    uint64_t name = *(const uint64_t *)names;
    return LANES == 1 ? (size_t)name : (uint32_t)name / (2 * LANES);
}

/* Vector v of a map whose orientations have each moved on by so many quarters. */
KERNEL Vector turned(Window window, const Vector *map, int v, int quarters)
{
    int lanes = (ORIENTATIONS - quarters) * window.words;
    int low = (v + lanes / LANES) & (window.vectors - 1);
    return straddling(map[low], map[(low + 1) & (window.vectors - 1)],
                      window.small ? lanes % LANES : 0);
}

/* A word that one row fills has no room for a second. */
KERNEL bool row_fills_word(Window window)
{
    return LANES == 1 && !window.small && window.chart->plan->width == WORD_BITS;
}

/* Lowers a vector by 2^n lanes. A lane is as many rows as there are parts. */
KERNEL Vector lowered_by_lanes(Window window, Vector vector, int n)
{
    if (row_fills_word(window))
        return (Vector){0};
    return shifted_down(permuted(vector, *table(window, ABOVE_WORD + n), window.words),
                        *table(window, ABOVE_BITS + n));
}

/* These give part p of a group that has moved by one row, and leave the spare bits to be masked. */

KERNEL Vector lowered(Window window, const Vector *group, int p)
{
    return p + 1 < window.parts ? group[p + 1] : lowered_by_lanes(window, group[0], 0);
}

KERNEL Vector raised(Window window, const Vector *group, int p)
{
    if (p > 0 || row_fills_word(window))
        return p > 0 ? group[p - 1] : (Vector){0};
    return shifted_up(permuted(group[window.parts - 1], *table(window, BELOW_WORD), window.words),
                      *table(window, BELOW_BITS));
}

KERNEL Vector shifted_both_ways(Window window, Vector vector)
{
    Vector step = *table(window, STEP);
    return (shifted_down(vector, step) & *table(window, LEFT)) |
           (shifted_up(vector, step) & *table(window, RIGHT));
}

/* Adds what runs of shifts lead to: up to three to the left, as one and then two at once, and to
 * the right as far as a carry runs through the positions that fit. */
KERNEL Vector along_rows(Window window, Vector vector, Vector fit)
{
    Vector step = *table(window, STEP);
    Vector left = fit & *table(window, LEFT), runs = fit & *table(window, RUNS);
    Vector right = shifted_up(vector, step) & fit & *table(window, RIGHT);
    vector |= shifted_down(vector, step) & left;
    vector |= shifted_down(vector, step + step) & left & shifted_down(left, step);
    return vector | right | (runs & ~added(runs, right));
}

/* Adds to a group every position that has one of the group's above it. */
KERNEL void cast_shade(Window window, Vector *group)
{
    EACH (i, window.parts - 1)
        group[window.parts - 2 - i] |= group[window.parts - 1 - i];
    EACH (i, 3) /* by 1, 2 and 4 of a word's rows */
        group[0] |= shifted_down(group[0], *table(window, ROW_BITS + (1 << i)));
    int lanes = window.small ? window.words / window.parts : LANES;
    int doublings = __builtin_ctz((unsigned)lanes);
    EACH (n, doublings)
        group[0] |= lowered_by_lanes(window, group[0], n);
    EACH (i, window.parts - 1)
        group[i + 1] |= lowered_by_lanes(window, group[0], 0);
}

#endif

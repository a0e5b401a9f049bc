/* What a bot measures about a placement, and the weighted sum of those measures.
 * docs/bots.md defines each feature. */
#ifndef MINO_BOT_FEATURES_H
#define MINO_BOT_FEATURES_H

#include "bot/ahead/judge.h"
#include "bot/chooser.h"

typedef enum {
    FEATURE_LANDING_HEIGHT,
    FEATURE_ERODED_CELLS,
    FEATURE_ROW_TRANSITIONS,
    FEATURE_COLUMN_TRANSITIONS,
    FEATURE_HOLES,
    FEATURE_WELLS,

    /* These take a second look at the board, which is skipped if none has a weight. */
    FEATURE_HOLE_DEPTH,
    FEATURE_ROWS_WITH_HOLES,
    FEATURE_LINES,
    FEATURE_HEIGHT,
    FEATURE_TOTAL_HEIGHT,
    FEATURE_BUMPINESS,
    FEATURE_COUNT,
} Feature;

extern const char *const feature_names[FEATURE_COUNT + 1]; /* ends with NULL */

/* Weights that people type, such as -4 or 1.5, are quicker to add up as whole numbers of parts. */
enum { WEIGHT_PARTS = 16, WEIGHT_PARTS_MAX = INT32_MAX / INT16_MAX / FEATURE_HOLE_DEPTH };

typedef struct Scales Scales;
typedef void Weigh(const Scales *scales, const Board *board, Placements placements, double *values);

struct Scales {
    const Rules *rules;
    double weights[FEATURE_COUNT]; /* for each unit in which the kernels count */
    int features;                  /* how many to measure: the rest have no weight */
    bool clears;                   /* whether full rows are expected to */
    int tallest;                   /* of all shapes */
    bool round;                    /* the first six weights are whole numbers of parts: */
    int32_t parts[FEATURE_HOLE_DEPTH];
    Weigh *narrow;
};

void scales_init(Scales *scales, const Rules *rules, bool clears,
                 const double weights[FEATURE_COUNT]);

/* As search_kernel. Every kernel gives the same values, to the last bit. */
const char *scales_kernel(Scales *scales, int rank);

/* Writes a value for each placement, all of which rest on this board, and may write over the
 * VALUES_SPARE after those. */
void scales_weigh(const Scales *scales, const Board *board, Placements placements, double *values);

/* The kernels. All but the last hold a row in 16 bits, and take only so many rows. */
enum { NARROW_WIDTH = 16, NARROW_ROWS = 63 };
Weigh weigh_avx512, weigh_avx2, weigh_portable, weigh_wide;

/* Those for one instruction set. */
typedef struct {
    const char *name;
    Weigh *weigh;
    Judging *judge;
} Vectors;

/* The fastest that this processor has (rank 0), the next fastest, and so on; NULL past the last. */
const Vectors *vectors_at(int rank);

#endif

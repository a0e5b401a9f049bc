#include "bot/features.h"

#include "platform/processor.h"

#include <math.h>

const char *const feature_names[FEATURE_COUNT + 1] = {"landing_height",
                                                      "eroded_cells",
                                                      "row_transitions",
                                                      "column_transitions",
                                                      "holes",
                                                      "wells",
                                                      "hole_depth",
                                                      "rows_with_holes",
                                                      "lines",
                                                      "height",
                                                      "total_height",
                                                      "bumpiness",
                                                      NULL};

/* Some features are counted in other units, to keep them small and whole. */
static const double units[FEATURE_COUNT] = {0.5, 1, 2, 1, 1, 1, 1, 1, 1, 1, 1, 1};

static bool count_parts(Scales *scales)
{
    for (int feature = 0; feature < FEATURE_HOLE_DEPTH; feature++) {
        double parts = scales->weights[feature] * WEIGHT_PARTS;
        if (parts != floor(parts) || fabs(parts) > WEIGHT_PARTS_MAX)
            return false;
        scales->parts[feature] = (int32_t)parts;
    }
    return true;
}

void scales_init(Scales *scales, const Rules *rules, bool clears,
                 const double weights[FEATURE_COUNT])
{
    *scales = (Scales){.rules = rules, .features = FEATURE_HOLE_DEPTH, .clears = clears};
    for (int feature = 0; feature < FEATURE_COUNT; feature++) {
        scales->weights[feature] = weights[feature] * units[feature];
        if (weights[feature] != 0 && feature >= scales->features)
            scales->features = feature + 1;
    }
    scales->round = count_parts(scales);
    for (const Kind *kind = rules->kinds; kind < rules->kinds + rules->kind_count; kind++)
        if (kind_tallest(kind) > scales->tallest)
            scales->tallest = kind_tallest(kind);
    scales_kernel(scales, 0);
}

const Vectors *vectors_at(int rank)
{
    static const Vectors all[] = {
#ifdef __x86_64__
        {"avx512", weigh_avx512, judge_avx512},
        {"avx2", weigh_avx2, judge_avx2},
#endif
        {"portable", weigh_portable, judge_portable},
    };
    rank += (int)processor_vectors();
    return (size_t)rank < sizeof all / sizeof *all ? &all[rank] : NULL;
}

const char *scales_kernel(Scales *scales, int rank)
{
    const Vectors *vectors = vectors_at(rank);
    if (vectors)
        scales->narrow = vectors->weigh;
    return vectors ? vectors->name : NULL;
}

void scales_weigh(const Scales *scales, const Board *board, Placements placements, double *values)
{
    bool narrow = board->width <= NARROW_WIDTH && board->top + scales->tallest <= NARROW_ROWS;
    (narrow ? scales->narrow : weigh_wide)(scales, board, placements, values);
}

#include "bot/features.h"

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

void scales_init(Scales *scales, const Rules *rules, bool clears,
                 const double weights[FEATURE_COUNT])
{
    *scales = (Scales){.rules = rules, .features = FEATURE_HOLE_DEPTH, .clears = clears};
    for (int feature = 0; feature < FEATURE_COUNT; feature++) {
        scales->weights[feature] = weights[feature];
        if (weights[feature] != 0 && feature >= scales->features)
            scales->features = feature + 1;
    }
    for (int kind = 0; kind < rules->kind_count; kind++) {
        const Shape *shapes = rules->kinds[kind].shapes;
        for (const Shape *shape = shapes; shape < shapes + ORIENTATIONS; shape++)
            if (shape->height > scales->heights[kind])
                scales->heights[kind] = (uint8_t)shape->height;
        if (scales->heights[kind] > scales->tallest)
            scales->tallest = scales->heights[kind];
    }
    scales_kernel(scales, 0);
}

const char *scales_kernel(Scales *scales, int rank)
{
    const struct {
        const char *name;
        Weigh *weigh;
        bool usable;
    } kernels[] = {
#ifdef __x86_64__
        {"avx512", weigh_avx512,
         __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512bitalg")},
        {"avx2", weigh_avx2, __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2")},
#endif
        {"portable", weigh_portable, true},
    };
    for (size_t i = 0; i < sizeof kernels / sizeof *kernels; i++)
        if (kernels[i].usable && rank-- == 0) {
            scales->narrow = kernels[i].weigh;
            return kernels[i].name;
        }
    return NULL;
}

void scales_weigh(const Scales *scales, const Board *board, Placements placements, double *values)
{
    bool narrow = board->width <= NARROW_WIDTH && board->top + scales->tallest <= NARROW_ROWS;
    (narrow ? scales->narrow : weigh_wide)(scales, board, placements, values);
}

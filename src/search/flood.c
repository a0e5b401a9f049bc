#include "search/flood.h"

#include "platform/processor.h"

#include <stddef.h>

const Kernel *flood_kernels(void)
{
    static const Kernel kernels[] = {
#ifdef __x86_64__
        {"avx512", flood_avx512},
        {"avx2", flood_avx2},
#endif
        {"portable", flood_portable},
        {NULL, NULL},
    };
    return &kernels[processor_vectors()];
}

/* A word's worth of consecutive rows of one orientation, from row y. */
static uint64_t rows_in_order(const Chart *chart, const uint64_t *words, int y, Row full)
{
    const Plan *plan = chart->plan;
    uint64_t bits = 0;
    for (int i = 0; i < plan->word_rows; i++) {
        Spot spot = chart->spots[y + i];
        bits |= (words[spot.word] >> spot.bit & full) << i * plan->width;
    }
    return bits;
}

void flood_list(const Basin *basin, const Board *board, uint8_t kind, Placement *list)
{
    const Chart *chart = basin->chart;
    const Plan *plan = chart->plan;
    int top = board->top - basin->base;
    int rows = top < chart->rows ? top + 1 : chart->rows;
    for (int orientation = 0; orientation < ORIENTATIONS; orientation++) {
        const Shape *shape = &plan->kind->shapes[orientation];
        int first = orientation * chart->words;
        if (!chart->tables[FIRST * ORIENTATIONS * chart->words + first])
            continue;
        for (int y = 0; y < rows; y += plan->word_rows) {
            uint64_t bits = rows_in_order(chart, &basin->rests[first], y, board->full);
            for (; bits; bits &= bits - 1) {
                Point corner = chart->corners[__builtin_ctzll(bits)];
                *list++ = (Placement){kind, (uint8_t)orientation, (int16_t)(corner.x - shape->left),
                                      (int16_t)(basin->base + y + corner.y - shape->bottom)};
            }
        }
    }
}

#include "bot/ahead/judge.h"

#include "bot/features.h"

/* clang-format off */
const char *const trait_names[TRAIT_COUNT + 1] = {
    "holes", "nooks", "rows_with_holes", "hole_depth", "lid", "gaps", "steps", "cliffs", "walls",
    "pits", "shafts", "ready", "reserve", "side_well",
    "height", "high", "peril", "slot", "slot_lines", "slot_pay", "slot_soon", "spinner_held",
    "finisher_held", "streak",
    "pay", "wait", "lines", "waste", "spinner_wasted", NULL};
/* clang-format on */

static Row spawn_columns(const Rules *rules, int kind)
{
    Piece piece = rules_spawn(rules, kind);
    const Shape *shape = piece_shape(rules, &piece);
    int left = piece.x + shape->left;
    return left < 0 || left >= BOARD_MAX_WIDTH ? 0 : (((Row)1 << shape->width) - 1) << left;
}

void judge_init(Judge *judge, const Rules *rules, const double weights[SHAPE_TRAITS])
{
    *judge = (Judge){.rules = rules,
                     .full = ~(Row)0 >> (BOARD_MAX_WIDTH - rules->width),
                     .clears = true,
                     .best_lines = 1};
    for (int kind = 0; kind < rules->kind_count; kind++) {
        int tallest = kind_tallest(&rules->kinds[kind]);
        judge->tallest = tallest > judge->tallest ? tallest : judge->tallest;
        judge->door |= spawn_columns(rules, kind) & judge->full;
    }
    for (int trait = 0; trait < SHAPE_TRAITS; trait++)
        judge->weights[trait] = (float)weights[trait];
    judge_kernel(judge, 0);
}

const char *judge_kernel(Judge *judge, int rank)
{
    const Vectors *vectors = vectors_at(rank);
    if (vectors)
        judge->narrow = vectors->judge;
    return vectors ? vectors->name : NULL;
}

void judge_broods(const Judge *judge, const Brood *broods, int count, Verdicts *verdicts)
{
    bool narrow = judge->rules->width <= NARROW_WIDTH;
    for (int i = 0; i < count; i++)
        narrow &= broods[i].top + judge->tallest <= NARROW_ROWS;
    (narrow ? judge->narrow : judge_wide)(judge, broods, count, verdicts);
}

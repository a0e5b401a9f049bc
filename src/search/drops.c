#include "search/drops.h"

#include "search/plan.h"

#include <string.h>

enum { HALF = 8, BATCH = 2 * HALF };

typedef int16_t Columns __attribute__((vector_size(HALF * sizeof(int16_t))));

static bool turns_lead_to(const Rules *rules, int orientation)
{
    return orientation == 0 || actions_have(rules->actions, ACTION_CW) ||
           actions_have(rules->actions, ACTION_CCW) ||
           (actions_have(rules->actions, ACTION_FLIP) &&
            orientation == orientation_after(0, ACTION_FLIP));
}

static Underside underside(const Rules *rules, int kind, int orientation)
{
    const Shape *shape = &rules->kinds[kind].shapes[orientation];
    int column = (rules_spawn(rules, kind).x + shape->left) % rules->step;
    Underside side = {
        .corner = {(uint8_t)kind, (uint8_t)orientation, (int16_t)-shape->left,
                   (int16_t)-shape->bottom},
        .first = (column + rules->step) % rules->step,
        .last = rules->width - shape->width,
        .width = shape->width,
    };
    for (int x = 0; x < shape->width; x++) {
        side.gaps[x] = INT16_MAX; /* a column without cells meets nothing */
        for (int y = shape->height - 1; y >= 0; y--)
            if (shape->rows[y] >> x & 1)
                side.gaps[x] = (int16_t)(shape->bottom + y);
    }
    return side;
}

/* Whether an orientation that is already listed drops onto the same cells. */
static bool repeats(const Drops *drops, const Kind *kind, const Underside *side)
{
    for (int i = 0; i < drops->side_count; i++)
        if (drops->sides[i].first == side->first &&
            same_cells(&kind->shapes[drops->sides[i].corner.orientation],
                       &kind->shapes[side->corner.orientation]))
            return true;
    return false;
}

void drops_init(Drops *drops, const Rules *rules, int kind)
{
    _Static_assert(DROPS_MAX <= UINT8_MAX + 1, "a byte for each lane");
    drops->side_count = drops->count = 0;
    for (int orientation = 0; orientation < ORIENTATIONS; orientation++) {
        Underside side = underside(rules, kind, orientation);
        if (!turns_lead_to(rules, orientation) || repeats(drops, &rules->kinds[kind], &side))
            continue;
        for (int x = side.first; x <= side.last; x += rules->step, drops->count++) {
            drops->list[drops->count] = side.corner;
            drops->list[drops->count].x = (int16_t)(side.corner.x + x);
            drops->lanes[drops->count] = (uint8_t)(drops->side_count * BOARD_MAX_WIDTH + x);
        }
        drops->sides[drops->side_count++] = side;
    }
}

/* Both of these work on BATCH columns at a time, so one pass does for most boards. */

static void measure_columns(const Board *board, int16_t heights[BOARD_MAX_WIDTH + BATCH])
{
    const Columns bits = {1, 2, 4, 8, 16, 32, 64, 128};
    int x = 0;
    for (; x < board->width; x += BATCH) {
        Columns covered = {0}, halves[2] = {0};
        for (int y = board->top - 1; y >= 0; y--) {
            covered |= (int16_t)(board->rows[y] >> x);
            halves[0] -= (covered & bits) == bits;
            halves[1] -= (covered >> HALF & bits) == bits;
        }
        memcpy(&heights[x], halves, sizeof halves);
    }
    memset(&heights[x], 0, BATCH * sizeof *heights);
}

/* The row in which the box stops, for the cut's left edge in each of a batch of columns. */
static void land(const Underside *side, const int16_t *heights, int16_t *restrict rows)
{
    int16_t highest[BATCH];
    for (int i = 0; i < BATCH; i++)
        highest[i] = INT16_MIN;
    for (int column = 0; column < side->width; column++)
#pragma GCC unroll 2
        for (int i = 0; i < BATCH; i++) {
            int16_t row = (int16_t)(heights[column + i] - side->gaps[column]);
            highest[i] = (int16_t)(row > highest[i] ? row : highest[i]);
        }
    memcpy(rows, highest, sizeof highest);
}

Placements drops_list(Drops *drops, const Board *board)
{
    int16_t heights[BOARD_MAX_WIDTH + BATCH];
    int16_t rows[DROPS_MAX];
    measure_columns(board, heights);
    for (ptrdiff_t side = 0; side < drops->side_count; side++)
        for (int x = 0; x <= drops->sides[side].last; x += BATCH)
            land(&drops->sides[side], &heights[x], &rows[side * BOARD_MAX_WIDTH + x]);
#pragma GCC unroll 4
    for (int i = 0; i < drops->count; i++)
        drops->list[i].y = rows[drops->lanes[i]];
    return (Placements){drops->count, drops->list};
}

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
        side.gaps[x] = BOARD_MAX_ROWS; /* a column without cells meets nothing */
        for (int y = shape->height - 1; y >= 0; y--)
            if (shape->rows[y] >> x & 1)
                side.gaps[x] = (int16_t)y;
    }
    return side;
}

/* Whether an orientation that is already listed drops onto the same cells. */
static bool repeats(const Drops *drops, const Kind *kind, const Underside *side)
{
    for (int i = 0; i < drops->count; i++)
        if (drops->sides[i].first == side->first &&
            same_cells(&kind->shapes[drops->sides[i].corner.orientation],
                       &kind->shapes[side->corner.orientation]))
            return true;
    return false;
}

void drops_init(Drops *drops, const Rules *rules, int kind)
{
    *drops = (Drops){.step = rules->step};
    for (int orientation = 0; orientation < ORIENTATIONS; orientation++) {
        Underside side = underside(rules, kind, orientation);
        if (turns_lead_to(rules, orientation) && !repeats(drops, &rules->kinds[kind], &side))
            drops->sides[drops->count++] = side;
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

static Columns higher(Columns rows, const int16_t *heights, int16_t gap)
{
    Columns other;
    memcpy(&other, heights, sizeof other);
    other -= gap;
    return rows ^ ((rows ^ other) & (other > rows));
}

/* The row in which the cut's bottom edge stops, for each column of its left edge. */
static void land(const Underside *side, const int16_t *heights, int16_t rows[BOARD_MAX_WIDTH])
{
    for (int x = 0; x <= side->last; x += BATCH) {
        Columns halves[2] = {0};
        for (int column = 0; column < side->width; column++) {
            halves[0] = higher(halves[0], heights + x + column, side->gaps[column]);
            halves[1] = higher(halves[1], heights + x + column + HALF, side->gaps[column]);
        }
        memcpy(&rows[x], halves, sizeof halves);
    }
}

int drops_list(const Drops *drops, const Board *board, Placement list[DROPS_MAX])
{
    int16_t heights[BOARD_MAX_WIDTH + BATCH];
    int16_t rows[BOARD_MAX_WIDTH];
    Placement *end = list;
    measure_columns(board, heights);
    for (const Underside *side = drops->sides; side < drops->sides + drops->count; side++) {
        land(side, heights, rows);
        Placement at = side->corner;
        int step = drops->step, last = side->last, under = at.y;
        at.x = (int16_t)(at.x + side->first);
        for (int x = side->first; x <= last; x += step, at.x = (int16_t)(at.x + step)) {
            at.y = (int16_t)(under + rows[x]);
            *end++ = at;
        }
    }
    return (int)(end - list);
}

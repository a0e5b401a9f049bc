#include "lab/search/drops.h"

#include "lab/search/plan.h"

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
    int column = (rules->kinds[kind].spawn.x + shape->left) % rules->step;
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

int drops_list(const Drops *drops, const Board *board, Placement list[DROPS_MAX])
{
    int16_t heights[BOARD_MAX_WIDTH] = {0};
    Row open = board->full;
    for (int y = board->top - 1; y >= 0 && open; open &= ~board->rows[y--])
        for (Row tops = board->rows[y] & open; tops; tops &= tops - 1)
            heights[__builtin_ctzll(tops)] = (int16_t)(y + 1);

    int count = 0;
    for (const Underside *side = drops->sides; side < drops->sides + drops->count; side++) {
        for (int x = side->first; x <= side->last; x += drops->step) {
            int y = 0;
            for (int i = 0; i < side->width; i++)
                y = heights[x + i] - side->gaps[i] > y ? heights[x + i] - side->gaps[i] : y;
            list[count] = side->corner;
            list[count].x = (int16_t)(side->corner.x + x);
            list[count++].y = (int16_t)(side->corner.y + y);
        }
    }
    return count;
}

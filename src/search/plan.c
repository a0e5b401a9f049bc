#include "search/plan.h"

#include <stdlib.h>
#include <string.h>

static int max(int a, int b)
{
    return a > b ? a : b;
}

int first_twin(const Kind *kind, int orientation)
{
    int first = 0;
    while (!same_cells(&kind->shapes[first], &kind->shapes[orientation]))
        first++;
    return first;
}

/* Moves */

/* How far each kick of a turn moves a position, which is not how far it moves the box. None if the
 * rules do not offer the turn. */
static Kicks distances(const Rules *rules, const Kind *kind, int from, int quarters)
{
    static const Action actions[ORIENTATIONS] = {ACTION_COUNT, ACTION_CW, ACTION_FLIP, ACTION_CCW};
    if (!actions_have(rules->actions, actions[quarters]))
        return (Kicks){0};
    int to = orientation_after(from, actions[quarters]);
    Kicks kicks = kind->kicks[from][to];
    for (Point *by = kicks.offsets; by < kicks.offsets + kicks.count; by++)
        *by = (Point){(int16_t)(by->x + kind->shapes[to].left - kind->shapes[from].left),
                      (int16_t)(by->y + kind->shapes[to].bottom - kind->shapes[from].bottom)};
    return kicks;
}

static void plan_turns(Plan *plan, const Rules *rules)
{
    for (int quarters = 1; quarters < ORIENTATIONS; quarters++) {
        for (int from = 0; from < ORIENTATIONS; from++) {
            Kicks *list = &plan->turns[quarters][from];
            *list = distances(rules, plan->kind, from, quarters);
            int highest = list->offsets[0].y;
            for (const Point *by = list->offsets; by < list->offsets + list->count; by++) {
                highest = max(highest, by->y);
                plan->recoil = max(plan->recoil, highest - by->y);
                plan->rise = max(plan->rise, by->y);
                plan->plunge = max(plan->plunge, -by->y);
            }
        }
    }
}

static int shift_width(const Rules *rules, Action action)
{
    return actions_have(rules->actions, action) && rules->step < rules->width ? rules->step : 0;
}

/* Open air */

typedef struct {
    int orientation, x, y;
} Position;

static bool between_walls(const Plan *plan, int orientation, int x)
{
    return x >= 0 && x + plan->kind->shapes[orientation].width <= plan->width;
}

/* A turn with nothing but the walls in the way. If they stop it, the position stays as it is. */
static Position turn_in_air(const Plan *plan, Position at, int quarters)
{
    const Kicks *list = &plan->turns[quarters][at.orientation];
    int to = (at.orientation + quarters) % ORIENTATIONS;
    for (const Point *by = list->offsets; by < list->offsets + list->count; by++)
        if (between_walls(plan, to, at.x + by->x))
            return (Position){to, at.x + by->x, at.y + by->y};
    return at;
}

static int deepest_dip(const Plan *plan)
{
    int dip = 1;
    for (int from = 0; from < ORIENTATIONS; from++)
        for (int x = 0; between_walls(plan, from, x); x++)
            for (int quarters = 1; quarters < ORIENTATIONS; quarters++)
                dip = max(dip, -turn_in_air(plan, (Position){from, x, 0}, quarters).y);
    return dip;
}

/* Turns a piece into each orientation by the fewest turns in open air, from list[0]. Lists where
 * that leaves it, and returns whether it reached them all. */
static bool turn_every_way(const Plan *plan, Position list[ORIENTATIONS])
{
    bool reached[ORIENTATIONS] = {true};
    int count = 1;
    for (int i = 0; i < count; i++) {
        for (int quarters = 1; quarters < ORIENTATIONS; quarters++) {
            Position next = turn_in_air(plan, list[i], quarters);
            if (!reached[next.orientation])
                list[count++] = next;
            reached[next.orientation] = true;
        }
    }
    return count == ORIENTATIONS;
}

/* A turn from `dip` rows above the stack or higher ends above the stack. So if the piece can reach
 * all positions of the `dip` rows above the stack, nothing that it does higher up matters. The
 * exception is a turn that the ceiling sends on to later kicks, so the ceiling must be far away. */
static void plan_flight(Plan *plan)
{
    const Shape *shapes = plan->kind->shapes;
    Point spawn = plan->spawn;
    int ceiling = plan->ceiling;
    Position list[ORIENTATIONS] = {{0, spawn.x + shapes[0].left, spawn.y + shapes[0].bottom}};
    plan->dip = deepest_dip(plan);
    plan->flies = plan->left == 1 && plan->right == 1 && between_walls(plan, 0, list[0].x) &&
                  list[0].y + shapes[0].height <= ceiling && turn_every_way(plan, list);
    if (!plan->flies)
        return;

    int fall = 0;               /* before the turns, to clear the ceiling */
    int sink = -SHAPE_MAX_SIZE; /* of the lowest position under the bottom of the box */
    for (const Position *at = list; at < list + ORIENTATIONS; at++) {
        fall = max(fall, at->y + shapes[at->orientation].height - ceiling);
        sink = max(sink, spawn.y - at->y);
    }
    plan->headroom = fall + sink + plan->dip - 1;
    plan->highest_stack = ceiling - plan->tallest - plan->rise - max(plan->plunge - 1, 0);
}

Plan *plan_new(const Rules *rules, int kind)
{
    Plan *plan = malloc(sizeof *plan);
    if (!plan)
        return NULL;
    Piece spawned = rules_spawn(rules, kind);
    int word_rows = WORD_BITS / rules->width;
    *plan = (Plan){
        .kind = &rules->kinds[kind],
        .width = rules->width,
        .ceiling = rules->height + rules->hidden + (rules->solid_top ? 0 : BOARD_SKY),
        .word_rows = word_rows < WORD_MAX_ROWS ? word_rows : WORD_MAX_ROWS,
        .tallest = kind_tallest(&rules->kinds[kind]),
        .spawn = {spawned.x, spawned.y},
        .left = shift_width(rules, ACTION_LEFT),
        .right = shift_width(rules, ACTION_RIGHT),
    };
    plan_turns(plan, rules);
    plan_flight(plan);
    return plan;
}

void plan_free(Plan *plan)
{
    for (int vectors = 0; plan && vectors <= VECTORS_PORTABLE; vectors++)
        for (int size = 0; size < WINDOW_SIZES; size++)
            free(plan->charts[vectors][size]);
    free(plan);
}

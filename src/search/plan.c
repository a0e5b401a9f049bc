#include "search/plan.h"

#include <stdlib.h>
#include <string.h>

static const uint64_t ALL = ~(uint64_t)0;

static int max(int a, int b)
{
    return a > b ? a : b;
}

bool same_cells(const Shape *a, const Shape *b)
{
    return a->height == b->height &&
           memcmp(a->rows, b->rows, (size_t)a->height * sizeof *a->rows) == 0;
}

int first_twin(const Kind *kind, int orientation)
{
    int first = 0;
    while (!same_cells(&kind->shapes[first], &kind->shapes[orientation]))
        first++;
    return first;
}

/* Zeroed memory that vectors can live in. */
static void *allocate(int count, size_t size, size_t alignment)
{
    size *= (size_t)max(count, 1);
    void *memory = aligned_alloc(alignment, size);
    return memory ? memset(memory, 0, size) : NULL;
}

/* Words */

/* The bits of a word whose x is at least `from` and less than `to`. */
static uint64_t columns(const Plan *plan, int from, int to)
{
    uint64_t mask = 0;
    for (int bit = 0; bit < plan->word_bits; bit++)
        if (plan->corners[bit].x >= from && plan->corners[bit].x < to)
            mask |= (uint64_t)1 << bit;
    return mask;
}

static void set_offset(Plan *plan, Offset *offset, int half, int lane, int dx, int dy)
{
    int distance = dy * plan->width + dx;
    int bits = (distance % plan->word_bits + plan->word_bits) % plan->word_bits;
    offset->bits[half][lane] = (uint64_t)bits;
    offset->spare[half][lane] = (uint64_t)(plan->word_bits - bits);
    offset->backward[half][lane] = distance < 0 ? ALL : 0;
    offset->words[half][lane] = (distance - bits) / plan->word_bits;
    if (abs(distance) >= plan->word_bits)
        plan->near = false;
}

static void plan_words(Plan *plan, int width)
{
    /* A shift by 64 is undefined, so a word keeps a bit spare unless a single row needs it. */
    plan->width = width;
    plan->word_rows = max((WORD_BITS - 1) / width, 1);
    plan->word_bits = plan->word_rows * width;
    plan->near = plan->word_bits < WORD_BITS;
    for (int bit = 0; bit < plan->word_bits; bit++)
        plan->corners[bit] = (Point){(int16_t)(bit % width), (int16_t)(bit / width)};
    plan->first_column = columns(plan, 0, 1);
}

static void plan_steps(Plan *plan, const Rules *rules, int lane)
{
    plan->row_bits[lane] = (uint64_t)plan->width;
    plan->row_spare[lane] = (uint64_t)(plan->word_bits - plan->width);
    if (rules->step >= plan->width)
        return;
    plan->step[lane] = (uint64_t)rules->step;
    if (actions_have(rules->actions, ACTION_LEFT))
        plan->left[lane] = columns(plan, 0, plan->width - rules->step);
    if (actions_have(rules->actions, ACTION_RIGHT))
        plan->right[lane] = columns(plan, rules->step, plan->width);
}

/* Shapes */

static void plan_shape(Plan *plan, int lane)
{
    const Shape *shapes = plan->kind->shapes;
    const Shape *shape = &shapes[lane];
    plan->inside[lane] = columns(plan, 0, plan->width - shape->width + 1);
    plan->first[lane] = first_twin(plan->kind, lane) == lane ? ALL : 0;
    plan->has_twins |= !plan->first[lane];
    for (int n = 0; n < ORIENTATIONS; n++)
        plan->twins[n][lane] = same_cells(shape, &shapes[(lane + n) % ORIENTATIONS]) ? ALL : 0;

    Point cells[SHAPE_MAX_CELLS];
    shape_cells(shape, -shape->left, -shape->bottom, cells);
    for (int i = 0; i < plan->cell_count; i++) {
        Point cell = cells[i < shape->count ? i : shape->count - 1];
        for (int half = 0; half < HALVES; half++)
            set_offset(plan, &plan->cells[i], half, lane, cell.x, cell.y);
    }
}

static bool plan_shapes(Plan *plan)
{
    for (int lane = 0; lane < ORIENTATIONS; lane++)
        plan->cell_count = max(plan->cell_count, plan->kind->shapes[lane].count);
    plan->cells = allocate(plan->cell_count, sizeof(Offset), _Alignof(Offset));
    for (int lane = 0; plan->cells && lane < ORIENTATIONS; lane++)
        plan_shape(plan, lane);
    return plan->cells != NULL;
}

/* Turns */

/* How far each kick of a turn moves a position, which is not how far it moves the box. None if the
 * rules do not offer the turn. */
static Kicks distances(const Rules *rules, const Kind *kind, int from, int quarters)
{
    static const Action actions[ORIENTATIONS] = {ACTION_COUNT, ACTION_CW, ACTION_FLIP, ACTION_CCW};
    if (quarters == 0 || !actions_have(rules->actions, actions[quarters]))
        return (Kicks){0};
    int to = orientation_after(from, actions[quarters]);
    Kicks kicks = kind->kicks[from][to];
    for (Point *by = kicks.offsets; by < kicks.offsets + kicks.count; by++)
        *by = (Point){(int16_t)(by->x + kind->shapes[to].left - kind->shapes[from].left),
                      (int16_t)(by->y + kind->shapes[to].bottom - kind->shapes[from].bottom)};
    return kicks;
}

static void plan_kicks(Plan *plan, Kick *kick, int half, int lane, const Kicks *list)
{
    for (const Point *by = list->offsets; by < list->offsets + list->count; by++, kick++) {
        kick->columns[half][lane] = columns(plan, -by->x, plan->width - by->x);
        set_offset(plan, &kick->there, half, lane, by->x, by->y);
        set_offset(plan, &kick->back, half, lane, -by->x, -by->y);
        plan->rise = max(plan->rise, by->y);
        plan->plunge = max(plan->plunge, -by->y);
    }
}

static bool plan_turns(Plan *plan, const Rules *rules, int pair)
{
    Kicks lists[HALVES][ORIENTATIONS];
    for (int half = 0; half < HALVES; half++) {
        for (int lane = 0; lane < ORIENTATIONS; lane++) {
            lists[half][lane] = distances(rules, plan->kind, lane, turn_quarters[pair][half]);
            plan->kick_counts[pair] = max(plan->kick_counts[pair], lists[half][lane].count);
        }
    }
    plan->kicks[pair] = allocate(plan->kick_counts[pair], sizeof(Kick), _Alignof(Kick));
    for (int half = 0; plan->kicks[pair] && half < HALVES; half++)
        for (int lane = 0; lane < ORIENTATIONS; lane++)
            plan_kicks(plan, plan->kicks[pair], half, lane, &lists[half][lane]);
    return plan->kicks[pair] != NULL;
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
static Position turn_in_air(const Plan *plan, const Rules *rules, Position at, int quarters)
{
    Kicks list = distances(rules, plan->kind, at.orientation, quarters);
    int to = (at.orientation + quarters) % ORIENTATIONS;
    for (const Point *by = list.offsets; by < list.offsets + list.count; by++)
        if (between_walls(plan, to, at.x + by->x))
            return (Position){to, at.x + by->x, at.y + by->y};
    return at;
}

static int deepest_dip(const Plan *plan, const Rules *rules)
{
    int dip = 1;
    for (int from = 0; from < ORIENTATIONS; from++)
        for (int x = 0; between_walls(plan, from, x); x++)
            for (int quarters = 1; quarters < ORIENTATIONS; quarters++)
                dip = max(dip, -turn_in_air(plan, rules, (Position){from, x, 0}, quarters).y);
    return dip;
}

/* Turns a piece into each orientation by the fewest turns in open air, from list[0]. Lists where
 * that leaves it, and returns whether it reached them all. */
static bool turn_every_way(const Plan *plan, const Rules *rules, Position list[ORIENTATIONS])
{
    bool reached[ORIENTATIONS] = {true};
    int count = 1;
    for (int i = 0; i < count; i++) {
        for (int quarters = 1; quarters < ORIENTATIONS; quarters++) {
            Position next = turn_in_air(plan, rules, list[i], quarters);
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
static void plan_flight(Plan *plan, const Rules *rules)
{
    const Shape *shapes = plan->kind->shapes;
    Point spawn = plan->spawn;
    int ceiling = rules->height + rules->hidden + (rules->solid_top ? 0 : BOARD_SKY);
    Position list[ORIENTATIONS] = {{0, spawn.x + shapes[0].left, spawn.y + shapes[0].bottom}};
    plan->dip = deepest_dip(plan, rules);
    plan->flies = rules->step == 1 && plan->left[0] && plan->right[0] &&
                  between_walls(plan, 0, list[0].x) && list[0].y + shapes[0].height <= ceiling &&
                  turn_every_way(plan, rules, list);
    if (!plan->flies)
        return;

    int fall = 0;               /* before the turns, to clear the ceiling */
    int sink = -SHAPE_MAX_SIZE; /* of the lowest position under the bottom of the box */
    int tallest = 0;
    for (const Position *at = list; at < list + ORIENTATIONS; at++) {
        fall = max(fall, at->y + shapes[at->orientation].height - ceiling);
        sink = max(sink, spawn.y - at->y);
        tallest = max(tallest, shapes[at->orientation].height);
    }
    plan->headroom = fall + sink + plan->dip - 1;
    plan->highest_stack = ceiling - tallest - plan->rise - max(plan->plunge - 1, 0);
}

Plan *plan_new(const Rules *rules, int kind)
{
    Plan *plan = allocate(1, sizeof(Plan), _Alignof(Plan));
    if (!plan)
        return NULL;
    Piece spawned = rules_spawn(rules, kind);
    plan->kind = &rules->kinds[kind];
    plan->spawn = (Point){spawned.x, spawned.y};
    plan_words(plan, rules->width);
    for (int lane = 0; lane < ORIENTATIONS; lane++)
        plan_steps(plan, rules, lane);
    if (!plan_shapes(plan) || !plan_turns(plan, rules, 0) || !plan_turns(plan, rules, 1)) {
        plan_free(plan);
        return NULL;
    }
    plan_flight(plan, rules);
    return plan;
}

void plan_free(Plan *plan)
{
    if (!plan)
        return;
    for (int pair = 0; pair < TURN_PAIRS; pair++)
        free(plan->kicks[pair]);
    free(plan->cells);
    free(plan);
}

#include "lab/search/plan.h"

#include <stdlib.h>
#include <string.h>

static const uint64_t ALL = ~(uint64_t)0;
static const Action turn_actions[TURNS] = {ACTION_CW, ACTION_FLIP, ACTION_CCW};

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
static void *allocate(int count, size_t size)
{
    size *= (size_t)max(count, 1);
    void *memory = aligned_alloc(_Alignof(Lanes), size);
    return memory ? memset(memory, 0, size) : NULL;
}

/* The bits of a word whose x is at least `from` and less than `to`. */
static uint64_t columns(const Plan *plan, int from, int to)
{
    uint64_t mask = 0;
    for (int bit = 0; bit < plan->word_bits; bit++)
        if (plan->corners[bit].x >= from && plan->corners[bit].x < to)
            mask |= (uint64_t)1 << bit;
    return mask;
}

static void set_offset(Plan *plan, Offset *offset, int lane, int dx, int dy)
{
    int distance = dy * plan->width + dx;
    int bits = (distance % plan->word_bits + plan->word_bits) % plan->word_bits;
    offset->bits[lane] = (uint64_t)bits;
    offset->spare[lane] = (uint64_t)(plan->word_bits - bits);
    offset->backward[lane] = distance < 0 ? ALL : 0;
    offset->words[lane] = (distance - bits) / plan->word_bits;
    if (abs(distance) >= plan->word_bits)
        plan->near = false;
}

static void plan_words(Plan *plan, const Rules *rules)
{
    /* A shift by 64 is undefined, so a word keeps a bit spare unless a single row needs it. */
    plan->width = rules->width;
    plan->word_rows = max((WORD_BITS - 1) / rules->width, 1);
    plan->word_bits = plan->word_rows * rules->width;
    plan->near = plan->word_bits < WORD_BITS;
    for (int bit = 0; bit < plan->word_bits; bit++)
        plan->corners[bit] = (Point){(int16_t)(bit % rules->width), (int16_t)(bit / rules->width)};

    if (rules->step >= rules->width)
        return;
    plan->step = rules->step;
    if (actions_have(rules->actions, ACTION_LEFT))
        plan->left = columns(plan, 0, rules->width - rules->step);
    if (actions_have(rules->actions, ACTION_RIGHT))
        plan->right = columns(plan, rules->step, rules->width);
}

static void plan_shape(Plan *plan, int lane)
{
    const Shape *shapes = plan->kind->shapes;
    const Shape *shape = &shapes[lane];
    plan->inside[lane] = columns(plan, 0, plan->width - shape->width + 1);
    plan->first[lane] = first_twin(plan->kind, lane) == lane ? ALL : 0;
    for (int n = 0; n < TURNS; n++)
        plan->twins[n][lane] = same_cells(shape, &shapes[(lane + n + 1) % ORIENTATIONS]) ? ALL : 0;

    Point cells[SHAPE_MAX_CELLS];
    shape_cells(shape, -shape->left, -shape->bottom, cells);
    for (int i = 0; i < plan->cell_count; i++) {
        Point cell = cells[i < shape->count ? i : shape->count - 1];
        set_offset(plan, &plan->cells[i], lane, cell.x, cell.y);
    }
}

static bool plan_shapes(Plan *plan)
{
    for (int lane = 0; lane < ORIENTATIONS; lane++)
        plan->cell_count = max(plan->cell_count, plan->kind->shapes[lane].count);
    plan->cells = allocate(plan->cell_count, sizeof(Offset));
    for (int lane = 0; plan->cells && lane < ORIENTATIONS; lane++)
        plan_shape(plan, lane);
    return plan->cells;
}

/* How far the nth kick moves a position, which is not how far it moves the box. */
static Point kick_distance(const Kind *kind, int from, int to, int n)
{
    Point kick = kind->kicks[from][to].offsets[n];
    return (Point){(int16_t)(kick.x + kind->shapes[to].left - kind->shapes[from].left),
                   (int16_t)(kick.y + kind->shapes[to].bottom - kind->shapes[from].bottom)};
}

static bool plan_turn(Plan *plan, Turn *turn, Action action)
{
    const Kind *kind = plan->kind;
    for (int from = 0; from < ORIENTATIONS; from++)
        turn->count = max(turn->count, kind->kicks[from][orientation_after(from, action)].count);
    turn->kicks = allocate(turn->count, sizeof(Kick));
    if (!turn->kicks)
        return false;
    for (int from = 0; from < ORIENTATIONS; from++) {
        int to = orientation_after(from, action);
        for (int n = 0; n < kind->kicks[from][to].count; n++) {
            Point by = kick_distance(kind, from, to, n);
            Kick *kick = &turn->kicks[n];
            kick->columns[from] = columns(plan, -by.x, plan->width - by.x);
            set_offset(plan, &kick->there, from, by.x, by.y);
            set_offset(plan, &kick->back, from, -by.x, -by.y);
            plan->rise = max(plan->rise, by.y);
        }
    }
    return true;
}

static bool between_walls(const Plan *plan, int orientation, int x)
{
    return x >= 0 && x + plan->kind->shapes[orientation].width <= plan->width;
}

/* A turn from column x with nothing but the walls in the way. False if they stop it. */
static bool turn_in_air(const Plan *plan, int from, int to, int x, Point *by)
{
    for (int n = 0; n < plan->kind->kicks[from][to].count; n++) {
        *by = kick_distance(plan->kind, from, to, n);
        if (between_walls(plan, to, x + by->x))
            return true;
    }
    return false;
}

static int deepest_dip(const Plan *plan)
{
    int dip = 1;
    Point by;
    for (int from = 0; from < ORIENTATIONS; from++)
        for (int n = 0; n < TURNS; n++)
            for (int x = 0; plan->turns[n].count && between_walls(plan, from, x); x++)
                if (turn_in_air(plan, from, orientation_after(from, turn_actions[n]), x, &by))
                    dip = max(dip, -by.y);
    return dip;
}

/* Turns a new piece into each orientation, by the fewest turns, in open air under the ceiling.
 * Fills in where that leaves it, and returns whether it reached them all. */
static bool turn_every_way(const Plan *plan, int ceiling, Point at[ORIENTATIONS])
{
    const Kind *kind = plan->kind;
    at[0] = (Point){(int16_t)(kind->spawn.x + kind->shapes[0].left),
                    (int16_t)(kind->spawn.y + kind->shapes[0].bottom)};
    if (!between_walls(plan, 0, at[0].x) || at[0].y + kind->shapes[0].height > ceiling)
        return false;

    bool reached[ORIENTATIONS] = {true};
    int order[ORIENTATIONS] = {0};
    int count = 1;
    for (int i = 0; i < count; i++) {
        for (int n = 0; n < TURNS; n++) {
            int from = order[i];
            int to = orientation_after(from, turn_actions[n]);
            Point by;
            if (reached[to] || !plan->turns[n].count ||
                !turn_in_air(plan, from, to, at[from].x, &by) ||
                at[from].y + by.y + kind->shapes[to].height > ceiling)
                continue;
            at[to] = (Point){(int16_t)(at[from].x + by.x), (int16_t)(at[from].y + by.y)};
            reached[to] = true;
            order[count++] = to;
        }
    }
    return count == ORIENTATIONS;
}

/* A turn from `dip` rows above the stack or higher ends above the stack. So if the piece can reach
 * all positions of the `dip` rows above the stack, nothing that it does higher up matters. */
static void plan_flight(Plan *plan, const Rules *rules)
{
    int ceiling = rules->height + rules->hidden + (rules->solid_top ? 0 : BOARD_SKY);
    Point at[ORIENTATIONS];
    plan->dip = deepest_dip(plan);
    plan->flies = plan->step == 1 && plan->left && plan->right && turn_every_way(plan, ceiling, at);
    if (!plan->flies)
        return;

    int lowest = at[0].y;
    int tallest = 0;
    for (int lane = 0; lane < ORIENTATIONS; lane++) {
        lowest = at[lane].y < lowest ? at[lane].y : lowest;
        tallest = max(tallest, plan->kind->shapes[lane].height);
    }
    plan->headroom = plan->kind->spawn.y - lowest + plan->dip - 1;
    plan->highest_stack = ceiling - tallest - plan->rise - (plan->dip - 1);
}

Plan *plan_new(const Rules *rules, int kind)
{
    Plan *plan = allocate(1, sizeof *plan);
    if (!plan)
        return NULL;
    plan->kind = &rules->kinds[kind];
    plan_words(plan, rules);
    bool whole = plan_shapes(plan);
    for (int n = 0; whole && n < TURNS; n++)
        if (actions_have(rules->actions, turn_actions[n]))
            whole = plan_turn(plan, &plan->turns[n], turn_actions[n]);
    if (!whole) {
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
    for (int n = 0; n < TURNS; n++)
        free(plan->turns[n].kicks);
    free(plan->cells);
    free(plan);
}

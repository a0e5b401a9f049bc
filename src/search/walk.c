#include "search/walk.h"

#include "search/buffer.h"
#include "search/plan.h"

#include <string.h>

enum { FIRST_SLOTS = 4096, NO_PARENT = -1 };

/* A piece, and the step that brought it there from an earlier state. */
typedef struct {
    Step step;
    int parent;
} State;

/* A set of cells. Equal sets have equal corners. */
typedef struct {
    const Shape *shape;
    int x, y;
    Placement placement;
} Cells;

struct Walk {
    const Rules *rules;
    Game *game; /* a scratch game, with the board that is being searched */
    Fault *fault;
    Recall *recall;
    bool heeds; /* `allow` */

    Buffer states; /* in the order found, which is also the queue */
    int count;

    /* A hash table of states: each slot has `base` plus an index, or less than `base` if free. */
    uint64_t *slots;
    size_t slot_count;
    uint64_t base;

    Cells goal; /* its shape is NULL if there is none */
    Buffer arrivals;
    int arrival_count;

    Buffer rests, placements, routes, steps;
};

Walk *walk_new(const Rules *rules, const Policy *policy, Fault *fault)
{
    Walk *walk = malloc(sizeof *walk);
    if (!walk)
        return NULL;
    *walk = (Walk){
        .rules = rules,
        .game = game_new(rules, policy),
        .fault = fault,
        .slots = calloc(FIRST_SLOTS, sizeof *walk->slots),
        .slot_count = FIRST_SLOTS,
        .base = 1,
    };
    if (!walk->slots || !walk->game) {
        walk_free(walk);
        return NULL;
    }
    return walk;
}

void walk_free(Walk *walk)
{
    if (!walk)
        return;
    game_free(walk->game);
    free(walk->slots);
    free(walk->states.data);
    free(walk->arrivals.data);
    free(walk->rests.data);
    free(walk->placements.data);
    free(walk->routes.data);
    free(walk->steps.data);
    free(walk);
}

void walk_follow(Walk *walk, const Game *game, const Policy *policy)
{
    walk->game->policy = policy;
    game_copy(walk->game, game);
}

void walk_recall(Walk *walk, Recall *recall)
{
    walk->recall = recall;
}

Game *walk_game(Walk *walk, const Board *board)
{
    board_copy(&walk->game->board, board);
    walk->game->phase = PHASE_FALLING;
    return walk->game;
}

static void *reserve(Walk *walk, Buffer *buffer, int count, size_t item_size)
{
    void *data = buffer_reserve(buffer, count, item_size);
    if (!data)
        fault_set(walk->fault, "out of memory");
    return data;
}

static State *state_at(const Walk *walk, int index)
{
    return (State *)walk->states.data + index;
}

/* The set of states */

static bool same_state(const Piece *a, const Piece *b)
{
    return a->x == b->x && a->y == b->y && a->orientation == b->orientation && a->kind == b->kind &&
           memcmp(a->vars, b->vars, sizeof a->vars) == 0;
}

/* The slot that has this state, or the free one where it belongs. */
static uint64_t *slot_of(const Walk *walk, const Piece *piece)
{
    uint64_t hash = (uint64_t)(uint16_t)piece->x << 32 | (uint64_t)(uint16_t)piece->y << 16 |
                    (uint64_t)piece->kind << 8 | piece->orientation;
    for (int i = 0; i < walk->rules->var_count; i++)
        hash = hash * 0x9E3779B97F4A7C15U + (uint16_t)piece->vars[i];
    for (hash = hash * 0x9E3779B97F4A7C15U >> 40;; hash++) {
        uint64_t *slot = &walk->slots[hash & (walk->slot_count - 1)];
        if (*slot < walk->base ||
            same_state(&state_at(walk, (int)(*slot - walk->base))->step.piece, piece))
            return slot;
    }
}

static bool grow_slots(Walk *walk)
{
    uint64_t *slots = calloc(2 * walk->slot_count, sizeof *slots);
    if (!slots)
        return fault_set(walk->fault, "out of memory");
    free(walk->slots);
    walk->slots = slots;
    walk->slot_count *= 2;
    for (int i = 0; i < walk->count; i++)
        *slot_of(walk, &state_at(walk, i)->step.piece) = walk->base + (uint64_t)i;
    return true;
}

static bool remember(Walk *walk, const State *state)
{
    uint64_t *slot = slot_of(walk, &state->step.piece);
    if (*slot >= walk->base)
        return true;
    if (walk->count == WALK_MAX_STATES)
        return fault_set(walk->fault,
                         "the search gave up on %s after %d states: `turn` keeps giving piece.vars "
                         "new values. Let them count only as far as the rule needs",
                         walk->rules->kinds[state_at(walk, 0)->step.piece.kind].name,
                         WALK_MAX_STATES);
    if (!reserve(walk, &walk->states, walk->count + 1, sizeof(State)))
        return false;
    *slot = walk->base + (uint64_t)walk->count;
    *state_at(walk, walk->count++) = *state;
    return (size_t)walk->count < walk->slot_count / 2 || grow_slots(walk);
}

/* Sets of cells */

static Cells cells_of(const Rules *rules, const Piece *piece)
{
    const Shape *shape = piece_shape(rules, piece);
    Placement placement = {piece->kind, piece->orientation, piece->x, piece->y};
    return (Cells){shape, piece->x + shape->left, piece->y + shape->bottom, placement};
}

static bool coincide(const Cells *a, const Cells *b)
{
    return a->x == b->x && a->y == b->y && same_cells(a->shape, b->shape);
}

/* The walk */

/* Keeps a step that ends on the goal, unless an earlier one left the piece just the same. */
static bool note_arrival(Walk *walk, const State *state)
{
    Cells cells = cells_of(walk->rules, &state->step.piece);
    if (!coincide(&cells, &walk->goal))
        return true;
    State *arrivals = reserve(walk, &walk->arrivals, walk->arrival_count + 1, sizeof(State));
    if (!arrivals)
        return false;
    for (int i = 0; i < walk->arrival_count; i++)
        if (memcmp(&arrivals[i].step.piece, &state->step.piece, sizeof(Piece)) == 0)
            return true;
    arrivals[walk->arrival_count++] = *state;
    return true;
}

static bool visit(Walk *walk, const State *state)
{
    return (!walk->goal.shape || note_arrival(walk, state)) && remember(walk, state);
}

static bool move(const Walk *walk, Piece *piece, int dx, int dy)
{
    if (!piece_fits(walk->rules, &walk->game->board, piece, dx, dy))
        return false;
    piece_move(piece, dx, dy);
    return true;
}

static bool fall(const Walk *walk, Piece *piece)
{
    const Board *board = &walk->game->board;
    const Shape *shape = piece_shape(walk->rules, piece);
    int clearance = piece->y + shape->bottom - board->top;
    int rows = clearance > 0 ? clearance : 0;
    rows += shape_drop(shape, board, piece->x, piece->y - rows, BOARD_MAX_ROWS);
    return rows > 0 && move(walk, piece, 0, -rows);
}

/* What the hook does besides answering is not followed up. */
static bool allowed(const Walk *walk, Action action)
{
    Game *game = walk->game;
    const Policy *policy = game->policy;
    Piece piece = game->piece;
    Event event = {.action = action};
    if (!policy->hooks[HOOK_ALLOW](policy->context, HOOK_ALLOW, game, &event))
        game->phase = PHASE_FAULT;
    game->piece = piece;
    game->pending.act_count = 0;
    return game->phase != PHASE_FAULT && event.number;
}

/* Takes a step, or returns false if the piece cannot. */
static bool take(const Walk *walk, Piece *piece, Action action)
{
    const Rules *rules = walk->rules;
    if (action == ACTION_DOWN)
        return move(walk, piece, 0, -1);
    if (action == ACTION_SONIC) /* reaches nothing new, but makes routes short */
        return walk->goal.shape && fall(walk, piece);
    if (!actions_have(rules->actions, action) || (walk->heeds && !allowed(walk, action)))
        return false;
    if (action == ACTION_LEFT || action == ACTION_RIGHT)
        return move(walk, piece, action == ACTION_LEFT ? -rules->step : rules->step, 0);
    return walk->recall ? recall_turn(walk->recall, walk->game, piece, action)
                        : game_turn(walk->game, piece, action, NULL);
}

static bool expand(Walk *walk, int parent)
{
    /* Of two routes of one length the earlier wins: turn, then shift, then fall, as people do. */
    static const Action actions[] = {ACTION_CW,    ACTION_CCW,   ACTION_FLIP, ACTION_LEFT,
                                     ACTION_RIGHT, ACTION_SONIC, ACTION_DOWN};
    walk->game->piece = state_at(walk, parent)->step.piece; /* a hook may look at the live piece */
    for (size_t i = 0; i < sizeof actions / sizeof *actions; i++) {
        State next = {{actions[i], walk->game->piece}, parent};
        bool taken = take(walk, &next.step.piece, actions[i]);
        if (walk->game->phase == PHASE_FAULT) {
            *walk->fault = *walk->game->policy->fault;
            return false;
        }
        if (taken && !visit(walk, &next))
            return false;
    }
    return true;
}

/* Visits every state, or with `hasty` only until one is on the goal. */
static bool explore(Walk *walk, const Board *board, const Piece *from, bool hasty)
{
    walk->base += (uint64_t)walk->count;
    walk->count = walk->arrival_count = 0;
    if (!piece_fits(walk->rules, board, from, 0, 0))
        return true;
    walk_game(walk, board);
    if (!visit(walk, &(State){.step.piece = *from, .parent = NO_PARENT}))
        return false;
    for (int i = 0; i < walk->count && !(hasty && walk->arrival_count); i++)
        if (!expand(walk, i))
            return false;
    return true;
}

/* Placements */

/* Brings equal sets of cells together, the lowest kind first. */
static int by_cells(const void *left, const void *right)
{
    const Cells *a = left;
    const Cells *b = right;
    if (a->y != b->y || a->x != b->x)
        return a->y != b->y ? a->y - b->y : a->x - b->x;
    int order = memcmp(a->shape->rows, b->shape->rows, sizeof a->shape->rows);
    return order ? order : a->placement.kind - b->placement.kind;
}

static int by_placement(const void *left, const void *right)
{
    const Placement *a = left;
    const Placement *b = right;
    if (a->kind != b->kind || a->orientation != b->orientation)
        return a->kind != b->kind ? a->kind - b->kind : a->orientation - b->orientation;
    return a->y != b->y ? a->y - b->y : a->x - b->x;
}

/* Leaves the distinct sets of cells in walk->rests. */
int walk_count(Walk *walk, const Board *board, const Piece *from)
{
    walk->goal.shape = NULL;
    if (!explore(walk, board, from, false))
        return -1;
    Cells *rests = reserve(walk, &walk->rests, walk->count, sizeof(Cells));
    if (!rests)
        return -1;
    int count = 0;
    for (int i = 0; i < walk->count; i++) {
        const Piece *piece = &state_at(walk, i)->step.piece;
        if (!piece_fits(walk->rules, board, piece, 0, -1))
            rests[count++] = cells_of(walk->rules, piece);
    }
    qsort(rests, (size_t)count, sizeof *rests, by_cells);
    int distinct = 0;
    for (int i = 0; i < count; i++)
        if (i == 0 || !coincide(&rests[i], &rests[distinct - 1]))
            rests[distinct++] = rests[i];
    return distinct;
}

Placements walk_all(Walk *walk, const Board *board, const Piece *from)
{
    int count = walk_count(walk, board, from);
    Placement *list = count < 0 ? NULL : reserve(walk, &walk->placements, count, sizeof *list);
    if (!list)
        return (Placements){.count = -1};
    for (int i = 0; i < count; i++) {
        const Cells *cells = (Cells *)walk->rests.data + i;
        const Kind *kind = &walk->rules->kinds[cells->placement.kind];
        int first = first_twin(kind, cells->placement.orientation);
        list[i] = (Placement){cells->placement.kind, (uint8_t)first,
                              (int16_t)(cells->x - kind->shapes[first].left),
                              (int16_t)(cells->y - kind->shapes[first].bottom)};
    }
    qsort(list, (size_t)count, sizeof *list, by_placement);
    return (Placements){count, list};
}

/* Routes */

/* Leaves the last steps of the routes in walk->arrivals. */
static bool seek(Walk *walk, const Board *board, const Piece *from, Placement to, bool hasty)
{
    const Rules *rules = walk->rules;
    Piece piece = placement_piece(from, to);
    walk->arrival_count = 0;
    if (to.kind >= rules->kind_count || to.orientation >= ORIENTATIONS ||
        !piece_fits(rules, board, &piece, 0, 0) || piece_fits(rules, board, &piece, 0, -1))
        return true;
    walk->goal = cells_of(rules, &piece);
    return explore(walk, board, from, hasty);
}

static int route_length(const Walk *walk, const State *last)
{
    int length = 0;
    for (; last->parent != NO_PARENT; last = state_at(walk, last->parent))
        length++;
    return length;
}

static Routes trace_arrivals(Walk *walk)
{
    const State *arrivals = walk->arrivals.data;
    int total = 0;
    for (int i = 0; i < walk->arrival_count; i++)
        total += route_length(walk, &arrivals[i]);
    Route *routes = reserve(walk, &walk->routes, walk->arrival_count, sizeof *routes);
    Step *steps = reserve(walk, &walk->steps, total, sizeof *steps);
    if (!routes || !steps)
        return (Routes){.count = -1};

    for (int i = 0; i < walk->arrival_count; i++) {
        const State *state = &arrivals[i];
        routes[i] = (Route){state->step.piece, route_length(walk, state), steps};
        for (int n = routes[i].count - 1; n >= 0; n--, state = state_at(walk, state->parent))
            steps[n] = state->step;
        steps += routes[i].count;
    }
    return (Routes){walk->arrival_count, routes};
}

Routes walk_routes(Walk *walk, const Board *board, const Piece *from, Placement to)
{
    return seek(walk, board, from, to, false) ? trace_arrivals(walk) : (Routes){.count = -1};
}

void walk_allowed(Walk *walk, const Game *game, const Policy *policy, const Piece *from)
{
    walk_follow(walk, game, policy);
    walk->goal.shape = NULL;
    walk->heeds = policy->hooks[HOOK_ALLOW] != NULL;
    explore(walk, &game->board, from, false);
    walk->heeds = false;
}

Routes walk_allowed_route(Walk *walk, Placement to)
{
    Piece piece = placement_piece(&(Piece){0}, to);
    walk->goal = cells_of(walk->rules, &piece);
    walk->arrival_count = 0;
    for (int i = 0; i < walk->count && walk->arrival_count == 0; i++)
        if (!note_arrival(walk, state_at(walk, i)))
            return (Routes){.count = -1};
    return trace_arrivals(walk);
}

bool walk_piece(Walk *walk, const Board *board, const Piece *from, Placement to, Piece *piece)
{
    if (!seek(walk, board, from, to, true))
        return false;
    if (walk->arrival_count == 0)
        return fault_set(walk->fault, "the piece cannot come to rest there");
    *piece = ((State *)walk->arrivals.data)->step.piece;
    return true;
}

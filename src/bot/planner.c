/* A best-first search over moments at which the hand is free. It heads for the best placement and
 * stops there; if that is out of reach it ends having seen all that is not. Of two ways to one
 * place the earlier is kept. */
#include "bot/planner.h"

#include <math.h>
#include <string.h>

enum { NODES_MAX = PLAN_MAX - 1, STROKE_MAX_TICKS = 4096, NO_NODE = -1, FAR = 1000 };

/* What tells places apart. How high a falling piece is does not. */
typedef struct {
    Piece ghost;
    int16_t resting, held, fixed;
} Place;

typedef struct {
    Place place;
    int64_t tick;
    double priority; /* the lowest goes first; infinite once it has */
    int parent;
    Stroke stroke; /* that led here */
    Hand hand;
    Game *game; /* made when first needed, and kept */
} Node;

struct Planner {
    Survey *survey;
    const Rules *rules;
    int goal;
    Buffer reached; /* for each choice, whether some node leads to it */
    Buffer ends;    /* and the earliest that does */
    int count;
    Node nodes[NODES_MAX];
};

Planner *planner_new(Survey *survey)
{
    Planner *planner = calloc(1, sizeof *planner);
    if (planner) {
        planner->survey = survey;
        planner->rules = ruleset_rules(survey->ruleset);
    }
    return planner;
}

void planner_free(Planner *planner)
{
    if (!planner)
        return;
    for (int i = 0; i < NODES_MAX; i++)
        game_free(planner->nodes[i].game);
    free(planner->reached.data);
    free(planner->ends.data);
    free(planner);
}

static bool offers(const Planner *planner, Action action)
{
    return actions_have(planner->rules->actions, action);
}

/* Roughly how many presses lie between a place and the goal. */
static int distance(const Planner *planner, const Place *place)
{
    const Choices *choices = &planner->survey->choices;
    if (place->held != (planner->goal >= choices->direct))
        return FAR;
    Placement goal = choices->list[planner->goal];
    const Shape *to = placement_shape(planner->rules, goal);
    const Shape *from = piece_shape(planner->rules, &place->ghost);
    int columns = abs(goal.x + to->left - place->ghost.x - from->left);
    if (memcmp(from->rows, to->rows, sizeof to->rows) == 0)
        return columns / planner->rules->step;
    int turns = (goal.orientation ^ place->ghost.orientation) == 2 ? 2 : 1;
    return turns + abs(goal.x - place->ghost.x) / planner->rules->step;
}

static Place place_of(const Planner *planner, const Game *game)
{
    const Choices *choices = &planner->survey->choices;
    Place place = {
        .ghost = game_piece(game) ? game_ghost(game) : game->piece,
        .resting = game->resting,
        .held = choices->direct < choices->count && !game->can_hold,
        .fixed = !game_piece(game),
    };
    piece_move(&place.ghost, 0, 0); /* forgets how it came there */
    return place;
}

/* Keeps the node after the last, which has been filled in, unless an earlier one is as good. */
static void keep_node(Planner *planner)
{
    Node *node = &planner->nodes[planner->count];
    node->place = place_of(planner, node->game);
    node->tick = node->game->tick;
    for (Node *other = planner->nodes; other < node; other++) {
        if (other->place.ghost.x != node->place.ghost.x ||
            memcmp(&other->place, &node->place, sizeof(Place)) != 0)
            continue;
        if (other->tick <= node->tick)
            return;
        other->priority = INFINITY;
    }
    double to_go = 1.5 * node->hand.interval * distance(planner, &node->place);
    node->priority = node->place.fixed ? INFINITY : (double)node->tick + to_go;

    int choice = survey_find(planner->survey, &node->place.ghost, node->place.held);
    bool *reached = planner->reached.data;
    int *ends = planner->ends.data;
    if (choice >= 0 && (!reached[choice] || node->tick < planner->nodes[ends[choice]].tick)) {
        reached[choice] = true;
        ends[choice] = planner->count;
    }
    planner->count++;
}

/* The node after the last, as a copy of a game; NULL if there is no room for it. */
static Node *next_node(Planner *planner, const Game *game, const Hand *hand)
{
    if (planner->count == NODES_MAX)
        return NULL;
    Node *node = &planner->nodes[planner->count];
    if (!node->game && !(node->game = game_new(planner->rules, &planner->survey->forecast.moving)))
        return NULL;
    forecast_copy(node->game, game);
    node->hand = *hand;
    node->parent = NO_NODE;
    return node;
}

static bool arrived(const Planner *planner)
{
    return ((const bool *)planner->reached.data)[planner->goal];
}

static void try_stroke(Planner *planner, int parent, Stroke stroke)
{
    const Node *from = &planner->nodes[parent];
    Node *node = arrived(planner) ? NULL : next_node(planner, from->game, &from->hand);
    if (!node)
        return;
    node->parent = parent;
    node->stroke = stroke;

    Game *game = node->game;
    BotInputs inputs;
    inputs.count = 0;
    hand_begin(&node->hand, game, stroke, &inputs);
    for (int ticks = 0; ticks < STROKE_MAX_TICKS; ticks++) {
        game_step(game, inputs.list, inputs.count);
        if (!game_piece(game) || hand_ready(&node->hand, game)) {
            if (game_piece(game) || game->locked > from->game->locked)
                keep_node(planner);
            return;
        }
        inputs.count = 0;
        hand_go_on(&node->hand, game, &inputs);
    }
}

/* A tap, and auto-repeat as far as the piece goes if that is quicker than tapping. */
static void try_shifts(Planner *planner, int parent, Action direction)
{
    const Node *node = &planner->nodes[parent];
    const Rules *rules = planner->rules;
    int step = direction == ACTION_LEFT ? -rules->step : rules->step;
    int shifts = 0;
    while (piece_fits(rules, &node->game->board, &node->game->piece, (shifts + 1) * step, 0))
        shifts++;
    if (shifts == 0 || !offers(planner, direction))
        return;
    double repeating = rules->handling.das + (double)rules->handling.arr * (shifts - 2);
    if (shifts > 1 && repeating < node->hand.interval * (shifts - 1))
        try_stroke(planner, parent, (Stroke){direction, UNTIL_WALL});
    try_stroke(planner, parent, (Stroke){direction, UNTIL_NOW});
}

static Stroke going_down(const Planner *planner, Action at_once, Until until)
{
    if (offers(planner, at_once))
        return (Stroke){at_once, UNTIL_NOW};
    return (Stroke){offers(planner, ACTION_DOWN) ? ACTION_DOWN : NO_KEY, until};
}

static void expand(Planner *planner, int parent)
{
    Node *node = &planner->nodes[parent];
    node->priority = INFINITY;
    const Choices *choices = &planner->survey->choices;
    if (parent == 0 && choices->direct < choices->count && !node->place.held)
        try_stroke(planner, parent, (Stroke){ACTION_HOLD, UNTIL_NOW});
    for (Action turn = ACTION_CW; turn <= ACTION_FLIP; turn++)
        if (offers(planner, turn))
            try_stroke(planner, parent, (Stroke){turn, UNTIL_NOW});
    try_shifts(planner, parent, ACTION_LEFT);
    try_shifts(planner, parent, ACTION_RIGHT);
    if (!node->place.resting)
        try_stroke(planner, parent, going_down(planner, ACTION_SONIC, UNTIL_REST));
}

static int most_promising(const Planner *planner)
{
    int best = 0;
    for (int i = 1; i < planner->count; i++)
        if (planner->nodes[i].priority < planner->nodes[best].priority)
            best = i;
    return isinf(planner->nodes[best].priority) ? NO_NODE : best;
}

/* Sets `end` to the node from which the piece is to be fixed, if there is any to prefer. */
static bool explore(Planner *planner, const Game *game, const Hand *hand, int *end, Fault *fault)
{
    Survey *survey = planner->survey;
    int choices = survey->choices.count;
    bool *reached = buffer_reserve(&planner->reached, choices, sizeof *reached);
    int *ends = buffer_reserve(&planner->ends, choices, sizeof *ends);
    planner->count = 0;
    if (!reached || !ends || !next_node(planner, game, hand))
        return fault_set(fault, "out of memory");

    bool held = place_of(planner, game).held;
    for (int i = 0; i < choices; i++)
        reached[i] = !held || i >= survey->choices.direct;
    if (!survey_best(survey, game, reached, &planner->goal, fault))
        return false;
    if (planner->goal < 0)
        return true;

    memset(reached, 0, (size_t)choices * sizeof *reached);
    keep_node(planner);
    for (int next; !arrived(planner) && (next = most_promising(planner)) != NO_NODE;)
        expand(planner, next);
    if (!arrived(planner) && !survey_best(survey, game, reached, &planner->goal, fault))
        return false;
    if (planner->goal >= 0)
        *end = ends[planner->goal];
    return true;
}

bool planner_plan(Planner *planner, const Game *game, const Hand *hand, Strokes *strokes,
                  Fault *fault)
{
    int end = 0;
    if (!forecast_open(&planner->survey->forecast, game, fault) ||
        !explore(planner, game, hand, &end, fault))
        return false;
    strokes->count = 0;
    for (int node = end; node != NO_NODE; node = planner->nodes[node].parent)
        strokes->count++;

    Stroke stroke = going_down(planner, ACTION_DROP, UNTIL_FIXED);
    for (int i = strokes->count - 1, node = end; i >= 0; i--, node = planner->nodes[node].parent) {
        strokes->steps[i].piece = planner->nodes[node].game->piece;
        strokes->steps[i].stroke = stroke;
        stroke = planner->nodes[node].stroke;
    }
    return true;
}

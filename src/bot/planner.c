/* A best-first search over moments at which the hand is free. It heads for the best placement and
 * stops there; if that is out of reach it ends having seen all that is not. Of two ways to one
 * place the earlier is kept.
 *
 * It may start between pieces, with keys that are put down and kept there. What they do to the new
 * piece shows on the copies. A side that is kept on under it makes a moment of every shift, at
 * which the hand may turn the piece or let go.
 *
 * A node is a scratch copy, and all share the scripts' variables. That is exact unless moving a
 * piece changes one. Once that has been seen, each stroke is tried from the restored game, by way
 * of those that lead to it. Between pieces that is not worth its cost, as the plan is made again
 * when the piece appears. */
#include "bot/planner.h"

#include "bot/spin.h"
#include "script/probe.h"

#include <math.h>
#include <string.h>

enum { NODES_MAX = PLAN_MAX - 1, STROKE_MAX_TICKS = 4096, NO_NODE = -1, FAR = 1000 };

#define TURNS (1U << ACTION_CW | 1U << ACTION_CCW | 1U << ACTION_FLIP)

/* How often a press that `allow` refuses is made before the hand gives it up. */
enum { PRESSES_MAX = 4 };

/* The variables are looked at in the first so many plans of a game, and then in one of as many. */
enum { LOOK_EVERY = 16 };

/* What tells places apart. How high a falling piece is does not. */
typedef struct {
    Piece ghost;
    int16_t resting, held, fixed;
    int16_t early; /* the piece has not appeared */
    int16_t kept;  /* keys */
    int16_t amiss; /* it has the cells that the chooser wants a spin for, but not that spin */
} Place;

typedef struct {
    Place place;
    int64_t tick;
    double priority; /* the lowest goes first; infinite once all its strokes are tried */
    bool begun;      /* its likely strokes have been tried */
    int parent;
    Stroke stroke; /* that led here */
    Hand hand;
    Game *game; /* made when first needed, and kept */
} Node;

struct Planner {
    Survey *survey;
    const Rules *rules;
    Game *game; /* the real one */
    Game *surveyed;
    int64_t plans;
    bool remembered; /* moves have changed the variables */
    int goal;
    Buffer reached; /* for each choice, whether some node leads to it */
    Buffer ends;    /* and the best that does */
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

void planner_restart(Planner *planner)
{
    planner->plans = 0;
    planner->remembered = false;
}

static bool offers(const Planner *planner, Action action)
{
    return actions_have(planner->rules->actions, action);
}

typedef struct {
    int turns, columns; /* to the right */
} Gap;

static Gap gap_to_goal(const Planner *planner, const Piece *piece)
{
    Placement goal = planner->survey->choices.list[planner->goal];
    const Shape *to = placement_shape(planner->rules, goal);
    const Shape *from = piece_shape(planner->rules, piece);
    if (same_cells(from, to))
        return (Gap){0, goal.x + to->left - piece->x - from->left};
    return (Gap){(goal.orientation ^ piece->orientation) == 2 ? 2 : 1, goal.x - piece->x};
}

/* Roughly how long a node's hand takes to shift the piece so far to the right. */
static double shifting_time(const Node *node, int columns)
{
    const Game *game = node->game;
    Action side = hand_side(&node->hand, game);
    int shifts = abs(columns) / game->rules->step;
    if (side == NO_KEY || shifts == 0)
        return node->hand.interval * shifts;
    if ((side == ACTION_LEFT) != (columns < 0))
        return node->hand.interval * (shifts + 1);
    return game->pace.das - game->keys.charge[side] + game->pace.arr * (shifts - 1);
}

/* Roughly how many ticks lie between a node and the goal. */
static double distance(const Planner *planner, const Node *node)
{
    const Choices *choices = &planner->survey->choices;
    const Place *place = &node->place;
    if (place->early)
        return 0;
    if (place->held != (planner->goal >= choices->direct))
        return node->hand.interval * FAR;
    Gap gap = gap_to_goal(planner, &place->ghost);
    return node->hand.interval * gap.turns + shifting_time(node, gap.columns);
}

static bool is_early(const Game *game)
{
    return game_running(game) && !game_piece(game);
}

static bool has_held(const Planner *planner, const Game *game)
{
    return planner->survey->choices.direct < planner->survey->choices.count && !game->can_hold;
}

static Place place_of(const Planner *planner, const Node *node)
{
    const Game *game = node->game;
    if (is_early(game))
        return (Place){.early = true, .kept = (int16_t)node->hand.stroke.kept};
    Place place = {
        .ghost = game_piece(game) ? game_ghost(game) : game->piece,
        .resting = game->resting,
        .held = has_held(planner, game),
        .fixed = !game_piece(game),
        .kept = (int16_t)(game_piece(game) ? node->hand.stroke.kept & SIDES : 0),
    };
    piece_move(&place.ghost, 0, 0); /* forgets how it came there */
    return place;
}

static bool is_amiss(const Planner *planner, const Node *node, int choice)
{
    const Survey *survey = planner->survey;
    if (choice < 0 || choice != survey->choices.spun)
        return false;
    char spin[NAME_SIZE] = "";
    if (node->game->piece.y == node->place.ghost.y)
        spin_ask(survey->forecast.asking, planner->surveyed, &node->game->piece, spin);
    return strcmp(spin, survey->choices.spin) != 0;
}

/* Of two nodes that lead to one choice. */
static bool is_better(const Node *node, const Node *other)
{
    return node->place.amiss != other->place.amiss ? other->place.amiss : node->tick < other->tick;
}

/* Keeps the node after the last, which has been filled in, unless an earlier one is as good. */
static void keep_node(Planner *planner)
{
    Node *node = &planner->nodes[planner->count];
    node->place = place_of(planner, node);
    node->tick = node->game->tick;
    bool settled = !node->place.early && !node->place.kept;
    int choice = settled ? survey_find(planner->survey, &node->place.ghost, node->place.held) : -1;
    node->place.amiss = is_amiss(planner, node, choice);
    for (Node *other = planner->nodes; other < node; other++) {
        if (other->place.ghost.x != node->place.ghost.x ||
            memcmp(&other->place, &node->place, sizeof(Place)) != 0)
            continue;
        if (other->tick <= node->tick)
            return;
        other->priority = INFINITY;
    }
    double to_go = 1.5 * distance(planner, node);
    node->priority = node->place.fixed ? INFINITY : (double)node->tick + to_go;

    bool *reached = planner->reached.data;
    int *ends = planner->ends.data;
    if (choice >= 0 && (!reached[choice] || is_better(node, &planner->nodes[ends[choice]]))) {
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
    if (!node->game && !(node->game = game_new(planner->rules, &planner->survey->forecast.policy)))
        return NULL;
    forecast_copy(node->game, game);
    node->hand = *hand;
    node->hand.errs = false;
    node->parent = NO_NODE;
    node->begun = false;
    return node;
}

static bool arrived(const Planner *planner)
{
    const bool *reached = planner->reached.data;
    const int *ends = planner->ends.data;
    return reached[planner->goal] && !planner->nodes[ends[planner->goal]].place.amiss;
}

/* False if the stroke does not end. */
static bool play_stroke(Node *node, Stroke stroke)
{
    BotInputs inputs;
    inputs.count = 0;
    hand_begin(&node->hand, node->game, stroke, &inputs);
    for (int64_t end = node->game->tick + STROKE_MAX_TICKS; node->game->tick < end;) {
        game_step(node->game, inputs.list, inputs.count);
        int64_t rested = hand_rests_until(&node->hand);
        game_idle(node->game, rested < end ? rested : end);
        if (!game_running(node->game) || hand_ready(&node->hand, node->game))
            return true;
        inputs.count = 0;
        hand_go_on(&node->hand, node->game, &inputs);
    }
    return false;
}

/* Plays the strokes that lead to a node on another, which is a copy of the first. */
static void retrace(const Planner *planner, int to, Node *node)
{
    if (planner->nodes[to].parent == NO_NODE)
        return;
    retrace(planner, planner->nodes[to].parent, node);
    play_stroke(node, planner->nodes[to].stroke);
}

/* False if `allow` refuses the stroke so many times running. A refusal may be for the moment only,
 * so each leaves a node from which the stroke is made again, and which stays if that leads on. */
static bool insist(Planner *planner, int parent, Stroke stroke, int presses)
{
    Forecast *forecast = &planner->survey->forecast;
    bool afresh = planner->remembered && game_piece(planner->game);
    const Node *from = &planner->nodes[afresh ? 0 : parent];
    Node *node = arrived(planner) ? NULL : next_node(planner, from->game, &from->hand);
    if (!node)
        return true;
    node->parent = parent;
    node->stroke = stroke;
    if (afresh) {
        question_close(planner->game);
        retrace(planner, parent, node);
    }
    int count = planner->count;
    forecast->refused = 0;
    bool ended = play_stroke(node, stroke);
    bool refused = actions_have(forecast->refused, stroke.key);
    if (ended && (game_running(node->game) || node->game->locked > from->game->locked))
        keep_node(planner);
    if (!refused || planner->count > count)
        return true;
    if (presses == 1 || stroke.until != UNTIL_NOW || stroke.kept || !game_piece(node->game))
        return false;

    node->priority = INFINITY;
    bool allowed = insist(planner, planner->count++, stroke, presses - 1);
    if (planner->count == count + 1)
        planner->count = count;
    return allowed;
}

static bool try_stroke(Planner *planner, int parent, Stroke stroke)
{
    return insist(planner, parent, stroke, PRESSES_MAX);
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
    double repeating = node->game->pace.das + node->game->pace.arr * (shifts - 2);
    if (shifts > 1 && repeating < node->hand.interval * (shifts - 1))
        try_stroke(planner, parent, (Stroke){.key = direction, .until = UNTIL_WALL});
    try_stroke(planner, parent, (Stroke){.key = direction});
}

static Stroke going_down(const Planner *planner, Until until)
{
    return (Stroke){.key = offers(planner, ACTION_DOWN) ? ACTION_DOWN : NO_KEY, .until = until};
}

/* Presses a key, with these others kept down. */
static void try_key(Planner *planner, int parent, Action key, Actions kept)
{
    if (offers(planner, key))
        try_stroke(planner, parent, (Stroke){key, UNTIL_NOW, kept});
}

/* Before the piece appears: a side first, as it has to charge, then the hold, then one turn. */
static void try_preparing(Planner *planner, int parent)
{
    static const Action keys[] = {ACTION_LEFT, ACTION_RIGHT, ACTION_HOLD,
                                  ACTION_CW,   ACTION_CCW,   ACTION_FLIP};
    const Choices *choices = &planner->survey->choices;
    Actions kept = planner->nodes[parent].hand.stroke.kept;
    try_stroke(planner, parent, (Stroke){NO_KEY, UNTIL_ENTRY, kept});
    if (kept & TURNS)
        return;
    for (const Action *key = keys; key < keys + sizeof keys / sizeof *keys; key++) {
        bool wanted = *key == ACTION_HOLD
                          ? choices->direct < choices->count && !actions_have(kept, *key)
                          : !kept || !actions_have(SIDES, *key);
        if (wanted)
            try_key(planner, parent, *key, kept | 1U << *key);
    }
}

/* With a side down. A hand that errs does not try to let go between shifts that come quickly. */
static void try_riding(Planner *planner, int parent)
{
    const Node *node = &planner->nodes[parent];
    Until until = node->game->pace.arr > 2 * node->hand.lag ? UNTIL_SHIFT : UNTIL_WALL;
    try_stroke(planner, parent, (Stroke){NO_KEY, until, (Actions)node->place.kept});
    try_stroke(planner, parent, NO_STROKE);
}

static void try_descending(Planner *planner, int parent)
{
    Stroke sonic = {.key = ACTION_SONIC};
    if (!offers(planner, ACTION_SONIC) || !try_stroke(planner, parent, sonic))
        try_stroke(planner, parent, going_down(planner, UNTIL_REST));
}

/* The keys whose strokes may bring a node nearer to the goal. */
static Actions likely_keys(const Planner *planner, const Node *node)
{
    if (node->place.held != (planner->goal >= planner->survey->choices.direct))
        return 1U << ACTION_HOLD;
    int columns = gap_to_goal(planner, &node->place.ghost).columns;
    return TURNS | (columns == 0 ? 0 : 1U << (columns < 0 ? ACTION_LEFT : ACTION_RIGHT));
}

static void try_keys(Planner *planner, int parent, Actions keys)
{
    const Node *node = &planner->nodes[parent];
    const Choices *choices = &planner->survey->choices;
    Actions kept = (Actions)node->place.kept;
    bool untouched = parent == 0 || planner->nodes[node->parent].place.early;
    if (actions_have(keys, ACTION_HOLD) && untouched && choices->direct < choices->count &&
        !node->place.held)
        try_key(planner, parent, ACTION_HOLD, kept);
    for (Action turn = ACTION_CW; turn <= ACTION_FLIP; turn++)
        if (actions_have(keys, turn))
            try_key(planner, parent, turn, kept);
    if (kept) {
        try_riding(planner, parent);
        return;
    }
    for (Action side = ACTION_LEFT; side <= ACTION_RIGHT; side++)
        if (actions_have(keys, side))
            try_shifts(planner, parent, side);
    if (actions_have(keys, ACTION_DOWN) && !node->place.resting)
        try_descending(planner, parent);
}

/* The unlikely strokes wait until what they lead to could be next, which it seldom is. */
static void expand(Planner *planner, int parent)
{
    Node *node = &planner->nodes[parent];
    bool whole = node->place.early || node->place.kept;
    bool first = !whole && !node->begun;
    node->priority = first ? node->priority + floor(node->hand.interval) : INFINITY;
    node->begun = true;
    if (node->place.early)
        try_preparing(planner, parent);
    else if (whole)
        try_keys(planner, parent, ~0U);
    else
        try_keys(planner, parent, first ? likely_keys(planner, node) : ~likely_keys(planner, node));
}

static int most_promising(const Planner *planner)
{
    int best = 0;
    for (int i = 1; i < planner->count; i++)
        if (planner->nodes[i].priority < planner->nodes[best].priority)
            best = i;
    return isinf(planner->nodes[best].priority) ? NO_NODE : best;
}

/* Of the game's open question, which then starts afresh. */
static bool has_changed_variables(Game *game)
{
    uint64_t now = probe_variables(game).digest;
    question_close(game);
    return probe_variables(game).digest != now;
}

static bool is_time_to_look(int64_t plan)
{
    return plan < LOOK_EVERY || plan % LOOK_EVERY == 0;
}

/* Leaves in `reached` the choices that it has come to. */
static void search_strokes(Planner *planner, const Hand *hand)
{
    Game *game = planner->game;
    bool looks = !planner->remembered && game_piece(game) && is_time_to_look(planner->plans++);
    Forecast *forecast = &planner->survey->forecast;
    forecast_moves(forecast, game);
    if (!planner->remembered)
        forecast_recall(forecast, game);

    memset(planner->reached.data, 0, (size_t)planner->survey->choices.count * sizeof(bool));
    planner->count = 0;
    next_node(planner, game, hand);
    keep_node(planner);
    for (int next; !arrived(planner) && (next = most_promising(planner)) != NO_NODE;)
        expand(planner, next);

    bool changed = looks && reflexes_ran_script(forecast->reflexes) && has_changed_variables(game);
    question_close(game);
    planner->remembered |= changed;
    if (changed)
        search_strokes(planner, hand);
}

/* Sets `end` to the node from which the piece is to be fixed, if there is any to prefer. */
static bool explore(Planner *planner, Game *game, const Hand *hand, int *end, Fault *fault)
{
    Survey *survey = planner->survey;
    int choices = survey->choices.count;
    bool *reached = buffer_reserve(&planner->reached, choices, sizeof *reached);
    int *ends = buffer_reserve(&planner->ends, choices, sizeof *ends);
    planner->count = 0;
    if (!reached || !ends || !next_node(planner, game, hand))
        return fault_set(fault, "out of memory");

    bool held = has_held(planner, planner->surveyed);
    for (int i = 0; i < choices; i++)
        reached[i] = !held || i >= survey->choices.direct;
    if (!survey_best(survey, planner->surveyed, reached, &planner->goal, fault))
        return false;
    if (planner->goal < 0)
        return true;

    search_strokes(planner, hand);
    if (!arrived(planner) &&
        !survey_best(survey, planner->surveyed, reached, &planner->goal, fault))
        return false;
    if (planner->goal >= 0)
        *end = ends[planner->goal];
    return true;
}

static bool may_tap(Planner *planner, const Node *node, Action key)
{
    if (!offers(planner, key) || !planner->game->policy->hooks[HOOK_ALLOW])
        return offers(planner, key);
    Forecast *forecast = &planner->survey->forecast;
    forecast_moves(forecast, planner->game);
    forecast_copy(forecast->copy, node->game);
    bool allowed = forecast_tap(forecast, forecast->copy, key);
    question_close(planner->game);
    return allowed;
}

/* Where a hard drop is refused, the piece is brought to rest first: it may be allowed then. */
static Stroke last_stroke(Planner *planner, const Node *node)
{
    if (is_early(node->game))
        return (Stroke){.key = NO_KEY, .until = UNTIL_ENTRY};
    if (hand_side(&node->hand, node->game) != NO_KEY)
        return NO_STROKE;
    if (may_tap(planner, node, ACTION_DROP))
        return (Stroke){.key = ACTION_DROP};
    if (!offers(planner, ACTION_DROP) || node->game->resting)
        return going_down(planner, UNTIL_FIXED);
    if (may_tap(planner, node, ACTION_SONIC))
        return (Stroke){.key = ACTION_SONIC};
    return going_down(planner, UNTIL_REST);
}

bool planner_plan(Planner *planner, Game *game, Game *surveyed, const Hand *hand, Strokes *strokes,
                  Fault *fault)
{
    int end = 0;
    planner->game = game;
    planner->surveyed = surveyed;
    if (!explore(planner, game, hand, &end, fault))
        return false;
    strokes->count = 0;
    for (int node = end; node != NO_NODE; node = planner->nodes[node].parent)
        strokes->count++;

    Stroke stroke = last_stroke(planner, &planner->nodes[end]);
    for (int i = strokes->count - 1, node = end; i >= 0; i--, node = planner->nodes[node].parent) {
        strokes->steps[i].piece = planner->nodes[node].game->piece;
        strokes->steps[i].early = is_early(planner->nodes[node].game);
        strokes->steps[i].stroke = stroke;
        stroke = planner->nodes[node].stroke;
    }
    return true;
}

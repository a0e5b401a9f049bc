/* The placement search's routes say which ways there are, and nearly always how to play them. Where
 * time or a hook gets in the way, a breadth-first search of the real game looks for other keys. */
#include "lab/moves/ways.h"

#include "core/digest.h"
#include "search/buffer.h"
#include "search/plan.h"
#include "search/solve_cache.h"

#include <string.h>

enum { NODES_MAX = 4096, NO_NODE = -1, ALL_THE_WAY = -BOARD_MAX_ROWS };

/* A row of gravity that spoils a move in mid-air comes at a better time after a pause. */
enum { PAUSE = 3, PAUSES = 2 };

typedef struct {
    int parent;
    Action stroke; /* as in a Step */
} Node;

typedef struct {
    Typist *typist;
    Search *search;
    Bookmark start, branch;
    int64_t lines, score; /* at the start */
    bool one;             /* placement is wanted, by any way, and the game is to stay there */

    Buffer ways;
    int count, placements;
    int missing; /* ways without keys */

    Buffer nodes;
    int node_count;
    Cache seen; /* the nodes' pieces */
} Finder;

void ways_clear(Ways *ways)
{
    for (int i = 0; i < ways->count; i++)
        free(ways->list[i].inputs);
    free(ways->list);
    *ways = (Ways){0};
}

static bool failed(const Finder *finder)
{
    return finder->typist->out_of_memory || finder->typist->game->phase == PHASE_FAULT;
}

static bool coincide(const Rules *rules, const Piece *a, const Piece *b)
{
    const Shape *one = piece_shape(rules, a);
    const Shape *two = piece_shape(rules, b);
    return a->x + one->left == b->x + two->left && a->y + one->bottom == b->y + two->bottom &&
           same_cells(one, two);
}

/* ---- Keeping what has been played. */

static Way way_played(const Finder *finder)
{
    const Game *game = finder->typist->game;
    Way way = {.piece = finder->typist->piece,
               .lines = game->lines - finder->lines,
               .score = game->score - finder->score,
               .placement = finder->placements};
    memcpy(way.spin, game->outcome.spin, NAME_SIZE);
    return way;
}

/* The one that is known with these cells and this spin, or NULL. Numbers the placement. */
static Way *known_way(const Finder *finder, Way *way)
{
    Way *list = finder->ways.data;
    for (int i = 0; i < finder->count; i++) {
        if (!coincide(finder->typist->game->rules, &list[i].piece, &way->piece))
            continue;
        way->placement = list[i].placement;
        if (finder->one || strcmp(list[i].spin, way->spin) == 0)
            return &list[i];
    }
    return NULL;
}

/* The way by which the piece has just been fixed, which is added without keys if it is new. */
static Way *note_way(Finder *finder)
{
    Way way = way_played(finder);
    Way *known = known_way(finder, &way);
    if (known || (finder->one && finder->count > 0))
        return known;
    Way *list = buffer_reserve(&finder->ways, finder->count + 1, sizeof *list);
    if (!list) {
        finder->typist->out_of_memory = true;
        return NULL;
    }
    finder->placements += way.placement == finder->placements;
    finder->missing++;
    list[finder->count] = way;
    return &list[finder->count++];
}

static void fix_and_keep(Finder *finder)
{
    Way *way = typist_fix(finder->typist) ? note_way(finder) : NULL;
    if (!way || way->inputs)
        return;
    int placement = way->placement;
    *way = way_played(finder);
    way->placement = placement;
    way->inputs = typist_text(finder->typist);
    finder->typist->out_of_memory |= !way->inputs;
    finder->missing--;
}

/* ---- Following routes. */

static void strike(Typist *typist, Action action, int y)
{
    bool is_key = action != ACTION_DOWN && actions_have(typist->game->rules->actions, action);
    if (is_key)
        typist_tap(typist, action);
    else
        typist_sink(typist, y);
}

static void follow(Typist *typist, const Route *route)
{
    int count = route->count;
    while (count > 0 && (route->steps[count - 1].action == ACTION_DOWN ||
                         route->steps[count - 1].action == ACTION_SONIC))
        count--; /* fixing the piece does that */
    for (const Step *step = route->steps; step < route->steps + count; step++)
        if (step->action != ACTION_DOWN || step[1].action != ACTION_DOWN)
            strike(typist, step->action, step->piece.y);
}

static void try_route(Finder *finder, const Route *route)
{
    Typist *typist = finder->typist;
    typist_return(typist, &finder->start);
    const Way *way = typist_place(typist, &route->piece) ? note_way(finder) : NULL;
    ptrdiff_t index = way ? way - (Way *)finder->ways.data : 0;
    for (int pauses = 0; way && !way->inputs && pauses <= PAUSES && !failed(finder); pauses++) {
        typist_return(typist, &finder->start);
        typist_wait(typist, pauses * PAUSE);
        follow(typist, route);
        if (typist_fix(typist) && coincide(typist->game->rules, &typist->piece, &route->piece))
            fix_and_keep(finder);
        way = (Way *)finder->ways.data + index;
    }
}

static bool is_done(const Finder *finder)
{
    return failed(finder) || (finder->count > 0 && finder->missing == 0);
}

static bool try_routes(Finder *finder, Placement to, Fault *fault)
{
    const Game *game = finder->typist->game;
    typist_return(finder->typist, &finder->start);
    if (failed(finder))
        return true;
    Piece from = game->piece;
    Routes routes = search_routes(finder->search, &game->board, &from, to);
    if (routes.count < 0)
        *fault = *search_fault(finder->search);
    for (int i = 0; i < routes.count && !failed(finder) && !(finder->one && is_done(finder)); i++)
        try_route(finder, &routes.list[i]);
    return routes.count >= 0;
}

/* ---- Searching the real game. */

static void make_stroke(Typist *typist, Action stroke)
{
    strike(typist, stroke, stroke == ACTION_DOWN ? typist->game->piece.y - 1 : ALL_THE_WAY);
}

static void retrace(Finder *finder, int index)
{
    Node node = ((Node *)finder->nodes.data)[index];
    if (node.parent == NO_NODE) {
        typist_return(finder->typist, &finder->start);
    } else {
        retrace(finder, node.parent);
        make_stroke(finder->typist, node.stroke);
    }
}

/* Adds a node for where the piece is, unless it has been there. */
static void visit(Finder *finder, Node node)
{
    const Game *game = finder->typist->game;
    Piece piece = game->piece;
    if (!game->resting)
        piece_move(&piece, 0, 0); /* it will fall, and forget its last turn */
    uint64_t key = 0;
    for (size_t i = 0; i < sizeof piece; i++)
        key = digest_number(key, ((uint8_t *)&piece)[i]);
    if (!game_piece(game) || finder->node_count == NODES_MAX ||
        cache_get(&finder->seen, key, &(uint64_t){0}))
        return;
    cache_put(&finder->seen, key, 0);
    Node *nodes = buffer_reserve(&finder->nodes, finder->node_count + 1, sizeof *nodes);
    if (nodes)
        nodes[finder->node_count++] = node;
    finder->typist->out_of_memory |= !nodes;
}

static void expand(Finder *finder, int parent)
{
    static const Action strokes[] = {ACTION_CW,    ACTION_CCW,   ACTION_FLIP, ACTION_LEFT,
                                     ACTION_RIGHT, ACTION_SONIC, ACTION_DOWN};
    Typist *typist = finder->typist;
    retrace(finder, parent);
    typist_mark(typist, &finder->branch);
    Actions offered = typist->game->rules->actions & ~(1U << ACTION_SONIC | 1U << ACTION_DOWN);
    if (!typist->game->resting)
        offered |= 1U << ACTION_SONIC | 1U << ACTION_DOWN;
    if (typist->game->resting || actions_have(offered, ACTION_DROP))
        fix_and_keep(finder);
    for (size_t i = 0; i < sizeof strokes / sizeof *strokes && !is_done(finder); i++) {
        if (!actions_have(offered, strokes[i]))
            continue;
        typist_return(typist, &finder->branch);
        make_stroke(typist, strokes[i]);
        if (typist->fixed)
            fix_and_keep(finder);
        else
            visit(finder, (Node){parent, strokes[i]});
    }
}

static void explore(Finder *finder)
{
    if (finder->missing == 0)
        return;
    finder->typist->out_of_memory |= !cache_init(&finder->seen, 4 * (size_t)NODES_MAX);
    typist_return(finder->typist, &finder->start);
    if (!failed(finder))
        visit(finder, (Node){.parent = NO_NODE});
    for (int i = 0; i < finder->node_count && !is_done(finder); i++)
        expand(finder, i);
}

/* ---- The whole. */

static bool begin(Finder *finder, Typist *typist, Search *search, Fault *fault)
{
    const Game *game = typist->game;
    *finder = (Finder){typist, search, .lines = game->lines, .score = game->score};
    typist_mark(typist, &finder->start);
    return search_follow(search, typist->game) || fault_set(fault, "out of memory");
}

static Ways end(Finder *finder, bool stay)
{
    if (!stay)
        typist_return(finder->typist, &finder->start);
    image_clear(&finder->start.image);
    image_clear(&finder->branch.image);
    free(finder->seen.slots);
    free(finder->nodes.data);
    return (Ways){finder->count, finder->ways.data};
}

static int compare(int64_t a, int64_t b)
{
    return (a > b) - (a < b);
}

static int by_merit(const void *left, const void *right)
{
    const Way *a = left;
    const Way *b = right;
    int order = compare(!a->inputs, !b->inputs);
    order = order ? order : compare(b->lines, a->lines);
    order = order ? order : compare(!*a->spin, !*b->spin);
    order = order ? order : compare(a->placement, b->placement);
    order = order ? order : compare(b->score, a->score);
    return order ? order : strcmp(a->spin, b->spin);
}

/* Each placement's other ways move up behind its best. */
static void sort(Ways *ways)
{
    Way *list = ways->list;
    if (ways->count > 0)
        qsort(list, (size_t)ways->count, sizeof *list, by_merit);
    for (int next = 1; next < ways->count; next++) {
        int found = next;
        while (found < ways->count && list[found].placement != list[next - 1].placement)
            found++;
        if (found == ways->count)
            continue;
        Way way = list[found];
        memmove(list + next + 1, list + next, (size_t)(found - next) * sizeof way);
        list[next] = way;
    }
}

static bool try_placements(Finder *finder, Fault *fault)
{
    const Game *game = finder->typist->game;
    Piece from = game->piece;
    Placements all = search_all(finder->search, &game->board, &from);
    if (all.count < 0)
        *fault = *search_fault(finder->search);
    for (int i = 0; i < all.count; i++)
        if (!try_routes(finder, all.list[i], fault))
            return false;
    return all.count >= 0;
}

bool ways_find(Ways *ways, Typist *typist, Search *search, Fault *fault)
{
    Finder finder;
    bool fine = begin(&finder, typist, search, fault) && try_placements(&finder, fault);
    if (fine)
        explore(&finder);
    *ways = end(&finder, false);
    sort(ways);
    return fine && typist_fine(typist, fault);
}

bool ways_play(Typist *typist, Search *search, Placement to, Fault *fault)
{
    Finder finder;
    bool fine = begin(&finder, typist, search, fault);
    finder.one = true;
    fine = fine && try_routes(&finder, to, fault);
    if (fine)
        explore(&finder);
    Ways ways = end(&finder, finder.count > 0 && finder.missing == 0);
    ways_clear(&ways);
    return fine && typist_fine(typist, fault);
}

/* A depth-first search with a stack of its own, so that it can be left and taken up again.
 *
 * With hold, the pieces to come are a list of which either of the first two may be played: the
 * held one is simply the first. Boards and lists are known by hashes of 64 bits. */
#include "search/solve.h"

#include "core/digest.h"
#include "search/solve_tiling.h"

#include <string.h>

enum { MOVES_AT_ONCE = 256, LIVE_KIND = KINDS_MAX };

/* Tiling a tall region can take longer than a frame, which a game under way cannot spare. */
enum { LOW_ROWS = 4, QUICK_CELLS = 16 };

enum { LEAST_FACTS = 32, FEW_KINDS = 7 };
enum { ORDER_BEGUN, ORDER_WHOLE };

/* Where the keys of lists and of boards start from, so that none is the other's or a tiling's. */
#define NO_ORDER UINT64_C(0x243F6A8885A308D3)
#define NO_ROWS UINT64_C(0x13198A2E03707344)

/* The rows that are left, by their empty cells. */
typedef struct {
    int rows;
    Row empty[SOLVE_MAX_ROWS];
} Gaps;

/* A placement, and the pieces that could fill what it leaves. */
typedef struct {
    Placement placement;
    Sums sums;
} Edge;

/* `first`, which is NO_KIND in an empty list, and then the queue from `next` on. */
typedef struct {
    int first, next;
} List;

typedef struct {
    Gaps gaps;
    List list;
    uint64_t board_key, key;
    int choices; /* how many of the list's pieces have been taken up */
    int kind;    /* the last of those, */
    List rest;   /* what it leaves, */
    Buffer edges;
    int count, tried; /* and of its edges, those that the rest might finish */
} Ply;

struct Lore {
    Problem problem;
    Board board;
    Piece live;
    Tiling tiling;

    /* The tiling's answers; by board and kind, where its edges lie in the pool; and by board and
     * list, that it fails. */
    Cache facts;
    Cache orders; /* of the kinds in solutions, and each beginning of one */

    Edge *pool; /* once it is full, edges are found anew each time */
    size_t pool_size;
    atomic_size_t pool_used;
};

struct Solver {
    Lore *lore;
    const Problem *problem;
    Search *search;
    Board board; /* for the search */

    int length;
    uint8_t queue[PATTERN_MAX];
    uint64_t tails[PATTERN_MAX + 2]; /* the key of the queue from each place on */
    bool searched;                   /* in this call of solver_work */
    int depth;                       /* -1 once all has been tried */
    Ply plies[PATTERN_MAX + 1];
    Solution solution;
};

/* ---- Problems. */

static Gaps gaps_of(const Problem *problem)
{
    Gaps gaps = {.rows = problem->rows};
    for (int y = 0; y < gaps.rows; y++)
        gaps.empty[y] = problem->board->full & ~problem->board->rows[y];
    return gaps;
}

static int count_cells(const Gaps *gaps)
{
    int count = 0;
    for (int y = 0; y < gaps->rows; y++)
        count += __builtin_popcountll(gaps->empty[y]);
    return count;
}

static void list_kinds(const Problem *problem, bool used[KINDS_MAX])
{
    for (int kind = 0; kind < KINDS_MAX; kind++)
        used[kind] = problem->kinds[kind] || problem->turn_hook;
}

int problem_depth(const Problem *problem, int length)
{
    bool used[KINDS_MAX];
    list_kinds(problem, used);
    Sizes sizes = tiling_sizes(problem->rules, used);
    Gaps gaps = gaps_of(problem);
    int cells = count_cells(&gaps);
    int most = cells / sizes.least;
    if (cells == 0 || cells % sizes.unit != 0 ||
        cells > (most < length ? most : length) * sizes.most)
        return 0;
    return most + problem->hold < length ? most + problem->hold : length;
}

/* False if the piece lies above the rows that are left. */
static bool play(const Rules *rules, const Gaps *from, Placement placement, Gaps *to)
{
    const Shape *shape = placement_shape(rules, placement);
    int left = placement.x + shape->left;
    int bottom = placement.y + shape->bottom;
    if (bottom + shape->height > from->rows)
        return false;
    int rows = 0;
    for (int y = 0; y < from->rows; y++) {
        Row empty = from->empty[y];
        if (y >= bottom && y < bottom + shape->height)
            empty ^= (Row)shape->rows[y - bottom] << left;
        to->empty[rows] = empty;
        rows += empty != 0;
    }
    to->rows = rows;
    return true;
}

void solution_chart(const Solution *solution, const Problem *problem,
                    int8_t chart[SOLVE_MAX_ROWS][BOARD_MAX_WIDTH])
{
    Gaps gaps = gaps_of(problem); /* whose rows stay where they are */
    memset(chart, -1, SOLVE_MAX_ROWS * sizeof *chart);
    for (int move = 0; move < solution->count; move++) {
        Placement at = solution->moves[move].placement;
        const Shape *shape = placement_shape(problem->rules, at);
        for (int y = 0, row = -at.y - shape->bottom; y < gaps.rows && row < shape->height; y++) {
            if (!gaps.empty[y] && move > 0)
                continue;
            Row cells = row >= 0 ? (Row)shape->rows[row] << (at.x + shape->left) : 0;
            for (gaps.empty[y] ^= cells, row++; cells; cells &= cells - 1)
                chart[y][__builtin_ctzll(cells)] = (int8_t)move;
        }
    }
}

/* ---- Lores and solvers. */

/* Each piece more makes several times as many boards. */
static size_t facts_size(const Lore *lore, size_t memory)
{
    Gaps gaps = gaps_of(&lore->problem);
    int kinds = 0;
    for (int kind = 0; kind < lore->problem.rules->kind_count; kind++)
        kinds += lore->problem.kinds[kind] || lore->problem.turn_hook;
    int doublings = count_cells(&gaps) / lore->tiling.sizes.least * (kinds > FEW_KINDS ? 3 : 2);
    size_t size = LEAST_FACTS;
    for (; doublings > 0 && 4 * size * sizeof(CacheSlot) <= memory; doublings--)
        size *= 2;
    return size;
}

Lore *lore_new(const Problem *problem, size_t memory)
{
    Lore *lore = calloc(1, sizeof *lore);
    if (!lore)
        return NULL;
    lore->problem = *problem;
    lore->board = *problem->board;
    lore->board.cells = NULL;
    lore->problem.board = &lore->board;
    if (problem->live) {
        lore->live = *problem->live;
        lore->problem.live = &lore->live;
    }
    bool used[KINDS_MAX];
    list_kinds(problem, used);
    bool tiled = tiling_init(&lore->tiling, problem->rules, used, !problem->turn_hook,
                             problem->rows, &lore->facts);
    if (problem->live && problem->rows > LOW_ROWS)
        lore->tiling.cells_max = QUICK_CELLS;

    size_t size = facts_size(lore, memory);
    lore->pool_size = size * 3 / 4;
    if (tiled && cache_init(&lore->facts, size) && cache_init(&lore->orders, size / 4) &&
        (lore->pool = malloc(lore->pool_size * sizeof(Edge))))
        return lore;
    lore_free(lore);
    return NULL;
}

void lore_free(Lore *lore)
{
    if (!lore)
        return;
    tiling_clear(&lore->tiling);
    free(lore->facts.slots);
    free(lore->orders.slots);
    free(lore->pool);
    free(lore);
}

Solver *solver_new(Lore *lore, Search *search)
{
    Solver *solver = calloc(1, sizeof *solver);
    if (solver) {
        solver->lore = lore;
        solver->problem = &lore->problem;
        solver->search = search;
        solver->board = lore->board;
        solver->plies[0].gaps = gaps_of(solver->problem);
    }
    return solver;
}

void solver_free(Solver *solver)
{
    for (int depth = 0; solver && depth <= PATTERN_MAX; depth++)
        free(solver->plies[depth].edges.data);
    free(solver);
}

const Solution *solver_solution(const Solver *solver)
{
    return &solver->solution;
}

/* ---- Edges. */

static Placements search_gaps(Solver *solver, const Gaps *gaps, int kind)
{
    Board *board = &solver->board;
    int rows = board->top > gaps->rows ? board->top : gaps->rows;
    board->top = 0;
    for (int y = 0; y < rows; y++) {
        board->rows[y] = y < gaps->rows ? board->full & ~gaps->empty[y] : 0;
        board->top = board->rows[y] ? y + 1 : board->top;
    }
    Piece from = kind == LIVE_KIND ? solver->lore->live : rules_spawn(solver->problem->rules, kind);
    solver->searched = true;
    return search_all(solver->search, board, &from);
}

/* Those that leave the most ways to finish come first. */
static void insert_edge(Edge *edges, int count, Edge edge)
{
    int ways = __builtin_popcountll(edge.sums);
    for (; count > 0 && __builtin_popcountll(edges[count - 1].sums) < ways; count--)
        edges[count] = edges[count - 1];
    edges[count] = edge;
}

/* Leaves all a kind's edges in the ply. Returns how many there are, or -1. */
static int find_edges(Solver *solver, Ply *ply, int kind, Fault *fault)
{
    Placements found = search_gaps(solver, &ply->gaps, kind);
    Edge *edges = found.count < 0 ? NULL : buffer_reserve(&ply->edges, found.count, sizeof *edges);
    if (!edges) {
        *fault =
            found.count < 0 ? *search_fault(solver->search) : (Fault){.message = "out of memory"};
        return -1;
    }
    int count = 0;
    for (int i = 0; i < found.count; i++) {
        Gaps left;
        Edge edge = {found.list[i], 0};
        if (play(solver->problem->rules, &ply->gaps, edge.placement, &left))
            edge.sums = tiling_sums(&solver->lore->tiling, left.empty, left.rows);
        if (edge.sums)
            insert_edge(edges, count++, edge);
    }
    return count;
}

static void keep_edges(Lore *lore, uint64_t key, const Edge *edges, size_t count)
{
    if (lore->pool_used > lore->pool_size)
        return;
    size_t start = atomic_fetch_add(&lore->pool_used, count);
    if (start + count > lore->pool_size)
        return;
    memcpy(lore->pool + start, edges, count * sizeof *edges);
    cache_put(&lore->facts, key, (uint64_t)start << 32 | count);
}

/* Gives the ply those of a kind's edges that these pieces might finish. */
static bool take_edges(Solver *solver, Ply *ply, int kind, Sums wanted, Fault *fault)
{
    uint64_t key = digest_number(ply->board_key, (uint64_t)kind);
    uint64_t span;
    bool known = cache_get(&solver->lore->facts, key, &span);
    int count = known ? (int)(uint32_t)span : find_edges(solver, ply, kind, fault);
    if (count < 0)
        return false;
    Edge *edges = buffer_reserve(&ply->edges, count, sizeof *edges);
    if (!edges)
        return fault_set(fault, "out of memory");
    if (!known)
        keep_edges(solver->lore, key, edges, (size_t)count);
    const Edge *all = known ? solver->lore->pool + (span >> 32) : edges;
    for (int i = 0; i < count; i++)
        if (all[i].sums & wanted)
            edges[ply->count++] = all[i];
    return true;
}

/* ---- Lists. */

static List without_first(const uint8_t *queue, int length, List list)
{
    return list.next < length ? (List){queue[list.next], list.next + 1} : (List){NO_KIND, length};
}

/* The choices of pieces that a list can play after one more has gone into so many cells. */
static Sums list_sums(const Solver *solver, List list, int cells)
{
    const Tiling *tiling = &solver->lore->tiling;
    Sums sums = 0;
    Sums straight = NO_PIECES; /* the list's first `count` */
    Sums skipping = 0;         /* as many, of which one before the last stays in the hold */
    for (int count = 0; (count + 1) * tiling->sizes.least <= cells; count++) {
        if ((count + 1) * tiling->sizes.most >= cells)
            sums |= straight | skipping;
        if (list.first == NO_KIND)
            break;
        int weight = tiling->weights[list.first];
        list = without_first(solver->queue, solver->length, list);
        bool can_skip = solver->problem->hold && list.first != NO_KIND;
        skipping = can_skip ? sums_add(skipping | straight, tiling->weights[list.first]) : 0;
        straight = sums_add(straight, weight);
    }
    return sums;
}

/* With hold, it makes no difference which of the first two is which. */
static uint64_t list_key(const Solver *solver, List list)
{
    if (!solver->problem->hold || list.next == solver->length)
        return digest_number(solver->tails[list.next], (uint64_t)list.first);
    uint64_t tail = solver->tails[list.next + 1];
    return digest_number(tail, (uint64_t)list.first) + solver->tails[list.next];
}

static bool recalls(const Solver *solver, const uint8_t *queue, int length, List list,
                    uint64_t order)
{
    uint64_t known;
    if (!cache_get(&solver->lore->orders, order, &known))
        return false;
    if (known == ORDER_WHOLE || list.first == NO_KIND)
        return known == ORDER_WHOLE;
    if (recalls(solver, queue, length, without_first(queue, length, list),
                digest_number(order, (uint64_t)list.first)))
        return true;
    return solver->problem->hold && list.next < length && queue[list.next] != list.first &&
           recalls(solver, queue, length, (List){list.first, list.next + 1},
                   digest_number(order, queue[list.next]));
}

bool solver_recalls(const Solver *solver, const uint8_t *queue, int length)
{
    return !solver->problem->live && recalls(solver, queue, length, (List){queue[0], 1}, NO_ORDER);
}

/* ---- The search. */

/* The ply has its gaps. False if it is known to lead nowhere. */
static bool enter(Solver *solver, Ply *ply, List list)
{
    if (list.first == NO_KIND)
        return false;
    ply->board_key = NO_ROWS;
    for (int y = 0; y < ply->gaps.rows; y++)
        ply->board_key = digest_number(ply->board_key, ply->gaps.empty[y]);
    ply->list = list;
    ply->key = digest_number(ply->board_key, list_key(solver, list));
    ply->choices = ply->count = ply->tried = 0;
    return !cache_get(&solver->lore->facts, ply->key, &(uint64_t){0});
}

void solver_begin(Solver *solver, const uint8_t *queue, int length)
{
    solver->length = length;
    memcpy(solver->queue, queue, (size_t)length);
    solver->tails[length] = NO_ORDER;
    for (int i = length - 1; i >= 0; i--)
        solver->tails[i] = digest_number(solver->tails[i + 1], queue[i]);
    solver->depth = enter(solver, solver->plies, (List){queue[0], 1}) ? 0 : -1;
}

static bool is_live(const Solver *solver, const Ply *ply)
{
    return ply == solver->plies && solver->problem->live;
}

static bool has_choice(const Solver *solver, const Ply *ply)
{
    if (ply->choices != 1 || !solver->problem->hold || ply->list.next == solver->length)
        return ply->choices == 0;
    if (is_live(solver, ply))
        return !solver->problem->held;
    return solver->queue[ply->list.next] != ply->list.first;
}

static bool take_choice(Solver *solver, Ply *ply, Fault *fault)
{
    List list = ply->list;
    bool first = ply->choices++ == 0;
    ply->kind = first ? list.first : solver->queue[list.next];
    ply->rest = first ? without_first(solver->queue, solver->length, list)
                      : (List){list.first, list.next + 1};
    ply->count = ply->tried = 0;
    Sums wanted = list_sums(solver, ply->rest, count_cells(&ply->gaps));
    int kind = first && is_live(solver, ply) ? LIVE_KIND : ply->kind;
    return !wanted || take_edges(solver, ply, kind, wanted, fault);
}

static Placement last_tried(const Ply *ply)
{
    return ((const Edge *)ply->edges.data)[ply->tried - 1].placement;
}

static void keep_solution(Solver *solver)
{
    Solution *solution = &solver->solution;
    uint64_t order = NO_ORDER;
    solution->holds_first = solver->plies[0].choices > 1;
    for (solution->count = 0; solution->count <= solver->depth; solution->count++) {
        const Ply *ply = &solver->plies[solution->count];
        solution->moves[solution->count].kind = (uint8_t)ply->kind;
        solution->moves[solution->count].placement = last_tried(ply);
        if (!cache_get(&solver->lore->orders, order, &(uint64_t){0}))
            cache_put(&solver->lore->orders, order, ORDER_BEGUN);
        order = digest_number(order, (uint64_t)ply->kind);
    }
    cache_put(&solver->lore->orders, order, ORDER_WHOLE);
}

SolveStatus solver_work(Solver *solver, Fault *fault)
{
    solver->searched = false;
    for (int moves = 0; moves < MOVES_AT_ONCE && !solver->searched && solver->depth >= 0; moves++) {
        Ply *ply = &solver->plies[solver->depth];
        if (ply->tried < ply->count) {
            ply->tried++;
            play(solver->problem->rules, &ply->gaps, last_tried(ply), &ply[1].gaps);
            if (ply[1].gaps.rows == 0) {
                keep_solution(solver);
                return SOLVE_FOUND;
            }
            solver->depth += enter(solver, ply + 1, ply->rest);
        } else if (!has_choice(solver, ply)) {
            cache_put(&solver->lore->facts, ply->key, 0);
            solver->depth--;
        } else if (!take_choice(solver, ply, fault)) {
            return SOLVE_FAULT;
        }
    }
    return solver->depth < 0 ? SOLVE_NONE : SOLVE_WORKING;
}

#include "search/perft.h"

#include "platform/thread.h"
#include "search/buffer.h"

#include <stdatomic.h>
#include <string.h>

/* Threads all play this many pieces, and share out the branches that start there. */
enum { SHARED_DEPTH = 2 };

typedef struct {
    atomic_uint_fast64_t claimed; /* branches */
    atomic_bool failed;
} Team;

/* Rows are copied so many at a time. */
enum { BATCH = 4 };

/* A board with one more piece than its parent, from which it differs only in these rows. */
typedef struct {
    int low, high;
    Board board;
} Child;

/* What belongs to one piece of the queue. */
typedef struct {
    Piece spawn;
    Buffer placements;
    Child children[2];
} Ply;

typedef struct {
    const Perft *perft;
    Search *search;
    Team *team;
    Thread thread;
    int shared_depth;
    uint64_t seen, mine; /* the branches that it has come to, and the next one that it takes */
    uint64_t nodes;
    Fault fault;
    bool failed;
    Board board;
    Ply plies[];
} Worker;

static bool count_from(Worker *worker, const Board *board, int depth);

static bool fail(Worker *worker, const Fault *fault)
{
    if (fault)
        worker->fault = *fault;
    else
        fault_set(&worker->fault, "out of memory");
    worker->failed = true;
    worker->team->failed = true;
    return false;
}

static void settle(const Perft *perft, Board *board)
{
    while (board->top > board->height)
        board_empty_row(board, board->top - 1);
    for (int y = board->top - 1; y >= 0 && perft->clears; y--)
        if (board->rows[y] == board->full)
            board_remove_row(board, y);
}

/* Makes the child the board that a placement leaves. */
static inline void play(const Perft *perft, Child *child, const Board *parent, Placement placement,
                        bool unsettled)
{
    Board *board = &child->board;
    for (int y = child->low; y < child->high; y += BATCH)
        memcpy(&board->rows[y], &parent->rows[y], BATCH * sizeof(Row));

    const Shape *shape = placement_shape(perft->rules, placement);
    int x = placement.x + shape->left;
    int y = placement.y + shape->bottom;
    for (int i = 0; i < shape->height; i++) {
        Row row = board->rows[y + i] = parent->rows[y + i] | (Row)shape->rows[i] << x;
        unsettled |= row == parent->full;
    }
    child->low = y;
    child->high = y + shape->height;
    board->top = child->high > parent->top ? child->high : parent->top;
    if (unsettled || board->top > board->height) {
        child->low = 0;
        child->high = board->top;
        settle(perft, board);
    }
}

static bool has_full_row(const Board *board)
{
    for (int y = 0; y < board->top; y++)
        if (board->rows[y] == board->full)
            return true;
    return false;
}

static bool branch(Worker *worker, const Board *board, int depth)
{
    Ply *ply = &worker->plies[depth];
    Placements found = search_all(worker->search, board, &ply->spawn);
    if (found.count < 0)
        return fail(worker, search_fault(worker->search));
    Placement *list = buffer_reserve(&ply->placements, found.count, sizeof *list);
    if (!list)
        return fail(worker, NULL);
    memcpy(list, found.list, (size_t)found.count * sizeof *list);

    /* A starting board may come with full rows, which go with the first piece. */
    bool unsettled = depth == 0 && has_full_row(board);
    for (Child *child = ply->children; child < ply->children + 2; child++) {
        board_copy(&child->board, board);
        child->low = child->high = 0;
    }
    /* Each board is made a turn early: vectors are slow to load from rows that were just written.
     */
    const Perft perft = *worker->perft;
    Child *ready = ply->children, *next = ready + 1;
    if (found.count > 0)
        play(&perft, ready, board, *list, unsettled);
    for (const Placement *end = list + found.count; list < end;) {
        if (++list < end)
            play(&perft, next, board, *list, unsettled);
        if (!count_from(worker, &ready->board, depth + 1))
            return false;
        Child *spent = ready;
        ready = next, next = spent;
    }
    return !worker->team->failed;
}

static inline bool count_from(Worker *worker, const Board *board, int depth)
{
    if (depth == worker->shared_depth) {
        if (worker->seen > worker->mine || worker->seen == 0)
            worker->mine = worker->team->claimed++;
        if (worker->seen++ != worker->mine)
            return true;
    }
    if (depth < worker->perft->depth - 1)
        return branch(worker, board, depth);
    int count = search_count(worker->search, board, &worker->plies[depth].spawn);
    if (count < 0)
        return fail(worker, search_fault(worker->search));
    worker->nodes += (uint64_t)count;
    return true;
}

static void *work(void *context)
{
    Worker *worker = context;
    count_from(worker, &worker->board, 0);
    return NULL;
}

static Worker *worker_new(const Perft *perft, Search *search, Team *team)
{
    Worker *worker = calloc(1, sizeof *worker + (size_t)perft->depth * sizeof(Ply));
    if (!worker)
        return NULL;
    worker->perft = perft;
    worker->search = search;
    worker->team = team;
    worker->shared_depth = perft->depth > SHARED_DEPTH ? SHARED_DEPTH : perft->depth - 1;
    worker->board = *perft->board;
    worker->board.cells = NULL;
    for (int depth = 0; depth < perft->depth; depth++) {
        worker->plies[depth].spawn = rules_spawn(perft->rules, perft->queue[depth]);
        for (int i = 0; i < 2; i++)
            worker->plies[depth].children[i].board = worker->board;
    }
    return worker;
}

static void worker_free(Worker *worker)
{
    for (int depth = 0; depth < worker->perft->depth; depth++)
        free(worker->plies[depth].placements.data);
    free(worker);
}

bool perft_count(const Perft *perft, Search *const *searches, int threads, uint64_t *nodes,
                 Fault *fault)
{
    Team team = {0};
    Worker *workers[PERFT_MAX_THREADS] = {worker_new(perft, searches[0], &team)};
    if (!workers[0])
        return fault_set(fault, "out of memory");

    /* If a thread cannot be had, the others take its share. */
    int count = 1;
    for (; count < threads; count++) {
        Worker *worker = workers[count] = worker_new(perft, searches[count], &team);
        if (!worker)
            break;
        if (!thread_start(&worker->thread, work, worker)) {
            worker_free(worker);
            break;
        }
    }
    work(workers[0]);

    *nodes = 0;
    for (int i = 0; i < count; i++) {
        if (i > 0)
            thread_join(workers[i]->thread);
        if (workers[i]->failed)
            *fault = workers[i]->fault;
        *nodes += workers[i]->nodes;
        worker_free(workers[i]);
    }
    return !team.failed;
}

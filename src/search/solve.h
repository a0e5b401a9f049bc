/* Perfect clears: whether a queue can clear so many rows and leave nothing, and how.
 *
 * Pieces go where the placement search says, and none may lie above the rows that are left. Full
 * rows clear and the gap closes, whatever hooks the rules have. docs/search.md says how it works.
 */
#ifndef MINO_SEARCH_SOLVE_H
#define MINO_SEARCH_SOLVE_H

#include "search/pattern.h"
#include "search/search.h"

enum { SOLVE_MAX_ROWS = 32 };

typedef struct {
    const Rules *rules;
    const Board *board;
    int rows;              /* from the board's top, and 1, to its height and SOLVE_MAX_ROWS */
    bool hold;             /* either of the first two pieces may be played */
    bool kinds[KINDS_MAX]; /* those that the queues may have */
    bool turn_hook;        /* which may change a piece into any other */

    /* For a game under way. A queue then starts with the live piece, and next has the held one. */
    const Piece *live;
    bool held; /* the live piece cannot be put away */
} Problem;

typedef struct {
    bool holds_first; /* the first move is of the queue's second piece */
    int count;
    struct {
        uint8_t kind; /* as it came in the queue */
        Placement placement;
    } moves[PATTERN_MAX];
} Solution;

/* What is known of a problem. It serves all queues, and the solvers of all threads add to it. */
typedef struct Lore Lore;

/* One thread's search. */
typedef struct Solver Solver;

typedef enum { SOLVE_WORKING, SOLVE_FOUND, SOLVE_NONE, SOLVE_FAULT } SolveStatus;

/* How many of a queue's first pieces can matter, or 0 if its pieces' cells cannot add up. */
int problem_depth(const Problem *problem, int length);

/* For each cell of the problem's rows, the index of the move that fills it, or -1. */
void solution_chart(const Solution *solution, const Problem *problem,
                    int8_t chart[SOLVE_MAX_ROWS][BOARD_MAX_WIDTH]);

/* The rules outlive the lore; the rest is copied. It takes at most `memory` bytes, and less for a
 * small problem. NULL if out of memory. */
Lore *lore_new(const Problem *problem, size_t memory);
void lore_free(Lore *lore);

/* Both outlive the solver. NULL if out of memory. */
Solver *solver_new(Lore *lore, Search *search);
void solver_free(Solver *solver);

/* Whether the queue can give its pieces in the order of a solution found before. */
bool solver_recalls(const Solver *solver, const uint8_t *queue, int length);

/* Starts on a queue of 1 to PATTERN_MAX pieces. */
void solver_begin(Solver *solver, const uint8_t *queue, int length);

/* Goes on for one placement search or a few hundred moves, whichever is first. So a caller can
 * stop within moments, under any rules. The fault is set with SOLVE_FAULT. */
SolveStatus solver_work(Solver *solver, Fault *fault);

/* After SOLVE_FOUND. It is the same whatever queues came before. */
const Solution *solver_solution(const Solver *solver);

#endif

/* Which of a pattern's queues give a perfect clear, and the solutions as they are played. */
#ifndef MINO_LAB_SOLVE_CENSUS_H
#define MINO_LAB_SOLVE_CENSUS_H

#include "lab/crew.h"
#include "search/solve.h"

enum { CENSUS_MAX = 100000000 }; /* queues */

typedef enum { QUEUE_UNTRIED, QUEUE_SOLVED, QUEUE_FAILED } QueueResult;

/* Set the first four fields, whose targets outlive it, and the rest to zero. */
typedef struct {
    const Ruleset *ruleset;
    const Setup *setup; /* of the game that the problem is from */
    const Pattern *pattern;
    Problem problem;

    int64_t queues, tried, solved;

    /* Queues that begin with the same `depth` pieces are solved as one. */
    int depth;
    int64_t alike;
    uint8_t *results;
    Lore *lore;
    Solution first; /* of queue 0 */
} Census;

/* The problem of clearing so many rows of this game's board with the pattern's pieces. */
Problem census_problem(const Game *game, const Pattern *pattern, int rows);

/* If the crew is stopped, fewer queues are tried. Clear the census either way. */
bool census_take(Census *census, const Crew *crew, Fault *fault);
void census_clear(Census *census);

static inline QueueResult census_result(const Census *census, int64_t queue)
{
    return census->results[queue / census->alike];
}

/* One thread's means to solve a census's queues. */
typedef struct {
    Game *game; /* in which a `turn` hook is asked, or NULL */
    Search *search;
    Solver *solver;
} Desk;

/* Close it either way. */
bool desk_open(Desk *desk, const Census *census, Fault *fault);
void desk_close(Desk *desk);

/* The solution of a queue that was solved, which lasts until the next; or NULL. */
const Solution *desk_solution(Desk *desk, const Census *census, int64_t queue, Fault *fault);

/* Sets `inputs` to text that plays a solution and empties the board in the real game, which the
 * caller frees; or to NULL if no keys are found that do. */
bool census_inputs(const Census *census, const char *queue, const Solution *solution, char **inputs,
                   Fault *fault);

#endif

#include "lab/solve/census.h"

#include "lab/moves/ways.h"

#include <stdlib.h>

/* Neighbours in a pattern begin alike, so two threads among them would do the same work. */
enum { BATCH_MAX = 1024, BATCHES_LEAST = 256 };
enum { LORE_MEMORY = 512 << 20 };

Problem census_problem(const Game *game, const Pattern *pattern, int rows)
{
    Problem problem = {game->rules, &game->board, rows,
                       .hold = actions_have(game->rules->actions, ACTION_HOLD),
                       .turn_hook = game->policy->hooks[HOOK_TURN] != NULL};
    for (const Draw *draw = pattern->draws; draw < pattern->draws + pattern->length; draw++)
        for (int i = 0; i < draw->size; i++)
            problem.kinds[draw->kinds[i]] = true;
    return problem;
}

static Setup quiet_setup(const Census *census, const char *queue)
{
    Setup setup = *census->setup;
    setup.watcher = (Watcher){0};
    setup.queue = queue;
    return setup;
}

bool desk_open(Desk *desk, const Census *census, Fault *fault)
{
    Setup setup = quiet_setup(census, NULL);
    *desk = (Desk){0};
    if (!census->problem.turn_hook)
        desk->search = search_from(census->problem.rules, NULL, fault);
    else if ((desk->game = ruleset_start(census->ruleset, &setup, fault)))
        desk->search = search_new(census->ruleset, fault);
    if (!desk->search)
        return false;
    if (!desk->game || search_follow(desk->search, desk->game))
        desk->solver = solver_new(census->lore, desk->search);
    return desk->solver || fault_set(fault, "out of memory");
}

void desk_close(Desk *desk)
{
    solver_free(desk->solver);
    search_free(desk->search);
    ruleset_end(desk->game);
}

static SolveStatus solve(Desk *desk, const uint8_t *queue, int length, const atomic_bool *stopped,
                         Fault *fault)
{
    SolveStatus status = SOLVE_WORKING;
    solver_begin(desk->solver, queue, length);
    while (status == SOLVE_WORKING && !(stopped && *stopped))
        status = solver_work(desk->solver, fault);
    return status;
}

const Solution *desk_solution(Desk *desk, const Census *census, int64_t queue, Fault *fault)
{
    if (queue < census->alike)
        return &census->first;
    uint8_t kinds[PATTERN_MAX];
    pattern_queue(census->pattern, census->depth, (uint32_t)(queue / census->alike), kinds);
    SolveStatus status = solve(desk, kinds, census->depth, NULL, fault);
    if (status == SOLVE_NONE)
        fault_set(fault, "`turn` has changed its answers, so a solution was not found again");
    return status == SOLVE_FOUND ? solver_solution(desk->solver) : NULL;
}

static bool take_batch(Task *task, Desk *desk, int64_t batch, Fault *fault)
{
    Census *census = task->context;
    int64_t count = census->queues / census->alike;
    int64_t number = batch * count / task->items;
    int64_t untold = 0;
    for (int64_t end = (batch + 1) * count / task->items; number < end; number++) {
        uint8_t queue[PATTERN_MAX];
        pattern_queue(census->pattern, census->depth, (uint32_t)number, queue);
        SolveStatus status = SOLVE_FOUND;
        if (number == 0 || !solver_recalls(desk->solver, queue, census->depth)) {
            task->done += untold;
            untold = 0;
            status = solve(desk, queue, census->depth, &task->stopped, fault);
        }
        if (status == SOLVE_WORKING || status == SOLVE_FAULT)
            return status == SOLVE_WORKING;
        if (number == 0)
            census->first = *solver_solution(desk->solver);
        census->results[number] = status == SOLVE_FOUND ? QUEUE_SOLVED : QUEUE_FAILED;
        untold += census->alike;
    }
    task->done += untold;
    return true;
}

static bool work(Task *task, Fault *fault)
{
    Desk desk;
    bool fine = desk_open(&desk, task->context, fault);
    for (int64_t batch; fine && (batch = task_take(task)) >= 0;)
        fine = take_batch(task, &desk, batch, fault);
    desk_close(&desk);
    return fine;
}

bool census_take(Census *census, const Crew *crew, Fault *fault)
{
    const Pattern *pattern = census->pattern;
    census->queues = (int64_t)pattern_count(pattern, pattern->length);
    census->depth = problem_depth(&census->problem, pattern->length);
    int64_t count = (int64_t)pattern_count(pattern, census->depth);
    census->alike = census->queues / count;
    census->results = calloc((size_t)count, 1);
    census->lore = lore_new(&census->problem, LORE_MEMORY);
    if (!census->results || !census->lore)
        return fault_set(fault, "out of memory");

    int64_t batches = count < BATCHES_LEAST ? count : BATCHES_LEAST + count / BATCH_MAX;
    Task task = {work, census, batches, .total = census->queues};
    if (census->depth == 0)
        census->results[0] = QUEUE_FAILED;
    else if (!crew_run(crew, &task, fault))
        return false;
    for (int64_t i = 0; i < count; i++) {
        census->tried += census->results[i] != QUEUE_UNTRIED ? census->alike : 0;
        census->solved += census->results[i] == QUEUE_SOLVED ? census->alike : 0;
    }
    return true;
}

void census_clear(Census *census)
{
    free(census->results);
    lore_free(census->lore);
    census->results = NULL;
    census->lore = NULL;
}

static bool play_solution(Typist *typist, Search *search, const Solution *solution, bool *cleared,
                          Fault *fault)
{
    const Game *game = typist->game;
    for (int i = 0; i < solution->count; i++) {
        if (typist_await(typist) && game->piece.kind != solution->moves[i].kind)
            typist_tap(typist, ACTION_HOLD);
        if (!game_piece(game) || typist->fixed || game->piece.kind != solution->moves[i].kind)
            return typist_fine(typist, fault);
        if (!ways_play(typist, search, solution->moves[i].placement, fault))
            return false;
        if (!typist->fixed)
            return true;
    }
    *cleared = game->board.top == 0;
    return true;
}

bool census_inputs(const Census *census, const char *queue, const Solution *solution, char **inputs,
                   Fault *fault)
{
    Setup setup = quiet_setup(census, queue);
    Typist typist = {0};
    Search *search = search_new(census->ruleset, fault);
    bool cleared = false;
    bool fine = search && typist_start(&typist, census->ruleset, &setup, fault) &&
                play_solution(&typist, search, solution, &cleared, fault);
    *inputs = fine && cleared ? typist_text(&typist) : NULL;
    search_free(search);
    typist_clear(&typist);
    return fine && (*inputs || !cleared || fault_set(fault, "out of memory"));
}

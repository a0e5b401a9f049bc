#include "ui/workshop/inspector_solve.h"

#include "core/digest.h"
#include "platform/clock.h"

#include <stdlib.h>
#include <string.h>

enum { LORE_MEMORY = 8 << 20 }; /* so little that it is quick to get and to give back */

void inquiry_clear(Inquiry *inquiry)
{
    solver_free(inquiry->solver);
    lore_free(inquiry->lore);
    search_free(inquiry->search);
    free(inquiry->rules.kinds);
    *inquiry = (Inquiry){0};
}

static int list_pieces(const Game *game, uint8_t queue[PREVIEW_MAX + 2])
{
    int length = 0;
    queue[length++] = game->piece.kind;
    if (game->hold != NO_KIND && actions_have(game->rules->actions, ACTION_HOLD))
        queue[length++] = (uint8_t)game->hold;
    for (int i = 0; game_next(game, i) != NO_KIND; i++)
        queue[length++] = (uint8_t)game_next(game, i);
    return length;
}

/* Where the live piece has moved to is no part of it. */
static uint64_t position_of(const Match *match)
{
    const Game *game = match_game(match, 0);
    uint8_t queue[PREVIEW_MAX + 2];
    uint64_t digest = digest_number(game->seed, (uint64_t)match_jumps(match));
    digest = digest_number(digest, 2 * (uint64_t)game->spawns + game->can_hold);
    digest = digest_number(digest, game->board.full);
    digest = digest_number(digest, (uint64_t)game->board.height);
    for (int i = list_pieces(game, queue) - 1; i >= 0; i--)
        digest = digest_number(digest, queue[i]);
    for (int y = 0; y < game->board.top; y++)
        digest = digest_number(digest, game->board.rows[y]);
    return digest;
}

static SolveStatus out_of_memory(Inquiry *inquiry)
{
    fault_set(&inquiry->fault, "out of memory");
    return SOLVE_FAULT;
}

/* Starts on the next number of rows that the pieces could fill. */
static SolveStatus try_more_rows(Inquiry *inquiry)
{
    Problem *problem = &inquiry->problem;
    solver_free(inquiry->solver);
    lore_free(inquiry->lore);
    inquiry->solver = NULL;
    inquiry->lore = NULL;
    while (++problem->rows <= SOLVE_MAX_ROWS && problem->rows <= inquiry->board.height) {
        int depth = problem_depth(problem, inquiry->length);
        if (depth == 0)
            continue;
        if (!(inquiry->lore = lore_new(problem, LORE_MEMORY)) ||
            !(inquiry->solver = solver_new(inquiry->lore, inquiry->search)))
            return out_of_memory(inquiry);
        solver_begin(inquiry->solver, inquiry->queue, depth);
        return SOLVE_WORKING;
    }
    return SOLVE_NONE;
}

static SolveStatus begin(Inquiry *inquiry, Game *game)
{
    size_t size = (size_t)game->rules->kind_count * sizeof(Kind);
    inquiry->rules = *game->rules;
    if (!(inquiry->rules.kinds = malloc(size)))
        return out_of_memory(inquiry);
    memcpy(inquiry->rules.kinds, game->rules->kinds, size);
    inquiry->board = game->board;
    inquiry->board.cells = NULL;
    inquiry->live = game->piece;
    inquiry->length = list_pieces(game, inquiry->queue);
    inquiry->problem = (Problem){
        .rules = &inquiry->rules,
        .board = &inquiry->board,
        .rows = game->board.top > 0 ? game->board.top - 1 : 0,
        .hold = actions_have(game->rules->actions, ACTION_HOLD),
        .turn_hook = game->policy->hooks[HOOK_TURN] != NULL,
        .live = &inquiry->live,
        .held = !game->can_hold,
    };
    for (int i = 0; i < inquiry->length; i++)
        inquiry->problem.kinds[inquiry->queue[i]] = true;
    if (!game->rules->clears && !game->policy->hooks[HOOK_CLEAR])
        return SOLVE_NONE;
    inquiry->search = search_from(&inquiry->rules, game->policy, &inquiry->fault);
    return inquiry->search ? try_more_rows(inquiry) : SOLVE_FAULT;
}

static SolveStatus work(Inquiry *inquiry, Game *game)
{
    if (!search_follow(inquiry->search, game))
        return out_of_memory(inquiry);
    SolveStatus status = solver_work(inquiry->solver, &inquiry->fault);
    if (status == SOLVE_FOUND) {
        inquiry->solution = *solver_solution(inquiry->solver);
        solution_chart(&inquiry->solution, &inquiry->problem, inquiry->chart);
    }
    return status == SOLVE_NONE ? try_more_rows(inquiry) : status;
}

bool inquiry_update(Inquiry *inquiry, const Match *match, double seconds)
{
    Game *game = match_game(match, 0);
    if (!game_piece(game))
        return false;
    double end = clock_now() + seconds;
    uint64_t position = position_of(match);
    if (position != inquiry->position) {
        inquiry_clear(inquiry);
        inquiry->position = position;
        inquiry->status = begin(inquiry, game);
    }
    for (bool more = true; more && inquiry->status == SOLVE_WORKING; more = clock_now() < end)
        inquiry->status = work(inquiry, game);
    return true;
}

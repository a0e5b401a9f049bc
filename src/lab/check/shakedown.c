/* The games run under a policy that stands in front of the script's own and watches each call. */
#include "lab/check/shakedown.h"

#include "core/edit.h"
#include "lab/check/monkey.h"
#include "platform/clock.h"
#include "script/probe.h"

#include <stdlib.h>
#include <string.h>

enum { LONG_GAME = 1000, SHORT_GAME = 100, TICKS_A_PIECE = 300, PROBE_EVERY = 32 };

typedef struct {
    const Shakedown *plan;
    ShakedownTotals *totals;
    double deadline;
    const Policy *real;
    Script *aside[HOOK_COUNT]; /* for each pure hook, a state in which nothing else runs */
    bool reported[HOOK_COUNT], broken[HOOK_COUNT];
    int broken_count;
    bool random_style;
    Monkey monkey;
} Run;

static void report(Run *run, Finding finding, const Game *game)
{
    finding.seed = game->seed;
    finding.tick = game->tick;
    if (!run->reported[finding.hook])
        run->plan->report(run->plan->context, &finding);
    run->reported[finding.hook] = true;
}

static bool ask(const Policy *policy, Hook hook, Game *game, Event *event)
{
    return policy->hooks[hook](policy->context, hook, game, event);
}

static bool agrees(Run *run, Hook hook, Game *game, Event question, const Event *answer)
{
    Outcome outcome = {0};
    question.trace = NULL;
    question.outcome = &outcome;
    if (!ask(script_policy(run->aside[hook]), hook, game, &question))
        return false;
    if (hook == HOOK_SPIN)
        return strcmp(outcome.spin, answer->outcome->spin) == 0;
    return question.number == answer->number &&
           memcmp(&question.piece, &answer->piece, sizeof(Piece)) == 0;
}

/* A cache changes when a question is first asked. State changes the second time too. */
static void test_purity(Run *run, Hook hook, Game *game, const Event *question, const Event *answer)
{
    bool same = agrees(run, hook, game, *question, answer);
    int64_t calls = run->totals->calls[hook];
    if (!same || calls < PROBE_EVERY || calls % PROBE_EVERY == 0) {
        uint64_t before = probe_memory(run->aside[hook], hook);
        same &= agrees(run, hook, game, *question, answer);
        if (probe_memory(run->aside[hook], hook) != before)
            report(run, (Finding){.type = FINDING_REMEMBERS, .hook = hook}, game);
    }
    if (!same)
        report(run, (Finding){.type = FINDING_VARIES, .hook = hook}, game);
}

static bool call(Run *run, const Policy *policy, Hook hook, Game *game, Event *event)
{
    run->totals->calls[hook]++;
    if (ask(policy, hook, game, event))
        return true;
    run->reported[hook] = false; /* a fault matters more than a warning */
    run->broken[hook] = true;
    run->broken_count++;
    report(run, (Finding){.hook = hook, .fault = policy->fault}, game);
    return false;
}

static bool watch_call(void *context, Hook hook, Game *game, Event *event)
{
    Run *run = context;
    Event question = *event;
    if (!call(run, run->real, hook, game, event))
        return false;
    if (run->aside[hook] && !run->reported[hook])
        test_purity(run, hook, game, &question, event);
    return true;
}

/* The window gets the first answer. Unless chance has a part, the game's own state should agree. */
static void style_cell(Run *run, Game *game, Point at, Cell cell, Role role)
{
    const Script *aside = run->aside[HOOK_STYLE];
    Event shown = {.at = at, .cell = cell, .role = role};
    Event meant = shown;
    uint64_t draws = probe_draws(aside);
    if (run->broken[HOOK_STYLE] || !call(run, script_policy(aside), HOOK_STYLE, game, &shown))
        return;
    run->random_style |= probe_draws(aside) != draws;
    if (run->reported[HOOK_STYLE] || run->random_style)
        return;
    if (!ask(run->real, HOOK_STYLE, game, &meant) || meant.number != shown.number ||
        meant.cell.color != shown.cell.color)
        report(run, (Finding){.type = FINDING_VARIES, .hook = HOOK_STYLE}, game);
}

static void style_piece(Run *run, Game *game, Piece piece, Role role)
{
    Point cells[SHAPE_MAX_CELLS];
    shape_cells(piece_shape(game->rules, &piece), piece.x, piece.y, cells);
    style_cell(run, game, cells[0], rules_cell(game->rules, piece.kind), role);
}

/* Asks about a few of the cells that the window would draw. */
static void draw(Run *run, Game *game)
{
    if (game_piece(game)) {
        style_piece(run, game, game->piece, ROLE_LIVE);
        style_piece(run, game, game_ghost(game), ROLE_GHOST);
    }
    int x = (int)(game->tick % game->board.width);
    for (int y = 0; y < game->board.top; y++)
        if (board_cell(&game->board, x, y))
            style_cell(run, game, (Point){(int16_t)x, (int16_t)y}, *board_cell(&game->board, x, y),
                       ROLE_FIXED);
}

static bool deal_in_turn(void *context, Hook hook, Game *game, Event *event)
{
    (void)hook;
    (void)event;
    Run *run = context;
    return game_enqueue(game, (int)(run->totals->calls[HOOK_DEAL]++ % game->rules->kind_count));
}

/* A hook that has failed is left out from then on, so that play gets as far as the others. */
static void play(Run *run, Game *game, const Setup *setup, int64_t pieces)
{
    Policy watching = {.context = run, .fault = game->policy->fault};
    run->real = game->policy;
    for (Hook hook = 0; hook < HOOK_COUNT; hook++)
        watching.hooks[hook] = run->real->hooks[hook] && !run->broken[hook] ? watch_call : NULL;
    if (run->broken[HOOK_DEAL])
        watching.hooks[HOOK_DEAL] = deal_in_turn;
    game->policy = &watching;

    game_start(game, setup);
    while (game_running(game) && game->locked < pieces && game->tick < pieces * TICKS_A_PIECE &&
           !run->totals->out_of_time && monkey_step(&run->monkey, game)) {
        if (run->aside[HOOK_STYLE] && (game->tick % 7 == 0 || !game_running(game)))
            draw(run, game);
        if (game->tick % 4 == 0)
            run->totals->out_of_time = clock_work() > run->deadline;
    }
    game->policy = run->real;
    run->totals->games++;
    run->totals->pieces += game->locked;
    run->totals->lines += game->lines;
}

static bool renew_asides(Run *run, const Ruleset *ruleset, Fault *fault)
{
    static const Hook pure[] = {HOOK_TURN, HOOK_SPIN, HOOK_STYLE};
    for (const Hook *hook = pure; hook < pure + sizeof pure / sizeof *pure; hook++) {
        if (!ruleset_has(ruleset, *hook))
            continue;
        script_free(run->aside[*hook]);
        run->aside[*hook] = script_new(ruleset, fault);
        if (!run->aside[*hook])
            return false;
    }
    return true;
}

/* Of every four games one is long, two are short, and one is left to top out. */
static bool play_all(Run *run, const Ruleset *ruleset, Fault *fault)
{
    for (int i = 0; i < run->plan->games && !run->totals->out_of_time; i++) {
        Setup setup = {.seed = run->plan->seed + (uint64_t)i};
        Game *game =
            renew_asides(run, ruleset, fault) ? ruleset_prepare(ruleset, &setup, fault) : NULL;
        if (!game)
            return false;
        int broken = run->broken_count;
        run->monkey =
            (Monkey){.random = random_stream(setup.seed, STREAM_BOT), .helped = i % 4 != 1};
        play(run, game, &setup, i % 4 < 2 ? LONG_GAME : SHORT_GAME);
        ruleset_end(game);
        if (run->broken_count > broken) /* the same game again, without that hook */
            run->totals->games = i--;
    }
    return true;
}

bool shakedown_run(const Shakedown *plan, const Ruleset *ruleset, ShakedownTotals *totals,
                   Fault *fault)
{
    *totals = (ShakedownTotals){0};
    Run *run = calloc(1, sizeof *run);
    if (!run)
        return fault_set(fault, "out of memory");
    run->plan = plan;
    run->totals = totals;
    run->deadline = clock_work() + SHAKEDOWN_SECONDS;

    bool played = play_all(run, ruleset, fault);
    for (Hook hook = 0; hook < HOOK_COUNT; hook++)
        script_free(run->aside[hook]);
    free(run);
    return played;
}

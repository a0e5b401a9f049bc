/* The games run under a policy that stands in front of the scripts' own and watches each call. Each
 * is played beside two twins, which must go the same way call by call. */
#include "lab/check/shakedown.h"

#include "core/digest.h"
#include "core/edit.h"
#include "lab/check/monkey.h"
#include "platform/clock.h"
#include "script/probe.h"

#include <stdlib.h>
#include <string.h>

enum { LONG_GAME = 1000, SHORT_GAME = 100, TICKS_A_PIECE = 300, PROBE_EVERY = 32, CALLS_KEPT = 64 };
enum { FIRST, TWIN, TWIN_LAID_OUT_OTHERWISE, COPIES };

typedef struct Run Run;

/* One of the games that are played in step, and its first calls in this tick. */
typedef struct {
    Run *run;
    Game *game;
    const Policy *real;
    Policy watching;
    int64_t dealt;
    int count;
    struct {
        Hook hook;
        uint64_t digest; /* of the game and the answer */
    } calls[CALLS_KEPT];
} Copy;

struct Run {
    const Shakedown *plan;
    ShakedownTotals *totals;
    double deadline;
    bool reported[HOOK_COUNT], broken[HOOK_COUNT];
    int broken_count;
    int steady; /* how many of the copies, from the first, have gone alike so far */
    Copy copies[COPIES];
    Monkey monkey;
    Drawing drawing;
};

static void report(Run *run, Finding finding, const Game *game)
{
    finding.seed = game->seed;
    finding.tick = game->tick;
    if (!run->reported[finding.hook])
        run->plan->report(run->plan->context, &finding);
    run->reported[finding.hook] = true;
}

static void hear(void *context, Hook hook, const Game *game, const Event *event)
{
    const Run *run = context;
    Fault warning;
    if (hook == ON_WARNING && !fault_set(&warning, "%s", event->text))
        run->plan->report(run->plan->context, &(Finding){FINDING_WARNING, .fault = &warning,
                                                         .seed = game->seed, .tick = game->tick});
}

static bool ask(const Policy *policy, Hook hook, Game *game, Event *event)
{
    return policy->hooks[hook](policy->context, hook, game, event);
}

static uint64_t digest_answer(Hook hook, const Event *event)
{
    const Piece *piece = &event->piece;
    uint64_t digest = digest_number((uint64_t)event->more, (uint64_t)event->number);
    if (hook == HOOK_SPIN)
        return digest_text(0, event->outcome->spin);
    for (size_t i = 0; hook == HOOK_TURN && i < sizeof *piece; i++)
        digest = digest * 31 + ((const unsigned char *)piece)[i];
    return hook_infos[hook].has_answer ? digest : 0;
}

/* A cache changes when a question is first asked. State changes the second time too. */
static void test_memory(Run *run, const Policy *policy, Hook hook, Game *game, Event question)
{
    int64_t calls = run->totals->calls[hook];
    if (run->reported[hook] || (calls >= PROBE_EVERY && calls % PROBE_EVERY != 0))
        return;
    uint64_t before = probe_hook(game, hook).digest;
    if (ask(policy, hook, game, &question) && probe_hook(game, hook).digest != before)
        report(run, (Finding){.type = FINDING_REMEMBERS, .hook = hook}, game);
}

/* Asks as the search would, and gives a digest of the answer. */
static uint64_t foresee(Run *run, Hook hook, Game *game, Event question)
{
    const Policy *policy = question_open(game, PER_CALL);
    Outcome outcome = {0};
    question.trace = NULL;
    question.outcome = hook == HOOK_SPIN ? &outcome : NULL;
    Event answer = question;
    bool answered = ask(policy, hook, game, &answer);
    uint64_t digest = digest_answer(hook, &answer);
    if (answered)
        test_memory(run, policy, hook, game, question);
    question_close(game);
    return digest;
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

static bool call_first(Copy *copy, Hook hook, Game *game, Event *event)
{
    Run *run = copy->run;
    bool tested = hook_infos[hook].pure && !run->reported[hook];
    uint64_t foreseen = tested ? foresee(run, hook, game, *event) : 0;
    if (!call(run, copy->real, hook, game, event))
        return false;
    if (tested && digest_answer(hook, event) != foreseen)
        report(run, (Finding){.type = FINDING_VARIES, .hook = hook}, game);
    return true;
}

static bool watch_call(void *context, Hook hook, Game *game, Event *event)
{
    Copy *copy = context;
    bool answered = copy == copy->run->copies ? call_first(copy, hook, game, event)
                                              : ask(copy->real, hook, game, event);
    if (copy->count < CALLS_KEPT && copy->run->steady > TWIN) {
        copy->calls[copy->count].hook = hook;
        copy->calls[copy->count++].digest =
            game_digest(game) + digest_answer(hook, event) + answered;
    }
    return answered;
}

/* Reports the first call after which a twin was not as the first game was. */
static void compare(Run *run)
{
    Copy *first = &run->copies[FIRST];
    for (int twin = TWIN; twin < run->steady; twin++) {
        const Copy *other = &run->copies[twin];
        int same = 0;
        while (same < first->count && same < other->count &&
               first->calls[same].digest == other->calls[same].digest)
            same++;
        if (first->count == 0 ||
            (same == first->count && game_digest(first->game) == game_digest(other->game)))
            continue;
        Hook hook = first->calls[same < first->count ? same : same - 1].hook;
        run->steady = twin;
        run->reported[hook] = false;
        report(run, (Finding){twin == TWIN ? FINDING_DRIFTS : FINDING_FRAGILE, .hook = hook},
               first->game);
    }
    for (int i = 0; i < COPIES; i++)
        run->copies[i].count = 0;
}

static void style_cell(Run *run, Game *game, Point at, Color color, Role role)
{
    const Policy *policy = question_open(game, PER_CALL);
    if (!run->broken[HOOK_STYLE])
        call(run, policy, HOOK_STYLE, game,
             &(Event){.x = at.x, .y = at.y, .role = role, .color = color});
}

static void style_piece(Run *run, Game *game, Piece piece, Role role)
{
    Point cells[SHAPE_MAX_CELLS];
    shape_cells(piece_shape(game->rules, &piece), piece.x, piece.y, cells);
    style_cell(run, game, cells[0], game->rules->kinds[piece.kind].color, role);
}

/* Asks about a few of the cells that the window would draw. */
static void draw(Run *run, Game *game)
{
    if (game_piece(game)) {
        style_piece(run, game, game->piece, ROLE_LIVE);
        style_piece(run, game, game_ghost(game), ROLE_GHOST);
    }
    int x = (int)(game->tick % game->board.width);
    for (int y = 0; y < game->board.top; y++) {
        const Cell *cell = board_cell(&game->board, x, y);
        if (cell)
            style_cell(run, game, (Point){(int16_t)x, (int16_t)y}, cell->color, ROLE_FIXED);
    }
    question_close(game);
}

static void paint(Run *run, Game *game)
{
    run->drawing.count = 0;
    call(run, question_open(game, PER_CALL), ON_DRAW, game, &(Event){.drawing = &run->drawing});
    question_close(game);
}

static bool deal_in_turn(void *context, Hook hook, Game *game, Event *event)
{
    (void)hook, (void)event;
    Copy *copy = context;
    return game_enqueue(game, (int)(copy->dealt++ % game->rules->kind_count));
}

static bool always_top_out(void *context, Hook hook, Game *game, Event *event)
{
    (void)context, (void)hook, (void)game;
    return (event->number = 1);
}

/* A hook that has failed is left out from then on, so that play gets as far as the others. */
static void watch(Run *run, Copy *copy, Game *game)
{
    *copy = (Copy){run, game, game->policy,
                   .watching = {.context = copy, .fault = game->policy->fault}};
    for (Hook hook = 0; hook < HOOK_COUNT; hook++)
        if (copy->real->hooks[hook] && !run->broken[hook])
            copy->watching.hooks[hook] = watch_call;
    if (run->broken[HOOK_DEAL])
        copy->watching.hooks[HOOK_DEAL] = deal_in_turn;
    if (run->broken[HOOK_TOP_OUT])
        copy->watching.hooks[HOOK_TOP_OUT] = always_top_out;
    game->policy = &copy->watching;
}

static void play(Run *run, const Setup *setup, int64_t pieces)
{
    Game *game = run->copies[FIRST].game;
    game_start(game, &(Setup){.seed = setup->seed, .watcher = {hear, run}});
    for (int twin = TWIN; twin < COPIES; twin++)
        game_start(run->copies[twin].game, setup);
    compare(run);
    while (game_running(game) && game->locked < pieces && game->tick < pieces * TICKS_A_PIECE &&
           !run->totals->out_of_time) {
        size_t count = monkey_think(&run->monkey, game);
        if (!game_step(game, run->monkey.inputs, count))
            break;
        for (int twin = TWIN; twin < run->steady; twin++)
            game_step(run->copies[twin].game, run->monkey.inputs, count);
        compare(run);
        if (game->policy->hooks[HOOK_STYLE] && (game->tick % 7 == 0 || !game_running(game)))
            draw(run, game);
        if (game->policy->hooks[ON_DRAW] && !run->broken[ON_DRAW] &&
            (game->tick % 13 == 1 || !game_running(game)))
            paint(run, game);
        if (game->tick % 4 == 0)
            run->totals->out_of_time = clock_work() > run->deadline;
    }
    run->totals->games++;
    run->totals->pieces += game->locked;
    run->totals->lines += game->lines;
}

static bool play_copies(Run *run, const Ruleset *ruleset, int number, Fault *fault)
{
    Setup setup = {.seed = run->plan->seed + (uint64_t)number};
    int made = 0;
    for (; made < COPIES; made++) {
        uint32_t hash_seed =
            made == TWIN_LAID_OUT_OTHERWISE ? (uint32_t)digest_number(0, setup.seed) | 1 : 0;
        Game *game = ruleset_prepare(ruleset, &setup, hash_seed, fault);
        if (!game)
            break;
        watch(run, &run->copies[made], game);
    }
    /* Of every four games one is long, two are short, and one is left to top out. */
    run->monkey =
        (Monkey){.random = random_stream(setup.seed, STREAM_BOT), .helped = number % 4 != 1};
    if (made == COPIES)
        play(run, &setup, number % 4 < 2 ? LONG_GAME : SHORT_GAME);
    for (int i = 0; i < made; i++)
        ruleset_end(run->copies[i].game);
    return made == COPIES;
}

bool shakedown_run(const Shakedown *plan, const Ruleset *ruleset, ShakedownTotals *totals,
                   Fault *fault)
{
    *totals = (ShakedownTotals){0};
    Run *run = calloc(1, sizeof *run);
    if (!run)
        return fault_set(fault, "out of memory");
    run->plan = plan;
    run->steady = COPIES;
    run->totals = totals;
    run->deadline = clock_work() + SHAKEDOWN_SECONDS;

    bool played = true;
    for (int i = 0; played && i < plan->games && !totals->out_of_time; i++) {
        int broken = run->broken_count;
        played = play_copies(run, ruleset, i, fault);
        if (run->broken_count > broken) /* the same game again, without that hook */
            totals->games = i--;
    }
    free(run);
    return played;
}

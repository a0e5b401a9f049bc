/* The games run under a policy that stands in front of the scripts' own and watches each call. Each
 * is played beside two twins, which must go the same way call by call. A Match would start its
 * games before they could be watched, so the messages between seats are carried here. */
#include "lab/check/shakedown.h"

#include "bot/trial.h"
#include "core/digest.h"
#include "core/edit.h"
#include "lab/check/monkey.h"
#include "match/match.h"
#include "platform/clock.h"
#include "script/probe.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { LONG_GAME = 1000, SHORT_GAME = 100, TICKS_A_PIECE = 300, PROBE_EVERY = 32, CALLS_KEPT = 64 };
enum { FIRST, TWIN, TWIN_LAID_OUT_OTHERWISE, COPIES };

typedef struct Run Run;

/* One of the games that are played in step, and its first calls in this tick. */
typedef struct {
    Run *run;
    bool first; /* the others are its twins */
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

typedef struct {
    Copy copies[COPIES];
    Monkey monkey;
    Tape inbox; /* by the tick of arrival */
} Player;

/* A game alone, or a match. */
typedef struct {
    uint64_t seed;
    int seats, lag;
    int64_t pieces; /* after which a seat stops */
    bool helped;    /* the first seat, and every other one from it */
} Bout;

struct Run {
    const Shakedown *plan;
    ShakedownTotals *totals;
    double deadline;
    bool reported[HOOK_COUNT], broken[HOOK_COUNT];
    int broken_count;
    int steady; /* how many of the copies, from the first, have gone alike so far */
    Bout bout;
    int64_t tick;
    Player players[SEATS_MAX];
    Tape inputs;
    bool painting, out_of_memory;
    Drawing drawing;
};

static void tell(const Run *run, Finding finding, const Game *game)
{
    finding.seed = game->seed;
    finding.tick = game->tick;
    finding.seat = game->seat;
    finding.seats = game->seats;
    finding.lag = run->bout.lag;
    run->plan->report(run->plan->context, &finding);
}

static void report(Run *run, Finding finding, const Game *game)
{
    if (!run->reported[finding.hook])
        tell(run, finding, game);
    run->reported[finding.hook] = true;
}

static void post(Run *run, int from, int to, const char *text)
{
    Input message = {INPUT_MESSAGE, .seat = from, .message = text};
    for (int seat = 1; seat <= run->bout.seats; seat++)
        if (to ? seat == to : seat != from)
            run->out_of_memory |=
                !tape_add(&run->players[seat - 1].inbox, run->tick + 1 + run->bout.lag, message);
}

static void hear(void *context, Hook hook, const Game *game, const Event *event)
{
    Run *run = context;
    Fault warning;
    if (hook == ON_WARNING && !fault_set(&warning, "%s", event->text))
        tell(run, (Finding){FINDING_WARNING, .fault = &warning}, game);
    if (hook == ON_SEND && !run->painting)
        post(run, game->seat, (int)event->number, event->text);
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
    bool answered =
        copy->first ? call_first(copy, hook, game, event) : ask(copy->real, hook, game, event);
    if (copy->count < CALLS_KEPT && copy->run->steady > TWIN) {
        copy->calls[copy->count].hook = hook;
        copy->calls[copy->count++].digest =
            game_digest(game) + digest_answer(hook, event) + answered;
    }
    return answered;
}

/* Reports the first call after which a twin was not as the first game was. */
static void compare(Run *run, Copy *copies)
{
    Copy *first = &copies[FIRST];
    for (int twin = TWIN; twin < run->steady; twin++) {
        const Copy *other = &copies[twin];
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
        copies[i].count = 0;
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
    run->painting = true;
    call(run, question_open(game, PER_CALL), ON_DRAW, game, &(Event){.drawing = &run->drawing});
    run->painting = false;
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
static void watch(Run *run, Copy *copy, Game *game, bool first)
{
    *copy = (Copy){run, first, game, game->policy,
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

static bool prepare(Run *run, const Ruleset *ruleset, int seat, Fault *fault)
{
    Player *player = &run->players[seat];
    Setup setup = {.seed = run->bout.seed};
    for (int copy = FIRST; copy < COPIES; copy++) {
        uint32_t hash_seed =
            copy == TWIN_LAID_OUT_OTHERWISE ? (uint32_t)digest_number(0, setup.seed) | 1 : 0;
        Game *game = ruleset_prepare(ruleset, &setup, hash_seed, fault);
        if (!game)
            return false;
        watch(run, &player->copies[copy], game, copy == FIRST);
    }
    player->monkey = (Monkey){.random = random_stream(setup.seed + (uint64_t)seat, STREAM_BOT),
                              .helped = run->bout.helped == (seat % 2 == 0)};
    return true;
}

static void start(Run *run, int seat)
{
    Copy *copies = run->players[seat].copies;
    Setup setup = {.seed = run->bout.seed, .seat = seat + 1, .seats = run->bout.seats};
    for (int copy = FIRST; copy < COPIES; copy++) {
        setup.watcher = copy == FIRST ? (Watcher){hear, run} : (Watcher){0};
        game_start(copies[copy].game, &setup);
    }
    compare(run, copies);
}

/* The messages that are due, and then what the monkey does. */
static Inputs gather(Run *run, Player *player, const Game *game)
{
    Inputs due = tape_at(&player->inbox, run->tick);
    Inputs keys = {player->monkey.inputs,
                   game_running(game) ? monkey_think(&player->monkey, game) : 0};
    if (due.count == 0)
        return keys;
    tape_cut(&run->inputs, 0);
    for (size_t i = 0; i < due.count + keys.count; i++)
        run->out_of_memory |=
            !tape_add(&run->inputs, 0, i < due.count ? due.list[i] : keys.list[i - due.count]);
    return (Inputs){run->inputs.inputs, run->inputs.count};
}

/* False if a hook has failed. */
static bool step(Run *run, Player *player)
{
    Game *game = player->copies[FIRST].game;
    Inputs inputs = gather(run, player, game);
    if (!game_running(game) && inputs.count == 0)
        return true;
    if (!game_step(game, inputs.list, inputs.count))
        return false;
    for (int twin = TWIN; twin < run->steady; twin++)
        game_step(player->copies[twin].game, inputs.list, inputs.count);
    compare(run, player->copies);
    if (game->policy->hooks[HOOK_STYLE] && (game->tick % 7 == 0 || !game_running(game)))
        draw(run, game);
    if (game->policy->hooks[ON_DRAW] && !run->broken[ON_DRAW] &&
        (game->tick % 13 == 1 || !game_running(game)))
        paint(run, game);
    return true;
}

/* While a game has pieces left to play, or one that is over has more to hear. */
static bool goes_on(const Run *run)
{
    bool more = false;
    for (const Player *player = run->players; player < run->players + run->bout.seats; player++) {
        const Game *game = player->copies[FIRST].game;
        if (game->phase == PHASE_FAULT)
            return false;
        more |= game_running(game)
                    ? game->locked < run->bout.pieces
                    : tape_count_until(&player->inbox, run->tick) < player->inbox.count;
    }
    return more && run->tick < run->bout.pieces * TICKS_A_PIECE && !run->totals->out_of_time;
}

static void play(Run *run)
{
    run->tick = 0;
    for (int seat = 0; seat < run->bout.seats; seat++)
        start(run, seat);
    while (goes_on(run)) {
        run->tick++;
        for (int seat = 0; seat < run->bout.seats && step(run, &run->players[seat]);)
            seat++;
        if (run->tick % 4 == 0)
            run->totals->out_of_time = clock_work() > run->deadline;
    }
    for (int seat = 0; seat < run->bout.seats; seat++) {
        const Game *game = run->players[seat].copies[FIRST].game;
        run->totals->pieces += game->locked;
        run->totals->lines += game->lines;
        run->totals->has_goal |= !isnan(trial_goal(game));
    }
}

static bool play_bout(Run *run, const Ruleset *ruleset, Fault *fault)
{
    bool prepared = true;
    for (int seat = 0; prepared && seat < run->bout.seats; seat++)
        prepared = prepare(run, ruleset, seat, fault);
    if (prepared)
        play(run);
    for (Player *player = run->players; player < run->players + run->bout.seats; player++) {
        for (Copy *copy = player->copies; copy < player->copies + COPIES; copy++) {
            ruleset_end(copy->game);
            copy->game = NULL;
        }
        tape_clear(&player->inbox);
    }
    tape_clear(&run->inputs);
    return prepared && (!run->out_of_memory || fault_set(fault, "out of memory"));
}

/* Again, without that hook, for as long as another one fails. */
static bool play_through(Run *run, const Ruleset *ruleset, Bout bout, Fault *fault)
{
    run->bout = bout;
    for (int broken = -1; broken < run->broken_count && !run->totals->out_of_time;) {
        broken = run->broken_count;
        if (!play_bout(run, ruleset, fault))
            return false;
    }
    return true;
}

/* Of every four games one is long, two are short, and one is left to top out. */
static Bout nth_game(uint64_t seed, int number)
{
    return (Bout){seed + (uint64_t)number, .seats = 1,
                  .pieces = number % 4 < 2 ? LONG_GAME : SHORT_GAME, .helped = number % 4 != 1};
}

static Bout nth_match(uint64_t seed, int number)
{
    static const int seats[] = {2, 3, 2, SEATS_MAX}, lags[] = {5, 0, 60};
    return (Bout){seed + (uint64_t)number, seats[number % 4], lags[number % 3], SHORT_GAME,
                  .helped = number % 4 != 2};
}

static bool knows_of_seats(const Ruleset *ruleset)
{
    const Sources *sources = ruleset_recipe(ruleset)->sources;
    bool knows = ruleset_has(ruleset, ON_RECEIVE) || ruleset_has(ruleset, ON_LATE);
    for (int i = 0; i < sources->file_count && !knows; i++)
        knows = strstr(sources->files[i].text, ".seat") || strstr(sources->files[i].text, ":send");
    return knows;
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
    bool matches = knows_of_seats(ruleset);
    while (played && totals->games < plan->games && !totals->out_of_time) {
        played = play_through(run, ruleset, nth_game(plan->seed, totals->games++), fault);
        if (played && matches && totals->games % 2 == 1 && !totals->out_of_time)
            played = play_through(run, ruleset, nth_match(plan->seed, totals->matches++), fault);
    }
    free(run);
    return played;
}

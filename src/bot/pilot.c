#include "bot/pilot.h"

#include "platform/clock.h"
#include "platform/thread.h"

#include <math.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

typedef enum { PILOT_IDLE, PILOT_ASKED, PILOT_ANSWERED } PilotState;

struct Pilot {
    Thread thread;
    Lock lock;
    PilotState state;
    atomic_bool closing;
    const Match *match;
    int seat;

    /* The thread's while the state is PILOT_ASKED, and otherwise the caller's. */
    Bot *bot;
    Match *twin;
    BotStatus status;
    BotInputs inputs;
    Fault fault;
};

/* A twin that is made late in a game has all of it to play first. */
static BotStatus think(Pilot *pilot)
{
    Match *twin = pilot->twin;
    while (match_tick(twin) < match_tape(twin, 0)->length)
        if (pilot->closing || !match_seek(twin, match_tick(twin) + 1, &pilot->fault))
            return BOT_FAULT;
    return bot_play(pilot->bot, match_game(twin, 0), &pilot->inputs, &pilot->fault);
}

static void *fly(void *context)
{
    Pilot *pilot = context;
    lock_take(&pilot->lock);
    while (!pilot->closing) {
        if (pilot->state != PILOT_ASKED) {
            lock_wait(&pilot->lock, INFINITY);
            continue;
        }
        lock_give(&pilot->lock);
        pilot->status = think(pilot);
        lock_take(&pilot->lock);
        pilot->state = PILOT_ANSWERED;
        lock_wake(&pilot->lock);
    }
    lock_give(&pilot->lock);
    return NULL;
}

static void dismantle(Pilot *pilot)
{
    lock_clear(&pilot->lock);
    bot_free(pilot->bot);
    match_free(pilot->twin);
    free(pilot);
}

Pilot *pilot_new(const Match *match, int seat, const BotOptions *options, Fault *fault)
{
    Pilot *pilot = calloc(1, sizeof *pilot);
    if (!pilot) {
        fault_set(fault, "out of memory");
        return NULL;
    }
    lock_init(&pilot->lock);
    pilot->match = match;
    pilot->seat = seat;
    pilot->twin = match_twin(match, seat, fault);
    pilot->bot = pilot->twin ? bot_new(match_ruleset(match, seat), options, fault) : NULL;
    if (pilot->bot) {
        if (thread_start(&pilot->thread, fly, pilot))
            return pilot;
        fault_set(fault, "cannot start a thread for the bot");
    }
    dismantle(pilot);
    return NULL;
}

void pilot_free(Pilot *pilot)
{
    if (!pilot)
        return;
    lock_take(&pilot->lock);
    pilot->closing = true;
    lock_wake(&pilot->lock);
    lock_give(&pilot->lock);
    bot_interrupt(pilot->bot);
    thread_join(pilot->thread);
    dismantle(pilot);
}

/* Whether inputs that were meant for one game do the same in the other, some ticks later. */
static bool stands_alike(const Game *then, const Game *now)
{
    return then->phase == now->phase && then->spawns == now->spawns &&
           memcmp(&then->piece, &now->piece, sizeof now->piece) == 0 &&
           then->board.top == now->board.top &&
           memcmp(then->board.rows, now->board.rows, (size_t)now->board.top * sizeof(Row)) == 0;
}

/* A late move holds while nothing has changed. Otherwise a bot would never move where frames are
 * slow: ticks then come in twos, and its answer to the first is always late. */
static bool is_stale(const Pilot *pilot)
{
    return pilot->status == BOT_READY && match_tick(pilot->twin) != match_tick(pilot->match) &&
           (pilot->inputs.count == 0 ||
            !stands_alike(match_game(pilot->twin, 0), match_game(pilot->match, pilot->seat)));
}

/* With the lock held. */
static void ask(Pilot *pilot)
{
    if (pilot->state == PILOT_ANSWERED && is_stale(pilot)) {
        if (pilot->inputs.count > 0)
            bot_withdraw(pilot->bot);
        pilot->state = PILOT_IDLE;
    }
    if (pilot->state != PILOT_IDLE)
        return;
    bool fed = match_feed_twin(pilot->twin, pilot->match, pilot->seat, &pilot->fault);
    pilot->status = BOT_FAULT;
    pilot->state = fed ? PILOT_ASKED : PILOT_ANSWERED;
    lock_wake(&pilot->lock);
}

void pilot_ask(Pilot *pilot)
{
    lock_take(&pilot->lock);
    ask(pilot);
    lock_give(&pilot->lock);
}

BotStatus pilot_poll(Pilot *pilot, double patience, BotInputs *inputs, Fault *fault)
{
    double deadline = clock_now() + patience;
    lock_take(&pilot->lock);
    ask(pilot);
    for (double left; pilot->state == PILOT_ASKED && (left = deadline - clock_now()) > 0;
         ask(pilot))
        lock_wait(&pilot->lock, left);
    bool answered = pilot->state == PILOT_ANSWERED;
    if (answered)
        pilot->state = PILOT_IDLE;
    lock_give(&pilot->lock);
    if (!answered)
        return BOT_THINKING;
    *inputs = pilot->inputs;
    if (pilot->status != BOT_READY)
        *fault = pilot->fault;
    return pilot->status;
}

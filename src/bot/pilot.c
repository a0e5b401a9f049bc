#include "bot/pilot.h"

#include "platform/clock.h"
#include "platform/thread.h"

#include <math.h>
#include <stdlib.h>

typedef enum { PILOT_IDLE, PILOT_ASKED, PILOT_ANSWERED } PilotState;

struct Pilot {
    Thread thread;
    Lock lock;
    PilotState state;
    bool closing;

    /* The thread's while the state is PILOT_ASKED, and otherwise the caller's. */
    Bot *bot;
    Game *game;
    BotStatus status;
    BotInputs inputs;
    Fault fault;
};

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
        pilot->status = bot_play(pilot->bot, pilot->game, &pilot->inputs, &pilot->fault);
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
    game_free(pilot->game);
    bot_free(pilot->bot);
    free(pilot);
}

Pilot *pilot_new(const Ruleset *ruleset, const BotOptions *options, Fault *fault)
{
    static const Policy no_hooks;
    Pilot *pilot = calloc(1, sizeof *pilot);
    if (!pilot) {
        fault_set(fault, "out of memory");
        return NULL;
    }
    lock_init(&pilot->lock);
    pilot->game = game_new(ruleset_rules(ruleset), &no_hooks);
    pilot->bot = bot_new(ruleset, options, fault);
    if (pilot->bot) {
        if (pilot->game && thread_start(&pilot->thread, fly, pilot))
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

BotStatus pilot_poll(Pilot *pilot, const Game *game, double patience, BotInputs *inputs,
                     Fault *fault)
{
    double deadline = clock_now() + patience;
    lock_take(&pilot->lock);
    if (pilot->state == PILOT_IDLE) {
        game_copy(pilot->game, game);
        pilot->state = PILOT_ASKED;
        lock_wake(&pilot->lock);
    }
    for (double left; pilot->state == PILOT_ASKED && (left = deadline - clock_now()) > 0;)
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

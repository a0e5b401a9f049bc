#include "bot/cockpit.h"

#include "platform/clock.h"
#include "platform/thread.h"

#include <math.h>
#include <stdatomic.h>
#include <stdlib.h>

struct Cockpit {
    Thread thread;
    Lock lock;
    bool busy;
    atomic_bool closing;
    const Match *match;
    int seat;

    /* The thread's while it is busy, and otherwise the caller's. */
    Bot *bot;
    Match *twin;
    Thought thought;
};

/* A twin that is made late in a game has all of it to play first. */
static BotStatus think(Cockpit *cockpit)
{
    Match *twin = cockpit->twin;
    Thought *thought = &cockpit->thought;
    while (match_tick(twin) < match_tape(twin, 0)->length)
        if (cockpit->closing || !match_seek(twin, match_tick(twin) + 1, &thought->fault))
            return BOT_FAULT;
    return bot_play(cockpit->bot, match_game(twin, 0), &thought->inputs, &thought->fault);
}

static void *fly(void *context)
{
    Cockpit *cockpit = context;
    lock_take(&cockpit->lock);
    while (!cockpit->closing) {
        if (!cockpit->busy) {
            lock_wait(&cockpit->lock, INFINITY);
            continue;
        }
        lock_give(&cockpit->lock);
        cockpit->thought.status = think(cockpit);
        lock_take(&cockpit->lock);
        cockpit->busy = false;
        lock_wake(&cockpit->lock);
    }
    lock_give(&cockpit->lock);
    return NULL;
}

static void dismantle(Cockpit *cockpit)
{
    lock_clear(&cockpit->lock);
    bot_free(cockpit->bot);
    match_free(cockpit->twin);
    free(cockpit);
}

Cockpit *cockpit_new(const Match *match, int seat, const BotOptions *options, Fault *fault)
{
    Cockpit *cockpit = calloc(1, sizeof *cockpit);
    if (!cockpit) {
        fault_set(fault, "out of memory");
        return NULL;
    }
    lock_init(&cockpit->lock);
    cockpit->match = match;
    cockpit->seat = seat;
    cockpit->twin =
        match_twin(match_setup(match, seat), match_history(match, seat), match_tick(match), fault);
    cockpit->bot = cockpit->twin ? bot_new(match_ruleset(match, seat), options, fault) : NULL;
    if (cockpit->bot) {
        if (thread_start(&cockpit->thread, fly, cockpit))
            return cockpit;
        fault_set(fault, "cannot start a thread for the bot");
    }
    dismantle(cockpit);
    return NULL;
}

void cockpit_free(Cockpit *cockpit)
{
    lock_take(&cockpit->lock);
    cockpit->closing = true;
    lock_wake(&cockpit->lock);
    lock_give(&cockpit->lock);
    bot_interrupt(cockpit->bot);
    thread_join(cockpit->thread);
    dismantle(cockpit);
}

void cockpit_ask(Cockpit *cockpit, bool withdrawn)
{
    const Match *match = cockpit->match;
    lock_take(&cockpit->lock);
    if (withdrawn)
        bot_withdraw(cockpit->bot);
    cockpit->thought.status = BOT_FAULT;
    cockpit->busy = match_feed_twin(cockpit->twin, match_history(match, cockpit->seat),
                                    match_tick(match), &cockpit->thought.fault);
    lock_wake(&cockpit->lock);
    lock_give(&cockpit->lock);
}

const Thought *cockpit_hear(Cockpit *cockpit, double patience)
{
    double deadline = clock_now() + patience;
    lock_take(&cockpit->lock);
    for (double left; cockpit->busy && (left = deadline - clock_now()) > 0;)
        lock_wait(&cockpit->lock, left);
    bool busy = cockpit->busy;
    lock_give(&cockpit->lock);
    return busy ? NULL : &cockpit->thought;
}

#include "lab/pilot.h"

#include "lab/deadline.h"

#include <pthread.h>
#include <stdlib.h>

typedef enum { PILOT_IDLE, PILOT_ASKED, PILOT_ANSWERED } PilotState;

struct Pilot {
    pthread_t thread;
    pthread_mutex_t mutex;
    pthread_cond_t changed;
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
    pthread_mutex_lock(&pilot->mutex);
    while (!pilot->closing) {
        if (pilot->state != PILOT_ASKED) {
            pthread_cond_wait(&pilot->changed, &pilot->mutex);
            continue;
        }
        pthread_mutex_unlock(&pilot->mutex);
        pilot->status = bot_play(pilot->bot, pilot->game, &pilot->inputs, &pilot->fault);
        pthread_mutex_lock(&pilot->mutex);
        pilot->state = PILOT_ANSWERED;
        pthread_cond_broadcast(&pilot->changed);
    }
    pthread_mutex_unlock(&pilot->mutex);
    return NULL;
}

static void dismantle(Pilot *pilot)
{
    pthread_cond_destroy(&pilot->changed);
    pthread_mutex_destroy(&pilot->mutex);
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
    pthread_mutex_init(&pilot->mutex, NULL);
    pthread_cond_init(&pilot->changed, NULL);
    pilot->game = game_new(ruleset_rules(ruleset), &no_hooks);
    pilot->bot = bot_new(ruleset, options, fault);
    if (pilot->bot) {
        if (pilot->game && pthread_create(&pilot->thread, NULL, fly, pilot) == 0)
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
    pthread_mutex_lock(&pilot->mutex);
    pilot->closing = true;
    pthread_cond_broadcast(&pilot->changed);
    pthread_mutex_unlock(&pilot->mutex);
    bot_interrupt(pilot->bot);
    pthread_join(pilot->thread, NULL);
    dismantle(pilot);
}

BotStatus pilot_poll(Pilot *pilot, const Game *game, double patience, BotInputs *inputs,
                     Fault *fault)
{
    struct timespec deadline = deadline_in(patience);
    pthread_mutex_lock(&pilot->mutex);
    if (pilot->state == PILOT_IDLE) {
        game_copy(pilot->game, game);
        pilot->state = PILOT_ASKED;
        pthread_cond_broadcast(&pilot->changed);
    }
    while (pilot->state == PILOT_ASKED &&
           pthread_cond_timedwait(&pilot->changed, &pilot->mutex, &deadline) == 0)
        continue;
    bool answered = pilot->state == PILOT_ANSWERED;
    if (answered)
        pilot->state = PILOT_IDLE;
    pthread_mutex_unlock(&pilot->mutex);

    if (!answered)
        return BOT_THINKING;
    *inputs = pilot->inputs;
    if (pilot->status != BOT_READY)
        *fault = pilot->fault;
    return pilot->status;
}

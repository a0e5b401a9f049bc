/* Where a pilot's bot thinks, on a twin of its game: a thread here, and a worker in src/web/. */
#ifndef MINO_BOT_COCKPIT_H
#define MINO_BOT_COCKPIT_H

#include "bot/bot.h"
#include "match/match.h"

typedef struct Cockpit Cockpit;

/* What bot_play has given. */
typedef struct {
    BotStatus status;
    BotInputs inputs;
    Fault fault;
} Thought;

/* As pilot_new and pilot_free. Freeing does not wait for a thought to end. */
Cockpit *cockpit_new(const Match *match, int seat, const BotOptions *options, Fault *fault);
void cockpit_free(Cockpit *cockpit);

/* Sets the bot, which is not at work, to think about the match's next tick; and first, if its last
 * inputs were `withdrawn`, tells it so. */
void cockpit_ask(Cockpit *cockpit, bool withdrawn);

/* The answer, until the next question; or NULL if it needs more than `patience` seconds. */
const Thought *cockpit_hear(Cockpit *cockpit, double patience);

#endif

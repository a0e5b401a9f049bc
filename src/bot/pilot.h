/* A bot on a thread of its own, for a caller that must not wait for it: the window. */
#ifndef MINO_BOT_PILOT_H
#define MINO_BOT_PILOT_H

#include "bot/bot.h"

typedef struct Pilot Pilot;

/* As bot_new and bot_free. After a restart, a jump or new rules, make a new pilot. */
Pilot *pilot_new(const Ruleset *ruleset, const BotOptions *options, Fault *fault);
void pilot_free(Pilot *pilot);

/* As bot_play, but gives BOT_THINKING if the bot needs more than `patience` seconds. The bot works
 * on a copy, so the game may be drawn meanwhile; step it only after BOT_READY. */
BotStatus pilot_poll(Pilot *pilot, const Game *game, double patience, BotInputs *inputs,
                     Fault *fault);

#endif

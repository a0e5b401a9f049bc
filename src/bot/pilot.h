/* A bot that thinks elsewhere (cockpit.h), for a caller that must not wait for it: the window. */
#ifndef MINO_BOT_PILOT_H
#define MINO_BOT_PILOT_H

#include "bot/bot.h"
#include "match/match.h"

typedef struct Pilot Pilot;

/* As bot_new and bot_free, for one seat of a match, which outlives the pilot. After a jump or a
 * restart, make a new pilot. */
Pilot *pilot_new(const Match *match, int seat, const BotOptions *options, Fault *fault);
void pilot_free(Pilot *pilot);

/* Sets the bot to work on the match's next tick, unless it is at work, and returns at once. */
void pilot_ask(Pilot *pilot);

/* As bot_play, but gives BOT_THINKING if the bot needs more than `patience` seconds. The bot works
 * on a twin of the game, so the match may be drawn meanwhile. It may also be stepped with no inputs
 * for this seat: the bot then loses those ticks, but not its choice of a placement, nor a move that
 * still holds. */
BotStatus pilot_poll(Pilot *pilot, double patience, BotInputs *inputs, Fault *fault);

#endif

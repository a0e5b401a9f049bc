/* Which placements `allow` leaves open to a bot without hands.
 *
 * A placement is open once presses that lead to it have been made on a copy of the game and none
 * was refused, so the rule may count presses or look at anything else. Falling takes no press. */
#ifndef MINO_BOT_CONSENT_H
#define MINO_BOT_CONSENT_H

#include "bot/chooser.h"
#include "bot/forecast.h"

/* Both arguments outlive it. NULL if out of memory. */
Consent *consent_new(const Rules *rules, Forecast *forecast);
void consent_free(Consent *consent);

/* Call it whenever the position has changed. */
void consent_forget(Consent *consent);

/* Whether one of the choices, which have a consent, is open. If so, `piece` is as the presses leave
 * it, and fit for INPUT_PLACE. */
bool consent_reach(Game *game, const Choices *choices, int choice, Piece *piece);

#endif

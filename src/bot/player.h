/* A bot's hands, and what guides them: it watches the game, keeps a plan for the piece in play, and
 * plans again when the game goes otherwise. */
#ifndef MINO_BOT_PLAYER_H
#define MINO_BOT_PLAYER_H

#include "bot/survey.h"

typedef struct Player Player;

/* The survey outlives the player. The options have hands. NULL if out of memory. */
Player *player_new(Survey *survey, const BotOptions *options);
void player_free(Player *player);

/* As bot_restart, bot_play and bot_withdraw. `inputs` comes empty. */
void player_restart(Player *player);
BotStatus player_play(Player *player, Game *game, BotInputs *inputs, Fault *fault);
void player_withdraw(Player *player);

/* From 0 to 1, by the seat and the piece. Equal bots in step would cancel each other's every
 * attack, so in a match each takes a varying time over a piece. */
double hesitation(const Game *game);

#endif

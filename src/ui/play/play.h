/* The screen on which a game is played. It is the bottom one: a new game replaces all screens. */
#ifndef MINO_UI_PLAY_PLAY_H
#define MINO_UI_PLAY_PLAY_H

#include "bot/bot.h"
#include "match/match.h"
#include "ui/app.h"

enum { WATCHED_HANDS = 8 }; /* presses a second: a pace at which a bot is good to watch */

/* Which game to play. All zero is the default game, with a random seed. */
typedef struct {
    Recipe recipe; /* but for its preferences, which are the player's */
    Setup setup;   /* its board, board_name, queue and, if `seeded`, seed */
    bool seeded;
    BotOptions bot; /* who plays instead of the player, unless its name is NULL; it has hands */
    bool waits;     /* for a key before it starts */
} Launch;

/* Copies what it needs of the launch. On failure the screens stay as they are. */
bool play_open(App *app, const Launch *launch, Fault *fault);

/* Takes the match, even on failure, and waits for a key to play on from its present tick. */
bool play_take_over(App *app, Match *match, Fault *fault);

#endif

/* Asks a game's own scripts what locks are worth, in what the rules' `goal` counts. Each is tried
 * on a copy, as a forecast is, and leaves no trace. */
#ifndef MINO_BOT_TRIAL_H
#define MINO_BOT_TRIAL_H

#include "bot/forecast.h"

typedef struct {
    Forecast forecast;
    const char *spin; /* of the made-up lock under way */
} Trial;

/* A lock on a board that is made up for it. */
typedef struct {
    int kind;
    int rows;         /* that it fills; may be 0 */
    const char *spin; /* or "" */
    bool empties;     /* nothing else is on the board */
} Mockup;

/* The number in `game.stats` by this name, or 0. */
double trial_stat(const Game *game, const char *name);

/* How much of the rules' `goal` the game has; NaN if that names a stat which is no number. */
double trial_goal(const Game *game);

/* What a real move earns. trial->forecast.copy is then the game after it. */
double trial_move(Trial *trial, Game *game, bool hold, const Piece *piece, Fate *fate);

/* What the last of these earns, when they are played in a row. The copy is then as it left it. */
double trial_mockups(Trial *trial, Game *game, const Mockup *list, int count);

/* The spin of a piece on another board of the game's size. This leaves a question open. */
void trial_spin(Trial *trial, Game *game, const Board *board, const Piece *piece,
                char spin[NAME_SIZE]);

#endif

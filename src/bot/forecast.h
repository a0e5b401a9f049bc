/* Trying things out on copies of a game, under the rules' own hooks.
 *
 * The hooks run in a script on the side, which is new for each game so that no game depends on an
 * earlier one. That script's variables are not the real game's, so a forecast can be wrong, and a
 * hook that fails in one is merely left out from then on. A forecast knows no more pieces than the
 * preview shows. */
#ifndef MINO_BOT_FORECAST_H
#define MINO_BOT_FORECAST_H

#include "search/search.h"

typedef enum {
    FATE_SAFE,
    FATE_RISKY, /* the next piece may have no room */
    FATE_LOST,
} Fate;

typedef struct {
    const Ruleset *ruleset;
    int safe_rows; /* a stack no higher than this is in no piece's way */
    bool hears_locks, hears_clears;
    Script *script;
    Game *game;
    Policy whole;
    Policy moving; /* ends the game as its piece is fixed, with game->piece still there */
    bool guessed;  /* the last piece dealt was one that has no room */
    Fault fault;
} Forecast;

/* The forecast must stay where it is. forecast_reset frees all that it holds, for another game. */
void forecast_init(Forecast *forecast, const Ruleset *ruleset);
void forecast_reset(Forecast *forecast);

/* Whether to ask forecast_fate: the stack is near the top, or a listener would hear of the move. */
bool forecast_needed(const Forecast *forecast, const Game *game, Placement at);

/* Readies the side script, if that has not been done for this game. The rest need it. */
bool forecast_open(Forecast *forecast, const Game *game, Fault *fault);

/* What comes of fixing this piece, after a hold if `hold`. */
Fate forecast_fate(Forecast *forecast, const Game *game, bool hold, const Piece *piece);

/* As game_copy, but without the pieces that the player cannot see. */
void forecast_copy(Game *to, const Game *from);

#endif

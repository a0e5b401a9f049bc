/* Trying things out on scratch copies of a game, under its own scripts with all their variables.
 *
 * A forecast knows only what a player could: no more pieces than the preview shows, and nothing of
 * what math.random will give. So it can be wrong, and a hook that fails in one is merely left out
 * of the rest of it. */
#ifndef MINO_BOT_FORECAST_H
#define MINO_BOT_FORECAST_H

#include "bot/reflex.h"
#include "search/search.h"

typedef enum {
    FATE_SAFE,
    FATE_RISKY, /* the next piece may have no room */
    FATE_LOST,
} Fate;

typedef struct {
    int safe_rows; /* a stack no higher than this is in no piece's way */
    bool wary;     /* the scripts can end a game at any height, or change the height */
    Game *copy;
    Reflexes *reflexes;
    Fault fault;

    /* Of the one under way. */
    const Policy *asking;
    bool recalls;  /* hooks go by way of the reflexes */
    Policy policy; /* for the copies */
    int64_t stop; /* a copy ends once it has fixed this many pieces, with game->piece still there */
    bool guessed; /* the last piece dealt was one that has no room */
    Actions refused; /* by `allow`, since this was last cleared */
} Forecast;

/* The forecast must stay where it is. False if out of memory; clear it either way. */
bool forecast_init(Forecast *forecast, const Ruleset *ruleset);
void forecast_clear(Forecast *forecast);

/* Whether fixing a piece there could end the game, so that it is worth asking forecast_fate. */
static inline bool forecast_needed(const Forecast *forecast, const Game *game, Placement at)
{
    const Shape *shape = placement_shape(game->rules, at);
    return forecast->wary || game->board.top > forecast->safe_rows ||
           at.y + shape->bottom + shape->height > forecast->safe_rows;
}

/* What comes of fixing this piece, after a hold if `hold`. */
Fate forecast_fate(Forecast *forecast, Game *game, bool hold, const Piece *piece);

/* Opens a question in which copies with the forecast's policy can be played. */
void forecast_open(Forecast *forecast, Game *game);

/* Opens a question in which copies with the forecast's policy can be played until they fix a piece.
 */
void forecast_moves(Forecast *forecast, Game *game);

/* From now on the open question uses the reflexes. It must stay open for as long as it is used. */
void forecast_recall(Forecast *forecast, Game *game);

/* Makes `coming` the game as it will be when the next piece appears, if no key is down, but with
 * that piece not yet fallen. It borrows the game's scripts, whose variables stay as they are now,
 * so it can be asked questions but not stepped. False if a player cannot tell what will appear. */
bool forecast_entry(Forecast *forecast, Game *game, Game *coming);

/* Makes forecast->copy a copy without gravity, lock delay or held keys, and returns it. */
Game *forecast_untimed(Forecast *forecast, const Game *game);

/* Runs a tick of a copy in which a key is tapped. False if `allow` refused it. */
bool forecast_tap(Forecast *forecast, Game *copy, Action key);

/* As game_copy, but without the pieces that the player cannot see. */
void forecast_copy(Game *to, const Game *from);

#endif

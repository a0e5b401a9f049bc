/* What a hook may do to the game. Each takes effect at once, calls no hook, and leaves what follows
 * from it (a lock, a landing, the end of the game) to be followed up when the hook returns. */
#ifndef MINO_CORE_EDIT_H
#define MINO_CORE_EDIT_H

#include "core/game.h"

/* Adds a piece to the queue. False if there is no room; there always is for DEAL_MAX in a deal. */
bool game_enqueue(Game *game, int kind);

/* Changes the piece at a place in the queue, from 0. False if there is none, unless the first
 * pieces are yet to be dealt. */
bool game_replace_next(Game *game, int index, int kind);

/* Gives the piece at a place these colours, or with NULL its kind's own. A place beyond the
 * preview's longest and the one after it keeps none. */
void game_dress(Game *game, int place, const Coat *coat);

/* Gives the board another size; see board_resize. False if the rules are not resizable. */
bool game_resize(Game *game, int width, int height);

/* Does what a press would, unasked and unheard. False if ACTS_MAX are waiting. */
bool game_act(Game *game, Action action);

/* Makes this the live piece. False if none is in play or it does not fit. */
bool game_put(Game *game, const Piece *piece);

/* If these leave the live piece overlapping the stack, it is lifted until it fits. */
void game_set_cell(Game *game, int x, int y, const Cell *cell);
void game_insert_row(Game *game, int y);
void game_remove_rows(Game *game, const int16_t *rows, int count);

/* For HOOK_CLEAR: empties a row (0 <= y < board.height) or a cell, and adds it to the outcome. */
void game_clear_row(Game *game, int y);
void game_clear_cell(Game *game, int x, int y);

void game_timer_start(Game *game, int ticks);
void game_timer_pause(Game *game);
void game_timer_resume(Game *game);

/* The first call decides how the game ends, but for those in ON_LATE. */
void game_finish(Game *game, bool won, const char *reason);

/* The value of this name, or NULL. With `create`, NULL only if there are STATS_MAX others. */
Stat *game_stat(Game *game, const char *name, bool create);
void game_remove_stat(Game *game, Stat *stat);

/* These only tell the watcher. game_say is for ON_PRINT and ON_WARNING. */
void game_say(const Game *game, Hook hook, const char *text);
void game_announce(const Game *game, const char *text, int rank);
void game_sound(const Game *game, const char *name, int pitch);

/* Passes ON_SEND to the watcher, unless this is ON_LATE: so games that are over fall silent. */
void game_send(const Game *game, const char *message, int seat);

#endif

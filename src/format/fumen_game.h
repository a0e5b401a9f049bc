/* Positions and whole games as fumen strings. */
#ifndef MINO_FORMAT_FUMEN_GAME_H
#define MINO_FORMAT_FUMEN_GAME_H

#include "core/game.h"
#include "format/fumen.h"

/* Turns the first page of a string or link into text for Setup.board and, if its comment is a quiz,
 * for Setup.queue, with the held piece first; else `queue` is NULL. The caller frees both, which
 * are NULL on failure. */
bool fumen_position(const char *text, const Rules *rules, char **board, char **queue, Fault *fault);

/* One page with the board, and a quiz comment with the held, live and next pieces. The caller frees
 * the string. NULL if fumen cannot hold these rules or this stack. */
char *fumen_of_game(const Game *game, Fault *fault);

/* Takes down a game, a page for each piece that is fixed. */
typedef struct FumenLog FumenLog;

/* Puts itself before `watcher`, which goes on hearing all. NULL if fumen cannot hold the rules. */
FumenLog *fumen_log_new(const Rules *rules, Watcher *watcher, Fault *fault);
void fumen_log_free(FumenLog *log);

/* Ends the log and returns its string, which the caller frees, or NULL. A last page without a piece
 * is added if the game's board does not follow from the pages before. */
char *fumen_log_finish(FumenLog *log, const Game *game, Fault *fault);

#endif

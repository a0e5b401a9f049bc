/* libmino: Mino's engine without the window. Build with `pkg-config --cflags --libs mino`.
 *
 * A function that fails returns NULL or false, and mino_error says why. Threads may share rules; a
 * game or a match is for one thread at a time. All text is UTF-8. Later releases only add to this
 * header. */
#ifndef MINO_MINO_H
#define MINO_MINO_H

#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#ifdef __GNUC__
#pragma GCC visibility push(default)
#endif

typedef struct MinoRules MinoRules;
typedef struct MinoGame MinoGame;
typedef struct MinoMatch MinoMatch;

/* The library's version, such as "1.0.0". */
const char *mino_version(void);

/* The message of this thread's last failure, or "". It lasts until the next. */
const char *mino_error(void);

/* Loads a stack of names and paths, such as "tgm+big"; NULL means "default". `sets` is NULL, or a
 * list of "KEY=VALUE" changes that ends with NULL. Both are as on the command line. */
MinoRules *mino_rules_load(const char *stack, const char *const *sets);

/* Free their games and matches first. NULL is ignored. */
void mino_rules_free(MinoRules *rules);

/* Starts a game, with its first piece in play. `board` is board text and `queue` gives the first
 * pieces; either may be NULL. The same arguments and inputs always give the same game. */
MinoGame *mino_game_new(const MinoRules *rules, uint64_t seed, const char *board,
                        const char *queue);

/* NULL is ignored. */
void mino_game_free(MinoGame *game);

/* Plays input text, such as "left,cw drop", to its end or the game's. "wait 1" is one tick; "+left"
 * and "-left" hold and release a key from the next tick, which may come in a later call.
 * Wrong text plays nothing. If a script fails, the game is over and every call fails. */
bool mino_game_play(MinoGame *game, const char *inputs);

typedef enum {
    MINO_OVER = 0, /* 1 or 0 */
    MINO_WON = 1,  /* 1 or 0 */
    MINO_TICK = 2,
    MINO_SCORE = 3,
    MINO_LINES = 4,
    MINO_LEVEL = 5,
    MINO_LOCKED = 6, /* pieces fixed so far */
    MINO_WIDTH = 7,
    MINO_HEIGHT = 8, /* visible rows */
} MinoValue;

/* 0 for a value that this version does not know. */
int64_t mino_game_get(const MinoGame *game, MinoValue value);

/* The letter at (x, y), counted from the bottom left, or NULL if nothing is there. The first reads
 * the fixed cells, where "#" is garbage; the second the live piece. It lasts as long as the rules.
 */
const char *mino_game_cell(const MinoGame *game, int x, int y);
const char *mino_game_piece(const MinoGame *game, int x, int y);

/* The whole state, as `mino run --json` prints it. It lasts until the next such call on this game,
 * or until the game is freed. */
const char *mino_game_json(MinoGame *game);

/* ---- Matches: games that go through their ticks together, and whose scripts exchange messages.
 * Seats are counted from 1, as scripts and errors count them. */

/* Starts a game for each of 1 to 8 seats. `rules` lists theirs, which need one tick rate. All get
 * the seed, board and queue. A message takes `lag` ticks more than the one that it always takes. */
MinoMatch *mino_match_new(const MinoRules *const *rules, int seats, uint64_t seed,
                          const char *board, const char *queue, int lag);

/* Frees its games too. NULL is ignored. */
void mino_match_free(MinoMatch *match);

/* As mino_game_play, with a text or NULL for each seat. All begin at the present tick, and play
 * goes on to the end of the longest or of the match. Wrong text plays nothing in any seat. */
bool mino_match_play(MinoMatch *match, const char *const *inputs);

/* A seat's game, to be read; NULL if there is no such seat. It is the match's, and lasts as long:
 * mino_game_play refuses it, and mino_game_free ignores it. */
MinoGame *mino_match_game(MinoMatch *match, int seat);

/* Whether every game is over and has heard all that was sent to it, or a script has failed. Until
 * then a message on its way can change a result. */
bool mino_match_over(const MinoMatch *match);

/* The one seat that has won a match that is over. Otherwise 0: it goes on, or is drawn. */
int mino_match_winner(const MinoMatch *match);

/* The state as `mino run --vs ... --json` prints it. It lasts as mino_game_json's does. */
const char *mino_match_json(MinoMatch *match);

#ifdef __GNUC__
#pragma GCC visibility pop
#endif

#ifdef __cplusplus
}
#endif

#endif

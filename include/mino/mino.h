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

/* ---- For programs that search or learn. Here pieces go by their numbers, from 1. */

/* The name of the piece with this number, or NULL past the last. It lasts as long as the rules. */
const char *mino_rules_piece(const MinoRules *rules, int piece);

enum { MINO_HELD = -2, MINO_LIVE = -1, MINO_GARBAGE = 255 };

/* The piece at MINO_HELD, MINO_LIVE or a place in the preview, from 0. 0 if there is none. */
int mino_game_next(const MinoGame *game, int place);

/* Copies the fixed cells into `width` x `height` bytes, row by row from the bottom left: 0 for
 * empty, a piece's number, or MINO_GARBAGE. The size need not be the board's. Returns how many rows
 * the stack has. */
int mino_game_board(const MinoGame *game, uint8_t *cells, int width, int height);

typedef enum {
    MINO_MOVES_ALL = 0,   /* every set of cells that shifts, turns and steps down lead to */
    MINO_MOVES_SPINS = 1, /* the same, once for each spin that it can end in; far slower */
    MINO_MOVES_DROP = 2,  /* each orientation in each column, dropped from above */
} MinoMoves;

/* A plain value, which may be copied and kept for as long as the rules. */
typedef struct {
    int piece;
    int orientation; /* quarter turns clockwise */
    int x, y;        /* its leftmost column and lowest row */
    int width, height;
    const uint32_t *rows; /* its cells: bit i of rows[j] is (x + i, y + j) */
    int full_rows;        /* that it completes */
    char spin[48];   /* with MINO_MOVES_SPINS, the rules' name for it; otherwise, or for none, "" */
    uint64_t own[8]; /* the library's */
} MinoPlacement;

/* Lists where the live piece can come to rest; time plays no part. Writes at most `room`, and
 * returns how many there are: 0 if no piece is in play, and -1 on failure. For the held piece's,
 * first play "hold". */
int mino_game_placements(MinoGame *game, MinoMoves moves, MinoPlacement *list, int room);

/* Fixes the live piece there in one tick, and plays on until the next is in play. It fails and
 * changes nothing unless the board and the piece are as when the placement was listed. One of
 * MINO_MOVES_ALL is dropped if it can be, and else takes the shortest route, with any spin that
 * gives. */
bool mino_game_place(MinoGame *game, const MinoPlacement *placement);

/* A save holds all of one game, with its scripts' variables and the pieces to come. It can be
 * restored any number of times, but only into that game, and not into a match's. Saving replaces
 * what it held. It may be freed at any time, and NULL is ignored. */
typedef struct MinoSave MinoSave;

MinoSave *mino_save_new(void);
void mino_save_free(MinoSave *save);
bool mino_game_save(MinoGame *game, MinoSave *save);
bool mino_game_restore(MinoGame *game, const MinoSave *save);

#ifdef __GNUC__
#pragma GCC visibility pop
#endif

#ifdef __cplusplus
}
#endif

#endif

/* What a `turn` function has answered, kept as trees of what it read on the way. A turn is looked
 * up by reading the same things again, so the function is asked only about what it has never met.
 *
 * There is a tree for each kind, orientation, turn, piece.vars and fingerprint of the function.
 * Places in it count from the piece, so one answer serves the whole board unless the function has
 * asked where the piece is. */
#ifndef MINO_SEARCH_RECALL_H
#define MINO_SEARCH_RECALL_H

#include "script/script.h"

/* A fork is one of the reads up to READ_OTHER, at which the function must be asked; or one of
 * these. */
enum { FORK_UNKNOWN = READ_CHANCE + 1, FORK_REFUSAL, FORK_ANSWER };

typedef struct {
    Read read;
    union {
        int next[2];  /* by whether the piece fits, or the cell is filled */
        Piece answer; /* which fits */
    };
} Fork;

typedef struct Recall Recall;

/* NULL if out of memory. Later, a lack of memory only makes it ask more. */
Recall *recall_new(void);
void recall_free(Recall *recall);

/* For when the board's size changes. */
void recall_forget(Recall *recall);

/* The function's variables are those of this game from now on, as they stand. */
void recall_follow(Recall *recall, const Game *game);

/* Around each search, within one question. The first is false if the function is of no use to
 * recall; the second, if that has turned out meanwhile. The search is then to be made again
 * without. */
bool recall_begin(Recall *recall);
bool recall_end(Recall *recall);
bool recall_failed(const Recall *recall); /* so far */

/* As game_turn on a scratch game, whose live piece this becomes if the function is asked. */
bool recall_turn(Recall *recall, Game *game, Piece *piece, Action turn);

/* For going down a tree with many pieces at once. Forks go by number, and move when more is learnt.
 */
int recall_root(Recall *recall, const Piece *piece, Action turn);
const Fork *recall_fork(const Recall *recall, int fork);
int recall_next(Recall *recall, int fork, const Game *game, const Piece *piece);

#endif

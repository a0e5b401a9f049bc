/* Walks a piece all over a board under A's rules, and asks B about each turn on the way. It starts
 * no game, so it can look at a hundred boards for the price of playing on one. Unlike the placement
 * search it keeps the positions in mid-air, where most kicks happen. */
#ifndef MINO_LAB_DIFF_SCOUT_H
#define MINO_LAB_DIFF_SCOUT_H

#include "lab/diff/duel.h"

enum { SPOTS_MAX = 8192, NO_SPOT = -1 };

typedef struct {
    Piece piece;
    Action action; /* that led here: a shift, a turn, or ACTION_DOWN for any number of rows */
    int parent;    /* an index into the spots, or NO_SPOT for the first */
    bool resting;
    bool again; /* an earlier spot has this position, but this one came by a turn and may spin */
} Spot;

typedef struct Scout Scout;

typedef struct {
    const Spot *spots; /* nearest first; they last until the next walk */
    int count;
    int lead; /* a spot that B's turn does not lead to, or whose spin B names otherwise; or NO_SPOT
               */
} Tour;

typedef enum { ASK_NOTHING, ASK_TURNS, ASK_TURNS_AND_SPINS } Ask;

/* The duel has started a game, whose level and gravity the scout takes. NULL with its fault set. */
Scout *scout_new(Duel *duel);
void scout_free(Scout *scout);

/* Stops at the first lead. */
Tour scout_tour(Scout *scout, const Board *board, const Piece *from, Ask ask);

/* What A calls the spin of a piece that locks on this board: "" for none. */
void scout_spin(Scout *scout, const Board *board, const Piece *piece, char spin[NAME_SIZE]);

/* Whether gravity or the lock delay differ at a level, as far as asking shows. */
bool scout_level_differs(Scout *scout, int level);

#endif

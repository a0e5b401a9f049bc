/* The inspector's question to the solver: can the pieces in sight empty the board from here? The
 * search gets a slice of each frame, and starts over whenever the position changes. */
#ifndef MINO_UI_WORKSHOP_INSPECTOR_SOLVE_H
#define MINO_UI_WORKSHOP_INSPECTOR_SOLVE_H

#include "match/match.h"
#include "search/solve.h"

/* All zero is one that has not been asked. It must stay where it is. */
typedef struct {
    uint64_t position; /* a digest of what was asked about */
    SolveStatus status;
    Problem problem; /* with the rows that are being tried, or that can be cleared */
    int length;
    uint8_t queue[PREVIEW_MAX + 2];

    /* With SOLVE_FOUND. */
    Solution solution;
    int8_t chart[SOLVE_MAX_ROWS][BOARD_MAX_WIDTH];
    Fault fault; /* with SOLVE_FAULT */

    /* Copies, since a reload may free the game's. */
    Rules rules;
    Board board;
    Piece live;
    Search *search;
    Lore *lore;
    Solver *solver;
} Inquiry;

/* Works for about this long on the first seat's position. False if no piece is in play there. */
bool inquiry_update(Inquiry *inquiry, const Match *match, double seconds);

/* Leaves it all zero. */
void inquiry_clear(Inquiry *inquiry);

#endif

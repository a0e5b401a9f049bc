/* Placements straight down from above, found from the heights of the columns alone. */
#ifndef MINO_SEARCH_DROPS_H
#define MINO_SEARCH_DROPS_H

#include "search/search.h"

enum { DROPS_MAX = ORIENTATIONS * BOARD_MAX_WIDTH };

/* One orientation as the stack meets it. */
typedef struct {
    Placement corner; /* where it lies when its cut is in the board's bottom-left corner */
    int first, last;  /* the columns of the cut's left edge */
    int width;
    int16_t gaps[SHAPE_MAX_SIZE]; /* in each column, the rows of the cut under the lowest cell */
} Underside;

typedef struct {
    int step;
    int count;
    Underside sides[ORIENTATIONS]; /* those with distinct cells that turns lead to */
} Drops;

void drops_init(Drops *drops, const Rules *rules, int kind);

/* Returns how many it wrote. */
int drops_list(const Drops *drops, const Board *board, Placement list[DROPS_MAX]);

#endif

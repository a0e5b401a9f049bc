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
    int16_t gaps[SHAPE_MAX_SIZE]; /* in each column, the rows of the box under the lowest cell */
} Underside;

typedef struct {
    int side_count, count;
    Underside sides[ORIENTATIONS]; /* those with distinct cells that turns lead to */
    Placement list[DROPS_MAX];     /* only the rows change from board to board */
    uint8_t lanes[DROPS_MAX];      /* of each: its side times BOARD_MAX_WIDTH, plus its column */
} Drops;

void drops_init(Drops *drops, const Rules *rules, int kind);

/* The list lasts until the next call. */
Placements drops_list(Drops *drops, const Board *board);

#endif

/* A plan, compiled to shifts and masks for a window: so many rows from the floor up.
 *
 * A map is a set of positions in the window, one bit each. It has `words` words for each
 * orientation, and the rows are dealt to them like cards: row y goes to word y % words, above the
 * rows that are there already. So wherever a move leads, all that one word holds ends up in one
 * word, and the move is a choice of word and a rotation. The bits left over are 0.
 *
 * In memory the orientations follow each other, and a map is cut into vectors of so many `lanes`,
 * one word in each. If an orientation takes several vectors, its words are dealt to those `parts`
 * in the same way, so that all that one vector holds ends up in one vector. */
#ifndef MINO_SEARCH_CHART_H
#define MINO_SEARCH_CHART_H

#include "search/plan.h"

/* A chart's tables all have the form of maps: a word for each word that they apply to. The ith
 * word of a map is named by i, or for vectors, which permute half words, by 2i and 2i + 1. */

enum { LANE_DOUBLINGS = 3 }; /* from one to the most that a vector has */

/* The tables that every chart starts with. */
enum {
    INSIDE, /* the positions between the walls and under the ceiling */
    BRINK,  /* those from which a kick may leave the window */
    DEPTHS, /* those from which a move may leave a window that starts above the floor */
    FIRST,  /* all ones unless an earlier orientation has the same cells */
    TWIN,   /* and the next two: all ones if the one 1, 2 or 3 quarters before has the same cells */
    STEP = TWIN + ORIENTATIONS - 1, /* the width of a shift */
    LEFT,                           /* where a shift to the left can end */
    RIGHT,
    RUNS, /* as RIGHT if a shift goes one column, so that a carry can stand for many */

    /* In each orientation's first part, the rows just above those of its last, which are one lane
     * further on. Each has two more after it, for two lanes and four. */
    ABOVE_WORD,
    ABOVE_BITS = ABOVE_WORD + LANE_DOUBLINGS,
    /* In its last part, the rows just under those of its first. */
    BELOW_WORD = ABOVE_BITS + LANE_DOUBLINGS,
    BELOW_BITS,

    ROW_BITS, /* and the next five: where a word's nth row starts; 0 if it has none */
    FIXED_TABLES = ROW_BITS + WORD_MAX_ROWS,
};

/* Then, for each cell of the shape: the word of the board that has it, and how far up in that word.
 */
enum { CELL_WORD, CELL_BITS, CELL_TABLES };

/* The turns of a set are worked on side by side, and so have equally many kicks. */
typedef enum { QUARTER_TURNS, HALF_TURNS, TURN_SETS } TurnSet;

static inline int turns_in(TurnSet set)
{
    return set == QUARTER_TURNS ? 2 : 1;
}

/* How many quarters clockwise the nth goes. */
static inline int quarters_of(TurnSet set, int n)
{
    return set == QUARTER_TURNS ? 1 + 2 * n : 2;
}

/* Then, for each set, kick and turn, by the orientation that the turn ends in. The positions that
 * are still waiting for a kick are carried from where one leads to where the next does. Those that
 * leave the window wrap around, and so are not lost. The tables are in the place of the part that
 * they set out from.
 */
enum {
    KICK_WORD,  /* the part that they are in now, and the lane that they come from */
    KICK_LEFT,  /* how far to rotate them */
    KICK_RIGHT, /* the same the other way round */
    KICK_LANDS, /* those that are now inside the window */
    KICK_STAYS, /* all but those that soar: that are above it, and so fit */
    KICK_TABLES,
};

typedef struct {
    uint16_t word, bit;
} Spot;

_Static_assert(KICKS_MAX <= 32, "climbs has a bit for each kick");

struct Chart {
    const Plan *plan;
    int words, lanes, rows;
    bool has_twins;
    bool symmetric; /* half a turn gives the same cells */

    const uint64_t *kicks[TURN_SETS + 1]; /* where each set's tables start, and the last ends */
    uint32_t climbs[TURN_SETS];           /* bit n is set if kick n takes any turn to another row */

    const Spot *spots;        /* where each row starts within an orientation */
    Point corners[WORD_BITS]; /* of each bit in a word of consecutive rows */
    _Alignas(64) uint64_t tables[];
};

/* NULL if out of memory. `words` and `lanes` are powers of two. free() frees it. */
Chart *chart_new(const Plan *plan, int words, int lanes);

#endif

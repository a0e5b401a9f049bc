/* A kind's shapes and kicks, compiled into shifts and masks for the flood.
 *
 * A map is a set of positions, one bit each. A position is the bottom-left corner of a shape as cut
 * to its cells, so orientations with equal cells have equal positions. A map is an array of words,
 * bottom first, each holding as many whole rows as fit; the bits left over are 0. Each word is a
 * vector with one lane for each orientation, so one instruction moves all four. */
#ifndef MINO_SEARCH_PLAN_H
#define MINO_SEARCH_PLAN_H

#include "core/rules.h"

typedef uint64_t Lanes __attribute__((vector_size(32), aligned(32)));

enum { WORD_BITS = 64 };

/* Work comes in pairs, so that a processor with vectors twice as wide can do both halves at once:
 * the turns clockwise and anticlockwise; the flip and nothing; the board and its shade. */
enum { HALVES = 2, TURN_PAIRS = 2 };

/* How many quarters clockwise each turn goes; 0 for none. */
static const int turn_quarters[TURN_PAIRS][HALVES] = {{1, 3}, {2, 0}};

/* The distance between two positions of a map, in each half and lane: whole words, then bits. */
typedef struct {
    _Alignas(HALVES * sizeof(Lanes)) Lanes bits[HALVES];
    Lanes spare[HALVES];    /* the used bits of a word, less `bits` */
    Lanes backward[HALVES]; /* all ones where `words` is negative */
    int words[HALVES][ORIENTATIONS];
} Offset;

/* The nth kick of a pair of turns. Each lane is the orientation that the turn starts from. */
typedef struct {
    Lanes columns[HALVES]; /* the positions that it leaves between the walls; none past the end */
    Offset there, back;
} Kick;

typedef struct {
    Lanes inside;              /* the positions at which the shape is between the walls */
    Lanes first;               /* all ones unless an earlier orientation has the same cells */
    Lanes twins[ORIENTATIONS]; /* [n]: all ones if the one n further on has the same cells */
    Lanes left, right;         /* where a shift can end; nowhere if the rules offer none */
    Lanes step;                /* its width */
    Lanes row_bits, row_spare; /* the offset of one row, as in Offset */

    int width;     /* of the board */
    int word_rows; /* rows in a word */
    int word_bits; /* the bits that they use */
    uint64_t first_column;

    int cell_count;
    Offset *cells; /* from a position to each cell; a lane with fewer cells repeats its last */
    int kick_counts[TURN_PAIRS];
    Kick *kicks[TURN_PAIRS];
    bool near; /* every offset is shorter than a word */
    bool has_twins;

    int rise;   /* the most rows that a turn lifts a position */
    int plunge; /* the most that it lowers one */
    int dip;    /* the most that it does so in open air; at least 1 */

    /* See plan_in_open_air. */
    bool flies;        /* on some board */
    int headroom;      /* the rows that it needs between the stack and its box */
    int highest_stack; /* that no turn can touch which also meets the ceiling */

    const Kind *kind;
    Point spawn;              /* on a board of this size */
    Point corners[WORD_BITS]; /* of each bit within its word */
} Plan;

/* NULL if out of memory. The rules outlive the plan. */
Plan *plan_new(const Rules *rules, int kind);
void plan_free(Plan *plan);

/* Whether the piece is sure to reach every position just above the stack, so that a search can
 * start from all that are open to the sky and ignore the rows further up. */
static inline bool plan_in_open_air(const Plan *plan, const Board *board, const Piece *piece)
{
    Point spawn = plan->spawn;
    return plan->flies && piece->orientation == 0 && piece->x == spawn.x && piece->y <= spawn.y &&
           board->top + plan->headroom <= piece->y && board->top <= plan->highest_stack;
}

/* The first orientation that has the same cells as this one. */
int first_twin(const Kind *kind, int orientation);

bool same_cells(const Shape *a, const Shape *b);

#endif

/* A kind's shapes and kicks, compiled into shifts and masks for the flood.
 *
 * A map is a set of positions, one bit each. A position is the bottom-left corner of a shape as cut
 * to its cells, so orientations with equal cells have equal positions. A map is an array of words,
 * bottom first, each holding as many whole rows as fit; the bits left over are 0. Each word is a
 * vector with one lane for each orientation, so one instruction moves all four. */
#ifndef MINO_LAB_SEARCH_PLAN_H
#define MINO_LAB_SEARCH_PLAN_H

#include "core/rules.h"

typedef uint64_t Lanes __attribute__((vector_size(32), aligned(32)));

enum { TURNS = ORIENTATIONS - 1, WORD_BITS = 64 };

/* The distance between two positions of a map, in each lane: whole words, then bits. */
typedef struct {
    Lanes bits;
    Lanes spare;    /* the used bits of a word, less `bits` */
    Lanes backward; /* all ones where `words` is negative */
    int words[ORIENTATIONS];
} Offset;

/* The nth kick of one turn. Each lane is the orientation that the turn starts from. */
typedef struct {
    Lanes columns; /* the positions that it leaves between the walls; none if the list has ended */
    Offset there, back;
} Kick;

typedef struct {
    int count;
    Kick *kicks;
} Turn;

typedef struct {
    Lanes inside;       /* the positions at which the shape is between the walls */
    Lanes first;        /* all ones unless an earlier orientation has the same cells */
    Lanes twins[TURNS]; /* [n]: all ones if the orientation n + 1 further on has the same cells */

    int width;      /* of the board */
    int word_rows;  /* rows in a word */
    int word_bits;  /* the bits that they use */
    uint64_t left;  /* where a shift to the left can end; 0 if the rules offer none */
    uint64_t right; /* likewise */
    int step;

    int cell_count;
    Offset *cells;     /* from a position to each cell; a lane with fewer cells repeats its last */
    Turn turns[TURNS]; /* [n]: by n + 1 quarters clockwise */
    bool near;         /* every offset is shorter than a word */

    int rise; /* the most rows that a turn lifts a position */
    int dip;  /* the most that it lowers one in open air; at least 1 */

    /* A piece in its spawn column and orientation can reach every position just above the stack if
     * its box is `headroom` rows above the stack or more, and no higher than at spawn. */
    bool flies; /* false if no headroom is enough */
    int headroom;
    int highest_stack; /* under which no such piece meets the ceiling by a kick */

    const Kind *kind;
    Point corners[WORD_BITS]; /* of each bit within its word */
} Plan;

/* NULL if out of memory. The rules outlive the plan. */
Plan *plan_new(const Rules *rules, int kind);
void plan_free(Plan *plan);

/* Whether the piece can reach every position above the stack without coming near it. */
static inline bool plan_in_open_air(const Plan *plan, const Board *board, const Piece *piece)
{
    Point spawn = plan->kind->spawn;
    return plan->flies && piece->orientation == 0 && piece->x == spawn.x && piece->y <= spawn.y &&
           board->top + plan->headroom <= piece->y && board->top <= plan->highest_stack;
}

/* The first orientation that has the same cells as this one. */
int first_twin(const Kind *kind, int orientation);

bool same_cells(const Shape *a, const Shape *b);

#endif

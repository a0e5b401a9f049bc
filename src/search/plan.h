/* What the flood knows of one kind of piece, on a board of one size.
 *
 * A position is the bottom-left corner of a shape as cut to its cells, so orientations with equal
 * cells have equal positions. */
#ifndef MINO_SEARCH_PLAN_H
#define MINO_SEARCH_PLAN_H

#include "core/rules.h"
#include "platform/processor.h"

enum { WORD_BITS = 64, WORD_MAX_ROWS = 6 };

/* The sizes of window. Each has twice the words of the one before, and the last holds any board. */
enum { WINDOW_SIZES = 9 };
enum { LOW_WORDS = 2, HIGH_WORDS = 4, WINDOW_MAX_WORDS = LOW_WORDS << (WINDOW_SIZES - 1) };
_Static_assert(WINDOW_MAX_WORDS >= (int)BOARD_MAX_ROWS, "a word may hold a single row");

typedef struct Chart Chart;

typedef struct {
    const Kind *kind;
    int width, ceiling; /* of the board */
    int word_rows;      /* how many of its rows a word holds */
    int tallest;        /* the height of its tallest shape */
    Point spawn;

    /* See plan_in_open_air. */
    bool flies;        /* on some board */
    int headroom;      /* the rows that it needs between the stack and its box */
    int highest_stack; /* that no turn can touch which also meets the ceiling */

    int left, right; /* how far a shift goes; 0 if the rules offer none */
    int rise;        /* the most rows that a turn lifts a position */
    int plunge;      /* the most that it lowers one */
    int recoil;      /* the most that a kick ends lower than an earlier one of its turn */
    int dip;         /* the most that a turn lowers a position in open air; at least 1 */

    /* By instruction set and size of window. Each is made when a flood first needs it. */
    Chart *charts[VECTORS_PORTABLE + 1][WINDOW_SIZES];

    /* [quarters clockwise][from]: how far each kick moves a position. None if it is not offered. */
    Kicks turns[ORIENTATIONS][ORIENTATIONS];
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

#endif

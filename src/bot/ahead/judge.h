/* What the search makes of the board that each placement leaves. docs/bots.md defines each trait.
 */
#ifndef MINO_BOT_AHEAD_JUDGE_H
#define MINO_BOT_AHEAD_JUDGE_H

#include "bot/ahead/slots.h"

typedef enum {
    /* Of the board, once its best slot has been used. The kernels measure these. */
    TRAIT_HOLES,
    TRAIT_NOOKS,
    TRAIT_ROWS_WITH_HOLES,
    TRAIT_HOLE_DEPTH,
    TRAIT_LID,
    TRAIT_GAPS,
    TRAIT_STEPS,
    TRAIT_CLIFFS,
    TRAIT_WALLS,
    TRAIT_PITS,
    TRAIT_SHAFTS,
    TRAIT_READY,
    TRAIT_RESERVE,
    TRAIT_SIDE_WELL,
    SHAPE_TRAITS,

    /* Of the position. */
    TRAIT_HEIGHT = SHAPE_TRAITS,
    TRAIT_HIGH,
    TRAIT_PERIL,
    TRAIT_SLOT,
    TRAIT_SLOT_LINES,
    TRAIT_SLOT_PAY,
    TRAIT_SLOT_SOON,
    TRAIT_SPINNER_HELD,
    TRAIT_FINISHER_HELD,
    TRAIT_STREAK,

    /* Of the way there. */
    TRAIT_PAY,
    TRAIT_WAIT,
    TRAIT_LINES,
    TRAIT_WASTE,
    TRAIT_SPINNER_WASTED,
    TRAIT_COUNT,
} Trait;

extern const char *const trait_names[TRAIT_COUNT + 1]; /* ends with NULL */

enum { VERDICTS_MAX = 256, VERDICTS_SPARE = 32 };

/* Placements on one board, which has no full row and nothing from `top` up. */
typedef struct {
    const Row *rows;
    int top;
    Placements placements;
} Brood;

typedef struct {
    float values[VERDICTS_MAX + VERDICTS_SPARE]; /* of the traits of shape */
    int16_t lines[VERDICTS_MAX + VERDICTS_SPARE];
    int16_t tops[VERDICTS_MAX + VERDICTS_SPARE];
    int16_t peaks[VERDICTS_MAX + VERDICTS_SPARE]; /* the top in the columns where pieces appear */
    int16_t
        slots[VERDICTS_MAX + VERDICTS_SPARE]; /* 0, or 1 + the lines that its slot would clear */
} Verdicts;

typedef struct Judge Judge;
typedef void Judging(const Judge *judge, const Brood *broods, int count, Verdicts *verdicts);

struct Judge {
    const Rules *rules;
    Row full, door; /* all columns, and those where pieces appear */
    bool clears;
    int tallest;    /* of all shapes */
    int best_lines; /* of the clear that is worth waiting for */
    Slots slots;
    float weights[SHAPE_TRAITS];
    Judging *narrow;
};

/* With no slots, and for clears of one line. The rules outlive the judge. */
void judge_init(Judge *judge, const Rules *rules, const double weights[SHAPE_TRAITS]);

/* As search_kernel. Every kernel gives the same verdicts, to the last bit. */
const char *judge_kernel(Judge *judge, int rank);

/* A verdict for each placement in turn, of which there are VERDICTS_MAX at most. */
void judge_broods(const Judge *judge, const Brood *broods, int count, Verdicts *verdicts);

Judging judge_avx512, judge_avx2, judge_portable, judge_wide;

#endif

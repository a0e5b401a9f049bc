/* What a position and the way to it are worth to a bot that looks ahead: its weights, applied to
 * what it has learnt of the rules. */
#ifndef MINO_BOT_AHEAD_WORTH_H
#define MINO_BOT_AHEAD_WORTH_H

#include "bot/ahead/judge.h"

enum { HEIGHTS = 2 * BOARD_MAX_ROWS };

typedef struct {
    double weights[TRAIT_COUNT];
    Spins spins;
    Tariff tariff;
    Judge judge;

    float heights[HEIGHTS];         /* of a stack so high */
    float peaks[HEIGHTS];           /* the same, where pieces appear */
    float slots[2][SLOT_REACH + 1]; /* by whether its piece is in sight, and by Verdicts.slots */
    float held[1 + KINDS_MAX];      /* by 1 + the kind on hold */
    bool spinner[KINDS_MAX];        /* there is a slot for it */
} Worth;

/* `blocks` are the game's rules in blocks of `scale` cells, and outlive it. */
void worth_learn(Worth *worth, Trial *trial, Game *game, const Rules *blocks, int scale);

/* Makes sure, with a clear that is about to be made, that the scripts still pay what they did. */
void worth_check(Worth *worth, Game *game, Streak streak, Clear clear);

/* Of making a clear that pays so many units, after so many other pieces. */
float worth_of_clear(const Worth *worth, Clear clear, double pay, int ply);

/* Of fixing a piece without a clear. */
float worth_of_lock(const Worth *worth, int kind);

/* Of having made that clear last: what it adds to the best one's pay. */
float worth_of_streak(Worth *worth, Game *game, Streak streak);

#endif

/* What clears pay, as learnt from the scripts.
 *
 * Asking them about every position would be a thousand times too slow. So a clear is taken to pay
 * by what it is, what the clear before it was, and how many locks in a row have cleared. Each such
 * case is played once, as mockups, and its pay is kept until a check finds that it has changed. */
#ifndef MINO_BOT_AHEAD_TARIFF_H
#define MINO_BOT_AHEAD_TARIFF_H

#include "bot/ahead/spins.h"

enum { RUN_MAX = 15, PRICES_KEPT = 4096 };

/* Of no lines, it stands for none. Lines are rows of blocks. */
typedef struct {
    uint8_t kind, lines, spin, empties;
} Clear;

typedef struct {
    Clear last;
    uint8_t run; /* clears since a lock last cleared nothing, up to RUN_MAX */
} Streak;

typedef struct {
    Spins *spins;
    int scale;   /* rows to a line */
    bool clears; /* full rows do */

    Clear best;  /* of those with no spin, the one that pays the most a line */
    double unit; /* of pay: about what a line of that earns. 0 if nothing pays */

    int count;
    struct {
        uint64_t key;
        double pay;
    } prices[PRICES_KEPT];
} Tariff;

/* Forgets all, and finds the best clear. Kinds' heights are those of `blocks`. */
void tariff_learn(Tariff *tariff, Spins *spins, Game *game, const Rules *blocks, int scale);

/* In units. Where nothing pays, each line does. */
double tariff_pay(Tariff *tariff, Game *game, Streak streak, Clear clear);

/* Asks the scripts again. False if they no longer agree with tariff_pay. */
bool tariff_holds(Tariff *tariff, Game *game, Streak streak, Clear clear);

static inline Streak streak_after(Streak streak, Clear clear)
{
    if (clear.lines == 0)
        return (Streak){streak.last, 0};
    return (Streak){clear, (uint8_t)(streak.run + (streak.run < RUN_MAX))};
}

#endif

/* Plays seeded random games to reach a rule set's hooks, and reports those that misbehave. */
#ifndef MINO_LAB_CHECK_SHAKEDOWN_H
#define MINO_LAB_CHECK_SHAKEDOWN_H

#include "script/script.h"

enum { SHAKEDOWN_SECONDS = 10 }; /* of processor time, after which it stops early */

typedef enum {
    FINDING_FAULT,
    FINDING_REMEMBERS, /* a pure hook changes its variables when asked the same thing again */
    FINDING_VARIES,    /* a pure hook's answer depends on math.random */
    FINDING_DRIFTS,    /* the same game went otherwise in another Lua state */
    FINDING_FRAGILE,   /* it did so only where Lua laid its tables out otherwise */
    FINDING_WARNING,   /* the game has warned of a mistake: the fault has its text */
} FindingType;

typedef struct {
    FindingType type;
    Hook hook;
    const Fault *fault; /* or NULL */
    uint64_t seed;
    int64_t tick;
    int seat, seats, lag; /* the seat is from 1 */
} Finding;

typedef struct {
    uint64_t seed; /* of the first game; the others count on from it */
    int games;     /* alone; rules that know of seats also play half as many matches */
    void (*report)(void *context, const Finding *finding); /* once a hook; a fault may follow */
    void *context;
} Shakedown;

typedef struct {
    int games, matches;
    int64_t pieces, lines;
    int64_t calls[HOOK_COUNT];
    bool has_goal; /* some game ended with a number for the rules' `goal` */
    bool out_of_time;
} ShakedownTotals;

/* False only if a game could not be set up. */
bool shakedown_run(const Shakedown *plan, const Ruleset *ruleset, ShakedownTotals *totals,
                   Fault *fault);

#endif

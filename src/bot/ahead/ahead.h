/* Looking ahead: a beam search through the hold and the preview, for what the rules' `goal` counts.
 * docs/bots.md says how it plays. */
#ifndef MINO_BOT_AHEAD_AHEAD_H
#define MINO_BOT_AHEAD_AHEAD_H

#include "bot/ahead/judge.h"
#include "bot/chooser.h"

typedef struct Ahead Ahead;

typedef struct {
    int64_t think;         /* positions a piece */
    const char *threat;    /* the named value that counts rows waiting to rise, or "" */
    const double *weights; /* one for each Trait */
} Outlook;

/* The rule set and the trial outlive it, and the outlook is copied. NULL if out of memory. */
Ahead *ahead_new(const Ruleset *ruleset, Trial *trial, const Outlook *outlook);
void ahead_free(Ahead *ahead);

/* Forgets all that it has learnt, so that no game depends on an earlier one. */
void ahead_restart(Ahead *ahead);

/* From now on it looks no further than the piece in play. Any thread may call this. */
void ahead_interrupt(Ahead *ahead);

/* Answers as a Chooser does. A choice's value is the best score that it leads to, and falls by
 * PLY_VALUE for each ply before the last that its line was dropped in. False if out of memory. */
#define PLY_VALUE 1e6
bool ahead_rate(Ahead *ahead, Game *game, Choices *choices);

#endif

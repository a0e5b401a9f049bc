/* What the first seat is after: the record to beat, if it plays alone, how this game compares with
 * it, and what scripts/window/tally.lua counts. */
#ifndef MINO_UI_PLAY_CHASE_H
#define MINO_UI_PLAY_CHASE_H

#include "format/records.h"
#include "match/shadow.h"
#include "ui/view/view.h"

enum { TALLY_MAX = 24 };

/* All zero is none. */
typedef struct {
    bool has_best;
    Record best;
    Match *rival;  /* its replay, or NULL; it is run a little at a time */
    Course course; /* of that, as far as it has been run */

    Shadow *shadow;          /* or NULL */
    const Ruleset *shadowed; /* the rules for which it was made */
    int64_t tick;            /* at which the tally was last read */
    int count;
    Item tally[TALLY_MAX]; /* figures and meters */
} Chase;

void chase_clear(Chase *chase);

/* For a game at its start. `best` may be NULL. */
void chase_begin(Chase *chase, const Match *match, const Record *best);

/* Catches up with the match, for a few milliseconds. False if there is more to do. */
bool chase_update(Chase *chase, const Match *match);

/* This game's course, or NULL if it is not known. */
const Course *chase_course(const Chase *chase);

/* Fills in the figures, the best and the gap. */
void chase_aside(const Chase *chase, const Match *match, Aside *aside);

#endif

/* Finds the strokes that take the piece in play to the best placement that a hand can still reach,
 * by playing them on copies of the game. */
#ifndef MINO_BOT_PLANNER_H
#define MINO_BOT_PLANNER_H

#include "bot/hand.h"
#include "bot/survey.h"

enum { PLAN_MAX = 512 };

typedef struct {
    int count; /* at least 1: the last stroke fixes the piece, or at least lands it */
    struct {
        Piece piece; /* where it should be as the stroke begins */
        Stroke stroke;
    } steps[PLAN_MAX];
} Strokes;

typedef struct Planner Planner;

/* The survey outlives the planner. NULL if out of memory. */
Planner *planner_new(Survey *survey);
void planner_free(Planner *planner);

/* Forgets what it has learnt of the scripts, so that no game depends on an earlier one. */
void planner_restart(Planner *planner);

/* The survey stands, and the hand is ready. */
bool planner_plan(Planner *planner, Game *game, const Hand *hand, Strokes *strokes, Fault *fault);

#endif

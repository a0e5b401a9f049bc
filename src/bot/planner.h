/* Finds the strokes that take the piece in play to the best placement that a hand can still reach,
 * by playing them on copies of the game. */
#ifndef MINO_BOT_PLANNER_H
#define MINO_BOT_PLANNER_H

#include "bot/hand.h"
#include "bot/survey.h"

enum { PLAN_MAX = 512 };

typedef struct {
    Piece piece; /* where it should be as the stroke begins, */
    bool early;  /* unless it should not have appeared yet */
    Stroke stroke;
} Intent;

typedef struct {
    int count; /* at least 1: the last stroke fixes the piece, or brings that nearer */
    Intent steps[PLAN_MAX];
} Strokes;

typedef struct Planner Planner;

/* The survey outlives the planner. NULL if out of memory. */
Planner *planner_new(Survey *survey);
void planner_free(Planner *planner);

/* Forgets what it has learnt of the scripts, so that no game depends on an earlier one. */
void planner_restart(Planner *planner);

/* The hand is ready, and the survey stands for `surveyed`: the game itself or, between pieces, its
 * forecast_entry. The plan expects each stroke to be on time. */
bool planner_plan(Planner *planner, Game *game, Game *surveyed, const Hand *hand, Strokes *strokes,
                  Fault *fault);

#endif

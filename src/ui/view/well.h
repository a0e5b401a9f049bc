/* Draws the board and what is on it. */
#ifndef MINO_UI_VIEW_WELL_H
#define MINO_UI_VIEW_WELL_H

#include "script/stylist.h"
#include "ui/view/view.h"

/* All zero has no `style` hook. */
typedef struct {
    Stylist stylist;
    bool settles; /* the rules say for themselves where cells go after a clear */
    bool failed;  /* `fault` has yet to be reported */
    Fault fault;
    float danger; /* how near the top the stack was last drawn: from 0, not near, to 1 */
} Well;

/* With NULL it only frees what the well holds. */
void well_reset(Well *well, const Ruleset *ruleset);

/* How many rows above the visible ones should be in sight. */
int well_sky(const Rules *rules);

void well_draw(Well *well, App *app, Game *game, const Drawing *drawing, const Layout *layout);

#endif

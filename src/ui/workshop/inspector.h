/* The inspector: a panel beside the game that shows what the rules are doing, and tools to slow
 * the game, rewind it and set positions up. inspector.c acts, and inspector_draw.c shows. */
#ifndef MINO_UI_WORKSHOP_INSPECTOR_H
#define MINO_UI_WORKSHOP_INSPECTOR_H

#include "match/match.h"
#include "ui/view/view.h"
#include "ui/workshop/inspector_solve.h"
#include "ui/workshop/journal.h"

enum { CHIPS_MAX = 12 };

typedef enum {
    TOOL_FREEZE,
    TOOL_REWIND,
    TOOL_STEP,
    TOOL_SLOW,
    TOOL_NEXT,
    TOOL_SAVE,
    TOOL_SOLVE,
    TOOL_COUNT, /* their keys are F4 and on */
} InspectorTool;

/* A row of kinds to click on. */
typedef struct {
    int count;
    int kinds[CHIPS_MAX];
    Box boxes[CHIPS_MAX];
} Chips;

/* Set the first two fields, and the rest to zero. */
typedef struct {
    App *app;
    bool watching; /* a replay: of the tools, only those from TOOL_SAVE on are offered */

    bool open, frozen, solving;
    int slowness; /* the speed is halved this many times */
    int brush;    /* 0 for garbage, or 1 more than a kind */
    int chosen;   /* the kind last chosen to come next, for rules with no preview */
    struct {
        bool on, erases;
        Point at;
    } stroke;
    Journal journal;
    Inquiry inquiry;

    /* Where the last frame had things. */
    Box panel, buttons[TOOL_COUNT];
    Chips next_chips, brush_chips;
    Layout layout;
} Inspector;

typedef enum { INSPECTOR_PASSED, INSPECTOR_TOOK, INSPECTOR_FAILED } InspectorAnswer;

void inspector_clear(Inspector *inspector);

/* The fault is set if a tool ran into a hook that failed. */
InspectorAnswer inspector_signal(Inspector *inspector, Match *match, const Signal *signal,
                                 Fault *fault);

/* What the game's speed is multiplied by. */
double inspector_speed(const Inspector *inspector);

/* Takes the panel out of the area, if it is open, and returns the rest. */
Box inspector_area(Inspector *inspector, Box area);

/* Draws the panel, and marks on the game, which has been drawn with this layout. The solver gets
 * its slice of the frame here. */
void inspector_draw(Inspector *inspector, const Match *match, const Layout *layout);

/* The kind that comes next, as far as the inspector knows. */
int inspector_next(const Inspector *inspector, const Game *game);

/* The kind, or GARBAGE, that the mouse paints with. */
int inspector_brush(const Inspector *inspector, const Rules *rules);

#endif

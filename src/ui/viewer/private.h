/* What the parts of the viewer share: viewer.c runs it, viewer_keys.c hears the player, and
 * viewer_draw.c draws it. */
#ifndef MINO_UI_VIEWER_PRIVATE_H
#define MINO_UI_VIEWER_PRIVATE_H

#include "ui/input/pacer.h"
#include "ui/view/scene.h"
#include "ui/workshop/fault_card.h"
#include "ui/workshop/inspector.h"

enum { WAITING_MAX = 8, NO_TARGET = -1 };

typedef enum {
    KNOB_PLAY,
    KNOB_BACK,
    KNOB_FORWARD,
    KNOB_SLOWER,
    KNOB_FASTER,
    KNOB_TAKE_OVER,
    KNOB_LEAVE,
    KNOB_COUNT,
} Knob;

typedef struct {
    Screen screen;
    App *app;
    Match *match;
    char *text; /* of its file, or NULL */
    Scene scene;
    char options[LABEL_SIZE]; /* as records_describe has them */
    Inspector inspector;
    FaultCard card;
    Pacer pacer;

    bool paused;
    int speed;      /* doubled this many times; negative for halved */
    int64_t target; /* the tick that a seek under way will end at */
    int64_t locked; /* it ends sooner if a piece is in play and more than these are fixed */
    int waiting_count;
    Nav waiting[WAITING_MAX]; /* commands that depend on where a seek ends, so wait for it */

    bool dragging, warned;
    Box track, buttons[KNOB_COUNT];
} Viewer;

static inline int64_t length_of(const Viewer *viewer)
{
    return match_tape(viewer->match, 0)->length;
}

static inline bool at_end(const Viewer *viewer)
{
    return match_tick(viewer->match) >= length_of(viewer) || viewer->card.title;
}

static inline double rate_of(const Viewer *viewer)
{
    return match_game(viewer->match, 0)->rules->rate;
}

/* Plays one tick, with its effects. */
void viewer_advance(Viewer *viewer);

/* Sets out for a tick, which may take several frames to reach. */
void viewer_seek(Viewer *viewer, int64_t tick);

void viewer_signal(Screen *screen, App *app, const Signal *signal);
void viewer_draw(Screen *screen, App *app);

#endif

/* What keys, buttons and the mouse do in the viewer. */
#include "ui/viewer/private.h"

#include <math.h>

enum { SPEED_RANGE = 3, SKIP_SECONDS = 5 };

/* Where the viewer is, or is on its way to. */
static int64_t position(const Viewer *viewer)
{
    return viewer->target == NO_TARGET ? match_tick(viewer->match) : viewer->target;
}

static void enqueue(Viewer *viewer, Nav nav)
{
    if (viewer->waiting_count < WAITING_MAX)
        viewer->waiting[viewer->waiting_count++] = nav;
}

static void press(Viewer *viewer, Knob button)
{
    switch (button) {
    case KNOB_PLAY:
        viewer->paused = !viewer->paused && !at_end(viewer);
        if (at_end(viewer))
            viewer_seek(viewer, 0);
        break;
    case KNOB_BACK:
        viewer->paused = true;
        viewer_seek(viewer, position(viewer) - 1);
        break;
    case KNOB_FORWARD:
        viewer->paused = true;
        if (viewer->target == NO_TARGET)
            viewer_advance(viewer);
        else
            viewer_seek(viewer, viewer->target + 1);
        break;
    case KNOB_SLOWER:
        viewer->speed = SDL_max(viewer->speed - 1, -SPEED_RANGE);
        break;
    case KNOB_FASTER:
        viewer->speed = SDL_min(viewer->speed + 1, SPEED_RANGE);
        break;
    case KNOB_TAKE_OVER:
        enqueue(viewer, NAV_CHOOSE);
        break;
    default:
        viewer->screen.closed = true;
    }
}

static void skip(Viewer *viewer, int way, bool by_tick)
{
    if (by_tick)
        press(viewer, way < 0 ? KNOB_BACK : KNOB_FORWARD);
    else
        viewer_seek(viewer, position(viewer) + way * llround(SKIP_SECONDS * rate_of(viewer)));
}

static void key(Viewer *viewer, const Signal *signal)
{
    static const Knob buttons[] = {[NAV_UP] = KNOB_FASTER,
                                   [NAV_DOWN] = KNOB_SLOWER,
                                   [NAV_CHOOSE] = KNOB_TAKE_OVER,
                                   [NAV_MARK] = KNOB_PLAY,
                                   [NAV_BACK] = KNOB_LEAVE};
    Nav nav = signal->nav;
    if (signal->symbol == SDLK_COMMA || signal->symbol == SDLK_PERIOD)
        skip(viewer, signal->symbol == SDLK_COMMA ? -1 : 1, true);
    else if (nav == NAV_LEFT || nav == NAV_RIGHT)
        skip(viewer, nav == NAV_LEFT ? -1 : 1, viewer->paused && !signal->shift);
    else if (nav == NAV_PAGE_UP || nav == NAV_PAGE_DOWN)
        enqueue(viewer, nav);
    else if (nav == NAV_FIRST || nav == NAV_LAST)
        viewer_seek(viewer, nav == NAV_FIRST ? 0 : length_of(viewer));
    else if (nav != NAV_NONE && nav != NAV_ERASE && signal->type == SIGNAL_PRESS)
        press(viewer, buttons[nav]);
}

static void mouse(Viewer *viewer, const Signal *signal)
{
    bool click = signal->type == SIGNAL_CLICK;
    bool left = signal->buttons & SDL_BUTTON_LMASK;
    viewer->dragging =
        left && (click ? box_has(viewer->track, signal->x, signal->y) : viewer->dragging);
    if (viewer->dragging) {
        double share = (signal->x - viewer->track.x) / viewer->track.w;
        viewer_seek(viewer, llround(share * (double)length_of(viewer)));
    } else if (signal->nav == NAV_BACK) {
        press(viewer, KNOB_LEAVE);
    }
    for (Knob button = 0; click && left && button < KNOB_COUNT; button++)
        if (box_has(viewer->buttons[button], signal->x, signal->y))
            press(viewer, button);
}

void viewer_signal(Screen *screen, App *app, const Signal *signal)
{
    (void)app;
    Viewer *viewer = (Viewer *)screen;
    Fault fault;
    if (inspector_signal(&viewer->inspector, viewer->match, signal, &fault) != INSPECTOR_PASSED)
        return;
    if (signal->type == SIGNAL_PRESS || signal->type == SIGNAL_REPEAT)
        key(viewer, signal);
    else if (signal->type == SIGNAL_CLICK || signal->type == SIGNAL_POINT)
        mouse(viewer, signal);
    else if (signal->wheel)
        skip(viewer, signal->wheel > 0 ? -1 : 1, viewer->paused);
}

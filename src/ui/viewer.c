#include "ui/viewer.h"

#include "format/replay.h"
#include "ui/play.h"
#include "ui/viewer_private.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { SPEED_RANGE = 3, SKIP_SECONDS = 5, NO_TARGET = -1 };

/* A stranger's scripts may be slow, so no frame waits for them longer than this. */
static const double longest_work = 0.05;

static void hear(void *context, Hook hook, const Game *game, const Event *event)
{
    Viewer *viewer = context;
    Watcher watcher = view_watcher(viewer->view);
    watcher.hear(watcher.context, hook, game, event);
    journal_hear(&viewer->inspector.journal, hook, game, event);
}

static void reset_view(Viewer *viewer)
{
    viewer->shown = session_ruleset(viewer->session);
    view_reset(viewer->view, viewer->shown);
}

static void fail(Viewer *viewer, const Fault *fault)
{
    const Source *source = fault_source(fault, session_ruleset(viewer->session));
    fault_card_set(&viewer->card, "A script failed", fault, source ? source->text : NULL);
}

/* ---- Moving through the replay. */

static void advance(Viewer *viewer)
{
    Fault fault;
    if (!at_end(viewer) && !session_advance(viewer->session, &fault))
        fail(viewer, &fault);
    if (viewer->shown != session_ruleset(viewer->session))
        reset_view(viewer);
    if (session_differs(viewer->session) >= 0 && !viewer->warned) {
        viewer->warned = true;
        app_warn(viewer->app, "The game differs from the recording at tick %" PRId64,
                 session_differs(viewer->session));
    }
}

/* Where the viewer is, or is on its way to. */
static int64_t position(const Viewer *viewer)
{
    return viewer->target == NO_TARGET ? session_tick(viewer->session) : viewer->target;
}

static void seek(Viewer *viewer, int64_t tick)
{
    viewer->target = SDL_clamp(tick, 0, length_of(viewer));
    viewer->locked = INT64_MAX;
}

static bool arrived(const Viewer *viewer)
{
    const Game *game = session_game(viewer->session);
    return session_tick(viewer->session) == viewer->target || viewer->card.title ||
           (game->locked > viewer->locked && game_piece(game));
}

/* Goes on with a seek for as long as a frame can wait. */
static void travel(Viewer *viewer)
{
    Session *session = viewer->session;
    double deadline = app_now() + longest_work;
    Fault fault;
    if (viewer->target < session_tick(session)) {
        viewer->card.title = NULL;
        if (!session_seek(session, 0, &fault))
            fail(viewer, &fault);
    }
    while (!arrived(viewer) && app_now() < deadline)
        if (!session_seek(session, session_tick(session) + 1, &fault))
            fail(viewer, &fault);
    if (arrived(viewer))
        viewer->target = NO_TARGET;
    journal_cut(&viewer->inspector.journal, session_tick(session));
    viewer->inspector.journal.turn.known = false; /* other turns may have passed unheard */
    reset_view(viewer);
}

static void take_over(Viewer *viewer)
{
    Session *session = viewer->session;
    if (!game_running(session_game(session))) {
        app_say(viewer->app, "The game has ended here. Go back a little to take over.");
        return;
    }
    App *app = viewer->app;
    Fault fault;
    session_watch(session, (Watcher){0});
    session_take_over(session);
    view_free(viewer->view); /* before the rules that it uses may be */
    viewer->view = NULL;
    viewer->session = NULL;
    viewer->screen.closed = true;
    if (!play_take_over(app, session, &fault))
        app_warn(app, "%s", fault.message);
}

static void skip_piece(Viewer *viewer, int way)
{
    const Game *game = session_game(viewer->session);
    viewer->paused = true;
    seek(viewer, way < 0 ? session_piece_start(viewer->session) : length_of(viewer));
    if (way > 0)
        viewer->locked = game->locked - !game_piece(game);
}

static void enqueue(Viewer *viewer, Nav nav)
{
    if (viewer->waiting_count < WAITING_MAX)
        viewer->waiting[viewer->waiting_count++] = nav;
}

static void dequeue(Viewer *viewer)
{
    Nav nav = viewer->waiting[0];
    viewer->waiting_count--;
    memmove(viewer->waiting, viewer->waiting + 1, (size_t)viewer->waiting_count * sizeof nav);
    if (nav == NAV_CHOOSE)
        take_over(viewer);
    else
        skip_piece(viewer, nav == NAV_PAGE_UP ? -1 : 1);
}

static double update(Screen *screen, App *app, double now)
{
    Viewer *viewer = (Viewer *)screen;
    if (viewer->target != NO_TARGET) {
        travel(viewer);
        pacer_set_rate(&viewer->pacer, 0, now);
        app->dirty = true;
    }
    if (viewer->target != NO_TARGET)
        return now;
    if (viewer->waiting_count > 0) {
        dequeue(viewer);
        return now;
    }
    bool playing = !viewer->paused && !at_end(viewer);
    pacer_set_rate(&viewer->pacer, playing ? ldexp(rate_of(viewer), viewer->speed) : 0, now);
    Input none[PACER_INPUTS];
    size_t count = 0;
    double deadline = app_now() + longest_work;
    while (app_now() < deadline && pacer_tick(&viewer->pacer, now, none, &count)) {
        advance(viewer);
        app->dirty = true;
    }
    const Fault *fault = view_take_fault(viewer->view);
    if (fault)
        app_warn(app, "%s", fault->message);
    return pacer_due(&viewer->pacer);
}

/* ---- Signals. */

static void press(Viewer *viewer, Button button)
{
    switch (button) {
    case BUTTON_PLAY:
        viewer->paused = !viewer->paused && !at_end(viewer);
        if (at_end(viewer))
            seek(viewer, 0);
        break;
    case BUTTON_BACK:
        viewer->paused = true;
        seek(viewer, position(viewer) - 1);
        break;
    case BUTTON_FORWARD:
        viewer->paused = true;
        if (viewer->target == NO_TARGET)
            advance(viewer);
        else
            seek(viewer, viewer->target + 1);
        break;
    case BUTTON_SLOWER:
        viewer->speed = SDL_max(viewer->speed - 1, -SPEED_RANGE);
        break;
    case BUTTON_FASTER:
        viewer->speed = SDL_min(viewer->speed + 1, SPEED_RANGE);
        break;
    case BUTTON_TAKE_OVER:
        enqueue(viewer, NAV_CHOOSE);
        break;
    default:
        viewer->screen.closed = true;
    }
}

static void skip(Viewer *viewer, int way, bool by_tick)
{
    if (by_tick)
        press(viewer, way < 0 ? BUTTON_BACK : BUTTON_FORWARD);
    else
        seek(viewer, position(viewer) + way * llround(SKIP_SECONDS * rate_of(viewer)));
}

static void key(Viewer *viewer, const Signal *signal)
{
    static const Button buttons[] = {[NAV_UP] = BUTTON_FASTER,
                                     [NAV_DOWN] = BUTTON_SLOWER,
                                     [NAV_CHOOSE] = BUTTON_TAKE_OVER,
                                     [NAV_MARK] = BUTTON_PLAY,
                                     [NAV_BACK] = BUTTON_LEAVE};
    Nav nav = signal->nav;
    if (signal->symbol == SDLK_COMMA || signal->symbol == SDLK_PERIOD)
        skip(viewer, signal->symbol == SDLK_COMMA ? -1 : 1, true);
    else if (nav == NAV_LEFT || nav == NAV_RIGHT)
        skip(viewer, nav == NAV_LEFT ? -1 : 1, viewer->paused && !signal->shift);
    else if (nav == NAV_PAGE_UP || nav == NAV_PAGE_DOWN)
        enqueue(viewer, nav);
    else if (nav == NAV_FIRST || nav == NAV_LAST)
        seek(viewer, nav == NAV_FIRST ? 0 : length_of(viewer));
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
        seek(viewer, llround(share * (double)length_of(viewer)));
    } else if (signal->nav == NAV_BACK) {
        press(viewer, BUTTON_LEAVE);
    }
    for (Button button = 0; click && left && button < BUTTON_COUNT; button++)
        if (box_has(viewer->buttons[button], signal->x, signal->y))
            press(viewer, button);
}

static void signal_viewer(Screen *screen, App *app, const Signal *signal)
{
    (void)app;
    Viewer *viewer = (Viewer *)screen;
    Fault fault;
    if (inspector_signal(&viewer->inspector, viewer->session, signal, &fault) != INSPECTOR_PASSED)
        return;
    if (signal->type == SIGNAL_PRESS || signal->type == SIGNAL_REPEAT)
        key(viewer, signal);
    else if (signal->type == SIGNAL_CLICK || signal->type == SIGNAL_POINT)
        mouse(viewer, signal);
    else if (signal->wheel)
        skip(viewer, signal->wheel > 0 ? -1 : 1, viewer->paused);
}

/* ---- Opening and closing. */

static void free_viewer(Screen *screen, App *app)
{
    (void)app;
    Viewer *viewer = (Viewer *)screen;
    if (viewer->view)
        view_free(viewer->view);
    session_free(viewer->session);
    free(viewer);
}

void viewer_show(App *app, Session *session)
{
    Viewer *viewer = calloc(1, sizeof *viewer);
    View *view = viewer ? view_new(app) : NULL;
    if (!view) {
        free(viewer);
        session_free(session);
        app_push(app, NULL);
        return;
    }
    viewer->screen = (Screen){
        .signal = signal_viewer, .update = update, .draw = viewer_draw, .free = free_viewer};
    snprintf(viewer->screen.title, sizeof viewer->screen.title, "Replay of %.140s",
             session_game(session)->rules->name);
    viewer->app = viewer->inspector.app = app;
    viewer->inspector.watching = true;
    viewer->session = session;
    viewer->view = view;
    viewer->target = NO_TARGET;
    session_watch(session, (Watcher){hear, viewer});
    reset_view(viewer);
    app_push(app, &viewer->screen);
}

bool viewer_open(App *app, const char *path, Fault *fault)
{
    Session *session = replay_read(path, fault);
    if (session)
        viewer_show(app, session);
    return session;
}

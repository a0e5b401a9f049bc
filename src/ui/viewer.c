#include "ui/viewer.h"

#include "format/replay.h"
#include "ui/fault_card.h"
#include "ui/inspector.h"
#include "ui/pacer.h"
#include "ui/play.h"
#include "ui/stamp.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { SPEED_RANGE = 3, SKIP_SECONDS = 5, NO_TARGET = -1, WAITING_MAX = 8 };

/* A stranger's scripts may be slow, so no frame waits for them longer than this. */
static const double longest_work = 0.05;

typedef enum {
    BUTTON_PLAY,
    BUTTON_BACK,
    BUTTON_FORWARD,
    BUTTON_SLOWER,
    BUTTON_FASTER,
    BUTTON_TAKE_OVER,
    BUTTON_LEAVE,
    BUTTON_COUNT,
} Button;

typedef struct {
    Screen screen;
    App *app;
    Session *session;
    View *view;
    const Ruleset *shown; /* what the view was last reset to */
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
    Box track, buttons[BUTTON_COUNT];
} Viewer;

static int64_t length_of(const Viewer *viewer)
{
    return session_tape(viewer->session)->length;
}

static bool at_end(const Viewer *viewer)
{
    return session_tick(viewer->session) >= length_of(viewer) || viewer->card.title;
}

static double rate_of(const Viewer *viewer)
{
    return session_game(viewer->session)->rules->rate;
}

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

/* ---- Drawing. */

static void draw_track(Viewer *viewer, Canvas *canvas, Box row)
{
    float em = canvas->em;
    char time[FIGURE_SIZE];
    Pen pen = {.size = 0.85F, .color = COLOR_DIM, .align = ALIGN_RIGHT, .figures = true};
    figure_time(time, (double)length_of(viewer) / rate_of(viewer));
    float width = label_width(canvas, pen, time) + em;
    draw_label(canvas, box_cut_right(&row, width), pen, time);
    pen.color = COLOR_TEXT;
    pen.align = ALIGN_LEFT;
    figure_time(time, (double)session_tick(viewer->session) / rate_of(viewer));
    draw_label(canvas, box_cut_left(&row, width), pen, time);

    viewer->track = row;
    float scale = row.w / (float)SDL_max(1, length_of(viewer));
    Box bar = box_center(row, row.w, roundf(0.3F * em));
    draw_round(canvas, bar, em, COLOR_RAISED);
    bar.w = scale * (float)session_tick(viewer->session);
    draw_round(canvas, bar, em, COLOR_ACCENT);
    int64_t differs = session_differs(viewer->session);
    if (differs >= 0)
        draw_box(canvas, (Box){row.x + scale * (float)differs, bar.y - bar.h, bar.h / 2, 3 * bar.h},
                 COLOR_BAD);
    Box knob = {bar.x + bar.w - 0.45F * em, bar.y + bar.h / 2 - 0.45F * em, 0.9F * em, 0.9F * em};
    draw_stamp(canvas, STAMP_DISC, knob, COLOR_TEXT);
}

/* Draws a button in a strip of the row, and returns the room for its face. */
static Box draw_button(Viewer *viewer, Canvas *canvas, Button button, Box strip)
{
    float em = canvas->em;
    viewer->buttons[button] = strip = box_inset(strip, 0.12F * em, 0);
    draw_round(canvas, strip, 0.4F * em, COLOR_RAISED);
    return box_inset(strip, 0.45F * em, 0.45F * em);
}

static void draw_play_button(Viewer *viewer, Canvas *canvas, Box strip)
{
    Box face = draw_button(viewer, canvas, BUTTON_PLAY, strip);
    if (viewer->paused || at_end(viewer)) {
        draw_stamp(canvas, STAMP_PLAY, face, COLOR_ACCENT);
        return;
    }
    float bar = roundf(face.h / 4);
    face = box_center(face, 3 * bar, face.h - bar / 2);
    draw_box(canvas, box_cut_left(&face, bar), COLOR_TEXT);
    draw_box(canvas, box_cut_right(&face, bar), COLOR_TEXT);
}

static void draw_buttons(Viewer *viewer, Canvas *canvas, Box row)
{
    float em = canvas->em;
    float side = 2.1F * em;
    Pen pen = {.size = 0.85F, .color = COLOR_TEXT, .align = ALIGN_CENTER};
    draw_stamp(canvas, STAMP_LEFT,
               draw_button(viewer, canvas, BUTTON_BACK, box_cut_left(&row, side)), COLOR_DIM);
    draw_play_button(viewer, canvas, box_cut_left(&row, 3 * em));
    draw_stamp(canvas, STAMP_RIGHT,
               draw_button(viewer, canvas, BUTTON_FORWARD, box_cut_left(&row, side)), COLOR_DIM);
    box_cut_left(&row, 1.2F * em);
    draw_label(canvas, draw_button(viewer, canvas, BUTTON_SLOWER, box_cut_left(&row, side)), pen,
               "−");
    draw_labelf(canvas, box_cut_left(&row, 3 * em), pen, viewer->speed < 0 ? "1/%d×" : "%d×",
                1 << abs(viewer->speed));
    draw_label(canvas, draw_button(viewer, canvas, BUTTON_FASTER, box_cut_left(&row, side)), pen,
               "+");

    draw_label(canvas, draw_button(viewer, canvas, BUTTON_LEAVE, box_cut_right(&row, 4.2F * em)),
               pen, "Close");
    pen.color = game_running(session_game(viewer->session)) ? COLOR_TEXT : COLOR_FAINT;
    draw_label(canvas, draw_button(viewer, canvas, BUTTON_TAKE_OVER, box_cut_right(&row, 11 * em)),
               pen, "Take over from here");
}

static void draw_controls(Viewer *viewer, App *app, Box box)
{
    Canvas *canvas = &app->canvas;
    float em = canvas->em;
    char inspect[NAME_SIZE];
    control_key_title(app, CONTROL_INSPECT, inspect);
    draw_box(canvas, box, COLOR_PANEL);
    draw_box(canvas, (Box){box.x, box.y, box.w, 1}, COLOR_RAISED);
    box = box_inset(box, em, 0.3F * em);
    draw_track(viewer, canvas, box_cut_top(&box, 1.6F * em));
    draw_buttons(viewer, canvas, box_cut_top(&box, 1.8F * em));
    const Hint hints[] = {{"Space", "Y", viewer->paused || at_end(viewer) ? "Play" : "Pause"},
                          {"← →", "← →", viewer->paused ? "Step" : "Seek"},
                          {"↑ ↓", "↑ ↓", "Speed"},
                          {box.w < 50 * em ? "" : "PgUp PgDn", "LB RB", "Piece"},
                          {"Enter", "A", "Take over"},
                          {inspect, inspect, "Inspect"},
                          {0}};
    draw_hints(app, box_cut_bottom(&box, 1.5F * em), ALIGN_CENTER, hints);
}

static void draw(Screen *screen, App *app)
{
    Viewer *viewer = (Viewer *)screen;
    Box area = app->canvas.bounds;
    Box controls = box_cut_bottom(&area, roundf(5.9F * app->canvas.em));
    area = inspector_area(&viewer->inspector, area);
    Layout layout = view_draw(viewer->view, session_game(viewer->session), area, "Replay");
    inspector_draw(&viewer->inspector, viewer->session, &layout);
    fault_card_draw(&viewer->card, app, area, "The replay cannot go on from here.", &(Hint){0});
    draw_controls(viewer, app, controls);
}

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
    viewer->screen =
        (Screen){.signal = signal_viewer, .update = update, .draw = draw, .free = free_viewer};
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

#include "ui/viewer/viewer.h"

#include "match/replay.h"
#include "platform/file.h"
#include "ui/draw/titles.h"
#include "ui/play/play.h"
#include "ui/viewer/private.h"
#include "ui/words/words.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* The inspector hears this many ticks at the end of a seek, to show what led up to it. */
enum { HEARD_TICKS = 600 };

/* A stranger's scripts may be slow, so no frame waits for them longer than this. */
static const double longest_work = 0.05;

static void hear(void *context, Hook hook, const Game *game, const Event *event)
{
    Viewer *viewer = context;
    if (viewer->target == NO_TARGET)
        scene_hear(&viewer->scene, hook, game, event);
    if (seat_of(game) == 0)
        journal_hear(&viewer->inspector.journal, hook, game, event);
}

static void fail(Viewer *viewer, const Fault *fault)
{
    const Source *source = fault_source(fault, viewer->match);
    fault_card_set(&viewer->card, N_("A script failed"), fault, source ? source->text : NULL);
}

/* ---- Moving through the replay. */

void viewer_advance(Viewer *viewer)
{
    Fault fault;
    if (!at_end(viewer) && !match_advance(viewer->match, &fault))
        fail(viewer, &fault);
    scene_follow(&viewer->scene, viewer->match);
    if (match_differs(viewer->match) >= 0 && !viewer->warned) {
        viewer->warned = true;
        app_warn(viewer->app, _("The game differs from the recording at tick %lld"),
                 (long long)match_differs(viewer->match));
    }
}

void viewer_seek(Viewer *viewer, int64_t tick)
{
    viewer->target = SDL_clamp(tick, 0, length_of(viewer));
    viewer->locked = INT64_MAX;
}

static bool arrived(const Viewer *viewer)
{
    const Game *game = match_game(viewer->match, 0);
    return match_tick(viewer->match) == viewer->target || viewer->card.title ||
           (game->locked > viewer->locked && game_piece(game));
}

static void travel_one_tick(Viewer *viewer)
{
    Match *match = viewer->match;
    Fault fault;
    bool heard = viewer->locked != INT64_MAX || viewer->target - match_tick(match) <= HEARD_TICKS;
    if (!heard)
        journal_cut(&viewer->inspector.journal, -1);
    if (!(heard ? match_advance(match, &fault) : match_seek(match, match_tick(match) + 1, &fault)))
        fail(viewer, &fault);
}

/* Goes on with a seek for as long as a frame can wait. */
static void travel(Viewer *viewer)
{
    Match *match = viewer->match;
    double deadline = app_now() + longest_work;
    Fault fault;
    bool back = viewer->target < match_tick(match);
    int64_t heard_from = viewer->target - HEARD_TICKS;
    if (back ||
        (viewer->locked == INT64_MAX && !viewer->card.title && heard_from > match_tick(match))) {
        viewer->card.title = NULL;
        journal_cut(&viewer->inspector.journal, -1);
        if (!match_approach(match, heard_from, &fault))
            fail(viewer, &fault);
    }
    while (!arrived(viewer) && app_now() < deadline)
        travel_one_tick(viewer);
    if (arrived(viewer))
        viewer->target = NO_TARGET;
    scene_reset(&viewer->scene, viewer->match);
}

static void take_over(Viewer *viewer)
{
    Match *match = viewer->match;
    if (!can_take_over(match)) {
        app_say(viewer->app, _("The game has ended here. Go back a little to take over."));
        return;
    }
    App *app = viewer->app;
    Fault fault;
    viewer->match = NULL;
    viewer->screen.closed = true;
    if (!play_take_over(app, match, &fault))
        app_warn(app, "%s", fault.message);
}

static void skip_piece(Viewer *viewer, int way)
{
    const Game *game = match_game(viewer->match, 0);
    viewer->paused = true;
    viewer_seek(viewer, way < 0 ? match_piece_start(viewer->match) : length_of(viewer));
    if (way > 0)
        viewer->locked = game->locked - !game_piece(game);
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
        viewer_advance(viewer);
        app->dirty = true;
    }
    const Fault *fault = scene_take_fault(&viewer->scene);
    if (fault)
        app_warn(app, "%s", fault->message);
    return pacer_due(&viewer->pacer);
}

/* ---- Opening and closing. */

static const Match *match_shown(const Screen *screen)
{
    return ((const Viewer *)screen)->match;
}

static void free_viewer(Screen *screen, App *app)
{
    (void)app;
    Viewer *viewer = (Viewer *)screen;
    scene_clear(&viewer->scene);
    inspector_clear(&viewer->inspector);
    match_free(viewer->match);
    free(viewer->text);
    free(viewer);
}

void viewer_show(App *app, Match *match, char *text)
{
    Viewer *viewer = calloc(1, sizeof *viewer);
    if (!viewer || !scene_init(&viewer->scene, app)) {
        if (viewer)
            free_viewer(&viewer->screen, app);
        match_free(match);
        free(text);
        app_push(app, NULL);
        return;
    }
    viewer->screen = (Screen){.signal = viewer_signal,
                              .update = update,
                              .draw = viewer_draw,
                              .free = free_viewer,
                              .match = match_shown};
    Titles titles = titles_of(match_ruleset(match, 0));
    snprintf(viewer->screen.title, sizeof viewer->screen.title, _("Replay of %s"), titles.rules);
    memcpy(viewer->options, titles.sets, sizeof viewer->options);
    viewer->app = viewer->inspector.app = app;
    viewer->inspector.watching = true;
    viewer->match = match;
    viewer->text = text;
    viewer->target = NO_TARGET;
    bool people[SEATS_MAX] = {0};
    for (int seat = 0; seat < match_seats(match); seat++) {
        match_watch(match, seat, (Watcher){hear, viewer});
        people[seat] = played_by_person(match, seat);
    }
    scene_cast(&viewer->scene, people);
    scene_reset(&viewer->scene, viewer->match);
    app_push(app, &viewer->screen);
}

bool viewer_open(App *app, const char *path, Fault *fault)
{
    char *text = file_read(path, REPLAY_MAX_SIZE, fault);
    Match *match = text ? replay_parse(path, text, fault) : NULL;
    if (match)
        viewer_show(app, match, text);
    else
        free(text);
    return match;
}

const char *viewer_text(const Screen *screen)
{
    return screen->signal == viewer_signal ? ((const Viewer *)screen)->text : NULL;
}

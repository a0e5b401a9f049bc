#include "ui/pages.h"
#include "ui/play_private.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static const double ending_seconds = 0.7;
static const double workshop_interval = 0.1;

static void hear(void *context, Hook hook, const Game *game, const Event *event)
{
    Play *play = context;
    Watcher view = view_watcher(play->view);
    view.hear(view.context, hook, game, event);
    workshop_hear(play->workshop, hook, game, event);
    if (play->listener.hear)
        play->listener.hear(play->listener.context, hook, game, event);
}

/* ---- From state to state */

static void send(Play *play, InputType type, Action action, double now)
{
    if (type == INPUT_RELEASE && !actions_have(play->held, action))
        return;
    play->held = type == INPUT_PRESS ? play->held | 1U << action : play->held & ~(1U << action);
    pacer_add(&play->pacer, (Input){.type = type, .action = action}, now);
}

/* The game hears no keys but while it runs, so it must not be left holding any. */
static void stop(Play *play, PlayState state, double now)
{
    pacer_set_rate(&play->pacer, 0, now);
    for (Action action = 0; action < ACTION_COUNT; action++)
        send(play, INPUT_RELEASE, action, now);
    play->state = state;
}

static void hold_on(Play *play, double now)
{
    if (play->state == PLAY_COUNTING || play->state == PLAY_RUNNING)
        stop(play, PLAY_WAITING, now);
}

void play_go(Play *play, App *app)
{
    if (play->state != PLAY_WAITING)
        return;
    const Game *game = play_game(play);
    bool counts = game->tick == 0 && game->rules->countdown > 0;
    play->state = counts ? PLAY_COUNTING : PLAY_RUNNING;
    play->until = 0;
    play->count = 0;
    app->dirty = true;
}

/* The session is somewhere else now: what was meant for the old place is dropped. */
static void jumped(Play *play, App *app)
{
    play->pacer = (Pacer){0};
    play->held = play_game(play)->keys.held;
    stop(play, play->state, app->now);
    view_reset(play->view, session_ruleset(play->round.session));
    if (play->state >= PLAY_ENDING && game_running(play_game(play)))
        play->state = PLAY_WAITING;
    app->dirty = true;
}

Plan play_plan(const Play *play)
{
    Plan plan = round_plan(&play->round);
    plan.setup.watcher = play->listener;
    return plan;
}

void play_restart(Play *play, App *app)
{
    Fault fault;
    if (round_outdated(&play->round, app)) {
        Plan plan = play_plan(play);
        if (play_open(app, &plan, &fault))
            return;
    } else if (round_restart(&play->round, app, &fault)) {
        jumped(play, app);
        play->state = PLAY_WAITING;
        play_go(play, app);
        return;
    }
    app_warn(app, "%s", fault.message);
}

static void travel(Play *play, App *app, bool back)
{
    Fault fault;
    Session *session = play->round.session;
    if (!(back ? session_can_undo(session) : session_can_redo(session))) {
        app_say(app, "Nothing to %s", back ? "undo" : "redo");
        return;
    }
    bool fine = back ? session_undo(session, &fault) : session_redo(session, &fault);
    jumped(play, app);
    app_sound(app, SOUND_HOLD, back ? -5 : 2);
    if (!fine)
        workshop_fail(play->workshop, &fault);
}

/* ---- Time */

static double count_down(Play *play, App *app, double now)
{
    const Rules *rules = play_game(play)->rules;
    if (play->until == 0)
        play->until = now + rules->countdown / rules->rate;
    int count = (int)fmax(0, ceil(play->until - now - 1e-6));
    if (count != play->count) {
        app_sound(app, SOUND_COUNTDOWN, count > 0 ? 0 : 12);
        app->dirty = true;
    }
    play->count = count;
    if (count > 0)
        return play->until - (count - 1);
    play->state = PLAY_RUNNING;
    for (Action action = ACTION_LEFT; action <= ACTION_DOWN; action++)
        if (devices_hold(&app->devices, (Control)action))
            send(play, INPUT_PRESS, action, now);
    return now;
}

static double run_ticks(Play *play, App *app, double now)
{
    Fault fault;
    Input inputs[PACER_INPUTS];
    size_t count;
    pacer_set_rate(&play->pacer, play_game(play)->rules->rate * workshop_speed(play->workshop),
                   now);
    while (game_running(play_game(play)) && pacer_tick(&play->pacer, now, inputs, &count)) {
        play->round.unsaved = app->dirty = true;
        if (!session_step(play->round.session, inputs, count, &fault)) {
            workshop_fail(play->workshop, &fault);
            break;
        }
    }
    return pacer_due(&play->pacer);
}

static void retitle(Play *play)
{
    const Game *game = play_game(play);
    const char *state = play->state == PLAY_RESULTS   ? (game->won ? "Complete - " : "Game over - ")
                        : play->state != PLAY_WAITING ? ""
                        : game->tick == 0             ? "Ready - "
                                                      : "Paused - ";
    snprintf(play->screen.title, sizeof play->screen.title, "%s%.100s", state, game->rules->name);
}

static double update(Screen *screen, App *app, double now)
{
    Play *play = (Play *)screen;
    double wake = INFINITY;
    if (workshop_update(play->workshop, play->round.session, now))
        jumped(play, app);
    const Fault *fault = view_take_fault(play->view);
    if (fault)
        workshop_fail(play->workshop, fault);
    if (play->state == PLAY_COUNTING)
        wake = count_down(play, app, now);
    if (play->state == PLAY_RUNNING)
        wake = run_ticks(play, app, now);
    if (play->state < PLAY_ENDING && play_game(play)->phase == PHASE_OVER) {
        stop(play, PLAY_ENDING, now);
        play->until = now + ending_seconds;
        play->results = (List){.count = RESULT_CHOICES};
        round_keep(&play->round, app);
    }
    if (play->state == PLAY_ENDING && now >= play->until) {
        play->state = PLAY_RESULTS;
        app->dirty = true;
    }
    retitle(play);
    screen->ticking = pacer_due(&play->pacer) < now + workshop_interval;
    return fmin(play->state == PLAY_ENDING ? play->until : wake, now + workshop_interval);
}

/* ---- Keys */

static void open_menu(Play *play, App *app)
{
    hold_on(play, app->now);
    play_menu_open(play, app);
}

/* Ctrl makes a shortcut only for a player who does not play with it. */
static bool take_shortcut(Play *play, App *app, const Signal *signal)
{
    const Bindings *bindings = &app->settings.bindings;
    for (int code = SDL_SCANCODE_LCTRL; code <= SDL_SCANCODE_RGUI; code++) {
        bool modifier = code == SDL_SCANCODE_LCTRL || code == SDL_SCANCODE_RCTRL ||
                        code == SDL_SCANCODE_LGUI || code == SDL_SCANCODE_RGUI;
        Control control = bindings_find(bindings, (Key){KEY_SCANCODE, code});
        if (modifier && control != CONTROL_NONE && devices_hold(&app->devices, control))
            return false;
    }
    if (signal->symbol == SDLK_z || signal->symbol == SDLK_y)
        travel(play, app, signal->symbol == SDLK_z && !signal->shift);
    else
        return false;
    return true;
}

static bool take_command(Play *play, App *app, const Signal *signal)
{
    bool escape = signal->nav == NAV_BACK && signal->control == CONTROL_NONE;
    if (signal->ctrl && take_shortcut(play, app, signal))
        return true;
    if (signal->control == CONTROL_MENU || escape)
        open_menu(play, app);
    else if (signal->control == CONTROL_RESTART)
        play_restart(play, app);
    else if (signal->control == CONTROL_UNDO || signal->control == CONTROL_REDO)
        travel(play, app, signal->control == CONTROL_UNDO);
    else
        return false;
    return true;
}

static void answer_results(Play *play, App *app, const Signal *signal)
{
    if (list_signal(&play->results, app, signal) != NAV_CHOOSE)
        return;
    if (play->results.selected == RESULT_AGAIN)
        play_restart(play, app);
    else if (play->results.selected == RESULT_WATCH)
        replay_page_open(app, play->round.replay);
    else
        open_menu(play, app);
}

static bool offer_to_workshop(Play *play, App *app, const Signal *signal)
{
    const Game *game = play_game(play);
    int64_t tick = game->tick;
    if (!workshop_signal(play->workshop, play->round.session, signal))
        return false;
    if (play_game(play) != game || play_game(play)->tick < tick)
        jumped(play, app);
    play->round.unsaved = play->round.unsaved || play_game(play)->tick > tick;
    return true;
}

static void take_signal(Screen *screen, App *app, const Signal *signal)
{
    Play *play = (Play *)screen;
    bool action = signal->control < CONTROL_MENU;
    bool press = signal->type == SIGNAL_PRESS;
    bool click = signal->type == SIGNAL_CLICK;
    if (offer_to_workshop(play, app, signal))
        return;
    if (signal->type == SIGNAL_AWAY)
        hold_on(play, signal->time);
    else if (signal->type == SIGNAL_RELEASE && action)
        send(play, INPUT_RELEASE, (Action)signal->control, signal->time);
    else if (press && take_command(play, app, signal))
        return;
    else if (play->state == PLAY_RESULTS)
        answer_results(play, app, signal);
    else if (click)
        open_menu(play, app);
    else if (press && play->state == PLAY_WAITING && (action || signal->nav == NAV_CHOOSE))
        play_go(play, app);
    else if (press && play->state == PLAY_RUNNING && action)
        send(play, INPUT_PRESS, (Action)signal->control, signal->time);
}

/* ---- Opening and closing */

static void free_play(Screen *screen, App *app)
{
    Play *play = (Play *)screen;
    view_free(play->view);
    workshop_free(play->workshop);
    round_close(&play->round, app);
    free(play);
}

static Play *new_play(App *app, Fault *fault)
{
    Play *play = calloc(1, sizeof *play);
    if (play) {
        play->screen =
            (Screen){.signal = take_signal, .update = update, .draw = play_draw, .free = free_play};
        play->view = view_new(app);
        play->workshop = workshop_new(app);
        if (play->view && play->workshop)
            return play;
        free_play(&play->screen, app);
    }
    fault_set(fault, "out of memory");
    return NULL;
}

bool play_open(App *app, const Plan *plan, Fault *fault)
{
    Play *play = new_play(app, fault);
    if (!play)
        return false;
    Plan heard = *plan;
    heard.setup.watcher = (Watcher){hear, play};
    play->listener = plan->setup.watcher;
    if (!round_open(&play->round, app, &heard, fault)) {
        free_play(&play->screen, app);
        return false;
    }
    jumped(play, app);
    app_replace(app, &play->screen);
    if (!plan->waits)
        play_go(play, app);
    return true;
}

bool play_take_over(App *app, Session *session, Fault *fault)
{
    Play *play = new_play(app, fault);
    if (!play) {
        session_free(session);
        return false;
    }
    session_watch(session, (Watcher){hear, play});
    round_adopt(&play->round, app, session);
    jumped(play, app);
    app_replace(app, &play->screen);
    return true;
}

#include "ui/play/private.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static const double ending_seconds = 0.7;
static const double workshop_interval = 0.1, bot_interval = 0.01;
static const double longest_work = 0.05; /* slow scripts must not keep the window from its keys */

static void hear(void *context, Hook hook, const Game *game, const Event *event)
{
    Play *play = context;
    Watcher view = view_watcher(play->view);
    view.hear(view.context, hook, game, event);
    workshop_hear(play->workshop, hook, game, event);
    if (hook == ON_PRINT || hook == ON_WARNING)
        fprintf(stderr, "%s%s\n", hook == ON_WARNING ? "warning: " : "", event->text);
}

/* ---- From state to state */

void play_send(Play *play, InputType type, Action action, double now)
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
    for (Action action = 0; action < ACTIONS_MAX; action++)
        play_send(play, INPUT_RELEASE, action, now);
    play->state = state;
}

void play_pause(Play *play, double now)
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

void play_jumped(Play *play, App *app)
{
    sitting_drop_pilot(&play->sitting);
    play->pacer = (Pacer){0};
    /* The match lets the buttons go by itself, and knows what their numbers were. */
    play->held = play_game(play)->keys.held & ((1U << ACTION_COUNT) - 1);
    stop(play, play->state, app->now);
    view_reset(play->view, match_ruleset(play->sitting.match, 0));
    if (play->state >= PLAY_ENDING && game_running(play_game(play)))
        play->state = PLAY_WAITING;
    app->dirty = true;
}

void play_restart(Play *play, App *app)
{
    Fault fault;
    if (sitting_outdated(&play->sitting, app)) {
        Launch launch = sitting_launch(&play->sitting);
        if (play_open(app, &launch, &fault))
            return;
    } else if (sitting_restart(&play->sitting, app, &fault)) {
        play_jumped(play, app);
        play->state = PLAY_WAITING;
        play_go(play, app);
        return;
    }
    app_warn(app, "%s", fault.message);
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
            play_send(play, INPUT_PRESS, action, now);
    return now;
}

/* False if the game must wait: while the bot thinks, or because it has given up. */
static bool ask_bot(Play *play, App *app, BotInputs *inputs)
{
    Fault fault;
    BotStatus status = sitting_ask_bot(&play->sitting, inputs, &fault);
    if (status == BOT_RESIGNED || status == BOT_FAULT) {
        app_warn(app, "Stopped: %s", fault.message);
        sitting_drop_pilot(&play->sitting);
        play_pause(play, app->now);
    }
    return status == BOT_READY;
}

static double run_ticks(Play *play, App *app, double now)
{
    Pacer *pacer = &play->pacer;
    bool bot = play->sitting.bot.name;
    double deadline = app_now() + longest_work;
    pacer_set_rate(pacer, play_game(play)->rules->rate * workshop_speed(play->workshop), now);
    while (now >= pacer_due(pacer) && game_running(play_game(play)) && app_now() < deadline) {
        Fault fault;
        BotInputs moves = {0};
        Input keys[PACER_INPUTS];
        size_t count = 0;
        if (bot && !ask_bot(play, app, &moves))
            return now + bot_interval;
        pacer_tick(pacer, now, keys, &count);
        play->sitting.unsaved = app->dirty = true;
        Inputs inputs = bot ? (Inputs){moves.list, moves.count} : (Inputs){keys, count};
        if (!match_step(play->sitting.match, &inputs, &fault))
            workshop_fail(play->workshop, &fault);
    }
    return pacer_due(pacer);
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

/* The player did not ask for this jump, so the keys that were waiting for a tick still count. */
static void reloaded(Play *play, App *app, const Keymap *old, double now)
{
    Pacer before = play->pacer;
    play_jumped(play, app);
    for (const Input *input = before.inputs; input < before.inputs + before.count; input++) {
        Control control = keymap_translate(old, &app->keymap, (Control)input->action);
        if (control != CONTROL_NONE)
            play_send(play, input->type, (Action)control, now);
    }
}

static Ruleset *load_again(void *context, Fault *fault)
{
    return sitting_load_again(&((Play *)context)->sitting, fault);
}

static double update(Screen *screen, App *app, double now)
{
    Play *play = (Play *)screen;
    double wake = INFINITY;
    Keymap keymap = app->keymap;
    if (workshop_update(play->workshop, play->sitting.match, now))
        reloaded(play, app, &keymap, now);
    const Fault *fault = view_take_fault(play->view);
    if (fault)
        workshop_fail(play->workshop, fault);
    if (play->state == PLAY_COUNTING)
        wake = count_down(play, app, now);
    if (play->state == PLAY_RUNNING)
        wake = run_ticks(play, app, now);
    if (play->state < PLAY_ENDING && play_game(play)->phase == PHASE_OVER) {
        sitting_drop_pilot(&play->sitting); /* or an outside bot would think on */
        stop(play, PLAY_ENDING, now);
        play->until = now + ending_seconds;
        play->results = (List){.count = RESULT_CHOICES};
        sitting_keep(&play->sitting, app);
    }
    if (play->state == PLAY_ENDING && now >= play->until) {
        play->state = PLAY_RESULTS;
        app->dirty = true;
    }
    retitle(play);
    screen->ticking = !play->sitting.bot.name && pacer_due(&play->pacer) < now + workshop_interval;
    return fmin(play->state == PLAY_ENDING ? play->until : wake, now + workshop_interval);
}

/* ---- Opening and closing */

static void free_play(Screen *screen, App *app)
{
    Play *play = (Play *)screen;
    view_free(play->view);
    workshop_free(play->workshop);
    sitting_close(&play->sitting, app);
    free(play);
}

static Play *new_play(App *app, Fault *fault)
{
    Play *play = calloc(1, sizeof *play);
    if (play) {
        play->screen =
            (Screen){.signal = play_signal, .update = update, .draw = play_draw, .free = free_play};
        play->view = view_new(app);
        play->workshop = workshop_new(app, load_again, play);
        if (play->view && play->workshop)
            return play;
        free_play(&play->screen, app);
    }
    fault_set(fault, "out of memory");
    return NULL;
}

bool play_open(App *app, const Launch *launch, Fault *fault)
{
    Play *play = new_play(app, fault);
    if (!play)
        return false;
    Launch heard = *launch;
    heard.setup.watcher = (Watcher){hear, play};
    if (!sitting_open(&play->sitting, app, &heard, fault)) {
        free_play(&play->screen, app);
        return false;
    }
    view_reset(play->view, play->sitting.ruleset);
    app_use_rules(app, ruleset_rules(play->sitting.ruleset));
    app_replace(app, &play->screen);
    if (!launch->waits)
        play_go(play, app);
    return true;
}

bool play_take_over(App *app, Match *match, Fault *fault)
{
    Play *play = new_play(app, fault);
    if (!play) {
        match_free(match);
        return false;
    }
    match_watch(match, 0, (Watcher){hear, play});
    if (!sitting_adopt(&play->sitting, app, match, fault)) {
        free_play(&play->screen, app);
        return false;
    }
    app_use_rules(app, play_game(play)->rules);
    play_jumped(play, app);
    app_replace(app, &play->screen);
    return true;
}

#include "ui/play/private.h"

#include "match/replay.h"
#include "ui/words/words.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const double ending_seconds = 0.7, break_seconds = 3, resume_seconds = 3;
static const double workshop_interval = 0.1, bot_interval = 0.01, chase_interval = 0.005;
static const double longest_work = 0.05; /* slow scripts must not keep the window from its keys */
static const double hurry = 8;           /* the speed while people only wait for the result */

static void hear(void *context, Hook hook, const Game *game, const Event *event)
{
    Play *play = context;
    scene_hear(&play->scene, hook, game, event);
    workshop_hear(play->workshop, hook, game, event);
    if (hook == ON_PRINT || hook == ON_WARNING)
        fprintf(stderr, "%s%s\n", hook == ON_WARNING ? "warning: " : "", event->text);
}

/* ---- From state to state */

void play_send(Play *play, int player, InputType type, Action action, double now)
{
    Actions *held = &play->held[player];
    if (type == INPUT_RELEASE && !actions_have(*held, action))
        return;
    *held = type == INPUT_PRESS ? *held | 1U << action : *held & ~(1U << action);
    pacer_add(&play->pacers[player], (Input){.type = type, .action = action}, now);
}

static void set_rate(Play *play, double rate, double now)
{
    for (int player = 0; player < PLAYERS_MAX; player++)
        pacer_set_rate(&play->pacers[player], rate, now);
}

/* The game hears no keys but while it runs, so it must not be left holding any. */
static void stop(Play *play, PlayState state, double now)
{
    set_rate(play, 0, now);
    for (int player = 0; player < PLAYERS_MAX; player++)
        for (Action action = 0; action < ACTIONS_MAX; action++)
            play_send(play, player, INPUT_RELEASE, action, now);
    play->state = state;
}

/* Whether a person plays against the clock, or against others. */
static bool is_timed(const Play *play)
{
    const Rules *rules = play_game(play)->rules;
    return play->sitting.lineup.people > 0 && (rules->race || rules->countdown > 0);
}

/* In seconds. Two people get one after any pause, since only one of them ends it. */
static double countdown_of(const Play *play)
{
    const Rules *rules = play_game(play)->rules;
    if (play_begun(play))
        return is_timed(play) || play->sitting.lineup.people > 1 ? resume_seconds : 0;
    return rules->countdown / rules->rate;
}

static void count_in(Play *play, App *app)
{
    play->state = countdown_of(play) > 0 ? PLAY_COUNTING : PLAY_RUNNING;
    play->until = 0;
    play->count = 0;
    play->veiled = false;
    app->dirty = true;
}

void play_pause(Play *play, double now)
{
    if (play->state == PLAY_COUNTING || play->state == PLAY_RUNNING) {
        stop(play, PLAY_WAITING, now);
        play->veiled = is_timed(play) && play_begun(play);
    }
    if (play->state == PLAY_BETWEEN)
        play->until = INFINITY;
}

void play_go(Play *play, App *app)
{
    if (play->state == PLAY_BETWEEN)
        play_restart(play, app);
    else if (play->state == PLAY_WAITING)
        count_in(play, app);
}

void play_jumped(Play *play, App *app)
{
    Sitting *sitting = &play->sitting;
    lineup_forget(&sitting->lineup);
    memset(play->pacers, 0, sizeof play->pacers);
    /* The match lets the buttons go by itself, and knows what their numbers were. */
    for (int player = 0; player < sitting->lineup.people; player++)
        play->held[player] = match_game(sitting->match, sitting->lineup.seats[player])->keys.held &
                             ((1U << ACTION_COUNT) - 1);
    stop(play, play->state, app->now);
    play->veiled = false;
    scene_reset(&play->scene, sitting->match);
    if (play->state >= PLAY_ENDING && !sitting_over(sitting))
        play->state = PLAY_WAITING;
    app->dirty = true;
}

void play_restart(Play *play, App *app)
{
    Fault fault;
    if (sitting_outdated(&play->sitting, app)) {
        Launch launch = sitting_launch(&play->sitting);
        launch.series = sitting_sequel(&play->sitting);
        sitting_give_up(&play->sitting, app);
        if (play_open(app, &launch, &fault))
            return;
    } else if (sitting_restart(&play->sitting, app, &fault)) {
        play_jumped(play, app);
        count_in(play, app);
        return;
    }
    app_warn(app, "%s", fault.message);
    play_pause(play, app->now);
}

/* ---- Time */

/* In a match the others play on, and the seat is left to gravity. */
static void report_bot(Play *play, App *app, const Fault *fault)
{
    if (play->sitting.lineup.count > 1) {
        app_warn(app, _("A bot has stopped playing: %s"), fault->message);
        return;
    }
    app_warn(app, _("Stopped: %s"), fault->message);
    lineup_forget(&play->sitting.lineup);
    play_pause(play, app->now);
}

/* The bots think while the frame is drawn. */
static void ask_bots(Play *play, App *app)
{
    Fault fault;
    if (!lineup_ask(&play->sitting.lineup, play->sitting.match, &fault))
        report_bot(play, app, &fault);
}

static double count_down(Play *play, App *app, double now)
{
    if (play->until == 0) {
        play->until = now + countdown_of(play);
        ask_bots(play, app);
    }
    int count = (int)fmax(0, ceil(play->until - now - 1e-6));
    if (count != play->count) {
        app_sound(app, SOUND_COUNTDOWN, count > 0 ? 0 : 12);
        app->dirty = true;
    }
    play->count = count;
    if (count > 0)
        return play->until - (count - 1);
    play->state = PLAY_RUNNING;
    for (int player = 0; player < PLAYERS_MAX; player++)
        for (Action action = ACTION_LEFT; action <= ACTION_DOWN; action++)
            if (devices_hold(&app->devices, player, (Control)action))
                play_send(play, player, INPUT_PRESS, action, now);
    return now;
}

/* False if the match must wait: while it has only bots and they think, or as one gives up. */
static bool run_tick(Play *play, App *app, double now)
{
    Fault fault;
    Sitting *sitting = &play->sitting;
    Inputs inputs[SEATS_MAX] = {0};
    BotStatus status = lineup_poll(&sitting->lineup, sitting->match, inputs, &fault);
    if (status == BOT_RESIGNED || status == BOT_FAULT)
        report_bot(play, app, &fault);
    if (status != BOT_READY)
        return false;
    Input keys[PLAYERS_MAX][PACER_INPUTS];
    for (int player = 0; player < PLAYERS_MAX; player++) {
        size_t count = 0;
        int seat = sitting->lineup.seats[player];
        pacer_tick(&play->pacers[player], now, keys[player], &count);
        if (player < sitting->lineup.people && game_running(match_game(sitting->match, seat)))
            inputs[seat] = (Inputs){keys[player], count};
    }
    sitting->unsaved = app->dirty = true;
    if (match_step(sitting->match, inputs, &fault))
        ask_bots(play, app);
    else
        workshop_fail(play->workshop, &fault);
    return true;
}

static double run_ticks(Play *play, App *app, double now)
{
    const Sitting *sitting = &play->sitting;
    double deadline = app_now() + longest_work;
    double speed = workshop_speed(play->workshop) * (sitting_drags(sitting) ? hurry : 1);
    set_rate(play, play_game(play)->rules->rate * speed, now);
    while (now >= pacer_due(play->pacers) && app_now() < deadline) {
        if (!match_running(sitting->match) || sitting_over(sitting))
            break;
        if (!run_tick(play, app, now))
            return now + bot_interval;
    }
    return pacer_due(play->pacers);
}

/* From the end of a round to its results, or to the next round. */
static void wind_up(Play *play, App *app, double now)
{
    Sitting *sitting = &play->sitting;
    if (play->state < PLAY_ENDING && sitting_over(sitting)) {
        lineup_forget(&sitting->lineup); /* or an outside bot would think on */
        stop(play, PLAY_ENDING, now);
        play->until = now + ending_seconds;
        play->results =
            (List){.count = sitting->lineup.count > 1 ? RESULT_RECORDS : RESULT_CHOICES};
        sitting_keep(sitting, app);
    } else if (play->state == PLAY_ENDING && now >= play->until) {
        Series score = sitting_score(sitting);
        play->state = series_over(&score) ? PLAY_RESULTS : PLAY_BETWEEN;
        play->until = app->top == &play->screen ? now + break_seconds : INFINITY;
        app->dirty = true;
    } else if (play->state == PLAY_BETWEEN && now >= play->until &&
               workshop_speed(play->workshop) > 0) {
        play_restart(play, app);
    }
}

static void retitle(Play *play)
{
    const Game *game = play_game(play);
    char verdict[LABEL_SIZE], name[LABEL_SIZE];
    const char *state = play->state == PLAY_WAITING
                            ? (play_begun(play) ? _("Paused") : C_("title", "Ready"))
                        : play->state < PLAY_BETWEEN     ? ""
                        : play->sitting.lineup.count > 1 ? play_verdict(verdict, play)
                        : game->won                      ? _("Complete")
                                                         : _("Game over");
    snprintf(play->screen.title, sizeof play->screen.title, "%.56s%s%.100s", state,
             *state ? " - " : "", title_of_rules(name, game->rules->name));
}

/* ---- Live reload */

static Ruleset *load_again(void *context, int seat, Fault *fault)
{
    return sitting_load_again(&((Play *)context)->sitting, seat, fault);
}

/* With no people the keys are still those of the first seat, for the pages that show them. */
static void use_rules(void *context, int seat, const Rules *rules)
{
    Play *play = context;
    const Lineup *lineup = &play->sitting.lineup;
    int player = seat == lineup->seats[0] ? 0 : lineup_player(lineup, seat);
    if (player != NOBODY)
        app_use_rules(play->scene.app, player, rules);
}

/* The players did not ask for a reload, so the keys that were waiting for a tick still count. */
static void look_for_reload(Play *play, App *app, double now)
{
    Keymap keymaps[PLAYERS_MAX];
    Pacer pacers[PLAYERS_MAX];
    for (int player = 0; player < PLAYERS_MAX; player++)
        keymaps[player] = *devices_keymap(&app->devices, player);
    if (!workshop_update(play->workshop, play->sitting.match, now))
        return;
    memcpy(pacers, play->pacers, sizeof pacers);
    play_jumped(play, app);
    for (int player = 0; player < PLAYERS_MAX; player++) {
        for (size_t i = 0; i < pacers[player].count; i++) {
            const Input *input = &pacers[player].inputs[i];
            Control control = keymap_translate(
                &keymaps[player], devices_keymap(&app->devices, player), (Control)input->action);
            if (control != CONTROL_NONE)
                play_send(play, player, input->type, (Action)control, now);
        }
    }
}

static double update(Screen *screen, App *app, double now)
{
    Play *play = (Play *)screen;
    double wake = INFINITY;
    look_for_reload(play, app, now);
    const Fault *fault = scene_take_fault(&play->scene);
    if (fault)
        workshop_fail(play->workshop, fault);
    if (play->state == PLAY_COUNTING)
        wake = count_down(play, app, now);
    if (play->state == PLAY_RUNNING)
        wake = run_ticks(play, app, now);
    wind_up(play, app, now);
    if (!sitting_follow(&play->sitting, app))
        wake = fmin(wake, now + chase_interval);
    retitle(play);
    screen->ticking =
        play->sitting.lineup.people > 0 && pacer_due(play->pacers) < now + workshop_interval;
    return fmin(play->state == PLAY_ENDING ? fmin(play->until, wake) : wake,
                now + workshop_interval);
}

/* ---- Opening and closing */

static void free_play(Screen *screen, App *app)
{
    Play *play = (Play *)screen;
    scene_clear(&play->scene);
    workshop_free(play->workshop);
    sitting_close(&play->sitting, app);
    free(play);
}

static Play *new_play(App *app, Fault *fault)
{
    Play *play = calloc(1, sizeof *play);
    if (play) {
        play->screen = (Screen){.signal = play_signal,
                                .update = update,
                                .draw = play_draw,
                                .free = free_play,
                                .match = play_match};
        play->workshop = workshop_new(app, (Host){load_again, use_rules, play});
        if (scene_init(&play->scene, app) && play->workshop)
            return play;
        free_play(&play->screen, app);
    }
    fault_set(fault, "out of memory");
    return NULL;
}

static void hand_out_keys(Play *play, App *app)
{
    const Lineup *lineup = &play->sitting.lineup;
    app_seat_pair(app, lineup->people > 1);
    for (int seat = 0; seat < lineup->count; seat++)
        use_rules(play, seat, ruleset_rules(match_ruleset(play->sitting.match, seat)));
}

/* Gives the people their keys, and the screen the window. */
static void show(Play *play, App *app)
{
    const Lineup *lineup = &play->sitting.lineup;
    bool people[SEATS_MAX] = {0};
    for (int player = 0; player < lineup->people; player++)
        people[lineup->seats[player]] = true;
    hand_out_keys(play, app);
    scene_cast(&play->scene, people);
    scene_reset(&play->scene, play->sitting.match);
    app_close_above(app, play->sitting.host);
    app_push(app, &play->screen);
}

const Match *play_match(const Screen *screen)
{
    return ((const Play *)screen)->sitting.match;
}

PlayStatus play_status(const Screen *screen)
{
    const Play *play = (const Play *)screen;
    if (screen->signal != play_signal)
        return (PlayStatus){0};
    return (PlayStatus){play->sitting.lineup.people > 0 && play->state <= PLAY_ENDING,
                        workshop_inspects(play->workshop), workshop_fault(play->workshop)};
}

void play_secure(Screen *screen, App *app)
{
    if (screen->signal == play_signal)
        sitting_secure(&((Play *)screen)->sitting, app);
}

bool play_restack(Screen *screen, App *app, const char *stack)
{
    Play *play = (Play *)screen;
    if (screen->signal != play_signal || !sitting_restack(&play->sitting, stack))
        return false;
    workshop_ask_reload(play->workshop);
    look_for_reload(play, app, app->now);
    return true;
}

void play_return(Screen *screen, App *app)
{
    app_close_above(app, screen);
    hand_out_keys((Play *)screen, app);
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
    show(play, app);
    if (launch->rivals > 0 && !ruleset_has(play->sitting.rulesets[0], ON_RECEIVE))
        app_say(app, _("Under these rules each seat plays by itself. Add +versus or +race."));
    if (!launch->waits)
        play_go(play, app);
    return true;
}

static bool adopt(App *app, Match *match, const Bookmark *game, Fault *fault)
{
    Play *play = new_play(app, fault);
    if (!play) {
        match_free(match);
        return false;
    }
    for (int seat = 0; seat < match_seats(match); seat++)
        match_watch(match, seat, (Watcher){hear, play});
    if (!sitting_adopt(&play->sitting, app, match, game, fault)) {
        free_play(&play->screen, app);
        return false;
    }
    show(play, app);
    play_jumped(play, app);
    return true;
}

bool play_take_over(App *app, Match *match, Fault *fault)
{
    return adopt(app, match, NULL, fault);
}

bool play_continue(App *app, const Bookmark *game, Fault *fault)
{
    char *path = storage_path(FOLDER_REPLAYS, game->replay, fault);
    Match *match = path ? replay_read(path, fault) : NULL;
    bool open = match && match_seek(match, match_tape(match, 0)->length, fault) &&
                (can_take_over(match) || fault_at(fault, path, 0, _("this game has ended")));
    free(path);
    if (!open)
        match_free(match);
    return open && adopt(app, match, game, fault);
}

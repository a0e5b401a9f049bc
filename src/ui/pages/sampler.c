#include "ui/pages/sampler.h"

#include "ui/input/pacer.h"
#include "ui/view/effects.h"
#include "ui/view/well.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static const char stack[] = "J.........\nJJJ....SSL\nZZOO..SSLL\n";
static const double slide_seconds = 1.1;

struct Sampler {
    App *app;
    int player;
    const Rules *rules;
    bool loaded;
    Settings settings; /* as they were then */
    Ruleset *ruleset;  /* these two are NULL if it failed */
    Game *game;

    bool in_hand;
    Actions held;
    Pacer pacer;
    Well well;
    Effects effects;
    Drawing nothing;
};

Sampler *sampler_new(App *app, int player, const Rules *rules)
{
    Sampler *sampler = calloc(1, sizeof *sampler);
    if (sampler) {
        sampler->app = app;
        sampler->player = player;
        sampler->rules = rules;
    }
    return sampler;
}

static void unload(Sampler *sampler)
{
    well_reset(&sampler->well, NULL);
    ruleset_end(sampler->game);
    ruleset_free(sampler->ruleset);
    sampler->game = NULL;
}

void sampler_free(Sampler *sampler)
{
    if (sampler)
        unload(sampler);
    free(sampler);
}

static void hear(void *context, Hook hook, const Game *game, const Event *event)
{
    Sampler *sampler = context;
    if (sampler->in_hand)
        effects_hear(&sampler->effects, sampler->app, hook, game, event);
}

static void start(Sampler *sampler)
{
    Fault fault;
    Setup setup = {.board = stack, .queue = "T", .watcher = {hear, sampler}};
    ruleset_end(sampler->game);
    sampler->game = sampler->ruleset ? ruleset_start(sampler->ruleset, &setup, &fault) : NULL;
    sampler->held = 0;
    sampler->pacer = (Pacer){0};
    sampler->app->dirty = true;
}

/* What the rules in play have, for the player's own handling to go over. */
static void describe(const Rules *rules, char *out, size_t size)
{
    const Handling *handling = &rules->handling;
    Speed drop = handling->soft_drop.ticks ? handling->soft_drop : (Speed){20, 1};
    snprintf(out, size,
             "handling={das=%.17g,arr=%.17g,cut=%d,guard=%d,soft_drop='%d/%dG',exact=%s}",
             handling->das, handling->arr, handling->cut, handling->guard, drop.rows, drop.ticks,
             handling->exact ? "true" : "false");
}

static void load(Sampler *sampler)
{
    Fault fault;
    Preferences own;
    char rate[NAME_SIZE], base[4 * NAME_SIZE];
    const char *sets[] = {rate, base, "board.height=12", "gravity=0G", [4 + HANDLING_COUNT] = NULL};
    snprintf(rate, sizeof rate, "rate=%.17g", sampler->rules->rate);
    describe(sampler->rules, base, sizeof base);
    settings_preferences(&sampler->app->settings, sampler->player, &own);
    for (int i = 0; own.list[i]; i++)
        sets[4 + i] = own.list[i];

    unload(sampler);
    sampler->loaded = true;
    sampler->settings = sampler->app->settings;
    sampler->ruleset = ruleset_load(&(Recipe){.stack = "srs-plus", .sets = sets}, &fault);
    if (!sampler->ruleset)
        app_warn(sampler->app, "%s", fault.message);
    well_reset(&sampler->well, sampler->ruleset);
    start(sampler);
}

static void hold(Sampler *sampler, Actions held, double time)
{
    for (Action action = 0; action < ACTION_COUNT; action++) {
        InputType type = actions_have(held, action) ? INPUT_PRESS : INPUT_RELEASE;
        if (actions_have(held ^ sampler->held, action))
            pacer_add(&sampler->pacer, (Input){type, .action = action}, time);
    }
    sampler->held = held;
}

void sampler_hand_over(Sampler *sampler, bool in_hand)
{
    sampler->in_hand = in_hand;
    start(sampler);
}

bool sampler_in_hand(const Sampler *sampler)
{
    return sampler->in_hand;
}

bool sampler_signal(Sampler *sampler, const Signal *signal)
{
    const App *app = sampler->app;
    Control control = keymap_find(sampler->player ? &app->pair[1] : &app->keymap, signal->key);
    if (control >= CONTROL_BUTTON || (signal->nav == NAV_BACK && signal->key.type == KEY_SCANCODE))
        return false;
    if (signal->type == SIGNAL_PRESS)
        hold(sampler, sampler->held | 1U << control, signal->time);
    else if (signal->type == SIGNAL_RELEASE)
        hold(sampler, sampler->held & ~(1U << control), signal->time);
    return true;
}

static void step(Sampler *sampler, const Input *inputs, size_t count)
{
    Game *game = sampler->game;
    int column = game->piece.x;
    game_step(game, inputs, count);
    sampler->app->dirty |= sampler->in_hand || game->piece.x != column;
    if (!game_running(game))
        start(sampler);
}

double sampler_update(Sampler *sampler, double now, bool shows)
{
    if (!sampler->loaded || !settings_same_handling(&sampler->settings, &sampler->app->settings))
        load(sampler);
    if (!sampler->game)
        return INFINITY;
    double rate = sampler->game->rules->rate;
    pacer_set_rate(&sampler->pacer, sampler->in_hand || shows ? rate : 0, now);
    if (!sampler->in_hand) {
        int slide = (int)fmod((double)sampler->game->tick / rate / slide_seconds, 2);
        hold(sampler, 1U << (slide ? ACTION_RIGHT : ACTION_LEFT), now);
    }
    Input inputs[PACER_INPUTS];
    size_t count;
    while (sampler->game && pacer_tick(&sampler->pacer, now, inputs, &count))
        step(sampler, inputs, count);
    return sampler->pacer.rate > 0 || !sampler->in_hand ? pacer_due(&sampler->pacer) : now;
}

void sampler_draw(Sampler *sampler, Box box)
{
    App *app = sampler->app;
    if (!sampler->game)
        return;
    const Rules *rules = sampler->game->rules;
    Layout layout = {.sky = well_sky(rules)};
    float rows = (float)(rules->height + layout.sky), rim = 0.6F * app->canvas.em;
    if (sampler->in_hand)
        draw_frame(&app->canvas, box, fmaxf(1, roundf(rim / 6)), COLOR_ACCENT);
    box = box_inset(box, rim, rim);
    layout.cell = floorf(fminf(box.w / (float)rules->width, box.h / rows));
    layout.well = box_center(box, layout.cell * (float)rules->width, layout.cell * rows);
    box_cut_top(&layout.well, layout.cell * (float)layout.sky);
    well_draw(&sampler->well, app, sampler->game, &sampler->nothing, &layout);
    effects_draw(&sampler->effects, app, rules, &layout);
}

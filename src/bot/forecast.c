#include "bot/forecast.h"

#include "core/edit.h"

enum { ROUNDS_MAX = 64 };

void forecast_init(Forecast *forecast, const Ruleset *ruleset)
{
    const Rules *rules = ruleset_rules(ruleset);
    *forecast = (Forecast){
        .ruleset = ruleset,
        .safe_rows = rules->height,
        .hears_locks = ruleset_has(ruleset, ON_LOCK) || ruleset_has(ruleset, HOOK_CLEAR),
        .hears_clears = ruleset_has(ruleset, ON_CLEAR),
    };
    for (const Kind *kind = rules->kinds; kind < rules->kinds + rules->kind_count; kind++)
        if (kind->spawn.y + kind->shapes[0].bottom < forecast->safe_rows)
            forecast->safe_rows = kind->spawn.y + kind->shapes[0].bottom;
}

void forecast_reset(Forecast *forecast)
{
    game_free(forecast->game);
    script_free(forecast->script);
    forecast->game = NULL;
    forecast->script = NULL;
}

static bool ask_script(void *context, Hook hook, Game *game, Event *event)
{
    Forecast *forecast = context;
    const Policy *policy = script_policy(forecast->script);
    if (!policy->hooks[hook](policy->context, hook, game, event))
        forecast->whole.hooks[hook] = forecast->moving.hooks[hook] = NULL;
    return true;
}

/* Past the preview, expects the worst. */
static bool guess_piece(void *context, Hook hook, Game *game, Event *event)
{
    (void)hook;
    (void)event;
    Forecast *forecast = context;
    for (int kind = game->rules->kind_count - 1; game->queue.count == 0; kind--) {
        Piece piece = rules_spawn(game->rules, kind);
        forecast->guessed = !piece_fits(game->rules, &game->board, &piece, 0, 0);
        if (forecast->guessed || kind == 0)
            game_enqueue(game, kind);
    }
    return true;
}

static bool stop(void *context, Hook hook, Game *game, Event *event)
{
    (void)context;
    (void)hook;
    (void)event;
    game_finish(game, true, "");
    return true;
}

static void choose_hooks(Forecast *forecast)
{
    static const Hook after_fixing[] = {HOOK_SPIN,        HOOK_CLEAR, HOOK_SETTLE,
                                        HOOK_CREDIT,      HOOK_SCORE, HOOK_ENTRY_DELAY,
                                        HOOK_CLEAR_DELAY, ON_CLEAR,   ON_OVER};
    forecast->whole = (Policy){.context = forecast, .fault = &forecast->fault};
    for (Hook hook = 0; hook < HOOK_COUNT; hook++)
        if (ruleset_has(forecast->ruleset, hook))
            forecast->whole.hooks[hook] = ask_script;
    forecast->whole.hooks[HOOK_ALARM] = NULL;
    forecast->whole.hooks[HOOK_DEAL] = guess_piece;

    forecast->moving = forecast->whole;
    for (size_t i = 0; i < sizeof after_fixing / sizeof *after_fixing; i++)
        forecast->moving.hooks[after_fixing[i]] = NULL;
    forecast->moving.hooks[ON_LOCK] = stop;
}

bool forecast_open(Forecast *forecast, const Game *game, Fault *fault)
{
    if (forecast->game)
        return true;
    forecast_reset(forecast);
    forecast->script = script_new(forecast->ruleset, fault);
    if (!forecast->script)
        return false;
    choose_hooks(forecast);
    forecast->game = game_new(game->rules, &forecast->whole);
    if (!forecast->game)
        return fault_set(fault, "out of memory");
    game_start(forecast->game,
               &(Setup){.untimed = game->untimed}); /* for on.start to set things up */
    return true;
}

void forecast_copy(Game *to, const Game *from)
{
    game_copy(to, from);
    if (to->queue.count > (unsigned)to->rules->preview)
        to->queue.count = (unsigned)to->rules->preview;
}

static bool fills_a_row(const Board *board, const Shape *shape, int left, int bottom)
{
    for (int i = 0; i < shape->height; i++)
        if ((board->rows[bottom + i] | (Row)shape->rows[i] << left) == board->full)
            return true;
    return false;
}

bool forecast_needed(const Forecast *forecast, const Game *game, Placement at)
{
    const Shape *shape = placement_shape(game->rules, at);
    int bottom = at.y + shape->bottom;
    if (bottom + shape->height > forecast->safe_rows || game->board.top > forecast->safe_rows)
        return true;
    return forecast->hears_locks ||
           (forecast->hears_clears && fills_a_row(&game->board, shape, at.x + shape->left, bottom));
}

Fate forecast_fate(Forecast *forecast, const Game *game, bool hold, const Piece *piece)
{
    Game *copy = forecast->game;
    forecast_copy(copy, game);
    copy->untimed = true;
    copy->gravity = (Speed){0, 1};
    copy->keys.held = 0;
    forecast->guessed = false;

    Input inputs[] = {{INPUT_PRESS, .action = ACTION_HOLD},
                      {INPUT_RELEASE, .action = ACTION_HOLD},
                      {INPUT_PLACE, .piece = *piece}};
    game_step(copy, hold ? inputs : inputs + 2, hold ? 3 : 1);
    for (int round = 0; round < ROUNDS_MAX && game_running(copy) && copy->wake; round++) {
        copy->wake = copy->tick + 1;
        game_step(copy, NULL, 0);
    }
    if (!game_running(copy))
        return copy->won ? FATE_SAFE : forecast->guessed ? FATE_RISKY : FATE_LOST;
    bool cramped = game_piece(copy) && !piece_fits(copy->rules, &copy->board, &copy->piece, 0, 0);
    return cramped ? FATE_RISKY : FATE_SAFE;
}

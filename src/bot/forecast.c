#include "bot/forecast.h"

#include "core/edit.h"

#include <stdlib.h>

enum { ROUNDS_MAX = 64, DELAY_MAX_TICKS = 1024 };

bool forecast_init(Forecast *forecast, const Ruleset *ruleset)
{
    const Rules *rules = ruleset_rules(ruleset);
    const Sources *sources = ruleset_recipe(ruleset)->sources;
    *forecast = (Forecast){
        .safe_rows = rules->height,
        .wary = rules->resizable || sources_mention(sources, "lose") ||
                sources_mention(sources, "set") || sources_mention(sources, "insert_row"),
        .copy = game_new(rules, &forecast->policy),
        .reflexes = reflexes_new(),
    };
    for (const Kind *kind = rules->kinds; kind < rules->kinds + rules->kind_count; kind++)
        if (kind->spawn.y + kind->shapes[0].bottom < forecast->safe_rows)
            forecast->safe_rows = kind->spawn.y + kind->shapes[0].bottom;
    return forecast->copy && forecast->reflexes;
}

void forecast_clear(Forecast *forecast)
{
    game_free(forecast->copy);
    free(forecast->reflexes);
}

static bool ask_script(void *context, Hook hook, Game *game, Event *event)
{
    Forecast *forecast = context;
    const Policy *asking = forecast->asking;
    if (game->locked >= forecast->stop)
        return true;
    if (forecast->recalls ? !reflexes_ask(forecast->reflexes, hook, game, event)
                          : !asking->hooks[hook](asking->context, hook, game, event))
        forecast->policy.hooks[hook] = NULL;
    else if (hook == HOOK_ALLOW && !event->number)
        forecast->refused |= 1U << event->action;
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
        forecast->guessed =
            !game->rules->kinds[kind].spare && !piece_fits(game->rules, &game->board, &piece, 0, 0);
        if (forecast->guessed || kind == 0)
            game_enqueue(game, kind);
    }
    return true;
}

static bool stop_here(void *context, Hook hook, Game *game, Event *event)
{
    (void)context, (void)hook, (void)event;
    game_finish(game, true, "");
    return true;
}

static void begin(Forecast *forecast, Game *game, int64_t stop)
{
    forecast->asking = question_open(game, PER_TICK);
    forecast->recalls = false;
    forecast->stop = stop;
    forecast->guessed = false;
    forecast->policy = (Policy){.context = forecast, .fault = &forecast->fault};
    for (Hook hook = 0; hook < HOOK_COUNT; hook++)
        forecast->policy.hooks[hook] = forecast->asking->hooks[hook] ? ask_script : NULL;
    forecast->policy.hooks[HOOK_DEAL] = guess_piece;
}

void forecast_open(Forecast *forecast, Game *game)
{
    begin(forecast, game, INT64_MAX);
}

void forecast_moves(Forecast *forecast, Game *game)
{
    begin(forecast, game, game->locked + 1);
    forecast->policy.hooks[HOOK_SPIN] = NULL;
    forecast->policy.hooks[ON_LOCK] = stop_here;
}

void forecast_recall(Forecast *forecast, Game *game)
{
    forecast->recalls = true;
    reflexes_follow(forecast->reflexes, game, forecast->asking);
}

void forecast_copy(Game *to, const Game *from)
{
    game_copy(to, from);
    if (to->queue.count > (unsigned)to->rules->preview)
        to->queue.count = (unsigned)to->rules->preview;
}

bool forecast_entry(Forecast *forecast, Game *game, Game *coming)
{
    if (game_next(game, 0) == NO_KIND)
        return false;
    Game *copy = forecast->copy;
    forecast_moves(forecast, game);
    forecast_copy(copy, game);
    for (int ticks = 0; ticks < DELAY_MAX_TICKS && game_running(copy) && !game_piece(copy); ticks++)
        game_step(copy, NULL, 0);
    question_close(game);
    if (!game_piece(copy))
        return false;

    game_copy(coming, copy);
    coming->policy = game->policy;
    coming->owner = game->owner;
    int fallen = rules_spawn(copy->rules, copy->piece.kind).y - copy->piece.y;
    if (fallen > 0 && piece_fits(copy->rules, &copy->board, &copy->piece, 0, fallen)) {
        piece_move(&coming->piece, 0, fallen);
        coming->resting = false;
    }
    return true;
}

Game *forecast_untimed(Forecast *forecast, const Game *game)
{
    Game *copy = forecast->copy;
    forecast_copy(copy, game);
    copy->untimed = true;
    copy->gravity = (Speed){0, 1};
    copy->keys.held = 0;
    return copy;
}

bool forecast_tap(Forecast *forecast, Game *copy, Action key)
{
    Input inputs[] = {{INPUT_PRESS, .action = key}, {INPUT_RELEASE, .action = key}};
    forecast->refused = 0;
    game_step(copy, inputs, 2);
    return !actions_have(forecast->refused, key);
}

Fate forecast_fate(Forecast *forecast, Game *game, bool hold, const Piece *piece)
{
    forecast_open(forecast, game);
    forecast_recall(forecast, game);
    Game *copy = forecast_untimed(forecast, game);

    Input inputs[] = {{INPUT_PRESS, .action = ACTION_HOLD},
                      {INPUT_RELEASE, .action = ACTION_HOLD},
                      {INPUT_PLACE, .piece = *piece}};
    game_step(copy, hold ? inputs : inputs + 2, hold ? 3 : 1);
    for (int round = 0; round < ROUNDS_MAX && game_running(copy) && copy->wake; round++) {
        copy->wake = copy->tick + 1;
        game_step(copy, NULL, 0);
    }
    question_close(game);
    if (!game_running(copy))
        return copy->won ? FATE_SAFE : forecast->guessed ? FATE_RISKY : FATE_LOST;
    bool cramped = game_piece(copy) && !piece_fits(copy->rules, &copy->board, &copy->piece, 0, 0);
    return cramped ? FATE_RISKY : FATE_SAFE;
}

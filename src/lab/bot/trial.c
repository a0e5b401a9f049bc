#include "lab/bot/trial.h"

#include "core/edit.h"

enum { ROUNDS_MAX = 64 };

void trial_init(Trial *trial, const Ruleset *ruleset)
{
    const Rules *rules = ruleset_rules(ruleset);
    *trial = (Trial){
        .ruleset = ruleset,
        .safe_rows = rules->height,
        .hears_locks = ruleset_has(ruleset, ON_LOCK) || ruleset_has(ruleset, HOOK_CLEAR),
        .hears_clears = ruleset_has(ruleset, ON_CLEAR),
    };
    for (const Kind *kind = rules->kinds; kind < rules->kinds + rules->kind_count; kind++)
        if (kind->spawn.y + kind->shapes[0].bottom < trial->safe_rows)
            trial->safe_rows = kind->spawn.y + kind->shapes[0].bottom;
}

void trial_reset(Trial *trial)
{
    game_free(trial->game);
    script_free(trial->script);
    trial->game = NULL;
    trial->script = NULL;
}

static bool ask_script(void *context, Hook hook, Game *game, Event *event)
{
    Trial *trial = context;
    const Policy *policy = script_policy(trial->script);
    if (!policy->hooks[hook](policy->context, hook, game, event))
        trial->whole.hooks[hook] = trial->moving.hooks[hook] = NULL;
    return true;
}

/* Past the preview, expects the worst. */
static bool guess_piece(void *context, Hook hook, Game *game, Event *event)
{
    (void)hook;
    (void)event;
    Trial *trial = context;
    for (int kind = game->rules->kind_count - 1; game->queue.count == 0; kind--) {
        Piece piece = rules_spawn(game->rules, kind);
        trial->guessed = !piece_fits(game->rules, &game->board, &piece, 0, 0);
        if (trial->guessed || kind == 0)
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

static void choose_hooks(Trial *trial)
{
    static const Hook after_fixing[] = {HOOK_SPIN,        HOOK_CLEAR, HOOK_SETTLE,
                                        HOOK_CREDIT,      HOOK_SCORE, HOOK_ENTRY_DELAY,
                                        HOOK_CLEAR_DELAY, ON_CLEAR,   ON_OVER};
    trial->whole = (Policy){.context = trial, .fault = &trial->fault};
    for (Hook hook = 0; hook < HOOK_COUNT; hook++)
        if (ruleset_has(trial->ruleset, hook))
            trial->whole.hooks[hook] = ask_script;
    trial->whole.hooks[HOOK_ALARM] = NULL;
    trial->whole.hooks[HOOK_DEAL] = guess_piece;

    trial->moving = trial->whole;
    for (size_t i = 0; i < sizeof after_fixing / sizeof *after_fixing; i++)
        trial->moving.hooks[after_fixing[i]] = NULL;
    trial->moving.hooks[ON_LOCK] = stop;
}

bool trial_open(Trial *trial, const Game *game, Fault *fault)
{
    if (trial->game)
        return true;
    trial_reset(trial);
    trial->script = script_new(trial->ruleset, fault);
    if (!trial->script)
        return false;
    choose_hooks(trial);
    trial->game = game_new(game->rules, &trial->whole);
    if (!trial->game)
        return fault_set(fault, "out of memory");
    game_start(trial->game, &(Setup){.untimed = game->untimed}); /* for on.start to set things up */
    return true;
}

void trial_copy(Game *to, const Game *from)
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

bool trial_needed(const Trial *trial, const Game *game, const Piece *piece)
{
    const Shape *shape = piece_shape(game->rules, piece);
    int bottom = piece->y + shape->bottom;
    if (bottom + shape->height > trial->safe_rows || game->board.top > trial->safe_rows)
        return true;
    return trial->hears_locks ||
           (trial->hears_clears && fills_a_row(&game->board, shape, piece->x + shape->left, bottom));
}

Fate trial_fate(Trial *trial, const Game *game, bool hold, const Piece *piece)
{
    Game *copy = trial->game;
    trial_copy(copy, game);
    copy->untimed = true;
    copy->gravity = (Speed){0, 1};
    copy->keys.held = 0;
    trial->guessed = false;

    Input inputs[] = {{INPUT_PRESS, .action = ACTION_HOLD},
                      {INPUT_RELEASE, .action = ACTION_HOLD},
                      {INPUT_PLACE, .piece = *piece}};
    game_step(copy, hold ? inputs : inputs + 2, hold ? 3 : 1);
    for (int round = 0; round < ROUNDS_MAX && game_running(copy) && copy->wake; round++) {
        copy->wake = copy->tick + 1;
        game_step(copy, NULL, 0);
    }
    if (!game_running(copy))
        return copy->won ? FATE_SAFE : trial->guessed ? FATE_RISKY : FATE_LOST;
    bool cramped = game_piece(copy) && !piece_fits(copy->rules, &copy->board, &copy->piece, 0, 0);
    return cramped ? FATE_RISKY : FATE_SAFE;
}

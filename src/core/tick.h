/* Private to the core: the steps that a tick is made of. */
#ifndef MINO_CORE_TICK_H
#define MINO_CORE_TICK_H

#include "core/game.h"

/* A game that is over or has failed never starts again. */
static inline void tick_set_phase(Game *game, Phase phase)
{
    if (game_running(game))
        game->phase = phase;
}

/* True if there is such a hook and it answered. */
static inline bool tick_ask(Game *game, Hook hook, Event *event)
{
    const Policy *policy = game->policy;
    if (!policy->hooks[hook] || game->phase == PHASE_FAULT)
        return false;
    if (policy->hooks[hook](policy->context, hook, game, event))
        return true;
    game->phase = PHASE_FAULT;
    return false;
}

static inline void tick_show(const Game *game, Hook hook, const Event *event)
{
    if (game->watcher.hear && game->phase != PHASE_FAULT)
        game->watcher.hear(game->watcher.context, hook, game, event);
}

/* Tells the listeners, and then the watcher. */
static inline void tick_tell(Game *game, Hook hook, Event *event)
{
    tick_ask(game, hook, event);
    tick_show(game, hook, event);
}

/* The piece or the board has changed. */
static inline void tick_touch(Game *game)
{
    game->resting = game_piece(game) && !piece_fits(game->rules, &game->board, &game->piece, 0, -1);
    game->pending.blocked = 0;
}

/* game.c: for rules that are resizable. */
Rules *tick_own_rules(Game *game);

/* tick.c: the first carries out all that is pending, and all that follows from that. */
void tick_follow_up(Game *game);
void tick_make_room(Game *game);

/* keys.c */
bool tick_allows(Game *game, Action action, bool held);
void tick_act(Game *game, Action action, bool acts);
void tick_press(Game *game, Action action, Actions also_held, double now);
void tick_repeat_shift(Game *game, double now);
void tick_repeat_drop(Game *game);

/* move.c: each needs a piece in play. */
void tick_motion(Game *game, Motion motion, Cause cause);
bool tick_shift(Game *game, Action direction);
void tick_turn(Game *game, Action turn);
int tick_fall(Game *game, int rows, Cause cause);
void tick_step_down(Game *game, int rows, Cause cause);
bool tick_gravity(Game *game); /* false if no row was due */
void tick_retime(Game *game);

/* spawn.c */
void tick_deal(Game *game, unsigned count);
void tick_spawn(Game *game);
void tick_hold(Game *game);

/* lock.c */
void tick_top_out(Game *game, Danger danger);
void tick_lock(Game *game, bool forced);
void tick_end_clear(Game *game);

/* resume.c: in this order. The last comes after the first piece has appeared. */
void tick_resume_stack(Game *game, const Game *old);
void tick_resume_position(Game *game, const Game *old);
void tick_resume_piece(Game *game, const Game *old);

#endif

/* What a press does, and what a held key goes on doing. */
#include "core/tick.h"

static Actions unmuted(const Game *game, Actions held)
{
    Actions muted = 0;
    for (Actions rest = held; rest; rest &= rest - 1)
        muted |= game->rules->handling.mutes[__builtin_ctz(rest)];
    return held & ~muted;
}

/* A kept charge is one counter that both directions share. */
static void set_charge(Game *game, Action direction, double charge)
{
    game->keys.charge[direction] = charge;
    if (game->rules->handling.keep_charge)
        game->keys.charge[action_opposite(direction)] = charge;
}

static bool shift(Game *game, Action direction)
{
    bool moved = tick_shift(game, direction);
    if (!moved && game->rules->handling.wall_charge)
        set_charge(game, direction, game->pace.das);
    return moved;
}

static void press_direction(Game *game, Action direction, bool acts)
{
    game->keys.latest = direction;
    game->keys.counted[direction] = (double)game->tick;
    if (acts || !game->rules->handling.keep_charge)
        set_charge(game, direction, 0);
    if (acts)
        shift(game, direction);
}

static void press_down(Game *game, bool acts)
{
    game->keys.dropping = true;
    game->keys.drop_from = game->tick + game->rules->soft_drop.wait;
    game->keys.drop_count = 0;
    game->pending.blocked &= ~(1U << CAUSE_DOWN);
    if (acts && game->rules->soft_drop.tap)
        tick_step_down(game, 1, CAUSE_DOWN);
}

static void hard_drop(Game *game)
{
    if (game->tick < game->keys.guard_until)
        return;
    tick_fall(game, BOARD_MAX_ROWS, CAUSE_DROP);
    if (game->pending.board) /* a listener has written to the board, perhaps under the piece */
        tick_make_room(game);
    game->piece = game_ghost(game);
    tick_lock(game, false);
}

bool tick_allows(Game *game, Action action, bool held)
{
    if (!game->policy->hooks[HOOK_ALLOW])
        return true;
    Event event = {.action = action, .number = held};
    return !tick_ask(game, HOOK_ALLOW, &event) || event.number;
}

/* The key counts, but does nothing just now unless it `acts`. */
void tick_act(Game *game, Action action, bool acts)
{
    if (action == ACTION_LEFT || action == ACTION_RIGHT)
        press_direction(game, action, acts);
    else if (action == ACTION_DOWN)
        press_down(game, acts);
    else if (!acts || action >= ACTION_COUNT)
        return;
    else if (action == ACTION_DROP)
        hard_drop(game);
    else if (action == ACTION_SONIC)
        tick_fall(game, BOARD_MAX_ROWS, CAUSE_SONIC);
    else if (action == ACTION_HOLD)
        tick_hold(game);
    else
        tick_turn(game, action);
}

void tick_press(Game *game, Action action, Actions also_held, double now)
{
    bool allowed = tick_allows(game, action, false);
    if (allowed)
        tick_tell(game, ON_PRESS, &(Event){.action = action});
    if (game->policy->hooks[ON_PRESS] || game->policy->hooks[HOOK_ALLOW])
        tick_follow_up(game);
    Actions live = unmuted(game, game->keys.held | also_held);
    tick_act(game, action, allowed && game_piece(game) && actions_have(live, action));
    if (action == ACTION_LEFT || action == ACTION_RIGHT)
        game->keys.counted[action] = now;
}

/* What the hook does in being asked comes first, and may leave nothing to repeat on. */
static bool may_repeat(Game *game, Action action)
{
    if (!game->policy->hooks[HOOK_ALLOW])
        return true;
    int64_t spawns = game->spawns;
    bool allowed = tick_allows(game, action, true);
    tick_follow_up(game);
    return allowed && game_piece(game) && game->spawns == spawns;
}

/* Counts this tick's time up to `now`. Returns how long ago that filled the charge, or 0. */
static double charge(Game *game, Action direction, double now)
{
    Keys *keys = &game->keys;
    double start = (double)(game->tick - 1);
    double gained = now - (keys->counted[direction] > start ? keys->counted[direction] : start);
    double lacking = game->pace.das - keys->charge[direction];
    if (gained <= 0)
        return 0;
    keys->counted[direction] = now;
    if (lacking <= 0)
        return 0;
    double over = gained > lacking ? gained - lacking : 0;
    set_charge(game, direction, keys->charge[direction] + gained - over);
    return over;
}

/* The latest direction held repeats. The other charges too, so that it goes on where it left off.
 */
void tick_repeat_shift(Game *game, double now)
{
    Actions live = unmuted(game, game->keys.held);
    const Handling *handling = &game->rules->handling;
    const Keys *keys = &game->keys;
    Action direction =
        actions_have(live, keys->latest) ? keys->latest : action_opposite(keys->latest);
    if (!actions_have(live, direction) || (handling->keep_charge && !game_piece(game)))
        return;
    double over = charge(game, direction, now);
    if (!handling->keep_charge && actions_have(live, action_opposite(direction)))
        charge(game, action_opposite(direction), now);

    if (!game_piece(game) || keys->charge[direction] < game->pace.das ||
        game->tick < keys->cut_until)
        return;
    double arr = game->pace.arr;
    int due = arr > 0 ? 1 + (int)(over / arr) : game->board.width;
    set_charge(game, direction, game->pace.das + (arr > 0 ? over - due * arr : 0));
    int64_t spawns = game->spawns;
    for (; due > 0; due--) {
        if (!game_piece(game) || game->spawns != spawns || !may_repeat(game, direction) ||
            !shift(game, direction))
            break;
        tick_follow_up(game);
    }
}

void tick_repeat_drop(Game *game)
{
    Keys *keys = &game->keys;
    if (!actions_have(unmuted(game, keys->held), ACTION_DOWN)) {
        keys->dropping &= game->rules->soft_drop.carry && actions_have(keys->held, ACTION_DOWN);
        return;
    }
    Speed speed = game->pace.soft_drop;
    if (!game_piece(game) || game->tick < keys->drop_from + (speed.ticks > 0))
        return;
    int rows = speed_rows(speed, &keys->drop_count);
    if (rows > 0 && may_repeat(game, ACTION_DOWN))
        tick_step_down(game, rows, CAUSE_DOWN);
    tick_follow_up(game);
}

/* Moving the live piece, and telling the lock policy and then the listeners. */
#include "core/tick.h"

void tick_motion(Game *game, Motion motion, Cause cause)
{
    if (!game->untimed)
        tick_ask(game, HOOK_LOCK_POLICY, &(Event){.motion = motion, .cause = cause});
}

bool tick_shift(Game *game, Action direction)
{
    int columns = direction == ACTION_LEFT ? -game->rules->step : game->rules->step;
    int side = direction == ACTION_LEFT ? -1 : 1;
    for (int dx = columns; dx != 0; dx -= side)
        if (!piece_fits(game->rules, &game->board, &game->piece, dx, 0))
            return false;
    piece_move(&game->piece, columns, 0);
    tick_touch(game);
    tick_motion(game, MOTION_SHIFT, CAUSE_NONE);
    tick_tell(game, ON_SHIFT, &(Event){.piece = game->piece, .number = columns});
    return true;
}

bool game_turn(Game *game, Piece *piece, Action turn, KickTrace *trace)
{
    int from = piece->orientation;
    Event event = {.piece = *piece, .action = turn, .from = from, .trace = trace};
    Piece *turned = &event.piece;
    event.number = turned->orientation = (uint8_t)orientation_after(from, turn);

    if (game->policy->hooks[HOOK_TURN]) {
        if (!tick_ask(game, HOOK_TURN, &event) || !event.number || !game_fits(game, turned, 0, 0))
            return false;
    } else {
        const Kicks *kicks = &game->rules->kinds[piece->kind].kicks[from][turned->orientation];
        const Shape *shape = piece_shape(game->rules, turned);
        int kick = shape_kick(shape, &game->board, piece->x, piece->y, kicks, trace);
        if (kick < 0)
            return false;
        piece_move(turned, kicks->offsets[kick].x, kicks->offsets[kick].y);
    }
    turned->turned = 1;
    turned->kick = (Point){(int16_t)(turned->x - piece->x), (int16_t)(turned->y - piece->y)};
    *piece = *turned;
    return true;
}

void tick_turn(Game *game, Action turn)
{
    int from = game->piece.orientation;
    game->last_turn.tried.count = 0;
    game->last_turn.fitted = false;
    if (!game_turn(game, &game->piece, turn, &game->last_turn))
        return;
    tick_touch(game);
    tick_motion(game, MOTION_TURN, CAUSE_NONE);
    Event event = {game->piece, .number = game->piece.orientation, .action = turn, .from = from};
    tick_tell(game, ON_TURN, &event);
}

int tick_fall(Game *game, int rows, Cause cause)
{
    Piece *piece = &game->piece;
    rows = shape_drop(piece_shape(game->rules, piece), &game->board, piece->x, piece->y, rows);
    if (rows == 0)
        return 0;
    piece_move(piece, 0, -rows);
    tick_touch(game);
    if (cause == CAUSE_DOWN) {
        game->soft += rows;
        game->pending.dropped += rows;
    } else if (cause == CAUSE_DROP) {
        game->hard += rows;
    }
    if (cause != CAUSE_DROP)
        tick_motion(game, MOTION_FALL, cause);
    tick_tell(game, ON_FALL, &(Event){.piece = *piece, .number = rows, .cause = cause});
    return rows;
}

/* Only a step that cannot start is blocked: landing part of the way down is just landing. */
void tick_step_down(Game *game, int rows, Cause cause)
{
    if (rows <= 0 || game->pending.blocked >> cause & 1 || tick_fall(game, rows, cause) > 0)
        return;
    game->pending.blocked |= 1U << cause;
    tick_motion(game, MOTION_BLOCKED, cause);
}

bool tick_gravity(Game *game)
{
    int rows = speed_rows(game->gravity, &game->fall_count);
    if (rows == 0)
        return false;
    if (!game->rules->soft_drop.adds)
        rows -= game->pending.dropped;
    tick_step_down(game, rows, CAUSE_GRAVITY);
    return true;
}

static Speed ask_speed(Game *game, Hook hook, Speed otherwise)
{
    if (!game->policy->hooks[hook])
        return otherwise;
    Event event = {0};
    return tick_ask(game, hook, &event) ? (Speed){(int)event.number, event.more} : otherwise;
}

static int ask_delay(Game *game, Hook hook, int otherwise)
{
    return ask_speed(game, hook, (Speed){otherwise, 0}).rows;
}

Speed game_ask_gravity(Game *game)
{
    return ask_speed(game, HOOK_GRAVITY, game->rules->gravity);
}

int game_ask_lock_delay(Game *game)
{
    return ask_delay(game, HOOK_LOCK_DELAY, game->rules->lock_delay);
}

/* The piece keeps its part of the way to the next row. */
void tick_retime(Game *game)
{
    game->pending.retime = false;
    if (game->untimed)
        return;
    Speed gravity = game_ask_gravity(game);
    if (game->fall_count < 0) /* a wait, which keeps its length */
        game->fall_count = game->fall_count / game->gravity.rows * gravity.rows;
    else if (game->gravity.ticks > 0)
        game->fall_count = game->fall_count * gravity.ticks / game->gravity.ticks;
    game->gravity = gravity;
    game->timer.delay = game_ask_lock_delay(game);
    if (game->policy->hooks[HOOK_HANDLING_DAS])
        game->pace.das = ask_delay(game, HOOK_HANDLING_DAS, (int)game->pace.das);
    if (game->policy->hooks[HOOK_HANDLING_ARR])
        game->pace.arr = ask_delay(game, HOOK_HANDLING_ARR, (int)game->pace.arr);
    game->pace.soft_drop = ask_speed(game, HOOK_HANDLING_SOFT_DROP, game->pace.soft_drop);
}

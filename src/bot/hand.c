#include "bot/hand.h"

#include "core/digest.h"

#include <math.h>

/* Lateness is geometric: a stroke that has not come yet is as likely to in each tick. Its variance
 * is lag * (lag + 1). */
Hand hand_new(double interval, double jitter)
{
    double lag = sqrt(0.25 + jitter * jitter) - 0.5;
    return (Hand){.interval = interval, .lag = lag, .errs = lag > 0, .stroke = NO_STROKE};
}

static int64_t lateness(const Hand *hand, const Game *game, InputType type)
{
    if (!hand->errs)
        return (int64_t)(hand->lag + 0.5);
    uint64_t own = digest_number(random_stream(game->seed, STREAM_BOT).state, (uint64_t)game->seat);
    Random random = {digest_number(own + type, (uint64_t)game->tick)};
    int64_t ticks = 0;
    while ((double)(random_next(&random) >> 11) * 0x1p-53 < hand->lag / (hand->lag + 1))
        ticks++;
    return ticks;
}

static Actions kept_keys(const Hand *hand, const Game *game)
{
    return game_piece(game) ? hand->stroke.kept & SIDES : hand->stroke.kept;
}

Action hand_side(const Hand *hand, const Game *game)
{
    Actions side = game_piece(game) ? kept_keys(hand, game) : 0;
    return side ? (Action)__builtin_ctz(side) : NO_KEY;
}

static bool is_blocked(const Hand *hand, const Game *game)
{
    int step = game->rules->step;
    int columns = actions_have(hand->down, ACTION_LEFT) ? -step : step;
    return !piece_fits(game->rules, &game->board, &game->piece, columns, 0);
}

static bool stroke_done(const Hand *hand, const Game *game)
{
    switch (hand->stroke.until) {
    case UNTIL_SHIFT:
        return game->piece.x != hand->column || is_blocked(hand, game);
    case UNTIL_WALL:
        return is_blocked(hand, game);
    case UNTIL_REST:
        return game->resting;
    case UNTIL_ENTRY:
        return game_piece(game);
    default:
        return hand->stroke.until == UNTIL_NOW;
    }
}

bool hand_ready(const Hand *hand, const Game *game)
{
    bool free = (double)(game->tick + 1) >= hand->free_at;
    return !hand->due && (free || !game_piece(game) || kept_keys(hand, game)) &&
           stroke_done(hand, game);
}

int64_t hand_rests_until(const Hand *hand)
{
    bool rests = !hand->due && !hand->down && !hand->stroke.kept && hand->stroke.until == UNTIL_NOW;
    return rests ? (int64_t)ceil(hand->free_at) - 1 : 0;
}

static void release_all_but(Hand *hand, Actions kept, BotInputs *inputs)
{
    for (Actions rest = hand->down & ~kept; rest; rest &= rest - 1)
        inputs->list[inputs->count++] =
            (Input){INPUT_RELEASE, .action = (Action)__builtin_ctz(rest)};
    hand->down &= kept;
}

void hand_let_go(Hand *hand, BotInputs *inputs)
{
    release_all_but(hand, 0, inputs);
    hand->stroke = (Stroke){.key = hand->stroke.key};
}

static void end_stroke(Hand *hand, const Game *game, BotInputs *inputs)
{
    bool lingers = hand->errs && game->tick + 1 < hand->lifts;
    release_all_but(hand, lingers ? SIDES : kept_keys(hand, game), inputs);
    hand->stroke.until = UNTIL_NOW;
}

static void strike(Hand *hand, const Game *game, BotInputs *inputs)
{
    Stroke stroke = hand->stroke;
    hand->due = hand->lifts = 0;
    release_all_but(hand, kept_keys(hand, game), inputs);
    if (stroke.key == NO_KEY)
        return;
    inputs->list[inputs->count++] = (Input){INPUT_PRESS, .action = stroke.key};
    hand->down |= 1U << stroke.key;
    if (stroke.until != UNTIL_NOW)
        return;
    if (hand->errs && actions_have(SIDES & ~stroke.kept, stroke.key))
        hand->lifts = game->tick + 1 + lateness(hand, game, INPUT_RELEASE);
    end_stroke(hand, game, inputs);
}

void hand_go_on(Hand *hand, const Game *game, BotInputs *inputs)
{
    if (hand->due && game->tick + 1 >= hand->due)
        strike(hand, game, inputs);
    else if (hand->due && game->tick + 1 == hand->lifts)
        release_all_but(hand, 0, inputs);
    else if (!hand->due && stroke_done(hand, game))
        end_stroke(hand, game, inputs);
}

/* The part of a tick that a press had to wait is made up, so the rate is right on average. */
static void schedule_press(Hand *hand, const Game *game)
{
    double now = (double)(game->tick + 1);
    double start = now - hand->free_at < 1 ? hand->free_at : now;
    int64_t late = lateness(hand, game, INPUT_PRESS);
    hand->due = (int64_t)ceil(start) + late;
    hand->free_at = start + hand->interval + ((double)late - hand->lag);
}

void hand_begin(Hand *hand, const Game *game, Stroke stroke, BotInputs *inputs)
{
    end_stroke(hand, game, inputs);
    hand->stroke = stroke;
    hand->column = game->piece.x;
    hand->due = game->tick + 1;
    if (stroke.key != NO_KEY)
        schedule_press(hand, game);
    else if (hand->down & ~stroke.kept)
        hand->due += lateness(hand, game, INPUT_RELEASE);
    if (hand->due == game->tick + 1)
        strike(hand, game, inputs);
}

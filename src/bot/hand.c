#include "bot/hand.h"

static bool stroke_done(Stroke stroke, const Game *game)
{
    const Rules *rules = game->rules;
    int columns = stroke.key == ACTION_LEFT ? -rules->step : rules->step;
    switch (stroke.until) {
    case UNTIL_WALL:
        return !piece_fits(rules, &game->board, &game->piece, columns, 0);
    case UNTIL_REST:
        return game->resting;
    default:
        return stroke.until == UNTIL_NOW;
    }
}

bool hand_ready(const Hand *hand, const Game *game)
{
    return (double)(game->tick + 1) >= hand->free_at && stroke_done(hand->stroke, game);
}

void hand_let_go(Hand *hand, BotInputs *inputs)
{
    if (hand->stroke.key != NO_KEY)
        inputs->list[inputs->count++] = (Input){INPUT_RELEASE, .action = hand->stroke.key};
    hand->stroke = NO_STROKE;
}

void hand_go_on(Hand *hand, const Game *game, BotInputs *inputs)
{
    if (stroke_done(hand->stroke, game))
        hand_let_go(hand, inputs);
}

void hand_begin(Hand *hand, const Game *game, Stroke stroke, BotInputs *inputs)
{
    hand_let_go(hand, inputs);
    hand->stroke = stroke;
    if (stroke.key == NO_KEY)
        return;
    inputs->list[inputs->count++] = (Input){INPUT_PRESS, .action = stroke.key};
    if (stroke.until == UNTIL_NOW)
        hand_let_go(hand, inputs);

    /* The part of a tick that a press had to wait is made up, so the rate is right on average. */
    double now = (double)(game->tick + 1);
    hand->free_at = (now - hand->free_at < 1 ? hand->free_at : now) + hand->interval;
}

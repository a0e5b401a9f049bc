#include "bot/player.h"

#include "bot/planner.h"
#include "core/digest.h"

#include <math.h>
#include <string.h>

struct Player {
    Survey *survey;
    Planner *planner;
    Hand hand;
    Stroke unfinished; /* the hand's, before the last player_play */
    double reaction;   /* in ticks */
    int64_t locked;    /* the game's count when the piece in play was first seen */
    int next_step;
    Strokes strokes;
};

Player *player_new(Survey *survey, const BotOptions *options)
{
    Player *player = calloc(1, sizeof *player);
    if (!player || !(player->planner = planner_new(survey))) {
        free(player);
        return NULL;
    }
    double rate = ruleset_rules(survey->ruleset)->rate;
    player->survey = survey;
    player->hand.interval = fmax(rate / options->hands, 1);
    player->reaction = floor(options->reaction * rate + 0.5);
    player_restart(player);
    return player;
}

void player_free(Player *player)
{
    if (player)
        planner_free(player->planner);
    free(player);
}

void player_restart(Player *player)
{
    planner_restart(player->planner);
    player->locked = -1;
    player->hand.free_at = 0;
    player->hand.stroke = NO_STROKE;
}

void player_withdraw(Player *player)
{
    player->hand.stroke = (Stroke){player->unfinished.key, UNTIL_NOW}; /* that key is still down */
    player->strokes.count = 0;
}

double hesitation(const Game *game)
{
    uint64_t draw =
        digest_number(digest_number(game->seed, (uint64_t)game->seat), (uint64_t)game->locked);
    return (double)(draw >> 11) * 0x1p-53;
}

static bool on_course(const Player *player, const Game *game)
{
    return player->next_step < player->strokes.count && survey_stands(player->survey, game) &&
           memcmp(&player->strokes.steps[player->next_step].piece, &game->piece, sizeof(Piece)) ==
               0;
}

static BotStatus plan(Player *player, Game *game, Fault *fault)
{
    Survey *survey = player->survey;
    if (!survey_stands(survey, game)) {
        BotStatus status = survey_take(survey, game, fault);
        if (status != BOT_READY)
            return status;
        survey_keep(survey, game);
    }
    player->next_step = 0;
    return planner_plan(player->planner, game, &player->hand, &player->strokes, fault) ? BOT_READY
                                                                                       : BOT_FAULT;
}

static BotStatus press(Player *player, Game *game, BotInputs *inputs, Fault *fault)
{
    Hand *hand = &player->hand;
    if (player->locked != game->locked) {
        player->locked = game->locked;
        player->strokes.count = 0;
        hand_let_go(hand, inputs);
        hand->free_at = fmax(hand->free_at, (double)game->spawned + player->reaction);
        hand->free_at += game->seats > 1 ? hand->interval * hesitation(game) : 0;
    }
    if (!hand_ready(hand, game)) {
        hand_go_on(hand, game, inputs);
    } else if (survey_holds_blindly(player->survey, game)) {
        hand_begin(hand, game, (Stroke){ACTION_HOLD, UNTIL_NOW}, inputs);
    } else if (inputs->count == 0) { /* else the plan would not know that a key is being let go */
        BotStatus status = on_course(player, game) ? BOT_READY : plan(player, game, fault);
        if (status != BOT_READY)
            return status;
        hand_begin(hand, game, player->strokes.steps[player->next_step++].stroke, inputs);
    }
    return BOT_READY;
}

BotStatus player_play(Player *player, Game *game, BotInputs *inputs, Fault *fault)
{
    player->unfinished = player->hand.stroke;
    if (game_piece(game))
        return press(player, game, inputs, fault);
    hand_let_go(&player->hand, inputs);
    return BOT_READY;
}

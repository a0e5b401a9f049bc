#include "bot/player.h"

#include "bot/planner.h"
#include "core/digest.h"

#include <math.h>
#include <string.h>

struct Player {
    Survey *survey;
    Planner *planner;
    Game *coming; /* between pieces: see forecast_entry */
    Hand hand;
    Actions was_down; /* before the last player_play */
    double reaction;  /* in ticks */

    int64_t locked;    /* the game's count, as last seen, */
    int64_t locked_at; /* and the tick in which it was first */
    bool appeared;     /* the piece after that has */
    bool foreseen;     /* it was rated before then */
    Piece piece;       /* the last that was seen in play */
    int next_step;
    Strokes strokes;
};

Player *player_new(Survey *survey, const BotOptions *options)
{
    const Rules *rules = ruleset_rules(survey->ruleset);
    Player *player = calloc(1, sizeof *player);
    if (!player || !(player->planner = planner_new(survey)) ||
        !(player->coming = game_new(rules, NULL))) {
        player_free(player);
        return NULL;
    }
    player->survey = survey;
    player->hand = hand_new(fmax(rules->rate / options->hands, 1), options->jitter * rules->rate);
    player->reaction = floor(options->reaction * rules->rate + 0.5);
    player_restart(player);
    return player;
}

void player_free(Player *player)
{
    if (!player)
        return;
    planner_free(player->planner);
    game_free(player->coming);
    free(player);
}

static void give_up(Player *player, Actions down)
{
    player->hand.down = down;
    player->hand.stroke = NO_STROKE;
    player->hand.due = player->hand.lifts = 0;
    player->strokes.count = 0;
}

void player_restart(Player *player)
{
    planner_restart(player->planner);
    give_up(player, 0);
    player->hand.free_at = 0;
    player->locked = -1;
}

void player_withdraw(Player *player)
{
    give_up(player, player->was_down);
}

double hesitation(const Game *game)
{
    uint64_t draw =
        digest_number(digest_number(game->seed, (uint64_t)game->seat), (uint64_t)game->locked);
    return (double)(draw >> 11) * 0x1p-53;
}

/* Noticing */

/* No press comes until a reaction after this tick. */
static void react(Player *player, double tick)
{
    Hand *hand = &player->hand;
    hand->free_at = fmax(hand->free_at, tick + player->reaction - hand->lag);
}

/* The piece became the one to play in this tick. */
static void take_up_piece(Player *player, const Game *game, int64_t tick)
{
    react(player, (double)tick);
    player->hand.free_at += game->seats > 1 ? player->hand.interval * hesitation(game) : 0;
}

/* Whether a hand that errs has the piece in another column or orientation than a step of its plan.
 * That it has fallen more or less is no surprise. */
static bool is_astray(const Player *player, int step)
{
    if (!player->hand.errs || step < 0 || step >= player->strokes.count)
        return false;
    const Intent *meant = &player->strokes.steps[step];
    return !meant->early && (meant->piece.x != player->piece.x ||
                             meant->piece.orientation != player->piece.orientation);
}

/* A piece that was fixed too soon or in the wrong place takes a reaction to notice, and only then
 * does the one for the next piece begin. */
static void notice_lock(Player *player, const Game *game, BotInputs *inputs)
{
    if ((player->hand.errs && player->hand.due) || is_astray(player, player->strokes.count - 1))
        react(player, (double)game->tick + player->reaction);
    player->locked = game->locked;
    player->locked_at = game->tick;
    player->appeared = player->foreseen = false;
    player->strokes.count = 0;
    hand_let_go(&player->hand, inputs);
}

/* A plan made between pieces was by the scripts' variables as they were then, so it ends here. */
static void notice_entry(Player *player, const Game *game)
{
    player->appeared = true;
    if (player->foreseen)
        survey_confirm(player->survey, game);
    else
        take_up_piece(player, game, game->spawned);
    player->strokes.count = 0;
}

static void notice_piece(Player *player, const Game *game)
{
    if (!player->appeared)
        notice_entry(player, game);
    player->piece = game->piece;
    if (is_astray(player, player->next_step) && hand_ready(&player->hand, game)) {
        player->strokes.count = 0;
        react(player, (double)game->tick);
    }
}

/* Planning */

static bool on_course(const Player *player, const Game *game)
{
    if (player->next_step >= player->strokes.count)
        return false;
    const Intent *step = &player->strokes.steps[player->next_step];
    if (!game_piece(game))
        return step->early;
    return !step->early && survey_stands(player->survey, game) &&
           memcmp(&step->piece, &game->piece, sizeof(Piece)) == 0;
}

static BotStatus plan(Player *player, Game *game, Game *surveyed, Fault *fault)
{
    Survey *survey = player->survey;
    if (!survey_stands(survey, surveyed)) {
        BotStatus status = survey_take(survey, surveyed, fault);
        if (status != BOT_READY)
            return status;
        survey_keep(survey, surveyed);
    }
    player->next_step = 0;
    bool planned =
        planner_plan(player->planner, game, surveyed, &player->hand, &player->strokes, fault);
    return planned ? BOT_READY : BOT_FAULT;
}

/* Between pieces. A piece is rated only once, so not before all its choices can be seen. */
static BotStatus plan_ahead(Player *player, Game *game, Fault *fault)
{
    Survey *survey = player->survey;
    if (survey->chooser->patient || !forecast_entry(&survey->forecast, game, player->coming) ||
        survey_lacks_hold(survey, player->coming)) {
        player->next_step = 0;
        player->strokes.count = 1;
        player->strokes.steps[0].stroke = (Stroke){.key = NO_KEY, .until = UNTIL_ENTRY};
        return BOT_READY;
    }
    if (player->foreseen)
        survey_confirm(survey, player->coming);
    else
        take_up_piece(player, game, player->locked_at);
    player->foreseen = true;
    return plan(player, game, player->coming, fault);
}

static BotStatus begin_stroke(Player *player, Game *game, BotInputs *inputs, Fault *fault)
{
    BotStatus status = on_course(player, game) ? BOT_READY
                       : game_piece(game)      ? plan(player, game, game, fault)
                                               : plan_ahead(player, game, fault);
    if (status == BOT_READY)
        hand_begin(&player->hand, game, player->strokes.steps[player->next_step++].stroke, inputs);
    return status;
}

BotStatus player_play(Player *player, Game *game, BotInputs *inputs, Fault *fault)
{
    Hand *hand = &player->hand;
    player->was_down = hand->down;
    if (player->locked != game->locked)
        notice_lock(player, game, inputs);
    if (game_piece(game))
        notice_piece(player, game);

    if (!hand_ready(hand, game))
        hand_go_on(hand, game, inputs);
    else if (game_piece(game) && survey_holds_blindly(player->survey, game))
        hand_begin(hand, game, (Stroke){.key = ACTION_HOLD}, inputs);
    else if (inputs->count == 0) /* else the plan would not know that a key is being let go */
        return begin_stroke(player, game, inputs, fault);
    return BOT_READY;
}

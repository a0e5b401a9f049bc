#include "lab/sim/timing.h"

#include "bot/bot.h"
#include "core/digest.h"

enum {
    TRIAL_PIECES = 40,
    TRIAL_TICKS = 20000, /* that the bot plays, in case it can fix no piece */
    SLOW_SECONDS = 31,   /* a piece, so that a trial lasts for twenty minutes */
};

typedef struct {
    uint64_t digest; /* of all that a simulation would report, but the ticks */
    bool alarmed, failed;
} Trial;

static uint64_t digest_progress(uint64_t digest, const Game *game)
{
    const int64_t figures[] = {game->score, game->lines, game->level, game->piece.kind,
                               game_running(game)};
    for (size_t i = 0; i < sizeof figures / sizeof *figures; i++)
        digest = digest_number(digest, (uint64_t)figures[i]);
    for (int y = 0; y < game->board.top; y++)
        digest = digest_number(digest, game->board.rows[y]);
    return digest;
}

/* Plays with a pause of so many ticks before each piece. */
static Trial play_trial(const Ruleset *ruleset, Setup setup, Bot *bot, int pause)
{
    Fault fault;
    setup.untimed = true;
    setup.watcher = (Watcher){0};
    bot_restart(bot);
    Game *game = ruleset_start(ruleset, &setup, &fault);
    if (!game)
        return (Trial){.failed = true};

    Trial trial = {0};
    int64_t locked = -1;
    for (int ticks = 0;
         ticks < TRIAL_TICKS && !game->alarm && game_running(game) && game->locked < TRIAL_PIECES;
         ticks++) {
        if (game_piece(game) && game->locked != locked) {
            locked = game->locked;
            for (int i = 0; i < pause && !game->alarm; i++)
                game_step(game, NULL, 0);
            trial.digest = digest_progress(trial.digest, game);
        }
        BotInputs inputs;
        if (bot_play(bot, game, &inputs, &fault) != BOT_READY)
            break;
        game_step(game, inputs.list, inputs.count);
    }
    trial.digest = digest_progress(trial.digest, game);
    trial.alarmed = game->alarm != 0;
    trial.failed = game->phase == PHASE_FAULT;
    ruleset_end(game);
    return trial;
}

bool timing_matters(const Ruleset *ruleset, const Setup *setup)
{
    const Rules *rules = ruleset_rules(ruleset);
    if (rules->race || ruleset_has(ruleset, ON_TICK))
        return true;
    Fault fault;
    Bot *bot = bot_new(ruleset, &(BotOptions){.moves = MOVES_DROP}, &fault);
    if (!bot)
        return false;
    Trial quick = play_trial(ruleset, *setup, bot, 0);
    Trial slow = quick.alarmed || quick.failed
                     ? quick
                     : play_trial(ruleset, *setup, bot, (int)(SLOW_SECONDS * rules->rate));
    bot_free(bot);
    return slow.alarmed || slow.digest != quick.digest;
}

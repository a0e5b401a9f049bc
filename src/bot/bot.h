/* A bot: it looks at a game, and says what the inputs of the next tick are.
 *
 * It either places each piece at once (INPUT_PLACE, in an untimed game) or has hands, and presses
 * keys under gravity and lock delay like a player. docs/bots.md says how it chooses. */
#ifndef MINO_BOT_BOT_H
#define MINO_BOT_BOT_H

#include "script/bot_file.h"
#include "script/script.h"

#define BOT_DEFAULT "dellacherie"

enum { BOT_INPUTS_MAX = 8, THINK_MAX = 10000000 };
enum { MATCH_PACE = 2 }; /* what a bot without hands keeps to in a match, unless it is told */

typedef enum { MOVES_ALL, MOVES_DROP } Moves; /* search_all or search_drops */

/* All zero is the default bot, placing pieces. */
typedef struct {
    const char *name;       /* a shipped bot, the path of a bot file, or "tbp:COMMAND" */
    const Sources *sources; /* if not NULL, what bot_sources gave: the disk is not read */
    Moves moves;
    double hands;    /* presses a second; 0 for none */
    double reaction; /* with hands: seconds from a new piece to the first press */
    double jitter;   /* with hands: seconds; the standard deviation of the timing of each press */
    double pace;     /* without hands: pieces a second; 0 for each piece at once */
    int64_t think;   /* positions a piece, for a bot that looks ahead; 0 for its own number */
    const double *weights; /* if not NULL, in place of the file's, in the order of its traits */
    Watcher watcher;       /* hears ON_PRINT from a bot file, with no game, on the bot's thread */
} BotOptions;

typedef struct {
    size_t count;
    Input list[BOT_INPUTS_MAX];
} BotInputs;

typedef enum {
    BOT_READY,    /* the inputs are set, though there may be none */
    BOT_THINKING, /* only from pilot_poll: leave the game as it is, and ask again */
    BOT_RESIGNED, /* it cannot go on with this game; the fault says why */
    BOT_FAULT,    /* a script failed, or memory ran out */
} BotStatus;

typedef struct Bot Bot; /* for one thread at a time */

/* What the bot's file says; the watcher hears what it prints. For an outside bot that is nothing:
 * all is zero. */
bool bot_traits(const BotOptions *options, BotTraits *traits, Fault *fault);

/* Fills an empty set, which is to be cleared even on failure, with the bot's file and all that it
 * loads. An outside bot has none. */
bool bot_sources(const BotOptions *options, Sources *sources, Fault *fault);

/* Fills in `hands`, `reaction` and `think` from the bot's file, where the file has them and the
 * options do not. `think` ends as 0 for a bot that does not look ahead. */
bool bot_resolve(BotOptions *options, Fault *fault);

/* What a replay or the window calls it: no folder, and nothing of an outside bot's command. */
const char *bot_label(const BotOptions *options);

/* The rule set outlives the bot. The options are copied. */
Bot *bot_new(const Ruleset *ruleset, const BotOptions *options, Fault *fault);
void bot_free(Bot *bot);

/* What Setup.untimed should be. A bot also places pieces in a timed game, if it has to. */
static inline bool bot_untimed(const BotOptions *options)
{
    return options->hands == 0;
}

/* Differs between bots whose files differ. */
uint64_t bot_digest(const Bot *bot);

/* Forgets all that it has seen. Call it after a jump within a game (undo, or ticks played by
 * someone else), and between games: the sooner the better, as it tells an outside bot to rest. */
void bot_restart(Bot *bot);

/* The inputs for the next tick of a running game, which the caller then steps with just these.
 * The game is from the rule set: the bot asks its scripts, and leaves it as it was. */
BotStatus bot_play(Bot *bot, Game *game, BotInputs *inputs, Fault *fault);

/* The inputs of the last bot_play came too late, and the game has gone on without them. */
void bot_withdraw(Bot *bot);

/* Makes a bot_play that is searching, or waiting for an outside program, give up; the bot is then
 * only fit to be freed. Any thread may call this. */
void bot_interrupt(Bot *bot);

#endif

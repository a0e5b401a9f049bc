/* The flags that say who plays: the added seats of a match, and how bots go about it. */
#ifndef MINO_CLI_SEATS_H
#define MINO_CLI_SEATS_H

#include "bot/bot.h"
#include "cli/cli.h"

/* clang-format off */
#define FLAG_VS_RULES {"vs-rules", "RULES", "other rules for the added seats, which --set leaves alone"}
#define FLAG_LAG {"lag", "TIME", "how much longer a message between seats takes (0)"}
#define FLAG_THINK {"think", "N", "positions that a bot which looks ahead weighs for each piece"}
#define FLAG_MOVES {"moves", "all|drop", "every placement in reach (the default), or only straight drops"}
#define FLAG_HANDS {"hands", "N", "bots play by pressing keys, N times a second at most"}
#define FLAG_REACTION {"reaction", "TIME", "with --hands: the pause before a piece's first press"}
#define FLAG_JITTER {"jitter", "TIME", "with --hands: the standard deviation of each press's timing"}
#define FLAG_PACE {"pace", "N", "pieces a second for bots without hands (2 in a match)"}
/* clang-format on */

/* Counts the seats, the first and one for each --vs, or reports flags that do not go together. */
Status seats_count(const Args *args, int *count);

/* Loads --vs-rules, or reports why not. NULL if there are none. */
Status seats_load_rules(const Args *args, Ruleset **ruleset);

/* --lag in ticks at this rate, or reports why not. */
Status seats_lag(const Args *args, double rate, int *ticks);

/* Adds --think, --hands, --reaction, --jitter and --pace, where the command has them, to a bot's
 * options. Or reports why not. A time in ticks is at `rate`. */
enum { USUAL_RATE = 60 };
Status seats_flags(const Args *args, double rate, BotOptions *bot);

/* The same for a bot that has its name; then what its file says; then, in a match, the usual
 * pace. */
Status seats_bot(const Args *args, double rate, BotOptions *bot);

/* Whether there is a bot, one with hands, and one that looks ahead. */
typedef struct {
    bool any, hands, think;
} Takers;

void seats_note_bot(Takers *takers, const BotOptions *bot);

/* Reports those of the flags that no bot has a use for. */
Status seats_check_takers(const Args *args, Takers takers);

#endif

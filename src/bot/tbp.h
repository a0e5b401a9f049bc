/* An outside bot, spoken to in the Tetris Bot Protocol. docs/exchange.md has the user's side. */
#ifndef MINO_BOT_TBP_H
#define MINO_BOT_TBP_H

#include "bot/chooser.h"

#define TBP_PREFIX "tbp:"

/* `command` goes to the shell, when the first move is wanted. So it must come from the user's own
 * command line, and never from a script, a replay or any other file. */
Chooser *tbp_new(const Ruleset *ruleset, const char *command, Fault *fault);

#endif

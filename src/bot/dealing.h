/* What an outside bot may be told about the pieces past the preview: no more than a player could
 * work out who knows the rules and has watched the game. */
#ifndef MINO_BOT_DEALING_H
#define MINO_BOT_DEALING_H

#include "format/tbp_message.h"
#include "script/script.h"

/* The protocol's name for the dealer, if that is known for sure. */
TbpRandomizer dealing_of_rules(const Ruleset *ruleset);

/* The same for the rest of one game, in which unseen pieces may have come from elsewhere. */
TbpRandomizer dealing_of_game(TbpRandomizer of_rules, const Game *game);

/* Fills in the bags of a position. */
void dealing_observe(TbpPosition *position, const Game *game);

#endif

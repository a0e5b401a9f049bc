/* What the rules would make of the way in which a piece comes to rest. A spin is the name that
 * their `spin` hook gives, or "" for none. */
#ifndef MINO_BOT_SPIN_H
#define MINO_BOT_SPIN_H

#include "script/script.h"

/* The spin of a piece fixed on this game's board, by the policy of a question that is open. */
void spin_ask(const Policy *asking, Game *game, const Piece *piece, char spin[NAME_SIZE]);

/* The same in a question of its own. */
void spin_foresee(Game *game, const Piece *piece, char spin[NAME_SIZE]);

#endif

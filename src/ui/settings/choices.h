/* What the player has chosen among the options that rules offer. A choice belongs to the file that
 * offers it, so it holds in every stack with that file. It reaches the rules as a --set. */
#ifndef MINO_UI_SETTINGS_CHOICES_H
#define MINO_UI_SETTINGS_CHOICES_H

#include "format/offers.h"
#include "ui/settings/memos.h"

/* The place of the value for a new game: the player's, unless a --set gives another or it is no
 * longer on offer. */
int choice_place(const Memos *memos, const Offer *offer);

/* As ruleset_load, with a set after the recipe's own for each choice that changes anything. So the
 * choice of a default makes the very same game, with the same records. */
Ruleset *choices_load(const Memos *memos, Recipe recipe, Fault *fault);

#endif

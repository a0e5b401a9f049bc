/* What hooks have done on scratch copies, kept so that it can be done again without the scripts.
 *
 * A hook whose variables are the same, and which finds the same in the parts of the game that it
 * touches, does the same again. That is kept for hooks that touch only the parts named in
 * core/reads.h and leave their variables alone, as lock policies do. All others are asked. */
#ifndef MINO_BOT_REFLEX_H
#define MINO_BOT_REFLEX_H

#include "script/script.h"

typedef struct Reflexes Reflexes; /* for the games of one rule set */

/* NULL if out of memory. Give it back to free(). */
Reflexes *reflexes_new(void);

/* From now on hooks are those of a question that is open on this game, and stays so. */
void reflexes_follow(Reflexes *reflexes, Game *game, const Policy *asking);

/* As the question's own hook, for a scratch copy without a watcher. */
bool reflexes_ask(Reflexes *reflexes, Hook hook, Game *copy, Event *event);

/* Whether any script has run since reflexes_follow. */
bool reflexes_ran_script(const Reflexes *reflexes);

#endif

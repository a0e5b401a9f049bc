/* Makes a game in which two rule sets differ as short and plain as a bounded effort can. */
#ifndef MINO_LAB_DIFF_SHRINK_H
#define MINO_LAB_DIFF_SHRINK_H

#include "lab/diff/duel.h"

/* The duel's verdict is DUEL_DIFFERENT. Afterwards it holds the smallest such game found. */
void shrink(Duel *duel);

#endif

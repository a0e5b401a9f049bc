/* The search for rules with a `turn` function. It moves a row of positions at a time, and sends
 * them down the recall's trees together, so the function costs about as much as the kicks that it
 * tries. */
#ifndef MINO_SEARCH_SEEP_H
#define MINO_SEARCH_SEEP_H

#include "search/recall.h"
#include "search/search.h"

typedef struct Seep Seep;

/* The recall outlives it. NULL if out of memory. */
Seep *seep_new(Recall *recall);
void seep_free(Seep *seep);

/* As search_all, on a scratch game's board. The count is -1 if the recall has failed, memory has
 * run out, or piece.vars take too many values: a walk must then do it. */
Placements seep_all(Seep *seep, Game *game, const Piece *from);

/* The same, but it leaves the last list alone. */
int seep_count(Seep *seep, Game *game, const Piece *from);

#endif

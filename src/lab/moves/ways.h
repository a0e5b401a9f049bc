/* A way is a placement with one of the spins that it can end in, and keys that play it. The keys
 * are found in the real game, under its gravity, lock delay and hooks. */
#ifndef MINO_LAB_MOVES_WAYS_H
#define MINO_LAB_MOVES_WAYS_H

#include "lab/moves/typist.h"
#include "search/search.h"

typedef struct {
    Piece piece; /* as it is fixed */
    char spin[NAME_SIZE];
    int64_t lines, score; /* that it adds */
    char *inputs;         /* all from the game's start; NULL if no keys were found */
    int placement;        /* the same number for the same cells */
} Way;

typedef struct {
    int count;
    Way *list;
} Ways;

/* All those of the piece in play, whose game is left as it was. The ways of a placement are
 * together, and those with more lines and with a spin come first. Clear them either way. */
bool ways_find(Ways *ways, Typist *typist, Search *search, Fault *fault);
void ways_clear(Ways *ways);

/* Plays the piece to a placement. Unless keys are found, `typist->fixed` stays false. */
bool ways_play(Typist *typist, Search *search, Placement to, Fault *fault);

#endif

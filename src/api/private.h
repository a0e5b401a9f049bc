/* What the library's files share. */
#ifndef MINO_API_PRIVATE_H
#define MINO_API_PRIVATE_H

#include "core/tape.h"
#include "mino/mino.h"
#include "search/search.h"

struct MinoGame {
    Game *game;
    const Ruleset *ruleset;
    Tape tape; /* between calls, only the inputs that wait for the next tick */
    char *json;
    bool seated;     /* it belongs to a match */
    Search *search;  /* made when first needed */
    uint64_t serial; /* likewise: what its saves know it by */
};

extern _Thread_local Fault api_fault; /* the last */

/* Plays the game's tape to its end. False if a script has failed, now or earlier. */
bool api_play_tape(MinoGame *game);

#endif

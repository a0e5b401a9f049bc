/* A look at what a game's scripts keep. Each opens a question, or joins one: close it after. */
#ifndef MINO_SCRIPT_PROBE_H
#define MINO_SCRIPT_PROBE_H

#include "script/script.h"

typedef struct {
    uint64_t digest; /* 0 if there was no memory for the look */
    int64_t values;  /* how many went into it, which is what it cost */
} Probe;

/* Every variable and table that the hook's functions can reach. */
Probe probe_hook(Game *game, Hook hook);

/* The same for all hooks, alarms and options. */
Probe probe_variables(Game *game);

/* With the state of math.random too. */
Probe probe_all(Game *game);

#endif

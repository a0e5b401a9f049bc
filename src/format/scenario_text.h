/* Writes a run as a scenario that passes under `mino test`. */
#ifndef MINO_FORMAT_SCENARIO_TEXT_H
#define MINO_FORMAT_SCENARIO_TEXT_H

#include "format/input_text.h"
#include "script/script.h"

typedef struct {
    const char *name;
    const Recipe *recipe; /* its stack, preferences and sets; paths start from the test's folder */
    const Setup *setup;   /* its seed, board and queue */
    const Tape *tape;     /* presses and releases; those up to the game's tick are written */
    const Game *game;     /* where they lead: the test expects all of its state */
} Scenario;

/* False if out of memory. Errors in writing are left on the stream. */
bool scenario_write(const Scenario *scenario, FILE *out);

#endif

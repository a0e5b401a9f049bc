/* Writes a run as a scenario that passes under `mino test`, and reads the scripts that one holds.
 */
#ifndef MINO_FORMAT_SCENARIO_TEXT_H
#define MINO_FORMAT_SCENARIO_TEXT_H

#include "format/input_text.h"
#include "script/script.h"

#include <jansson.h>

typedef struct {
    const char *name;
    const Recipe *recipe; /* its stack, preferences and sets; paths start from the test's folder */
    const Setup *setup;   /* its seed, board and queue */
    const Tape *tape;     /* presses and releases; those up to the game's tick are written */
    const Game *game;     /* where they lead: the test expects all of its state */
} Scenario;

/* A recipe with sources and no stack has its scripts written into the test.
 * False if out of memory. Errors in writing are left on the stream. */
bool scenario_write(const Scenario *scenario, FILE *out);

/* The same for a match that has run for so many ticks, with a Scenario for each seat. The name,
 * seed, board and queue are the first one's; the others may have another recipe, of a stack. */
bool scenario_write_match(const Scenario *seats, int count, int lag, int64_t ticks, FILE *out);

/* Loads the recipe with no files but a test's `scripts`, whose form the runner has checked. */
Ruleset *scenario_load_scripts(Recipe recipe, const json_t *scripts, Fault *fault);

#endif

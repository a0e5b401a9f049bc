/* Runs a piece of Lua in a sandbox, as the script "mod.lua". */
#ifndef MINO_TESTS_SANDBOXED_H
#define MINO_TESTS_SANDBOXED_H

#include "script/sandbox.h"

typedef struct {
    Arena *arena;
    Sandbox *sandbox;
    Fault fault;
    char printed[8192]; /* the first lines, each with its "\n" */
    int line_count;
} Sandboxed;

void sandboxed_open(Sandboxed *box);
void sandboxed_close(Sandboxed *box);

/* A script gets globals of its own, an engine chunk the engine's. What one chunk returns, the next
 * gets as `...`. */
bool sandboxed_run(Sandboxed *box, const char *chunk_name, const char *text);

/* These run a script in a new sandbox. A fault may say more than what is expected of it. */
void assert_prints(const char *script, const char *expected);
void assert_faults(const char *script, const char *expected);

#endif

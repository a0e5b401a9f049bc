/* Runs scenario tests: Lua files that say what should come of some inputs. See docs/testing.md. */
#ifndef MINO_LAB_SCENARIO_H
#define MINO_LAB_SCENARIO_H

#include "core/hooks.h"

/* The texts are as the file wrote them, and last until `report` returns. */
typedef struct {
    const char *name;
    const char *file;
    int line;
    const char *failure; /* some lines on what went wrong, or NULL if the test passed */
} ScenarioResult;

typedef struct {
    /* These lists end with NULL, or are NULL. */
    const char *const *filters; /* only the tests whose names have one of these, in any case */
    const char *const *sets;    /* "KEY=VALUE", on top of each test's own */

    Watcher watcher; /* of every game */
    void (*report)(void *context, const ScenarioResult *result);
    void *context;
} ScenarioRunner;

/* Reports each test in order. False if the file as a whole is at fault, or has no test. */
bool scenario_run(const ScenarioRunner *runner, const char *path, Fault *fault);

#endif

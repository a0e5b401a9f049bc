/* From rule files to games. A Ruleset is loaded and checked once; each game then gets a Script, a
 * Lua state of its own in which the same sources have run. */
#ifndef MINO_SCRIPT_SCRIPT_H
#define MINO_SCRIPT_SCRIPT_H

#include "core/game.h"
#include "script/sources.h"

/* All that decides a rule set. */
typedef struct {
    const char *stack; /* "tgm+big": names and paths. NULL means "default" */

    /* "KEY=VALUE" lists that end with NULL, or NULL. The player's preferences apply first, and not
     * at all if the rules fix their handling. */
    const char *const *preferences;
    const char *const *sets;

    /* If not NULL, a scenario file. The inline layer of its test number `test` (from 1) goes on
     * top of the stack. */
    const char *scenario;
    int test;

    /* If not NULL, the only files there are: the disk is not read. */
    const Sources *sources;
} Recipe;

typedef struct Ruleset Ruleset; /* never changes once loaded, so threads may share it */
typedef struct Script Script;

/* Copies what it needs of the recipe. */
Ruleset *ruleset_load(const Recipe *recipe, Fault *fault);
void ruleset_free(Ruleset *ruleset);

const Rules *ruleset_rules(const Ruleset *ruleset);

/* A recipe, sources included, that gives this rule set again whatever happens to the files. */
const Recipe *ruleset_recipe(const Ruleset *ruleset);

/* Whether the rules have a function for this hook. */
bool ruleset_has(const Ruleset *ruleset, Hook hook);

/* A started game with a script of its own, or NULL. The rule set outlives it. */
Game *ruleset_start(const Ruleset *ruleset, const Setup *setup, Fault *fault);
void ruleset_end(Game *game);

/* The same before game_start, when no hook has been called yet. */
Game *ruleset_prepare(const Ruleset *ruleset, const Setup *setup, Fault *fault);

/* A script for questions on the side (the search, a bot's trials, `style`), which cannot disturb a
 * real game. Its hooks take any Game of these rules, and each call has a budget of its own. */
Script *script_new(const Ruleset *ruleset, Fault *fault);
void script_free(Script *script);
const Policy *script_policy(const Script *script);

#endif

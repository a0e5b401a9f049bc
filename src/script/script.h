/* From rule files to games. A Ruleset is loaded and checked once. Each of its games lies in one
 * arena with a Lua state of its own, so that a game is a value: it can be saved and restored. */
#ifndef MINO_SCRIPT_SCRIPT_H
#define MINO_SCRIPT_SCRIPT_H

#include "core/arena.h"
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

    int edition;   /* 0 means EDITION_NOW */
    bool watchful; /* games spend time on finding more mistakes to warn of */
} Recipe;

typedef struct Ruleset Ruleset; /* never changes once loaded, so threads may share it */

/* Copies what it needs of the recipe. */
Ruleset *ruleset_load(const Recipe *recipe, Fault *fault);
void ruleset_free(Ruleset *ruleset);

const Rules *ruleset_rules(const Ruleset *ruleset);

/* A recipe, sources included, that gives this rule set again whatever happens to the files. */
const Recipe *ruleset_recipe(const Ruleset *ruleset);

/* Whether the rules have a function for this hook. */
bool ruleset_has(const Ruleset *ruleset, Hook hook);

/* A started game, or NULL. The rule set outlives it. */
Game *ruleset_start(const Ruleset *ruleset, const Setup *setup, Fault *fault);
void ruleset_end(Game *game);

/* The same before game_start, when no hook has been called yet. A `hash_seed` other than 0 has Lua
 * lay its tables out otherwise, which no sound script can tell; such a game may be ended after its
 * rule set is freed. */
Game *ruleset_prepare(const Ruleset *ruleset, const Setup *setup, uint32_t hash_seed, Fault *fault);

/* For a thread that must not be kept, however many budgets a task takes: once it has run scripts
 * for so long from now, each of them fails, until the next call. At first, and with 0, none does.
 */
void scripts_allow(int seconds);

/* The rest take a game from a rule set, while none of its hooks runs. */

/* Saves all of a started game but its watcher; false if out of memory. The image is good for this
 * very game, until it ends. */
bool game_save(const Game *game, Image *image);
void game_restore(Game *game, const Image *image);

/* The memory that the game takes, in bytes, and the work that its scripts have done, in steps. */
size_t game_footprint(const Game *game);
int64_t game_work(const Game *game);

/* A question runs the game's own scripts, with all their variables, and leaves no trace: closing it
 * restores the game as the first hook found it, whatever has failed since. The hooks of the policy
 * take that game or any scratch copy of it. In them math.random gives nothing away, but HOOK_DEAL
 * would. The game must not be stepped while a question is open. */
typedef enum { PER_CALL, PER_TICK, PER_FRAME } Allowance; /* how often the budget is renewed */

const Policy *question_open(Game *game, Allowance allowance);
void question_close(Game *game);

/* Leaves out a hook on a copy, without changing what math.random gives the later ones. */
void question_skip(Game *game, const Game *copy);

#endif

/* A simulation: a bot plays the same seeds under each of several variants of the rules. */
#ifndef MINO_LAB_SIM_SIM_H
#define MINO_LAB_SIM_SIM_H

#include "bot/bot.h"
#include "lab/sim/results.h"
#include "lab/sim/sweep.h"

enum { SWEEPS_MAX = 8, SIM_MAX_THREADS = 1024 };

typedef struct {
    Ruleset *ruleset; /* its recipe says what it was made of */
    BotOptions bot;
} Variant;

typedef struct {
    /* The caller fills these in, and keeps the strings. Lists end with NULL. */
    const char *const *stacks;
    const char *const *sets;
    size_t sweep_count;
    Sweep sweeps[SWEEPS_MAX]; /* sim_clear frees them */
    BotOptions bot;
    const char *reaction; /* a delay as rule files write it, or NULL */
    Setup setup;          /* game n has its seed + n; the watcher hears from any thread */
    int64_t games;
    int64_t cap; /* pieces a game */

    /* Each stack with each combination of the sweeps' values, the last sweep changing fastest. */
    size_t variant_count;
    Variant *variants;
} Sim;

/* The ticks that `text` stands for, or -1 if it is no delay. */
int64_t sim_ticks(const char *text, double rate);

/* Loads the variants. Clear the simulation either way. */
bool sim_load(Sim *sim, Fault *fault);
void sim_clear(Sim *sim);

/* A new reference to a description of a loaded simulation, or NULL. Two that are equal have equal
 * results. It has bot, moves, hands, reaction, seed, games, cap and a digest of all the files;
 * sweeps (key, values, and a note if it cannot matter); variants (rules, label, set, sweep); and
 * notes about the rules. */
json_t *sim_plan(const Sim *sim, Fault *fault);

typedef struct {
    size_t games, total;
    int64_t pieces;
} Progress;

typedef struct {
    int threads;
    size_t shard, shards; /* plays the games whose number leaves this remainder */

    /* Where replays go, or NULL: a folder if it ends with "/", else the file for the one game. */
    const char *record;

    /* Called on the caller's thread about ten times a second, and at the end. False interrupts. */
    bool (*report)(void *context, const Progress *progress);
    void *context;

    /* After a failure in a game: the first that failed. Otherwise `failed` is NULL. */
    const Variant *failed;
    uint64_t failed_seed;
} SimRun;

/* Plays the games, into results made from the simulation's plan. They do not depend on the number
 * of threads. If interrupted, each variant keeps the seeds before its first unfinished one, since
 * keeping later ones would favour short games. */
bool sim_run(const Sim *sim, SimRun *run, Results *results, Fault *fault);

#endif

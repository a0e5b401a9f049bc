/* A simulation: bots play the same seeds under each of several variants of the rules, alone or in
 * matches. A "game" of a simulation is one such match, however many seats it has. */
#ifndef MINO_LAB_SIM_SIM_H
#define MINO_LAB_SIM_SIM_H

#include "lab/sim/knob.h"
#include "lab/sim/results.h"
#include "lab/sim/sweep.h"
#include "match/match.h"

enum { SWEEPS_MAX = 8 };

typedef struct {
    Ruleset *ruleset;           /* its recipe says what it was made of */
    Knobs swept;                /* the first seat's own, or NULL */
    BotOptions bots[SEATS_MAX]; /* complete */
    int lag;
} Variant;

typedef struct {
    /* The caller fills these in, and keeps the strings. Lists end with NULL. */
    const char *const *stacks;
    const char *const *sets;
    size_t sweep_count;
    Sweep sweeps[SWEEPS_MAX];            /* sim_clear frees them */
    Sweep own_bots;                      /* likewise; if it has values, each variant's first bot */
    BotOptions bot;                      /* for every seat, but for its name */
    const char *reaction, *jitter, *lag; /* delays as rule files write them, or NULL */
    const char *const *rivals;           /* the bots of the seats after the first, or NULL */
    Ruleset *rival_rules;                /* theirs, if not the variant's; sim_clear frees them */
    Setup setup; /* game n has its seed + n; the watcher hears from any thread */
    int64_t games;
    int64_t cap; /* a match stops when a seat that is still playing has fixed so many pieces */

    /* Each stack with each combination of the sweeps' values, the last sweep changing fastest. */
    size_t variant_count;
    Variant *variants;
    int seats;
} Sim;

/* How many variants there will be; some number over VARIANTS_MAX if that is too many. */
size_t sim_count(const Sim *sim);

/* Loads the variants. Clear the simulation either way. */
bool sim_load(Sim *sim, Fault *fault);
void sim_clear(Sim *sim);

/* Which value each sweep has in a variant. Returns its stack, without any swept layers. */
const char *sim_values(const Sim *sim, size_t variant, const char *values[SWEEPS_MAX]);

static inline const Ruleset *sim_rules(const Sim *sim, const Variant *variant, int seat)
{
    return seat > 0 && sim->rival_rules ? sim->rival_rules : variant->ruleset;
}

/* A bot for a seat, or NULL. The watcher hears what its file prints. */
Bot *sim_bot(const Sim *sim, const Variant *variant, int seat, Watcher watcher, Fault *fault);

/* A new reference to a description of a loaded simulation, or NULL. Two that are equal have equal
 * results. It has the flags, and a digest of all the files; sweeps (key, values, and a note if it
 * cannot matter); variants (rules, label, set, sweep, and who has the seats); the keys in which
 * they differ; and notes about the rules. */
json_t *sim_plan(const Sim *sim, Fault *fault);

typedef struct {
    size_t games, total;
    int64_t pieces;
} Progress;

typedef struct {
    int threads;          /* 0 for one a core */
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

#include "cli/sim/flags.h"

#include "cli/seats.h"
#include "lab/crew.h"

#include <stdlib.h>
#include <string.h>

enum { DEFAULT_GAMES = 100, DEFAULT_CAP = 100000, SLOW_CAP = 2000, THINKING_CAP = 1000 };

static Status read_bot(const Args *args, Sim *sim)
{
    const char *moves = args_value(args, "moves");
    if (moves && strcmp(moves, "drop") != 0 && strcmp(moves, "all") != 0)
        return cli_usage(args, "--moves takes all or drop, not \"%s\"", moves);
    sim->bot.moves = moves && strcmp(moves, "drop") == 0 ? MOVES_DROP : MOVES_ALL;
    sim->bot.name = args_value(args, "bot");
    if (args_overridden(args, "bot"))
        fputs("To compare bots, use --sweep bot=A,B; to let them play each other, --vs.\n", stderr);

    /* Each variant reads the times again, at its own rate. */
    sim->reaction = args_value(args, "reaction");
    sim->jitter = args_value(args, "jitter");
    return seats_flags(args, USUAL_RATE, &sim->bot);
}

static Status read_rivals(const Args *args, Sim *sim)
{
    int count = 0, lag = 0;
    sim->rivals = args_all(args, "vs");
    sim->lag = args_value(args, "lag");
    for (const char *const *who = sim->rivals; *who; who++)
        if (strcmp(*who, "human") == 0 || strncmp(*who, "keys:", strlen("keys:")) == 0)
            return cli_usage(args, "--vs takes a bot here; \"%s\" is for `mino %s`", *who,
                             **who == 'h' ? "play" : "run");
    if (sim->lag && !*sim->rivals)
        return cli_usage(args, "--lag is between seats: add one with --vs");
    return seats_count(args, &count) || seats_lag(args, USUAL_RATE, &lag) ? STATUS_USAGE
                                                                          : STATUS_OK;
}

static Status check_sweep(const Args *args, const Sweep *sweep)
{
    Fault fault;
    Knob knob = knob_find(sweep->key);
    for (size_t i = 0; knob < KNOB_COUNT && i < sweep->count; i++)
        if (!knob_set(&(BotOptions){0}, knob, sweep->values[i], USUAL_RATE, &fault))
            return cli_usage(args, "--sweep %s", fault.message);
    static const char *const fixed[] = {"vs", "vs-rules", "lag", "moves", "seed", "games", NULL};
    for (const char *const *flag = fixed; *flag; flag++)
        if (strcmp(sweep->key, *flag) == 0)
            return cli_usage(args, "--%s cannot be swept; run the command once for each value",
                             *flag);
    if (knob == KNOB_PACE && args_value(args, "hands"))
        return cli_usage(args, "a pace is for bots without hands, so it does not go with --hands");
    if (knob == KNOB_BOT && args_value(args, "bots"))
        return cli_usage(args, "give either --bots or a sweep of bot");
    return STATUS_OK;
}

static Status read_sweeps(const Args *args, Sim *sim)
{
    for (const char *const *text = args_all(args, "sweep"); *text; text++) {
        if (sim->sweep_count == SWEEPS_MAX)
            return cli_usage(args, "the limit is %d sweeps", SWEEPS_MAX);
        Fault fault;
        Sweep *sweep = &sim->sweeps[sim->sweep_count++];
        if (!sweep_parse(sweep, *text, &fault))
            return cli_usage(args, "%s", fault.message);
        for (const Sweep *other = sim->sweeps; other < sweep; other++)
            if (!sweep_of_layers(sweep) && strcmp(other->key, sweep->key) == 0)
                return cli_usage(args, "%s is swept twice; list its values in one --sweep",
                                 sweep->key);
        if (check_sweep(args, sweep) != STATUS_OK)
            return STATUS_USAGE;
    }
    return STATUS_OK;
}

static Status read_own_bots(const Args *args, Sim *sim)
{
    Fault fault;
    const char *text = args_value(args, "bots");
    if (!text)
        return STATUS_OK;
    if (args_value(args, "bot"))
        return cli_usage(args, "give either --bots or --bot");
    if (!sweep_list(&sim->own_bots, "bot", text, &fault))
        return cli_usage(args, "--bots %s: %s", text, fault.message);
    if (sim->own_bots.count != sim_count(sim) && sim_count(sim) <= VARIANTS_MAX)
        return cli_usage(args, "--bots takes one bot for each variant: that is %zu, not %zu",
                         sim_count(sim), sim->own_bots.count);
    return STATUS_OK;
}

/* Shard 0 is shard N, so that numbering may start at either 0 or 1. */
static Status read_shard(const Args *args, SimRun *run)
{
    const char *text = args_value(args, "shard");
    run->shards = 1;
    if (!text)
        return STATUS_OK;
    char *end = NULL;
    unsigned long long shard = strtoull(text, &end, 10);
    unsigned long long shards = end > text && *end == '/' ? strtoull(end + 1, &end, 10) : 0;
    if (*end || strpbrk(text, "+- ") || shards < 1 || shards > RESULTS_MAX || shard > shards)
        return cli_usage(args, "--shard takes I/N, such as 3/8, not \"%s\"", text);
    run->shards = (size_t)shards;
    run->shard = (size_t)((shard + shards - 1) % shards);
    return STATUS_OK;
}

static Status read_flags(const Args *args, Sim *sim, SimRun *run)
{
    static const char *const default_stack[] = {"default", NULL};
    sim->stacks = args->count ? args->operands : default_stack;
    sim->sets = args_all(args, "set");
    sim->games = DEFAULT_GAMES;
    int64_t threads = 0;
    if (!args_integer(args, "games", 1, RESULTS_MAX, &sim->games) ||
        !args_integer(args, "pieces", 1, COUNT_MAX, &sim->cap) ||
        !args_integer(args, "threads", 1, CREW_MAX, &threads) || read_bot(args, sim) ||
        read_rivals(args, sim) || read_sweeps(args, sim) || read_own_bots(args, sim) ||
        read_shard(args, run))
        return STATUS_USAGE;
    run->threads = (int)threads;
    return STATUS_OK;
}

static Takers takers_of(const Sim *sim)
{
    Takers takers = {0};
    for (size_t i = 0; i < sim->variant_count; i++)
        for (int seat = 0; seat < sim->seats; seat++)
            seats_note_bot(&takers, &sim->variants[i].bots[seat]);
    return takers;
}

/* Hands, matches and a search that must ask a script about each turn are far slower than placing
 * pieces, and looking ahead is slower still. A match mostly ends well before its cap. */
static int64_t default_cap(const Sim *sim)
{
    bool slow = sim->seats > 1, thinks = false;
    for (size_t i = 0; i < sim->variant_count; i++) {
        const Variant *variant = &sim->variants[i];
        thinks |= variant->bots->think > 0;
        slow |= !bot_untimed(variant->bots) ||
                (sim->bot.moves == MOVES_ALL && ruleset_has(variant->ruleset, HOOK_TURN));
    }
    return thinks && sim->seats == 1 ? THINKING_CAP : slow ? SLOW_CAP : DEFAULT_CAP;
}

Status flags_load(const Args *args, Sim *sim, SimRun *run)
{
    Fault fault;
    if (read_flags(args, sim, run) != STATUS_OK)
        return STATUS_USAGE;
    if (seats_load_rules(args, &sim->rival_rules) != STATUS_OK)
        return STATUS_FAULT;
    sim->setup.watcher = cli_watcher();
    if (!sim_load(sim, &fault))
        return cli_fail(&fault);
    sim->cap = sim->cap ? sim->cap : default_cap(sim);
    Status status = seats_check_takers(args, takers_of(sim));
    return status ? status : cli_setup(args, ruleset_rules(sim->variants->ruleset), &sim->setup);
}

Status flags_compare(const Args *args, Results *results)
{
    Fault fault;
    if (results_compare(results, args_value(args, "baseline"), args_value(args, "along"), &fault))
        return STATUS_OK;
    return cli_usage(args, "%s", fault.message);
}

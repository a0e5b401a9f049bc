#include "cli/cli.h"

#include "cli/sim/output.h"
#include "cli/sim/progress.h"
#include "lab/sim/shard.h"
#include "lab/sim/sim.h"
#include "platform/file.h"
#include "platform/thread.h"

#include <inttypes.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

enum { DEFAULT_GAMES = 100, DEFAULT_CAP = 100000, SLOW_CAP = 2000 };

static Status read_bot(const Args *args, Sim *sim)
{
    const char *moves = args_value(args, "moves");
    if (moves && strcmp(moves, "drop") != 0 && strcmp(moves, "all") != 0)
        return cli_usage(args, "--moves takes all or drop, not \"%s\"", moves);
    sim->bot.moves = moves && strcmp(moves, "drop") == 0 ? MOVES_DROP : MOVES_ALL;
    sim->bot.name = args_value(args, "bot");
    if (args_overridden(args, "bot"))
        fputs("To compare bots, run the command once for each. They play the same seeds, so the "
              "rows of --csv pair up.\n",
              stderr);

    const char *hands = args_value(args, "hands");
    char *end = NULL;
    sim->bot.hands = hands ? strtod(hands, &end) : 0;
    if (hands && (*end || !(sim->bot.hands >= 0.1 && sim->bot.hands <= 1000)))
        return cli_usage(args, "--hands takes presses a second, from 0.1 to 1000, not \"%s\"",
                         hands);

    sim->reaction = args_value(args, "reaction");
    if (sim->reaction && !hands)
        return cli_usage(args, "--reaction needs --hands");
    if (sim->reaction && sim_ticks(sim->reaction, 1000) < 0)
        return cli_usage(args, "--reaction takes a time such as 200ms, or ticks, not \"%s\"",
                         sim->reaction);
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
    }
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
    int64_t threads = thread_cores();
    if (!args_integer(args, "games", 1, RESULTS_MAX, &sim->games) ||
        !args_integer(args, "pieces", 1, COUNT_MAX, &sim->cap) ||
        !args_integer(args, "threads", 1, SIM_MAX_THREADS, &threads) || read_bot(args, sim) ||
        read_sweeps(args, sim) || read_shard(args, run))
        return STATUS_USAGE;
    run->threads = threads > SIM_MAX_THREADS ? SIM_MAX_THREADS : (int)threads;
    return STATUS_OK;
}

/* A word of a command that can be pasted into a shell. */
static void print_word(const char *flag, const char *word)
{
    static const char plain[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
                                "0123456789+-=./_,:";
    const char *quote = *word && strspn(word, plain) == strlen(word) ? "" : "'";
    fprintf(stderr, "%s%s %s", *flag ? " --" : "", flag, quote);
    for (; *word; word++) {
        if (*word == '\'')
            fputs("'\\''", stderr);
        else
            fputc((unsigned char)*word < ' ' && *word != '\n' ? '?' : *word, stderr);
    }
    fputs(quote, stderr);
}

static void print_repeat(const Args *args, const SimRun *run)
{
    static const char *const kept[] = {"bot",    "moves", "hands", "reaction",
                                       "pieces", "queue", "board", NULL};
    const Recipe *recipe = ruleset_recipe(run->failed->ruleset);
    fprintf(stderr, "That was the game with seed %" PRIu64 ". To repeat it:\n  mino sim",
            run->failed_seed);
    print_word("", recipe->stack);
    for (const char *const *set = recipe->sets; *set; set++)
        print_word("set", *set);
    for (const char *const *flag = kept; *flag; flag++)
        if (args_value(args, *flag))
            print_word(*flag, args_value(args, *flag));
    fprintf(stderr, " --seed %" PRIu64 " --games 1\n", run->failed_seed);
}

/* One game goes to the file that was named; more, to a folder of that name. */
static char *record_path(const char *name, bool one_game)
{
    bool folder = !one_game || file_status(name).kind == FILE_FOLDER;
    return file_path("%s%s", name, folder && name[strlen(name) - 1] != '/' ? "/" : "");
}

/* Hands, and a search that must ask a script about each turn, are a hundred times slower or more.
 */
static int64_t default_cap(const Sim *sim)
{
    bool slow = !bot_untimed(&sim->bot);
    for (size_t i = 0; i < sim->variant_count && sim->bot.moves == MOVES_ALL; i++)
        slow |= ruleset_has(sim->variants[i].ruleset, HOOK_TURN);
    return slow ? SLOW_CAP : DEFAULT_CAP;
}

/* What many games print would be a jumble, so this only marks that they did. */
static void withhold_print(void *printed, Hook hook, const Game *game, const Event *event)
{
    (void)game, (void)event;
    if (hook == ON_PRINT)
        *(atomic_bool *)printed = true;
}

static Status play(const Args *args, Sim *sim, SimRun run, Results *results)
{
    Fault fault;
    sim->cap = sim->cap ? sim->cap : default_cap(sim);
    json_t *plan = sim_plan(sim, &fault);
    if (!plan || !results_init(results, plan, &fault))
        return cli_fail(&fault);
    bool one_game = results->games * results->variants == 1;
    atomic_bool printed = false;
    Watcher aloud = sim->setup.watcher;
    if (!one_game)
        sim->setup.watcher = (Watcher){withhold_print, &printed};
    const char *name = args_value(args, "record");
    char *record = name ? record_path(name, one_game) : NULL;
    output_warn(plan);

    SimMeter shown = {0};
    meter_start(&shown.meter);
    run.record = record;
    run.report = progress_show;
    run.context = &shown;
    bool played =
        name && !record ? fault_set(&fault, "out of memory") : sim_run(sim, &run, results, &fault);
    meter_stop(&shown.meter);
    free(record);
    sim->setup.watcher = aloud;
    if (printed)
        fputs("Note: to see what scripts print, use --games 1 and one variant.\n", stderr);
    if (!played) {
        cli_fail(&fault);
        if (run.failed)
            print_repeat(args, &run);
        return STATUS_FAULT;
    }
    Status status = output_write(args, results, &run);
    progress_finish(&shown);
    return status;
}

static Status simulate(const Args *args, Results *results)
{
    Sim sim = {0};
    SimRun run = {0};
    Fault fault;
    Status status = read_flags(args, &sim, &run);
    if (status == STATUS_OK)
        status = sim_load(&sim, &fault)
                     ? cli_setup(args, ruleset_rules(sim.variants[0].ruleset), &sim.setup)
                     : cli_fail(&fault);
    if (status == STATUS_OK)
        status = play(args, &sim, run, results);
    cli_setup_free(&sim.setup);
    sim_clear(&sim);
    return status;
}

static Status merge(const Args *args, Results *results)
{
    for (const Flag *flag = args->command->flags; strcmp(flag->name, "merge") != 0; flag++)
        if (args_value(args, flag->name))
            return cli_usage(args, "--merge takes no --%s: the shards say what was played",
                             flag->name);
    if (args->count == 0)
        return cli_usage(args, "--merge needs the files that --shard printed");
    Fault fault;
    if (!shard_merge(args->operands, results, &fault))
        return cli_fail(&fault);
    output_warn(results->plan);
    return output_write(args, results, NULL);
}

static Status run(const Args *args)
{
    Results results = {0};
    Status status = output_check(args);
    if (status == STATUS_OK)
        status = args_value(args, "merge") ? merge(args, &results) : simulate(args, &results);
    results_clear(&results);
    return status;
}

const Command sim_command = {
    .name = "sim",
    .operands = "[RULES...]",
    .summary = "Let a bot play many games, and compare variants of the rules",
    .details = "Every variant plays the same seeds. Ctrl-C reports what is finished.\n\n"
               "  mino sim research --set board.height=10 --moves drop --sweep board.width=8,9,10\n"
               "  mino sim guideline+20g --hands 6 --sweep lock.delay=5,10,30 --report lock.html\n"
               "  parallel 'mino sim nes --shard {}/4 > part{}.json' ::: 1 2 3 4\n"
               "  mino sim --merge part*.json",
    .max_operands = -1,
    .flags =
        (const Flag[]){
            {"games", "N", "games for each variant (100)"},
            {"pieces", "N",
             "cap each game at this many pieces (100000, or 2000 where play is slow)"},
            {"sweep", "KEY=A,B", "a variant for each value, or +=A,B for layers; may be repeated"},
            FLAG_SET,
            {"bot", "BOT", "dellacherie (the default), bcts, a bot file, or tbp:COMMAND"},
            {"moves", "all|drop", "every placement in reach (the default), or only straight drops"},
            {"hands", "N", "play by pressing keys, N times a second at most"},
            {"reaction", "TIME", "with --hands: the pause before a piece's first press"},
            {"seed", "N", "the first game's seed (0); the others count up from it"},
            FLAG_QUEUE,
            FLAG_BOARD,
            {"threads", "N", "games to play at once (one for each core)"},
            {"record", "PATH", "write a replay: to this file, or for many games to this folder"},
            {"shard", "I/N", "play one of N parts, and print it for --merge"},
            /* Only the flags from here on go with --merge. */
            {"merge", NULL, "report on the shards in the files given in place of RULES"},
            {"csv", "FILE", "write a row for each game"},
            {"report", "FILE", "write an HTML page with plots"},
            FLAG_JSON,
            {0}},
    .outputs =
        (const Output[]){
            {"csv", WRITES_CSV}, {"report", WRITES_HTML}, {"record", WRITES_REPLAY}, {0}},
    .run = run,
};

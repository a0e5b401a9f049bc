#include "cli/cli.h"

#include "cli/seats.h"
#include "cli/sim/flags.h"
#include "cli/sim/output.h"
#include "cli/sim/progress.h"
#include "lab/sim/shard.h"
#include "lab/sim/sim.h"
#include "platform/file.h"

#include <inttypes.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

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
    static const char *const kept[] = {"moves",    "think", "hands",  "reaction", "jitter", "pace",
                                       "vs-rules", "lag",   "pieces", "queue",    "board",  NULL};
    const Variant *failed = run->failed;
    const Recipe *recipe = ruleset_recipe(failed->ruleset);
    fprintf(stderr, "That was the game with seed %" PRIu64 ". To repeat it:\n  mino sim",
            run->failed_seed);
    print_word("", recipe->stack);
    for (const char *const *set = recipe->sets; *set; set++)
        print_word("set", *set);
    if (failed->bots->name)
        print_word("bot", failed->bots->name);
    for (const char *const *who = args_all(args, "vs"); *who; who++)
        print_word("vs", *who);
    for (Knob knob = KNOB_BOT + 1; knob < KNOB_COUNT; knob++) {
        char *sweep =
            failed->swept[knob] ? file_path("%s=%s", knob_names[knob], failed->swept[knob]) : NULL;
        if (sweep)
            print_word("sweep", sweep);
        free(sweep);
    }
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
    json_t *plan = sim_plan(sim, &fault);
    if (!plan || !results_init(results, plan, &fault))
        return cli_fail(&fault);
    if (flags_compare(args, results) != STATUS_OK)
        return STATUS_USAGE;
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
    Status status = flags_load(args, &sim, &run);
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
    if (flags_compare(args, results) != STATUS_OK)
        return STATUS_USAGE;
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
    .summary = "Let bots play many games or matches, and compare variants of the rules",
    .details =
        "Every variant plays the same seeds. Ctrl-C reports what is finished. A sweep takes a key\n"
        "of the rules, + for layers, or bot, think, hands, reaction, jitter or pace for the first "
        "seat.\n\n"
        "  mino sim research --set board.height=10 --moves drop --sweep board.width=8,9,10\n"
        "  mino sim guideline+20g --hands 6 --sweep lock.delay=5,10,30 --report lock.html\n"
        "  mino sim guideline+versus --bot bcts --vs dellacherie --sweep pace=1..3:0.5\n"
        "  parallel 'mino sim nes --shard {}/4 > part{}.json' ::: 1 2 3 4\n"
        "  mino sim --merge part*.json",
    .max_operands = -1,
    .flags =
        (const Flag[]){
            {"games", "N", "games for each variant (100)"},
            {"pieces", "N",
             "cap each game at this many pieces (100000; 2000 or 1000 where play is slow)"},
            {"sweep", "KEY=A,B",
             "a variant for each value, or for a range: 10..40:5; may be repeated"},
            FLAG_SET,
            {"bot", "BOT",
             "dellacherie (the default), bcts, lookahead, a bot file, or tbp:COMMAND"},
            {"bots", "A,B", "a bot for each variant, in their order"},
            FLAG_THINK,
            FLAG_MOVES,
            FLAG_HANDS,
            FLAG_REACTION,
            FLAG_JITTER,
            FLAG_PACE,
            {"vs", "BOT", "play matches, with a seat for this bot; may be repeated"},
            FLAG_VS_RULES,
            FLAG_LAG,
            {"seed", "N", "the first game's seed (0); the others count up from it"},
            FLAG_QUEUE,
            FLAG_BOARD,
            {"threads", "N", "games to play at once (one for each core)"},
            {"record", "PATH", "write a replay: to this file, or for many games to this folder"},
            {"shard", "I/N", "play one of N parts, and print it for --merge"},
            /* Only the flags from here on go with --merge. */
            {"merge", NULL, "report on the shards in the files given in place of RULES"},
            {"baseline", "WHICH",
             "the variant to compare with: its number, label or KEY=VALUE (1)"},
            {"along", "KEY",
             "compare only variants that differ in this swept key, or in \"rules\""},
            {"csv", "FILE", "write a row for each game"},
            {"report", "FILE", "write an HTML page with plots"},
            FLAG_JSON,
            {0}},
    .outputs =
        (const Output[]){
            {"csv", WRITES_CSV}, {"report", WRITES_HTML}, {"record", WRITES_REPLAY}, {0}},
    .run = run,
};

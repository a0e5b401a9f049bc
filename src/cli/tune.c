#include "lab/tune/tune.h"

#include "cli/meter.h"
#include "cli/seats.h"
#include "cli/sim/flags.h"
#include "cli/sim/output.h"
#include "platform/terminal.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { ROUNDS = 30, ROUNDS_MAX = 100000, GAMES_MAX = 100000 };

/* What a candidate plays in a round, and where a game is cut short. Hands and looking ahead are
 * slow. */
enum { PIECES = 5000, CAP = 2000, SLOW_PIECES = 1200, SLOW_CAP = 300 };

typedef struct {
    const Args *args;
    Sim sim;
    Tune tune;
    Tuned tuned;
    Meter meter;
    int logged; /* the last round that had a line of its own */
} Job;

static const char *aim_name(const Job *job)
{
    const char *names[] = {ruleset_rules(job->sim.variants->ruleset)->goal, "lines",
                           "wins a minute", "wins"};
    return names[job->tuned.aim];
}

/* With no terminal for a bar, each round gets a line. */
static bool show(void *context, const TuneProgress *progress)
{
    Job *job = context;
    char what[96];
    if (progress->round > job->tune.rounds)
        snprintf(what, sizeof what, "judging on fresh seeds");
    else if (isnan(progress->mean))
        snprintf(what, sizeof what, "round %d of %d", progress->round, job->tune.rounds);
    else
        snprintf(what, sizeof what, "round %d of %d, after a mean of %.4g", progress->round,
                 job->tune.rounds, progress->mean);
    if (!job->meter.terminal && progress->round != job->logged)
        fprintf(stderr, "%s\n", what);
    job->logged = progress->round;
    return meter_show(&job->meter, (int64_t)(100 * progress->done), 100, what);
}

/* As a Lua string. */
static void write_text(FILE *out, const char *key, const char *text)
{
    fprintf(out, "  %s = \"", key);
    for (const unsigned char *c = (const unsigned char *)text; *c; c++)
        fprintf(out, *c < ' ' || strchr("\"\\\x7f", *c) ? "\\%03d" : "%c", *c);
    fputs("\",\n", out);
}

/* The old bot as the new file must name it. If it is not in that file's folder or under it, it will
 * have to be put there. */
static const char *base_of(const Job *job)
{
    const BotOptions *bot = job->sim.variants->bots;
    const char *out = args_value(job->args, "out");
    size_t folder = out && strrchr(out, '/') ? (size_t)(strrchr(out, '/') + 1 - out) : 0;
    bool under = bot->name && (folder ? strncmp(bot->name, out, folder) == 0 : *bot->name != '/');
    return under && !strstr(bot->name + folder, "../") ? bot->name + folder : bot_label(bot);
}

/* A file stands alone, unless the bot has a function, which only its own file can give. */
static bool write_bot(const void *context, FILE *out)
{
    const Job *job = context;
    const BotTraits *bot = &job->tuned.bot;
    const BotOptions *options = job->sim.variants->bots;
    char rules[LABEL_SIZE];
    summary_label(job->sim.variants->ruleset, rules);
    fprintf(out, TUNED_BOT_OPENING " for %s.\n\nreturn {\n", rules);
    if (bot->has_function)
        write_text(out, "extends", base_of(job));
    if (bot->think)
        fprintf(out, "  think = %lld,\n", (long long)options->think);
    if (*bot->threat)
        write_text(out, "threat", bot->threat);
    if (bot->hands > 0)
        fprintf(out, "  hands = %g,\n  reaction = \"%.0fms\",\n", bot->hands, 1000 * bot->reaction);
    fputs("  weights = {\n", out);
    for (int w = 0; bot->weight_names[w]; w++)
        fprintf(out, "    %s = %.10g,\n", bot->weight_names[w], bot->weights[w]);
    fputs("  },\n}\n", out);
    return true;
}

static json_t *estimate_json(Estimate estimate)
{
    return json_pack("{so s[oo]}", "mean", number_json(estimate.mean), "ci95",
                     number_json(estimate.low), number_json(estimate.high));
}

static void print_json(const Job *job)
{
    const Tuned *tuned = &job->tuned;
    json_t *weights = json_object();
    for (int w = 0; tuned->bot.weight_names[w]; w++)
        json_object_set_new(weights, tuned->bot.weight_names[w], json_real(tuned->bot.weights[w]));
    json_t *json = json_pack("{ss si sI so}", "aim", aim_name(job), "rounds", tuned->rounds,
                             "games", (json_int_t)tuned->trials, "weights", weights);
    if (tuned->trials > 0)
        json_object_update_new(json, json_pack("{so so so}", "before", estimate_json(tuned->before),
                                               "after", estimate_json(tuned->after), "gain",
                                               estimate_json(tuned->gain)));
    cli_print_json(json);
}

static void print_verdict(const Job *job)
{
    const Tuned *tuned = &job->tuned;
    const Estimate *gain = &tuned->gain;
    const Rules *rules = ruleset_rules(job->sim.variants->ruleset);
    if (tuned->aim == AIM_LINES && (rules->race || strcmp(rules->goal, "lines") != 0))
        fprintf(stderr, "The bot earned no %s, so it was tuned for lines.\n",
                rules->race ? "win" : rules->goal);
    if (tuned->rounds < job->tune.rounds)
        fprintf(stderr, "Stopped after %d of %d rounds.\n", tuned->rounds, job->tune.rounds);
    if (tuned->trials < 2) {
        fputs("The weights were not judged: `mino sim` can compare them with the old ones.\n",
              stderr);
        return;
    }
    fprintf(stderr,
            "Mean %s in %zu games on fresh seeds, of up to %lld pieces: %.5g before, %.5g after.\n",
            aim_name(job), tuned->trials, (long long)job->sim.cap, tuned->before.mean,
            tuned->after.mean);
    fprintf(stderr, "The gain is %+.4g (95%%: %+.4g to %+.4g), so the new weights are %s.\n",
            gain->mean, gain->low, gain->high,
            gain->low > 0    ? "better"
            : gain->high < 0 ? "worse"
                             : "not shown to be better");
    if (tuned->bot.has_function)
        fputs("The file extends the old bot for its `evaluate`, by a path from its own folder.\n",
              stderr);
}

static Status read_flags(Job *job)
{
    const Args *args = job->args;
    SimRun run = {0};
    int64_t rounds = ROUNDS;
    Status status = flags_load(args, &job->sim, &run);
    if (status != STATUS_OK)
        return status;
    const BotOptions *bot = job->sim.variants->bots;
    bool slow = bot->think > 0 || !bot_untimed(bot) || job->sim.seats > 1;
    if (!args_value(args, "pieces") && job->sim.seats == 1)
        job->sim.cap = slow ? SLOW_CAP : CAP;
    job->tune = (Tune){&job->sim,
                       run.threads,
                       .pieces = slow ? SLOW_PIECES : PIECES,
                       .trials = slow ? 100 : 400,
                       .report = show,
                       .context = job};
    if (!args_integer(args, "rounds", 1, ROUNDS_MAX, &rounds) ||
        !args_integer(args, "games", 1, GAMES_MAX, &job->tune.games) ||
        !args_integer(args, "trials", 2, GAMES_MAX, &job->tune.trials))
        return STATUS_USAGE;
    job->tune.rounds = (int)rounds;
    return STATUS_OK;
}

static Status tune(Job *job)
{
    Fault fault;
    json_t *plan = sim_plan(&job->sim, &fault);
    if (!plan)
        return cli_fail(&fault);
    output_warn(plan);
    json_decref(plan);
    meter_start(&job->meter);
    bool done = tune_run(&job->tune, &job->tuned, &fault);
    meter_stop(&job->meter);
    if (!done)
        return cli_fail(&fault);
    const char *path = args_value(job->args, "out");
    bool json = args_value(job->args, "json");
    Status status = path || !json ? cli_write(path ? path : "-", write_bot, job) : STATUS_OK;
    if (status != STATUS_OK && !json) /* so that the work is not lost */
        write_bot(job, stdout);
    if (json)
        print_json(job);
    cli_flush();
    print_verdict(job);
    terminal_obey_signal();
    return status;
}

static Status run(const Args *args)
{
    Job job = {.args = args};
    Status status = read_flags(&job);
    if (status == STATUS_OK)
        status = tune(&job);
    cli_setup_free(&job.sim.setup);
    sim_clear(&job.sim);
    return status;
}

const Command tune_command = {
    .name = "tune",
    .operands = "[RULES]",
    .summary = "Fit a bot's weights to the rules, and write a bot file",
    .details =
        "It tunes for the rules' `goal`, or with --vs for wins, and then compares the old and\n"
        "the new weights on seeds that it has not seen. Ctrl-C writes the weights so far.\n\n"
        "  mino tune pentomino --set board.width=5 --bot bcts --out narrow.lua\n"
        "  mino sim pentomino --set board.width=5 --sweep bot=bcts,narrow.lua",
    .max_operands = 1,
    .flags =
        (const Flag[]){
            {"bot", "BOT",
             "whose weights to start from: dellacherie (the default), another, or a file"},
            {"out", "FILE", "where to write the bot (standard output)"},
            {"rounds", "N", "rounds of 24 candidates (30)"},
            {"games", "N",
             "games for each candidate in a round (by default, more if they are short)"},
            {"pieces", "N", "cap each game at this many pieces (2000, or 300 where play is slow)"},
            {"trials", "N", "fresh games to judge the result by (400, or 100 where play is slow)"},
            FLAG_SET,
            FLAG_THINK,
            FLAG_MOVES,
            FLAG_HANDS,
            FLAG_REACTION,
            FLAG_JITTER,
            FLAG_PACE,
            {"vs", "BOT", "tune for wins against this bot; may be repeated"},
            FLAG_VS_RULES,
            FLAG_LAG,
            {"seed", "N", "decides the whole run (0)"},
            FLAG_QUEUE,
            FLAG_BOARD,
            {"threads", "N", "games to play at once (one for each core)"},
            FLAG_JSON,
            {0}},
    .outputs = (const Output[]){{"out", WRITES_BOT}, {0}},
    .run = run,
};

#include "cli/cli.h"

#include "cli/meter.h"
#include "lab/diff/print.h"
#include "platform/terminal.h"

#include <string.h>

static bool show_progress(void *meter, int64_t done, int64_t total)
{
    return meter_show(meter, done, total, "values");
}

static bool find_witnesses(Witnesses *witnesses, const Diff *diff, Fault *fault)
{
    Meter meter;
    meter_start(&meter);
    bool fine = witnesses_find(witnesses, diff, &(Crew){0, show_progress, &meter}, fault);
    meter_stop(&meter);
    terminal_catch_signals(false);
    return fine;
}

/* The values and placements have been found. */
static Status search(const Args *args, Witnesses *witnesses, const Reach *reach)
{
    Fault fault;
    Diff diff;
    bool fine = diff_search(&diff, witnesses->sides[0], witnesses->sides[1], witnesses->seed,
                            witnesses->rounds, DIFF_ALL, &fault);
    if (fine && diff.scenario && !args_value(args, "brief"))
        fine = find_witnesses(witnesses, &diff, &fault);
    bool different = diff.scenario || json_array_size(witnesses->values) > 0 ||
                     (reach && reach->only[0].count + reach->only[1].count > 0);
    if (fine && args_value(args, "json")) {
        cli_print_json(diff_json(different, &diff, witnesses, reach));
    } else if (fine) {
        diff_print_witnesses(witnesses, stdout);
        diff_print_game(&diff, stdout);
    }
    witnesses_clear(witnesses);
    diff_clear(&diff);
    cli_flush();
    terminal_obey_signal();
    return !fine ? cli_fail(&fault) : different ? STATUS_DIFFERENT : STATUS_OK;
}

static Status compare(const Args *args, const Ruleset *a, const Ruleset *b, const Setup *setup,
                      int rounds)
{
    Fault fault;
    Reach reach = {0};
    bool placed = setup->board || setup->queue;
    json_t *values = diff_values(a, b, &fault);
    Witnesses witnesses = {{a, b}, values, setup->seed, .rounds = rounds};
    bool fine = values && (!placed || reach_compare(&reach, witnesses.sides, setup, &fault));
    if (fine && !args_value(args, "json")) {
        diff_print_values(values, stdout);
        if (placed)
            diff_print_reach(&reach, stdout);
        cli_flush();
    }
    Status status = fine ? search(args, &witnesses, placed ? &reach : NULL) : cli_fail(&fault);
    reach_clear(&reach);
    json_decref(values);
    return status;
}

static Status run(const Args *args)
{
    const char *a = args->operands[0];
    const char *b = args->operands[args->count - 1];
    if (args->count == 1 && !args_value(args, "set"))
        return cli_usage(args, "expected two rule sets, or one and a --set to compare it with");
    int64_t rounds = DIFF_ROUNDS;
    if (!args_integer(args, "rounds", 1, 1000000, &rounds))
        return STATUS_USAGE;

    Ruleset *rulesets[2] = {NULL, NULL};
    Setup setup = {0};
    Fault fault;
    Status status = cli_load(args, b, &rulesets[1]);
    if (status == STATUS_OK && strcmp(a, b) != 0)
        status = cli_load(args, a, &rulesets[0]);
    else if (status == STATUS_OK && !(rulesets[0] = ruleset_load(&(Recipe){.stack = a}, &fault)))
        status = cli_fail(&fault);
    if (status == STATUS_OK)
        status = cli_setup(args, ruleset_rules(rulesets[0]), &setup);
    if (status == STATUS_OK)
        status = compare(args, rulesets[0], rulesets[1], &setup, (int)rounds);
    cli_setup_free(&setup);
    ruleset_free(rulesets[0]);
    ruleset_free(rulesets[1]);
    return status;
}

const Command diff_command = {
    .name = "diff",
    .operands = "A [B]",
    .summary = "Show how two rule sets differ, in their values and in play",
    .details =
        "--set changes both rule sets. If there is only one, A is without it and B with it.\n"
        "The status is 3 if they differ.\n\n"
        "  mino diff guideline srs-plus\n"
        "  mino diff guideline --set lock.resets=8\n"
        "  mino diff guideline guideline+mine.lua --board slot.txt --queue T",
    .min_operands = 1,
    .max_operands = 2,
    .flags = (const Flag[]){{"rounds", "N", "how long to search for a game (10)"},
                            {"seed", "N", "search among other games"},
                            {"board", "FILE", "list the placements gained and lost on this board"},
                            {"queue", "Q", "list them for these pieces only"},
                            {"brief", NULL, "find one game, and not one for each value"},
                            FLAG_SET,
                            FLAG_JSON,
                            {0}},
    .run = run,
};

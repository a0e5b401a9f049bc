#include "cli/sim/output.h"

#include "lab/sim/report.h"
#include "lab/sim/shard.h"
#include "platform/save.h"

#include <errno.h>
#include <string.h>

static Status cannot_write(const char *path)
{
    Fault fault;
    fault_at(&fault, path, 0, "cannot write it: %s", strerror(errno));
    return cli_fail(&fault);
}

static bool to_standard_output(const Args *args, const char *flag)
{
    return args_value(args, flag) && strcmp(args_value(args, flag), "-") == 0;
}

Status output_check(const Args *args)
{
    const char *csv = args_value(args, "csv");
    const char *report = args_value(args, "report");
    if (to_standard_output(args, "csv") && to_standard_output(args, "report"))
        return cli_usage(args, "--csv and --report name the same file");
    if ((to_standard_output(args, "csv") || to_standard_output(args, "report")) &&
        (args_value(args, "json") || args_value(args, "shard")))
        return cli_usage(args, "standard output is taken by --json or --shard; name a file");
    Fault fault;
    if ((csv && !to_standard_output(args, "csv") && !save_possible(csv, &fault)) ||
        (report && !to_standard_output(args, "report") && !save_possible(report, &fault)))
        return cli_fail(&fault);
    return STATUS_OK;
}

void output_warn(const json_t *plan)
{
    json_t *warnings = report_warnings(plan);
    cli_notes(warnings, 0);
    json_decref(warnings);
}

/* Those that output_warn has not. */
static void print_later_notes(const json_t *plan, const json_t *summary)
{
    json_t *warnings = report_warnings(plan);
    cli_notes(json_object_get(summary, "notes"), json_array_size(warnings));
    json_decref(warnings);
}

typedef struct {
    const Results *results;
    const json_t *summary;
} Outcomes;

static bool write_csv(const void *what, FILE *out)
{
    return report_csv(((const Outcomes *)what)->results, out);
}

static bool write_page(const void *what, FILE *out)
{
    const Outcomes *outcomes = what;
    return report_html(outcomes->results, outcomes->summary, out);
}

static bool print_results(const Args *args, const Results *results, const json_t *summary,
                          const SimRun *run)
{
    if (to_standard_output(args, "csv") || to_standard_output(args, "report"))
        return true;
    if (!args_value(args, "json") && !args_value(args, "shard"))
        return report_text(summary, stdout);
    json_t *shard = args_value(args, "shard") ? shard_json(results, run->shard, run->shards) : NULL;
    const json_t *json = args_value(args, "shard") ? shard : summary;
    size_t digits = shard ? JSON_REAL_PRECISION(17) : JSON_REAL_PRECISION(15); /* 17 lose no bit */
    bool printed = json_dumpf(json, stdout, JSON_COMPACT | digits) == 0;
    json_decref(shard);
    return printed && putchar('\n') != EOF;
}

Status output_write(const Args *args, const Results *results, const SimRun *run)
{
    json_t *summary = report_summary(results);
    Status status = STATUS_OK;
    Outcomes outcomes = {results, summary};
    const char *csv = args_value(args, "csv");
    const char *report = args_value(args, "report");
    if (csv && cli_write(csv, write_csv, &outcomes))
        status = STATUS_FAULT;
    if (summary && report && cli_write(report, write_page, &outcomes))
        status = STATUS_FAULT;
    /* After the files, since a reader that has had enough ends the program. */
    if (!summary || !print_results(args, results, summary, run) || fflush(stdout) != 0)
        status = cannot_write("standard output");
    bool abandoned = results_ended(results, ENDING_ABANDONED) > 0;
    if (!args_value(args, "shard") || results->interrupted || abandoned)
        print_later_notes(results->plan, summary);
    json_decref(summary);
    return abandoned ? STATUS_FAULT : status;
}

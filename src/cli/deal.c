#include "cli/cli.h"

#include "cli/meter.h"
#include "lab/deal/report.h"
#include "platform/terminal.h"

#include <stdlib.h>
#include <string.h>

enum { DEFAULT_PIECES = 100000, PIECES_MAX = 1000000000, VARIANTS_MAX = 100 };

static bool show_progress(void *meter, int64_t done, int64_t total)
{
    return meter_show(meter, done, total, "pieces");
}

static bool write_page(const void *summary, FILE *out)
{
    return deal_html(summary, out);
}

static Status report(const Args *args, json_t *summary)
{
    const char *page = args_value(args, "report");
    cli_notes(json_object_get(summary, "notes"), 0);
    bool printed = !page || strcmp(page, "-") != 0;
    if (printed && args_value(args, "json"))
        cli_print_json(json_incref(summary));
    else if (printed && !deal_text(summary, stdout))
        return cli_out_of_memory();
    return page ? cli_write(page, write_page, summary) : STATUS_OK;
}

static Status deal(const Args *args, Deal *deals, int count, int64_t pieces)
{
    Fault fault;
    Meter meter;
    meter_start(&meter);
    bool fine = deal_run(deals, count, pieces, &(Crew){count, show_progress, &meter}, &fault);
    meter_stop(&meter);
    if (!fine)
        return cli_fail(&fault);
    json_t *summary = deal_summary(deals, count, pieces);
    Status status = summary ? report(args, summary) : cli_out_of_memory();
    json_decref(summary);
    cli_flush();
    terminal_obey_signal();
    return status;
}

static Status run(const Args *args)
{
    int64_t pieces = DEFAULT_PIECES;
    if (!args_integer(args, "pieces", 1, PIECES_MAX, &pieces))
        return STATUS_USAGE;
    int count = args->count > 0 ? args->count : 1;
    Ruleset *rulesets[VARIANTS_MAX] = {0};
    Deal *deals = calloc((size_t)count, sizeof *deals);
    if (!deals)
        return cli_out_of_memory();

    Status status = STATUS_OK;
    for (int i = 0; i < count && status == STATUS_OK; i++) {
        status = cli_load(args, args->operands[i], &rulesets[i]);
        deals[i].ruleset = rulesets[i];
        if (status == STATUS_OK)
            status = cli_setup(args, ruleset_rules(rulesets[i]), &deals[i].setup);
        free((void *)deals[i].setup.queue); /* a fumen's quiz is not the dealer's */
        deals[i].setup.queue = NULL;
    }
    if (status == STATUS_OK)
        status = deal(args, deals, count, pieces);
    for (int i = 0; i < count; i++) {
        cli_setup_free(&deals[i].setup);
        ruleset_free(rulesets[i]);
    }
    free(deals);
    return status;
}

const Command deal_command = {
    .name = "deal",
    .operands = "[RULES...]",
    .summary = "Compare dealers by their gaps, repeats and shares",
    .details = "A gap is the number of pieces between two of a kind. Nothing is played: a dealer\n"
               "that looks at the board or the level sees them as they start.\n\n"
               "  mino deal guideline nes tgm gameboy --pieces 1000000 --report dealers.html",
    .max_operands = VARIANTS_MAX,
    .flags = (const Flag[]){{"pieces", "N", "how many each deals (100000)"},
                            FLAG_SEED,
                            FLAG_BOARD,
                            FLAG_SET,
                            FLAG_JSON,
                            {"report", "FILE", "write an HTML page with the tables and plots"},
                            {0}},
    .outputs = (const Output[]){{"report", WRITES_HTML}, {0}},
    .run = run,
};

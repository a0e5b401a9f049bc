/* scripts/engine/check.lua finds and words the faults. It asks here for the games to be played. */
#include "cli/cli.h"

#include "core/text.h"
#include "lab/check/shakedown.h"
#include "platform/file.h"
#include "platform/folders.h"
#include "script/tool.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    Recipe recipe;
    Shakedown shakedown;
    ShakedownTotals totals;
    json_t *unreached;
} Check;

static void add_finding(void *list, const Finding *finding)
{
    static const char *const types[] = {"fault",  "remembers", "varies",
                                        "drifts", "fragile",   "warning"};
    const Fault *fault = finding->fault;
    char when[128], seat[64] = "";
    if (finding->seats > 1)
        snprintf(seat, sizeof seat, "seat %d of %d, lag %d, ", finding->seat, finding->seats,
                 finding->lag);
    snprintf(when, sizeof when, "%sseed %" PRIu64 ", tick %" PRId64, seat, finding->seed,
             finding->tick);
    json_array_append_new(list, json_pack("{ss ss ss ss? ss? si}", "type", types[finding->type],
                                          "hook", hook_infos[finding->hook].name, "when", when,
                                          "message", fault ? fault->message : NULL, "file",
                                          fault && *fault->file ? fault->file : NULL, "line",
                                          fault ? fault->line : 0));
}

static json_t *play(void *context, const json_t *request, Fault *fault)
{
    (void)request;
    Check *check = context;
    json_t *findings = check->shakedown.context = json_array();
    Ruleset *ruleset = ruleset_load(&check->recipe, fault);
    bool played = ruleset && shakedown_run(&check->shakedown, ruleset, &check->totals, fault);
    for (Hook hook = 0; played && check->totals.games > 0 && hook < HOOK_COUNT; hook++)
        if (ruleset_has(ruleset, hook) && !check->totals.calls[hook])
            json_array_append_new(check->unreached, json_string(hook_infos[hook].name));
    ruleset_free(ruleset);
    bool stalled = check->totals.games > 0 && !check->totals.pieces && !check->totals.out_of_time;
    bool aimless = check->totals.pieces > 0 && !check->totals.has_goal;
    if (played)
        return json_pack("{so sb sb}", "findings", findings, "stalled", stalled, "aimless",
                         aimless);
    json_decref(findings);
    return NULL;
}

/* A new object with the lists "faults" and "warnings". */
static json_t *find_faults(Check *check)
{
    Fault fault;
    char *shipped = folder_shipped();
    json_t *folder = json_string(shipped);
    Tool tool = {"check", &check->recipe, folder, play, check};
    json_t *found = tool_run(&tool, &fault);
    json_decref(folder);
    free(shipped);
    if (found)
        return found;
    return json_pack("{s[{ss ss* so*}] s[]}", "faults", "message", fault.message, "file",
                     *fault.file ? fault.file : NULL, "line",
                     fault.line ? json_integer(fault.line) : NULL, "warnings");
}

static void print_list(const json_t *list, const char *prefix)
{
    for (size_t i = 0; i < json_array_size(list); i++) {
        char line[sizeof(Fault)];
        text_copy(line, sizeof line,
                  json_string_value(json_object_get(json_array_get(list, i), "message")));
        printf("%s%s\n", prefix, line);
    }
}

static void print_report(const Check *check, const char *name, const json_t *found)
{
    const json_t *faults = json_object_get(found, "faults");
    const json_t *warnings = json_object_get(found, "warnings");
    print_list(faults, "");
    print_list(warnings, "warning: ");
    if (json_array_size(faults))
        printf("%s: %zu fault%s", name, json_array_size(faults),
               cli_plural((int64_t)json_array_size(faults)));
    else
        printf("%s: ok", name);
    if (json_array_size(warnings))
        printf(", %zu warning%s", json_array_size(warnings),
               cli_plural((int64_t)json_array_size(warnings)));

    const ShakedownTotals *totals = &check->totals;
    if (totals->games > 0) {
        printf(" (%d game%s, ", totals->games, cli_plural(totals->games));
        if (totals->matches > 0)
            printf("%d match%s, ", totals->matches, totals->matches == 1 ? "" : "es");
        printf("%" PRId64 " pieces, %" PRId64 " lines%s)", totals->pieces, totals->lines,
               totals->out_of_time ? "; stopped early, for the hooks are slow" : "");
    }
    for (size_t i = 0; i < json_array_size(check->unreached); i++)
        printf("%s%s", i == 0 ? "; never called: " : ", ",
               json_string_value(json_array_get(check->unreached, i)));
    putchar('\n');
}

static bool check_stack(const Args *args, const char *stack, Shakedown shakedown)
{
    char name[1024];
    text_copy(name, sizeof name, stack);
    Check check = {.recipe = {.stack = stack, .sets = args_all(args, "set"), .watchful = true},
                   .shakedown = shakedown,
                   .unreached = json_array()};
    json_t *found = find_faults(&check);
    bool ok = found && json_array_size(json_object_get(found, "faults")) == 0;
    if (args_value(args, "json")) {
        json_t *report = json_pack("{ss sb si si sI sI sO}", "rules", name, "ok", ok, "games",
                                   check.totals.games, "matches", check.totals.matches, "pieces",
                                   (json_int_t)check.totals.pieces, "lines",
                                   (json_int_t)check.totals.lines, "unreached", check.unreached);
        json_object_update(report, found);
        cli_print_json(report);
    } else {
        print_report(&check, name, found);
    }
    json_decref(found);
    json_decref(check.unreached);
    return ok;
}

static Status check_all(const Args *args)
{
    int64_t games = 8;
    Setup setup = {0};
    Status status = args_integer(args, "games", 0, 100000, &games) ? cli_setup(args, NULL, &setup)
                                                                   : STATUS_USAGE;
    Shakedown shakedown = {.seed = setup.seed, .games = (int)games, .report = add_finding};
    cli_setup_free(&setup);
    if (status != STATUS_OK)
        return status;

    int checked = 0;
    for (int i = 0; i < args->count && cli_flush(); i++) {
        if (file_ends_with(args->operands[i], "_test.lua")) /* as `mino check *.lua` brings along */
            continue;
        checked++;
        if (!check_stack(args, args->operands[i], shakedown))
            status = STATUS_FAULT;
    }
    return checked ? status : cli_usage(args, "a file of scenarios is for `mino test`");
}

const Command check_command = {
    .name = "check",
    .operands = "RULES...",
    .summary = "Find the faults in rule files, and play random games to try their hooks",
    .details = "The status is 1 if there is a fault, and 0 if there are only warnings.\n\n"
               "  mino check my-mod.lua tgm+my-mod.lua",
    .min_operands = 1,
    .max_operands = -1,
    .flags =
        (const Flag[]){
            {"games", "N", "how many games to play (8)"}, FLAG_SEED, FLAG_SET, FLAG_JSON, {0}},
    .run = check_all,
};

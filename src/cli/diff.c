#include "cli/cli.h"

#include "core/text.h"
#include "lab/diff/diff.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void print_clean(const char *before, const char *text)
{
    char line[1024];
    text_copy(line, sizeof line, text);
    printf("%s%s%s\n", before, line, strlen(text) < sizeof line ? "" : " ...");
}

static void print_values(const json_t *values)
{
    size_t count = json_array_size(values);
    if (count == 0)
        puts("No value differs.");
    else
        printf("%zu value%s:\n", count, count == 1 ? " differs" : "s differ");
    for (size_t i = 0; i < count; i++) {
        const json_t *value = json_array_get(values, i);
        const char *a = json_string_value(json_object_get(value, "a"));
        const char *b = json_string_value(json_object_get(value, "b"));
        print_clean("  ", json_string_value(json_object_get(value, "key")));
        print_clean("    A  ", a ? a : "(none)");
        print_clean("    B  ", b ? b : "(none)");
    }
}

/* The names of the fields in which the two last states differ. */
static json_t *differing_fields(const Diff *diff)
{
    json_t *fields = json_array();
    json_t *state = diff->states[0];
    for (void *at = json_object_iter(state); at; at = json_object_iter_next(state, at)) {
        const char *key = json_object_iter_key(at);
        if (!json_equal(json_object_iter_value(at), json_object_get(diff->states[1], key)))
            json_array_append_new(fields, json_string(key));
    }
    return fields;
}

/* In characters, up to the end of the line. */
static int line_width(const char *text)
{
    int width = 0;
    for (; *text && *text != '\n'; text++)
        width += (*text & 0xC0) != 0x80;
    return width;
}

static const char *next_line(const char *text)
{
    return *text ? strchr(text, '\n') + 1 : text;
}

static void print_side_by_side(const char *left, const char *right)
{
    int column = 0;
    for (const char *line = left; *line; line = next_line(line))
        column = line_width(line) > column ? line_width(line) : column;
    printf("  A%*sB\n", column + 3, "");
    for (; *left || *right; left = next_line(left), right = next_line(right))
        printf("  %.*s%*s%.*s\n", (int)strcspn(left, "\n"), left,
               *right ? column + 4 - line_width(left) : 0, "", (int)strcspn(right, "\n"), right);
}

static void print_game(const Diff *diff)
{
    if (!diff->scenario) {
        printf("They played alike in %" PRId64 " games of %" PRId64 " ticks in all, and turned "
               "alike on %" PRId64 " boards.\nThat is no proof; --rounds searches longer.\n",
               diff->games, diff->ticks, diff->boards);
        return;
    }
    json_t *fields = differing_fields(diff);
    fputs("The game below ends differently, in", stdout);
    for (size_t i = 0; i < json_array_size(fields); i++)
        printf("%s %s", i ? "," : "", json_string_value(json_array_get(fields, i)));
    json_decref(fields);
    puts(":\n");
    print_side_by_side(diff->pictures[0], diff->pictures[1]);
    printf("\n-- This scenario passes on A and fails on B.\n%s", diff->scenario);
}

static void print_json(const Diff *diff, json_t *values, bool different)
{
    json_t *game = diff->scenario ? json_pack("{so sO sO}", "fields", differing_fields(diff), "a",
                                              diff->states[0], "b", diff->states[1])
                                  : NULL;
    /* clang-format off */
    cli_print_json(json_pack("{sb sO so? ss? s{sI sI sI}}",
        "different", different,
        "values", values,
        "game", game,
        "scenario", diff->scenario,
        "tried", "games", (json_int_t)diff->games,
                 "ticks", (json_int_t)diff->ticks,
                 "boards", (json_int_t)diff->boards));
    /* clang-format on */
}

static Status compare(const Args *args, Ruleset *const rulesets[2], uint64_t seed, int rounds)
{
    Fault fault;
    json_t *values = diff_values(rulesets[0], rulesets[1], &fault);
    if (!values)
        return cli_fail(&fault);
    bool json = args_value(args, "json");
    if (!json) {
        print_values(values);
        putchar('\n');
        fflush(stdout);
    }
    Diff diff;
    Status status = STATUS_OK;
    if (!diff_search(&diff, rulesets[0], rulesets[1], seed, rounds, &fault))
        status = cli_fail(&fault);
    else if (diff.scenario || json_array_size(values) > 0)
        status = STATUS_DIFFERENT;
    if (status != STATUS_FAULT && json)
        print_json(&diff, values, status == STATUS_DIFFERENT);
    else if (status != STATUS_FAULT)
        print_game(&diff);
    diff_clear(&diff);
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
        status = compare(args, rulesets, setup.seed, (int)rounds);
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
        "  mino diff guideline --set lock.resets=8",
    .min_operands = 1,
    .max_operands = 2,
    .flags = (const Flag[]){{"rounds", "N", "how long to search for a game (10)"},
                            {"seed", "N", "search among other games"},
                            FLAG_SET,
                            FLAG_JSON,
                            {0}},
    .run = run,
};

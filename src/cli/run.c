#include "cli/cli.h"

#include "format/drawing_json.h"
#include "format/fumen_game.h"
#include "format/input_text.h"
#include "format/scenario_text.h"
#include "format/state.h"
#include "match/replay.h"
#include "platform/file.h"
#include "script/painter.h"

#include <stdlib.h>

static bool read_inputs(const Args *args, const Rules *rules, Tape *tape, Fault *fault)
{
    for (const char *const *value = args_all(args, "inputs"); *value; value++) {
        const char *path = **value == '@' ? *value + 1 : NULL;
        char *text = path ? file_read(path, INPUT_TEXT_MAX, fault) : NULL;
        bool read = path ? text && tape_parse(tape, rules, path, text, fault)
                         : tape_parse(tape, rules, "--inputs", *value, fault);
        free(text);
        if (!read)
            return false;
    }
    return true;
}

/* With --json the string is one more field of the state. */
static Status print_fumen(FumenLog *log, const Game *game, bool json)
{
    Fault fault;
    char *text = fumen_log_finish(log, game, &fault);
    if (!text)
        return cli_fail(&fault);
    if (json) {
        json_t *state = state_json(game);
        json_object_set_new(state, "fumen", json_string(text));
        cli_print_json(state);
    } else {
        puts(text);
    }
    free(text);
    return STATUS_OK;
}

/* With --draw, what `on.draw` has drawn is one more field, or a line of JSON for each item. */
static Status print_state(const Args *args, Game *game)
{
    static Drawing drawing;
    Fault fault;
    bool json = args_value(args, "json"), draw = args_value(args, "draw");
    bool drawn = !draw || painter_draw(game, &drawing, &fault);
    json_t *items = draw ? drawing_json(&drawing, game->rules) : NULL;
    if (json && draw) {
        json_t *state = state_json(game);
        json_object_set(state, "draw", items);
        cli_print_json(state);
    } else {
        state_print(game, json, stdout);
        for (size_t i = 0; i < json_array_size(items); i++)
            cli_print_json(json_incref(json_array_get(items, i)));
    }
    json_decref(items);
    return drawn ? STATUS_OK : cli_fail(&fault);
}

static Status play(const Args *args, const Ruleset *ruleset, Setup setup, const Tape *tape)
{
    bool json = args_value(args, "json");
    bool trace = args_value(args, "trace");
    Fault fault;
    FumenLog *log = NULL;
    if (args_value(args, "fumen") &&
        !(log = fumen_log_new(ruleset_rules(ruleset), &setup.watcher, &fault)))
        return cli_fail(&fault);

    Game *game = ruleset_start(ruleset, &setup, &fault);
    size_t cursor = 0;
    Status status = STATUS_OK;
    while (game && game->tick < tape->length && game_running(game) && !cli_output_error() &&
           status == STATUS_OK && tape_step(tape, &cursor, game))
        if (trace)
            status = print_state(args, game);

    Scenario scenario = {"say what this shows", ruleset_recipe(ruleset), &setup, tape, game};
    if (!game || game->phase == PHASE_FAULT)
        status = cli_fail(game ? game->policy->fault : &fault);
    else if (log)
        status = print_fumen(log, game, json);
    else if (args_value(args, "as-test"))
        status = scenario_write(&scenario, stdout) ? STATUS_OK : cli_out_of_memory();
    else if (!trace || game->tick == 0)
        status = print_state(args, game);
    ruleset_end(game);
    fumen_log_free(log);
    return status;
}

/* A match keeps its whole history, so a run has one only to be recorded. A game that fails is
 * recorded too, up to the failure. */
static Status record(const char *path, const Ruleset *ruleset, Setup setup, const Tape *tape)
{
    Fault fault;
    setup.watcher = (Watcher){0};
    Match *match = match_new(&(Seating){ruleset, setup}, 1, &fault);
    if (!match)
        return STATUS_FAULT; /* play() has said why */
    match_set_practice(match, "its inputs were given");
    match_play(match, tape, &fault);
    Status status = replay_write(match, path, &fault) ? STATUS_OK : cli_fail(&fault);
    match_free(match);
    return status;
}

static Status run(const Args *args)
{
    Ruleset *ruleset = NULL;
    Setup setup = {0};
    Tape tape = {0};
    Fault fault;
    int forms =
        !!args_value(args, "as-test") + !!args_value(args, "trace") + !!args_value(args, "fumen");
    if (forms > 1)
        return cli_usage(args, "give only one of --trace, --as-test and --fumen");
    if (args_value(args, "as-test") && args_value(args, "json"))
        return cli_usage(args, "--as-test prints Lua, so it does not go with --json");
    if (args_value(args, "draw") && (args_value(args, "as-test") || args_value(args, "fumen")))
        return cli_usage(args, "--draw does not go with --as-test or --fumen");
    Status status = cli_load(args, args->operands[0], &ruleset);
    if (status == STATUS_OK)
        status = cli_setup(args, ruleset_rules(ruleset), &setup);
    if (status == STATUS_OK && !read_inputs(args, ruleset_rules(ruleset), &tape, &fault))
        status = cli_fail(&fault);
    if (status == STATUS_OK) {
        const char *path = args_value(args, "record");
        status = play(args, ruleset, setup, &tape);
        cli_flush();
        if (path && record(path, ruleset, setup, &tape) != STATUS_OK)
            status = STATUS_FAULT;
    }
    tape_clear(&tape);
    cli_setup_free(&setup);
    ruleset_free(ruleset);
    return status;
}

const Command run_command = {
    .name = "run",
    .operands = "[RULES]",
    .summary = "Play inputs without a window and print the last state",
    .details =
        "Inputs are left, right, down, drop, sonic, cw, ccw, flip and hold. Each takes a tick;\n"
        "left,drop is two in one tick; +left holds and -left releases; wait 30 waits.\n\n"
        "  mino run guideline --queue TI --inputs 'cw +left wait 20 -left drop'",
    .max_operands = 1,
    .flags =
        (const Flag[]){{"inputs", "TEXT", "keys, @FILE or @- (standard input); may be repeated"},
                       FLAG_QUEUE,
                       FLAG_BOARD,
                       FLAG_SEED,
                       FLAG_SET,
                       {"trace", NULL, "print the state after every tick"},
                       {"draw", NULL, "also print what on.draw draws"},
                       FLAG_JSON,
                       {"as-test", NULL, "print the run as a scenario test, to paste"},
                       {"fumen", NULL, "print the game as a fumen string, a page for each piece"},
                       {"record", "FILE", "save the game as a replay"},
                       {0}},
    .outputs = (const Output[]){{"record", WRITES_REPLAY}, {0}},
    .run = run,
};

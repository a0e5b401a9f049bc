#include "cli/seats.h"

#include "format/drawing_json.h"
#include "format/fumen_game.h"
#include "format/input_text.h"
#include "format/scenario_text.h"
#include "match/replay.h"
#include "platform/file.h"
#include "script/painter.h"

#include <stdlib.h>
#include <string.h>

#define KEYS_PREFIX "keys:"

/* Each seat is played by its tape or else by its bot. */
typedef struct {
    const Args *args;
    Ruleset *ruleset, *other_rules;
    Setup setup;
    int count, lag;
    Seating seatings[SEATS_MAX];
    Tape tapes[SEATS_MAX];
    Bot *bots[SEATS_MAX];
    Takers takers;
    int64_t length; /* of the longest tape */
} Run;

/* `text` is input text, or "@" and the name of a file that has it. */
static Status read_inputs(Run *run, int seat, const char *flag, const char *text)
{
    Fault fault;
    const Rules *rules = ruleset_rules(run->seatings[seat].ruleset);
    Tape *tape = &run->tapes[seat];
    const char *path = *text == '@' ? text + 1 : NULL;
    char *read = path ? file_read(path, INPUT_TEXT_MAX, &fault) : NULL;
    bool fine = path ? read && tape_parse(tape, rules, path, read, &fault)
                     : tape_parse(tape, rules, flag, text, &fault);
    free(read);
    run->length = tape->length > run->length ? tape->length : run->length;
    return fine ? STATUS_OK : cli_fail(&fault);
}

static bool is_keys(const char *who)
{
    return strncmp(who, KEYS_PREFIX, strlen(KEYS_PREFIX)) == 0;
}

static Status add_seat(Run *run, int seat, const char *who)
{
    Seating *seating = &run->seatings[seat];
    *seating = (Seating){run->other_rules ? run->other_rules : run->ruleset, run->setup, NULL};
    if (is_keys(who))
        return read_inputs(run, seat, "--vs", who + strlen(KEYS_PREFIX));
    if (strcmp(who, "human") == 0)
        return cli_usage(run->args, "a human needs the window: use `mino play`, or --vs keys:TEXT");

    Fault fault;
    BotOptions options = {.name = who};
    Status status = seats_bot(run->args, ruleset_rules(run->ruleset)->rate, &options);
    seats_note_bot(&run->takers, &options);
    options.watcher = run->setup.watcher;
    seating->name = bot_label(&options);
    seating->setup.untimed = bot_untimed(&options);
    if (status == STATUS_OK && !(run->bots[seat] = bot_new(seating->ruleset, &options, &fault)))
        return cli_fail(&fault);
    return status;
}

static Status take_seats(Run *run)
{
    Status status = STATUS_OK;
    run->seatings[0] = (Seating){run->ruleset, run->setup, NULL};
    for (const char *const *text = args_all(run->args, "inputs"); *text && !status; text++)
        status = read_inputs(run, 0, "--inputs", *text);
    for (int seat = 1; seat < run->count && !status; seat++)
        status = add_seat(run, seat, args_all(run->args, "vs")[seat - 1]);
    status = status ? status : seats_check_takers(run->args, run->takers);
    if (status == STATUS_OK && run->takers.any && run->length == 0)
        fputs("Note: bots play for as long as the inputs last, as in --inputs 'wait 600'.\n",
              stderr);
    return status;
}

/* With --json the string is one more field of the state. */
static Status print_fumen(FumenLog *log, const Match *match, bool json)
{
    Fault fault;
    char *text = fumen_log_finish(log, match_game(match, 0), &fault);
    if (!text)
        return cli_fail(&fault);
    if (json) {
        json_t *state = match_json(match);
        json_object_set_new(state, "fumen", json_string(text));
        cli_print_json(state);
    } else {
        puts(text);
    }
    free(text);
    return STATUS_OK;
}

/* With --draw, what the first seat's `on.draw` has drawn is one more field, or a line of JSON for
 * each item. */
static Status print_state(const Args *args, const Match *match)
{
    static Drawing drawing;
    Fault fault;
    Game *game = match_game(match, 0);
    bool json = args_value(args, "json"), draw = args_value(args, "draw");
    bool drawn = !draw || painter_draw(game, &drawing, &fault);
    json_t *items = draw ? drawing_json(&drawing, game->rules) : NULL;
    if (json && draw) {
        json_t *state = match_json(match);
        json_object_set(state, "draw", items);
        cli_print_json(state);
    } else {
        match_print(match, json, stdout);
        for (size_t i = 0; i < json_array_size(items); i++)
            cli_print_json(json_incref(json_array_get(items, i)));
    }
    json_decref(items);
    return drawn ? STATUS_OK : cli_fail(&fault);
}

static Status print_test(const Run *run, const Match *match)
{
    Scenario seats[SEATS_MAX];
    for (int seat = 0; seat < run->count; seat++)
        seats[seat] = (Scenario){"say what this shows", ruleset_recipe(match_ruleset(match, seat)),
                                 &run->setup, &run->tapes[seat], match_game(match, seat)};
    bool written = scenario_write_match(seats, run->count, run->lag, match_tick(match), stdout);
    return written ? STATUS_OK : cli_out_of_memory();
}

static bool step(Run *run, Match *match, Fault *fault)
{
    Inputs inputs[SEATS_MAX];
    BotInputs moves[SEATS_MAX];
    for (int seat = 0; seat < run->count; seat++) {
        Game *game = match_game(match, seat);
        inputs[seat] = tape_at(&run->tapes[seat], match_tick(match) + 1);
        if (!run->bots[seat] || !game_running(game))
            continue;
        if (bot_play(run->bots[seat], game, &moves[seat], fault) != BOT_READY)
            return fault_name_seat(fault, seat + 1, run->count);
        inputs[seat] = (Inputs){moves[seat].list, moves[seat].count};
    }
    return match_step(match, inputs, fault);
}

static Status play(Run *run, Match *match, FumenLog *log)
{
    Fault fault;
    const Args *args = run->args;
    bool trace = args_value(args, "trace");
    while (match_tick(match) < run->length && match_running(match) &&
           (args_value(args, "record") || !cli_output_error())) {
        if (!step(run, match, &fault))
            return cli_fail(&fault);
        if (trace && print_state(args, match) != STATUS_OK)
            return STATUS_FAULT;
    }
    if (log)
        return print_fumen(log, match, args_value(args, "json"));
    if (args_value(args, "as-test"))
        return print_test(run, match);
    return trace && match_tick(match) > 0 ? STATUS_OK : print_state(args, match);
}

/* A match that fails is recorded too, up to the failure. */
static Status play_and_record(Run *run)
{
    Fault fault;
    FumenLog *log = NULL;
    if (args_value(run->args, "fumen") &&
        !(log =
              fumen_log_new(ruleset_rules(run->ruleset), &run->seatings[0].setup.watcher, &fault)))
        return cli_fail(&fault);

    const char *path = args_value(run->args, "record");
    Match *match = (path ? match_new : match_new_fleeting)(run->seatings, run->count, &fault);
    Status status = match ? STATUS_OK : cli_fail(&fault);
    if (match) {
        match_set_lag(match, run->lag);
        match_set_practice(match, "its inputs were given");
        status = play(run, match, log);
        cli_flush();
        if (path && !replay_write(match, path, &fault))
            status = cli_fail(&fault);
    }
    match_free(match);
    fumen_log_free(log);
    return status;
}

static Status check_forms(const Args *args)
{
    bool as_test = args_value(args, "as-test"), fumen = args_value(args, "fumen");
    if (as_test + fumen + !!args_value(args, "trace") > 1)
        return cli_usage(args, "give only one of --trace, --as-test and --fumen");
    if (as_test && args_value(args, "json"))
        return cli_usage(args, "--as-test prints Lua, so it does not go with --json");
    for (const char *const *who = args_all(args, "vs"); as_test && *who; who++)
        if (!is_keys(*who))
            return cli_usage(args,
                             "a test holds keys and no bots, so --as-test needs --vs keys:TEXT");
    if (args_value(args, "draw") && (as_test || fumen))
        return cli_usage(args, "--draw does not go with --as-test or --fumen");
    return STATUS_OK;
}

static Status run_inputs(const Args *args)
{
    Run run = {.args = args};
    Status status = check_forms(args);
    status = status ? status : seats_count(args, &run.count);
    status = status ? status : cli_load(args, args->operands[0], &run.ruleset);
    status = status ? status : seats_load_rules(args, &run.other_rules);
    status = status ? status : seats_lag(args, ruleset_rules(run.ruleset)->rate, &run.lag);
    status = status ? status : cli_setup(args, ruleset_rules(run.ruleset), &run.setup);
    status = status ? status : take_seats(&run);
    status = status ? status : play_and_record(&run);
    for (int seat = 0; seat < SEATS_MAX; seat++) {
        tape_clear(&run.tapes[seat]);
        bot_free(run.bots[seat]);
    }
    cli_setup_free(&run.setup);
    ruleset_free(run.ruleset);
    ruleset_free(run.other_rules);
    return status;
}

const Command run_command = {
    .name = "run",
    .operands = "[RULES]",
    .summary = "Play inputs without a window and print the last state",
    .details =
        "Inputs are left, right, down, drop, sonic, cw, ccw, flip and hold. Each takes a tick;\n"
        "left,drop is two in one tick; +left holds and -left releases; wait 30 waits.\n\n"
        "  mino run guideline --queue TI --inputs 'cw +left wait 20 -left drop'\n"
        "  mino run guideline+versus --inputs 'wait 600' --vs lookahead --vs 'keys:drop drop'",
    .max_operands = 1,
    .flags =
        (const Flag[]){{"inputs", "TEXT", "keys, @FILE or @- (standard input); may be repeated"},
                       FLAG_QUEUE,
                       FLAG_BOARD,
                       FLAG_SEED,
                       FLAG_SET,
                       {"vs", "WHO", "add a seat, for keys:TEXT or a bot; may be repeated"},
                       FLAG_VS_RULES,
                       FLAG_LAG,
                       FLAG_THINK,
                       FLAG_HANDS,
                       FLAG_REACTION,
                       FLAG_JITTER,
                       FLAG_PACE,
                       {"trace", NULL, "print the state after every tick"},
                       {"draw", NULL, "also print what on.draw draws"},
                       FLAG_JSON,
                       {"as-test", NULL, "print the run as a scenario test, to paste"},
                       {"fumen", NULL, "print the game as a fumen string, a page for each piece"},
                       {"record", "FILE", "save the game as a replay"},
                       {0}},
    .outputs = (const Output[]){{"record", WRITES_REPLAY}, {0}},
    .run = run_inputs,
};

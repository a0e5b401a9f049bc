#include "support/matches.h"

#include "format/input_text.h"
#include "format/state.h"

#include <stdlib.h>

Fault last_fault;
static Ruleset *first_rules;

Ruleset *load_stack(const char *stack, const char *set)
{
    Recipe recipe = {.stack = stack, .sets = (const char *[]){set, NULL}};
    Ruleset *ruleset = ruleset_load(&recipe, &last_fault);
    assert_fine(ruleset);
    return ruleset;
}

Match *open_match(const char *stack, const char *set, Setup setup)
{
    first_rules = load_stack(stack, set);
    Match *match = match_new(&(Seating){first_rules, .setup = setup}, 1, &last_fault);
    assert_fine(match);
    return match;
}

void close_match(Match *match)
{
    match_free(match);
    ruleset_free(first_rules);
}

void play_text(Match *match, const char *inputs)
{
    Tape tape = {.length = match_tick(match)};
    assert_fine(tape_parse(&tape, match_game(match, 0)->rules, "inputs", inputs, &last_fault));
    assert_fine(match_play(match, &tape, &last_fault));
    tape_clear(&tape);
}

char *match_state(const Match *match)
{
    json_t *json = state_json(match_game(match, 0));
    char *text = json_dumps(json, JSON_COMPACT);
    json_decref(json);
    assert_non_null(text);
    return text;
}

void assert_state(const Match *match, const char *state)
{
    char *actual = match_state(match);
    assert_string_equal(actual, state);
    free(actual);
}

#include "support/sessions.h"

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

Session *open_session(const char *stack, const char *set, Setup setup)
{
    first_rules = load_stack(stack, set);
    Session *session = session_new(first_rules, &setup, &last_fault);
    assert_fine(session);
    return session;
}

void close_session(Session *session)
{
    session_free(session);
    ruleset_free(first_rules);
}

void play_text(Session *session, const char *inputs)
{
    Tape tape = {0};
    assert_fine(tape_parse(&tape, "inputs", inputs, &last_fault));
    assert_fine(session_play(session, &tape, &last_fault));
    tape_clear(&tape);
}

char *session_state(const Session *session)
{
    json_t *json = state_json(session_game(session));
    char *text = json_dumps(json, JSON_COMPACT);
    json_decref(json);
    assert_non_null(text);
    return text;
}

void assert_state(const Session *session, const char *state)
{
    char *actual = session_state(session);
    assert_string_equal(actual, state);
    free(actual);
}

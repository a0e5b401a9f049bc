/* `sketch` against games recorded from the original Processing program, on every tick. */
#include "format/input_text.h"
#include "format/state.h"
#include "support/matches.h"

#include <stdlib.h>

static void assert_json_equal(const json_t *actual, const json_t *expected, int game, int64_t tick)
{
    if (!json_equal(actual, expected))
        fail_msg("game %d, tick %lld: expected %s, got %s", game, (long long)tick,
                 json_dumps(expected, JSON_ENCODE_ANY), json_dumps(actual, JSON_ENCODE_ANY));
}

static void replay_case(const Ruleset *ruleset, const json_t *recorded, int number)
{
    const json_t *changes = json_object_get(recorded, "changes");
    Tape tape = {0};
    Setup setup = {.queue = json_string_value(json_object_get(recorded, "queue"))};
    Game *game = ruleset_start(ruleset, &setup, &last_fault);
    assert_fine(game);
    assert_fine(tape_parse(&tape, "inputs", json_string_value(json_object_get(recorded, "inputs")),
                           &last_fault));
    assert_int_equal(tape.length, json_integer_value(json_object_get(recorded, "ticks")));

    size_t cursor = 0;
    size_t change = 0;
    for (int64_t tick = 1; tick <= tape.length; tick++) {
        assert_true(tape_step(&tape, &cursor, game));
        if (json_integer_value(json_array_get(json_array_get(changes, change + 1), 0)) == tick)
            change++;
        json_t *state = state_json(game);
        const json_t *expected = json_array_get(changes, change);
        assert_json_equal(json_object_get(state, "locked"), json_array_get(expected, 1), number,
                          tick);
        assert_json_equal(json_object_get(state, "cells"), json_array_get(expected, 2), number,
                          tick);
        if (tick == tape.length)
            assert_json_equal(json_object_get(state, "board"), json_object_get(recorded, "board"),
                              number, tick);
        json_decref(state);
    }
    assert_int_equal(change + 1, json_array_size(changes));
    tape_clear(&tape);
    ruleset_end(game);
}

static void matches_the_original_on_every_tick(void **state)
{
    Ruleset *ruleset = load_stack("sketch", NULL);
    FILE *file = fopen("tests/cases/sketch.jsonl", "r");
    assert_non_null(file);
    int games = 0;
    for (json_t *recorded; (recorded = json_loadf(file, JSON_DISABLE_EOF_CHECK, NULL));) {
        replay_case(ruleset, recorded, ++games);
        json_decref(recorded);
    }
    assert_int_equal(games, 16);
    fclose(file);
    ruleset_free(ruleset);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(matches_the_original_on_every_tick)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

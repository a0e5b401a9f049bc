#include "mino/mino.h"
#include "support/scratch.h"
#include "support/unit.h"

#include <limits.h>

static void keys_and_bad_text_across_calls(void **state)
{
    MinoRules *rules = mino_rules_load("guideline", (const char *[]){"board.width=8", NULL});
    MinoGame *game = mino_game_new(rules, 0, "#.......", "OT");
    assert_int_equal(mino_game_get(game, MINO_WIDTH), 8);
    assert_true(mino_game_play(game, "+left"));
    assert_int_equal(mino_game_get(game, MINO_TICK), 0);

    assert_false(mino_game_play(game, "-left drop jump"));
    assert_contains(mino_error(), "inputs:1: \"jump\" is not an action");
    assert_int_equal(mino_game_get(game, MINO_TICK), 0);

    for (int tick = 0; tick < 30; tick++)
        assert_true(mino_game_play(game, "wait 1"));
    assert_string_equal(mino_game_piece(game, 0, 19), "O");
    assert_null(mino_game_piece(game, 2, 19));
    assert_null(mino_game_cell(game, 0, 19));

    assert_true(mino_game_play(game, "drop"));
    assert_int_equal(mino_game_get(game, MINO_TICK), 31);
    assert_int_equal(mino_game_get(game, MINO_LOCKED), 1);
    assert_string_equal(mino_game_cell(game, 0, 0), "#");
    assert_string_equal(mino_game_cell(game, 1, 2), "O");
    assert_contains(mino_game_json(game), "\"board\":[\"OO......\",\"OO......\",\"#.......\"]");
    mino_game_free(game);
    mino_rules_free(rules);
}

static void questions_out_of_range_have_no_answer(void **state)
{
    MinoRules *rules = mino_rules_load(NULL, NULL);
    MinoGame *game = mino_game_new(rules, 0, NULL, NULL);
    assert_null(mino_game_cell(game, INT_MIN, INT_MAX));
    assert_null(mino_game_piece(game, INT_MIN, INT_MIN));
    assert_int_equal(mino_game_get(game, (MinoValue)99), 0);
    mino_game_free(game);
    mino_rules_free(rules);
    mino_game_free(NULL);
    mino_rules_free(NULL);
}

static void each_failure_has_its_message(void **state)
{
    assert_null(mino_rules_load("no-such-rules", NULL));
    assert_contains(mino_error(), "no-such-rules");

    const char *path =
        scratch_write("bad.lua", "return { on = { lock = function() error('boom') end } }");
    MinoRules *rules = mino_rules_load(path, NULL);
    assert_null(mino_game_new(rules, 0, "##", NULL));
    assert_contains(mino_error(), "board:1: this row has 2 cells");

    MinoGame *game = mino_game_new(rules, 0, NULL, NULL);
    assert_false(mino_game_play(game, "drop wait 5"));
    assert_contains(mino_error(), "bad.lua:1");
    assert_int_equal(mino_game_get(game, MINO_OVER), 1);
    assert_false(mino_game_play(game, "left"));
    assert_contains(mino_error(), "boom");
    mino_game_free(game);
    mino_rules_free(rules);
}

static void a_match_is_played_to_its_winner(void **state)
{
    MinoRules *versus = mino_rules_load("guideline+versus", NULL);
    const MinoRules *rules[] = {versus, versus};
    MinoMatch *match = mino_match_new(rules, 2, 0, "J.........\nJJJJ..JJJJ\nJJJJ..JJJJ", "O", 5);
    MinoGame *first = mino_match_game(match, 1), *second = mino_match_game(match, 2);

    assert_false(mino_match_play(match, (const char *[]){"drop", "jump"}));
    assert_contains(mino_error(), "inputs of seat 2:1: \"jump\" is not an action");
    assert_true(mino_match_play(match, (const char *[]){"+left", "drop wait 5"}));
    assert_int_equal(mino_game_get(first, MINO_LOCKED), 0);
    assert_int_equal(mino_game_get(second, MINO_LINES), 2);
    assert_contains(mino_game_json(first), "\"incoming\":0");
    assert_true(mino_match_play(match, (const char *[]){NULL, "wait 1"}));
    assert_contains(mino_game_json(first), "\"incoming\":1");
    assert_true(mino_match_play(match, (const char *[]){"wait 30", NULL}));
    assert_string_equal(mino_game_piece(first, 0, 19), "O");

    assert_false(mino_game_play(first, "drop"));
    assert_contains(mino_error(), "use mino_match_play");
    mino_game_free(first);
    while (!mino_game_get(first, MINO_OVER))
        assert_true(mino_match_play(match, (const char *[]){"drop", NULL}));
    assert_false(mino_match_over(match));
    assert_int_equal(mino_match_winner(match), 0);
    assert_true(mino_match_play(match, (const char *[]){"wait 100", NULL}));
    assert_true(mino_match_over(match));
    assert_int_equal(mino_match_winner(match), 2);
    assert_contains(mino_match_json(match), "\"seats\":[{");
    mino_match_free(match);
    mino_rules_free(versus);
}

static void a_match_says_what_is_wrong_and_in_which_seat(void **state)
{
    const char *path =
        scratch_write("bad.lua", "return { on = { lock = function() error('boom') end } }");
    MinoRules *bad = mino_rules_load(path, NULL);
    const MinoRules *rules[] = {bad, bad, NULL};
    assert_null(mino_match_new(rules, 9, 0, NULL, NULL, 0));
    assert_contains(mino_error(), "1 to 8 seats, not 9");
    assert_null(mino_match_new(rules, 3, 0, NULL, NULL, 0));
    assert_contains(mino_error(), "seat 3 has no rules");
    assert_null(mino_match_new(rules, 2, 0, NULL, NULL, -1));
    assert_contains(mino_error(), "the lag is from 0");

    MinoMatch *match = mino_match_new(rules, 2, 0, NULL, NULL, 0);
    assert_null(mino_match_game(match, 0));
    for (int call = 0; call < 2; call++) {
        assert_false(mino_match_play(match, (const char *[]){"wait 5", "drop"}));
        assert_contains(mino_error(), "boom (in seat 2)");
    }
    assert_true(mino_match_over(match));
    mino_match_free(match);
    mino_match_free(NULL);
    mino_rules_free(bad);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(keys_and_bad_text_across_calls),
        cmocka_unit_test(questions_out_of_range_have_no_answer),
        scratch_test(each_failure_has_its_message),
        cmocka_unit_test(a_match_is_played_to_its_winner),
        scratch_test(a_match_says_what_is_wrong_and_in_which_seat),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

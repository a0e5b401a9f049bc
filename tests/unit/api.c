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

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(keys_and_bad_text_across_calls),
        cmocka_unit_test(questions_out_of_range_have_no_answer),
        scratch_test(each_failure_has_its_message),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#include "match/piece_test.h"
#include "support/matches.h"
#include "support/scratch.h"

#include <stdlib.h>

/* Saves a test, which leaves the match as it was, and returns its text. */
static const char *saved(Match *match, const char *name, bool expect_faithful)
{
    bool faithful = !expect_faithful;
    char *before = match_state(match);
    char *path = piece_test_save(match, &faithful, &last_fault);
    assert_fine(path);
    assert_string_equal(path, scratch_path(name));
    assert_int_equal(faithful, expect_faithful);
    assert_state(match, before);
    free(before);
    free(path);
    return scratch_read(name);
}

static void it_takes_the_piece_that_last_had_a_key(void **state)
{
    (void)state;
    Match *match = open_match("guideline", NULL, (Setup){.queue = "OTISZJLO"});
    play_text(match, "+drop wait 2 -drop left wait 5 cw drop wait 9");
    const char *text = saved(match, "data/mino/tests/piece_test.lua", true);
    assert_contains(text, "rules = \"guideline\", queue = \"TISZJL\"");
    assert_contains(text, "board = [[\n    ....OO....\n    ....OO....\n  ]]");
    assert_contains(text, "inputs = \"wait 1 left wait 5 cw drop\"");

    play_text(match, "right");
    text = saved(match, "data/mino/tests/piece-2_test.lua", true);
    assert_contains(text, "inputs = \"wait 9 right\"");
    close_match(match);
}

static void it_has_the_paint_the_level_and_the_held_piece(void **state)
{
    (void)state;
    const char *rules = scratch_write(
        "my mods/a.lua", "return { on = { lock = function(game) game.level = 3 end } }");
    char stack[200];
    snprintf(stack, sizeof stack, "guideline+%s", rules);
    Match *match = open_match(stack, NULL, (Setup){.queue = "TIOSZJLO"});
    play_text(match, "hold drop");
    assert_fine(match_edit(match, 0, (Input){INPUT_PAINT, .kind = GARBAGE}, &last_fault));
    play_text(match, "hold drop");
    const char *text = saved(match, "my mods/piece_test.lua", true);
    assert_contains(text, "rules = \"guideline+./a.lua\", queue = \"OTSZJLO\"");
    assert_contains(text, "set = { \"level=3\" }");
    assert_contains(text, "board = [[\n    #..IIII...\n  ]]");
    close_match(match);
}

static void moves_that_depend_on_the_past_get_the_whole_game_or_a_warning(void **state)
{
    (void)state;
    const char *moves = "+left wait 20 drop wait 4 -left drop";
    Match *match = open_match("guideline", "handling.arr=0", (Setup){.seed = 4});
    play_text(match, moves);
    const char *text = saved(match, "data/mino/tests/piece_test.lua", true);
    assert_contains(text, "seed = 4");
    assert_contains(text, "locked = 2");

    assert_fine(match_edit(match, 0, (Input){INPUT_PAINT, .at = {9, 0}}, &last_fault));
    play_text(match, moves);
    saved(match, "data/mino/tests/piece-2_test.lua", false);
    close_match(match);
}

static void a_piece_with_no_moves_is_refused(void **state)
{
    (void)state;
    bool faithful;
    Match *match = open_match("guideline", NULL, (Setup){0});
    assert_null(piece_test_save(match, &faithful, &last_fault));
    assert_contains(last_fault.message, "no piece has moved");
    Input place = {INPUT_PLACE, .piece = game_ghost(match_game(match, 0))};
    assert_fine(match_step(match, &(Inputs){&place, 1}, &last_fault));
    assert_null(piece_test_save(match, &faithful, &last_fault));
    assert_contains(last_fault.message, "a bot placed");
    close_match(match);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(it_takes_the_piece_that_last_had_a_key),
        scratch_test(it_has_the_paint_the_level_and_the_held_piece),
        scratch_test(moves_that_depend_on_the_past_get_the_whole_game_or_a_warning),
        scratch_test(a_piece_with_no_moves_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

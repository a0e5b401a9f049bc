#include "match/piece_test.h"
#include "lab/scenario.h"
#include "match/replay.h"
#include "platform/save.h"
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

/* Records a game and opens the replay at its end. */
static Match *replay_of(const char *stack)
{
    Match *match = open_match(stack, "preview=2", (Setup){.queue = "TIOSZ"});
    play_text(match, "left cw drop");
    assert_fine(replay_write(match, scratch_path("game.json"), &last_fault));
    close_match(match);
    assert_fine(match = replay_read(scratch_path("game.json"), &last_fault));
    assert_fine(match_seek(match, 3, &last_fault));
    return match;
}

static void count_pass(void *passes, const ScenarioResult *result)
{
    if (result->failure)
        fail_msg("%s", result->failure);
    ++*(int *)passes;
}

static void assert_passes(const char *name)
{
    int passes = 0;
    ScenarioRunner runner = {.report = count_pass, .context = &passes};
    assert_fine(scenario_run(&runner, scratch_path(name), &last_fault));
    assert_int_equal(passes, 1);
}

static void a_replay_of_scripts_that_are_gone_puts_them_in_the_test(void **state)
{
    (void)state;
    const char *files[] = {
        scratch_write("far/lib/points.lua", "return #[==[ ]] ]=] ]==] -- ]"),
        scratch_write("far/base.lua", "return { extends = 'guideline', board = { width = 7 } }"),
        scratch_write("far/a.lua",
                      "local points = require('lib.' .. 'points')\n"
                      "return { extends = './base.lua',\n"
                      "  on = { lock = function(game) game.score = 100 * points end } }"),
    };
    char stack[200];
    snprintf(stack, sizeof stack, "%s+sprint", files[2]);
    Match *match = replay_of(stack);
    for (int i = 0; i < 3; i++)
        save_remove(files[i]);
    assert_contains(saved(match, "data/mino/tests/piece_test.lua", true), "score = 800");
    assert_passes("data/mino/tests/piece_test.lua");
    match_free(match);
}

static void a_replay_names_its_rules_only_if_they_are_the_same_here(void **state)
{
    (void)state;
    scratch_write("data/mino/mine.lua", "return { board = { width = 7 } }");
    Match *match = replay_of("guideline+mine");
    assert_contains(saved(match, "data/mino/piece_test.lua", true), "\"guideline+./mine.lua\"");
    scratch_write("data/mino/mine.lua", "return { board = { width = 12 } }");
    assert_contains(saved(match, "data/mino/tests/piece_test.lua", true), "width = 7");
    assert_passes("data/mino/tests/piece_test.lua");
    match_free(match);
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
        scratch_test(a_replay_of_scripts_that_are_gone_puts_them_in_the_test),
        scratch_test(a_replay_names_its_rules_only_if_they_are_the_same_here),
        scratch_test(a_piece_with_no_moves_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

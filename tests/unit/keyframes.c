/* Going back by keyframes gives what running from the start would, in bounded work and memory. */
#include "core/random.h"
#include "match/private.h"
#include "support/matches.h"
#include "support/scratch.h"

#include <stdio.h>
#include <stdlib.h>

/* Each tick costs so many steps, and rewrites so many numbers. */
static const char *busy_rules(int steps, int numbers)
{
    char text[512];
    snprintf(
        text, sizeof text,
        "local kept = {} return { extends = { 'guideline', 'zen' }, on = { tick = function(game)"
        " for _ = 1, %d do end for i = 1, %d do kept[i] = game.tick + game.locked end"
        " game.stats.kept = (game.stats.kept or 0) * 3 %% 1000 + kept[1] end } }",
        steps, numbers);
    return scratch_write("busy.lua", text);
}

static int64_t tick_to_run_from(Match *match, int64_t tick)
{
    assert_fine(match_approach(match, tick, &last_fault));
    assert_true(match_tick(match) <= tick);
    return match_tick(match);
}

static void a_seek_runs_little_and_agrees_with_the_recording(void **state)
{
    Random random = {1};
    Match *match = open_match(busy_rules(5000, 1), NULL, (Setup){0});
    for (int i = 0; i < 30; i++) {
        play_text(match, "left wait 50 cw wait 47 drop");
        if (i % 7 == 3)
            assert_fine(match_reload(match, 0, load_stack(busy_rules(5000, i), NULL), &last_fault));
    }
    for (int i = 0; i < 100; i++) {
        int64_t tick = (int64_t)random_below(&random, 3000);
        assert_in_range(tick - tick_to_run_from(match, tick), 0, 100);
        assert_fine(match_seek(match, tick, &last_fault) && match_advance(match, &last_fault));
        assert_int_equal(match_tick(match), tick + 1);
        assert_int_equal(match_differs(match), -1);
    }
    close_match(match);
}

static void none_outlives_the_history_that_it_came_from(void **state)
{
    static const char *const moves[] = {"drop wait 30", "left wait 45", "hold wait 20 right drop"};
    Random random = {2};
    Match *match = open_match(busy_rules(20000, 1), NULL, (Setup){0});
    for (int i = 0; i < 150; i++) {
        Input paint = {INPUT_PAINT, .at = {(int16_t)(i % 9), 0}, .kind = GARBAGE};
        uint64_t choice = random_below(&random, 12);
        if (choice < 2)
            assert_fine(match_undo(match, &last_fault));
        else if (choice < 4)
            assert_fine(match_redo(match, &last_fault));
        else if (choice < 6)
            assert_fine(match_edit(match, 0, paint, &last_fault) &&
                        match_edit(match, 0, paint, &last_fault));
        else if (choice < 7)
            assert_fine(match_seek(match, match_tick(match) - i % 40, &last_fault));
        else
            play_text(match, moves[choice % 3]);
    }
    play_text(match, "wait 1");
    assert_true(match->seats[0].keyframes.count > 10);
    for (int64_t tick = match_tick(match) - 1; tick >= 0; tick -= 7)
        assert_fine(match_seek(match, tick, &last_fault) && match_advance(match, &last_fault));
    assert_int_equal(match_differs(match), -1);
    assert_fine(match_verify(match, &last_fault));
    close_match(match);
}

static void they_thin_out_evenly_within_their_memory(void **state)
{
    Match *match = open_match(busy_rules(0, 60000), NULL, (Setup){0});
    play_text(match, "wait 300");
    const Keyframes *keyframes = &match->seats[0].keyframes;
    size_t bytes = 0;
    for (size_t i = 0; i < keyframes->count; i++)
        bytes += keyframes->list[i].image.capacity;
    assert_in_range(bytes, KEYFRAMES_MAX_BYTES / 2, KEYFRAMES_MAX_BYTES);
    int64_t mean_gap = keyframes->count ? 300 / (int64_t)keyframes->count : 0;
    assert_in_range(299 - tick_to_run_from(match, 299), 0, 1);
    for (int64_t tick = 290; tick > 0; tick -= 3)
        assert_in_range(tick - tick_to_run_from(match, tick), 0, 2 * mean_gap);
    close_match(match);
}

static void seats_go_back_together(void **state)
{
    Ruleset *one = load_stack("guideline", NULL), *other = load_stack("sketch", "rate=60");
    Match *match =
        match_new((Seating[]){{.ruleset = one}, {other, .setup.seed = 1}}, 2, &last_fault);
    Input drop[] = {{INPUT_PRESS, .action = ACTION_DROP}, {INPUT_RELEASE, .action = ACTION_DROP}};
    uint64_t digests[61];
    for (int tick = 1; tick <= 60; tick++) {
        Inputs inputs[] = {{drop, tick % 20 ? 0 : 2}, {0}};
        assert_fine(match_step(match, inputs, &last_fault));
        digests[tick] = game_digest(match_game(match, 1));
    }
    assert_fine(match_undo(match, &last_fault));
    assert_int_equal(match_game(match, 0)->locked, 2);
    assert_int_equal(game_digest(match_game(match, 1)), digests[40]);
    assert_fine(match_redo(match, &last_fault));
    assert_int_equal(game_digest(match_game(match, 1)), digests[60]);
    assert_fine(match_verify(match, &last_fault));
    match_free(match);
    ruleset_free(one);
    ruleset_free(other);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(a_seek_runs_little_and_agrees_with_the_recording),
        scratch_test(none_outlives_the_history_that_it_came_from),
        scratch_test(they_thin_out_evenly_within_their_memory),
        scratch_test(seats_go_back_together),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

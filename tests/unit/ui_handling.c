/* Auto-repeat that is finer than a tick, against a clock that knows no ticks. */
#include "support/window.h"

#include "core/random.h"
#include "format/input_text.h"
#include "match/replay.h"

#include <stdlib.h>

static Ruleset *load(const char *handling)
{
    Fault fault;
    const char *sets[] = {"board.width=60", "gravity=0G", handling, NULL};
    Ruleset *ruleset = ruleset_load(&(Recipe){"default", .sets = sets}, &fault);
    if (!ruleset)
        fail_msg("%s", fault.message);
    return ruleset;
}

/* How far right the inputs move a piece. */
static int slide(const Ruleset *ruleset, const char *inputs)
{
    Fault fault;
    Tape tape = {0};
    assert_true(tape_parse(&tape, NULL, "inputs", inputs, &fault));
    Game *game = ruleset_start(ruleset, &(Setup){.queue = "OO"}, &fault);
    int columns = -game->piece.x;
    for (size_t cursor = 0; game->tick < tape.length;)
        assert_true(tape_step(&tape, &cursor, game));
    columns += game->locked ? __builtin_ctzll(game->board.rows[0]) - 1 : game->piece.x;
    ruleset_end(game);
    tape_clear(&tape);
    return columns;
}

/* A key held for a time moves once, again after DAS, and then once for each ARR. */
static void test_a_slide_depends_only_on_how_long_the_key_is_held(void **state)
{
    Random random = random_stream(1, 0);
    for (int round = 0; round < 12; round++) {
        int das = 1 + (int)random_below(&random, 6 * (uint64_t)TICK_PARTS);
        int arr = 300 + (int)random_below(&random, round % 2 ? 700 : 2000);
        char text[128];
        snprintf(text, sizeof text, "handling={exact=true,das=%.10f,arr=%.10f}",
                 (double)das / TICK_PARTS, (double)arr / TICK_PARTS);
        Ruleset *ruleset = load(text);
        for (int i = 0; i < 100; i++) {
            int down = (int)random_below(&random, TICK_PARTS);
            int held = i < 2 ? das - i : (int)random_below(&random, 7 * (uint64_t)TICK_PARTS);
            snprintf(text, sizeof text, "+right@%d wait %d -right@%d wait 3", down + 1,
                     (down + held) / TICK_PARTS, (down + held) % TICK_PARTS + 1);
            assert_int_equal(slide(ruleset, text), held < das ? 1 : 2 + (held - das) / arr);
        }
        ruleset_free(ruleset);
    }
}

static void test_a_drop_in_the_tick_of_a_slide_comes_before_or_after_it_by_its_moment(void **state)
{
    Ruleset *ruleset = load("handling={exact=true,das=2.25,arr=0}");
    assert_int_equal(slide(ruleset, "+right@256 wait 2 +drop@511 wait 1"), 1);
    assert_int_equal(slide(ruleset, "+right@256 wait 2 +drop@512 wait 1"), 29);
    ruleset_free(ruleset);
}

static void test_otherwise_delays_are_rounded_and_moments_are_ignored(void **state)
{
    Ruleset *ruleset = load("handling={das='41ms',arr='10ms'}"); /* 2.46 and 0.6 ticks */
    assert_int_equal(slide(ruleset, "+right@1 wait 2 -right@1024 wait 1"), 1);
    assert_int_equal(slide(ruleset, "+right@1 wait 6"), 5);
    ruleset_free(ruleset);
}

static void test_a_wrong_moment_is_named(void **state)
{
    static const char *const wrong[] = {"+left@0", "+left@1025", "-left@", "+left@5x"};
    for (size_t i = 0; i < SDL_arraysize(wrong); i++) {
        Fault fault;
        Tape tape = {0};
        assert_false(tape_parse(&tape, NULL, "inputs", wrong[i], &fault));
        assert_contains(fault.message, "a moment is from 1 to 1024");
        tape_clear(&tape);
    }
}

static int hold_right(double seconds)
{
    int from = window_column();
    window_key(SDL_SCANCODE_RIGHT, true);
    window_wait(seconds);
    window_key(SDL_SCANCODE_RIGHT, false);
    window_wait(0.023); /* so that the next press falls elsewhere in its tick */
    return window_column() - from;
}

static void test_the_window_times_keys_to_the_millisecond_and_so_does_its_replay(void **state)
{
    Fault fault;
    app->settings.handling[0] = (OwnHandling){"75ms", "4ms", .exact = true};
    window_play("default", "O", "board.width=60");
    for (int i = 0; i < 3; i++) {
        assert_int_equal(hold_right(0.074), 1);
        assert_int_equal(hold_right(0.076), 2);
        assert_int_equal(hold_right(0.089), 5);
    }
    char *path = replay_save(window_screen()->sitting.match, &fault);
    Match *replay = replay_read(path, &fault);
    assert_true(replay && match_verify(replay, &fault));
    assert_int_equal(match_game(replay, 0)->piece.x, window_game()->piece.x);

    char text[1024] = "";
    const Tape *tape = match_tape(replay, 0);
    FILE *out = fmemopen(text, sizeof text, "w");
    tape_write(tape, window_game()->rules, 1, tape->length, out);
    fclose(out);
    assert_int_equal(slide(match_ruleset(replay, 0), text), 24);
    match_free(replay);
    free(path);
}

int main(void)
{
    setenv("MINO_SCRIPTS", "scripts", 0);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_a_slide_depends_only_on_how_long_the_key_is_held),
        cmocka_unit_test(test_a_drop_in_the_tick_of_a_slide_comes_before_or_after_it_by_its_moment),
        cmocka_unit_test(test_otherwise_delays_are_rounded_and_moments_are_ignored),
        cmocka_unit_test(test_a_wrong_moment_is_named),
        window_test(test_the_window_times_keys_to_the_millisecond_and_so_does_its_replay),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Real time into ticks. */
#include "support/unit.h"

#include "ui/input/pacer.h"

static void add(Pacer *pacer, InputType type, double time)
{
    pacer_add(pacer, (Input){.type = type, .action = ACTION_LEFT}, time);
}

typedef struct {
    int ticks, count;
    int taken[2]; /* the tick that took each input */
} Tally;

static void run(Pacer *pacer, double now, Tally *tally)
{
    Input inputs[PACER_INPUTS];
    size_t count;
    while (pacer_tick(pacer, now, inputs, &count))
        for (tally->ticks++; count > 0; count--)
            tally->taken[tally->count++] = tally->ticks;
}

static void test_a_late_frame_gives_each_input_to_the_tick_of_its_time(void **state)
{
    Pacer pacer = {0};
    Tally tally = {0};
    pacer_set_rate(&pacer, 60, 0);
    add(&pacer, INPUT_PRESS, 0.010);
    add(&pacer, INPUT_RELEASE, 0.036);
    run(&pacer, 0.037, &tally);
    assert_int_equal(tally.ticks, 2);
    assert_int_equal(tally.count, 1);
    run(&pacer, 0.07, &tally);
    assert_int_equal(tally.taken[0], 1);
    assert_int_equal(tally.taken[1], 3);
}

static void test_an_odd_rate_does_not_drift(void **state)
{
    Pacer pacer = {0};
    Tally tally = {0};
    pacer_set_rate(&pacer, 60.0988, 5);
    for (int frame = 1; frame <= 144 * 600; frame++)
        run(&pacer, 5 + frame / 144.0, &tally);
    assert_int_equal(tally.ticks, 36059);
}

/* A key goes down at 10 ms, and is next seen, up, after the stall. */
static Tally tap_in_a_stall(double start, double length)
{
    Pacer pacer = {0};
    Tally tally = {0};
    pacer_set_rate(&pacer, 60, 0);
    add(&pacer, INPUT_PRESS, 0.01);
    run(&pacer, start, &tally);
    add(&pacer, INPUT_RELEASE, start + length);
    run(&pacer, start + length, &tally);
    assert_int_equal(tally.count, 2);
    return tally;
}

static void test_a_short_stall_is_made_up_but_does_not_lengthen_a_tap(void **state)
{
    Tally tally = tap_in_a_stall(0.02, 0.1);
    assert_int_equal(tally.ticks, 7);
    assert_int_equal(tally.taken[1], 2);
    tally = tap_in_a_stall(0.011, 0.1);
    assert_int_equal(tally.ticks, 6);
    assert_int_equal(tally.taken[1], 1);
}

static void test_a_long_stall_is_skipped(void **state)
{
    assert_int_equal(tap_in_a_stall(0.02, 0.25).ticks, 2);
}

static void test_a_flood_of_presses_leaves_room_for_the_release(void **state)
{
    Pacer pacer = {0};
    Input inputs[PACER_INPUTS];
    size_t count;
    for (int i = 0; i < 2 * PACER_INPUTS; i++)
        add(&pacer, INPUT_PRESS, 0);
    add(&pacer, INPUT_RELEASE, 0);
    assert_false(pacer_tick(&pacer, 9, inputs, &count));
    pacer_set_rate(&pacer, 60, 9);
    assert_true(pacer_tick(&pacer, 9.02, inputs, &count));
    assert_int_equal(inputs[count - 1].type, INPUT_RELEASE);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_a_late_frame_gives_each_input_to_the_tick_of_its_time),
        cmocka_unit_test(test_an_odd_rate_does_not_drift),
        cmocka_unit_test(test_a_short_stall_is_made_up_but_does_not_lengthen_a_tap),
        cmocka_unit_test(test_a_long_stall_is_skipped),
        cmocka_unit_test(test_a_flood_of_presses_leaves_room_for_the_release),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

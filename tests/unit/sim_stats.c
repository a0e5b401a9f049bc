#include "lab/sim/stats.h"
#include "lab/sim/sweep.h"
#include "support/unit.h"

#include <math.h>

#define assert_near(value, expected, margin)                                                       \
    do {                                                                                           \
        if (!(fabs((value) - (expected)) <= (margin)))                                             \
            fail_msg("%s is %.9g, not %.9g", #value, (double)(value), (double)(expected));         \
    } while (0)

/* clang-format off */
#define LOST(length) {.pieces = (length), .lost = true}
#define CUT(length) {.pieces = (length)}
/* clang-format on */

static void test_t_matches_the_printed_tables(void **state)
{
    static const double table[][2] = {{1, 12.706},  {2, 4.303},    {3, 3.182},
                                      {4, 2.776},   {9, 2.262},    {30, 2.042},
                                      {100, 1.984}, {1000, 1.962}, {1e7, 1.960}};
    for (size_t i = 0; i < sizeof table / sizeof *table; i++)
        assert_near(stats_t95((size_t)table[i][0]), table[i][1], 0.0005);

    /* Where one method hands over to the other, the steps stay even. */
    assert_near(stats_t95(500) - stats_t95(501), stats_t95(499) - stats_t95(500), 1e-7);
}

static void test_a_mean_has_a_t_interval(void **state)
{
    Estimate estimate = stats_mean((double[]){1e9 + 2, 1e9 + 4, 1e9 + 9}, 3);
    assert_near(estimate.mean, 1e9 + 5, 0);
    assert_near(estimate.deviation, sqrt(13), 1e-12);
    assert_near(estimate.high - estimate.mean, 4.303 * sqrt(13.0 / 3), 0.001);
    assert_near(estimate.mean - estimate.low, 4.303 * sqrt(13.0 / 3), 0.001);
    assert_true(estimate.min == 1e9 + 2 && estimate.max == 1e9 + 9);

    estimate = stats_mean((double[]){7}, 1);
    assert_true(estimate.mean == 7 && isnan(estimate.low) && isnan(estimate.high));
    assert_true(isnan(stats_mean(NULL, 0).mean));
}

/* At each end of Wilson's interval, the share seen is 1.96 standard errors away. */
static void test_a_share_has_a_score_interval(void **state)
{
    Estimate share = stats_share(3, 20);
    assert_near((0.15 - share.low) / sqrt(share.low * (1 - share.low) / 20), 1.96, 0.001);
    assert_near((share.high - 0.15) / sqrt(share.high * (1 - share.high) / 20), 1.96, 0.001);
    assert_true(stats_share(0, 10).low == 0 && stats_share(10, 10).high == 1);
    assert_near(stats_share(0, 10).high, 3.8415 / 13.8415, 0.0001);
}

static void test_games_cut_short_are_not_losses(void **state)
{
    Life lives[] = {LOST(40), CUT(20), LOST(10), LOST(20), CUT(50)};
    assert_near(stats_survival(lives, 5).mean, 40, 0);
    static const double curve[] = {0.8, 0.6, 0.6, 0.3, 0.3};
    for (int i = 0; i < 5; i++)
        assert_near(lives[i].alive, curve[i], 1e-12);

    assert_true(isnan(stats_survival((Life[]){LOST(5), CUT(9), CUT(9)}, 3).mean));
}

static void test_sweeps_split_at_top_level_commas(void **state)
{
    Sweep sweep;
    Fault fault;
    assert_true(sweep_parse(&sweep, " kicks = {{0,0},{1,0}}, \"a,\\\"}\" ,it's,f(1,2)", &fault));
    assert_string_equal(sweep.key, "kicks");
    assert_int_equal(sweep.count, 4);
    assert_string_equal(sweep.values[0], "{{0,0},{1,0}}");
    assert_string_equal(sweep.values[1], "\"a,\\\"}\"");
    assert_string_equal(sweep.values[2], "it's");
    assert_string_equal(sweep.values[3], "f(1,2)");
    sweep_clear(&sweep);

    static const char *const wrong[] = {"a",      "=1",     "a=",    "a=1,,2",
                                        "a={1,2", "a=1},2", "a=\"1", "+b=1"};
    for (size_t i = 0; i < sizeof wrong / sizeof *wrong; i++) {
        assert_false(sweep_parse(&sweep, wrong[i], &fault));
        assert_contains(fault.message, wrong[i]);
        sweep_clear(&sweep);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_t_matches_the_printed_tables),
        cmocka_unit_test(test_a_mean_has_a_t_interval),
        cmocka_unit_test(test_a_share_has_a_score_interval),
        cmocka_unit_test(test_games_cut_short_are_not_losses),
        cmocka_unit_test(test_sweeps_split_at_top_level_commas),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#include "lab/sim/stats.h"
#include "lab/sim/sweep.h"
#include "support/unit.h"

#include <jansson.h>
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

enum { SAMPLE_MAX = 64 };

static double number_at(const json_t *example, const char *key, size_t index)
{
    const json_t *number = json_array_get(json_object_get(example, key), index);
    assert_non_null(number);
    return json_is_null(number) ? NAN : json_number_value(number);
}

static void agree(double value, const json_t *example, const char *key, size_t index)
{
    double expected = number_at(example, key, index);
    if (isnan(value) != isnan(expected) || fabs(value - expected) > 1e-8 * fabs(expected))
        fail_msg("%s[%zu] is %.10g, but R has %.10g", key, index, value, expected);
}

static size_t read_lives(const json_t *example, const char *pieces, const char *lost, Life *lives)
{
    size_t count = json_array_size(json_object_get(example, pieces));
    assert_in_range(count, 1, SAMPLE_MAX);
    for (size_t i = 0; i < count; i++)
        lives[i] = (Life){.pieces = (int64_t)number_at(example, pieces, i),
                          .lost = number_at(example, lost, i) > 0};
    return count;
}

static void check_intervals(const json_t *example, const Life *lives, size_t count)
{
    double values[SAMPLE_MAX];
    size_t lost = 0;
    for (size_t i = 0; i < count; i++) {
        values[i] = (double)lives[i].pieces;
        lost += lives[i].lost;
    }
    agree(stats_mean(values, count).low, example, "mean_ci95", 0);
    agree(stats_mean(values, count).high, example, "mean_ci95", 1);
    agree(stats_share(lost, count).low, example, "lost_ci95", 0);
    agree(stats_share(lost, count).high, example, "lost_ci95", 1);
}

static void check_survival(const json_t *example, Life *lives, size_t count)
{
    Estimate median = stats_survival(lives, count);
    agree(median.mean, example, "median", 0);
    agree(median.low, example, "median", 1);
    agree(median.high, example, "median", 2);
    for (size_t i = 0, step = 0; i < count; i++) {
        step += i > 0 && lives[i].pieces != lives[i - 1].pieces;
        agree((double)lives[i].pieces, example, "at", step);
        agree(lives[i].alive, example, "alive", step);
        agree(lives[i].low, example, "low", step);
        agree(lives[i].high, example, "high", step);
    }
}

/* The values are those of R 4.2.2 with survival 3.5.3: t.test, prop.test(correct = FALSE),
 * survfit(conf.type = "log-log") with its quantile, and survdiff. The samples have ties, caps and
 * wins. */
static void test_all_agrees_with_r(void **state)
{
    FILE *file = fopen("tests/cases/statistics.jsonl", "r");
    assert_non_null(file);
    int examples = 0;
    for (json_t *example; (example = json_loadf(file, JSON_DISABLE_EOF_CHECK, NULL)); examples++) {
        Life lives[SAMPLE_MAX], others[SAMPLE_MAX];
        size_t count = read_lives(example, "pieces", "lost", lives);
        size_t other_count = read_lives(example, "other_pieces", "other_lost", others);
        check_intervals(example, lives, count);
        check_survival(example, lives, count);
        stats_survival(others, other_count);
        Logrank test = stats_logrank(lives, count, others, other_count);
        const double figures[] = {test.lost, test.expected, test.chi2, test.p};
        for (size_t i = 0; i < 4; i++)
            agree(figures[i], example, "logrank", i);
        json_decref(example);
    }
    fclose(file);
    assert_int_equal(examples, 7);
}

static void test_ranges_become_values(void **state)
{
    static const char *const examples[][2] = {
        {"a=10..13", "10 11 12 13"},
        {"a=10..24:5,99", "10 15 20 99"},
        {"a=3..-1:2", "3 1 -1"},
        {"a=-0.3..0.1:0.1", "-0.3 -0.2 -0.1 0 0.1"},
        {"a=500ms..1s:250ms", "500ms 750ms 1000ms"},
        {"a=0..60ms:30ms", "0ms 30ms 60ms"},
        {"a=1G..2G", "1G 2G"},
        {"a=../b,c..d,\"1..2\"", "../b c..d \"1..2\""},
        {"bot=1..2,'tbp:a,b'", "1..2 tbp:a,b"},
    };
    for (size_t i = 0; i < sizeof examples / sizeof *examples; i++) {
        Sweep sweep;
        Fault fault;
        char values[100], *end = values;
        assert_true(sweep_parse(&sweep, examples[i][0], &fault));
        for (size_t value = 0; value < sweep.count; value++)
            end += sprintf(end, " %s", sweep.values[value]);
        assert_string_equal(values + 1, examples[i][1]);
        sweep_clear(&sweep);
    }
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

    static const char *const wrong[] = {
        "a",       "=1",      "a=",         "a=1,,2",       "a={1,2",         "a=1},2",
        "a=\"1",   "+b=1",    "a=1..",      "a=1...3",      "a=1..5:0",       "a=1..5:-1",
        "a=1..5:", "a=1..5s", "a=1s..5s:1", "a=1..9999999", "a=1..600,1..600"};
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
        cmocka_unit_test(test_all_agrees_with_r),
        cmocka_unit_test(test_ranges_become_values),
        cmocka_unit_test(test_sweeps_split_at_top_level_commas),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Every kernel against the features' definitions, worked out cell by cell. */
#include "bot/features.h"
#include "support/random_rules.h"
#include "support/unit.h"

#include <stdlib.h>

static bool filled(const Board *board, int x, int y)
{
    return x < 0 || x >= board->width || y < 0 || (y < BOARD_MAX_ROWS && board->rows[y] >> x & 1);
}

static int column_height(const Board *board, int x)
{
    int height = board->top;
    while (height > 0 && !filled(board, x, height - 1))
        height--;
    return height;
}

static void measure_column(const Board *board, int x, double *features, bool *holed)
{
    int height = column_height(board, x);
    features[FEATURE_TOTAL_HEIGHT] += height;
    if (x > 0)
        features[FEATURE_BUMPINESS] += abs(height - column_height(board, x - 1));
    for (int y = 0; y <= board->top; y++) {
        features[FEATURE_COLUMN_TRANSITIONS] += filled(board, x, y) != filled(board, x, y - 1);
        if (filled(board, x, y))
            continue;
        if (y < height) {
            features[FEATURE_HOLES]++;
            holed[y] = true;
            for (int above = y + 1; filled(board, x, above); above++)
                features[FEATURE_HOLE_DEPTH]++;
        }
        if (board->width > 1 && filled(board, x - 1, y) && filled(board, x + 1, y))
            for (int below = y; !filled(board, x, below); below--)
                features[FEATURE_WELLS]++;
    }
}

static void measure(const Rules *rules, const Board *before, Placement at, double *features)
{
    const Shape *shape = placement_shape(rules, at);
    int bottom = at.y + shape->bottom;
    Board board;
    board_init(&board, before->width, BOARD_MAX_ROWS, true, NULL);
    board_copy(&board, before);
    shape_fix(shape, &board, at.x, at.y, (Cell){0});

    memset(features, 0, FEATURE_COUNT * sizeof *features);
    features[FEATURE_LANDING_HEIGHT] = bottom + (shape->height - 1) / 2.0;
    for (int y = board.top - 1; y >= 0 && rules->clears; y--) {
        if (board.rows[y] != board.full)
            continue;
        features[FEATURE_LINES]++;
        if (y >= bottom && y < bottom + shape->height)
            features[FEATURE_ERODED_CELLS] += __builtin_popcount(shape->rows[y - bottom]);
        board_remove_row(&board, y);
    }
    features[FEATURE_ERODED_CELLS] *= features[FEATURE_LINES];
    features[FEATURE_HEIGHT] = board.top;

    bool holed[BOARD_MAX_ROWS + 1] = {0};
    for (int x = 0; x < board.width; x++)
        measure_column(&board, x, features, holed);
    for (int y = 0; y < board.top || y < rules->height; y++) {
        features[FEATURE_ROWS_WITH_HOLES] += holed[y];
        features[FEATURE_ROW_TRANSITIONS] -= y < rules->height ? 0 : 2;
        for (int x = 0; x <= board.width; x++)
            features[FEATURE_ROW_TRANSITIONS] += filled(&board, x, y) != filled(&board, x - 1, y);
    }
}

/* Returns how many of the placements clear rows. */
static int check(const Rules *rules, const Board *board, Placements placements)
{
    double(*expected)[FEATURE_COUNT] = calloc(placements.count + 1, sizeof *expected);
    double *values = calloc(placements.count + VALUES_SPARE, sizeof *values);
    int clearing = 0;
    for (int i = 0; i < placements.count; i++) {
        measure(rules, board, placements.list[i], expected[i]);
        clearing += expected[i][FEATURE_LINES] > 0;
    }
    static const double tried[] = {-3, -0.3, 341, 1e6}; /* round and small, or not */
    for (int trial = 0; trial < 4 * FEATURE_COUNT; trial++) {
        int feature = trial / 4;
        double weights[FEATURE_COUNT] = {0}, weight = tried[trial % 4];
        weights[feature] = weight;
        Scales scales;
        scales_init(&scales, rules, rules->clears, weights);
        const char *kernel = NULL;
        for (int rank = 0; (kernel = scales_kernel(&scales, rank)); rank++) {
            scales_weigh(&scales, board, placements, values);
            for (int i = 0; i < placements.count; i++)
                if (values[i] != weight * expected[i][feature])
                    fail_msg("%s, %s at %g, %d wide and %d high: %g, not %g", kernel,
                             feature_names[feature], weight, board->width, board->top,
                             values[i] / weight, expected[i][feature]);
        }
    }
    free(expected);
    free(values);
    return clearing;
}

/* Rows that lack only one column make clears and deep wells. */
static void dig_a_well(Board *board)
{
    Row well = (Row)1 << random_between(0, board->width - 1);
    for (int y = 0; y < board->top; y++)
        if (board->width > 1 && random_between(0, 3) > 0)
            board->rows[y] = board->full & ~well;
}

static void test_kernels_match_the_definitions(void **state)
{
    int clearing = 0;
    int wide = 0;
    for (uint64_t seed = 0; seed < 600; seed++) {
        Kind kinds[RANDOM_KINDS];
        Rules rules = random_rules(seed, kinds);
        rules.clears = seed % 5 != 0;
        Board board;
        random_board(&board, &rules);
        if (seed % 2)
            dig_a_well(&board);
        Fault fault;
        Search *search = search_from(&rules, NULL, &fault);
        Piece start = random_start(&rules);
        clearing += check(&rules, &board, search_all(search, &board, &start));
        clearing += check(&rules, &board, search_drops(search, &board, 0));
        wide += board.width > NARROW_WIDTH;
        search_free(search);
    }
    assert_true(clearing > 100 && wide > 10);
}

/* The largest counts that a narrow kernel meets, and then the largest of all. */
static void test_combs_and_shelves_overflow_nothing(void **state)
{
    static const int sizes[][2] = {{16, 14}, {16, 15}, {16, 62}, {16, 63}, {64, 320}};
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++) {
        Kind dot = {.size = 1};
        for (int orientation = 0; orientation < ORIENTATIONS; orientation++)
            dot.shapes[orientation] = shape_from_rows((uint32_t[]){1}, 1);
        Rules rules = {.width = sizes[i][0], .height = 256, .kind_count = 1, .kinds = &dot};
        Board board;
        board_init(&board, rules.width, BOARD_MAX_HEIGHT, false, NULL);
        for (board.top = 0; board.top < sizes[i][1]; board.top++)
            board.rows[board.top] = 0x5555555555555555U & board.full;
        Placement list[] = {{0, 0, 0, (int16_t)board.top}, {0, 0, 1, 0}};
        check(&rules, &board, (Placements){2, list});
        for (int y = 0; y < board.top; y++)
            board.rows[y] = (board.top - y) % 2 ? board.full : 0;
        check(&rules, &board, (Placements){1, list});
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_kernels_match_the_definitions),
        cmocka_unit_test(test_combs_and_shelves_overflow_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

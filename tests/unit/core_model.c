/* The core against a plain twin that knows no bits: random boards, pieces, kicks and keys, up to
 * the size limits. Whole games are compared, cell by cell, after every input. */
#include "core/edit.h"
#include "core/random.h"
#include "support/unit.h"

#include <stdlib.h>

enum { KINDS = 3, EMPTY = -1, GAMES = 300, INPUTS = 250 };

typedef struct {
    int count;
    Point cells[SHAPE_MAX_CELLS];
} Cells;

static Random generator;
static Kind kinds[KINDS];
static Rules rules;

static struct {
    Cells shapes[KINDS][ORIENTATIONS];
    int grid[BOARD_MAX_HEIGHT][BOARD_MAX_WIDTH]; /* a kind, GARBAGE or EMPTY */
    int kind, orientation, x, y;
    int dealt, lines;
    bool over;
} model;

static struct {
    int kicks, clears, discards, widest, tallest, largest;
} seen;

static int between(int low, int high)
{
    return low + (int)random_below(&generator, (uint64_t)(high - low) + 1);
}

/* Mostly small; now and then the limit itself, or anything up to it. */
static int size_up_to(int usual, int limit)
{
    int choice = between(0, 7);
    return choice == 0 ? limit : between(1, choice == 1 ? limit : usual);
}

static int all_rows(void)
{
    return rules.height + rules.hidden;
}

static void make_kind(int index)
{
    Kind *kind = &kinds[index];
    int limit = rules.width < SHAPE_MAX_SIZE ? rules.width : SHAPE_MAX_SIZE;
    int size = size_up_to(limit < 4 ? limit : 4, limit);
    seen.largest += size == SHAPE_MAX_SIZE;
    *kind = (Kind){.size = size};
    kind->spawn = (Point){between(0, rules.width - size), rules.height - between(0, 1) * size};
    for (int from = 0; from < ORIENTATIONS; from++) {
        uint32_t rows[SHAPE_MAX_SIZE] = {0};
        Cells *cells = &model.shapes[index][from];
        int sure = between(0, size * size - 1);
        cells->count = 0;
        for (int i = 0; i < size * size; i++)
            if (i == sure || between(0, 2) == 0) {
                cells->cells[cells->count++] = (Point){i / size, i % size};
                rows[i % size] |= 1U << i / size;
            }
        kind->shapes[from] = shape_from_rows(rows, size);
        for (int to = 0; to < ORIENTATIONS; to++) {
            Kicks *kicks = &kind->kicks[from][to];
            int reach = size_up_to(2, 64);
            kicks->count = size_up_to(5, KICKS_MAX);
            for (int i = 0; i < kicks->count; i++)
                kicks->offsets[i] = (Point){between(-reach, reach), between(-reach, reach)};
        }
    }
}

static void make_rules(void)
{
    rules = (Rules){.kinds = kinds, .kind_count = KINDS, .actions = ~0U, .gravity = {0, 1}};
    rules.width = size_up_to(8, BOARD_MAX_WIDTH);
    rules.height = between(0, 7) ? between(6, 40) : 256;
    rules.hidden = between(0, 1) * size_up_to(4, 64);
    rules.solid_top = between(0, 2) == 0;
    rules.step = between(0, 5) ? 1 : 2;
    rules.clears = rules.soft_drop.tap = true;
    rules.stage_count = 1;
    seen.widest += rules.width == BOARD_MAX_WIDTH;
    seen.tallest += rules.height == 256;
    for (int i = 0; i < KINDS; i++)
        make_kind(i);
}

static bool model_fits(int orientation, int x, int y)
{
    const Cells *shape = &model.shapes[model.kind][orientation];
    for (const Point *cell = shape->cells; cell < shape->cells + shape->count; cell++) {
        int column = x + cell->x;
        int row = y + cell->y;
        if (column < 0 || column >= rules.width || row < 0 ||
            row >= all_rows() + (rules.solid_top ? 0 : BOARD_SKY))
            return false;
        if (row < all_rows() && model.grid[row][column] != EMPTY)
            return false;
    }
    return true;
}

static bool model_move(int orientation, int dx, int dy)
{
    if (!model_fits(orientation, model.x + dx, model.y + dy))
        return false;
    model.orientation = orientation;
    model.x += dx;
    model.y += dy;
    return true;
}

static void model_spawn(void)
{
    model.kind = model.dealt++ % KINDS;
    model.x = kinds[model.kind].spawn.x;
    model.y = kinds[model.kind].spawn.y;
    model.over = !model_move(0, 0, 0);
}

static void model_lock(void)
{
    const Cells *shape = &model.shapes[model.kind][model.orientation];
    for (const Point *cell = shape->cells; cell < shape->cells + shape->count; cell++)
        if (model.y + cell->y < all_rows())
            model.grid[model.y + cell->y][model.x + cell->x] = model.kind;
        else
            seen.discards++;

    int kept = 0;
    for (int y = 0; y < all_rows(); y++) {
        int filled = 0;
        for (int x = 0; x < rules.width; x++) {
            filled += model.grid[y][x] != EMPTY;
            model.grid[kept][x] = model.grid[y][x];
        }
        kept += filled < rules.width;
    }
    for (int y = kept; y < all_rows(); y++, model.lines++, seen.clears++)
        for (int x = 0; x < rules.width; x++)
            model.grid[y][x] = EMPTY;
    model_spawn();
}

static void model_turn(int quarters)
{
    int to = (model.orientation + quarters) % ORIENTATIONS;
    const Kicks *kicks = &kinds[model.kind].kicks[model.orientation][to];
    for (int i = 0; i < kicks->count; i++)
        if (model_move(to, kicks->offsets[i].x, kicks->offsets[i].y)) {
            seen.kicks += i > 0;
            return;
        }
}

static void model_press(Action action)
{
    int side = action == ACTION_LEFT ? -1 : 1;
    if (action == ACTION_LEFT || action == ACTION_RIGHT) {
        if (model_fits(model.orientation, model.x + side, model.y))
            model_move(model.orientation, side * rules.step, 0);
    } else if (action == ACTION_DOWN) {
        model_move(model.orientation, 0, -1);
    } else if (action == ACTION_DROP || action == ACTION_SONIC) {
        while (model_move(model.orientation, 0, -1))
            continue;
        if (action == ACTION_DROP)
            model_lock();
    } else {
        model_turn(action == ACTION_CW ? 1 : action == ACTION_FLIP ? 2 : 3);
    }
}

static void assert_same(const Game *game)
{
    int top = 0;
    for (int y = 0; y < all_rows(); y++)
        for (int x = 0; x < rules.width; x++) {
            const Cell *cell = board_cell(&game->board, x, y);
            if ((cell ? (int)cell->kind : EMPTY) != model.grid[y][x])
                fail_msg("the cell at (%d, %d) differs", x, y);
            top = cell ? y + 1 : top;
        }
    assert_int_equal(game->board.top, top);
    assert_int_equal(game->lines, model.lines);
    assert_int_equal(game->phase, model.over ? PHASE_OVER : PHASE_FALLING);
    if (model.over)
        return;

    const Cells *expected = &model.shapes[model.kind][model.orientation];
    const Shape *shape = piece_shape(&rules, &game->piece);
    Point cells[SHAPE_MAX_CELLS];
    shape_cells(shape, game->piece.x - model.x, game->piece.y - model.y, cells);
    assert_int_equal(shape->count, expected->count);
    assert_memory_equal(cells, expected->cells, expected->count * sizeof(Point));
    assert_int_equal(game->resting, !model_fits(model.orientation, model.x, model.y - 1));
}

static bool top_out(void *context, Hook hook, Game *game, Event *event)
{
    event->number = event->danger != DANGER_LOCK;
    return true;
}

static bool deal_in_turn(void *context, Hook hook, Game *game, Event *event)
{
    return game_enqueue(game, (int)(game->spawns % KINDS));
}

static void fill_boards(Game *game)
{
    int stack = between(0, rules.height * 2 / 3);
    for (int y = 0; y < all_rows(); y++) {
        int density = y < stack ? between(0, 11) : 0;
        for (int x = 0; x < rules.width; x++) {
            model.grid[y][x] = between(0, 9) < density ? GARBAGE : EMPTY;
            if (model.grid[y][x] == GARBAGE)
                board_set(&game->board, x, y, &(Cell){.kind = GARBAGE});
        }
    }
}

static void play_one_game(uint64_t seed)
{
    Fault fault;
    Policy policy = {.hooks = {[HOOK_DEAL] = deal_in_turn, [HOOK_TOP_OUT] = top_out},
                     .fault = &fault};
    generator = (Random){seed};
    make_rules();
    Game *game = game_new(&rules, &policy);
    assert_non_null(game);
    fill_boards(game);
    model.dealt = model.lines = 0;
    model_spawn();
    assert_true(game_start(game, &(Setup){0}));
    assert_same(game);
    for (int i = 0; i < INPUTS && !model.over; i++) {
        Action action = (Action)between(ACTION_LEFT, ACTION_FLIP);
        Input tap[] = {{INPUT_PRESS, .action = action}, {INPUT_RELEASE, .action = action}};
        assert_true(game_step(game, tap, 2));
        model_press(action);
        assert_same(game);
    }
    game_free(game);
}

static void plays_as_the_plain_model_does(void **state)
{
    for (uint64_t seed = 1; seed <= GAMES; seed++)
        play_one_game(seed);
    assert_true(seen.kicks > 500 && seen.clears > 500 && seen.discards > 50);
    assert_true(seen.widest > 10 && seen.tallest > 10 && seen.largest > 5);
}

static void inserting_a_row_lifts_the_stack_and_reports_a_spill(void **state)
{
    Cell cells[2 * 3];
    Board board;
    board_init(&board, 2, 3, false, cells);
    board_set(&board, 0, 0, &(Cell){.id = 1});
    board_set(&board, 1, 1, &(Cell){.id = 2});
    assert_true(board_insert_row(&board, 1));
    assert_int_equal(board_cell(&board, 0, 0)->id, 1);
    assert_int_equal(board_cell(&board, 1, 2)->id, 2);
    assert_int_equal(board.rows[1], 0);
    assert_false(board_insert_row(&board, 0));
    assert_int_equal(board_cell(&board, 0, 1)->id, 1);
    assert_int_equal(board.top, 2);
}

/* Stored replays rest on these: the first outputs of SplitMix64 from the state 1234567. */
static void the_generator_is_splitmix64(void **state)
{
    Random random = {1234567};
    assert_true(random_next(&random) == 6457827717110365317U);
    assert_true(random_next(&random) == 3203168211198807973U);
    assert_true(random_next(&random) == 9817491932198370423U);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(plays_as_the_plain_model_does),
        cmocka_unit_test(inserting_a_row_lifts_the_stack_and_reports_a_spill),
        cmocka_unit_test(the_generator_is_splitmix64),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

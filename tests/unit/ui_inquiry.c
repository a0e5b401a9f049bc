/* The inspector's question to the solver. */
#include "support/window.h"

#include "ui/workshop/inspector_solve.h"

static Fault fault;
static Inquiry inquiry;
static Ruleset *ruleset;
static Match *match;

static void start(const char *stack, const char *set, const char *board, const char *queue)
{
    ruleset = ruleset_load(&(Recipe){stack, .sets = (const char *[]){set, NULL}}, &fault);
    match = match_new(&(Seating){ruleset, .setup = {.board = board, .queue = queue}}, 1, &fault);
}

/* The rules go first, as in a reload. */
static void end(void)
{
    match_free(match);
    ruleset_free(ruleset);
    inquiry_clear(&inquiry);
}

static void tap(Action action)
{
    Input inputs[] = {{INPUT_PRESS, .action = action}, {INPUT_RELEASE, .action = action}};
    assert_true(match_step(match, &(Inputs){inputs, 2}, &fault));
}

/* Returns how many slices it took. */
static int ask(void)
{
    int slices = 0;
    do {
        assert_true(inquiry_update(&inquiry, match, 0));
        slices++;
    } while (inquiry.status == SOLVE_WORKING);
    return slices;
}

static void it_knows_the_hold_and_only_the_preview(void **state)
{
    start("guideline", "preview=2", "######....\n######....", "TOOO");
    assert_true(ask() > 1);
    assert_int_equal(inquiry.status, SOLVE_FOUND);
    assert_true(inquiry.solution.holds_first);
    tap(ACTION_HOLD);
    ask();
    assert_int_equal(inquiry.status, SOLVE_FOUND);
    assert_false(inquiry.solution.holds_first);
    assert_int_equal(inquiry.chart[0][6] + inquiry.chart[1][9], 1);
    tap(ACTION_LEFT);
    assert_int_equal(ask(), 1); /* the answer stands */
    end();

    start("guideline", "preview=1", "######....\n######....", "TOOO");
    ask();
    assert_int_equal(inquiry.status, SOLVE_NONE);
    end();

    start("guideline", "preview=1", "######....\n######....", "OTOT");
    tap(ACTION_HOLD); /* the O cannot be had back */
    ask();
    assert_int_equal(inquiry.status, SOLVE_NONE);
    end();
}

static void it_tries_more_rows_and_leaves_the_game_alone(void **state)
{
    start("tgm", "preview=4", "########..", "TJLJL");
    inquiry_update(&inquiry, match, 0);
    assert_int_equal(inquiry.problem.rows, 2);
    end(); /* in mid-search */

    start("tgm", "board.width=4", "##..\n##..", "IO");
    uint64_t before = game_digest(match_game(match, 0));
    ask();
    assert_int_equal(inquiry.status, SOLVE_FOUND);
    assert_int_equal(inquiry.problem.rows, 3);
    assert_int_equal(game_digest(match_game(match, 0)), before);
    end();
}

static void f10_shows_the_solution_on_the_board(void **state)
{
    window_play("guideline", "OOOOO", "countdown=0");
    window_tap("F3,F4");
    window_wait(0.05);
    /* A line down the well, of which only the lowest rows may change. */
    Color before[200];
    for (int i = 0; i < 200; i++)
        before[i] =
            window_pixel((Box){app->canvas.bounds.w * 0.2F, app->canvas.bounds.h * i / 200, 0, 0});
    window_tap("F10");
    window_wait(0.5);
    int changed = 0;
    for (int i = 0; i < 200; i++) {
        Box at = {app->canvas.bounds.w * 0.2F, app->canvas.bounds.h * i / 200, 0, 0};
        changed += window_pixel(at) != before[i];
        assert_true(i > 150 || window_pixel(at) == before[i]);
    }
    assert_true(changed > 5);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_knows_the_hold_and_only_the_preview),
        cmocka_unit_test(it_tries_more_rows_and_leaves_the_game_alone),
        window_test(f10_shows_the_solution_on_the_board),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* What there is to chase: live figures, the record, splits, progress, and a fair pause. */
#include "support/window.h"

#include "format/progress.h"
#include "match/replay.h"
#include "platform/file.h"

#include <stdio.h>
#include <stdlib.h>

/* Each drop clears a line. */
static const char tube[] =
    "return { extends = { 'guideline', 'sprint' }, options = { lines = 4 }, countdown = 0, "
    "board = { width = 4 }, deal = function() return 'I' end }";

static const Chase *chase(void)
{
    window_wait(0.1);
    return &window_screen()->sitting.chase;
}

static const char *tallied(const char *label)
{
    const Chase *now = chase();
    for (int i = 0; i < now->count; i++)
        if (strcmp(now->tally[i].label, label) == 0)
            return now->tally[i].text;
    return "none";
}

static const Aside *aside(void)
{
    window_wait(0.04);
    return view_aside(window_screen()->scene.views[0]);
}

static void start(const char *stack)
{
    Fault fault;
    if (!play_open(app, &(Launch){.recipe.stack = stack}, &fault))
        fail_msg("%s", fault.message);
    window_wait(0);
}

static void test_keys_and_finesse_are_counted_under_any_rules_through_undo_and_redo(void **state)
{
    window_play("default", "OOOOOO", NULL);
    window_tap("Left,Space,Left,Right,Space");
    assert_string_equal(tallied("Keys/piece"), "2.50");
    assert_string_equal(tallied("Finesse"), "50%");
    assert_string_equal(aside()->figures[1].text, "50%");
    assert_int_equal(window_game()->stat_count, 0);
    window_tap("U");
    assert_string_equal(tallied("Finesse"), "100%");
    window_tap("Y");
    assert_string_equal(tallied("Finesse"), "50%");
    window_tap("U,Space");
    assert_string_equal(tallied("Keys/piece"), "1.50");
    assert_string_equal(tallied("Finesse"), "100%");
    window_tap("R");
    assert_string_equal(tallied("Keys/piece"), "0.00");
}

static void test_a_match_is_tallied_too(void **state)
{
    Fault fault;
    Launch launch = {.recipe = {"guideline+versus", .sets = (const char *[]){"countdown=0", NULL}},
                     .rivals = 1,
                     .bots[1].name = "level1"};
    assert_true(play_open(app, &launch, &fault));
    window_tap("Left,Right,Space,Space");
    assert_string_equal(tallied("Finesse"), "50%");
    assert_string_equal(aside()->best, "");
}

static void test_the_results_count_clears_and_streaks(void **state)
{
    window_write("data/mino/tube.lua", tube);
    window_play("tube", NULL, "options.lines=14 board.width=1 pieces.I.shape=#\n#\n#\n#");
    window_tap("Space,Space,Space,Space");
    assert_true(window_game()->won);
    assert_string_equal(tallied("Quad"), "4");
    assert_string_equal(tallied("Single"), "none");
    assert_string_equal(tallied("Perfect clear"), "4");
    assert_string_equal(tallied("Longest combo"), "3");
    assert_string_equal(tallied("Longest B2B"), "3");
    assert_int_equal(course_distance(chase_course(chase())), 14);
    assert_int_equal(course_split(chase_course(chase())), 5);
}

static void drop_after(double seconds)
{
    window_wait(seconds);
    window_tap("Space");
}

static void test_a_race_is_held_against_the_record_as_it_goes(void **state)
{
    window_write("data/mino/tube.lua", tube);
    start("tube");
    assert_string_equal(aside()->best, "");
    for (int line = 0; line < 4; line++)
        drop_after(0.5);
    char record[FIGURE_SIZE];
    figure_time(record, (double)window_game()->tick / 60);

    window_reopen();
    start("tube");
    drop_after(0.1);
    assert_string_equal(aside()->best, record);
    assert_true(aside()->ahead);
    assert_contains(aside()->gap, "−0.4");
    window_wait(1.5); /* the record's second line came after about 1.1 seconds */
    assert_true(aside()->behind);
    assert_contains(aside()->gap, "+0.");
    window_tap("Space,Space,Space");
    assert_int_equal(window_screen()->sitting.place, 1);
    assert_string_equal(aside()->best, record);
    figure_time(record, (double)window_game()->tick / 60);
    window_tap("R");
    assert_string_equal(aside()->best, record);
}

static Color live_cell(void)
{
    const Game *game = window_game();
    Box box = layout_cell(&window_screen()->scene.layouts[0], window_column(), 0);
    assert_true(game->board.rows[0] >> window_column() & 1);
    window_wait(0.5);
    return window_pixel(box);
}

static void pause_by_leaving(void)
{
    SDL_PushEvent(&(SDL_Event){.window = {SDL_WINDOWEVENT, .event = SDL_WINDOWEVENT_FOCUS_LOST}});
    window_wait(0.1);
}

static void test_a_pause_hides_a_timed_game_and_ends_with_a_countdown(void **state)
{
    window_play("guideline+40-lines", "OOO", "countdown=0");
    window_tap("Space");
    Color seen = live_cell();
    pause_by_leaving();
    int64_t tick = window_game()->tick;
    assert_int_equal(live_cell(), window_game()->rules->theme.board);
    window_tap("Return");
    assert_int_equal(live_cell(), seen);
    window_wait(2.4);
    assert_int_equal(window_game()->tick, tick);
    window_wait(0.2);
    assert_true(window_game()->tick > tick);

    window_play("guideline", "OOO", NULL);
    window_tap("Space");
    pause_by_leaving();
    assert_int_equal(live_cell(), seen);
    window_tap("Return");
    assert_int_equal(window_screen()->state, PLAY_RUNNING);
}

static void test_a_portrait_window_is_filled(void **state)
{
    window_play("guideline", NULL, NULL);
    SDL_SetWindowSize(app->window, 450, 800);
    window_wait(0.1);
    const Layout *layout = &window_screen()->scene.layouts[0];
    assert_true(layout->well.h + (float)layout->sky * layout->cell > 0.8F * 800);
}

static void test_a_single_column_keeps_a_scripts_meter(void **state)
{
    window_write("data/mino/gauge.lua", "return { on = { draw = { gauge = function(_, pen)\n"
                                        "pen:meter('Gauge', 1, '#ff00ff') end } } }");
    window_play("guideline+league+gauge", NULL, NULL);
    SDL_SetWindowSize(app->window, 480, 900);
    window_wait(0.1);
    Box well = window_screen()->scene.layouts[0].well, point = {well.x + well.w + 50, 0, 1, 1};
    while (point.y < 899 && window_pixel(point) != 0xFF00FF)
        point.y++;
    assert_int_equal(window_pixel(point), 0xFF00FF);
}

static void test_progress_has_every_game_and_the_first_releases_records(void **state)
{
    Fault fault;
    char *old = file_read("tests/fixtures/records-v1.json", 1 << 20, &fault);
    window_write("data/mino/records.json", old);
    free(old);
    Ruleset *ruleset = ruleset_load(&(Recipe){.stack = "sprint"}, &fault);
    Records records;
    assert_true(records_load(&records, &fault));
    assert_int_equal(records_best(&records, ruleset)->summary.ticks, 3630);
    size_t before = (size_t)records_find(&records, ruleset)->count;
    records_clear(&records);

    for (int i = 0; i < 13; i++) { /* enough to push the old ones out of the table */
        Summary game = {.date = 1800000000,
                        .ticks = 600 - i,
                        .seconds = (600.0 - i) / 60,
                        .over = true,
                        .won = i > 0,
                        .locked = i};
        int place;
        if (i == 12)
            strcpy(game.practice, "a piece was undone");
        assert_true(progress_enter(ruleset, &game, &fault));
        assert_true(records_enter(ruleset, &game, NULL, &place, &fault));
    }
    Progress progress;
    assert_true(records_load(&records, &fault));
    assert_true(progress_load(&progress, records_find(&records, ruleset), &fault));
    assert_int_equal(progress.count, before + 12);
    assert_true(progress.results[0].seconds >= 60.5);
    for (size_t i = 0; i < 12; i++)
        assert_int_equal(progress.results[before + i].locked, i);
    progress_clear(&progress);
    records_clear(&records);
    ruleset_free(ruleset);
}

static void test_a_replay_that_is_taken_over_leads_to_no_path(void **state)
{
    Fault fault;
    const char *const stacks[] = {"guideline", "guideline.lua", "guideline+-"};
    window_play("guideline", NULL, NULL);
    char *path = replay_save(window_screen()->sitting.match, &fault);
    json_t *json = json_load_file(path, 0, NULL);
    for (size_t i = 0; i < SDL_arraysize(stacks); i++) {
        json_object_set_new(json_array_get(json_object_get(json, "rules"), 0), "stack",
                            json_string(stacks[i]));
        assert_int_equal(json_dump_file(json, path, 0), 0);
        Match *match = replay_read(path, &fault);
        if (!match || !play_take_over(app, match, &fault))
            fail_msg("%s: %s", stacks[i], fault.message);
        assert_int_equal(chase()->shadow != NULL, i == 0);
    }
    json_decref(json);
    free(path);
}

static void test_raw_names_are_given_titles(void **state)
{
    char out[LABEL_SIZE];
    assert_string_equal(title_of_rules(out, "SRS+ + Sprint"), "SRS+ · Sprint");
    assert_string_equal(title_of_sets(out, "options.lines=4 lock.delay=2 ticks · Start level: 5"),
                        "Lines: 4 · Lock delay: 2 ticks · Start level: 5");
    assert_string_equal(title_of_sets(out, "Depth: 3 · board.width=6"),
                        "Depth: 3 · Board width: 6");
    assert_string_equal(title_of_bot(out, "level1"), "Beginner");
    assert_string_equal(title_of_bot(out, "../bots/level1"), "../bots/level1");
    assert_string_equal(figure_time_gap(out, -0.35), "−0.35");
    assert_string_equal(figure_time_gap(out, 62), "+1:02.00");
    assert_string_equal(figure_count_gap(out, -1200), "−1,200");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        window_test(test_keys_and_finesse_are_counted_under_any_rules_through_undo_and_redo),
        window_test(test_a_match_is_tallied_too),
        window_test(test_the_results_count_clears_and_streaks),
        window_test(test_a_race_is_held_against_the_record_as_it_goes),
        window_test(test_a_pause_hides_a_timed_game_and_ends_with_a_countdown),
        window_test(test_a_portrait_window_is_filled),
        window_test(test_a_single_column_keeps_a_scripts_meter),
        window_test(test_progress_has_every_game_and_the_first_releases_records),
        window_test(test_a_replay_that_is_taken_over_leads_to_no_path),
        window_test(test_raw_names_are_given_titles),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

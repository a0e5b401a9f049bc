/* Live reload, scripts' errors and the inspector, in the real play screen. */
#include "core/random.h"
#include "match/checksum.h"
#include "support/window.h"

static Match *match(void)
{
    return window_screen()->sitting.match;
}

static void play_rules(const char *text)
{
    window_write("data/mino/mine.lua", text);
    window_play("mine", "IIIIIIII", NULL);
    window_wait(0.1);
}

static void save(const char *name, const char *text)
{
    window_write(name, text);
    window_wait(0.2);
}

static void save_rules(const char *text)
{
    save("data/mino/mine.lua", text);
}

static bool time_passes(void)
{
    int64_t tick = window_game()->tick;
    window_wait(0.1);
    return window_game()->tick > tick;
}

static Layout layout(void)
{
    Play *play = window_screen();
    return view_draw(play->scene.views[0], window_game(),
                     workshop_area(play->workshop, app->canvas.bounds), NULL);
}

static void a_save_takes_effect_within_200_ms_and_keeps_the_stack(void **state)
{
    (void)state;
    window_write("data/mino/part.lua", "return 10");
    play_rules("return { board = { width = require 'part' } }");
    window_tap("Space");
    Row row = window_game()->board.rows[0];
    assert_null(strstr(match_practice(match()), "reloaded"));

    save("data/mino/part.lua", "return 12");
    assert_int_equal(window_game()->rules->width, 12);
    assert_int_equal(window_game()->board.rows[0], row);
    assert_string_equal(match_practice(match()), "the rules were reloaded");
    assert_true(time_passes());

    window_tap("Escape,Escape");
    save_rules("return { board = { width = 5 } }");
    assert_int_equal(window_game()->board.rows[0], row & 0x1F);
}

static void a_key_that_waits_for_its_tick_outlasts_a_reload(void **state)
{
    (void)state;
    play_rules("return { rate = 1 }");
    window_wait(1);
    window_tap("Space");
    save_rules("return { rate = 2 }");
    assert_int_equal(window_game()->locked, 0);
    window_wait(1);
    assert_int_equal(window_game()->locked, 1);
}

static void a_broken_save_pauses_and_a_good_one_goes_on(void **state)
{
    (void)state;
    play_rules("return {}");
    save_rules("return { board = { width = 6 ");
    assert_false(time_passes());
    window_tap("Space");
    save_rules("return { board = { widht = 6 } }");
    assert_false(time_passes());
    save_rules("return { board = { width = 6 } }");
    assert_true(time_passes());
    assert_int_equal(window_game()->rules->width, 6);
    assert_int_equal(window_game()->locked, 0);
}

static void a_broken_save_can_be_played_past(void **state)
{
    (void)state;
    play_rules("return {}");
    save_rules("nonsense");
    window_tap("Return");
    window_wait(5);
    assert_true(time_passes());
}

static void the_cure_may_be_in_a_file_that_was_never_loaded(void **state)
{
    (void)state;
    play_rules("return {}");
    save_rules("return { board = { width = require 'part' } }");
    assert_false(time_passes());
    window_write("data/mino/part.lua", "return 7");
    for (int i = 0; i < 1000 && window_game()->rules->width != 7; i++)
        window_wait(0.1);
    assert_true(time_passes());
    save("data/mino/part.lua", "return 8");
    assert_int_equal(window_game()->rules->width, 8);
}

static void a_failing_hook_pauses_until_a_good_save_or_an_undo(void **state)
{
    (void)state;
    play_rules("return { on = { turn = function() error('one') end } }");
    window_tap("Space,X");
    assert_int_equal(window_game()->phase, PHASE_FAULT);
    save_rules("return { on = { turn = function() error('two') end }");
    assert_false(time_passes());
    save_rules("return { on = { turn = function() error('two') end } }");
    assert_true(time_passes());
    assert_int_equal(window_game()->locked, 1);

    window_tap("X");
    assert_false(time_passes());
    window_tap("U");
    assert_true(time_passes());
}

static void a_frozen_game_takes_a_tick_for_each_step_or_press(void **state)
{
    (void)state;
    play_rules("return {}");
    window_tap("F4");
    assert_true(time_passes()); /* the inspector is not open */
    window_tap("F3,F4");
    assert_false(time_passes());
    int64_t tick = window_game()->tick;
    int column = window_column();
    window_tap("F6,Left,Left,F6");
    assert_int_equal(window_game()->tick, tick + 4);
    assert_int_equal(window_column(), column - 2);
    assert_int_equal(window_game()->keys.held, 0);

    window_tap("F5,F5,F5");
    assert_int_equal(window_column(), column);
    window_tap("F6");
    assert_int_equal(window_column(), column - 1);
    window_tap("F3");
    window_wait(0.5);
    assert_true(window_game()->tick > tick + 4);
    assert_int_equal(window_column(), column - 1);
}

static void a_key_that_came_up_just_before_a_freeze_is_not_held(void **state)
{
    (void)state;
    play_rules("return {}");
    window_tap("F3");
    window_key(SDL_SCANCODE_LEFT, true);
    window_wait(0.05);
    window_key(SDL_SCANCODE_LEFT, false);
    window_tap("F4,F6");
    assert_int_equal(window_game()->keys.held, 0);
}

static void slow_motion_halves_the_ticks(void **state)
{
    (void)state;
    window_play("default", NULL, NULL);
    window_tap("F3,F7,F7");
    int64_t tick = window_game()->tick;
    window_wait(2);
    assert_in_range(window_game()->tick - tick, 29, 31);
}

static void click_cell(int x, int y)
{
    Layout where = layout();
    Box cell = layout_cell(&where, x, y);
    window_click(cell.x + cell.w / 2, cell.y + cell.h / 2);
}

static void the_mouse_paints_and_erases_and_a_key_chooses_the_next_piece(void **state)
{
    (void)state;
    play_rules("return {}");
    window_tap("F3,F4");
    click_cell(0, 0);
    click_cell(9, 0);
    click_cell(4, 7);
    assert_int_equal(window_game()->board.rows[0], 0x201);
    assert_int_equal(window_game()->board.rows[7], 0x010);
    click_cell(9, 0);
    assert_int_equal(window_game()->board.rows[0], 0x001);

    window_tap("F8,F8,Space");
    assert_string_equal(window_game()->rules->kinds[window_game()->piece.kind].name, "L");
}

/* The game on the screen stays the one that its history gives. */
static void any_mix_of_keys_clicks_and_saves_can_be_replayed(void **state)
{
    (void)state;
    static const char *const keys[] = {"F4", "F5", "F6",    "F7",    "F8",   "F9", "U",     "Y",
                                       "X",  "C",  "Space", "Space", "Left", "R",  "Return"};
    static const char *const saves[] = {
        "return { extends = { 'guideline', 'invisible' }, board = { width = 6 } }",
        "return { extends = 'pentomino', on = { hold = function() error('oops') end } }",
        "return { pieces = replace { I = { shape = { '#' } } }, preview = 0 }",
        "return { style = function() error('oops') end }",
        "return {",
    };
    Random random = {1};
    Fault fault;
    window_write("data/mino/mine.lua", "return {}");
    window_play("mine", NULL, NULL);
    window_tap("F3");
    for (int i = 0; i < 200; i++) {
        uint64_t choice = random_below(&random, 20);
        if (choice < SDL_arraysize(keys))
            window_tap(keys[choice]);
        else if (choice > SDL_arraysize(keys) && window_screen()->state < PLAY_ENDING &&
                 game_running(window_game()))
            click_cell((int)random_below(&random, 6), (int)random_below(&random, 8));
        else
            save_rules(saves[random_below(&random, SDL_arraysize(saves))]);
        if (i % 20 == 0 && match_tick(match()) == match_tape(match(), 0)->length) {
            uint32_t shown = checksum_seen(window_game());
            match_verify(match(), &fault);
            assert_int_equal(match_differs(match()), -1);
            assert_int_equal(checksum_seen(window_game()), shown);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        window_test(a_save_takes_effect_within_200_ms_and_keeps_the_stack),
        window_test(a_key_that_waits_for_its_tick_outlasts_a_reload),
        window_test(a_broken_save_pauses_and_a_good_one_goes_on),
        window_test(a_broken_save_can_be_played_past),
        window_test(the_cure_may_be_in_a_file_that_was_never_loaded),
        window_test(a_failing_hook_pauses_until_a_good_save_or_an_undo),
        window_test(a_frozen_game_takes_a_tick_for_each_step_or_press),
        window_test(a_key_that_came_up_just_before_a_freeze_is_not_held),
        window_test(slow_motion_halves_the_ticks),
        window_test(the_mouse_paints_and_erases_and_a_key_chooses_the_next_piece),
        window_test(any_mix_of_keys_clicks_and_saves_can_be_replayed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

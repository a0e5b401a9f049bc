/* The options that a script offers, from the page to the game and its records. */
#include "support/window.h"

#include "format/records.h"
#include "ui/pages/pages.h"

#define NARROW                                                                                     \
    "return { options = { wide = 6, odd = false }, menu = { odd = {},\n"                           \
    "  wide = { label = 'Width', min = 4, max = 8, step = 2 } },\n"                                \
    "  board = { height = 4 } }"

static const char *chosen(void)
{
    return window_screen()->sitting.titles.sets;
}

static void play(const char *stack, const char *set)
{
    Fault fault;
    window_write("data/mino/zz.lua", NARROW);
    assert_true(
        play_open(app, &(Launch){.recipe = {stack, .sets = (const char *[]){set, NULL}}}, &fault));
    window_wait(0.1);
}

static void choose(const char *keys)
{
    window_tap("Escape,Down,Down,Return");
    assert_string_equal(app->top->title, "Options");
    window_tap(keys);
    window_tap("Escape,Escape");
}

static void test_a_choice_comes_with_the_next_game_and_stays_with_its_file(void **state)
{
    play("zz", NULL);
    choose("Return,Down,Right");
    assert_string_equal(chosen(), "");
    window_tap("R");
    assert_string_equal(chosen(), "odd: On · Width: 8");
    window_reopen();
    play("tgm+zz", NULL);
    assert_string_equal(chosen(), "odd: On · Width: 8");
    window_write("data/mino/other.lua", NARROW);
    play("other", NULL);
    assert_string_equal(chosen(), "");
}

static void test_a_set_overrides_a_choice(void **state)
{
    play("zz", NULL);
    choose("Down,Right");
    play("zz", "options.wide=5");
    choose("Down,Left");
    window_tap("R");
    assert_string_equal(chosen(), "Width: 5");
    play("zz", NULL);
    assert_string_equal(chosen(), "Width: 8");
}

static void test_a_choice_that_is_no_longer_offered_is_dropped_quietly(void **state)
{
    play("zz", NULL);
    choose("Return,Down,Right");
    window_tap("R");
    window_wait(0.1);
    window_write("data/mino/zz.lua",
                 "return { options = { wide = 6 }, menu = { wide = { choices = { 6, 8 } } } }");
    window_wait(0.2);
    const char *const *sets =
        ruleset_recipe(match_ruleset(window_screen()->sitting.match, 0))->sets;
    assert_string_equal(sets[0], "options.wide=8");
    assert_null(sets[1]);
    window_write("data/mino/zz.lua",
                 "return { options = { wide = 6 }, menu = { wide = { min = 4, max = 7 } } }");
    window_reopen();
    window_play("zz", NULL, NULL);
    assert_string_equal(chosen(), "");
    assert_string_equal(app->toasts.list[0].text, "");
    assert_contains(window_read("config/mino/settings.json"), "\"zz.wide\": 8");
}

static int finish(void)
{
    window_tap("R");
    while (game_running(window_game()))
        window_tap("Space");
    int place = window_screen()->sitting.place;
    window_tap("R");
    return place;
}

static void test_records_are_kept_apart_and_the_default_has_the_plain_table(void **state)
{
    Fault fault;
    Records records;
    play("zz", NULL);
    assert_int_equal(finish(), 1);
    choose("Down,Right");
    assert_int_equal(finish(), 1);
    choose("Down,Left");
    assert_int_not_equal(finish(), 0);
    assert_true(records_load(&records, &fault));
    assert_int_equal(records.count, 2);
    assert_int_equal(records.tables[0].count, 2);
    assert_string_equal(records.tables[1].sets, "Width: 8");
    records_clear(&records);
}

static void test_the_library_leads_to_the_options_of_what_it_offers(void **state)
{
    window_write("data/mino/zz.lua",
                 "return { options = { n = 0 }, menu = { n = { min = 0, max = 999 } } }");
    library_page_open(app, "default");
    window_tap("End,O,Left,Escape,Return");
    assert_string_equal(chosen(), "n: 999");
}

static void press_on_pad(SDL_GameControllerButton button)
{
    SDL_Event event = {
        .cbutton = {.type = SDL_CONTROLLERBUTTONDOWN, .button = button, .state = SDL_PRESSED}};
    devices_read(&app->devices, &event, app->now);
    event.cbutton.state = SDL_RELEASED;
    devices_read(&app->devices, &event, app->now);
    window_wait(0.04);
}

static void test_a_controller_works_the_page(void **state)
{
    window_write("data/mino/zz.lua", NARROW);
    library_page_open(app, "default+zz");
    press_on_pad(SDL_CONTROLLER_BUTTON_X);
    press_on_pad(SDL_CONTROLLER_BUTTON_A);
    press_on_pad(SDL_CONTROLLER_BUTTON_X);
    press_on_pad(SDL_CONTROLLER_BUTTON_DPAD_DOWN);
    press_on_pad(SDL_CONTROLLER_BUTTON_DPAD_LEFT);
    press_on_pad(SDL_CONTROLLER_BUTTON_B);
    press_on_pad(SDL_CONTROLLER_BUTTON_A);
    assert_string_equal(chosen(), "Width: 4");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        window_test(test_a_choice_comes_with_the_next_game_and_stays_with_its_file),
        window_test(test_a_set_overrides_a_choice),
        window_test(test_a_choice_that_is_no_longer_offered_is_dropped_quietly),
        window_test(test_records_are_kept_apart_and_the_default_has_the_plain_table),
        window_test(test_the_library_leads_to_the_options_of_what_it_offers),
        window_test(test_a_controller_works_the_page),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

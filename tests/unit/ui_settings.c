/* The settings: their pages, their file, and what they do to a game. */
#include "support/window.h"

#include "ui/pages/pages.h"

#include <stdio.h>

static const char file[] = "config/mino/settings.json";

static void start_with(const char *sections)
{
    char text[1024];
    snprintf(text, sizeof text, "{\"format\": \"mino settings\", \"version\": 1, %s}", sections);
    window_write(file, text);
    window_reopen();
}

static Control control_of(const char *name)
{
    return bindings_find(&app->settings.bindings[KIT_ALONE], key_named(DEVICE_KEYBOARD, name));
}

static const char *last_toast(void)
{
    return app->toasts.count ? app->toasts.list[app->toasts.count - 1].text : "";
}

static void test_leaving_with_escape_keeps_the_changes(void **state)
{
    window_play("default", NULL, "handling.das=10");
    window_tap("Escape,Up,Up,Return,Left,Left,End,Return,Escape");
    assert_string_equal(app->top->title, "Menu");
    window_reopen();
    assert_string_equal(app->settings.handling[0].das, "133ms");
    assert_true(app->settings.reduced_motion);
}

static void test_new_handling_comes_with_the_next_game(void **state)
{
    window_play("default", NULL, NULL);
    window_tap("Space,Escape,Up,Up,Return,Down,Left,Left,Left,Left,Left,Left,Escape,Escape");
    assert_int_equal(window_game()->locked, 1);
    assert_int_not_equal(window_game()->rules->handling.arr, 0);
    window_tap("R");
    assert_int_equal(window_game()->locked, 0);
    assert_int_equal(window_game()->rules->handling.arr, 0);
}

static void test_handling_yields_to_set_and_to_rules_that_fix_it(void **state)
{
    start_with("\"handling\": {\"das\": \"100ms\", \"arr\": 0, \"soft_drop\": \"20G\", "
               "\"cut\": 3, \"guard\": \"0.05 s\"}");
    window_play("default", "O", "handling.cut=1");
    Handling handling = window_game()->rules->handling;
    assert_int_equal(handling.das, 6);
    assert_int_equal(handling.arr, 0);
    assert_int_equal(handling.cut, 1);
    assert_int_equal(handling.guard, 3);
    window_key(SDL_SCANCODE_DOWN, true);
    window_wait(0.02);
    assert_true(window_game()->resting);

    window_play("nes", NULL, NULL);
    assert_int_equal(window_game()->rules->handling.das, 16);
}

static void test_every_step_of_the_handling_is_one_that_the_rules_take(void **state)
{
    window_play("default", NULL, NULL);
    const Rules *rules = window_game()->rules;
    for (int way = -1; way <= 1; way += 2) {
        for (int step = 0; step < 22; step++) {
            Fault fault;
            for (int i = 0; i < HANDLING_COUNT; i++)
                setting_step(&setting_table[i], &app->settings, way, rules);
            ruleset_free(app_load(app, 0, (Recipe){0}, &fault));
            assert_string_equal(last_toast(), "");
        }
    }
    assert_string_equal(app->settings.handling[0].das, "500ms");
    assert_string_equal(app->settings.handling[0].soft_drop, "20G");
}

static void test_handling_that_the_rules_refuse_is_reported_and_the_game_starts(void **state)
{
    start_with("\"handling\": {\"das\": \"quick\"}");
    window_play("default", NULL, NULL);
    assert_contains(last_toast(), "handling.das");
    assert_int_equal(window_screen()->state, PLAY_RUNNING);
}

static void test_a_key_is_added_moved_and_removed(void **state)
{
    bindings_page_open(app, &app->keymap, DEVICE_KEYBOARD);
    window_tap("Return,J,Return,Z,Return,Left,Return,Escape");
    assert_string_equal(app->top->title, "Keyboard");
    window_reopen();
    assert_int_equal(control_of("J"), ACTION_LEFT);
    assert_int_equal(control_of("Z"), ACTION_LEFT);
    assert_int_equal(control_of("Left"), CONTROL_NONE);
    assert_int_equal(control_of("Left Shift"), ACTION_CCW);
    assert_int_equal(control_of("Escape"), CONTROL_MENU);
}

static void test_every_key_has_a_name_that_reads_back(void **state)
{
    char name[NAME_SIZE];
    for (Key key = {KEY_SCANCODE, 1}; key.code <= SDL_SCANCODE_RGUI; key.code++)
        assert_true(key_same(key_named(DEVICE_KEYBOARD, key_name(name, key)), key));
    for (Key key = {KEY_AXIS_MINUS, 0}; key.code < SDL_CONTROLLER_AXIS_MAX; key.code++)
        assert_true(key_same(key_named(DEVICE_PAD, key_name(name, key)), key));
}

static void test_one_edit_by_hand_moves_a_key(void **state)
{
    start_with("\"keys\": {\"left\": \"a\", \"flip\": [\"A\", \"Q\"], \"hold\": [\"left shift\"]}");
    assert_string_equal(last_toast(), "");
    assert_int_equal(control_of("A"), ACTION_LEFT);
    assert_int_equal(control_of("Q"), ACTION_FLIP);
    assert_int_equal(control_of("Left Shift"), ACTION_HOLD);
    assert_int_equal(control_of("Z"), ACTION_CCW);
}

static void test_a_damaged_or_newer_file_is_reported_and_kept(void **state)
{
    static const char *const cases[][2] = {
        {"{\"format\": \"mino settings\", \"version\": 1,", "settings.json:1"},
        {"{\"format\": \"mino settings\", \"version\": 2}", "newer"},
        {"{\"format\": \"mino settings\", \"version\": 1, \"sound\": {\"volum\": 1}}",
         "sound.volum is not a setting"},
        {"{\"format\": \"mino settings\", \"version\": 1, \"keys\": {\"cw\": [\"Spcae\"]}}",
         "keys.cw has an unknown name"},
        {"{\"format\": \"mino settings\", \"version\": 1, \"display\": {\"vsync\": \"yes\"}}",
         "display.vsync must be true or false"},
    };
    for (size_t i = 0; i < SDL_arraysize(cases); i++) {
        window_write(file, cases[i][0]);
        window_reopen();
        assert_contains(last_toast(), cases[i][1]);
        app->settings.volume = 10;
        app_settings_changed(app);
        assert_contains(last_toast(), "not saved");
        assert_string_equal(window_read(file), cases[i][0]);
    }
}

static void test_saving_keeps_what_another_window_has_changed(void **state)
{
    Fault fault;
    Settings before = app->settings;
    Settings other = before;
    other.volume = 20;
    bindings_add(&other.bindings[KIT_ALONE], CONTROL_UNDO, key_named(DEVICE_KEYBOARD, "F5"));
    assert_true(settings_save(&before, &other, &fault));
    app->settings.patterns = true;
    app_settings_changed(app);
    window_reopen();
    assert_int_equal(app->settings.volume, 20);
    assert_int_equal(control_of("F5"), CONTROL_UNDO);
    assert_true(app->settings.patterns);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        window_test(test_leaving_with_escape_keeps_the_changes),
        window_test(test_new_handling_comes_with_the_next_game),
        window_test(test_handling_yields_to_set_and_to_rules_that_fix_it),
        window_test(test_every_step_of_the_handling_is_one_that_the_rules_take),
        window_test(test_handling_that_the_rules_refuse_is_reported_and_the_game_starts),
        window_test(test_a_key_is_added_moved_and_removed),
        window_test(test_every_key_has_a_name_that_reads_back),
        window_test(test_one_edit_by_hand_moves_a_key),
        window_test(test_a_damaged_or_newer_file_is_reported_and_kept),
        window_test(test_saving_keeps_what_another_window_has_changed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* The settings: their pages, their file, and what they do to a game. */
#include "support/window.h"

#include "platform/file.h"
#include "ui/pages/pages.h"

#include <stdio.h>
#include <stdlib.h>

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
                if (setting_table[i].type != SETTING_SWITCH)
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
    window_tap("Down,Return,J,Return,Z,Return,Left,Return,Escape");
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

static void test_escape_can_be_bound_again(void **state)
{
    bindings_page_open(app, &app->keymap, DEVICE_KEYBOARD);
    window_tap("End,Up,Up,Up,Up,Up,Up,Delete");
    assert_int_equal(control_of("Escape"), CONTROL_NONE);
    window_tap("Down,Return,Escape");
    assert_int_equal(control_of("Escape"), CONTROL_RESTART);
    window_tap("Down,Return,Escape"); /* which cancels, now that it is taken */
    assert_int_equal(control_of("Escape"), CONTROL_RESTART);
    window_tap("Up,Up,Return,Escape,Return,Escape");
    window_reopen();
    assert_int_equal(control_of("Escape"), CONTROL_MENU);
}

static void test_a_preset_is_only_shown_until_it_is_taken(void **state)
{
    bindings_page_open(app, &app->keymap, DEVICE_KEYBOARD);
    for (int i = 1; i <= PRESET_COUNT; i++) {
        const Preset *preset = &presets[i % PRESET_COUNT];
        window_tap("Right");
        assert_false(bindings_have_preset(&app->settings.bindings[KIT_ALONE], preset));
        window_tap("Return");
        assert_true(bindings_have_preset(&app->saved.bindings[KIT_ALONE], preset));
    }
    assert_memory_equal(app->settings.bindings, default_bindings, sizeof default_bindings);
}

static void modify(SDL_Scancode key, SDL_Keymod held)
{
    SDL_SetModState(held);
    window_key(key, held != KMOD_NONE);
    window_wait(0.02);
}

static void test_under_the_guideline_ctrl_and_shift_are_game_keys_and_no_more(void **state)
{
    bindings_page_open(app, &app->keymap, DEVICE_KEYBOARD);
    window_tap("Right,Return");
    window_reopen();
    window_play("guideline", "OTIJ", NULL);
    SDL_SetClipboardText("####....##");
    window_tap("Space");
    modify(SDL_SCANCODE_LCTRL, KMOD_LCTRL);
    assert_int_equal(window_game()->piece.orientation, 3);
    window_tap("Z,V");
    assert_int_equal(window_game()->piece.orientation, 2);
    assert_int_equal(window_game()->locked, 1);
    modify(SDL_SCANCODE_LCTRL, KMOD_NONE);

    modify(SDL_SCANCODE_LSHIFT, KMOD_LSHIFT);
    assert_int_equal(window_game()->hold, rules_find(window_game()->rules, "T", 1));
    window_tap("Left,Space");
    assert_int_equal(window_game()->board.rows[2], 0xF << 2);
    modify(SDL_SCANCODE_LSHIFT, KMOD_NONE);

    modify(SDL_SCANCODE_RCTRL, KMOD_RCTRL);
    window_tap("Z");
    modify(SDL_SCANCODE_RCTRL, KMOD_NONE);
    assert_int_equal(window_game()->locked, 1);
}

static void test_exact_delays_step_by_a_millisecond_and_with_shift_by_a_tick(void **state)
{
    window_play("default", NULL, NULL);
    settings_page_open(app, window_game()->rules);
    window_tap("Down,Down,Return,Up,Left,Left,Up");
    modify(SDL_SCANCODE_LSHIFT, KMOD_LSHIFT);
    window_tap("Left,Left,Left");
    modify(SDL_SCANCODE_LSHIFT, KMOD_NONE);
    window_reopen();
    window_play("default", NULL, NULL);
    assert_true(window_game()->pace.das == 7);
    assert_float_equal(window_game()->pace.arr, 0.031 * 60, 0.001);
}

/* The lit cells in the right quarter of the window, as one number. */
static uint64_t board_picture(void)
{
    uint64_t picture = 0;
    Box all = app->canvas.bounds;
    for (int x = 72; x < 96; x += 2)
        for (int y = 16; y < 80; y += 2)
            picture = picture * 31 +
                      window_pixel((Box){all.w * (float)x / 100, all.h * (float)y / 100, 0, 0});
    return picture;
}

static uint64_t picture_after_holding_left(const char *sections)
{
    start_with(sections);
    window_play("default", NULL, NULL);
    Game *game = window_game();
    settings_page_open(app, game->rules);
    window_tap("Tab");
    Settings before = app->settings;
    window_key(SDL_SCANCODE_LEFT, true);
    window_wait(0.1);
    window_key(SDL_SCANCODE_LEFT, false);
    window_wait(0.05);
    uint64_t picture = board_picture();
    window_tap("Escape");
    assert_true(settings_same_handling(&before, &app->settings));
    assert_string_equal(app->top->title, "Settings");
    assert_int_equal(game->tick, 0);
    return picture;
}

static void test_the_small_board_plays_with_the_handling_that_is_set(void **state)
{
    uint64_t tapped = picture_after_holding_left("\"handling\": {\"das\": 20}");
    assert_true(tapped == picture_after_holding_left("\"handling\": {}"));
    assert_true(tapped != picture_after_holding_left("\"handling\": {\"das\": 2}"));
}

static void test_the_settings_of_the_first_release_open_whole_and_play_the_same(void **state)
{
    Fault fault;
    char *text = file_read("tests/fixtures/settings-v1.json", 1 << 16, &fault);
    assert_non_null(text);
    window_write(file, text);
    free(text);
    window_reopen();
    window_play("default", NULL, NULL);
    const Settings *settings = &app->settings;
    const Handling *handling = &window_game()->rules->handling;
    assert_string_equal(last_toast(), "");
    assert_true(handling->das == 10 && handling->arr == 1 && !handling->exact); /* 167 and 17 ms */
    assert_true(handling->cut == 2 && handling->guard == 3 && handling->soft_drop.ticks == 0);
    assert_true(settings->volume == 30 && settings->frame_rate == 144 && !settings->show_keys);
    assert_true(settings->color_blind && settings->patterns && settings->reduced_motion);
    assert_true(settings->ghost == 50 && settings->grid == 50 && settings->warning);
    assert_int_equal(control_of("Left Shift"), ACTION_HOLD);
    assert_int_equal(control_of("J"), ACTION_LEFT);
    assert_int_equal(bindings_find(settings->bindings, key_named(DEVICE_PAD, "leftstick")),
                     CONTROL_UNDO);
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
        window_test(test_escape_can_be_bound_again),
        window_test(test_a_preset_is_only_shown_until_it_is_taken),
        window_test(test_under_the_guideline_ctrl_and_shift_are_game_keys_and_no_more),
        window_test(test_exact_delays_step_by_a_millisecond_and_with_shift_by_a_tick),
        window_test(test_the_small_board_plays_with_the_handling_that_is_set),
        window_test(test_the_settings_of_the_first_release_open_whole_and_play_the_same),
        window_test(test_every_key_has_a_name_that_reads_back),
        window_test(test_one_edit_by_hand_moves_a_key),
        window_test(test_a_damaged_or_newer_file_is_reported_and_kept),
        window_test(test_saving_keeps_what_another_window_has_changed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

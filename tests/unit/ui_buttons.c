/* Buttons of a script's own, in the real play screen. */
#include "support/window.h"

#include "match/replay.h"
#include "ui/pages/pages.h"

#include <stdio.h>

#define ZONE "zone = { label = 'Zone', key = 'Tab' }"

/* A press of zone scores 1, and of any other button 100. */
static void write_rules(const char *buttons)
{
    char text[1024];
    snprintf(text, sizeof text,
             "return { buttons = { %s }, on = { press = function(game, event)\n"
             "  game.score = game.score + (event.action == 'zone' and 1 or 100)\n"
             "end } }",
             buttons);
    window_write("data/mino/mine.lua", text);
}

static void play_with(const char *stack, const char *buttons)
{
    write_rules(buttons);
    window_play(stack, NULL, NULL);
    window_wait(0.1);
}

static Control button(const char *name)
{
    return (Control)rules_find_action(window_game()->rules, name, strlen(name));
}

static Control control_of(Device device, const char *name)
{
    return keymap_find(&app->keymap, key_named(device, name));
}

static void test_the_suggested_key_presses_it_and_a_pause_lets_it_go(void **state)
{
    play_with("mine", ZONE);
    window_key(SDL_SCANCODE_TAB, true);
    window_wait(0.05);
    assert_int_equal(window_game()->score, 1);
    assert_int_equal(window_game()->keys.held, 1U << button("zone"));
    assert_true(actions_have(app->keymap.offered, (Action)button("zone")));
    window_tap("Escape,Escape");
    assert_int_equal(window_game()->keys.held, 0);
}

static void test_every_button_gets_a_key_that_nothing_else_needs(void **state)
{
    play_with("guideline+mine",
              "a = { key = 'Space' }, b = { key = 'R' }, c = { key = 'nonsense' }, d = {},"
              "e = { key = 'V' }, f = { key = 'V' }, g = { key = 'F9' }, h = { key = 'C' }");
    assert_int_equal(control_of(DEVICE_KEYBOARD, "Space"), ACTION_DROP);
    assert_int_equal(control_of(DEVICE_KEYBOARD, "R"), CONTROL_RESTART);
    assert_int_equal(control_of(DEVICE_KEYBOARD, "C"), ACTION_HOLD);
    assert_int_equal(control_of(DEVICE_KEYBOARD, "F9"), CONTROL_NONE);
    assert_int_equal(control_of(DEVICE_KEYBOARD, "V"), button("e"));
    for (Device device = 0; device < DEVICE_COUNT; device++)
        for (Control each = 0; each < CONTROL_MENU; each++)
            if (actions_have(window_game()->rules->actions, (Action)each))
                assert_int_equal(
                    keymap_find(&app->keymap, keymap_keys(&app->keymap, device, each)[0]), each);
    play_with("nes+mine", "h = { key = 'C' }");
    assert_int_equal(control_of(DEVICE_KEYBOARD, "C"), button("h"));
}

static void test_its_keys_are_remembered_by_name(void **state)
{
    play_with("mine", ZONE);
    bindings_page_open(app, &app->keymap, DEVICE_KEYBOARD);
    window_tap("End,Up,Up,Up,Up,Up,Up,Up,Return,J,Return,Tab");
    window_reopen();
    play_with("mine", "bomb = {}, " ZONE);
    window_tap("Tab,J");
    assert_int_equal(window_game()->score, 1);
    bindings_page_open(app, &app->keymap, DEVICE_KEYBOARD);
    window_tap("Down,Return,J");
    assert_int_equal(control_of(DEVICE_KEYBOARD, "J"), ACTION_LEFT);
    assert_int_equal(control_of(DEVICE_KEYBOARD, "Tab"), button("zone"));
}

static void test_a_key_stays_its_button_when_a_reload_renumbers_them(void **state)
{
    Fault fault;
    play_with("mine", ZONE);
    window_tap("Space");
    window_key(SDL_SCANCODE_TAB, true);
    write_rules("bomb = {}, " ZONE);
    window_wait(0.2);
    assert_int_equal(button("zone"), CONTROL_BUTTON + 1);
    assert_int_equal(window_game()->keys.held, 0);
    assert_true(devices_hold(&app->devices, 0, button("zone")));
    assert_false(devices_hold(&app->devices, 0, button("bomb")));
    window_key(SDL_SCANCODE_TAB, false);

    window_tap("U");
    int64_t score = window_game()->score;
    window_tap("Tab");
    assert_int_equal(window_game()->score, score + 1);

    window_key(SDL_SCANCODE_TAB, true);
    write_rules("");
    window_wait(0.2);
    window_key(SDL_SCANCODE_TAB, false);
    window_wait(0.1);
    assert_int_equal(window_game()->keys.held, 0);
    sitting_keep(&window_screen()->sitting, app);
    Match *replay = replay_read(window_screen()->sitting.replay, &fault);
    if (!replay || !match_verify(replay, &fault))
        fail_msg("%s", fault.message);
    assert_true(play_take_over(app, replay, &fault));
}

static void test_a_frozen_game_steps_with_a_button_and_without(void **state)
{
    play_with("mine", ZONE);
    window_tap("F3,F4,F6");
    assert_int_equal(window_game()->score, 0);
    window_tap("Tab");
    assert_int_equal(window_game()->score, 1);
    window_tap("F6");
    assert_int_equal(window_game()->keys.held, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        window_test(test_the_suggested_key_presses_it_and_a_pause_lets_it_go),
        window_test(test_every_button_gets_a_key_that_nothing_else_needs),
        window_test(test_its_keys_are_remembered_by_name),
        window_test(test_a_key_stays_its_button_when_a_reload_renumbers_them),
        window_test(test_a_frozen_game_steps_with_a_button_and_without),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Controllers, as SDL's virtual joysticks. */
#include "support/window.h"

static SDL_Joystick *plug(void)
{
    int index = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX,
                                          SDL_CONTROLLER_BUTTON_MAX, 0);
    SDL_Joystick *pad = SDL_JoystickOpen(index);
    assert_non_null(pad);
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_TRIGGERLEFT, SDL_JOYSTICK_AXIS_MIN);
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, SDL_JOYSTICK_AXIS_MIN);
    window_wait(0.02);
    return pad;
}

static void unplug(SDL_Joystick *pad)
{
    for (int index = 0; index < SDL_NumJoysticks(); index++)
        if (SDL_JoystickGetDeviceInstanceID(index) == SDL_JoystickInstanceID(pad))
            SDL_JoystickDetachVirtual(index);
    SDL_JoystickClose(pad);
    window_wait(0.02);
}

static void set_button(SDL_Joystick *pad, int button, bool down)
{
    SDL_JoystickSetVirtualButton(pad, button, down);
    window_wait(0.02);
}

static void tap(SDL_Joystick *pad, int button)
{
    set_button(pad, button, true);
    set_button(pad, button, false);
}

static void pull(SDL_Joystick *pad, int percent, double seconds)
{
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_TRIGGERRIGHT,
                               (Sint16)(SDL_JOYSTICK_AXIS_MIN + 65535 * percent / 100));
    window_wait(seconds);
}

static void test_a_controller_plugged_in_mid_game_plays(void **state)
{
    window_play("default", "O", NULL);
    window_tap("Left");
    SDL_Joystick *pad = plug();
    tap(pad, SDL_CONTROLLER_BUTTON_DPAD_LEFT);
    assert_int_equal(window_column(), 2);
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_LEFTX, 30000);
    window_wait(0.6);
    assert_int_equal(window_column(), 8);
    unplug(pad);
}

static void test_a_jittering_trigger_drops_one_piece(void **state)
{
    static const int trembling[] = {20, 50, 60, 48, 62, 45, 70, 40, 100};
    window_play("default", NULL, NULL);
    SDL_Joystick *pad = plug();
    for (size_t i = 0; i < SDL_arraysize(trembling); i++)
        pull(pad, trembling[i], 0.05);
    assert_int_equal(window_game()->locked, 1);

    pull(pad, 0, 0.005); /* a contact that bounces */
    pull(pad, 100, 0.1);
    pull(pad, 90, 0.1);
    assert_int_equal(window_game()->locked, 1);

    pull(pad, 0, 0.08);
    pull(pad, 100, 0.05);
    assert_int_equal(window_game()->locked, 2);
    unplug(pad);
}

static void test_unplugging_pauses_and_leaves_the_other_controls_working(void **state)
{
    window_play("default", "O", NULL);
    unplug(plug()); /* so that places in SDL's list and ids differ */
    SDL_Joystick *first = plug();
    SDL_Joystick *second = plug();
    set_button(first, SDL_CONTROLLER_BUTTON_DPAD_LEFT, true);
    unplug(first);
    assert_contains(app->top->title, "Paused");
    window_tap("Return");
    window_wait(0.5);
    assert_int_equal(window_column(), 3);
    window_tap("Right");
    tap(second, SDL_CONTROLLER_BUTTON_DPAD_RIGHT);
    assert_int_equal(window_column(), 5);
    unplug(second);
}

static void test_a_controller_finds_its_way_through_the_menus(void **state)
{
    window_play("default", NULL, NULL);
    SDL_Joystick *pad = plug();
    tap(pad, SDL_CONTROLLER_BUTTON_START);
    tap(pad, SDL_CONTROLLER_BUTTON_DPAD_UP);
    tap(pad, SDL_CONTROLLER_BUTTON_DPAD_UP);
    tap(pad, SDL_CONTROLLER_BUTTON_A);
    assert_string_equal(app->top->title, "Settings");
    set_button(pad, SDL_CONTROLLER_BUTTON_DPAD_LEFT, true);
    window_wait(2);
    set_button(pad, SDL_CONTROLLER_BUTTON_DPAD_LEFT, false);
    assert_string_equal(app->settings.handling[0].das, "0ms");
    tap(pad, SDL_CONTROLLER_BUTTON_B);
    tap(pad, SDL_CONTROLLER_BUTTON_B);
    assert_int_equal(window_screen()->state, PLAY_RUNNING);
    assert_int_equal(window_game()->piece.orientation, 0);
    unplug(pad);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        window_test(test_a_controller_plugged_in_mid_game_plays),
        window_test(test_a_jittering_trigger_drops_one_piece),
        window_test(test_unplugging_pauses_and_leaves_the_other_controls_working),
        window_test(test_a_controller_finds_its_way_through_the_menus),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

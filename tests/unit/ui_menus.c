/* Getting around. */
#include "support/window.h"

#include "match/replay.h"
#include "ui/pages/pages.h"

static const char *stack_in_play(void)
{
    static char label[LABEL_SIZE];
    summary_label(match_ruleset(window_screen()->sitting.match, 0), label);
    return label;
}

static void test_the_library_combines_what_is_ticked_with_what_is_selected(void **state)
{
    window_write("data/mino/zz-a.lua", "return { board = { width = 6 } }");
    window_write("data/mino/zz-b.lua", "return { preview = 3 }");
    library_page_open(app, "nes");
    window_tap("End,Space,Up,Return");
    assert_string_equal(stack_in_play(), "nes+zz-a+zz-b");
    assert_int_equal(window_game()->rules->width, 6);

    library_page_open(app, stack_in_play());
    window_tap("End,Space,Return");
    assert_string_equal(stack_in_play(), "nes+zz-a");

    library_page_open(app, stack_in_play());
    window_tap("Home,Return");
    assert_string_equal(stack_in_play(), "default+zz-a");
}

static void test_a_broken_file_is_listed_and_leaves_the_game_as_it_is(void **state)
{
    window_write("data/mino/zz-broken.lua", "return { lock = { dealy = 3 } }");
    window_play("default", NULL, NULL);
    window_tap("Space,Escape,Down,Down,Down,Return,End,Return");
    assert_string_equal(app->top->title, "All games");
    assert_contains(app->toasts.list[0].text, "dealy");
    window_tap("Escape,Escape");
    assert_int_equal(window_game()->locked, 1);
    assert_int_equal(window_screen()->state, PLAY_RUNNING);
}

static void click_row(const List *list, int row)
{
    Box box = list_row(list, row);
    window_click(box.x + box.w / 2, box.y + box.h / 2);
}

static void test_the_mouse_opens_the_menu_and_answers_the_results(void **state)
{
    window_play("default", "OOOOOO", "board.height=6");
    window_click(5, 5);
    assert_string_equal(app->top->title, "Menu");
    window_click(5, 5);
    window_tap("Space,Space,Space,Space");
    window_wait(1);
    click_row(&window_screen()->results, RESULT_WATCH);
    assert_contains(app->top->title, "Replay");
    window_tap("Escape");
    click_row(&window_screen()->results, RESULT_AGAIN);
    assert_int_equal(window_screen()->state, PLAY_RUNNING);
}

static void test_closing_the_window_saves_the_game_under_way(void **state)
{
    Fault fault;
    ReplayList list;
    window_play("default", NULL, NULL);
    window_tap("Space,R,Space,Space");
    SDL_PushEvent(&(SDL_Event){SDL_QUIT});
    app_run(app);
    window_reopen();
    assert_true(replay_list(&list, &fault));
    assert_int_equal(list.count, 2);
    assert_int_equal(list.entries[0].summary.locked + list.entries[1].summary.locked, 3);
    replay_list_clear(&list);
}

static int place_after(const char *keys)
{
    Fault fault;
    const char *sets[] = {"board.height=4", NULL};
    assert_true(play_open(app, &(Launch){.recipe.sets = sets}, &fault));
    window_tap(keys);
    while (game_running(window_game()))
        window_tap("Space");
    return window_screen()->sitting.place;
}

static void test_a_game_with_undo_sets_no_record(void **state)
{
    assert_int_equal(place_after("Space,U"), 0);
    assert_int_equal(place_after("Space"), 1);
}

static void test_a_bot_is_watched_while_the_game_waits(void **state)
{
    window_play("default", NULL, NULL);
    window_tap("Space,Escape,Down,Down,Down,Down,Return");
    assert_int_equal(window_game()->locked, 0);
    while (window_game()->locked < 2 && window_screen()->state == PLAY_RUNNING)
        window_wait(0.1);
    assert_int_equal(window_game()->locked, 2);
    assert_string_equal(match_practice(window_screen()->sitting.match), "a bot played");
    window_tap("Escape,Down,Down,Down,Down,Return");
    assert_int_equal(window_screen()->sitting.lineup.people, 1);
    assert_contains(app->top->title, "Paused");
    assert_int_equal(window_game()->locked, 1);
    window_tap("Return,Space");
    assert_int_equal(window_game()->locked, 2);
}

static void press_ctrl(const char *name)
{
    SDL_SetModState(KMOD_LCTRL);
    window_key(SDL_SCANCODE_LCTRL, true);
    window_tap(name);
    SDL_SetModState(KMOD_NONE);
    window_key(SDL_SCANCODE_LCTRL, false);
}

static void test_board_text_is_pasted_and_other_text_leaves_the_game_as_it_is(void **state)
{
    window_play("default", NULL, NULL);
    window_tap("Space");
    SDL_SetClipboardText("milk, eggs");
    press_ctrl("V");
    assert_contains(app->toasts.list[0].text, "Not pasted");
    assert_int_equal(window_game()->locked, 1);
    SDL_SetClipboardText("####....##\r\n");
    press_ctrl("V");
    assert_int_equal(window_game()->board.rows[0], 0x30F);
}

static void test_ctrl_makes_no_shortcut_for_one_who_plays_with_it(void **state)
{
    window_play("guideline", NULL, NULL);
    press_ctrl("C");
    assert_int_equal(window_game()->hold, NO_KIND);
    bindings_add(&app->settings.bindings[KIT_ALONE], (Control)ACTION_CCW,
                 key_named(DEVICE_KEYBOARD, "Left Ctrl"));
    press_ctrl("C");
    assert_int_not_equal(window_game()->hold, NO_KIND);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        window_test(test_the_library_combines_what_is_ticked_with_what_is_selected),
        window_test(test_a_broken_file_is_listed_and_leaves_the_game_as_it_is),
        window_test(test_the_mouse_opens_the_menu_and_answers_the_results),
        window_test(test_closing_the_window_saves_the_game_under_way),
        window_test(test_a_game_with_undo_sets_no_record),
        window_test(test_a_bot_is_watched_while_the_game_waits),
        window_test(test_board_text_is_pasted_and_other_text_leaves_the_game_as_it_is),
        window_test(test_ctrl_makes_no_shortcut_for_one_who_plays_with_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

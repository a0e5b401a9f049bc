/* Matches, through the window's own loop. */
#include "support/window.h"

#include "match/replay.h"
#include "ui/pages/pages.h"
#include "ui/viewer/viewer.h"

#include <stdlib.h>

/* Three pieces in one place are too many, and the countdown is skipped. */
static const char *const low_board[] = {"board.height=4", "countdown=0", NULL};

static Match *match(void)
{
    return window_screen()->sitting.match;
}

static Game *game(int seat)
{
    return match_game(match(), seat);
}

static void launch_match(Launch launch)
{
    Fault fault;
    launch.setup.queue = launch.setup.queue ? launch.setup.queue : "OOOOOOOOOOOO";
    launch.recipe.stack = launch.recipe.stack ? launch.recipe.stack : "guideline+versus";
    launch.recipe.sets = launch.recipe.sets ? launch.recipe.sets : low_board;
    app->settings.frame_rate = 10;
    if (!play_open(app, &launch, &fault))
        fail_msg("%s", fault.message);
    window_wait(0.02);
}

static void top_out(int seat, const char *drop)
{
    for (int pieces = 0; pieces < 8 && game_running(game(seat)); pieces++)
        window_tap(drop);
    assert_int_equal(game(seat)->phase, PHASE_OVER);
}

static void test_two_people_have_their_own_keys_and_handling(void **state)
{
    window_write("config/mino/settings.json",
                 "{\"format\": \"mino settings\", \"version\": 1, \"handling\": {\"das\": 3},"
                 "\"player2_handling\": {\"das\": 30}, \"player2_keys\": {\"hold\": [\"K\"]}}");
    window_reopen();
    launch_match((Launch){.rivals = 1});
    int x = game(0)->piece.x;
    window_tap("A,Right,Right,Space,K");
    assert_int_equal(game(0)->piece.x, x - 1);
    assert_int_equal(game(0)->hold, NO_KIND);
    assert_int_not_equal(game(1)->hold, NO_KIND);
    assert_int_equal(game(0)->locked + game(1)->locked, 0);

    window_key(SDL_SCANCODE_A, true);
    window_key(SDL_SCANCODE_LEFT, true);
    window_wait(0.3);
    assert_int_equal(game(0)->piece.x, x - 4);
    assert_int_equal(game(1)->piece.x, x - 1);
    window_key(SDL_SCANCODE_A, false);
    window_wait(0.05);
    assert_int_equal(game(0)->keys.held, 0);
    assert_true(actions_have(game(1)->keys.held, ACTION_LEFT));
}

static void test_no_key_serves_two_and_the_settings_keep_them(void **state)
{
    window_write("data/mino/extra.lua", "return { buttons = { zap = { key = 'V' }, zip = {} } }");
    launch_match((Launch){.recipe.stack = "guideline+versus+extra", .rivals = 1, .waits = true});
    assert_null(strstr(window_read("config/mino/settings.json"), "player"));
    pair_page_open(app, game(0)->rules);
    window_tap("Down,Return,Return,A,Escape,Down,Down,Right"); /* A for player 2's left; a DAS */
    Settings before = app->settings;
    window_reopen();
    assert_memory_equal(app->settings.bindings, before.bindings, sizeof before.bindings);
    assert_string_equal(app->settings.handling[0].das, "");
    assert_string_not_equal(app->settings.handling[1].das, "");

    launch_match((Launch){.recipe.stack = "guideline+versus+extra", .rivals = 1});
    assert_int_equal(keymap_find(&app->pair[1], key_named(DEVICE_KEYBOARD, "A")), ACTION_LEFT);
    int buttons = 0;
    for (Key key = {KEY_SCANCODE, 0}; key.code < SDL_NUM_SCANCODES; key.code++) {
        Control first = keymap_find(&app->pair[0], key), second = keymap_find(&app->pair[1], key);
        Control shared = keymap_find(&app->keymap, key);
        assert_true((first != CONTROL_NONE) + (second != CONTROL_NONE) +
                        (shared >= CONTROL_MENU && shared != CONTROL_NONE) <=
                    1);
        buttons += control_is_button(first) + control_is_button(second);
    }
    assert_int_equal(buttons, 4);
}

static void test_controllers_go_to_the_players_in_order(void **state)
{
    SDL_Joystick *pads[2];
    for (int i = 0; i < 2; i++)
        pads[i] = SDL_JoystickOpen(SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, 0,
                                                             SDL_CONTROLLER_BUTTON_MAX, 0));
    launch_match((Launch){.rivals = 1});
    int x = game(0)->piece.x;
    SDL_JoystickSetVirtualButton(pads[0], SDL_CONTROLLER_BUTTON_DPAD_LEFT, true);
    SDL_JoystickSetVirtualButton(pads[1], SDL_CONTROLLER_BUTTON_DPAD_RIGHT, true);
    window_wait(0.05);
    assert_int_equal(game(0)->piece.x, x - 1);
    assert_int_equal(game(1)->piece.x, x + 1);

    SDL_JoystickDetachVirtual(0);
    window_wait(0.05);
    assert_contains(app->top->title, "Paused");
    assert_null(devices_pad(&app->devices, 0));
    assert_non_null(devices_pad(&app->devices, 1));
}

static void test_rounds_go_on_until_one_has_enough_wins(void **state)
{
    launch_match((Launch){.rivals = 1, .series.first_to = 2, .seeded = true, .setup.seed = 7});
    window_tap("W,R,U"); /* neither restarts nor undoes, in mid-round */
    assert_int_equal(game(0)->locked, 1);
    top_out(0, "W");
    window_wait(1);
    assert_contains(app->top->title, "Player 2 wins the round");
    window_wait(3);
    assert_int_equal(window_screen()->state, PLAY_RUNNING);
    assert_int_equal(game(1)->seed, 8);

    top_out(1, "Up");
    window_wait(1);
    assert_contains(app->top->title, "Player 1 wins the round");
    window_tap("Escape");
    window_wait(5); /* the menu holds the break */
    assert_int_equal(window_screen()->state, PLAY_BETWEEN);
    window_tap("Escape");
    top_out(0, "W");
    window_wait(5);
    assert_contains(app->top->title, "Player 2 wins - ");
    Series score = sitting_score(&window_screen()->sitting);
    assert_true(score.rounds == 3 && score.wins[0] == 1 && score.wins[1] == 2);

    window_tap("U");
    assert_contains(app->top->title, "Paused");
    assert_int_equal(sitting_score(&window_screen()->sitting).wins[1], 1);
    window_tap("R");
    assert_int_equal(window_screen()->state, PLAY_RUNNING);
    assert_int_equal(sitting_score(&window_screen()->sitting).rounds, 0);
    assert_int_equal(game(0)->seed, 7);

    ReplayList list;
    Fault fault;
    assert_true(replay_list(&list, &fault));
    assert_int_equal(list.count, 3);
    assert_int_equal(list.entries[0].summary.seats, 2);
    replay_list_clear(&list);
}

static Launch against(const char *first, const char *second)
{
    static const char *const at_once[] = {"countdown=0", NULL};
    return (Launch){.bots = {[1].name = first, [2].name = second},
                    .rivals = second ? 2 : 1,
                    .rival_recipe = {"guideline+versus", .sets = at_once}};
}

/* Time passes for the bots too. */
static void play_until_locked(int seat, int pieces, double frame)
{
    for (int frames = 0; frames < 5000 && game(seat)->locked < pieces; frames++) {
        window_stall(frame);
        window_wait(0);
        SDL_Delay(1);
    }
    assert_true(game(seat)->locked >= pieces);
}

static void test_the_bots_do_not_play_a_round_out(void **state)
{
    Launch launch = against("dellacherie", "bcts");
    launch.series.first_to = 2;
    launch_match(launch);
    top_out(0, "Space");
    for (int i = 0; i < 1000 && window_screen()->state != PLAY_BETWEEN; i++)
        window_wait(0.05);
    assert_contains(app->top->title, "The bots win the round");
    assert_true(match_tick(match()) < game(0)->tick + 120);
    assert_string_equal(play_standing(window_screen(), 0), "3rd");
    assert_string_equal(play_standing(window_screen(), 1), "In play");
    Series score = sitting_score(&window_screen()->sitting);
    assert_true(score.wins[0] == 0 && score.wins[1] == 1 && score.wins[2] == 1);
}

static void test_the_last_in_play_is_first_under_rules_that_name_no_winner(void **state)
{
    Launch launch = against("dellacherie", NULL);
    launch.recipe.stack = launch.rival_recipe.stack = "guideline";
    launch_match(launch);
    top_out(0, "Space");
    for (int i = 0; i < 1000 && window_screen()->state != PLAY_RESULTS; i++)
        window_wait(0.05);
    assert_true(game_running(game(1)));
    assert_string_equal(play_standing(window_screen(), 1), "1st");
    assert_string_equal(play_standing(window_screen(), 0), "2nd");
}

static void test_a_finished_race_is_hurried_to_its_result(void **state)
{
    window_write("data/mino/short.lua",
                 "return { on = { lock = function(game)\n"
                 "  game.score = game.seat == 1 and 5500 or 1000 * game.locked\n"
                 "  if game.seat == 1 then game:win() end\n"
                 "end } }");
    launch_match((Launch){.recipe = {"guideline+short+race", .sets = low_board + 1},
                          .bots[1] = {"dellacherie", .hands = 1},
                          .rivals = 1});
    window_tap("Space");
    assert_true(game(0)->won);
    window_wait(2);
    assert_false(sitting_over(&window_screen()->sitting));
    assert_true(window_screen()->pacers[0].rate == 8 * game(0)->rules->rate);
    for (int i = 0; i < 5000 && window_screen()->state != PLAY_RESULTS; i++)
        window_wait(0.05);
    assert_contains(app->top->title, "Dellacherie wins");
}

static void test_a_bot_plays_where_ticks_come_in_twos(void **state)
{
    launch_match(against("dellacherie", NULL));
    play_until_locked(1, 3, 1.0 / 30);
    assert_true(game(1)->tick < 900); /* gravity alone takes longer over one piece */
}

static void test_a_person_never_waits_for_a_bot(void **state)
{
    launch_match(against("tbp:exec sleep 60", NULL));
    int64_t tick = match_tick(match());
    window_wait(1);
    assert_in_range(match_tick(match()) - tick, 59, 61);
}

static void test_a_bot_that_gives_up_is_named_and_the_match_goes_on(void **state)
{
    launch_match(against("dellacherie", "tbp:exit 3"));
    for (int i = 0; i < 5000 && app->toasts.count == 0; i++) {
        window_wait(0.002);
        SDL_Delay(1);
    }
    assert_contains(app->toasts.list[0].text, "(in seat 3)");
    int64_t tick = match_tick(match());
    window_wait(0.5);
    assert_true(match_tick(match()) > tick + 25);
}

static void test_a_save_reloads_every_seat_and_mends_a_fault(void **state)
{
    window_write("data/mino/mine.lua", "return { preview = 2 }");
    window_write("data/mino/theirs.lua",
                 "return { extends = 'mine', on = { lock = function() error('oops') end } }");
    launch_match((Launch){.recipe.stack = "guideline+versus+mine",
                          .rival_recipe.stack = "guideline+versus+theirs",
                          .rivals = 1});
    window_wait(0.1);
    window_write("data/mino/mine.lua", "return { preview = 3 }");
    window_wait(0.2);
    assert_true(game(0)->rules->preview == 3 && game(1)->rules->preview == 3);
    window_tap("Up");
    assert_contains(game(1)->policy->fault->message, "oops (in seat 2)");
    window_wait(1);
    assert_true(workshop_speed(window_screen()->workshop) == 0);
    window_write("data/mino/theirs.lua", "return {}");
    window_wait(0.3);
    window_tap("Up");
    assert_int_equal(game(1)->locked, 1);
}

static void test_the_inspector_steps_and_paints_a_match(void **state)
{
    launch_match((Launch){.rivals = 1});
    window_tap("F3,F4");
    window_wait(0.2);
    int64_t tick = match_tick(match());
    window_tap("F6,Up");
    assert_int_equal(game(1)->tick, tick + 1);
    assert_int_equal(game(0)->locked, 0);
    Box cell = layout_cell(&window_screen()->scene.layouts[0], 1, 0);
    window_click(cell.x + cell.w / 2, cell.y + cell.h / 2);
    assert_true(game(0)->board.rows[0] == 2 && game(1)->board.rows[0] == 0);
}

static void test_taking_over_brings_back_only_shipped_bots(void **state)
{
    Fault fault;
    launch_match(against("bcts", "bcts"));
    match_rename(match(), 2, "tbp:echo");
    window_tap("Space");
    window_wait(0.2);
    char *path = replay_save(match(), &fault);
    assert_true(viewer_open(app, path, &fault));
    free(path);
    window_wait(0.15);
    window_tap("Return");
    const Lineup *lineup = &window_screen()->sitting.lineup;
    assert_contains(app->top->title, "Paused");
    assert_true(lineup->people == 1 && lineup->seats[0] == 0);
    assert_string_equal(lineup->entrants[1].options.name, "bcts");
    assert_string_equal(lineup->entrants[2].options.name, BOT_DEFAULT);
    assert_string_equal(match_name(match(), 2), BOT_DEFAULT);
    window_tap("Return");
    play_until_locked(2, 1, 1.0 / 60);
}

static void test_the_page_sets_a_match_up_and_remembers_it(void **state)
{
    window_play("default", NULL, NULL);
    match_page_open(app, window_game()->rules);
    window_tap("Down,Right,Down,Left,Down,Right,Down,Down,Right,Right");
    window_reopen();
    window_play("default", NULL, NULL);
    match_page_open(app, window_game()->rules);
    window_tap("Return");
    assert_int_equal(window_screen()->state, PLAY_COUNTING);
    assert_int_equal(match_seats(match()), 3);
    assert_string_equal(match_name(match(), 2), "level1");
    assert_string_equal(match_summary(match()).rules, "guideline+league");
    assert_int_equal(window_screen()->sitting.series.first_to, 5);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        window_test(test_two_people_have_their_own_keys_and_handling),
        window_test(test_no_key_serves_two_and_the_settings_keep_them),
        window_test(test_controllers_go_to_the_players_in_order),
        window_test(test_rounds_go_on_until_one_has_enough_wins),
        window_test(test_the_bots_do_not_play_a_round_out),
        window_test(test_the_last_in_play_is_first_under_rules_that_name_no_winner),
        window_test(test_a_finished_race_is_hurried_to_its_result),
        window_test(test_a_bot_plays_where_ticks_come_in_twos),
        window_test(test_a_person_never_waits_for_a_bot),
        window_test(test_a_bot_that_gives_up_is_named_and_the_match_goes_on),
        window_test(test_a_save_reloads_every_seat_and_mends_a_fault),
        window_test(test_the_inspector_steps_and_paints_a_match),
        window_test(test_taking_over_brings_back_only_shipped_bots),
        window_test(test_the_page_sets_a_match_up_and_remembers_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Playing, through the window's own loop. */
#include "format/input_text.h"
#include "support/window.h"

#include "core/random.h"
#include "format/state.h"
#include "ui/view/look.h"

#include <math.h>
#include <stdlib.h>

static Layout layout(void)
{
    Layout drawn =
        view_draw(window_screen()->scene.views[0], window_game(), app->canvas.bounds, NULL);
    app->dirty = true;
    window_wait(0.015);
    return drawn;
}

static void lose_focus(void)
{
    SDL_PushEvent(&(SDL_Event){.window = {SDL_WINDOWEVENT, .event = SDL_WINDOWEVENT_FOCUS_LOST}});
    window_wait(0.1);
}

static void test_the_usual_keys_do_the_usual_things(void **state)
{
    window_play("guideline", "TIO", NULL);
    window_tap("Left,Left,Right");
    assert_int_equal(window_column(), 2);
    window_tap("X,Up");
    assert_int_equal(window_game()->piece.orientation, 2);
    window_tap("Z");
    assert_int_equal(window_game()->piece.orientation, 1);
    window_tap("Left Shift,C");
    assert_int_equal(window_game()->hold, rules_find(window_game()->rules, "T", 1));
    window_tap("Space");
    assert_int_equal(window_game()->board.rows[0], 0x78);
}

static void test_the_game_runs_at_the_rate_of_its_rules(void **state)
{
    window_play("sketch", NULL, NULL);
    window_wait(2.01);
    assert_int_equal(window_game()->tick, 30);
}

static char *play_timed_presses(int frame_rate)
{
    static const SDL_Scancode codes[] = {SDL_SCANCODE_LEFT, SDL_SCANCODE_RIGHT, SDL_SCANCODE_X,
                                         SDL_SCANCODE_DOWN, SDL_SCANCODE_SPACE};
    bool down[SDL_arraysize(codes)] = {0};
    Random random = {7};
    window_reopen();
    app->settings.frame_rate = frame_rate;
    window_play("default", NULL, "handling.das=4");
    for (int i = 0; i < 40; i++) {
        uint64_t which = random_below(&random, SDL_arraysize(codes));
        window_wait((double)(1 + random_below(&random, 60)) / 997);
        window_key(codes[which], down[which] = !down[which]);
    }
    assert_true(window_game()->locked > 1);
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    tape_write(match_tape(window_screen()->sitting.match, 0), NULL, 1, window_game()->tick, out);
    state_print(window_game(), true, out);
    fclose(out);
    return text;
}

static void test_the_same_presses_give_the_same_game_at_any_frame_rate(void **state)
{
    static const int others[] = {30, 144, 240};
    char *usual = play_timed_presses(60);
    for (size_t i = 0; i < SDL_arraysize(others); i++) {
        char *game = play_timed_presses(others[i]);
        assert_string_equal(game, usual);
        free(game);
    }
    free(usual);
}

static void test_a_press_shows_in_the_frame_after_its_tick(void **state)
{
    window_play("default", "O", NULL);
    Layout drawn = layout();
    Box beside = layout_cell(&drawn, window_column() - 1, 18);
    Color empty = window_pixel(beside);
    window_wait(0.05);
    int64_t tick = window_game()->tick;
    window_key(SDL_SCANCODE_LEFT, true);
    while (window_game()->tick == tick)
        window_wait(0.001);
    assert_int_equal(window_game()->tick, tick + 1);
    assert_int_not_equal(window_pixel(beside), empty);
}

static void test_no_key_stays_held_after_the_focus_is_lost(void **state)
{
    window_play("default", "O", NULL);
    window_key(SDL_SCANCODE_LEFT, true);
    window_wait(0.03);
    lose_focus();
    assert_contains(app->top->title, "Paused");
    window_tap("Return");
    window_wait(0.6);
    assert_true(window_game()->tick > 30);
    assert_int_equal(window_column(), 3);
}

static void test_no_key_stays_held_after_the_menu(void **state)
{
    window_play("default", "O", NULL);
    window_key(SDL_SCANCODE_LEFT, true);
    window_wait(0.03);
    window_tap("Escape");
    window_key(SDL_SCANCODE_LEFT, false);
    window_tap("Escape");
    window_wait(0.6);
    assert_true(window_game()->tick > 30);
    assert_int_equal(window_column(), 3);
}

static void test_a_stall_does_not_turn_a_tap_into_a_slide(void **state)
{
    window_play("default", "O", "handling.das=6 handling.arr=0");
    window_key(SDL_SCANCODE_LEFT, true);
    window_wait(0.03);
    window_stall(0.25);
    window_key(SDL_SCANCODE_LEFT, false);
    window_wait(0.3);
    assert_int_equal(window_column(), 3);

    window_key(SDL_SCANCODE_LEFT, true);
    window_wait(0.25);
    assert_int_equal(window_column(), 0);
}

static void test_an_action_is_held_until_the_last_of_its_keys_is_up(void **state)
{
    bindings_add(&app->settings.bindings[KIT_ALONE], (Control)ACTION_LEFT,
                 key_named(DEVICE_KEYBOARD, "J"));
    window_play("default", "O", NULL);
    window_key(SDL_SCANCODE_LEFT, true);
    window_tap("J");
    assert_true(actions_have(window_game()->keys.held, ACTION_LEFT));
    window_key(SDL_SCANCODE_LEFT, false);
    window_wait(0.02);
    assert_int_equal(window_game()->keys.held, 0);
}

static void test_undo_and_redo_keep_the_held_piece(void **state)
{
    window_play("guideline", "TIOZ", NULL);
    int held = window_game()->piece.kind;
    window_tap("C,Space,C,Space");
    int later = window_game()->hold;
    assert_int_not_equal(later, held);
    window_tap("U");
    assert_int_equal(window_game()->locked, 1);
    assert_int_equal(window_game()->hold, held);
    window_tap("Y");
    assert_int_equal(window_game()->locked, 2);
    assert_int_equal(window_game()->hold, later);
}

static void test_a_countdown_holds_the_game_and_lets_a_direction_charge(void **state)
{
    window_play("default", "O", "countdown=60");
    window_tap("Space");
    window_key(SDL_SCANCODE_LEFT, true);
    window_wait(0.9);
    assert_int_equal(window_game()->tick, 0);
    window_wait(0.7);
    assert_int_equal(window_game()->locked, 0);
    assert_int_equal(window_column(), 0);
}

static void test_keys_meant_for_the_game_do_not_answer_the_results(void **state)
{
    window_play("default", "OOOOOO", "board.height=6");
    window_tap("Space,Space,Space,Return,Space,Return");
    assert_int_equal(window_game()->phase, PHASE_OVER);
    window_wait(1);
    assert_contains(app->top->title, "Game over");
    window_tap("R");
    assert_int_equal(window_game()->locked, 0);
    assert_int_equal(window_screen()->state, PLAY_RUNNING);
}

static void test_the_menu_and_a_pause_draw_no_frames(void **state)
{
    window_play("default", NULL, NULL);
    window_tap("Space");
    lose_focus();
    for (int screen = 0; screen < 2; screen++) {
        window_wait(0.5);
        double drawn = app->drawn;
        window_wait(5);
        assert_true(app->drawn == drawn);
        window_tap("Escape");
    }
}

static void test_any_board_fits_in_the_window(void **state)
{
    static const char *const sizes[] = {"board.width=64 board.height=256 preview=16",
                                        "board.width=64 board.height=4 preview=0",
                                        "board.width=4 board.height=100"};
    for (size_t i = 0; i < SDL_arraysize(sizes); i++) {
        window_play("guideline", NULL, sizes[i]);
        const Game *game = window_game();
        const Shape *shape = piece_shape(game->rules, &game->piece);
        Layout drawn = layout();
        Box top = layout_cell(&drawn, 0, game->piece.y + shape->bottom + shape->height - 1);
        Box corner = layout_cell(&drawn, game->rules->width - 1, 0);
        assert_true(box_has(app->canvas.bounds, top.x, top.y));
        assert_true(
            box_has(app->canvas.bounds, drawn.spare.x + drawn.spare.w, corner.y + corner.h));
        assert_true(drawn.spare.x > corner.x + corner.w);
    }
}

static void test_the_style_hook_hides_cells_and_the_palette_overrides_it(void **state)
{
    window_write("data/mino/styled.lua", "return { style = function(game, cell)\n"
                                         "  if cell.x == 4 then return '#ff00ff', 0 end\n"
                                         "  return '#ff00ff'\n"
                                         "end }\n");
    app->settings.reduced_motion = true;
    window_play("default+styled", "OI", "ghost=false");
    window_tap("Space");
    Layout drawn = layout();
    assert_int_equal(window_pixel(layout_cell(&drawn, 4, 0)), window_game()->rules->theme.board);
    assert_int_equal(window_pixel(layout_cell(&drawn, 5, 0)) & 0xE0E0E0, 0xE000E0);
    app->settings.color_blind = true;
    layout();
    assert_int_equal(window_pixel(layout_cell(&drawn, 4, 0)),
                     look_board(&app->settings, window_game()->rules));
    assert_true((window_pixel(layout_cell(&drawn, 5, 0)) & 0xFF00) > 0x4000);
}

static void test_colours_from_style_still_differ_under_the_palette(void **state)
{
    window_write("data/mino/striped.lua", "return { style = function(game, cell)\n"
                                          "  return cell.x == 4 and '#e02020' or '#2020e0' end }");
    app->settings.reduced_motion = app->settings.color_blind = true;
    window_play("default+striped", "OI", NULL);
    window_tap("Space");
    Layout drawn = layout();
    Color red = window_pixel(layout_cell(&drawn, 4, 0));
    Color blue = window_pixel(layout_cell(&drawn, 5, 0));
    assert_true(red >> 16 > (red & 0xFF) && blue >> 16 < (blue & 0xFF));
}

static bool floor_is_red(void)
{
    app->dirty = true;
    window_wait(0.02);
    Layout drawn = layout();
    Color color = window_pixel(layout_cell(&drawn, 5, 0));
    return color >> 16 > 0xD0 && (color & 0xFF) < 0x60;
}

static void test_style_sees_what_other_hooks_have_counted(void **state)
{
    window_write(
        "data/mino/hot.lua",
        "local locks, asked = 0, 0\n"
        "return { on = { lock = function(game) locks = locks + 1; game.score = asked end },\n"
        "  style = function() asked = asked + 1 return locks == 2 and '#f00' or '#00f' end }");
    window_play("default+hot", "III", NULL);
    window_tap("Space");
    assert_false(floor_is_red());
    window_tap("Space");
    assert_true(floor_is_red());
    assert_int_equal(window_game()->score, 0); /* nothing that it changed has lasted */
    window_tap("U");
    assert_false(floor_is_red());
}

static void test_a_style_with_variables_of_its_own_keeps_them(void **state)
{
    window_write("data/mino/flash.lua",
                 "local seen = {}\n"
                 "return { style = function(game, cell)\n"
                 "  seen[cell.id] = seen[cell.id] or game.tick\n"
                 "  return game.tick - seen[cell.id] < 30 and '#f00' or '#00f' end }");
    app->settings.reduced_motion = true;
    window_play("default+flash", "III", NULL);
    window_tap("Space");
    assert_true(floor_is_red());
    window_wait(1);
    assert_false(floor_is_red());
}

static void test_a_style_hook_that_is_slow_over_a_whole_frame_is_stopped(void **state)
{
    window_write("data/mino/slow.lua",
                 "return { board = { width = 64, height = 256 },\n"
                 "  on = { start = function(game)\n"
                 "    for y = 0, 199 do for x = 1, 63 do game:set(x, y, '#') end end\n"
                 "  end },\n"
                 "  style = function() for _ = 1, 200000 do end end }\n");
    window_play("default+slow", NULL, NULL);
    const Fault *fault = view_take_fault(window_screen()->scene.views[0]);
    assert_non_null(fault);
    assert_contains(fault->message, "slow.lua:5: the script passed the ");
    assert_contains(fault->message, "in one frame");
}

static void test_cleared_rows_show_as_gaps_through_the_clear_delay(void **state)
{
    app->settings.reduced_motion = true;
    Fault fault;
    const char *sets[] = {"delays.clear=60", "ghost=false", NULL};
    Launch launch = {.recipe.sets = sets, .setup = {.board = "####..####", .queue = "OI"}};
    assert_true(play_open(app, &launch, &fault));
    window_tap("Space");
    assert_int_equal(window_game()->phase, PHASE_CLEARING);
    Color empty = window_game()->rules->theme.board;
    Layout drawn = layout();
    assert_int_equal(window_pixel(layout_cell(&drawn, 4, 0)), empty);
    assert_int_not_equal(window_pixel(layout_cell(&drawn, 4, 1)), empty);
    window_wait(1);
    assert_int_not_equal(window_pixel(layout_cell(&drawn, 4, 0)), empty);
    assert_int_equal(window_pixel(layout_cell(&drawn, 4, 1)), empty);
}

static void test_no_two_pieces_look_alike_under_the_palette(void **state)
{
    static Kind kinds[KINDS_MAX]; /* all black */
    Rules rules = {.kind_count = KINDS_MAX, .kinds = kinds};
    Settings settings = {.color_blind = true};
    for (int a = 0; a < KINDS_MAX; a++) {
        for (int b = 0; b < a; b++) {
            Look first = look_of(&settings, &rules, rules_cell(&rules, a));
            Look second = look_of(&settings, &rules, rules_cell(&rules, b));
            assert_true(first.color != second.color || first.pattern != second.pattern);
        }
    }
}

/* Pieces' colours, and 216 others that a script might give to game:set. */
static void test_no_two_colours_look_alike_under_the_palette(void **state)
{
    enum { PIECES = 7, COUNT = PIECES + 216 };
    static Kind kinds[PIECES];
    Rules rules = {.kind_count = PIECES, .kinds = kinds};
    Look looks[COUNT];
    for (int i = 0; i < PIECES; i++)
        kinds[i].color = (Color)i + 1;
    for (int a = 0; a < COUNT; a++) {
        int n = a - PIECES;
        Cell cell = {.kind = GARBAGE};
        cell.color = n < 0 ? a + 1 : 0x33 * (n / 36 << 16 | n / 6 % 6 << 8 | n % 6);
        looks[a] = look_of(&(Settings){.color_blind = true}, &rules, cell);
        for (int b = 0; b < a; b++)
            assert_true(looks[a].color != looks[b].color);
    }
}

static void press_with_ctrl(SDL_Scancode place, SDL_Keycode symbol)
{
    SDL_Event event = {.key = {.type = SDL_KEYDOWN, .keysym = {place, symbol, KMOD_LCTRL}}};
    SDL_PushEvent(&event);
    window_wait(0.05);
    window_key(place, false);
}

static void test_shortcuts_go_by_letter_or_in_other_alphabets_by_place(void **state)
{
    window_play("guideline", "TIO", NULL);
    window_tap("Space");
    press_with_ctrl(SDL_SCANCODE_Z, 0x44F); /* Russian */
    assert_int_equal(window_game()->locked, 0);
    press_with_ctrl(SDL_SCANCODE_Y, 0x3C5); /* Greek */
    assert_int_equal(window_game()->locked, 1);
    press_with_ctrl(SDL_SCANCODE_Z, 0xE0); /* on BEPO, an a with a grave accent */
    assert_int_equal(window_game()->locked, 1);
    press_with_ctrl(SDL_SCANCODE_W, SDLK_z); /* AZERTY */
    assert_int_equal(window_game()->locked, 0);
}

static void test_reduced_motion_leaves_nothing_moving(void **state)
{
    window_play("default", NULL, NULL);
    window_tap("Space");
    assert_true(app->canvas.moving);
    app->settings.reduced_motion = true;
    window_tap("R,Space");
    assert_false(app->canvas.moving);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        window_test(test_the_usual_keys_do_the_usual_things),
        window_test(test_the_game_runs_at_the_rate_of_its_rules),
        window_test(test_the_same_presses_give_the_same_game_at_any_frame_rate),
        window_test(test_a_press_shows_in_the_frame_after_its_tick),
        window_test(test_no_key_stays_held_after_the_focus_is_lost),
        window_test(test_no_key_stays_held_after_the_menu),
        window_test(test_a_stall_does_not_turn_a_tap_into_a_slide),
        window_test(test_an_action_is_held_until_the_last_of_its_keys_is_up),
        window_test(test_undo_and_redo_keep_the_held_piece),
        window_test(test_a_countdown_holds_the_game_and_lets_a_direction_charge),
        window_test(test_keys_meant_for_the_game_do_not_answer_the_results),
        window_test(test_the_menu_and_a_pause_draw_no_frames),
        window_test(test_any_board_fits_in_the_window),
        window_test(test_the_style_hook_hides_cells_and_the_palette_overrides_it),
        window_test(test_style_sees_what_other_hooks_have_counted),
        window_test(test_a_style_with_variables_of_its_own_keeps_them),
        window_test(test_a_style_hook_that_is_slow_over_a_whole_frame_is_stopped),
        window_test(test_cleared_rows_show_as_gaps_through_the_clear_delay),
        cmocka_unit_test(test_no_two_pieces_look_alike_under_the_palette),
        cmocka_unit_test(test_no_two_colours_look_alike_under_the_palette),
        window_test(test_colours_from_style_still_differ_under_the_palette),
        window_test(test_shortcuts_go_by_letter_or_in_other_alphabets_by_place),
        window_test(test_reduced_motion_leaves_nothing_moving),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

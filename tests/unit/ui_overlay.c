/* What scripts draw, as the window shows it. */
#include "support/window.h"

static Layout layout(void)
{
    Layout drawn =
        view_draw(window_screen()->scene.views[0], window_game(), app->canvas.bounds, NULL);
    app->dirty = true;
    window_wait(0.015);
    return drawn;
}

static void play(const char *body, const char *queue)
{
    char text[1024];
    snprintf(text, sizeof text, "return { extends = 'guideline', %s }", body);
    window_write("data/mino/mine.lua", text);
    app->settings.reduced_motion = true;
    window_play("mine", queue, "ghost=false");
}

static bool is_mostly(Color color, int shift)
{
    return (color >> shift & 0xFF) > 0xC0 && (color & ~(0xFFU << shift) & 0x808080) == 0;
}

static void test_a_cell_follows_the_scripts_variables_through_an_undo(void **state)
{
    play("on = (function() local n = 0 return { lock = function() n = n + 1 end,"
         "  draw = function(_, pen) pen:cell(n, 10, '#f00') end } end)()",
         "OOO");
    window_tap("Space");
    Layout drawn = layout();
    assert_true(is_mostly(window_pixel(layout_cell(&drawn, 1, 10)), 16));
    window_tap("U");
    layout();
    assert_true(is_mostly(window_pixel(layout_cell(&drawn, 0, 10)), 16));
    assert_false(is_mostly(window_pixel(layout_cell(&drawn, 1, 10)), 16));
}

static void test_drawn_colours_differ_for_the_colour_blind_and_stay_off_the_panels(void **state)
{
    play("on = { draw = function(_, pen)"
         "  pen:cell(0, 5, '#f00') pen:cell(1, 5, '#0f0') pen:cell(-3, 8, '#f00') end }",
         NULL);
    Layout drawn = layout();
    assert_int_equal(window_pixel(layout_cell(&drawn, -3, 8)), COLOR_BACK);
    app->settings.color_blind = true;
    layout();
    Color red = window_pixel(layout_cell(&drawn, 0, 5)),
          green = window_pixel(layout_cell(&drawn, 1, 5));
    assert_false(is_mostly(green, 8));
    assert_int_not_equal(red, green);
}

static void test_the_live_piece_has_the_dealers_colours(void **state)
{
    play("pieces = { P = { shape = { 'ab' }, colors = { a = '#fff', b = '#00f' } } },"
         "deal = function() return { name = 'P', colors = { a = '#0f0' } } end",
         NULL);
    Layout drawn = layout();
    assert_true(is_mostly(window_pixel(layout_cell(&drawn, 4, 19)), 8));
    assert_true(is_mostly(window_pixel(layout_cell(&drawn, 5, 19)), 0));
}

static void test_a_hidden_preview_and_a_full_panel_change_the_room_that_is_left(void **state)
{
    play("", NULL);
    float usual = layout().spare.h;
    play("on = { draw = function(_, pen) pen:hide('preview') end }", NULL);
    assert_true(layout().spare.h > usual + 10 * app->canvas.em);
    play("on = { draw = function(_, pen) for i = 1, 500 do pen:figure('n', i) end end }", NULL);
    assert_in_range(layout().spare.h + 1, 0, 2 * app->canvas.em);
}

static void test_a_fault_in_drawing_names_its_line_and_the_game_goes_on(void **state)
{
    play("on = {\n draw = function(g) if g.locked == 1 then error('smudge') end end }", "OOO");
    window_tap("Space");
    window_wait(0.1);
    assert_true(game_running(window_game()));
    View *view = window_screen()->scene.views[0];
    view_reset(view, match_ruleset(window_screen()->sitting.match, 0));
    view_draw(view, window_game(), app->canvas.bounds, NULL);
    assert_contains(view_take_fault(view)->message, "mine.lua:2: smudge");
    window_tap("Return,Space");
    assert_int_equal(window_game()->locked, 2);
}

static void test_the_well_follows_a_resize_and_its_undo(void **state)
{
    play("on = { lock = function(game) game:resize(20, 10) end }", "OOO");
    window_tap("Space");
    Layout drawn = layout();
    assert_true(drawn.well.w == 2 * drawn.well.h);
    window_tap("U");
    drawn = layout();
    assert_true(2 * drawn.well.w == drawn.well.h);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        window_test(test_a_cell_follows_the_scripts_variables_through_an_undo),
        window_test(test_drawn_colours_differ_for_the_colour_blind_and_stay_off_the_panels),
        window_test(test_the_live_piece_has_the_dealers_colours),
        window_test(test_a_hidden_preview_and_a_full_panel_change_the_room_that_is_left),
        window_test(test_a_fault_in_drawing_names_its_line_and_the_game_goes_on),
        window_test(test_the_well_follows_a_resize_and_its_undo),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

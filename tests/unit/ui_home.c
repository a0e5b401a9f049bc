/* The home screen, and what outlasts the window. */
#include "support/window.h"

#include "ui/home/home.h"
#include "ui/home/private.h"
#include "ui/pages/pages.h"

#include <stdio.h>

static void go_home(void)
{
    Fault fault;
    window_reopen();
    if (!home_open(app, NULL, &fault))
        fail_msg("%s", fault.message);
    window_wait(0);
}

/* NULL if there is none. */
static const Tile *tile_of(TileKind kind, int number)
{
    const Home *home = (Home *)app->top;
    assert_string_equal(app->top->title, "Home");
    for (const Tile *tile = home->tiles; tile < home->tiles + home->count; tile++)
        if (tile->kind == kind && tile->number == number)
            return tile;
    return NULL;
}

static void start(const char *stack, const char *set)
{
    Fault fault;
    if (!play_open(app, &(Launch){.recipe = {stack, .sets = (const char *[]){set, NULL}}}, &fault))
        fail_msg("%s", fault.message);
    window_wait(0);
}

static void lose(void)
{
    while (game_running(window_game()))
        window_tap("Space");
}

static void test_enter_plays_the_default_game_and_later_the_last_one(void **state)
{
    go_home();
    assert_null(tile_of(TILE_CONTINUE, 0));
    window_tap("Return");
    assert_string_equal(window_game()->rules->name, "Mino");
    assert_int_equal(window_screen()->state, PLAY_RUNNING);

    window_write("data/mino/mine.lua", "return { name = 'Mine' }");
    start("srs-plus+mine", "board.width=6");
    go_home();
    assert_string_equal(tile_of(TILE_LAST, 0)->name, "SRS+ · Mine");
    window_tap("Return");
    assert_int_equal(window_game()->rules->width, 6);

    window_write("data/mino/mine.lua", "broken");
    go_home();
    assert_string_equal(tile_of(TILE_LAST, 0)->name, "Mino");
}

static void test_one_press_starts_each_game(void **state)
{
    static const char *const names[GAME_KEYS] = {"Mino",    "40 Lines", "Ultra", "Marathon",
                                                 "Dig",     "Versus",   "NES",   "TGM",
                                                 "Finesse", "Openers"};
    Fault fault;
    for (int key = 0; key < GAME_KEYS; key++) {
        assert_true(home_open(app, NULL, &fault));
        for (int number = 1; number <= GAMES_MAX; number++)
            assert_string_not_equal(tile_of(TILE_GAME, number)->note, "Will not load");
        window_tap((char[]){(char)('0' + key), '\0'});
        assert_contains(window_game()->rules->name, names[key]);
        assert_int_equal(window_screen()->sitting.lineup.count, key == 5 ? 2 : 1);
    }
    assert_int_equal(app->toasts.count, 0);
}

static void test_arrows_and_the_mouse_reach_the_tiles(void **state)
{
    go_home();
    window_tap("Down,Down,Right,Right,Right,Up,Return");
    assert_contains(window_game()->rules->name, "Marathon");
    go_home();
    Box box = tile_of(TILE_GAME, 12)->box;
    SDL_PushEvent(
        &(SDL_Event){.motion = {SDL_MOUSEMOTION, .x = (int)box.x + 2, .y = (int)box.y + 2}});
    window_wait(0);
    assert_int_equal(((Home *)app->top)->selected, 0);
    window_click(box.x + 2, box.y + 2);
    assert_contains(window_game()->rules->name, "Puzzle");
}

static void test_a_list_of_ones_own_replaces_the_shipped_one_unless_it_is_broken(void **state)
{
    window_write("data/mino/window/home.lua", "return { { name = 'Old', stack = 'sega' } }");
    go_home();
    assert_null(tile_of(TILE_GAME, 2));
    window_tap("1");
    assert_string_equal(window_game()->rules->name, "Sega");
    window_write("data/mino/window/home.lua", "return { { stack = 'sega' } }");
    go_home();
    assert_contains(app->toasts.list[0].text, "game 1: it needs a `name`");
    assert_string_equal(tile_of(TILE_GAME, 1)->name, "40 Lines");
}

static void test_a_game_is_continued_in_another_window_and_only_its_restart_counts(void **state)
{
    start("guideline", "board.height=8");
    window_tap("Left,Space,C");
    uint64_t position = game_digest(window_game());
    go_home();
    window_tap("C");
    assert_int_equal(game_digest(window_game()), position);

    go_home(); /* looking at it has not used it up */
    window_tap("C,Return");
    lose();
    assert_int_equal(window_screen()->sitting.place, 0);
    assert_non_null(match_practice(window_screen()->sitting.match));
    window_tap("R");
    lose();
    char score[FIGURE_SIZE];
    figure_count(score, window_game()->score);
    go_home();
    assert_null(tile_of(TILE_CONTINUE, 0));
    assert_true(tile_of(TILE_LAST, 0)->has_best);
    assert_string_equal(tile_of(TILE_LAST, 0)->note, score);
}

static void test_a_visit_to_the_home_screen_costs_no_record(void **state)
{
    start("guideline", "board.height=8");
    window_tap("Space,Escape,Down,Down,Return");
    assert_non_null(tile_of(TILE_CONTINUE, 0));
    window_tap("Return,Return");
    lose();
    assert_int_equal(window_screen()->sitting.place, 1);
}

static void test_no_points_are_no_best(void **state)
{
    start("default", "board.height=4");
    lose();
    assert_int_equal(window_game()->score, 0);
    window_tap("R");
    assert_false(window_screen()->sitting.chase.has_best);
    go_home();
    assert_false(tile_of(TILE_LAST, 0)->has_best);
}

static void test_versus_shows_the_highest_level_beaten(void **state)
{
    window_write("data/mino/quick.lua", "return { kind = 'rules', extends = 'guideline', on = { "
                                        "press = function(game) if game.seat == 2 then game:lose() "
                                        "end end } }");
    window_write("config/mino/settings.json",
                 "{\"format\": \"mino settings\", \"version\": 1, "
                 "\"match\": {\"rules\": \"quick\", \"level\": 3, \"first_to\": 1}}");
    go_home();
    assert_string_equal(tile_of(TILE_GAME, 5)->note, "1 bot, level 3");
    window_tap("5");
    char title[SEAT_TITLE_SIZE];
    assert_string_equal(seat_title(title, window_screen()->sitting.match, 1), "Regular");
    while (window_screen()->state < PLAY_ENDING && window_game()->locked < 5) {
        window_wait(0.1);
        SDL_Delay(1); /* the bot thinks in real time */
    }
    go_home();
    assert_string_equal(tile_of(TILE_GAME, 5)->note, "Beat level 3");
    assert_string_equal(tile_of(TILE_LAST, 0)->name, "Versus");
}

static void test_damaged_bookmarks_are_reported_and_left(void **state)
{
    window_write("data/mino/bookmarks.json", "{");
    go_home();
    assert_contains(app->toasts.list[0].text, "bookmarks.json");
    window_tap("Return,Space");
    go_home();
    assert_string_equal(window_read("data/mino/bookmarks.json"), "{");
}

static void test_the_library_is_searched_while_it_is_still_being_read(void **state)
{
    char name[64];
    for (int i = 0; i < 60; i++) {
        snprintf(name, sizeof name, "data/mino/mod%02d.lua", i);
        window_write(name,
                     i == 59 ? "return { name = 'Narrow', board = { width = 5 } }" : "return {}");
    }
    library_page_open(app, "nes");
    window_tap("/,X,Y,Return,Backspace,Backspace,M,O,D,5,9,Space,Escape");
    assert_string_equal(app->top->title, "All games");
    window_tap("Return");
    assert_string_equal(window_game()->rules->name, "NES + Narrow");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        window_test(test_enter_plays_the_default_game_and_later_the_last_one),
        window_test(test_one_press_starts_each_game),
        window_test(test_arrows_and_the_mouse_reach_the_tiles),
        window_test(test_a_list_of_ones_own_replaces_the_shipped_one_unless_it_is_broken),
        window_test(test_a_game_is_continued_in_another_window_and_only_its_restart_counts),
        window_test(test_a_visit_to_the_home_screen_costs_no_record),
        window_test(test_no_points_are_no_best),
        window_test(test_versus_shows_the_highest_level_beaten),
        window_test(test_damaged_bookmarks_are_reported_and_left),
        window_test(test_the_library_is_searched_while_it_is_still_being_read),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#include "match/replay.h"
#include "support/matches.h"
#include "support/window.h"
#include "ui/viewer/private.h"
#include "ui/viewer/viewer.h"

#include <stdlib.h>

enum { PIECES = 6, TICKS_EACH = 200, LENGTH = PIECES * TICKS_EACH };

/* The viewer owns the match, which the test can still look at. */
static Match *watch_a_game(void)
{
    Match *played = open_match("guideline", NULL, (Setup){0});
    for (int i = 0; i < PIECES; i++)
        play_text(played, "wait 199 drop");
    char *path = replay_save(played, &last_fault);
    close_match(played);
    Match *match = replay_read(path, &last_fault);
    assert_fine(match);
    free(path);
    viewer_show(app, match, NULL);
    window_wait(0.01);
    return match;
}

/* A seek takes as many frames as the machine needs. */
static void assert_at(const Match *match, int64_t tick)
{
    for (int i = 0; i < 100 && match_tick(match) != tick; i++)
        window_wait(0.02);
    assert_int_equal(match_tick(match), tick);
}

static int64_t ticks_in_a_second(const Match *match)
{
    int64_t before = match_tick(match);
    window_wait(1);
    return match_tick(match) - before;
}

static void it_plays_pauses_and_changes_speed(void **state)
{
    (void)state;
    Match *match = watch_a_game();
    assert_in_range(ticks_in_a_second(match), 59, 61);
    window_tap("Up,Up");
    assert_in_range(ticks_in_a_second(match), 238, 242);
    window_tap("Down,Down,Down");
    assert_in_range(ticks_in_a_second(match), 29, 31);
    window_tap("Space");
    assert_int_equal(ticks_in_a_second(match), 0);
    assert_int_equal(match_differs(match), -1);
}

static void it_steps_and_seeks(void **state)
{
    (void)state;
    Match *match = watch_a_game();
    window_tap("Space,Home,Left");
    assert_at(match, 0);
    window_tap("Right,Right,Right,Left");
    assert_at(match, 2);
    window_tap("PageDown,PageDown");
    assert_at(match, 2 * TICKS_EACH);
    window_tap("PageUp");
    assert_at(match, TICKS_EACH);
    window_tap("End,Right");
    assert_at(match, LENGTH);
    assert_int_equal(match_game(match, 0)->locked, PIECES);
    window_tap("Space,Right");
    assert_in_range(match_tick(match), 300, 330);
}

static void assert_last_events(int count, int64_t tick)
{
    const Log *events = &((Viewer *)app->top)->inspector.journal.events;
    int locks = 0;
    for (int age = 0; age < events->count; age++)
        locks += strncmp(log_line(events, age)->text, "lock", 4) == 0;
    assert_int_equal(locks, count);
    assert_int_equal(log_line(events, 0)->tick, tick);
}

static void the_inspector_shows_what_led_up_to_a_seek(void **state)
{
    (void)state;
    Match *match = watch_a_game();
    window_tap("PageDown,PageDown");
    assert_at(match, 2 * TICKS_EACH);
    assert_last_events(2, 2 * TICKS_EACH);
    window_tap("End");
    assert_at(match, LENGTH);
    assert_last_events(3, LENGTH);
    window_tap("Left");
    assert_at(match, LENGTH - 1);
    assert_last_events(3, LENGTH - TICKS_EACH);
}

static void a_click_on_the_timeline_seeks(void **state)
{
    (void)state;
    Match *match = watch_a_game();
    window_tap("Space");
    Box bounds = app->canvas.bounds;
    window_click(bounds.w / 2, bounds.h - 4.8F * app->canvas.em);
    assert_at(match, LENGTH / 2);
}

static void taking_over_plays_on_from_there(void **state)
{
    (void)state;
    Match *match = watch_a_game();
    window_tap("PageDown,PageDown");
    assert_at(match, 2 * TICKS_EACH);
    window_tap("Return,Return,Space");
    assert_ptr_equal(window_screen()->sitting.match, match);
    assert_int_equal(window_game()->locked, 3);
    assert_in_range(match_tape(match, 0)->length, 2 * TICKS_EACH + 1, 2 * TICKS_EACH + 30);
    assert_non_null(match_practice(match));
}

static void leaving_goes_back_to_the_screen_below(void **state)
{
    (void)state;
    window_play("default", NULL, NULL);
    Screen *below = app->top;
    watch_a_game();
    window_tap("F3,F4,F8,Escape");
    assert_ptr_equal(app->top, below);
    assert_false(viewer_open(app, "/no/such/replay.json", &last_fault));
    assert_ptr_equal(app->top, below);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        window_test(it_plays_pauses_and_changes_speed),
        window_test(it_steps_and_seeks),
        window_test(the_inspector_shows_what_led_up_to_a_seek),
        window_test(a_click_on_the_timeline_seeks),
        window_test(taking_over_plays_on_from_there),
        window_test(leaving_goes_back_to_the_screen_below),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

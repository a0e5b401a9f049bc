/* Links in the window: what one holds of the game on show, and how the visitor gets it. */
#include "support/window.h"

#include "format/envelope.h"
#include "match/replay.h"
#include "ui/play/links.h"

#include <stdlib.h>

#define WIDE                                                                                       \
    "return { options = { wide = 6 }, menu = { wide = { min = 4, max = 8, step = 2 } },\n"         \
    "  board = { width = modify(function(_, rules) return rules.options.wide end) } }"

static char *made;

static void make(LinkKind kind)
{
    Fault fault;
    free(made);
    if (!(made = link_of(app, "https://example.org/", kind, NULL, &fault)))
        fail_msg("%s", fault.message);
}

static void follow(void)
{
    Fault fault;
    if (!link_open(app, made, &fault))
        fail_msg("%s", fault.message);
    window_wait(0.1);
}

static void assert_holds(const char *wanted)
{
    Fault fault;
    char *contents = envelope_open(made, &fault);
    assert_string_equal(contents, wanted);
    free(contents);
}

static void choose_width(int width)
{
    json_t *value = json_integer(width);
    assert_true(memos_set(&app->settings.memos, MEMO_OPTION, "zz.wide", value));
    json_decref(value);
}

static void test_the_authors_options_hold_over_the_visitors(void **state)
{
    window_write("data/mino/zz.lua", WIDE);
    for (int authors = 6; authors <= 8; authors += 2) {
        choose_width(authors);
        window_play("zz", NULL, NULL);
        make(LINK_RULES);
        choose_width(4);
        follow();
        assert_int_equal(window_screen()->state, PLAY_WAITING);
        assert_int_equal(window_game()->rules->width, authors);
        window_tap("Return,Space,R");
        assert_int_equal(window_game()->rules->width, authors);
    }
}

static void test_handling_stays_behind(void **state)
{
    window_write("config/mino/settings.json",
                 "{\"format\": \"mino settings\", \"version\": 1, \"handling\": {\"das\": 3}}");
    window_reopen();
    window_play("guideline", NULL, "preview=2");
    assert_non_null(
        ruleset_recipe(match_ruleset(window_screen()->sitting.match, 0))->preferences[0]);
    make(LINK_RULES);
    assert_holds("{\"stack\":[\"guideline\"],\"sets\":[\"preview=2\"]}");
}

static void test_a_position_has_the_held_piece_first(void **state)
{
    window_play("guideline", "OTISZ", "preview=2");
    window_tap("Space,C");
    window_wait(0.3);
    make(LINK_POSITION);
    assert_holds("{\"stack\":[\"guideline\"],\"sets\":[\"preview=2\"],\"seed\":\"1\","
                 "\"board\":\"....OO....\\n....OO....\\n\",\"queue\":\"T,I,S,Z\"}");
    follow();
    assert_int_equal(window_game()->board.top, 2);
    assert_string_equal(window_game()->rules->kinds[window_game()->piece.kind].name, "T");
}

static void test_a_viewer_shares_all_of_its_replay_and_stays_where_it_is(void **state)
{
    window_play("guideline", NULL, NULL);
    window_tap("Space,Left,Space");
    window_wait(2);
    int64_t length = match_tick(window_screen()->sitting.match);
    make(LINK_REPLAY);
    for (int hop = 0; hop < 2; hop++) {
        follow();
        const Match *match = app->top->match(app->top);
        int64_t tick = match_tick(match);
        assert_non_null(strstr(app->top->title, "Replay of"));
        assert_int_equal(match_tape(match, 0)->length, length);
        assert_in_range(tick, 1, length - 1);
        make(LINK_REPLAY);
        assert_int_equal(match_tick(match), tick);
    }
    assert_int_equal(window_screen()->state, PLAY_WAITING);
    Fault fault;
    Share *share = share_open(made, &fault);
    Match *match = replay_read(share->replay_path, &fault);
    assert_true(replay_verify(match, &fault));
    match_free(match);
    share_free(share);
    make(LINK_RULES);
    assert_holds("{\"stack\":[\"guideline\"]}");
}

static void test_a_match_has_the_shipped_bots_whatever_the_visitor_has(void **state)
{
    Fault fault;
    Launch launch = {
        .recipe.stack = "guideline+versus", .rivals = 1, .lag = 2, .series.first_to = 3};
    launch.bots[1] = (BotOptions){"level3", .hands = 2.5};
    assert_true(play_open(app, &launch, &fault));
    make(LINK_RULES);
    const char *sent = "{\"stack\":[\"guideline\",\"versus\"],"
                       "\"rivals\":[{\"bot\":\"level3\",\"hands\":2.5}],\"lag\":2,\"first_to\":3}";
    assert_holds(sent);
    window_write("data/mino/bots/level3.lua", "error 'the visitor'");
    window_write("data/mino/lookahead.lua", "error 'the visitor'");
    follow();
    assert_string_equal(match_name(window_screen()->sitting.match, 1), "level3");
    make(LINK_RULES);
    assert_holds(sent);
}

static void test_an_own_bot_is_not_shared(void **state)
{
    Fault fault;
    window_write("data/mino/bots/mine.lua", "return { weights = { holes = -1 } }");
    Launch launch = {.recipe.stack = "guideline+versus", .rivals = 1, .bots[1].name = "mine"};
    assert_true(play_open(app, &launch, &fault));
    assert_null(link_of(app, NULL, LINK_RULES, NULL, &fault));
    assert_non_null(strstr(fault.message, "not mine"));
}

static void test_a_links_game_is_remembered_with_its_folder(void **state)
{
    window_play("nes", NULL, NULL);
    make(LINK_RULES);
    window_write("data/mino/nes.lua", "error 'the visitor'");
    follow();
    Fault fault;
    char stack[BOOKMARK_STACK_SIZE];
    assert_true(bookmark_stack(match_ruleset(window_screen()->sitting.match, 0), stack));
    Ruleset *ruleset = ruleset_load(&(Recipe){.stack = stack}, &fault);
    assert_non_null(ruleset);
    ruleset_free(ruleset);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        window_test(test_the_authors_options_hold_over_the_visitors),
        window_test(test_handling_stays_behind),
        window_test(test_a_position_has_the_held_piece_first),
        window_test(test_a_viewer_shares_all_of_its_replay_and_stays_where_it_is),
        window_test(test_a_match_has_the_shipped_bots_whatever_the_visitor_has),
        window_test(test_an_own_bot_is_not_shared),
        window_test(test_a_links_game_is_remembered_with_its_folder),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    free(made);
    return failures;
}

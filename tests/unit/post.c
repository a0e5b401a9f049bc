/* Messages between seats: when they arrive, and that they survive undo, reloads and replays. */
#include "match/replay.h"
#include "support/matches.h"
#include "support/scratch.h"

#include "core/edit.h"

#include <stdlib.h>

/* Each lock tells the others how many pieces are fixed. `heard` lists from:number@tick. */
static const char chatter[] =
    "local function note(game, event)\n"
    "  game.kept.heard = (game.kept.heard or '')\n"
    "    .. ('%d:%d@%d '):format(event.from, event.message.n, game.tick)\n"
    "  game.stats.heard = game.kept.heard\n"
    "end\n"
    "return { on = { lock = function(game) game:send { n = game.locked } end, receive = note } }";

static Ruleset *rules;

static Match *open_seats(const char *script, int count, int lag)
{
    Seating seatings[SEATS_MAX];
    rules = load_stack(scratch_write("mod.lua", script), NULL);
    for (int seat = 0; seat < count; seat++)
        seatings[seat] = (Seating){rules, .name = seat ? "rival" : NULL};
    Match *match = match_new(seatings, count, &last_fault);
    assert_fine(match);
    match_set_lag(match, lag);
    return match;
}

static void close_seats(Match *match)
{
    match_free(match);
    ruleset_free(rules);
}

/* A character for each tick: the seat that drops a piece in it, or a dot. */
static bool play(Match *match, const char *ticks)
{
    Input drop[] = {{INPUT_PRESS, .action = ACTION_DROP}, {INPUT_RELEASE, .action = ACTION_DROP}};
    for (; *ticks; ticks++) {
        Inputs inputs[SEATS_MAX] = {0};
        if (*ticks != '.')
            inputs[*ticks - '1'] = (Inputs){drop, 2};
        if (!match_step(match, inputs, &last_fault))
            return false;
    }
    return true;
}

static const char *heard(const Match *match, int seat)
{
    const Stat *stat = game_stat(match_game(match, seat), "heard", false);
    return stat ? stat->text : "";
}

static void a_message_reaches_the_others_after_the_lag(void **state)
{
    Match *match = open_seats(chatter, 3, 0);
    assert_fine(play(match, "13."));
    assert_string_equal(heard(match, 0), "3:1@3 ");
    assert_string_equal(heard(match, 1), "1:1@2 3:1@3 ");
    assert_string_equal(heard(match, 2), "1:1@2 ");
    close_seats(match);

    match = open_seats(chatter, 2, 4);
    assert_fine(play(match, "22....."));
    assert_string_equal(heard(match, 0), "2:1@6 2:2@7 ");
    close_seats(match);
}

static void values_arrive_as_they_were_sent_and_only_where(void **state)
{
    Match *match =
        open_seats("local sent = { 7, n = -0.1, big = math.mininteger, far = 1 / 0, no = false,\n"
                   "  text = 'é\\0\\'\"\\\\]\\n\\255 1' }\n"
                   "return { on = { start = function(game) if game.seat == 1 then game:send(sent, "
                   "3) end end,\n"
                   "  receive = function(game, event)\n"
                   "    for key, value in pairs(sent) do\n"
                   "      local got = event.message[key]\n"
                   "      if got == value and math.type(got) == math.type(value) then\n"
                   "        game.score = game.score + 1\n"
                   "      end\n"
                   "    end\n"
                   "  end } }",
                   3, 0);
    assert_fine(play(match, "."));
    assert_int_equal(match_game(match, 1)->score, 0);
    assert_int_equal(match_game(match, 2)->score, 6);
    close_seats(match);
}

static void undo_takes_back_what_was_sent_but_not_what_is_on_the_way(void **state)
{
    Match *match = open_seats(chatter, 2, 3);
    assert_fine(play(match, "1.1......"));
    assert_string_equal(heard(match, 1), "1:1@5 1:2@7 ");
    assert_fine(match_undo(match, &last_fault));
    assert_string_equal(heard(match, 1), "");
    assert_fine(play(match, "........"));
    assert_string_equal(heard(match, 1), "1:1@5 ");
    assert_fine(match_redo(match, &last_fault));
    assert_fine(play(match, "........"));
    assert_string_equal(heard(match, 1), "1:1@5 1:2@7 ");
    assert_fine(match_verify(match, &last_fault));
    close_seats(match);
}

static void a_reload_keeps_what_is_kept_and_a_replay_has_all_seats(void **state)
{
    Match *match = open_seats(chatter, 2, 2);
    assert_fine(play(match, "1...1"));
    assert_fine(match_reload(match, 1, load_stack(scratch_path("mod.lua"), NULL), &last_fault));
    assert_fine(play(match, "2...."));
    assert_string_equal(heard(match, 1), "1:1@4 1:2@8 ");
    assert_fine(replay_write(match, scratch_path("match.json"), &last_fault));
    close_seats(match);

    assert_fine(match = replay_read(scratch_path("match.json"), &last_fault));
    assert_fine(replay_verify(match, &last_fault));
    assert_string_equal(heard(match, 0), "2:1@9 ");
    assert_string_equal(heard(match, 1), "1:1@4 1:2@8 ");
    assert_string_equal(match_name(match, 1), "rival");
    assert_int_equal(match_lag(match), 2);
    match_free(match);
}

static void verifying_finds_an_arrival_that_was_never_sent(void **state)
{
    Match *match =
        open_seats("return { on = { lock = function(game) game:send { 1 } end } }", 2, 0);
    assert_fine(play(match, "1.."));
    assert_fine(replay_write(match, scratch_path("match.json"), &last_fault));
    close_seats(match);

    char *text = strdup(scratch_read("match.json"));
    strstr(text, "{[1]=1}")[5] = '2';
    assert_fine(match = replay_read(scratch_write("forged.json", text), &last_fault));
    assert_false(replay_verify(match, &last_fault));
    assert_string_equal(last_fault.message, "seat 2 differs from the recording at tick 2: what "
                                            "arrived is not what was sent");
    match_free(match);
    free(text);
}

static void a_game_that_is_over_hears_late_and_says_no_more(void **state)
{
    Match *match = open_seats("return { on = { lock = function(game) game:lose() end,\n"
                              "  over = function(game) game:send { at = game.tick } end,\n"
                              "  late = function(game, event)\n"
                              "    game:send { at = 0 }\n"
                              "    if event.message.at < game.tick then game:win('outlasted') end\n"
                              "  end } }",
                              2, 5);
    assert_fine(play(match, "12"));
    assert_int_equal(match_winner(match), -1);
    while (match_running(match))
        assert_fine(play(match, "."));
    assert_int_equal(match_tick(match), 8);
    assert_int_equal(match_winner(match), 1);
    assert_string_equal(match_game(match, 1)->reason, "outlasted");
    assert_fine(match_verify(match, &last_fault));
    close_seats(match);
}

static void faults_name_the_seat_and_the_cause(void **state)
{
    const char *const cases[][2] = {
        {"game:send { a = {} }", "only numbers, strings and booleans; its \"a\" is"},
        {"game:send({}, 3)", "expected a seat from 1 to 2; got 3"},
        {"game:send 'hello'", "expected a table"},
        {"game:send { ('x'):rep(2000) }", "1000 bytes at most"},
        {"for _ = 1, 65 do game:send {} end", "64 messages in a tick"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        char script[256];
        snprintf(script, sizeof script, "return { on = { lock = function(game) %s end } }",
                 cases[i][0]);
        Match *match = open_seats(script, 2, 0);
        assert_false(play(match, "2"));
        assert_contains(last_fault.message, "mod.lua:1: game:send: ");
        assert_contains(last_fault.message, cases[i][1]);
        assert_contains(last_fault.message, " (in seat 2)");
        close_seats(match);
    }
}

static void seats_need_one_rate(void **state)
{
    Ruleset *one = load_stack("default", NULL), *other = load_stack("default", "rate=50");
    assert_null(match_new((Seating[]){{.ruleset = one}, {.ruleset = other}}, 2, &last_fault));
    assert_contains(last_fault.message, "seat 2 has Mino, at 50 ticks a second");
    ruleset_free(one);
    ruleset_free(other);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(a_message_reaches_the_others_after_the_lag),
        scratch_test(values_arrive_as_they_were_sent_and_only_where),
        scratch_test(undo_takes_back_what_was_sent_but_not_what_is_on_the_way),
        scratch_test(a_reload_keeps_what_is_kept_and_a_replay_has_all_seats),
        scratch_test(verifying_finds_an_arrival_that_was_never_sent),
        scratch_test(a_game_that_is_over_hears_late_and_says_no_more),
        scratch_test(faults_name_the_seat_and_the_cause),
        scratch_test(seats_need_one_rate),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

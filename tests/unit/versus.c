/* What the modes `versus` and `race` promise whatever the seats, the lag and the timing. */
#include "core/edit.h"
#include "core/random.h"
#include "support/matches.h"
#include "support/scratch.h"

#include <stdlib.h>

/* Buttons that attack and end the game. Each change of the waiting rows that is no rise is printed:
 * the sender, or 0 for a press; the rows of its attack; and the change. */
static const char puppet[] =
    "local versus = require 'mino.versus'\n"
    "local function note(game, from, rows)\n"
    "  local change = game.stats.incoming - (game.kept.before or 0)\n"
    "  if rows > 0 then print(from, rows, change) end\n"
    "  game.kept.before = game.stats.incoming\n"
    "end\n"
    "return { buttons = { a = {}, b = {}, c = {}, d = {}, e = {} }, gravity = '0G',\n"
    "  board = { height = 250 }, deal = function() return 'O' end,\n"
    "  on = {\n"
    "    press = function(game, event)\n"
    "      local rows = ({ a = 1, b = 5 })[event.action]\n"
    "      if rows then versus.attack(game, rows, { 2, 2 }) note(game, 0, rows) end\n"
    "      if event.action == 'c' then game:lose() end\n"
    "      if event.action == 'd' then game:win() end\n"
    "      if event.action == 'e' then game.score = game.score + 1 end\n"
    "    end,\n"
    "    lock = function(game) note(game, 0, 0) end,\n"
    "    receive = function(game, event)\n"
    "      local rows = 0\n"
    "      for _, part in ipairs(event.message) do rows = rows + part end\n"
    "      if game.stats.incoming then note(game, event.from, rows) end\n"
    "    end } }";

enum { JAB = ACTION_COUNT, BLOW, GO_OUT, FINISH, EARN, IDLE = -1, CHANGES_MAX = 4000 };

typedef struct {
    int seat, from, rows, change;
    int64_t tick;
} Change;

static Change changes[CHANGES_MAX];
static int change_count;

static void hear(void *context, Hook hook, const Game *game, const Event *event)
{
    if (hook != ON_PRINT)
        return;
    assert_true(change_count < CHANGES_MAX);
    char *at = (char *)event->text;
    Change *change = &changes[change_count++];
    *change = (Change){game->seat, .tick = game->tick};
    change->from = (int)strtol(at, &at, 10);
    change->rows = (int)strtol(at, &at, 10);
    change->change = (int)strtol(at, &at, 10);
}

static Ruleset *load_puppet(const char *mode, const char *set)
{
    char stack[600];
    snprintf(stack, sizeof stack, "guideline+%s+%s", mode, scratch_write("puppet.lua", puppet));
    return load_stack(stack, set);
}

static Match *open_seats(const Ruleset *rules, int count, int lag, bool fleeting)
{
    Seating seatings[SEATS_MAX];
    for (int seat = 0; seat < count; seat++)
        seatings[seat] = (Seating){rules, {.seed = (uint64_t)lag, .watcher = {hear, NULL}}, NULL};
    change_count = 0;
    Match *match = (fleeting ? match_new_fleeting : match_new)(seatings, count, &last_fault);
    assert_fine(match);
    match_set_lag(match, lag);
    return match;
}

/* A tick in which each seat taps an action, or is IDLE. NULL is all idle. */
static void step(Match *match, const int *actions)
{
    Input taps[SEATS_MAX][2];
    Inputs inputs[SEATS_MAX] = {0};
    for (int seat = 0; actions && seat < match_seats(match); seat++) {
        taps[seat][0] = (Input){INPUT_PRESS, .action = (Action)actions[seat]};
        taps[seat][1] = (Input){INPUT_RELEASE, .action = (Action)actions[seat]};
        inputs[seat] = (Inputs){taps[seat], actions[seat] == IDLE ? 0 : 2};
    }
    assert_fine(match_step(match, inputs, &last_fault));
}

static void drain(Match *match)
{
    for (int tick = 0; tick <= match_lag(match); tick++)
        step(match, NULL);
}

static int stat_of(const Match *match, int seat, const char *name)
{
    return (int)game_stat(match_game(match, seat), name, false)->integer;
}

static int below(Random *random, int bound)
{
    return (int)random_below(random, (uint64_t)bound);
}

/* ---- Attacks that cross. */

static int risen_rows(const Game *game)
{
    int rows = 0;
    for (int y = 0; y < game->board.top; y++)
        rows += board_filled(&game->board, 0, y) || board_filled(&game->board, 1, y);
    return rows;
}

/* Two attacks between the same seats cross if they arrive within the lag of each other. Then one
 * of them is gone whole; and one that crosses none arrives whole. */
static void check_crossings(int lag)
{
    for (const Change *one = changes; one < changes + change_count; one++) {
        bool crosses = false;
        for (const Change *other = changes; other < changes + change_count; other++) {
            if (other->from != one->seat || other->seat != one->from ||
                llabs(other->tick - one->tick) > lag)
                continue;
            crosses = true;
            assert_true(one->change == 0 || other->change == 0);
        }
        if (one->from && !crosses)
            assert_int_equal(one->change, one->rows);
    }
}

/* Each row of attack waits, has risen, or has gone together with exactly one of a rival's.
 * Gives how many went on the way. */
static int check_account(const Match *match)
{
    int crossed[SEATS_MAX + 1][SEATS_MAX + 1] = {0}, attack = 0, found = 0, on_the_way = 0;
    for (const Change *change = changes; change < changes + change_count; change++) {
        int gone = change->from ? change->rows - change->change : -change->change;
        assert_in_range(gone, 0, change->rows);
        crossed[change->seat][change->from] += gone;
        found += change->from ? gone : 2 * gone;
        on_the_way += change->from ? gone : 0;
    }
    for (int seat = 0; seat < match_seats(match); seat++) {
        attack += stat_of(match, seat, "attack");
        found += stat_of(match, seat, "incoming") + risen_rows(match_game(match, seat));
        for (int other = 0; other < seat; other++)
            assert_int_equal(crossed[seat + 1][other + 1], crossed[other + 1][seat + 1]);
    }
    assert_int_equal(found, attack);
    return on_the_way;
}

static void brawl(Match *match, Random *random, int ticks)
{
    static const int moves[] = {JAB, JAB, BLOW, BLOW, ACTION_DROP};
    int calm = 5 + below(random, 60);
    for (int tick = 0; tick < ticks; tick++) {
        int actions[SEATS_MAX] = {0};
        for (int seat = 0; seat < SEATS_MAX; seat++) {
            int move = below(random, calm);
            actions[seat] = move < 5 ? moves[move] : IDLE;
        }
        step(match, actions);
    }
}

static const char *const targetings[] = {"options.targeting=even", "options.targeting=random",
                                         "options.targeting=payback", "options.targeting=weakest"};

static void no_row_is_lost_or_cancelled_twice(void **state)
{
    static const int lags[] = {0, 1, 2, 5, 13, 40, 200};
    Random random = {1};
    int on_the_way = 0;
    for (size_t i = 0; i < sizeof targetings / sizeof *targetings; i++) {
        Ruleset *rules = load_puppet("versus", targetings[i]);
        for (int round = 0; round < (getenv("THOROUGH") ? 490 : 21); round++) {
            Match *match = open_seats(rules, 2 + below(&random, 7), lags[round % 7], true);
            brawl(match, &random, 60);
            drain(match);
            check_crossings(match_lag(match));
            on_the_way += check_account(match);
            match_free(match);
        }
        ruleset_free(rules);
    }
    assert_true(on_the_way > 1000);
}

static void nor_at_a_reload(void **state)
{
    Random random = {2};
    Ruleset *rules = load_puppet("versus", NULL);
    Match *match = open_seats(rules, 3, 13, false);
    for (int round = 0; round < 6; round++) {
        brawl(match, &random, 20);
        assert_fine(match_reload(match, round % 3, load_puppet("versus", NULL), &last_fault));
    }
    drain(match);
    check_crossings(13);
    assert_true(check_account(match) > 0);
    assert_fine(match_verify(match, &last_fault));
    match_free(match);
    ruleset_free(rules);
}

/* ---- Targets. */

/* The same play, moved round the table by some seats, gives the same rows moved likewise. */
static void no_strategy_favours_a_seat(void **state)
{
    enum { SEATS = 5 };
    for (size_t i = 0; i < sizeof targetings / sizeof *targetings; i++) {
        Ruleset *rules = load_puppet("versus", targetings[i]);
        int first[SEATS];
        for (int shift = 0; shift < SEATS; shift++) {
            Random random = {3};
            Match *match = open_seats(rules, SEATS, 2, true);
            for (int tick = 0; tick < 60; tick++) {
                int actions[SEATS_MAX] = {0};
                for (int seat = 0; seat < SEATS; seat++)
                    actions[(seat + shift) % SEATS] = below(&random, 2 + seat) ? IDLE : BLOW;
                step(match, actions);
            }
            int got[SEATS] = {0};
            for (const Change *change = changes; change < changes + change_count; change++)
                got[(change->seat - 1 + SEATS - shift) % SEATS] += change->from ? change->rows : 0;
            if (shift == 0)
                memcpy(first, got, sizeof got);
            assert_memory_equal(got, first, sizeof got);
            match_free(match);
        }
        ruleset_free(rules);
    }
}

/* ---- Who wins. */

typedef struct {
    int points, tick; /* it earns a point in each of the first ticks, and ends in this one */
    bool finishes;
} Fate;

static int expected_winner(const Fate *fates, int count, bool by_score)
{
    int best = -1, winner = -1;
    for (const Fate *fate = fates; fate < fates + count; fate++) {
        int merit = by_score ? fate->points : fate->finishes ? 1000 - fate->tick : fate->tick;
        winner = merit > best ? (int)(fate - fates) : merit == best ? -1 : winner;
        best = merit > best ? merit : best;
    }
    return winner;
}

static void check_winner(const Ruleset *rules, const Fate *fates, int count, int lag, int winner)
{
    Match *match = open_seats(rules, count, lag, true);
    for (int tick = 1; match_running(match); tick++) {
        int actions[SEATS_MAX] = {0};
        for (int seat = 0; seat < count; seat++) {
            int end = fates[seat].finishes ? FINISH : GO_OUT;
            actions[seat] = tick <= fates[seat].points ? EARN
                            : tick == fates[seat].tick ? end
                                                       : IDLE;
        }
        step(match, actions);
    }
    for (int seat = 0; seat < count; seat++)
        assert_int_equal(match_game(match, seat)->won, seat == winner);
    match_free(match);
}

static void the_lag_has_no_say_in_who_wins(void **state)
{
    static const char *const modes[] = {"versus", "race+sprint", "race"};
    Random random = {4};
    for (int mode = 0; mode < 3; mode++) {
        Ruleset *rules = load_puppet(modes[mode], NULL);
        int draws = 0;
        for (int round = 0; round < 28; round++) {
            Fate fates[SEATS_MAX];
            int count = 2 + round % 7;
            for (Fate *fate = fates; fate < fates + count; fate++)
                *fate = (Fate){below(&random, 6), 6 + below(&random, 8), below(&random, 5) == 0};
            int winner = expected_winner(fates, count, mode == 2);
            draws += winner < 0;
            for (int lag = 0; lag < 20; lag = 3 * lag + 2)
                check_winner(rules, fates, count, lag, winner);
        }
        assert_in_range(draws, 1, 20);
        ruleset_free(rules);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(no_row_is_lost_or_cancelled_twice),
        scratch_test(nor_at_a_reload),
        scratch_test(no_strategy_favours_a_seat),
        scratch_test(the_lag_has_no_say_in_who_wins),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

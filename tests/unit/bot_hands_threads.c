/* What a bot with hands presses, and the same bot on a thread of its own. */
#include "bot/pilot.h"
#include "support/matches.h"

typedef struct {
    int64_t presses, holds;
    int64_t least_gap;      /* in ticks, between two presses */
    int64_t least_reaction; /* from a new piece to a press */
    int64_t longest_shift;  /* how long Left or Right stayed down */
    int64_t ticks, lines;
} Habits;

static void note_input(Habits *habits, const Game *game, const Input *input, int64_t *last_press)
{
    int64_t tick = game->tick + 1;
    assert_true(input->type == INPUT_PRESS || input->type == INPUT_RELEASE);
    if (input->type == INPUT_RELEASE) {
        if (input->action <= ACTION_RIGHT && tick - *last_press > habits->longest_shift)
            habits->longest_shift = tick - *last_press;
        return;
    }
    if (habits->presses++ > 0 && tick - *last_press < habits->least_gap)
        habits->least_gap = tick - *last_press;
    if (game->can_hold && tick - game->spawned < habits->least_reaction)
        habits->least_reaction = tick - game->spawned;
    habits->holds += input->action == ACTION_HOLD;
    *last_press = tick;
}

static Habits watch(const char *stack, const char *set, BotOptions options)
{
    Ruleset *ruleset = load_stack(stack, set);
    Bot *bot = bot_new(ruleset, &options, &last_fault);
    Game *game = ruleset_start(ruleset, &(Setup){.seed = 3}, &last_fault);
    assert_fine(bot && game);
    Habits habits = {.least_gap = INT64_MAX, .least_reaction = INT64_MAX};
    int64_t last_press = 0;
    while (game_running(game) && game->locked < 100) {
        BotInputs inputs;
        assert_fine(bot_play(bot, game, &inputs, &last_fault) == BOT_READY);
        for (size_t i = 0; i < inputs.count; i++)
            note_input(&habits, game, &inputs.list[i], &last_press);
        assert_true(game_step(game, inputs.list, inputs.count));
    }
    habits.ticks = game->tick;
    habits.lines = game->lines;
    ruleset_end(game);
    bot_free(bot);
    ruleset_free(ruleset);
    return habits;
}

static void test_hands_keep_to_their_rate_and_reaction(void **state)
{
    Habits habits = watch("guideline", NULL, (BotOptions){.hands = 6, .reaction = 0.25});
    assert_int_equal(habits.least_gap, 10);
    assert_int_equal(habits.least_reaction, 15);
    assert_true(habits.holds > 10 && habits.lines >= 35);
}

static void test_a_rate_need_not_divide_the_ticks(void **state)
{
    Habits habits =
        watch("guideline", "handling.das=600", (BotOptions){.moves = MOVES_DROP, .hands = 8});
    assert_int_equal(habits.least_gap, 7);
    assert_in_range(habits.presses * 7.5, habits.ticks - 8, habits.ticks + 8);
}

static void test_slow_hands_use_auto_repeat_if_it_is_quicker(void **state)
{
    Habits quick = watch("guideline", "handling.das=6", (BotOptions){.hands = 3});
    Habits never = watch("guideline", "handling.das=600", (BotOptions){.hands = 3});
    assert_true(quick.longest_shift >= 6);
    assert_int_equal(never.longest_shift, 0);
    assert_true(quick.ticks < never.ticks);
}

static void test_a_pilot_plays_as_its_bot_would(void **state)
{
    Ruleset *ruleset = load_stack("guideline+20g", NULL);
    BotOptions options = {.hands = 10};
    Bot *bot = bot_new(ruleset, &options, &last_fault);
    Match *match = match_new(&(Seating){.ruleset = ruleset}, 1, &last_fault);
    assert_fine(bot && match);
    play_text(match, "left drop right drop"); /* which the pilot's twin has to catch up with */
    Pilot *pilot = pilot_new(match, 0, &options, &last_fault);
    Game *game = match_game(match, 0);
    assert_fine(pilot);
    BotInputs direct;
    BotInputs polled;
    while (game->locked < 8) {
        assert_fine(bot_play(bot, game, &direct, &last_fault) == BOT_READY);
        BotStatus status = pilot_poll(pilot, 0, &polled, &last_fault);
        while (status == BOT_THINKING)
            status = pilot_poll(pilot, 1, &polled, &last_fault);
        assert_int_equal(status, BOT_READY);
        assert_int_equal(polled.count, direct.count);
        for (size_t i = 0; i < direct.count; i++)
            assert_true(polled.list[i].type == direct.list[i].type &&
                        polled.list[i].action == direct.list[i].action);
        assert_fine(match_step(match, &(Inputs){direct.list, direct.count}, &last_fault));
    }
    pilot_poll(pilot, 0, &polled, &last_fault); /* it may be freed in mid-thought */
    pilot_free(pilot);
    match_free(match);
    bot_free(bot);
    ruleset_free(ruleset);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_hands_keep_to_their_rate_and_reaction),
        cmocka_unit_test(test_a_rate_need_not_divide_the_ticks),
        cmocka_unit_test(test_slow_hands_use_auto_repeat_if_it_is_quicker),
        cmocka_unit_test(test_a_pilot_plays_as_its_bot_would),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

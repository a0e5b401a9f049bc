/* A game that is saved, disturbed and restored goes on as a twin does that was left alone. */
#include "bot/bot.h"
#include "lab/check/monkey.h"
#include "script/probe.h"
#include "support/matches.h"
#include "support/scratch.h"

#include <stdio.h>
#include <stdlib.h>

/* It keeps state in every way that there is, and fails in several ways if it is provoked. */
static const char hoarder[] =
    "local hoard, words, Counter = {}, '', {}\n"
    "Counter.__index = Counter\n"
    "local function ring(game)\n"
    "  hoard[#hoard % 50 + 1] = setmetatable({ n = math.random(99), tostring({}) }, Counter)\n"
    "  words = (words .. game.tick):sub(-300)\n"
    "  game.stats.words, game.score = #words, game.score + hoard[math.random(#hoard)].n\n"
    "  game:after(math.random(30), ring)\n"
    "end\n"
    "local failures = {\n"
    "  function() error('provoked') end,\n"
    "  function() while true do hoard[1] = {} end end,\n"
    "  function() local t = {} while true do t[#t + 1] = words:rep(999) .. #t end end,\n"
    "  function() local function f() return 1 + f() end f() end,\n"
    "}\n"
    "return { on = { start = ring, press = function(game)\n"
    "  if game.level > 1000 then hoard = {} failures[game.level - 1000]() end end } }";

static Monkey monkey, vandal;

static void assert_twins(Game *game, Game *twin, bool deeply)
{
    assert_int_equal(game_digest(game), game_digest(twin));
    assert_int_equal(game_work(game), game_work(twin));
    if (!deeply)
        return;
    assert_int_equal(probe_all(game).digest, probe_all(twin).digest);
    question_close(game);
    question_close(twin);
}

static void play_at_random(Game *game, Random *random)
{
    vandal = (Monkey){.random = {random_next(random)}, .helped = true};
    for (uint64_t ticks = random_below(random, 400); ticks > 0; ticks--)
        game_step(game, vandal.inputs, monkey_think(&vandal, game));
}

static void provoke(Game *game, int failure)
{
    game->level = game->pending.level = 1000 + failure;
    game->phase = PHASE_FALLING;
    assert_false(game_step(game, &(Input){INPUT_PRESS, .action = ACTION_LEFT}, 1));
}

static void disturb(Game *game, Bot *bot, Random *random, int failure)
{
    Image image = {0};
    BotInputs inputs;
    Game *copy = game_new(game->rules, question_open(game, PER_TICK));
    switch (random_below(random, failure ? 2 : 3)) {
    case 0:
        assert_true(game_save(game, &image));
        play_at_random(game, random);
        if (failure)
            provoke(game, failure);
        game_restore(game, &image);
        break;
    case 1:
        game_copy(copy, game);
        play_at_random(copy, random);
        if (failure)
            provoke(copy, failure);
        question_close(game);
        break;
    default:
        bot_restart(bot);
        assert_fine(bot_play(bot, game, &inputs, &last_fault) == BOT_READY);
    }
    game_free(copy);
    image_clear(&image);
}

static void hold_equal(const char *stack, uint64_t seed, bool provoked)
{
    Random random = {seed};
    Ruleset *ruleset = load_stack(stack, NULL);
    Bot *bot = bot_new(ruleset, &(BotOptions){.hands = (double)(seed % 2 * 10)}, &last_fault);

    /* The game gets an arena that an earlier one has used, and the twin a new one. */
    Game *earlier = ruleset_start(ruleset, &(Setup){.seed = 99}, &last_fault);
    play_at_random(earlier, &random);
    ruleset_end(earlier);
    Game *game = ruleset_start(ruleset, &(Setup){.seed = seed}, &last_fault);
    Game *twin = ruleset_start(ruleset, &(Setup){.seed = seed}, &last_fault);
    assert_fine(bot && game && twin);
    assert_ptr_equal(game, earlier);

    monkey = (Monkey){.random = {seed}, .helped = true};
    int failure = provoked ? 8 : 0;
    while (game_running(game) && game->tick < 1500) {
        bool disturbed = random_below(&random, 40) == 0;
        if (disturbed)
            disturb(game, bot, &random, failure > 0 ? 1 + --failure % 4 : 0);
        size_t count = monkey_think(&monkey, twin);
        assert_true(game_step(game, monkey.inputs, count) && game_step(twin, monkey.inputs, count));
        assert_twins(game, twin, disturbed);
    }
    assert_true(game->locked > 3 && failure == 0);
    ruleset_end(game);
    ruleset_end(twin);
    bot_free(bot);
    ruleset_free(ruleset);
}

static const char *stack_with_hoarder(const char *stack)
{
    static char whole[1024];
    snprintf(whole, sizeof whole, "%s+%s", stack, scratch_write("hoarder.lua", hoarder));
    return whole;
}

static void whatever_is_played_in_between(void **state)
{
    static const char *const stacks[] = {"default+ultra",  "guideline+cascade", "nes",
                                         "tgm+tgm3-kicks", "gameboy+big",       "sega+invisible"};
    int rounds = getenv("THOROUGH") ? 10 : 2;
    for (int round = 0; round < rounds; round++)
        for (size_t i = 0; i < sizeof stacks / sizeof *stacks; i++)
            hold_equal(stack_with_hoarder(stacks[i]), (uint64_t)round * 101 + i, false);
}

static void also_if_a_hook_fails_or_runs_away(void **state)
{
    hold_equal(stack_with_hoarder("guideline"), 1, true);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(whatever_is_played_in_between),
        scratch_test(also_if_a_hook_fails_or_runs_away),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* The planner's two shortcuts, reflexes and idle ticks, leave a copy of a game as asking every hook
 * and stepping every tick do, whatever the hooks read and change. */
#include "bot/forecast.h"
#include "support/matches.h"
#include "support/random_rules.h"
#include "support/scratch.h"

#include <stdlib.h>

/* `t` is the timer and `p` the piece. A lock changes `odd`, the options and the rest. */
static const char *const conditions[] = {
    "t.running",
    "t.paused",
    "t.left % 2 == 0",
    "t.delay > 20",
    "t.resets % 2 == 0",
    "t.mark > p.bottom",
    "t.lifts > 1",
    "p.bottom % 2 == 0",
    "p.resting",
    "p.kick_x ~= 0",
    "p.x % 2 == 0",
    "p.y % 2 == 0",
    "p.name > 'L'",
    "p.orientation == 'R'",
    "p.size == 3",
    "p.vars.n == 1",
    "vars.n == 1",
    "p:fits(1, 0)",
    "p:copy().resting",
    "saved.resting",
    "saved.bottom > 3",
    "game:move(0, -1) and p.resting",
    "game:move(0, -1) and game:move(0, -1)",
    "game:move(1, 0)",
    "game:filled(4, 1)",
    "game:held('left')",
    "game.level % 2 == 0",
    "game.tick % 2 == 0",
    "game.options.odd",
    "game.rules.lock.resets == 1",
    "game.kept.odd",
    "odd",
    "toggle()",
    "what == 'shift'",
    "what == 'turn' and math.random(2) == 1",
};

static const char *const actions[] = {
    "t:start()",
    "t:start(7) t:pause()",
    "t:pause()",
    "t:resume()",
    "t:stop()",
    "t.resets = 1",
    "t.mark = p.bottom",
    "t.lifts = t.lifts + 1",
    "if p.resting then game:lock() end",
    "game.score = 0",
    "p.vars.n = 1",
    "game:after(3, function(g) g.score = g.score + 1 end)",
};

/* The hook can reach only those variables that its text names, or it would seldom be the same. */
static const char frame[] =
    "local odd, on, saved, vars = false, false, nil, nil\n"
    "local function toggle() on = not on return on end\n"
    "local function change(game)\n"
    "  odd = game.locked %% 2 == 1\n"
    "  game.level, game.kept.odd = 1 + game.locked %% 3, odd\n"
    "  if %s then game.options.odd = odd end\n"
    "  if %s then game.rules.lock.resets = odd and 1 or 2 end\n"
    "  saved, vars = game:new_piece('T'), game.piece.vars\n"
    "end\n"
    "local function hook(game, what, cause)\n"
    "  local t, p = game.timer, game.piece\n"
    "  if cause == 'script' or what == 'spawn' then return end\n"
    "  if %s then t.resets = 2 %s else t.resets = 3 end\n"
    "  if %s then %s end\n"
    "end\n"
    "local function shifted(game, e) if e.dx > 0 then game.timer.lifts = game.level end end\n"
    "return { extends = 'srs-plus', board = { height = 12 }, vars = { n = 0 }, gravity = '%s',\n"
    "  options = { odd = false }, on = { spawn = change, shift = shifted },\n"
    "  lock = { policy = hook, delay = function(game) return 18 + 2 * game.level end } }";

static const char *const gravities[] = {"20G", "3 ticks", "2/7G", "0G"};

#define COUNT(list) ((int)(sizeof(list) / sizeof *(list)))
#define ANY(list) (list)[random_between(0, COUNT(list) - 1)]

enum { TAPS = 12 };

typedef struct {
    Action key;
    int wait;
} Tap;

/* Returns a digest of the copy after each tap. If `quick`, it takes both shortcuts. */
static uint64_t try_taps(Forecast *forecast, Game *game, bool quick, const Tap *taps)
{
    uint64_t digest = 0;
    Game *copy = forecast->copy;
    forecast_moves(forecast, game);
    if (quick)
        forecast_recall(forecast, game);
    forecast_copy(copy, game);
    for (const Tap *tap = taps; tap < taps + TAPS; tap++) {
        forecast_tap(forecast, copy, tap->key);
        for (int64_t until = copy->tick + tap->wait; game_running(copy) && copy->tick < until;) {
            game_step(copy, NULL, 0);
            if (quick)
                game_idle(copy, until);
        }
        if (copy->timer.state == TIMER_STOPPED)
            copy->timer.due = 0; /* which means nothing then */
        digest = 31 * digest + game_digest(copy);
    }
    question_close(game);
    return digest;
}

/* Returns in how many of the last piece's tries a script had to run. */
static int play(Ruleset *ruleset, int pieces, const char *text)
{
    static const Action keys[] = {ACTION_LEFT, ACTION_RIGHT, ACTION_CW, ACTION_CCW};
    Game *game = ruleset_start(ruleset, &(Setup){.board = "##..######\n###.######"}, &last_fault);
    assert_fine(game);
    Forecast forecast;
    assert_true(forecast_init(&forecast, ruleset));
    int asked = 0;
    while (game_piece(game) && game->locked < pieces) {
        Tap taps[TAPS];
        asked = 0;
        for (int try = 0; try < 6; try++) {
            for (int i = 0; i < TAPS; i++)
                taps[i] = (Tap){ANY(keys), random_between(0, 9)};
            uint64_t wanted = try_taps(&forecast, game, false, taps);
            for (int again = 0; again < 2; again++)
                if (try_taps(&forecast, game, true, taps) != wanted)
                    fail_msg("a copy differs after %d pieces of\n%s", (int)game->locked, text);
            asked += reflexes_ran_script(forecast.reflexes);
        }
        assert_true(game_step(game, &(Input){INPUT_PLACE, .piece = game_ghost(game)}, 1));
    }
    forecast_clear(&forecast);
    ruleset_end(game);
    ruleset_free(ruleset);
    return asked;
}

static void shortcuts_change_nothing(void **state)
{
    for (int round = 0; round < (getenv("THOROUGH") ? 20 : 2); round++) {
        for (int i = 0; i < COUNT(conditions); i++) {
            char text[2048];
            const char *condition = conditions[i];
            snprintf(text, sizeof text, frame, strstr(condition, "options") ? "true" : "false",
                     strstr(condition, "rules") ? "true" : "false", condition,
                     round == 0 ? "" : ANY(actions), round == 0 ? "false" : ANY(conditions),
                     ANY(actions), ANY(gravities));
            play(load_stack(scratch_write("hooks.lua", text), NULL), 4, text);
        }
    }
}

static void the_shipped_policies_are_not_asked_twice(void **state)
{
    const char *const stacks[] = {"guideline", "guideline+20g", "default"};
    for (int i = 0; i < COUNT(stacks); i++)
        assert_int_equal(play(load_stack(stacks[i], NULL), 3, stacks[i]), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(shortcuts_change_nothing),
        scratch_test(the_shipped_policies_are_not_asked_twice),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

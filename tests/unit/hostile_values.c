/* Values that no one should write, at every key, as every hook's answer and as every method's
 * argument. Each is either taken, or refused with a fault that names the script. */
#include "support/scratch.h"
#include "support/unit.h"

#include "script/script.h"

#include <stdio.h>
#include <stdlib.h>

/* No key or answer that takes a number takes the first few. */
enum { NEVER_NUMBERS = 5 };
static const char *const values[] = {"0/0",
                                     "math.huge",
                                     "-1e300",
                                     "math.maxinteger",
                                     "math.mininteger",
                                     "-1",
                                     "0.5",
                                     "'1e999G'",
                                     "'99999999999999999999s'",
                                     "('x'):rep(9999)",
                                     "'\\0\\255'",
                                     "true",
                                     "{}",
                                     "{ 0/0, 1e300 }",
                                     "{ { math.mininteger, 0/0 } }",
                                     "loop",
                                     "type"};
enum { VALUE_COUNT = sizeof values / sizeof *values };

#define LOOP "local loop = {} loop[1], loop.x, loop.shape = loop, loop, loop "

static void tap(Game *game, Action action)
{
    Input inputs[] = {{INPUT_PRESS, .action = action}, {INPUT_RELEASE, .action = action}};
    game_step(game, inputs, 2);
}

/* Clears a row and spins; then stacks to the top, unless `briefly`. */
static void play(Game *game, bool briefly)
{
    static const Action opening[] = {ACTION_DROP, ACTION_HOLD, ACTION_LEFT, ACTION_SONIC,
                                     ACTION_CW};
    for (size_t i = 0; i < sizeof opening / sizeof *opening; i++)
        tap(game, opening[i]);
    for (int i = 0; i < (briefly ? 2 : 40); i++)
        tap(game, ACTION_DROP);
}

/* Whether the rules load and play without a fault. */
static bool survives(const char *script, bool briefly, Fault *fault)
{
    static const char *const sets[] = {"actions.hold=true", "actions.sonic=true", NULL};
    char *text = malloc(sizeof LOOP + strlen(script));
    assert_non_null(text);
    stpcpy(stpcpy(text, LOOP), script);
    Recipe recipe = {.stack = scratch_write("mod.lua", text), .sets = briefly ? NULL : sets};
    free(text);

    Ruleset *ruleset = ruleset_load(&recipe, fault);
    Setup setup = briefly ? (Setup){0} : (Setup){.board = "XXX....XXX", .queue = "IOO"};
    Game *game = ruleset ? ruleset_start(ruleset, &setup, fault) : NULL;
    if (game)
        play(game, briefly);
    bool survived = game && game->phase != PHASE_FAULT;
    if (game && !survived)
        *fault = *game->policy->fault;
    ruleset_end(game);
    ruleset_free(ruleset);
    return survived;
}

/* A fault in the engine's own Lua, or Lua's words for one, means that a check is missing. */
static void assert_clear(const Fault *fault, const char *script)
{
    if (!strstr(fault->message, "mod.lua") || strstr(fault->message, "engine/") ||
        strstr(fault->message, "attempt to") || strstr(fault->message, "passed the"))
        fail_msg("unclear: \"%.300s\" from: %s", fault->message, script);
}

/* Writes "return { a = { b = VALUE } }" for the path "a.b". */
static void write_rules(char *out, size_t size, const char *path, const char *value)
{
    FILE *text = fmemopen(out, size, "w");
    assert_non_null(text);
    int depth = 0;
    fputs("return ", text);
    for (const char *key = path; *key; depth++) {
        int length = (int)strcspn(key, ".");
        fprintf(text, "{ [\"%.*s\"] = ", length, key);
        key += length + (key[length] == '.');
    }
    fputs(value, text);
    while (depth--)
        fputs(" }", text);
    fclose(text);
}

/* The keys of the merged rules, one piece's among them, come out as the message of a fault. */
static void list_keys(Fault *fault)
{
    assert_false(
        survives("local paths = {} local function list(t, prefix)\n"
                 "  for key, value in pairs(t) do\n"
                 "    if type(key) == 'string' and (prefix ~= 'pieces.' or key == 'T') then\n"
                 "      paths[#paths + 1] = prefix .. key\n"
                 "      if type(value) == 'table' then list(value, prefix .. key .. '.') end\n"
                 "    end\n"
                 "  end\n"
                 "end\n"
                 "return { on = { start = function(game) list(game.rules, '') error('|' ..\n"
                 "  table.concat(paths, ' ') .. ' api kind extends name description vars.a'\n"
                 "  .. ' pieces.T.shapes pieces.T.letter pieces.T.spawn kicks.T kicks.0R'\n"
                 "  .. ' handling.mutes.down on.lock.a') end } }",
                 true, fault));
    assert_contains(fault->message, " lock.delay ");
}

static void try_value(const char *path, const char *format, int value)
{
    char text[128], script[256];
    Fault fault;
    snprintf(text, sizeof text, format, values[value]);
    write_rules(script, sizeof script, path, text);
    if (!survives(script, strcmp(format, "%s") == 0, &fault))
        assert_clear(&fault, script);
    else if (value < NEVER_NUMBERS)
        fail_msg("no fault from: %s", script);
}

/* Without THOROUGH=1, each key gets NaN and a quarter of the other values. */
static void at_every_key(void **state)
{
    (void)state;
    Fault keys;
    int turn = 0, stride = getenv("THOROUGH") ? 1 : 4;
    list_keys(&keys);
    for (char *key = strtok(strchr(keys.message, '|') + 1, " "); key; key = strtok(NULL, " ")) {
        try_value(key, "%s", 0);
        for (int value = 1 + turn++ % stride; value < VALUE_COUNT; value += stride)
            try_value(key, "%s", value);
    }
}

static void as_every_answer(void **state)
{
    (void)state;
    static const char *const deciders[] = {"deal",         "gravity", "lock.delay", "delays.entry",
                                           "delays.clear", "turn",    "spin",       "clear",
                                           "credit",       "score"};
    for (size_t hook = 0; hook < sizeof deciders / sizeof *deciders; hook++)
        for (int value = 0; value < VALUE_COUNT; value++)
            try_value(deciders[hook], "function() return %s end", value);
}

/* Only the window asks for a style. */
static bool styles(const char *body, Fault *fault)
{
    char text[256];
    snprintf(text, sizeof text, LOOP "return { style = function(game) %s end }", body);
    Ruleset *ruleset = ruleset_load(&(Recipe){.stack = scratch_write("mod.lua", text)}, fault);
    assert_non_null(ruleset);
    Game *game = ruleset_start(ruleset, &(Setup){0}, fault);
    assert_non_null(game);
    const Policy *policy = question_open(game, PER_FRAME);
    bool styled =
        policy->hooks[HOOK_STYLE](policy->context, HOOK_STYLE, game, &(Event){.role = ROLE_LIVE});
    if (!styled)
        *fault = *policy->fault;
    question_close(game);
    ruleset_end(game);
    ruleset_free(ruleset);
    return styled;
}

static void as_a_style(void **state)
{
    (void)state;
    Fault fault;
    char body[128];
    for (int value = 0; value < VALUE_COUNT; value++) {
        snprintf(body, sizeof body, "return %s", values[value]);
        assert_false(styles(body, &fault));
        assert_clear(&fault, body);
        snprintf(body, sizeof body, "return nil, %s", values[value]);
        if (!styles(body, &fault))
            assert_clear(&fault, body);
    }
    assert_false(styles("while true do end", &fault));
    assert_contains(fault.message, "mod.lua:1: the script passed the work limit");
}

/* The script catches the errors, and the game goes on with whatever was taken. */
static void as_every_argument(void **state)
{
    (void)state;
    static const char *const uses[] = {"g:filled(a, b)",
                                       "g:cell(a, b)",
                                       "g:set(a, b, true)",
                                       "g:set(0, 0, a)",
                                       "g:set(0, 0, { piece = a, color = b })",
                                       "g:set(0, 0, { id = a, age = b })",
                                       "g:insert_row(a, b)",
                                       "g:remove_row(a)",
                                       "g:held(a)",
                                       "g:put(a)",
                                       "g:move(a, b)",
                                       "g:after(a, b)",
                                       "g:ticks(a)",
                                       "g:announce(a)",
                                       "g:win(a)",
                                       "g:lose(a)",
                                       "g.stats[a] = b",
                                       "g[a] = b",
                                       "g.score = a",
                                       "g.lines = a",
                                       "g.level = a",
                                       "g.hold = a",
                                       "g.timer:start(a)",
                                       "g.timer.resets = a",
                                       "g.timer.mark = a",
                                       "g.timer[a] = b",
                                       "p:fits(a, b)",
                                       "p:kick(a)",
                                       "p:kick { { a, b } }",
                                       "p.x, p.y = a, b g:put(p)",
                                       "p.name = a g:put(p)",
                                       "p.orientation = a g:put(p)",
                                       "p.vars[a] = b",
                                       "p.vars.n = a",
                                       "p[a] = b",
                                       "p.cells(a)",
                                       "g.cell(a, 0, 0)",
                                       "g.put(a, p)",
                                       "g.rules[a] = b",
                                       "g.pieces[1] = a"};
    char list[512] = "", script[2048];
    for (int i = 0; i < VALUE_COUNT; i++)
        snprintf(list + strlen(list), sizeof list - strlen(list), "%s, ", values[i]);

    for (size_t use = 0; use < sizeof uses / sizeof *uses; use++) {
        snprintf(
            script, sizeof script,
            "local function use(g, p, a, b) %s end\n"
            "local done\n"
            "return { vars = { n = 0 }, on = { shift = function(g)\n"
            "  if done then return end done = true\n"
            "  local values = { %s 0, 1000, -32768, 'T', 'n', g, g.timer, g.piece, g.piece.vars }\n"
            "  for _, a in ipairs(values) do for _, b in ipairs(values) do\n"
            "    local ok, why = pcall(use, g, g.piece:copy(), a, b)\n"
            "    if not ok and why:find('attempt to') then error(why) end\n"
            "  end end\n"
            "end } }",
            uses[use], list);
        Fault fault;
        if (!survives(script, false, &fault))
            fail_msg("%s: %.300s", uses[use], fault.message);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(at_every_key),
        scratch_test(as_every_answer),
        scratch_test(as_a_style),
        scratch_test(as_every_argument),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

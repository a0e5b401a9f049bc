/* A rule file. The input is Lua in which set(KEY, VALUE) fills in a layer; whatever loads is
 * played. The checks on tables are in Lua, where the fuzzer sees no coverage, so its changes are
 * mostly made for it: one more odd value under one more key. */
#include "format/state.h"
#include "lab/check/monkey.h"
#include "support/fuzz.h"

#define PICK(list, random) (list)[random_below(random, sizeof(list) / sizeof *(list))]

static const char frame[] =
    "local layer = {}\n"
    "local function set(path, value)\n"
    "  local parent, last = layer\n"
    "  for key in path:gmatch('[^.]+') do\n"
    "    if last then parent[last] = parent[last] or {}; parent = parent[last] end\n"
    "    last = tonumber(key) or key\n"
    "  end\n"
    "  parent[last] = value\n"
    "end\n"
    "do %s\nend return layer";

/* clang-format off */
static const char *const keys[] = {
    "api", "kind", "name", "description", "options.x", "board", "board.width", "board.height",
    "board.hidden", "board.ceiling", "pieces", "pieces.T", "pieces.T.shape", "pieces.I.shapes",
    "pieces.N.shape", "pieces.T.letter", "pieces.T.color", "pieces.T.spawn", "scale", "step",
    "spawn.place", "spawn.offset", "spawn.gravity", "spawn.turn", "spawn.hold", "deal", "preview",
    "actions.flip", "actions.sonic", "kicks", "kicks.all", "kicks.T", "kicks.I.0R", "turn", "spin",
    "vars", "vars.a", "rate", "order", "gravity", "lock.policy", "lock.delay", "lock.resets",
    "delays.entry", "delays.clear", "handling.das", "handling.arr", "handling.soft_drop",
    "handling.cut", "handling.guard", "handling.mutes.down", "soft_drop.wait", "clear", "settle",
    "credit", "score", "level", "top_out", "on.spawn", "on.lock", "on.clear", "on.tick", "style",
    "theme.outline", "countdown",
};
static const char *const values[] = {
    "true", "false", "0", "1", "2", "4", "8", "16", "64", "256", "-1", "0.5", "1000", "32767",
    "1000000", "2^31", "math.maxinteger", "math.mininteger", "1/0", "0/0", "1e-320", "''", "'T'",
    "'#'", "'\\0'", "'\\xff'", "'\\u{1F600}'", "('x'):rep(5000)", "'#ff00ff'", "'20G'", "'1/0G'",
    "'0G'", "'1e9G'", "'0ms'", "'0.001ms'", "'99999999s'", "'1/99999999999G'", "'above'", "'beat'",
    "{}", "{{}}", "{0,0}", "{-64,64}", "{32767,-32768}", "{{0,0},{64,-64}}", "{{0,0},nil,{1,1}}",
    "{'#'}", "{'.'}", "{'#......#'}", "{'#','#','#','#','#','#','#','#'}", "{{'#'},{'##','##'}}",
    "{'gravity','keys'}", "{'left','left'}", "{'T','I'}", "{shape={'#'}}", "layer", "_G", "print",
};
static const char *const wrappers[] = {
    "%s", "%s", "%s", "%s", "{%s}", "replace(%s)", "modify(function() return %s end)",
    "function() return %s end",
};
/* clang-format on */

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t limit, unsigned seed)
{
    Random random = {seed};
    char value[128];
    char line[256];
    snprintf(value, sizeof value, PICK(wrappers, &random), PICK(values, &random));
    size_t length = (size_t)sprintf(line, "set('%s', %s)\n", PICK(keys, &random), value);
    if (random_below(&random, 8) == 0 || size + length > limit)
        return LLVMFuzzerMutate(data, size, limit);

    /* Half of the time the new line takes the place of the last, which may be what is wrong. */
    if (size > 0 && random_below(&random, 2) && memchr(data, '\n', size - 1))
        for (size--; data[size - 1] != '\n';)
            size--;
    memcpy(data + size, line, length);
    return size + length;
}

static void play(const Ruleset *ruleset)
{
    static Monkey monkey;
    Fault fault;
    Game *game = ruleset_start(ruleset, &(Setup){0}, &fault);
    if (!game) {
        fuzz_check_fault(&fault);
        return;
    }
    monkey = (Monkey){.helped = true};
    for (int tick = 0; tick < 100 && game_running(game); tick++)
        if (!game_step(game, monkey.inputs, monkey_think(&monkey, game)))
            fuzz_check_fault(game->policy->fault);
    json_t *state = state_json(game);
    REQUIRE(state);
    json_decref(state);
    ruleset_end(game);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *body = fuzz_text(data, size);
    char *source = malloc(sizeof frame + size);
    int length = sprintf(source, frame, body);
    Fault fault;
    Ruleset *ruleset = ruleset_load(&(Recipe){.stack = fuzz_file(source, (size_t)length)}, &fault);
    if (ruleset)
        play(ruleset);
    else
        fuzz_check_fault(&fault);
    ruleset_free(ruleset);
    free(source);
    free(body);
    return 0;
}

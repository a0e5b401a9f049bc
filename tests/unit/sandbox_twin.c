/* The sandbox has its own pattern and table functions. On random arguments they must answer just as
 * Lua's do, and fail when those fail. */
#include "support/sandboxed.h"
#include "support/unit.h"

#include <lauxlib.h>
#include <lualib.h>

/* Both states run this, and get the same arguments from the same generator. */
#define PRELUDE                                                                                    \
    "local seed = 1\n"                                                                             \
    "local function below(n) seed = seed * 6364136223846793005 + 1 return (seed >> 33) % n end\n"  \
    "local function some(parts, most)\n"                                                           \
    "  local s = '' for _ = 1, below(most + 1) do s = s .. parts[below(#parts) + 1] end\n"         \
    "  return s\n"                                                                                 \
    "end\n"                                                                                        \
    "local function place() if below(3) > 0 then return below(14) - 5 end end\n"                   \
    "local function show(ok, ...)\n"                                                               \
    "  local s = tostring(ok)\n"                                                                   \
    "  for i = 1, ok and select('#', ...) or 0 do s = s .. '|' .. tostring((select(i, ...))) "     \
    "end\n"                                                                                        \
    "  return s .. '\\n'\n"                                                                        \
    "end\n"

static const char patterns[] = PRELUDE
    "local letters = {'a', 'a', 'b', 'B', '1', ' ', '(', ')', '-', ']', '^', '%', '\\0', '\\200'}\n"
    "local items = {'a', 'a', 'b', '.', '.', '%a', '%d', '%S', '%u', '%p', '%z', '%%', '%(', '%',\n"
    "  '[ab]', '[^a]', '[a-c1]', '[]a]', '[^]]', '[a-]', '[%d%]]', '[', ']', '*', '*', '+', '-',\n"
    "  '?', '(', ')', '(.)', '(a*)', '()', '^', '$', '%b()', '%baa', '%b', '%f[%w]', '%f[^a]',\n"
    "  '%f', '%1', '%2', '%0', '\\0'}\n"
    "local function all(...)\n"
    "  local s = '' for a, b in string.gmatch(...) do s = s .. show(true, a, b) end return s\n"
    "end\n"
    "return function()\n"
    "  local s, p, at = some(letters, 8), some(items, 5), place()\n"
    "  local template = some({'x', '%0', '%1', '%1', '%2', '%%', '%'}, 2)\n"
    "  return show(true, s, p, at, template) .. show(pcall(string.find, s, p, at))\n"
    "    .. show(pcall(string.find, s, p, at, true)) .. show(pcall(string.match, s, p, at))\n"
    "    .. show(pcall(all, s, p, at)) .. show(pcall(string.gsub, s, p, template, at))\n"
    "    .. show(pcall(string.gsub, s, p, {a = 1, b = false, B = {}, 'one'}))\n"
    "    .. show(pcall(string.gsub, s, p, function(a, b) return b or a == 'a' and 'A' end))\n"
    "end";

static const char tables[] = PRELUDE
    "local function try(name, ...)\n"
    "  local t = {} for i = 1, below(7) do t[i] = below(9) end\n"
    "  local function call(...) if name == 'move' then return table.move(...) == t end\n"
    "    return table[name](...) end\n"
    "  local s = name .. show(pcall(call, t, ...))\n"
    "  for i = -6, 24 do s = s .. (t[i] or '.') end\n"
    "  return s .. '\\n'\n"
    "end\n"
    "return function()\n"
    "  local a, b, c = place(), place(), place()\n"
    "  return try('insert', 7) .. try('insert', a, 7) .. try('insert') .. try('remove', a)\n"
    "    .. try('move', a, b, c) .. try('move', a, b, c, {}) .. try('unpack', a, b)\n"
    "    .. try('concat', ', ', a, b) .. try('sort')\n"
    "end";

static void assert_twins(const char *script, int rounds)
{
    lua_State *plain = luaL_newstate();
    luaL_openlibs(plain);
    assert_int_equal(luaL_dostring(plain, script), LUA_OK);

    Sandboxed box;
    sandboxed_open(&box);
    assert_true(sandboxed_run(&box, "@twin.lua", script));
    lua_State *L = sandbox_state(box.sandbox);

    for (int round = 0; round < rounds; round++) {
        lua_pushvalue(plain, 1);
        assert_int_equal(lua_pcall(plain, 0, 1, 0), LUA_OK);
        sandbox_refill(box.sandbox, BUDGET_TICK);
        lua_getfield(L, LUA_REGISTRYINDEX, "returned");
        assert_true(sandbox_call(box.sandbox, 0, 1, &box.fault));

        assert_string_equal(lua_tostring(L, -1), lua_tostring(plain, -1));
        assert_int_equal(lua_rawlen(L, -1), lua_rawlen(plain, -1));
        assert_memory_equal(lua_tostring(L, -1), lua_tostring(plain, -1), lua_rawlen(L, -1));
        lua_pop(L, 1);
        lua_pop(plain, 1);
    }
    sandboxed_close(&box);
    lua_close(plain);
}

static void patterns_match_as_in_lua(void **state)
{
    (void)state;
    assert_twins(patterns, 20000);
}

static void tables_change_as_in_lua(void **state)
{
    (void)state;
    assert_twins(tables, 3000);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(patterns_match_as_in_lua),
        cmocka_unit_test(tables_change_as_in_lua),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

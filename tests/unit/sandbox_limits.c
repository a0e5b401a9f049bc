/* Every kind of runaway ends, with a fault that names the script and the limit. */
#include "support/sandboxed.h"
#include "support/unit.h"

#include <stdlib.h>

/* Whether the steps or the clock run out first can depend on the machine. */
#define A_LIMIT "mod.lua:1: the script passed the "
#define MEMORY_LIMIT "mod.lua:1: the script passed the memory limit of 32 MB"
#define STRING_LIMIT "mod.lua:1: a string passed the size limit of 4 MB"
#define SPIN "function() while true do end end"

static void loops_end(void **state)
{
    (void)state;
    assert_faults("\nwhile true do end", "mod.lua:2: the script passed the work limit of 20 "
                                         "million steps in one tick; is there an endless loop?");
    assert_faults("::again:: goto again", A_LIMIT);
    assert_faults("local function f() return f() end f()", A_LIMIT);
}

static void no_handler_outlives_a_limit(void **state)
{
    (void)state;
    assert_faults("while true do pcall(" SPIN ") end", A_LIMIT);
    assert_faults("return pcall(" SPIN ")", A_LIMIT);
    assert_faults("xpcall(error, " SPIN ")", A_LIMIT);
    assert_faults("return pcall(function() local t = {} while true do t = {t} end end)",
                  MEMORY_LIMIT);
    assert_faults("local m = {} function m.__close() local a <close> = setmetatable({}, m) "
                  "local b <close> = setmetatable({}, m) while true do end end m.__close()",
                  A_LIMIT);
}

static void one_call_cannot_run_for_ever(void **state)
{
    (void)state;
    assert_faults("string.find(('a'):rep(40), ('a*'):rep(40) .. 'b')", A_LIMIT);
    assert_faults("string.find(('a'):rep(30000), ('a'):rep(15000) .. 'b', 1, true)", A_LIMIT);
    assert_faults("string.gsub(('('):rep(30000), '%b()', '')", A_LIMIT);
    assert_faults("string.rep('', 1 << 50)", A_LIMIT);
    assert_faults("table.move({}, 1, 1 << 50, 2)", A_LIMIT);
    assert_faults("table.unpack({}, 1, 1 << 50)", "too many results");
    assert_faults("string.format('', table.unpack({}, 1, 5000))", "limit of 1000 values");
}

static void a_huge_length_is_not_believed(void **state)
{
    (void)state;
#define HUGE_LIST "setmetatable({}, {__len = function() return 1 << 50 end, __index = type})"
    assert_faults("table.insert(" HUGE_LIST ", 1, 0)", A_LIMIT);
    assert_faults("table.remove(" HUGE_LIST ", 1)", A_LIMIT);
    assert_faults("table.sort(" HUGE_LIST ")", A_LIMIT);
    assert_faults("table.concat(" HUGE_LIST ")", STRING_LIMIT);
}

static void many_long_arguments_are_paid_for(void **state)
{
    (void)state;
#define WITH_ZEROS(call) "local s, t = ('0'):rep(2e6), {} for i = 1, 1000 do t[i] = s end " call
    assert_faults(WITH_ZEROS("math.max(table.unpack(t))"), A_LIMIT);
    assert_faults(WITH_ZEROS("string.char(table.unpack(t))"), A_LIMIT);
    assert_faults(WITH_ZEROS("utf8.char(table.unpack(t))"), A_LIMIT);
    assert_faults(WITH_ZEROS("string.format(('%d'):rep(1000), table.unpack(t))"), STRING_LIMIT);
}

static void long_strings_cannot_hide_work(void **state)
{
    (void)state;
    assert_faults("local s = ('x'):rep(1e6) while true do local t = s .. s end", "work limit");
    assert_faults("local a, b = ('\\0'):rep(1e6), ('\\0'):rep(1e6) repeat until a < b",
                  "mod.lua:1: the script passed the time limit");
}

static void memory_is_capped(void **state)
{
    (void)state;
    assert_faults("local t = {} while true do t[#t + 1] = 1 end", MEMORY_LIMIT);
    assert_faults("local t = {} while true do t[{}] = 1 end", MEMORY_LIMIT);
    assert_faults("local s = 'x' while true do s = s .. s end", STRING_LIMIT);
    assert_faults("string.rep('x', 1 << 40)", STRING_LIMIT);
    assert_faults("string.rep('', math.maxinteger, 'x')", STRING_LIMIT);
    assert_faults("local s = ('x'):rep(9999) s:gsub('.', s)", STRING_LIMIT);
#define TEN "s .. s .. s .. s .. s .. s .. s .. s .. s .. s .. "
    assert_faults("local s = ('x'):rep(4e6) return " TEN TEN TEN "s", STRING_LIMIT);
}

static void garbage_does_not_count_as_memory(void **state)
{
    (void)state;
    assert_prints("local kept = {} for i = 1, 200000 do kept[i] = {} end "
                  "for i = 1, 600000 do local dropped = {} end print(#kept)",
                  "200000");
}

static void recursion_ends(void **state)
{
    (void)state;
    const char *hint = "does a function call itself";
    assert_faults("local function f() return 1 + f() end f()", hint);
    assert_faults("local function f() return ('x'):gsub('.', f) end f()", hint);
    assert_faults("print(setmetatable({}, {__tostring = print}))", hint);
    assert_faults("return setmetatable({}, {__index = function(t) return t.x end}).x", hint);
}

static void dangerous_metamethods_are_refused_early_and_late(void **state)
{
    (void)state;
    assert_faults("setmetatable({}, {__gc = " SPIN "})", "scripts cannot use __gc");
    assert_faults("setmetatable({}, {__mode = 'k'})", "scripts cannot use __mode");
    assert_faults("local m = {} m.__call = m setmetatable(m, m)()", "__call must be a function");
    assert_faults("local m = {} m.__call = setmetatable(m, m) m()", "attempt to call a table");
    assert_prints("local m = {} local t = setmetatable({{}}, m) m.__mode = 'v' "
                  "for i = 1, 100000 do local garbage = {} end print(#t)",
                  "1");
}

static char *repeated(const char *first, const char *middle, int count)
{
    char *text = malloc(strlen(first) + strlen(middle) * (size_t)count + 1);
    assert_non_null(text);
    char *end = stpcpy(text, first);
    while (count--)
        end = stpcpy(end, middle);
    return text;
}

static void deep_nesting_does_not_compile(void **state)
{
    (void)state;
    char *text = repeated("return ", "{", 100000);
    assert_faults(text, "mod.lua: brackets or blocks are nested past the limit");
    free(text);
}

static void compiling_is_paid_for(void **state)
{
    (void)state;
    char *text = repeated("", "          ", 2100000);
    assert_faults(text, "mod.lua: the script passed the work limit");
    free(text);
}

static void a_loop_of_empty_hooks_ends_in_the_hook(void **state)
{
    (void)state;
    Sandboxed box;
    sandboxed_open(&box);
    assert_true(sandboxed_run(&box, "@mod.lua", "return function() end"));
    assert_true(sandboxed_run(&box, SANDBOX_ENGINE_CHUNK "dispatch",
                              "local hook = ... return function() for _ = 1, 9 do end hook() end"));
    sandbox_refill(box.sandbox, BUDGET_TICK);
    lua_State *L = sandbox_state(box.sandbox);
    do
        lua_getfield(L, LUA_REGISTRYINDEX, "returned");
    while (sandbox_call(box.sandbox, 0, 0, &box.fault));
    assert_contains(box.fault.message, A_LIMIT);

    assert_false(sandboxed_run(&box, "@other.lua", ""));
    assert_contains(box.fault.message, A_LIMIT);
    sandbox_refill(box.sandbox, BUDGET_TICK);
    assert_true(sandboxed_run(&box, "@other.lua", ""));
    sandboxed_close(&box);
}

static void a_flood_of_prints_is_cut_short(void **state)
{
    (void)state;
    Sandboxed box;
    sandboxed_open(&box);
    assert_true(sandboxed_run(&box, "@mod.lua", "for i = 1, 100000 do print() end"));
    assert_int_equal(box.line_count, 1025);
    assert_contains(box.printed, "the rest is left out");
    sandbox_refill(box.sandbox, BUDGET_TICK);
    assert_true(sandboxed_run(&box, "@mod.lua", "print(('x'):rep(5000))"));
    assert_int_equal(box.line_count, 1026);
    sandboxed_close(&box);
}

static void a_flood_fill_of_the_largest_board_fits_in_a_tick(void **state)
{
    (void)state;
    assert_prints("local seen, count\n"
                  "local function fill(x, y)\n"
                  "  if x < 0 or x > 63 or y < 0 or y > 319 or seen[y * 64 + x] then return end\n"
                  "  seen[y * 64 + x], count = true, count + 1\n"
                  "  fill(x + 1, y) fill(x - 1, y) fill(x, y + 1) fill(x, y - 1)\n"
                  "end\n"
                  "for _ = 1, 8 do seen, count = {}, 0 fill(0, 0) end print(count)",
                  "20480");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(loops_end),
        cmocka_unit_test(no_handler_outlives_a_limit),
        cmocka_unit_test(one_call_cannot_run_for_ever),
        cmocka_unit_test(a_huge_length_is_not_believed),
        cmocka_unit_test(many_long_arguments_are_paid_for),
        cmocka_unit_test(long_strings_cannot_hide_work),
        cmocka_unit_test(memory_is_capped),
        cmocka_unit_test(garbage_does_not_count_as_memory),
        cmocka_unit_test(recursion_ends),
        cmocka_unit_test(dangerous_metamethods_are_refused_early_and_late),
        cmocka_unit_test(deep_nesting_does_not_compile),
        cmocka_unit_test(compiling_is_paid_for),
        cmocka_unit_test(a_loop_of_empty_hooks_ends_in_the_hook),
        cmocka_unit_test(a_flood_of_prints_is_cut_short),
        cmocka_unit_test(a_flood_fill_of_the_largest_board_fits_in_a_tick),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* What scripts can reach, and that it does the same on every run. */
#include "support/sandboxed.h"
#include "support/scratch.h"
#include "support/unit.h"

#include <locale.h>
#include <stdio.h>
#include <stdlib.h>

#define KEYS_OF(table) "local o = {} for k in pairs(" table ") do o[#o + 1] = tostring(k) end "
#define PRINT_KEYS_OF(table) KEYS_OF(table) "print(table.concat(o, ' '))"

static void nothing_reaches_outside(void **state)
{
    (void)state;
    assert_prints(PRINT_KEYS_OF("string"),
                  "byte char find format gmatch gsub len lower match rep reverse sub upper");
    assert_prints("for _, name in ipairs {'io', 'os', 'load', 'loadfile', 'dofile', 'debug', "
                  "'package', 'coroutine', 'collectgarbage', 'warn', 'attempt'} do "
                  "assert(not pcall(function() return _ENV[name] end), name) end "
                  "print(('').dump, getmetatable(''), getmetatable(_G))",
                  "nil false false");
}

static void a_script_spoils_only_its_own_globals(void **state)
{
    (void)state;
    Sandboxed box;
    sandboxed_open(&box);
    assert_true(sandboxed_run(&box, "@a.lua", "string.upper, type, mine = nil, nil, 1"));
    const char *use = "print(string.upper('a'), ('b'):upper(), type(1), rawget(_G, 'mine'))";
    assert_true(sandboxed_run(&box, "@b.lua", use));
    assert_true(sandboxed_run(&box, SANDBOX_ENGINE_CHUNK "use", use));
    assert_string_equal(box.printed, "A B number nil\nA B number nil\n");
    sandboxed_close(&box);
}

static void the_metatables_of_the_engine_are_out_of_reach(void **state)
{
    (void)state;
    Sandboxed box;
    sandboxed_open(&box);
    assert_true(sandboxed_run(&box, SANDBOX_ENGINE_CHUNK "make", "return setmetatable({}, {})"));
    assert_false(sandboxed_run(&box, "@a.lua", "print(getmetatable(...)) setmetatable(..., {})"));
    assert_string_equal(box.printed, "false\n");
    assert_contains(box.fault.message, "protected metatable");
    sandboxed_close(&box);
}

static void classes_work(void **state)
{
    (void)state;
    assert_prints("local Base = {size = 4}\n"
                  "function Base:new() local o = setmetatable({}, self) self.__index = self "
                  "return o end\n"
                  "local Big = Base:new()\n"
                  "function Big.__add(a, b) return a.size + b.size end\n"
                  "function Big:__call(n) return n * self.size end\n"
                  "local big = Big:new()\n"
                  "print(big.size, big + big, big(3), getmetatable(big) == Big, big.other)\n"
                  "print(setmetatable(big, nil).size, setmetatable({}, {}).size)",
                  "4 8 12 true nil\nnil nil");
    assert_prints("local t = setmetatable({}, {__metatable = 'mine'}) "
                  "print(getmetatable(t), (pcall(setmetatable, t, nil)))",
                  "mine false");
}

static void globals_are_declared_at_the_top_level(void **state)
{
    (void)state;
    assert_prints("count = nil local function f() count = (count or 0) + 1 end f() f() "
                  "print(count) count = nil print(count)",
                  "2\nnil");
    assert_faults("local function f() fresh = 1 end f()",
                  "assignment to unknown name \"fresh\"; declare it with \"local\"");
}

static void keys_have_one_order(void **state)
{
    (void)state;
#define MIXED "{'x', 'y', T = 0, I = 0, I5 = 0, [-1] = 0, [0.5] = 0, [true] = 0, [false] = 0}"
    assert_prints(PRINT_KEYS_OF(MIXED), "-1 1 2 0.5 I I5 T false true");
    assert_prints("local o = {} for k in next, " MIXED " do o[#o + 1] = tostring(k) end "
                  "print(table.concat(o, ' '), next({}))",
                  "-1 1 2 0.5 I I5 T false true nil");
    assert_prints(
        "local t, last = {}, '' for i = 1, 500 do t['k' .. i * 7919 % 1000] = i end "
        "local n = 0 for k in pairs(t) do assert(k > last) last, n = k, n + 1 end print(n)",
        "500");
}

static void tables_as_keys_go_by_age(void **state)
{
    (void)state;
    assert_prints("local set, n = {}, 0\n"
                  "for i = 1, 3000 do set[i % 2 == 0 and {} or function() return i end] = i "
                  "local garbage = {{}, {}} end\n"
                  "for _, i in pairs(set) do n = n + 1 assert(i == n) end print(n)",
                  "3000");
    assert_faults("pairs {[print] = 1, [type] = 2}", "this table has no order");
}

static void keys_can_be_removed_during_a_loop(void **state)
{
    (void)state;
    assert_prints("local t = {a = 1, b = 2, c = 3} "
                  "for k, v in pairs(t) do t.a, t.b, t.c = nil, nil, 9 print(k, v) end",
                  "a 1\nc 9");
    assert_prints("local t = {a = 1, b = 2} for k in next, t do t[k] = nil print(k) end", "a\nb");
    assert_prints(PRINT_KEYS_OF("setmetatable({}, {__pairs = function() return ipairs {0} end})"),
                  "1");
}

static void sorting_is_stable(void **state)
{
    (void)state;
    assert_prints("for size = 0, 300, 13 do\n"
                  "  local t = {} for i = 1, size do t[i] = {key = math.random(5), i = i} end\n"
                  "  table.sort(t, function(a, b) return a.key < b.key end)\n"
                  "  for i = 2, size do local a, b = t[i - 1], t[i]\n"
                  "    assert(a.key < b.key or a.key == b.key and a.i < b.i) end\n"
                  "end\n"
                  "local t = {1, 2, 3, 4, 5} table.sort(t, function() return true end) "
                  "print(table.concat(t))",
                  "54321");
}

static void no_address_shows(void **state)
{
    (void)state;
    assert_prints("local t = {} print(t, print, tostring(t), ('%% %d %8s'):format(1, {}))",
                  "table: 1 function: 3 table: 1 % 1 table: 2");
    assert_faults("string.format('%10p', {})", "scripts cannot use %p");
}

static void random_numbers_come_from_the_chosen_generator(void **state)
{
    (void)state;
    Sandboxed box;
    sandboxed_open(&box);
    Random random = {0}; /* SplitMix64 then gives e220a8397b1dcdaf, 6e789e6aa1b965f4, 06c45d18... */
    sandbox_use_random(box.sandbox, &random);
    assert_true(sandboxed_run(&box, "@mod.lua",
                              "print(math.random(256), math.random(-16, -1), "
                              "('%.5f'):format(math.random()))"));
    assert_string_equal(box.printed, "176 -12 0.02643\n");
    random = (Random){0};
    assert_true(sandboxed_run(&box, "@mod.lua",
                              "local list = {} for i = 1, 16 do list[i] = -i end\n"
                              "print(table.unpack(math.sample(list, 2)))"));
    assert_contains(box.printed, "-16 -5\n");
    const char *shuffles[] = {"list = math.shuffled(list)",
                              "for i = 1, 9 do local j = math.random(i)\n"
                              "  list[i], list[j] = list[j], list[i] end"};
    for (int i = 0; i < 2; i++) {
        char text[300];
        snprintf(text, sizeof text,
                 "local list = {1, 2, 3, 4, 5, 6, 7, 8, 9} %s\n"
                 "print(%d, table.concat(list), math.random(99))",
                 shuffles[i], i);
        random = (Random){0};
        assert_true(sandboxed_run(&box, "@mod.lua", text));
    }
    assert_contains(box.printed, "0 675284319 30\n1 675284319 30\n");
    sandboxed_close(&box);
    assert_faults("math.sample({}, 1)", "the list is empty");
    assert_faults("math.sample({1}, 1 << 32)", "a count from 0 to 65535");
    assert_prints("print(#math.shuffled(setmetatable({}, { __index = { 1, 2, 3 } })))", "3");
    assert_prints("print(#math.shuffled { 1, 2, nil, 4 })", "2");
    assert_faults("math.shuffled(setmetatable({}, { __index = rawequal }))", "at most 65535");
    assert_faults("math.shuffled('IOT')", "table expected");
    assert_faults("math.random(0)", "interval is empty");
    assert_faults("math.randomseed(1)", "the game's seed decides");
}

static void printed_text_is_harmless(void **state)
{
    (void)state;
    assert_prints("print('\\27[2J\\0\\r\\u{9b}', 'a\\tb', '日本')", "?[2J??? a b 日本");
}

static void the_locale_changes_nothing(void **state)
{
    (void)state;
    setenv("LOCPATH", scratch_path("."), 1);
    if (system("localedef -i de_DE -f ISO-8859-1 \"$LOCPATH/de_DE\" 2>/dev/null") != 0)
        skip(); /* the system has no sources of locales */
    assert_non_null(setlocale(LC_ALL, "de_DE"));
    assert_prints("print(1.5, ('%g'):format(0.25), tonumber('1,5'), 'a' < 'B')",
                  "1.5 0.25 nil false");
    assert_string_equal(localeconv()->decimal_point, ",");
    setlocale(LC_ALL, "C");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nothing_reaches_outside),
        cmocka_unit_test(a_script_spoils_only_its_own_globals),
        cmocka_unit_test(the_metatables_of_the_engine_are_out_of_reach),
        cmocka_unit_test(classes_work),
        cmocka_unit_test(globals_are_declared_at_the_top_level),
        cmocka_unit_test(keys_have_one_order),
        cmocka_unit_test(tables_as_keys_go_by_age),
        cmocka_unit_test(keys_can_be_removed_during_a_loop),
        cmocka_unit_test(sorting_is_stable),
        cmocka_unit_test(no_address_shows),
        cmocka_unit_test(random_numbers_come_from_the_chosen_generator),
        cmocka_unit_test(printed_text_is_harmless),
        scratch_test(the_locale_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

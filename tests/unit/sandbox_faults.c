/* What a fault says, and where it points. */
#include "support/sandboxed.h"
#include "support/unit.h"

#define ENGINE SANDBOX_ENGINE_CHUNK
#define LONG_NAME "my rules/落ちもの/a folder with a long name/and another inside it/mod.lua"

/* Runs chunks in turn, each given as a name and a text, until the last fails. */
static Fault fault_of(const char *const *chunks)
{
    Sandboxed box;
    sandboxed_open(&box);
    for (; chunks[2]; chunks += 2)
        assert_true(sandboxed_run(&box, chunks[0], chunks[1]));
    assert_false(sandboxed_run(&box, chunks[0], chunks[1]));
    sandboxed_close(&box);
    return box.fault;
}

static void assert_fault(Fault fault, const char *message, const char *file, int line)
{
    assert_string_equal(fault.message, message);
    assert_string_equal(fault.file, file);
    assert_int_equal(fault.line, line);
}

#define FAULT_OF(...) fault_of((const char *[]){__VA_ARGS__, NULL})

static void a_long_file_name_stays_whole(void **state)
{
    (void)state;
    assert_fault(FAULT_OF("@" LONG_NAME, "\nerror('no')"), LONG_NAME ":2: no", LONG_NAME, 2);
    assert_fault(FAULT_OF("@" LONG_NAME, "\n\n)"), LONG_NAME ":3: unexpected symbol near ')'",
                 LONG_NAME, 3);
}

static void any_error_gets_a_place(void **state)
{
    (void)state;
    assert_faults("\nerror('bare', 0)", "mod.lua:2: bare");
    assert_faults("\nerror()", "mod.lua:2: an error was raised without a message");
    assert_faults("\nerror(setmetatable({}, {__index = error, __tostring = error}))",
                  "mod.lua:2: an error was raised with a table");
    assert_faults("local function f() error('yours', 2) end\n\nf()", "mod.lua:3: yours");
    assert_faults("error('\\27[31mred')", "mod.lua:1: ?[31mred");
}

static void an_error_in_the_engine_points_at_the_script(void **state)
{
    (void)state;
    assert_fault(FAULT_OF(ENGINE, "return function() error('no') end", "@a.lua", "\n(...)()"),
                 "a.lua:2: no", "a.lua", 2);
}

static void a_tail_call_does_not_hide_the_script(void **state)
{
    (void)state;
    assert_fault(
        FAULT_OF(ENGINE, "return framed(function() error('no') end)", "@a.lua", "\nreturn (...)()"),
        "a.lua:2: no", "a.lua", 2);
}

static void the_name_of_the_whole_stands_in_for_a_place(void **state)
{
    (void)state;
    Sandboxed box;
    sandboxed_open(&box);
    sandbox_name(box.sandbox, "tgm+big");
    assert_false(sandboxed_run(&box, ENGINE, "error('no', 0)"));
    assert_fault(box.fault, "tgm+big: no", "", 0);
    assert_false(sandboxed_run(&box, "@lib.lua", "string.rep('x', 1 << 30)"));
    assert_fault(box.fault, "lib.lua:1: a string passed the size limit of 4 MB (in tgm+big)",
                 "lib.lua", 1);
    sandboxed_close(&box);
}

static void an_error_in_a_library_names_the_caller_too(void **state)
{
    (void)state;
    assert_fault(FAULT_OF("@lib.lua", "return function() error('no') end", "@a.lua", "\n(...)()"),
                 "lib.lua:1: no (called from a.lua:2)", "lib.lua", 1);
}

static void only_the_engine_can_raise_a_finished_fault(void **state)
{
    (void)state;
#define FINISHED "{message = 'b.lua:7: no', file = 'b.lua', line = 7}"
    assert_fault(FAULT_OF(ENGINE, "error" FINISHED), "b.lua:7: no", "b.lua", 7);
    assert_faults("error" FINISHED, "mod.lua:1: b.lua:7: no");
    assert_faults("assert(false, " FINISHED ")", "mod.lua:1: b.lua:7: no");
    assert_faults("error('b.lua:7: no', 0)", "mod.lua:1: b.lua:7: no");
}

static void the_engine_can_catch_a_finished_fault(void **state)
{
    (void)state;
    assert_fault(FAULT_OF("@" LONG_NAME, "return function()\nerror('no') end", ENGINE,
                          "assert(select(2, attempt(math.abs, -3)) == 3) "
                          "local ok, fault = attempt(...) assert(ok == false) error(fault)"),
                 LONG_NAME ":2: no", LONG_NAME, 2);
}

static void scripts_can_catch_their_own_errors(void **state)
{
    (void)state;
    assert_prints("print(pcall(math.max, 1, 2)) print(select(2, pcall(error, {code = 7})).code) "
                  "print(xpcall(error, string.upper, 'no')) print(xpcall(math.abs, error, -1))",
                  "true 2\n7\nfalse NO\ntrue 1");
}

static void a_misspelt_name_gets_a_suggestion(void **state)
{
    (void)state;
    assert_faults("pirnt(1)", "mod.lua:1: unknown name \"pirnt\"; did you mean \"print\"?");
    assert_faults("return {hold = True}", "did you mean \"true\"?");
    assert_faults("local kicks = {} return kciks", "did you mean \"kicks\"?");
    assert_faults("(function(game) return gaem.score end)()", "did you mean \"game\"?");
    assert_faults("combo = 0; (function() cmobo = 1 end)()", "did you mean \"combo\"?");
    assert_faults("return {extends = guideline}", "text needs quotes");
    assert_faults("return os.time()", "scripts have no \"os\"");
}

static void a_stray_character_is_named(void **state)
{
    (void)state;
    assert_faults("return {\nname = “Mine” }", "mod.lua:2: a curly quote (“)");
    assert_faults("return { name = \"Mine” }\n", "mod.lua:1: a curly quote (”)");
    assert_faults("return { a = '“', --[=[ ’ ]] ]=]　b = 1 }", "a full-width space (U+3000)");
    assert_faults("-- it's “fine”\nreturn\u00a0{}", "mod.lua:2: a non-breaking space");
    assert_faults("return {\u200b}", "an invisible character (U+200B)");
    assert_faults("return { width ＝ 6 }", "a full-width \"＝\"; type an ordinary \"=\"");
    assert_faults("return { –1, 0 }", "a dash (–)");
    assert_faults("return { 凸 = {} }", "\"凸\" (U+51F8) is allowed only in quotes");
    assert_faults("\n\x1b[31mreturn {}", "mod.lua:2: a terminal's colour code");
    assert_faults("\x1b[31mreturn {}", "mod.lua:1: a terminal's colour code");
    assert_faults("return {}\x1a", "an invisible character (U+001A)");
    assert_faults("\x1bLua", "mod.lua: this is compiled Lua");
}

static void a_common_slip_gets_advice(void **state)
{
    (void)state;
    assert_faults("-- mine\n{ width = 6 }", "is \"return\" missing");
    assert_faults("return {\na = 1\nb = 2 }", "is a comma missing");
    assert_faults("return { delay = 500ms }", "a unit or a turn needs quotes");
    assert_faults("return { color = #00f0f0 }", "a colour needs quotes");
    assert_faults("return { \"width\": 6 }", "a key takes its value with =");
    assert_faults("return { \"0R\" = {} }", "needs brackets");
    assert_faults("return { kicks = [1, 2] }", "a list is written in { }");
    assert_faults("if 1 != 2 then end", "is written ~=");
    assert_faults("local n = 0 n += 1", "Lua has no +=");
    assert_faults("// mine", "a comment starts with --");
}

static void a_first_line_for_the_shell_is_skipped(void **state)
{
    (void)state;
    assert_faults("#!/usr/bin/env mino\nerror('here')", "mod.lua:2: here");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_long_file_name_stays_whole),
        cmocka_unit_test(any_error_gets_a_place),
        cmocka_unit_test(an_error_in_the_engine_points_at_the_script),
        cmocka_unit_test(a_tail_call_does_not_hide_the_script),
        cmocka_unit_test(the_name_of_the_whole_stands_in_for_a_place),
        cmocka_unit_test(an_error_in_a_library_names_the_caller_too),
        cmocka_unit_test(only_the_engine_can_raise_a_finished_fault),
        cmocka_unit_test(the_engine_can_catch_a_finished_fault),
        cmocka_unit_test(scripts_can_catch_their_own_errors),
        cmocka_unit_test(a_misspelt_name_gets_a_suggestion),
        cmocka_unit_test(a_stray_character_is_named),
        cmocka_unit_test(a_common_slip_gets_advice),
        cmocka_unit_test(a_first_line_for_the_shell_is_skipped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

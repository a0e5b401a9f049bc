#include "support/sandboxed.h"

#include "support/unit.h"

#include <stdio.h>

static void keep_line(void *owner, const char *line)
{
    Sandboxed *box = owner;
    size_t length = strlen(box->printed);
    snprintf(box->printed + length, sizeof box->printed - length, "%s\n", line);
    box->line_count++;
}

void sandboxed_open(Sandboxed *box)
{
    *box = (Sandboxed){.arena = arena_new()};
    box->sandbox = sandbox_open(box->arena, (SandboxHost){box, .print = keep_line});
    assert_non_null(box->sandbox);
}

void sandboxed_close(Sandboxed *box)
{
    sandbox_close(box->sandbox);
    arena_free(box->arena);
}

static int run_chunk(lua_State *L)
{
    const char *chunk_name = lua_touserdata(L, 1);
    sandbox_compile(L, chunk_name, lua_touserdata(L, 2));
    if (chunk_name[0] == '@') {
        sandbox_push_globals(L);
        lua_setupvalue(L, -2, 1);
    }
    lua_getfield(L, LUA_REGISTRYINDEX, "returned");
    lua_call(L, 1, 1);
    lua_setfield(L, LUA_REGISTRYINDEX, "returned");
    return 0;
}

bool sandboxed_run(Sandboxed *box, const char *chunk_name, const char *text)
{
    lua_State *L = sandbox_state(box->sandbox);
    lua_pushcfunction(L, run_chunk);
    lua_pushlightuserdata(L, (void *)chunk_name);
    lua_pushlightuserdata(L, (void *)text);
    bool ran = sandbox_call(box->sandbox, 2, 0, &box->fault);
    assert_int_equal(lua_gettop(L), 0);
    return ran;
}

static bool run_alone(Sandboxed *box, const char *script)
{
    sandboxed_open(box);
    sandbox_refill(box->sandbox, BUDGET_TICK);
    bool ran = sandboxed_run(box, "@mod.lua", script);
    sandboxed_close(box);
    return ran;
}

void assert_prints(const char *script, const char *expected)
{
    Sandboxed box;
    if (!run_alone(&box, script))
        fail_msg("%s", box.fault.message);
    assert_true(box.line_count > 0);
    box.printed[strlen(box.printed) - 1] = '\0';
    assert_string_equal(box.printed, expected);
}

void assert_faults(const char *script, const char *expected)
{
    Sandboxed box;
    if (run_alone(&box, script))
        fail_msg("no fault from: %.200s", script);
    if (!strstr(box.fault.message, expected))
        fail_msg("expected \"%s\" in \"%s\" from: %.200s", expected, box.fault.message, script);
    assert_string_equal(box.fault.file, "mod.lua");
}

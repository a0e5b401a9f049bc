/* Raising and catching errors, and turning one into a fault that names the script and the line. */
#include "script/sandbox/private.h"

#include "core/text.h"

#include <limits.h>
#include <stdio.h>
#include <string.h>

enum { LEVELS_MAX = 500, CALLERS_MAX = 3, KEPT_BYTES = 750 };

/* In the registry: the set of tables that scripts have raised, which are never finished faults. */
static const char raised_by_scripts;

static bool frame_at(lua_State *L, int level, lua_Debug *frame)
{
    return level < LEVELS_MAX && lua_getstack(L, level, frame) && lua_getinfo(L, "Sl", frame);
}

/* The level of the nearest frame of a script, from `level` outwards, or -1. */
static int find_script(lua_State *L, int level, lua_Debug *frame)
{
    for (; frame_at(L, level, frame); level++)
        if (frame->source[0] == '@')
            return level;
    return -1;
}

static int line_of(const lua_Debug *frame)
{
    return frame->currentline > 0 ? frame->currentline : 0;
}

bool sandbox_in_script(lua_State *L)
{
    lua_Debug frame;
    return find_script(L, 0, &frame) >= 0;
}

bool sandbox_in_last_layer(lua_State *L)
{
    lua_Debug frame;
    const char *name = sandbox_of(L)->name;
    if (!name || find_script(L, 0, &frame) < 0)
        return false;
    const char *last = strrchr(name, '+') ? strrchr(name, '+') + 1 : name;
    return strstr(sandbox_file(L, frame.source), last);
}

/* Adds where other files called the one at fault: the mistake is often theirs. */
static void blame_frame(lua_State *L, Fault *fault, int level, const lua_Debug *culprit,
                        const char *why)
{
    char callers[2048] = "";
    const char *last = culprit->source;
    lua_Debug frame;
    int count = 0;
    if (strcmp(why, "C stack overflow") == 0 || strcmp(why, "stack overflow") == 0)
        why = TOO_DEEP;
    while (count < CALLERS_MAX && (level = find_script(L, level + 1, &frame)) >= 0) {
        if (strcmp(frame.source, last) == 0)
            continue;
        size_t length = strlen(callers);
        snprintf(callers + length, sizeof callers - length, "%s from %s:%d",
                 count++ ? "," : " (called", sandbox_file(L, frame.source), line_of(&frame));
        last = frame.source;
    }
    size_t length = strlen(why); /* the cause of a long one is as likely to be at its end */
    bool cut = length > 2 * KEPT_BYTES;
    fault_at(fault, sandbox_file(L, culprit->source), line_of(culprit), "%.*s%s%s%s%s",
             cut ? KEPT_BYTES : (int)length, why, cut ? " ... " : "",
             cut ? why + length - KEPT_BYTES : "", callers, count ? ")" : "");
}

void sandbox_blame(lua_State *L, Fault *fault, const char *why)
{
    const Sandbox *sandbox = sandbox_of(L);
    lua_Debug frame;
    int level = find_script(L, 0, &frame);
    if (sandbox->compiling)
        fault_at(fault, sandbox->compiling, 0, "%s", why);
    else if (level >= 0)
        blame_frame(L, fault, level, &frame, why);
    else if (sandbox->name)
        fault_set(fault, "%s: %s", sandbox->name, why);
    else
        fault_set(fault, "%s", why);
}

/* What follows the "file:line: " that Lua writes for this frame, or NULL. */
static const char *after_place(const char *message, const lua_Debug *frame)
{
    char place[LUA_IDSIZE + 16];
    int length = snprintf(place, sizeof place, "%s:%d: ", frame->short_src, frame->currentline);
    return strncmp(message, place, (size_t)length) == 0 ? message + length : NULL;
}

/* An error that is caught and raised again gains a place each time. Each is worth saying once. */
static const char *skip_repeats(const char *why, const lua_Debug *frame)
{
    for (const char *rest; (rest = after_place(why, frame));)
        why = rest;
    return why;
}

/* Lua shortens the file's name in a message, so the place is found again on the call stack. */
static void blame_message(lua_State *L, Fault *fault, const char *message)
{
    lua_Debug frame;
    for (int level = 0; frame_at(L, level, &frame); level++) {
        const char *why = after_place(message, &frame);
        if (!why)
            continue;
        why = skip_repeats(why, &frame);
        int script = find_script(L, level, &frame);
        if (script >= 0)
            blame_frame(L, fault, script, &frame, why);
        else
            sandbox_blame(L, fault, sandbox_in_script(L) ? why : message);
        return;
    }
    sandbox_blame(L, fault, message);
}

static int push_raw_field(lua_State *L, const char *key)
{
    lua_pushstring(L, key);
    return lua_rawget(L, 1);
}

static bool was_raised_by_script(lua_State *L)
{
    lua_rawgetp(L, LUA_REGISTRYINDEX, &raised_by_scripts);
    lua_pushvalue(L, 1);
    return lua_rawget(L, -2) != LUA_TNIL;
}

static void read_error_table(lua_State *L, Fault *fault)
{
    if (push_raw_field(L, "message") != LUA_TSTRING) {
        sandbox_blame(L, fault, "an error was raised with a table in place of a message");
        return;
    }
    const char *message = lua_tostring(L, -1);
    if (was_raised_by_script(L)) {
        sandbox_blame(L, fault, message);
        return;
    }
    fault_set(fault, "%s", message);
    const char *file = push_raw_field(L, "file") == LUA_TSTRING ? lua_tostring(L, -1) : "";
    text_copy(fault->file, sizeof fault->file, file);
    push_raw_field(L, "line");
    lua_Integer line = lua_tointeger(L, -1);
    fault->line = line > 0 && line <= INT_MAX ? (int)line : 0;
}

static void read_error(lua_State *L, Fault *fault)
{
    if (lua_istable(L, 1))
        read_error_table(L, fault);
    else if (lua_isstring(L, 1))
        blame_message(L, fault, lua_tostring(L, 1));
    else
        sandbox_blame(L, fault, "an error was raised without a message");
}

int sandbox_handle_error(lua_State *L)
{
    Sandbox *sandbox = sandbox_of(L);
    if (!sandbox->reached)
        read_error(L, sandbox->fault);
    lua_settop(L, 1);
    return 1;
}

int sandbox_raise(lua_State *L, const Fault *fault)
{
    sandbox_push_fault(L, fault);
    return lua_error(L);
}

void sandbox_push_fault(lua_State *L, const Fault *fault)
{
    lua_createtable(L, 0, 3);
    lua_pushstring(L, fault->message);
    lua_setfield(L, -2, "message");
    if (fault->file[0]) {
        lua_pushstring(L, fault->file);
        lua_setfield(L, -2, "file");
    }
    if (fault->line) {
        lua_pushinteger(L, fault->line);
        lua_setfield(L, -2, "line");
    }
}

/* Calls the function at index 2 with all above it. Leaves the error at 2, or the results. */
static bool call_protected(lua_State *L, int handler)
{
    enum { THROW_STEPS = 50 };
    int status = lua_pcall(L, lua_gettop(L) - 2, LUA_MULTRET, handler);
    if (sandbox_stopped(sandbox_of(L), status)) {
        lua_settop(L, 0);
        sandbox_raise_verdict(L);
    }
    luaL_checkstack(L, 2, NULL);
    if (status != LUA_OK)
        sandbox_charge(L, THROW_STEPS);
    return status == LUA_OK;
}

static int answer(lua_State *L, bool succeeded)
{
    lua_pushboolean(L, succeeded);
    lua_replace(L, 1);
    return lua_gettop(L);
}

static int safe_pcall(lua_State *L)
{
    luaL_checkany(L, 1);
    lua_pushnil(L);
    lua_insert(L, 1);
    return answer(L, call_protected(L, 0));
}

/* The handler runs after the stack has unwound, as ordinary code under the limits. */
static int safe_xpcall(lua_State *L)
{
    luaL_checktype(L, 2, LUA_TFUNCTION);
    lua_pushvalue(L, 1);
    lua_copy(L, 2, 1);
    lua_replace(L, 2);
    if (call_protected(L, 0))
        return answer(L, true);
    lua_pushvalue(L, 1);
    lua_insert(L, 2);
    call_protected(L, 0);
    lua_settop(L, 2);
    return answer(L, false);
}

static int finish_fault(lua_State *L)
{
    if (!sandbox_of(L)->reached) {
        Fault fault;
        read_error(L, &fault);
        sandbox_push_fault(L, &fault);
    }
    return 1;
}

static int attempt(lua_State *L)
{
    luaL_checkany(L, 1);
    lua_pushcfunction(L, finish_fault);
    lua_insert(L, 1);
    return answer(L, call_protected(L, 1));
}

/* A tail call drops the caller's frame only if it goes to a Lua function. */
static int call_framed(lua_State *L)
{
    lua_pushvalue(L, lua_upvalueindex(1));
    lua_insert(L, 1);
    lua_call(L, lua_gettop(L) - 1, LUA_MULTRET);
    return lua_gettop(L);
}

static int framed(lua_State *L)
{
    lua_settop(L, 1);
    lua_pushcclosure(L, call_framed, 1);
    return 1;
}

void sandbox_open_errors(lua_State *L)
{
    static const luaL_Reg functions[] = {{"pcall", safe_pcall},
                                         {"xpcall", safe_xpcall},
                                         {"attempt", attempt},
                                         {"framed", framed},
                                         {0}};
    luaL_setfuncs(L, functions, 0);
    sandbox_new_weak_table(L, &raised_by_scripts);
}

static void note_raised(lua_State *L, int index)
{
    if (!lua_istable(L, index))
        return;
    lua_rawgetp(L, LUA_REGISTRYINDEX, &raised_by_scripts);
    lua_pushvalue(L, index);
    lua_pushboolean(L, true);
    lua_rawset(L, -3);
    lua_pop(L, 1);
}

static int script_error(lua_State *L)
{
    note_raised(L, 1);
    return sandbox_original(L);
}

static int script_assert(lua_State *L)
{
    if (!lua_toboolean(L, 1))
        note_raised(L, 2);
    return sandbox_original(L);
}

void sandbox_open_script_errors(lua_State *L)
{
    static const luaL_Reg wrappers[] = {{"error", script_error}, {"assert", script_assert}, {0}};
    sandbox_wrap(L, wrappers);
}

/* The globals of one script file. They start empty: a standard name is fetched when first read, and
 * a library is copied then, so a file pays only for what it uses and can spoil only its own. */
#include "script/sandbox/private.h"

#include "core/text.h"

#include <string.h>

enum { GLOBALS = 1, NAME, VALUE, SUGGESTION_STEPS = 200 };

#define STANDARD lua_upvalueindex(1)
#define DECLARED lua_upvalueindex(2) /* the names that the file has set, if only to nil */

static const char standard_key;

static const char *why_missing(const char *name)
{
    static const char *const missing[][2] = {
        {"collectgarbage", "memory is managed for them"},
        {"coroutine", "keep state in locals, and wait with game:after"},
        {"debug", "use print"},
        {"dofile", "use require"},
        {"io", "they cannot read or write files; use print"},
        {"load", "they cannot compile text; use require"},
        {"loadfile", "use require"},
        {"loadstring", "they cannot compile text; use require"},
        {"os", "they cannot reach the system or its clock"},
        {"package", "use require"},
        {"unpack", "use table.unpack"},
        {"warn", "use print"},
    };
    for (size_t i = 0; i < sizeof missing / sizeof *missing; i++)
        if (strcmp(name, missing[i][0]) == 0)
            return missing[i][1];
    return NULL;
}

typedef struct {
    const char *wanted;
    const char *best; /* or NULL */
    size_t distance;  /* the best one's, or the most allowed */
} Suggestion;

static void consider(lua_State *L, Suggestion *suggestion, const char *name)
{
    sandbox_charge(L, SUGGESTION_STEPS);
    size_t found = text_distance(suggestion->wanted, name);
    bool wins_tie = !suggestion->best || strcmp(name, suggestion->best) < 0;
    if (strcmp(name, suggestion->wanted) != 0 &&
        (found < suggestion->distance || (found == suggestion->distance && wins_tie))) {
        suggestion->best = name;
        suggestion->distance = found;
    }
}

static void consider_keys(lua_State *L, Suggestion *suggestion, int table)
{
    for (lua_pushnil(L); lua_next(L, table); lua_pop(L, 1))
        if (lua_type(L, -2) == LUA_TSTRING)
            consider(L, suggestion, lua_tostring(L, -2));
}

/* A misspelt local looks like a global. */
static void consider_variables(lua_State *L, Suggestion *suggestion)
{
    lua_Debug frame;
    const char *name;
    if (!lua_getstack(L, 1, &frame) || !lua_getinfo(L, "Sf", &frame) || frame.source[0] != '@')
        return;
    for (int i = 1; (name = lua_getupvalue(L, -1, i)); i++, lua_pop(L, 1))
        consider(L, suggestion, name);
    for (int i = 1; (name = lua_getlocal(L, &frame, i)); i++, lua_pop(L, 1))
        if (name[0] != '(')
            consider(L, suggestion, name);
}

/* Pushes a question, or the advice if no name is close. */
static const char *suggest(lua_State *L, const char *name, const char *advice)
{
    static const char *const values[] = {"true", "false", "nil"};
    Suggestion suggestion = {name, NULL, strlen(name) > 5 ? 2 : strlen(name) > 2};
    for (size_t i = 0; i < sizeof values / sizeof *values; i++)
        consider(L, &suggestion, values[i]);
    consider_keys(L, &suggestion, STANDARD);
    consider_keys(L, &suggestion, DECLARED);
    consider_keys(L, &suggestion, GLOBALS);
    consider_variables(L, &suggestion);
    return suggestion.best ? lua_pushfstring(L, "did you mean \"%s\"?", suggestion.best) : advice;
}

static bool push_entry(lua_State *L, int table)
{
    lua_pushvalue(L, NAME);
    return lua_rawget(L, table) != LUA_TNIL;
}

static void set_entry(lua_State *L, int table, int value)
{
    lua_pushvalue(L, NAME);
    lua_pushvalue(L, value);
    lua_rawset(L, table);
}

static void replace_with_copy(lua_State *L)
{
    enum { LIBRARY_SIZE = 32 };
    lua_createtable(L, 0, LIBRARY_SIZE);
    for (lua_pushnil(L); lua_next(L, -3);) {
        lua_pushvalue(L, -2);
        lua_insert(L, -2);
        lua_rawset(L, -4);
    }
    lua_remove(L, -2);
}

static int read_global(lua_State *L)
{
    if (lua_type(L, NAME) != LUA_TSTRING || push_entry(L, DECLARED))
        return 0;
    const char *name = lua_tostring(L, NAME);
    if (strcmp(name, "_G") == 0) {
        lua_pushvalue(L, GLOBALS);
        return 1;
    }
    if (push_entry(L, STANDARD)) {
        if (lua_istable(L, -1))
            replace_with_copy(L);
        set_entry(L, GLOBALS, lua_gettop(L));
        return 1;
    }
    if (why_missing(name))
        return luaL_error(L, "scripts have no \"%s\": %s", name, why_missing(name));
    return luaL_error(L, "unknown name \"%s\"; %s", name,
                      suggest(L, name, "text needs quotes, and a variable must be set before use"));
}

static bool at_top_level(lua_State *L)
{
    lua_Debug frame;
    return lua_getstack(L, 1, &frame) && lua_getinfo(L, "S", &frame) &&
           strcmp(frame.what, "main") == 0;
}

static int write_global(lua_State *L)
{
    if (lua_type(L, NAME) == LUA_TSTRING) {
        const char *name = lua_tostring(L, NAME);
        if (!push_entry(L, DECLARED) && !push_entry(L, STANDARD) && !at_top_level(L))
            return luaL_error(L, "assignment to unknown name \"%s\"; %s", name,
                              suggest(L, name, "declare it with \"local\""));
        set_entry(L, DECLARED, NAME);
    }
    set_entry(L, GLOBALS, VALUE);
    return 0;
}

void sandbox_keep_globals(lua_State *L)
{
    lua_rawsetp(L, LUA_REGISTRYINDEX, &standard_key);
}

void sandbox_push_globals(lua_State *L)
{
    static const luaL_Reg methods[] = {{"__index", read_global}, {"__newindex", write_global}, {0}};
    lua_createtable(L, 0, 8);
    lua_createtable(L, 0, 3);
    lua_rawgetp(L, LUA_REGISTRYINDEX, &standard_key);
    lua_newtable(L);
    luaL_setfuncs(L, methods, 2);
    lua_pushboolean(L, false);
    lua_setfield(L, -2, "__metatable");
    lua_setmetatable(L, -2);
}

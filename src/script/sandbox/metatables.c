/* Scripts' `setmetatable` and `getmetatable`.
 *
 * Some metamethods cannot be allowed: __gc and __mode show when garbage is collected, and Lua
 * follows a __call that is not a function round and round without running an instruction. A script
 * could add them to its table at any time, so Lua never gets that table but a checked copy of its
 * metamethods: its shadow. Any other metatable is the engine's, and is out of scripts' reach. */
#include "script/sandbox/private.h"

#include <string.h>

enum { OBJECT = 1, KEY_STEPS = 4 };

static const char shadows;  /* in the registry: the shadow of each table */
static const char original; /* in a shadow: the script's table */

static int field_type(lua_State *L, int table, const char *name)
{
    lua_pushstring(L, name);
    int type = lua_rawget(L, table);
    lua_pop(L, 1);
    return type;
}

static void check_metamethods(lua_State *L, int table)
{
    const char *refused = field_type(L, table, "__gc") != LUA_TNIL     ? "__gc"
                          : field_type(L, table, "__mode") != LUA_TNIL ? "__mode"
                                                                       : NULL;
    if (refused)
        luaL_error(L, "scripts cannot use %s: garbage is collected at no fixed time", refused);
    int call = field_type(L, table, "__call");
    if (call != LUA_TNIL && call != LUA_TFUNCTION)
        luaL_error(L, "__call must be a function");
}

/* Copies the metamethods of `from` into `to`, or with `erase` takes them out of it. */
static void transfer(lua_State *L, int from, int to, bool erase)
{
    size_t count = 0;
    for (lua_pushnil(L); lua_next(L, from); lua_pop(L, 1), count++) {
        if (lua_type(L, -2) != LUA_TSTRING || strncmp(lua_tostring(L, -2), "__", 2) != 0)
            continue;
        lua_pushvalue(L, -2);
        if (erase)
            lua_pushnil(L);
        else
            lua_pushvalue(L, -2);
        lua_rawset(L, to);
    }
    sandbox_charge(L, count * KEY_STEPS);
}

static int late_index(lua_State *L);

static void update_shadow(lua_State *L, int table, int shadow)
{
    check_metamethods(L, table);
    transfer(L, shadow, shadow, true);
    transfer(L, table, shadow, false);
    if (field_type(L, shadow, "__index") == LUA_TNIL) {
        lua_pushcfunction(L, late_index);
        lua_setfield(L, shadow, "__index");
    }
}

/* Classes often say `setmetatable(object, self)` first, and `self.__index = self` after. */
static int late_index(lua_State *L)
{
    enum { KEY = 2, SHADOW, TABLE };
    if (!lua_getmetatable(L, OBJECT) || lua_rawgetp(L, SHADOW, &original) == LUA_TNIL ||
        field_type(L, TABLE, "__index") == LUA_TNIL)
        return 0;
    update_shadow(L, TABLE, SHADOW);
    lua_pushvalue(L, KEY);
    lua_gettable(L, OBJECT);
    return 1;
}

static void push_shadow(lua_State *L, int table)
{
    lua_rawgetp(L, LUA_REGISTRYINDEX, &shadows);
    lua_pushvalue(L, table);
    if (lua_rawget(L, -2) == LUA_TNIL) {
        lua_pop(L, 1);
        lua_createtable(L, 0, 2);
        lua_pushvalue(L, table);
        lua_rawsetp(L, -2, &original);
        lua_pushvalue(L, table);
        lua_pushvalue(L, -2);
        lua_rawset(L, -4);
    }
    update_shadow(L, table, lua_gettop(L));
}

/* Pushes what a script may know of the object's metatable, and says if it may replace it. */
static bool push_visible(lua_State *L)
{
    if (!lua_getmetatable(L, OBJECT)) {
        lua_pushnil(L);
        return true;
    }
    if (luaL_getmetafield(L, OBJECT, "__metatable") != LUA_TNIL)
        return false;
    if (lua_rawgetp(L, -1, &original) != LUA_TNIL)
        return true;
    lua_pushboolean(L, false);
    return false;
}

static int get_metatable(lua_State *L)
{
    luaL_checkany(L, OBJECT);
    push_visible(L);
    return 1;
}

static int set_metatable(lua_State *L)
{
    enum { TABLE = 2 };
    luaL_checktype(L, OBJECT, LUA_TTABLE);
    luaL_argexpected(L, lua_isnil(L, TABLE) || lua_istable(L, TABLE), TABLE, "nil or table");
    if (!push_visible(L))
        return luaL_error(L, "cannot change a protected metatable");
    lua_settop(L, TABLE);
    if (lua_istable(L, TABLE))
        push_shadow(L, TABLE);
    lua_setmetatable(L, OBJECT);
    lua_settop(L, OBJECT);
    return 1;
}

void sandbox_open_script_metatables(lua_State *L)
{
    static const luaL_Reg functions[] = {
        {"getmetatable", get_metatable}, {"setmetatable", set_metatable}, {0}};
    luaL_setfuncs(L, functions, 0);
    sandbox_new_weak_table(L, &shadows);
}

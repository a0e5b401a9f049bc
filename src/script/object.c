/* What `game`, its timer and pieces have in common: named members, and errors for all others. */
#include "script/binding.h"

/* In the table of members, a field is a pointer to its name in the class's list. */
static int field_at(lua_State *L, const Class *class, int index)
{
    return (int)((const char *const *)lua_touserdata(L, index) - class->fields);
}

static int no_member(lua_State *L, const Class *class)
{
    script_push_module(L, "suggest");
    lua_pushvalue(L, 2);
    lua_pushvalue(L, lua_upvalueindex(2));
    lua_call(L, 2, 1);
    const char *hint = lua_tostring(L, -1);
    const char *name = lua_isstring(L, 2) ? lua_tostring(L, 2) : luaL_typename(L, 2);
    return luaL_error(L, "%s has no \"%s\"%s", class->name, name, hint);
}

static int get_member(lua_State *L)
{
    const Class *class = lua_touserdata(L, lua_upvalueindex(1));
    lua_pushvalue(L, 2);
    int type = lua_rawget(L, lua_upvalueindex(2));
    if (type == LUA_TNIL)
        return no_member(L, class);
    if (type == LUA_TLIGHTUSERDATA)
        class->get(L, field_at(L, class, -1));
    return 1;
}

static int set_member(lua_State *L)
{
    const Class *class = lua_touserdata(L, lua_upvalueindex(1));
    lua_pushvalue(L, 2);
    int type = lua_rawget(L, lua_upvalueindex(2));
    if (type == LUA_TNIL)
        return no_member(L, class);
    if (type != LUA_TLIGHTUSERDATA || !class->set(L, field_at(L, class, -1)))
        return luaL_error(L, "%s.%s cannot be set", class->name, lua_tostring(L, 2));
    return 0;
}

void object_define(lua_State *L, const Class *class)
{
    lua_createtable(L, 0, 32);
    luaL_setfuncs(L, class->methods, 0);
    for (const char *const *field = class->fields; *field; field++) {
        lua_pushlightuserdata(L, (void *)field);
        lua_setfield(L, -2, *field);
    }

    luaL_newmetatable(L, class->name);
    lua_pushlightuserdata(L, (void *)class);
    lua_pushvalue(L, -3);
    luaL_setfuncs(L, (luaL_Reg[]){{"__index", get_member}, {"__newindex", set_member}, {0}}, 2);
    lua_pushboolean(L, false);
    lua_setfield(L, -2, "__metatable");
    lua_pop(L, 1);
    lua_setfield(L, -2, class->name);
}

void *object_new(lua_State *L, const Class *class, size_t size)
{
    void *object = lua_newuserdatauv(L, size, 0);
    luaL_setmetatable(L, class->name);
    return object;
}

Game *object_game(lua_State *L)
{
    return script_of(L)->game;
}

Game *object_edit(lua_State *L)
{
    const Script *script = script_of(L);
    if (script->hook == HOOK_TURN || script->hook == HOOK_SPIN || script->hook == HOOK_STYLE)
        luaL_error(L, "%s must be pure: it cannot change the game", hook_names[script->hook]);
    return script->game;
}

lua_Integer object_integer(lua_State *L, int index, const char *what, lua_Integer min,
                           lua_Integer max)
{
    int whole = 0;
    int type = lua_type(L, index);
    lua_Integer value = type == LUA_TNUMBER ? lua_tointegerx(L, index, &whole) : 0;
    if (!whole || value < min || value > max)
        luaL_error(L, "%s must be a whole number from %I to %I, not %s", what, min, max,
                   type == LUA_TNUMBER ? lua_tostring(L, index) : lua_typename(L, type));
    return value;
}

int object_kind(lua_State *L, int index)
{
    size_t length = 0;
    if (lua_type(L, index) != LUA_TSTRING)
        luaL_error(L, "a piece's name must be a string, not %s", luaL_typename(L, index));
    const char *name = lua_tolstring(L, index, &length);
    int kind = rules_find(object_game(L)->rules, name, length);
    if (kind < 0)
        luaL_error(L, "these rules have no piece \"%s\"", name);
    return kind;
}

void object_push_kind(lua_State *L, int kind)
{
    if (kind == NO_KIND || kind == GARBAGE)
        lua_pushnil(L);
    else
        lua_pushstring(L, object_game(L)->rules->kinds[kind].name);
}

/* What `game`, its timer and pieces have in common: named members, and errors for all others. */
#include "script/binding.h"

#include <string.h>

/* The upvalues of __index and __newindex. FIELDS has their places in the class's list, by name. */
#define CLASS lua_upvalueindex(1)
#define FIELDS lua_upvalueindex(2)
#define MEMBERS lua_upvalueindex(3)

/* Pushes what the table has under the key of the access, and returns its type. */
static int look_in(lua_State *L, int table)
{
    lua_pushvalue(L, 2);
    return lua_rawget(L, table);
}

static int no_member(lua_State *L, const Class *class)
{
    script_push_module(L, "suggest");
    lua_pushvalue(L, 2);
    lua_pushvalue(L, FIELDS);
    lua_pushvalue(L, MEMBERS);
    lua_call(L, 3, 1);
    const char *hint = lua_tostring(L, -1);
    const char *name = lua_isstring(L, 2) ? lua_tostring(L, 2) : luaL_typename(L, 2);
    return luaL_error(L, "%s has no \"%s\"%s", class->name, name, hint);
}

static int get_member(lua_State *L)
{
    const Class *class = lua_touserdata(L, CLASS);
    if (look_in(L, FIELDS) == LUA_TNUMBER)
        class->get(L, (int)lua_tointeger(L, -1));
    else if (look_in(L, MEMBERS) == LUA_TNIL)
        return no_member(L, class);
    return 1;
}

static int set_member(lua_State *L)
{
    const Class *class = lua_touserdata(L, CLASS);
    if (look_in(L, FIELDS) == LUA_TNUMBER) {
        if (class->set(L, (int)lua_tointeger(L, -1)))
            return 0;
    } else if (look_in(L, MEMBERS) == LUA_TNIL) {
        return no_member(L, class);
    }
    return luaL_error(L, "%s.%s cannot be set", class->name, lua_tostring(L, 2));
}

/* The one object of a class needs no `self`, so Lua finds its members in their table without a
 * call, and only the fields go on to get_member. The stack has the members and the metatable. */
static void index_by_table(lua_State *L)
{
    lua_createtable(L, 0, 1);
    lua_getfield(L, -2, "__index");
    lua_setfield(L, -2, "__index");
    lua_setmetatable(L, -3);
    lua_pushvalue(L, -2);
    lua_setfield(L, -2, "__index");
}

void object_define(lua_State *L, const Class *class)
{
    lua_createtable(L, 0, 32);
    if (class->methods)
        luaL_setfuncs(L, class->methods, 0);

    luaL_newmetatable(L, class->name);
    lua_pushlightuserdata(L, (void *)class);
    lua_createtable(L, 0, 16);
    int end =
        class->later && script_of(L)->ruleset->rules.edition == EDITION_FIRST ? class->later : -1;
    for (int field = 0; class->fields[field] && field != end; field++) {
        lua_pushinteger(L, field);
        lua_setfield(L, -2, class->fields[field]);
    }
    lua_pushvalue(L, -4);
    luaL_setfuncs(
        L,
        (luaL_Reg[]){
            {"__index", get_member}, {"__newindex", set_member}, {"__metatable", NULL}, {0}},
        3);
    if (class->single)
        index_by_table(L);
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

Game *object_read(lua_State *L, ReadType type)
{
    game_touch(object_game(L), type, PART_OTHER);
    return object_game(L);
}

Game *object_edit(lua_State *L, Part part)
{
    const Script *script = script_of(L);
    const HookInfo *hook = &hook_infos[script->hook];
    if (hook->pure)
        luaL_error(L, "%s must be pure: it cannot change the game", hook->name);
    game_touch(script->game, READ_NONE, part);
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

const char *object_text(lua_State *L, int index, const char *what)
{
    if (!lua_isstring(L, index))
        luaL_error(L, "%s must be a string, not %s", what, luaL_typename(L, index));
    return lua_tostring(L, index);
}

int object_choice(lua_State *L, int index, const char *what, const char *const *names)
{
    const char *name = object_text(L, index, what);
    for (int i = 0; names[i]; i++)
        if (strcmp(names[i], name) == 0)
            return i;
    lua_pushfstring(L, "%s: \"%s\" is not one of %s", what, name, *names);
    while (*++names)
        lua_pushfstring(L, "%s, %s", lua_tostring(L, -1), *names);
    return luaL_error(L, "%s", lua_tostring(L, -1));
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

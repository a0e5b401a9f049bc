/* What `game`, its timer and pieces have in common: named members, and errors for all others. */
#include "script/binding.h"

#include <string.h>

/* The upvalues of __index and __newindex. FIELDS is the set of the fields' names. */
#define DIRECTORY lua_upvalueindex(1)
#define FIELDS lua_upvalueindex(2)
#define MEMBERS lua_upvalueindex(3)

enum { PLACES = 64, NO_FIELD = -1 };

/* Lua has one copy of each short string, so a field is found by the address of its name. */
typedef struct {
    const Class *class;
    const void *names[PLACES]; /* a hash table, less than half full */
    uint8_t fields[PLACES];
} Directory;

static size_t place_of(const Directory *directory, const void *name)
{
    size_t place = (uintptr_t)name / 8 % PLACES;
    while (directory->names[place] != name && directory->names[place])
        place = (place + 1) % PLACES;
    return place;
}

/* The one that the key of the access names. */
static int find_field(lua_State *L, const Directory *directory)
{
    size_t place = place_of(directory, lua_topointer(L, 2));
    return directory->names[place] ? directory->fields[place] : NO_FIELD;
}

/* Pushes the other member that it names, or nil. */
static bool push_member(lua_State *L)
{
    lua_pushvalue(L, 2);
    return lua_rawget(L, MEMBERS) != LUA_TNIL;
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
    const Directory *directory = lua_touserdata(L, DIRECTORY);
    int field = find_field(L, directory);
    if (field != NO_FIELD)
        directory->class->get(L, field);
    else if (!push_member(L))
        return no_member(L, directory->class);
    return 1;
}

static int set_member(lua_State *L)
{
    const Directory *directory = lua_touserdata(L, DIRECTORY);
    int field = find_field(L, directory);
    if (field != NO_FIELD && directory->class->set(L, field))
        return 0;
    if (field == NO_FIELD && !push_member(L))
        return no_member(L, directory->class);
    return luaL_error(L, "%s.%s cannot be set", directory->class->name, lua_tostring(L, 2));
}

/* Pushes DIRECTORY and FIELDS. */
static void push_fields(lua_State *L, const Class *class)
{
    Directory *directory = lua_newuserdatauv(L, sizeof *directory, 0);
    *directory = (Directory){.class = class};
    lua_createtable(L, 0, 16);
    int end =
        class->later && script_of(L)->ruleset->rules.edition == EDITION_FIRST ? class->later : -1;
    for (int field = 0; class->fields[field] && field != end; field++) {
        lua_pushstring(L, class->fields[field]);
        size_t place = place_of(directory, lua_topointer(L, -1));
        directory->names[place] = lua_topointer(L, -1);
        directory->fields[place] = (uint8_t)field;
        lua_pushboolean(L, true);
        lua_rawset(L, -3);
    }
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

int object_define(lua_State *L, const Class *class)
{
    lua_createtable(L, 0, class->single ? 128 : 8); /* roomy if every field is to miss it */
    if (class->methods)
        luaL_setfuncs(L, class->methods, 0);

    luaL_newmetatable(L, class->name);
    push_fields(L, class);
    lua_pushvalue(L, -4);
    luaL_setfuncs(
        L,
        (luaL_Reg[]){
            {"__index", get_member}, {"__newindex", set_member}, {"__metatable", NULL}, {0}},
        3);
    if (class->single)
        index_by_table(L);
    int type = luaL_ref(L, LUA_REGISTRYINDEX);
    lua_setfield(L, -2, class->name);
    return type;
}

void *object_new(lua_State *L, int type, size_t size)
{
    void *object = lua_newuserdatauv(L, size, 0);
    lua_rawgeti(L, LUA_REGISTRYINDEX, type);
    lua_setmetatable(L, -2);
    return object;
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

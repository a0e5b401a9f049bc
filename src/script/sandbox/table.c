/* The table library. Lua's own loops over any range that it is given, and through metamethods, in
 * one call; these pay for each element as they go. Its sort also depends on the clock. */
#include "script/sandbox/private.h"

#include <limits.h>
#include <lualib.h>

enum { LIST = 1, ELEMENT_STEPS = 2, COMPARE_STEPS = 6 };

static int get(lua_State *L, int table, lua_Integer index)
{
    sandbox_charge(L, ELEMENT_STEPS);
    return lua_geti(L, table, index);
}

static void set(lua_State *L, int table, lua_Integer index)
{
    lua_seti(L, table, index);
    sandbox_charge(L, ELEMENT_STEPS);
}

static lua_Integer list_length(lua_State *L)
{
    luaL_checktype(L, LIST, LUA_TTABLE);
    lua_Integer length = luaL_len(L, LIST);
    luaL_argcheck(L, length >= 0 && length < LUA_MAXINTEGER, LIST, "impossible length");
    return length;
}

/* Copies `count` elements of the list into `target`, which may be the list itself. */
static void copy_range(lua_State *L, lua_Integer from, lua_Integer count, int target,
                       lua_Integer to)
{
    bool backwards = to > from && lua_rawequal(L, LIST, target);
    for (lua_Integer done = 0; done < count; done++) {
        lua_Integer offset = backwards ? count - 1 - done : done;
        get(L, LIST, from + offset);
        set(L, target, to + offset);
    }
}

static int table_insert(lua_State *L)
{
    lua_Integer end = list_length(L) + 1, place = end;
    if (lua_gettop(L) == 3)
        place = luaL_checkinteger(L, 2);
    else if (lua_gettop(L) != 2)
        return luaL_error(L, "wrong number of arguments to 'insert'");
    luaL_argcheck(L, place >= 1 && place <= end, 2, "position out of bounds");
    if (place < end)
        copy_range(L, place, end - place, LIST, place + 1);
    set(L, LIST, place);
    return 0;
}

static int table_remove(lua_State *L)
{
    lua_Integer last = list_length(L), place = luaL_optinteger(L, 2, last);
    luaL_argcheck(L, place == last || (place >= 1 && place <= last + 1), 2,
                  "position out of bounds");
    get(L, LIST, place);
    if (place < last)
        copy_range(L, place + 1, last - place, LIST, place);
    lua_pushnil(L);
    set(L, LIST, place < last ? last : place);
    return 1;
}

static int table_move(lua_State *L)
{
    lua_Integer first = luaL_checkinteger(L, 2), last = luaL_checkinteger(L, 3);
    lua_Integer to = luaL_checkinteger(L, 4);
    int target = lua_isnoneornil(L, 5) ? LIST : 5;
    luaL_checktype(L, LIST, LUA_TTABLE);
    luaL_checktype(L, target, LUA_TTABLE);
    if (first <= last) {
        lua_Unsigned span = (lua_Unsigned)last - (lua_Unsigned)first;
        luaL_argcheck(L, span < LUA_MAXINTEGER, 3, "too many elements to move");
        luaL_argcheck(L, to <= LUA_MAXINTEGER - (lua_Integer)span, 4, "destination wrap around");
        copy_range(L, first, (lua_Integer)span + 1, target, to);
    }
    lua_pushvalue(L, target);
    return 1;
}

static int table_unpack(lua_State *L)
{
    lua_Integer first = luaL_optinteger(L, 2, 1);
    lua_Integer last = lua_isnoneornil(L, 3) ? luaL_len(L, LIST) : luaL_checkinteger(L, 3);
    if (first > last)
        return 0;
    lua_Unsigned span = (lua_Unsigned)last - (lua_Unsigned)first;
    if (span >= INT_MAX / 2 || !lua_checkstack(L, (int)span + 2))
        return luaL_error(L, "too many results to unpack");
    for (int i = 0; i <= (int)span; i++)
        get(L, LIST, first + i);
    return (int)span + 1;
}

static int table_concat(lua_State *L)
{
    size_t gap;
    lua_Integer length = list_length(L);
    const char *separator = luaL_optlstring(L, 2, "", &gap);
    lua_Integer first = luaL_optinteger(L, 3, 1), last = luaL_optinteger(L, 4, length);
    luaL_Buffer text;
    luaL_buffinit(L, &text);
    for (lua_Integer i = first; i <= last; i++) {
        int type = get(L, LIST, i);
        if (type == LUA_TNUMBER)
            sandbox_charge(L, FORMAT_STEPS);
        else if (type != LUA_TSTRING)
            return luaL_error(L, "invalid value (%s) at index %I in table for 'concat'",
                              lua_typename(L, type), i);
        luaL_addvalue(&text);
        sandbox_check_length(L, luaL_bufflen(&text));
        if (i == last)
            break;
        luaL_addlstring(&text, separator, gap);
    }
    luaL_pushresult(&text);
    return 1;
}

/* The stack of table.sort, a merge sort: it is stable, and ends whatever the comparison says. */
enum { SORT_BEFORE = LIST + 1, SORT_FROM, SORT_TO, SORT_LEFT, SORT_RIGHT };

static bool right_goes_first(lua_State *L)
{
    sandbox_charge(L, COMPARE_STEPS);
    if (lua_isnil(L, SORT_BEFORE))
        return lua_compare(L, SORT_RIGHT, SORT_LEFT, LUA_OPLT);
    lua_pushvalue(L, SORT_BEFORE);
    lua_pushvalue(L, SORT_RIGHT);
    lua_pushvalue(L, SORT_LEFT);
    lua_call(L, 2, 1);
    return lua_toboolean(L, -1);
}

static void merge(lua_State *L, lua_Integer start, lua_Integer middle, lua_Integer end)
{
    lua_Integer left = start, right = middle;
    for (lua_Integer to = start; to < end; to++) {
        lua_rawgeti(L, SORT_FROM, left);
        lua_rawgeti(L, SORT_FROM, right);
        bool take_right = left == middle || (right < end && right_goes_first(L));
        lua_settop(L, take_right ? SORT_RIGHT : SORT_LEFT);
        lua_rawseti(L, SORT_TO, to);
        lua_settop(L, SORT_TO);
        *(take_right ? &right : &left) += 1;
    }
}

static lua_Integer at_most(lua_Integer value, lua_Integer limit)
{
    return value < limit ? value : limit;
}

static int table_sort(lua_State *L)
{
    if (!lua_isnoneornil(L, SORT_BEFORE))
        luaL_checktype(L, SORT_BEFORE, LUA_TFUNCTION);
    lua_settop(L, SORT_BEFORE);
    lua_Integer count = list_length(L);
    if (count < 2)
        return 0;
    /* Past the budget, this raises before anything is allocated. */
    sandbox_charge(L, (size_t)at_most(count, LOAD_STEPS) * 4 * COMPARE_STEPS);

    lua_createtable(L, (int)count, 0);
    lua_createtable(L, (int)count, 0);
    for (lua_Integer i = 1; i <= count; i++) {
        get(L, LIST, i);
        lua_rawseti(L, SORT_FROM, i);
    }
    for (lua_Integer run = 1; run < count; run *= 2) {
        for (lua_Integer i = 1; i <= count; i += 2 * run)
            merge(L, i, at_most(i + run, count + 1), at_most(i + 2 * run, count + 1));
        lua_insert(L, SORT_FROM);
    }
    for (lua_Integer i = 1; i <= count; i++) {
        lua_rawgeti(L, SORT_FROM, i);
        set(L, LIST, i);
    }
    return 0;
}

static int table_pack(lua_State *L)
{
    sandbox_charge(L, (size_t)lua_gettop(L));
    return sandbox_original(L);
}

int sandbox_open_table(lua_State *L)
{
    static const luaL_Reg functions[] = {{"concat", table_concat},
                                         {"insert", table_insert},
                                         {"move", table_move},
                                         {"remove", table_remove},
                                         {"sort", table_sort},
                                         {"unpack", table_unpack},
                                         {0}};
    static const luaL_Reg wrappers[] = {{"pack", table_pack}, {0}};
    luaopen_table(L);
    luaL_setfuncs(L, functions, 0);
    sandbox_wrap(L, wrappers);
    return 1;
}

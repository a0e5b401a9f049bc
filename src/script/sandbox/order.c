/* `pairs` and `next` in an order that never varies; Lua's own follows addresses and the clock.
 * Stored replays depend on the order given here. */
#include "script/sandbox/private.h"

#include <stdlib.h>
#include <string.h>

enum { KEY_STEPS = 6, FEW_KEYS = 32 };

/* Keys go by kind first. */
typedef enum { KEY_INTEGER, KEY_FLOAT, KEY_STRING, KEY_BOOLEAN, KEY_OBJECT, KEY_NATIVE } KeyKind;

typedef struct {
    KeyKind kind;
    int slot; /* where `pairs` keeps the key itself */
    union {
        lua_Integer integer; /* also a boolean, or when an object was made */
        lua_Number number;
        struct {
            const char *text;
            size_t length;
        };
    };
} Key;

static Key read_key(lua_State *L, int index)
{
    Key key = {.kind = KEY_NATIVE};
    int type = lua_type(L, index);
    if (type == LUA_TSTRING) {
        key.kind = KEY_STRING;
        key.text = lua_tolstring(L, index, &key.length);
    } else if (type == LUA_TNUMBER) {
        int whole;
        key.integer = lua_tointegerx(L, index, &whole);
        key.kind = whole ? KEY_INTEGER : KEY_FLOAT;
        if (!whole)
            key.number = lua_tonumber(L, index);
    } else if (type == LUA_TBOOLEAN) {
        key.kind = KEY_BOOLEAN;
        key.integer = lua_toboolean(L, index);
    } else if (type == LUA_TTABLE || (type == LUA_TFUNCTION && !lua_iscfunction(L, index))) {
        key.kind = KEY_OBJECT;
        key.integer = (lua_Integer)sandbox_birth(L, index);
    }
    return key;
}

static int compare_keys(const void *first, const void *second)
{
    const Key *a = first, *b = second;
    if (a->kind != b->kind)
        return a->kind < b->kind ? -1 : 1;
    if (a->kind == KEY_FLOAT)
        return (a->number > b->number) - (a->number < b->number);
    if (a->kind != KEY_STRING)
        return (a->integer > b->integer) - (a->integer < b->integer);
    int order = memcmp(a->text, b->text, a->length < b->length ? a->length : b->length);
    return order ? order : (a->length > b->length) - (a->length < b->length);
}

/* What a walk over a table's keys has met. It is judged at the end, so that neither the charge nor
 * the error depends on the order of the walk. */
typedef struct {
    size_t steps;
    int natives;
} Inventory;

static Key take_key(lua_State *L, Inventory *inventory)
{
    Key key = read_key(L, -1);
    inventory->steps += KEY_STEPS + (key.kind == KEY_STRING ? key.length / BYTES_PER_STEP : 0);
    inventory->natives += key.kind == KEY_NATIVE;
    return key;
}

static void judge(lua_State *L, const Inventory *inventory, size_t passes)
{
    sandbox_charge(L, inventory->steps * passes);
    if (inventory->natives > 1)
        luaL_error(L, "this table has no order: several of its keys are built-in values");
}

/* Having no memory of the last call, it looks at every key for the least one after the given. */
static int ordered_next(lua_State *L)
{
    enum { TABLE = 1, GIVEN, LEAST };
    luaL_checktype(L, TABLE, LUA_TTABLE);
    lua_settop(L, GIVEN);
    bool from_start = lua_isnil(L, GIVEN);
    Key given = read_key(L, GIVEN), least = {0};
    Inventory inventory = {0};

    lua_pushnil(L);
    for (lua_pushnil(L); lua_next(L, TABLE);) {
        lua_pop(L, 1);
        Key key = take_key(L, &inventory);
        if ((from_start || compare_keys(&key, &given) > 0) &&
            (lua_isnil(L, LEAST) || compare_keys(&key, &least) < 0)) {
            least = key;
            lua_copy(L, -1, LEAST);
        }
    }
    judge(L, &inventory, 1);
    if (lua_isnil(L, LEAST))
        return 1;
    lua_pushvalue(L, LEAST);
    lua_rawget(L, TABLE);
    return 2;
}

/* The iterator of `pairs`. Its upvalues are the table, its keys in order, and how many are done. */
static int next_listed(lua_State *L)
{
    lua_Integer done = lua_tointeger(L, lua_upvalueindex(3));
    while (lua_rawgeti(L, lua_upvalueindex(2), ++done) != LUA_TNIL) {
        lua_pushvalue(L, -1);
        if (lua_rawget(L, lua_upvalueindex(1)) != LUA_TNIL) {
            lua_pushinteger(L, done);
            lua_replace(L, lua_upvalueindex(3));
            return 2;
        }
        lua_pop(L, 2); /* the loop has removed this key */
        sandbox_charge(L, KEY_STEPS);
    }
    return 1;
}

/* Moves the list's values to where the sorted keys say, one cycle of the permutation at a time. */
static void permute(lua_State *L, int list, Key *keys, int count)
{
    for (int start = 1; start <= count; start++) {
        if (keys[start - 1].slot == start)
            continue;
        lua_rawgeti(L, list, start);
        for (int to = start, from = 0; from != start; to = from) {
            from = keys[to - 1].slot;
            keys[to - 1].slot = to;
            if (from != start)
                lua_rawgeti(L, list, from);
            lua_rawseti(L, list, to);
        }
    }
}

static void push_ordered_keys(lua_State *L, int table)
{
    int count = 0;
    for (lua_pushnil(L); lua_next(L, table); lua_pop(L, 1))
        count++;
    lua_createtable(L, count, 0);
    int list = lua_gettop(L);
    Key few[FEW_KEYS];
    Key *keys = count <= FEW_KEYS ? few : lua_newuserdatauv(L, (size_t)count * sizeof *keys, 0);

    Inventory inventory = {0};
    int found = 0; /* fewer than `count` if the table is weak */
    for (lua_pushnil(L); found < count && lua_next(L, table); found++) {
        lua_pop(L, 1);
        keys[found] = take_key(L, &inventory);
        keys[found].slot = found + 1;
        lua_pushvalue(L, -1);
        lua_rawseti(L, list, found + 1);
    }
    size_t passes = 2;
    for (int rest = found; rest > 1; rest /= 4)
        passes++;
    judge(L, &inventory, passes);
    qsort(keys, (size_t)found, sizeof *keys, compare_keys);
    permute(L, list, keys, found);
    lua_settop(L, list);
}

static int ordered_pairs(lua_State *L)
{
    luaL_checkany(L, 1);
    if (luaL_getmetafield(L, 1, "__pairs") != LUA_TNIL) {
        lua_pushvalue(L, 1);
        lua_call(L, 1, 3);
        return 3;
    }
    luaL_checktype(L, 1, LUA_TTABLE);
    lua_pushvalue(L, 1);
    push_ordered_keys(L, 1);
    lua_pushinteger(L, 0);
    lua_pushcclosure(L, next_listed, 3);
    lua_pushvalue(L, 1);
    lua_pushnil(L);
    return 3;
}

void sandbox_open_order(lua_State *L)
{
    static const luaL_Reg functions[] = {{"next", ordered_next}, {"pairs", ordered_pairs}, {0}};
    luaL_setfuncs(L, functions, 0);
}

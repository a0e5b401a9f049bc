/* Lua's standard library, less what reaches outside or varies, and charged for what it does. */
#include "script/sandbox/private.h"

#include "core/text.h"

#include <lualib.h>
#include <string.h>

enum { LINE_MAX_SIZE = 1024, FORMAT_VALUES_MAX = 1000, LINE_MIN_SIZE = 64 };

/* In the registry: the number that `tostring` gave to each table or function. */
static const char labels;

void sandbox_wrap(lua_State *L, const luaL_Reg *wrappers)
{
    for (; wrappers->name; wrappers++) {
        lua_getfield(L, -1, wrappers->name);
        lua_pushcclosure(L, wrappers->func, 1);
        lua_setfield(L, -2, wrappers->name);
    }
}

/* The original runs in the wrapper's own frame, so its errors read as they always do. */
int sandbox_original(lua_State *L)
{
    return lua_tocfunction(L, lua_upvalueindex(1))(L);
}

void sandbox_new_weak_table(lua_State *L, const void *key)
{
    lua_newtable(L);
    lua_createtable(L, 0, 1);
    lua_pushliteral(L, "k");
    lua_setfield(L, -2, "__mode");
    lua_setmetatable(L, -2);
    lua_rawsetp(L, LUA_REGISTRYINDEX, key);
}

/* Base functions */

static void push_label(lua_State *L, int index)
{
    lua_rawgetp(L, LUA_REGISTRYINDEX, &labels);
    lua_pushvalue(L, index);
    if (lua_rawget(L, -2) == LUA_TNIL) {
        lua_pushinteger(L, ++sandbox_of(L)->labeled);
        lua_copy(L, -1, -2);
        lua_pushvalue(L, index);
        lua_insert(L, -2);
        lua_rawset(L, -4);
    }
    lua_pushfstring(L, "%s: %I", luaL_typename(L, index), lua_tointeger(L, -1));
    lua_replace(L, -3);
    lua_pop(L, 1);
}

/* As luaL_tolstring, but "table: 1" stands for what would be an address. */
static const char *push_text(lua_State *L, int index, size_t *length)
{
    sandbox_charge(L, FORMAT_STEPS);
    if (lua_type(L, index) <= LUA_TSTRING && !lua_islightuserdata(L, index))
        return luaL_tolstring(L, index, length);
    if (luaL_getmetafield(L, index, "__tostring") != LUA_TNIL) {
        lua_pop(L, 1);
        return luaL_tolstring(L, index, length);
    }
    push_label(L, index);
    return lua_tolstring(L, -1, length);
}

static int safe_tostring(lua_State *L)
{
    luaL_checkany(L, 1);
    push_text(L, 1, NULL);
    return 1;
}

static int safe_print(lua_State *L)
{
    char line[LINE_MAX_SIZE];
    size_t size = 0;
    for (int i = 1, count = lua_gettop(L); i <= count; i++) {
        size_t length;
        const char *text = push_text(L, i, &length);
        if (i > 1 && size < sizeof line - 1)
            line[size++] = ' ';
        for (size_t at = 0; at < length && size < sizeof line - 1; at++)
            line[size++] = (char)(text[at] == '\t' ? ' ' : text[at] ? text[at] : '?');
        lua_pop(L, 1);
    }
    line[size] = '\0';
    sandbox_charge(L, FORMAT_STEPS + size);

    Sandbox *sandbox = sandbox_of(L);
    if (!sandbox->host.print || sandbox->printed > PRINT_MAX)
        return 0;
    sandbox->printed += size < LINE_MIN_SIZE ? LINE_MIN_SIZE : size;
    text_clean(line);
    sandbox->host.print(sandbox->host.owner, sandbox->printed > PRINT_MAX
                                                 ? "(too much output; the rest is left out)"
                                                 : line);
    return 0;
}

/* For a function that may read every byte of every string that it is given. */
static int charge_for_arguments(lua_State *L)
{
    for (int i = lua_gettop(L); i > 0; i--)
        if (lua_type(L, i) == LUA_TSTRING)
            sandbox_charge(L, (size_t)lua_rawlen(L, i));
    return sandbox_original(L);
}

static int charge_for_results(lua_State *L)
{
    int count = sandbox_original(L);
    luaL_checkstack(L, 1, NULL);
    sandbox_charge(L, (size_t)count);
    return count;
}

/* Strings */

/* Lua casts the first place to size_t, which may have only 32 bits. */
static void narrow_place(lua_State *L)
{
    if (SIZE_MAX < LUA_MAXINTEGER && lua_tointeger(L, 2) > INT32_MAX) {
        lua_pushinteger(L, INT32_MAX);
        lua_replace(L, 2);
    }
}

static int safe_sub(lua_State *L)
{
    narrow_place(L);
    return sandbox_original(L);
}

static int safe_byte(lua_State *L)
{
    narrow_place(L);
    return charge_for_results(L);
}

static int safe_rep(lua_State *L)
{
    size_t length, gap;
    luaL_checklstring(L, 1, &length);
    lua_Integer count = luaL_checkinteger(L, 2);
    luaL_optlstring(L, 3, "", &gap);
    if (count > 0) {
        size_t copies = count <= STRING_MAX ? (size_t)count : STRING_MAX + 2;
        uint64_t total = (uint64_t)copies * (length + gap) - gap;
        sandbox_check_length(L, total <= STRING_MAX ? (size_t)total : SIZE_MAX);
        sandbox_charge(L, count < INT32_MAX ? (size_t)count : INT32_MAX);
    }
    return sandbox_original(L);
}

static int safe_format(lua_State *L)
{
    size_t length;
    const char *at = luaL_checklstring(L, 1, &length), *end = at + length;
    int argument = 1, count = lua_gettop(L);
    if (count - 1 > FORMAT_VALUES_MAX)
        return luaL_error(L, "string.format has a limit of %d values", FORMAT_VALUES_MAX);
    sandbox_charge(L, (size_t)count * FORMAT_STEPS);
    while ((at = memchr(at, '%', (size_t)(end - at)))) {
        at += 1 + strspn(at + 1, "-+ #0123456789.");
        if (*at == 'p')
            return luaL_error(L, "scripts cannot use %%p: addresses differ from run to run");
        argument += *at != '%';
        if (*at == 's' && argument <= count) {
            push_text(L, argument, NULL);
            lua_replace(L, argument);
        }
        at += at < end;
    }
    size_t total = 0;
    for (int i = 1; i <= count; i++)
        sandbox_check_length(L, total += lua_type(L, i) == LUA_TSTRING ? lua_rawlen(L, i) : 0);
    return charge_for_arguments(L);
}

/* Random numbers. Stored replays depend on how each form uses the generator. */

static int safe_random(lua_State *L)
{
    Random *random = sandbox_of(L)->random;
    int count = lua_gettop(L);
    if (count == 0) {
        lua_pushnumber(L, (lua_Number)(random_next(random) >> 11) * 0x1p-53);
        return 1;
    }
    if (count > 2)
        return luaL_error(L, "wrong number of arguments to 'random'");
    lua_Integer low = count == 2 ? luaL_checkinteger(L, 1) : 1, high = luaL_checkinteger(L, count);
    luaL_argcheck(L, low <= high, count, "interval is empty");
    uint64_t offset = random_below(random, (uint64_t)high - (uint64_t)low + 1);
    uint64_t drawn = (uint64_t)low + offset;
    lua_pushinteger(L, (lua_Integer)drawn);
    return 1;
}

/* As `count` times list[math.random(#list)], and several times as fast. */
static int sample(lua_State *L)
{
    luaL_checktype(L, 1, LUA_TTABLE);
    lua_Integer length = (lua_Integer)lua_rawlen(L, 1);
    lua_Integer count = luaL_checkinteger(L, 2);
    luaL_argcheck(L, length > 0, 1, "the list is empty");
    luaL_argcheck(L, count >= 0 && count <= UINT16_MAX, 2, "expected a count from 0 to 65535");
    sandbox_charge(L, 3 * (size_t)count);
    Random *random = sandbox_of(L)->random;
    lua_createtable(L, (int)count, 0);
    for (lua_Integer i = 1; i <= count; i++) {
        lua_rawgeti(L, 1, 1 + (lua_Integer)random_below(random, (uint64_t)length));
        lua_rawseti(L, -2, i);
    }
    return 1;
}

/* A copy of what ipairs gives, in which each item in turn has changed places with number
 * math.random(i). */
static int shuffled(lua_State *L)
{
    luaL_checktype(L, 1, LUA_TTABLE);
    lua_createtable(L, 8, 0);
    for (lua_Integer i = 1; lua_geti(L, 1, i) != LUA_TNIL; i++) {
        luaL_argcheck(L, i <= UINT16_MAX, 1, "expected at most 65535 items");
        sandbox_charge(L, 6);
        lua_Integer place = 1 + (lua_Integer)random_below(sandbox_of(L)->random, (uint64_t)i);
        lua_rawgeti(L, -2, place);
        lua_rawseti(L, -3, i);
        lua_rawseti(L, -2, place);
    }
    lua_pop(L, 1);
    return 1;
}

static int refuse_randomseed(lua_State *L)
{
    return luaL_error(L, "scripts have no math.randomseed: the game's seed decides math.random");
}

/* Putting it together */

static void remove_fields(lua_State *L, const char *const *names)
{
    for (; *names; names++) {
        lua_pushnil(L);
        lua_setfield(L, -2, *names);
    }
}

static int open_base(lua_State *L)
{
    static const luaL_Reg functions[] = {{"print", safe_print}, {"tostring", safe_tostring}, {0}};
    static const luaL_Reg wrappers[] = {{"tonumber", charge_for_arguments}, {0}};
    static const char *const unsafe[] = {"collectgarbage", "dofile", "load", "loadfile", "warn", 0};
    luaopen_base(L);
    remove_fields(L, unsafe);
    luaL_setfuncs(L, functions, 0);
    sandbox_wrap(L, wrappers);
    sandbox_open_errors(L);
    sandbox_open_order(L);
    sandbox_new_weak_table(L, &labels);
    return 1;
}

static int open_string(lua_State *L)
{
    static const luaL_Reg wrappers[] = {{"byte", safe_byte},     {"char", charge_for_arguments},
                                        {"format", safe_format}, {"rep", safe_rep},
                                        {"sub", safe_sub},       {0}};
    static const char *const unsafe[] = {"dump", "pack", "packsize", "unpack", 0};
    luaopen_string(L);
    remove_fields(L, unsafe);
    sandbox_wrap(L, wrappers);
    sandbox_open_patterns(L);

    /* This very table holds the methods of all strings, so no script may reach it. */
    lua_pushliteral(L, "");
    lua_getmetatable(L, -1);
    lua_pushboolean(L, false);
    lua_setfield(L, -2, "__metatable");
    lua_pop(L, 2);
    return 1;
}

static int open_math(lua_State *L)
{
    static const luaL_Reg functions[] = {{"random", safe_random},
                                         {"sample", sample},
                                         {"shuffled", shuffled},
                                         {"randomseed", refuse_randomseed},
                                         {0}};
    static const luaL_Reg wrappers[] = {
        {"max", charge_for_arguments}, {"min", charge_for_arguments}, {0}};
    /* Only some builds of Lua have these. */
    static const char *const outdated[] = {"cosh", "frexp", "ldexp", "log10",
                                           "pow",  "sinh",  "tanh",  0};
    luaopen_math(L);
    remove_fields(L, outdated);
    sandbox_wrap(L, wrappers);
    luaL_setfuncs(L, functions, 0);
    return 1;
}

static int open_utf8(lua_State *L)
{
    static const luaL_Reg wrappers[] = {{"char", charge_for_arguments},
                                        {"codepoint", charge_for_results},
                                        {"len", charge_for_arguments},
                                        {"offset", charge_for_arguments},
                                        {0}};
    luaopen_utf8(L);
    sandbox_wrap(L, wrappers);
    return 1;
}

void sandbox_open_library(lua_State *L)
{
    static const luaL_Reg libraries[] = {{"math", open_math},
                                         {"string", open_string},
                                         {"table", sandbox_open_table},
                                         {"utf8", open_utf8}};
    static const char *const public[] = {
        "_VERSION", "assert", "error",    "ipairs",   "math",   "next",   "pairs",
        "pcall",    "print",  "rawequal", "rawget",   "rawlen", "rawset", "select",
        "string",   "table",  "tonumber", "tostring", "type",   "utf8",   "xpcall"};
    enum { PUBLIC_COUNT = sizeof public / sizeof *public };

    open_base(L);
    for (size_t i = 0; i < sizeof libraries / sizeof *libraries; i++) {
        lua_pushcfunction(L, libraries[i].func);
        lua_call(L, 0, 1);
        lua_setfield(L, -2, libraries[i].name);
    }
    lua_createtable(L, 0, PUBLIC_COUNT);
    for (size_t i = 0; i < PUBLIC_COUNT; i++) {
        lua_getfield(L, -2, public[i]);
        lua_setfield(L, -2, public[i]);
    }
    sandbox_open_script_errors(L);
    sandbox_open_script_metatables(L);
    lua_remove(L, -2);
}

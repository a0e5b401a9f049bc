/* Nothing here makes a Lua value, so nothing can raise an error or set the collector going. */
#include "script/fingerprint.h"

#include "core/digest.h"
#include "script/binding.h"

#include <string.h>

enum { DEPTH_MAX = 24, WORK_MAX = 20000, PLACES = 2048, SLOTS_A_LEVEL = 4 };

typedef struct {
    lua_State *L;
    uint64_t digest;
    uint64_t loaded; /* a function born before this is the same one in every game */
    int work;        /* past WORK_MAX, it has given up */
    int count;
    uint16_t numbers[PLACES]; /* a hash table of those met so far, from 1 */
    const void *objects[PLACES / 2];
} Print;

static void add(Print *print, uint64_t number)
{
    print->digest = (print->digest << 5 | print->digest >> 59) * 0x9E3779B97F4A7C15U + number;
}

static int add_bytes(lua_State *L, const void *bytes, size_t size, void *context)
{
    (void)L;
    Print *print = context;
    print->work += size / 64 < WORK_MAX ? (int)(size / 64) : WORK_MAX;
    const unsigned char *at = bytes, *end = at + (print->work <= WORK_MAX ? size : 0);
    for (uint64_t word; end - at >= (ptrdiff_t)sizeof word; at += sizeof word) {
        memcpy(&word, at, sizeof word);
        add(print, word);
    }
    while (at < end)
        add(print, *at++);
    add(print, size);
    return print->work > WORK_MAX;
}

/* Adds the number of the table or function on top of the stack. True if it has only now got one. */
static bool is_new(Print *print)
{
    const void *object = lua_topointer(print->L, -1);
    size_t place = (size_t)digest_number(0, (uintptr_t)object) % PLACES;
    while (print->numbers[place] && print->objects[print->numbers[place] - 1] != object)
        place = (place + 1) % PLACES;
    add(print, print->numbers[place] ? print->numbers[place] : PLACES + (uint64_t)print->count);
    if (print->count == PLACES / 2)
        print->work += WORK_MAX;
    if (print->numbers[place] || print->work > WORK_MAX)
        return false;
    print->objects[print->count] = object;
    print->numbers[place] = (uint16_t)++print->count;
    return true;
}

/* A file's globals gain these by being read: see sandbox/globals.c. */
static bool is_standard(lua_State *L)
{
    static const char *const libraries[] = {"math", "string", "table", "utf8"};
    const char *name = lua_type(L, -2) == LUA_TSTRING ? lua_tostring(L, -2) : "";
    for (size_t i = 0; i < sizeof libraries / sizeof *libraries; i++)
        if (strcmp(name, libraries[i]) == 0)
            return lua_istable(L, -1);
    return lua_iscfunction(L, -1);
}

static void add_value(Print *print, int depth, bool globals);

/* By a sum, since reading a global can change the order of the others. */
static void add_table(Print *print, int depth, bool globals)
{
    lua_State *L = print->L;
    uint64_t before = print->digest, sum = 0;
    for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1)) {
        if (print->work > WORK_MAX) {
            lua_pop(L, 2);
            return;
        }
        if (globals && is_standard(L))
            continue;
        print->digest = 0;
        add_value(print, depth, false);
        lua_pushvalue(L, -2);
        add_value(print, depth, false);
        lua_pop(L, 1);
        sum += digest_number(print->digest, 0);
    }
    print->digest = digest_number(before, sum);
    if (!globals && lua_getmetatable(L, -1)) {
        add_value(print, depth, false);
        lua_pop(L, 1);
    }
}

/* Of the engine's functions, only those that they wrap are followed. */
static void add_function(Print *print, int depth)
{
    lua_State *L = print->L;
    lua_Debug about;
    lua_pushvalue(L, -1);
    lua_getinfo(L, ">S", &about);
    if (lua_iscfunction(L, -1))
        add(print, (uintptr_t)lua_tocfunction(L, -1));
    else if (sandbox_birth(L, -1) < print->loaded)
        add(print, sandbox_birth(L, -1));
    else
        lua_dump(L, add_bytes, print, true);
    const char *name;
    for (int i = 1; (name = lua_getupvalue(L, -1, i)); i++, lua_pop(L, 1))
        if (*about.source == '@' || lua_isfunction(L, -1))
            add_value(print, depth, strcmp(name, "_ENV") == 0);
}

/* Of the value on top of the stack, which stays. */
static void add_value(Print *print, int depth, bool globals)
{
    lua_State *L = print->L;
    int type = lua_type(L, -1);
    size_t size = 0;
    add(print,
        (uint64_t)type << 2 | (uint64_t)lua_isinteger(L, -1) << 1 | (uint64_t)lua_toboolean(L, -1));
    bool is_piece = type == LUA_TUSERDATA && lua_rawlen(L, -1) > 0;
    if (++print->work > WORK_MAX || depth == DEPTH_MAX || is_piece) {
        print->work = WORK_MAX + 1;
    } else if (type == LUA_TNUMBER) {
        add(print, lua_isinteger(L, -1) ? (uint64_t)lua_tointeger(L, -1)
                                        : digest_real(0, lua_tonumber(L, -1)));
    } else if (type == LUA_TSTRING) {
        const char *text = lua_tolstring(L, -1, &size);
        add_bytes(L, text, size, print);
    } else if (type == LUA_TUSERDATA) { /* `game`, its timer, or the vars of a piece */
        add(print, (uint64_t)lua_getiuservalue(L, -1, 1));
        add_value(print, depth + 1, false);
        lua_pop(L, 1);
    } else if (type == LUA_TTABLE && is_new(print)) {
        add_table(print, depth + 1, globals);
    } else if (type == LUA_TFUNCTION && is_new(print)) {
        add_function(print, depth + 1);
    }
}

uint64_t fingerprint_hook(const Game *game, Hook hook, int work)
{
    const Script *script = instance_script(game);
    lua_State *L = script->L;
    if (!lua_checkstack(L, (DEPTH_MAX + 2) * SLOTS_A_LEVEL))
        return 0;
    Print print;
    memset(&print, 0, offsetof(Print, objects));
    print.L = L;
    print.work = work < WORK_MAX ? WORK_MAX - work : 0;
    lua_rawgeti(L, LUA_REGISTRYINDEX, script->ground_refs[hook]);
    print.loaded = sandbox_birth(L, -1);
    add_value(&print, 0, false);
    lua_pop(L, 1);
    return print.work > WORK_MAX ? 0 : digest_number(print.digest, 0) | 1;
}

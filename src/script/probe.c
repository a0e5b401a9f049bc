#include "script/probe.h"

#include "script/binding.h"

#include <string.h>

enum { SEEN = 2, WAITING }; /* on the stack: a set of tables and functions, and a list of them */

typedef struct {
    Hook hook;
    lua_Integer count; /* of WAITING */
    uint64_t sum;      /* so the order of a table's keys does not matter */
} Walk;

const char *probe_hook_name(Hook hook)
{
    return hook_names[hook];
}

uint64_t probe_draws(const Script *script)
{
    return script->script_random.state;
}

static uint64_t mix(uint64_t hash, uint64_t more)
{
    return random_next(&(Random){hash * 31 + more});
}

/* A table or function hashes as its type, and waits for its turn. */
static uint64_t hash_value(lua_State *L, Walk *walk, int index)
{
    int type = lua_type(L, index);
    uint64_t hash = mix((uint64_t)type, (uint64_t)lua_toboolean(L, index));
    if (type == LUA_TNUMBER) {
        lua_Number number = lua_tonumber(L, index);
        uint64_t bits = 0;
        memcpy(&bits, &number, sizeof bits);
        hash = mix(bits, (uint64_t)lua_tointeger(L, index));
    } else if (type == LUA_TSTRING) {
        sandbox_charge(L, lua_rawlen(L, index));
        for (const char *at = lua_tostring(L, index); *at; at++)
            hash = mix(hash, (unsigned char)*at);
    } else if (type == LUA_TTABLE || type == LUA_TFUNCTION) {
        const void *address = lua_topointer(L, index);
        lua_pushvalue(L, index);
        if (lua_rawgetp(L, SEEN, address) == LUA_TNIL) {
            lua_pushboolean(L, true);
            lua_rawsetp(L, SEEN, address);
            lua_pushvalue(L, -2);
            lua_rawseti(L, WAITING, ++walk->count);
        }
        lua_pop(L, 2);
    }
    return hash;
}

static void add_table(lua_State *L, Walk *walk)
{
    for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1)) {
        sandbox_charge(L, 10);
        walk->sum += mix(hash_value(L, walk, -2), hash_value(L, walk, -1));
    }
}

/* The engine's functions only lead on to the script's. */
static void add_upvalues(lua_State *L, Walk *walk)
{
    lua_Debug about;
    lua_pushvalue(L, -1);
    lua_getinfo(L, ">S", &about);
    for (int i = 1; lua_getupvalue(L, -1, i); i++, lua_pop(L, 1))
        if (*about.source == '@' || lua_isfunction(L, -1))
            walk->sum += mix((uint64_t)i, hash_value(L, walk, -1));
}

static int add_all(lua_State *L)
{
    Walk *walk = lua_touserdata(L, 1);
    lua_newtable(L);
    lua_newtable(L);
    lua_rawgeti(L, LUA_REGISTRYINDEX, script_of(L)->hook_refs[walk->hook]);
    hash_value(L, walk, -1);
    for (lua_Integer i = 1; i <= walk->count; i++, lua_pop(L, 1))
        (lua_rawgeti(L, WAITING, i) == LUA_TTABLE ? add_table : add_upvalues)(L, walk);
    return 0;
}

uint64_t probe_memory(Script *script, Hook hook)
{
    Walk walk = {.hook = hook};
    Fault fault;
    return script_run(script, add_all, &walk, &fault) ? walk.sum : 0;
}

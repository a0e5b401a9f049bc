#include "script/probe.h"

#include "core/digest.h"
#include "script/binding.h"

enum { SEEN = 2, WAITING }; /* on the stack: a set of tables and functions, and a list of them */

typedef struct {
    const char *root;  /* a hook's name, or NULL for all */
    lua_Integer count; /* of WAITING */
    Probe probe;       /* a sum, so the order of a table's keys does not matter */
} Census;

static void await_turn(lua_State *L, Census *census, int index)
{
    const void *address = lua_topointer(L, index);
    lua_pushvalue(L, index);
    if (lua_rawgetp(L, SEEN, address) == LUA_TNIL) {
        lua_pushboolean(L, true);
        lua_rawsetp(L, SEEN, address);
        lua_pushvalue(L, -2);
        lua_rawseti(L, WAITING, ++census->count);
    }
    lua_pop(L, 2);
}

/* A table or function counts as its type, and waits for its turn. */
static uint64_t digest_value(lua_State *L, Census *census, uint64_t digest, int index)
{
    int type = lua_type(L, index);
    census->probe.values++;
    if (lua_isinteger(L, index))
        return digest_number(digest, (uint64_t)lua_tointeger(L, index));
    if (type == LUA_TNUMBER)
        return digest_real(digest, lua_tonumber(L, index));
    if (type == LUA_TSTRING) {
        sandbox_charge(L, (size_t)lua_rawlen(L, index));
        census->probe.values += (int64_t)lua_rawlen(L, index) / 16;
        return digest_text(digest, lua_tostring(L, index));
    }
    if (type == LUA_TTABLE || (type == LUA_TFUNCTION && !lua_iscfunction(L, index)))
        await_turn(L, census, index);
    return digest_number(~digest, 2 * (uint64_t)type + (uint64_t)lua_toboolean(L, index));
}

static void add_table(lua_State *L, Census *census)
{
    for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1))
        if (!lua_iscfunction(L, -1)) /* a file's copy of a library */
            census->probe.digest += digest_value(L, census, digest_value(L, census, 0, -2), -1);
}

/* Of the engine's functions, only those that wrap a script's are followed. */
static void add_upvalues(lua_State *L, Census *census)
{
    lua_Debug about;
    lua_pushvalue(L, -1);
    lua_getinfo(L, ">S", &about);
    const char *name;
    for (int i = 1; (name = lua_getupvalue(L, -1, i)); i++, lua_pop(L, 1))
        if (*about.source == '@')
            census->probe.digest += digest_value(L, census, digest_text(0, name), -1);
        else if (lua_isfunction(L, -1))
            await_turn(L, census, -1);
}

static int add_all(lua_State *L)
{
    Census *census = lua_touserdata(L, 1);
    lua_createtable(L, 0, 128);
    lua_createtable(L, 128, 0);
    lua_rawgeti(L, LUA_REGISTRYINDEX, script_of(L)->roots_ref);
    if (census->root)
        lua_getfield(L, -1, census->root);
    digest_value(L, census, 0, -1);
    for (lua_Integer i = 1; i <= census->count; i++, lua_pop(L, 1))
        (lua_rawgeti(L, WAITING, i) == LUA_TTABLE ? add_table : add_upvalues)(L, census);
    return 0;
}

static Probe take_census(Game *game, const char *root)
{
    Census census = {.root = root};
    Fault fault;
    Script *script = question_script(game);
    if (!script || !script_run(script, add_all, &census, &fault))
        census.probe.digest = 0;
    return census.probe;
}

Probe probe_hook(Game *game, Hook hook)
{
    return take_census(game, hook_infos[hook].name);
}

Probe probe_variables(Game *game)
{
    return take_census(game, NULL);
}

Probe probe_all(Game *game)
{
    Probe probe = probe_variables(game);
    const Script *script = question_script(game);
    if (script)
        probe.digest = digest_number(digest_number(probe.digest, script->dealer_random.state),
                                     script->script_random.state);
    return probe;
}

/* A sandbox's life, and the one way into it. */
#include "script/sandbox/private.h"

static int furnish(lua_State *L)
{
    sandbox_open_library(L);
    sandbox_keep_globals(L);
    return 0;
}

static bool start(Sandbox *sandbox)
{
    sandbox->locale = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    if (!sandbox->locale)
        return false;
    lua_State *L = sandbox_new_state(sandbox);
    if (!L)
        return false;
    sandbox->L = L;
    *(Sandbox **)lua_getextraspace(L) = sandbox;
    sandbox_refill(sandbox, BUDGET_LOAD);

    lua_gc(L, LUA_GCSTOP); /* nothing made here is garbage */
    lua_pushcfunction(L, furnish);
    bool furnished = lua_pcall(L, 0, 0, 0) == LUA_OK;
    lua_gc(L, LUA_GCRESTART);
    return furnished;
}

Sandbox *sandbox_open(Arena *arena, SandboxHost host)
{
    Sandbox *sandbox = arena_zeros(arena, sizeof *sandbox);
    if (!sandbox)
        return NULL;
    sandbox->arena = arena;
    sandbox->host = host;
    sandbox->load_random = random_stream(0, STREAM_LOAD);
    sandbox->random = &sandbox->load_random;
    if (start(sandbox))
        return sandbox;
    sandbox_close(sandbox);
    return NULL;
}

/* The state needs no closing: it has no finalisers, and its memory goes with the arena. */
void sandbox_close(Sandbox *sandbox)
{
    if (sandbox && sandbox->locale)
        freelocale(sandbox->locale);
}

lua_State *sandbox_state(const Sandbox *sandbox)
{
    return sandbox->L;
}

const char *sandbox_file(lua_State *L, const char *chunk_name)
{
    const SandboxHost *host = &sandbox_of(L)->host;
    return host->file ? host->file(host->owner, chunk_name + 1) : chunk_name + 1;
}

void sandbox_name(Sandbox *sandbox, const char *name)
{
    sandbox->name = name;
}

void sandbox_use_random(Sandbox *sandbox, Random *random)
{
    sandbox->random = random;
}

void sandbox_push_guard(Sandbox *sandbox)
{
    lua_pushcfunction(sandbox->L, sandbox_handle_error);
}

bool sandbox_call_guarded(Sandbox *sandbox, int arguments, int results, Fault *fault)
{
    lua_State *L = sandbox->L;
    int guard = lua_gettop(L) - arguments - 1;
    int status = LUA_OK;

    sandbox_admit(sandbox);
    if (!sandbox->reached) {
        /* Lua follows the locale in comparing strings and in reading and writing numbers. */
        locale_t outer_locale = uselocale(sandbox->locale);
        Fault *outer_fault = sandbox->fault;
        sandbox->fault = fault;
        status = lua_pcall(L, arguments, results, guard);
        sandbox->fault = outer_fault;
        uselocale(outer_locale);
        if (status == LUA_OK && !sandbox->reached)
            return true;
    }
    if (sandbox_stopped(sandbox, status))
        *fault = sandbox->verdict;
    else if (status == LUA_ERRERR)
        sandbox_blame(L, fault, TOO_DEEP);
    lua_settop(L, guard - 1);
    return false;
}

bool sandbox_call(Sandbox *sandbox, int arguments, int results, Fault *fault)
{
    int guard = lua_gettop(sandbox->L) - arguments;
    sandbox_push_guard(sandbox);
    lua_insert(sandbox->L, guard);
    bool ran = sandbox_call_guarded(sandbox, arguments, results, fault);
    if (ran)
        lua_remove(sandbox->L, guard);
    return ran;
}

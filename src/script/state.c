/* A sandbox with the engine in it: its modules, and `engine.native`, through which it reads files.
 */
#include "script/binding.h"

#include "core/edit.h"
#include "core/text.h"
#include "script/engine.h"

#include <string.h>

void script_push_module(lua_State *L, const char *name)
{
    luaL_getsubtable(L, LUA_REGISTRYINDEX, "modules");
    if (lua_getfield(L, -1, name) == LUA_TNIL) {
        int i = 0;
        while (engine_modules[i].name && strcmp(engine_modules[i].name, name) != 0)
            i++;
        if (!engine_modules[i].name)
            luaL_error(L, "the engine has no module %s", name);
        const char *chunk = lua_pushfstring(L, SANDBOX_ENGINE_CHUNK "%s.lua", name);
        sandbox_compile(L, chunk, (const char *)engine_modules[i].text);
        lua_call(L, 0, 1);
        lua_replace(L, -3);
        lua_pop(L, 1);
        lua_pushvalue(L, -1);
        lua_setfield(L, -3, name);
    }
    lua_remove(L, -2);
}

/* require "engine.NAME" */
static int native_require(lua_State *L)
{
    const char *name = luaL_checkstring(L, 1);
    script_push_module(L, strchr(name, '.') ? strchr(name, '.') + 1 : name);
    return 1;
}

static const Source *check_file(lua_State *L)
{
    const Sources *sources = &script_of(L)->ruleset->sources;
    return &sources->files[object_integer(L, 1, "a file", 0, sources->file_count - 1)];
}

static int native_find(lua_State *L)
{
    Script *script = script_of(L);
    Sources *sources = &script->ruleset->sources;
    sandbox_charge(L, 2000);
    int from = (int)object_integer(L, 1, "a file", FROM_RECIPE, sources->file_count - 1);
    int file = sources_find(sources, from, luaL_checkstring(L, 2), &script->fault);
    file >= 0 ? lua_pushinteger(L, file) : lua_pushnil(L);
    lua_pushstring(L, file >= 0 ? NULL : script->fault.message);
    return 2;
}

static int native_name(lua_State *L)
{
    lua_pushstring(L, check_file(L)->name);
    return 1;
}

static int native_text(lua_State *L)
{
    lua_pushstring(L, check_file(L)->text);
    return 1;
}

static int native_chunk(lua_State *L)
{
    const Source *source = check_file(L);
    sandbox_compile(L, lua_pushfstring(L, "@%s", source->label), source->text);
    sandbox_push_globals(L);
    lua_pushvalue(L, -1);
    lua_setupvalue(L, -3, 1);
    return 2;
}

static int native_distance(lua_State *L)
{
    sandbox_charge(L, 200);
    lua_pushinteger(L, (lua_Integer)text_distance(luaL_checkstring(L, 1), luaL_checkstring(L, 2)));
    return 1;
}

static int native_literal(lua_State *L)
{
    size_t length = 0;
    const char *text = luaL_checklstring(L, 1, &length);
    luaL_checktype(L, 2, LUA_TTABLE);
    int status = luaL_loadbufferx(L, text, length, "@--set", "t");
    if (status != LUA_OK)
        return status == LUA_ERRMEM ? lua_error(L) : 0;
    lua_pushvalue(L, 2);
    lua_setupvalue(L, -2, 1);
    return 1;
}

static int native_where(lua_State *L)
{
    lua_Debug place;
    luaL_checktype(L, 1, LUA_TFUNCTION);
    lua_pushvalue(L, 1);
    lua_getinfo(L, ">Su", &place);
    if (*place.source != '@')
        return 0;
    lua_pushstring(L, sandbox_file(L, place.source));
    lua_pushinteger(L, place.linedefined);
    lua_pushinteger(L, place.nparams);
    return place.isvararg ? 2 : 3;
}

/* Where a line starts, from 1. Lines end as they do for Lua. */
static const char *find_line(const char *text, int line)
{
    text += strncmp(text, "#!", 2) == 0 ? strcspn(text, "\n") : 0;
    for (; line > 1 && *(text += strcspn(text, "\r\n")); line--)
        text += text[1] == (*text == '\r' ? '\n' : '\r') ? 2 : 1;
    return text;
}

/* The lines that define a script's function, and its second parameter. Nothing if it has `...`. */
static int native_definition(lua_State *L)
{
    lua_Debug place;
    luaL_checktype(L, 1, LUA_TFUNCTION);
    lua_settop(L, 1);
    const char *parameter = lua_getlocal(L, NULL, 2);
    lua_pushvalue(L, 1);
    lua_getinfo(L, ">Su", &place);
    const Sources *sources = &script_of(L)->ruleset->sources;
    const Source *source =
        *place.source == '@' ? sources_labelled(sources, place.source + 1) : NULL;
    if (!source || place.isvararg)
        return 0;
    const char *start = find_line(source->text, place.linedefined);
    const char *end = find_line(source->text, place.lastlinedefined + 1);
    lua_pushlstring(L, start, (size_t)(end - start));
    lua_pushstring(L, place.nparams > 1 ? parameter : NULL);
    return 2;
}

static void set_list(lua_State *L, const char *key, const char *const *list)
{
    lua_newtable(L);
    for (int i = 0; list && list[i]; i++) {
        lua_pushstring(L, list[i]);
        lua_rawseti(L, -2, i + 1);
    }
    lua_setfield(L, -2, key);
}

/* scripts/engine/types/native.lua says what each of these does. */
static int open_engine(lua_State *L)
{
    static const luaL_Reg functions[] = {{"find", native_find},
                                         {"name", native_name},
                                         {"text", native_text},
                                         {"chunk", native_chunk},
                                         {"where", native_where},
                                         {"literal", native_literal},
                                         {"distance", native_distance},
                                         {"definition", native_definition},
                                         {0}};
    const Recipe *recipe = &script_of(L)->ruleset->recipe;
    lua_register(L, "require", native_require);
    luaL_getsubtable(L, LUA_REGISTRYINDEX, "modules");
    luaL_newlib(L, functions);
    lua_pushvalue(L, -2);
    lua_setfield(L, -2, "modules");
    set_list(L, "preferences", recipe->preferences);
    set_list(L, "sets", recipe->sets);
    set_list(L, "actions", action_names);
    set_list(L, "orientations", orientation_names);
    lua_pushinteger(L, recipe->test);
    lua_setfield(L, -2, "test");
    lua_pushinteger(L, recipe->edition);
    lua_setfield(L, -2, "edition");
    lua_pushboolean(L, recipe->watchful);
    lua_setfield(L, -2, "watchful");
    lua_setfield(L, -2, "native");
    return 0;
}

static void print_line(void *owner, const char *line)
{
    const Script *script = owner;
    if (script->game)
        game_say(script->game, ON_PRINT, line);
    else if (script->watcher.hear)
        script->watcher.hear(script->watcher.context, ON_PRINT, NULL, &(Event){.text = line});
}

static const char *name_file(void *owner, const char *label)
{
    return sources_name(&((const Script *)owner)->ruleset->sources, label);
}

bool script_run(Script *script, lua_CFunction body, void *data, Fault *fault)
{
    sandbox_refill(script->sandbox, BUDGET_LOAD);
    lua_pushcfunction(script->L, body);
    lua_pushlightuserdata(script->L, data);
    return sandbox_call(script->sandbox, 1, 0, fault);
}

Script *script_open(Ruleset *ruleset, uint32_t hash_seed, Fault *fault)
{
    Arena *arena = arena_new();
    Script *script = arena ? arena_zeros(arena, sizeof *script) : NULL;
    Sandbox *sandbox =
        script ? sandbox_open(arena, (SandboxHost){script, print_line, name_file, hash_seed})
               : NULL;
    if (!sandbox) {
        arena_free(arena);
        fault_set(fault, "out of memory");
        return NULL;
    }
    *script = (Script){ruleset, arena, sandbox, .L = sandbox_state(sandbox)};
    sandbox_name(sandbox, ruleset->recipe.stack);
    if (script_run(script, open_engine, NULL, fault))
        return script;
    script_free(script);
    return NULL;
}

void script_free(Script *script)
{
    if (!script)
        return;
    sandbox_close(script->sandbox);
    arena_free(script->arena);
}

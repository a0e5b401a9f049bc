/* A sandbox with the engine in it: its modules, and `engine.native`, through which it reads files.
 */
#include "script/binding.h"

#include "core/edit.h"
#include "script/engine.h"

#include <stdlib.h>
#include <string.h>

static int keep_code(lua_State *L, const void *bytes, size_t size, void *data)
{
    (void)L;
    Code *code = data;
    char *grown = realloc(code->bytes, code->size + size + 1);
    if (!grown)
        return 1;
    memcpy(grown + code->size, bytes, size);
    *code = (Code){grown, code->size + size};
    return 0;
}

static void push_chunk(lua_State *L, Code *code, const char *name, const char *text)
{
    if (code->bytes) {
        if (luaL_loadbufferx(L, code->bytes, code->size, name, "b") != LUA_OK)
            lua_error(L);
        return;
    }
    sandbox_compile(L, name, text);
    if (!script_of(L)->ruleset->loaded && lua_dump(L, keep_code, code, 0) != 0) {
        free(code->bytes);
        *code = (Code){0};
    }
}

void script_push_module(lua_State *L, const char *name)
{
    luaL_getsubtable(L, LUA_REGISTRYINDEX, "modules");
    if (lua_getfield(L, -1, name) == LUA_TNIL) {
        int i = 0;
        while (engine_modules[i].name && strcmp(engine_modules[i].name, name) != 0)
            i++;
        if (!engine_modules[i].name || i >= ENGINE_MODULES_MAX)
            luaL_error(L, "the engine has no module %s", name);
        const char *chunk = lua_pushfstring(L, SANDBOX_ENGINE_CHUNK "%s.lua", name);
        push_chunk(L, &script_of(L)->ruleset->engine_code[i], chunk,
                   (const char *)engine_modules[i].text);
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

static int check_file(lua_State *L, int least)
{
    return (int)object_integer(L, 1, "a file", least,
                               script_of(L)->ruleset->sources.file_count - 1);
}

static int native_find(lua_State *L)
{
    Script *script = script_of(L);
    sandbox_charge(L, 2000);
    int from = check_file(L, FROM_RECIPE);
    int file =
        sources_find(&script->ruleset->sources, from, luaL_checkstring(L, 2), &script->fault);
    if (file >= 0) {
        lua_pushinteger(L, file);
        return 1;
    }
    lua_pushnil(L);
    lua_pushstring(L, script->fault.message);
    return 2;
}

static int native_name(lua_State *L)
{
    lua_pushstring(L, script_of(L)->ruleset->sources.files[check_file(L, 0)].name);
    return 1;
}

static int native_text(lua_State *L)
{
    lua_pushstring(L, script_of(L)->ruleset->sources.files[check_file(L, 0)].text);
    return 1;
}

static int native_chunk(lua_State *L)
{
    Ruleset *ruleset = script_of(L)->ruleset;
    int file = check_file(L, 0);
    const Source *source = &ruleset->sources.files[file];
    push_chunk(L, &ruleset->file_code[file], lua_pushfstring(L, "@%s", source->name), source->text);
    sandbox_push_globals(L);
    lua_pushvalue(L, -1);
    lua_setupvalue(L, -3, 1);
    return 2;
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
    lua_getinfo(L, ">S", &place);
    if (*place.source != '@')
        return 0;
    lua_pushstring(L, place.source + 1);
    lua_pushinteger(L, place.linedefined);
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
                                         {NULL, NULL}};
    const Recipe *recipe = &script_of(L)->ruleset->recipe;
    lua_register(L, "require", native_require);
    luaL_getsubtable(L, LUA_REGISTRYINDEX, "modules");
    luaL_newlib(L, functions);
    set_list(L, "preferences", recipe->preferences);
    set_list(L, "sets", recipe->sets);
    set_list(L, "actions", action_names);
    lua_pushinteger(L, recipe->test);
    lua_setfield(L, -2, "test");
    lua_setfield(L, -2, "native");
    return 0;
}

static void print_line(void *owner, const char *line)
{
    const Script *script = owner;
    if (script->game)
        game_say(script->game, ON_PRINT, line);
}

bool script_run(Script *script, lua_CFunction body, void *data, Fault *fault)
{
    sandbox_refill(script->sandbox, BUDGET_LOAD);
    lua_pushcfunction(script->L, body);
    lua_pushlightuserdata(script->L, data);
    return sandbox_call(script->sandbox, 1, 0, fault);
}

Script *script_open(Ruleset *ruleset, Fault *fault)
{
    Script *script = calloc(1, sizeof *script);
    if (script)
        script->sandbox = sandbox_open((SandboxHost){script, print_line});
    if (!script || !script->sandbox) {
        free(script);
        fault_set(fault, "out of memory");
        return NULL;
    }
    script->ruleset = ruleset;
    sandbox_name(script->sandbox, ruleset->recipe.stack);
    script->L = sandbox_state(script->sandbox);
    if (script_run(script, open_engine, NULL, fault))
        return script;
    script_free(script);
    return NULL;
}

void script_free(Script *script)
{
    if (script)
        sandbox_close(script->sandbox);
    free(script);
}

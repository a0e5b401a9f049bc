#include "script/tool.h"

#include "core/text.h"
#include "script/binding.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { DEPTH_MAX = 64, VALUES_MAX = 1 << 20 };

/* The references that are held while Lua may raise an error. tool_run drops them. */
typedef struct {
    const Tool *tool;
    json_t *request, *answer;
    size_t values;
} Run;

static void push_json(lua_State *L, const json_t *json)
{
    luaL_checkstack(L, 3, "JSON nests too deeply");
    if (json_is_object(json)) {
        lua_newtable(L);
        const char *key = NULL;
        json_t *value = NULL;
        json_object_foreach((json_t *)json, key, value)
        {
            push_json(L, value);
            lua_setfield(L, -2, key);
        }
    } else if (json_is_array(json)) {
        lua_newtable(L);
        for (size_t i = 0; i < json_array_size(json); i++) {
            push_json(L, json_array_get(json, i));
            lua_rawseti(L, -2, (lua_Integer)i + 1);
        }
    } else if (json_is_string(json)) {
        lua_pushstring(L, json_string_value(json));
    } else if (json_is_integer(json)) {
        lua_pushinteger(L, json_integer_value(json));
    } else if (json_is_real(json)) {
        lua_pushnumber(L, json_real_value(json));
    } else {
        lua_pushboolean(L, json_is_true(json));
    }
}

/* Text that is not UTF-8 is cleaned, since JSON cannot hold it. */
static json_t *string_json(const char *text)
{
    json_t *json = json_string(text);
    char *clean = json ? NULL : strdup(text);
    if (clean) {
        text_clean(clean);
        json = json_string(clean);
        free(clean);
    }
    return json;
}

static json_t *to_json(lua_State *L, Run *run, int depth);

static int compare_keys(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

/* Lua's own order of keys differs from run to run. */
static json_t *sorted(json_t *object)
{
    size_t count = 0;
    const char **keys = malloc((json_object_size(object) + 1) * sizeof *keys);
    json_t *result = keys ? json_object() : NULL;
    for (void *at = json_object_iter(object); result && at; at = json_object_iter_next(object, at))
        keys[count++] = json_object_iter_key(at);
    if (result)
        qsort((void *)keys, count, sizeof *keys, compare_keys);
    for (size_t i = 0; i < count; i++)
        json_object_set(result, keys[i], json_object_get(object, keys[i]));
    free((void *)keys);
    json_decref(object);
    return result;
}

/* A table with a string key is an object, and its other keys are left out. */
static json_t *table_json(lua_State *L, Run *run, int depth)
{
    json_t *object = json_object();
    bool whole = true;
    for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1)) {
        if (!whole || lua_type(L, -2) != LUA_TSTRING)
            continue;
        json_t *key = string_json(lua_tostring(L, -2));
        whole = json_object_set_new(object, json_string_value(key), to_json(L, run, depth)) == 0;
        json_decref(key);
    }
    if (whole && json_object_size(object) > 0)
        return sorted(object);
    json_decref(object);

    json_t *array = json_array();
    for (lua_Integer i = 1; whole && i <= (lua_Integer)lua_rawlen(L, -1); i++) {
        lua_rawgeti(L, -1, i);
        whole = json_array_append_new(array, to_json(L, run, depth)) == 0;
        lua_pop(L, 1);
    }
    if (whole)
        return array;
    json_decref(array);
    return NULL;
}

/* The value on top of the stack, or NULL if it is too large. Raises no error. */
static json_t *to_json(lua_State *L, Run *run, int depth)
{
    if (depth > DEPTH_MAX || ++run->values > VALUES_MAX || !lua_checkstack(L, 3))
        return NULL;
    switch (lua_type(L, -1)) {
    case LUA_TTABLE:
        return table_json(L, run, depth + 1);
    case LUA_TSTRING:
        run->values += lua_rawlen(L, -1) / 64;
        return string_json(lua_tostring(L, -1));
    case LUA_TBOOLEAN:
        return json_boolean(lua_toboolean(L, -1));
    case LUA_TNUMBER:
        if (lua_isinteger(L, -1))
            return json_integer(lua_tointeger(L, -1));
        return isfinite(lua_tonumber(L, -1)) ? json_real(lua_tonumber(L, -1)) : json_null();
    default:
        return json_null();
    }
}

static void keep_json(lua_State *L, Run *run, json_t **slot)
{
    json_decref(*slot);
    run->values = 0;
    *slot = to_json(L, run, 0);
    if (!*slot)
        luaL_error(L, "a value is too large, nests too deeply or contains itself");
}

static int ask_host(lua_State *L)
{
    Run *run = lua_touserdata(L, lua_upvalueindex(1));
    Script *script = script_of(L);
    lua_settop(L, 1);
    keep_json(L, run, &run->request);
    json_decref(run->answer);
    run->answer = run->tool->host(run->tool->context, run->request, &script->fault);
    sandbox_refill(script->sandbox, BUDGET_LOAD);
    push_json(L, run->answer);
    if (run->answer)
        return 1;
    lua_pushnil(L);
    lua_pushstring(L, script->fault.message);
    return 2;
}

static int run_protected(lua_State *L)
{
    Run *run = lua_touserdata(L, 1);
    script_push_module(L, run->tool->module);
    push_json(L, run->tool->argument);
    if (run->tool->host) {
        lua_pushvalue(L, 1);
        lua_pushcclosure(L, ask_host, 1);
    }
    lua_call(L, lua_gettop(L) - 2, 1);
    keep_json(L, run, &run->answer);
    return 0;
}

json_t *tool_run(const Tool *tool, Fault *fault)
{
    Run run = {.tool = tool};
    Ruleset *ruleset = ruleset_open(tool->recipe, fault);
    Script *script = ruleset ? script_open(ruleset, 0, fault) : NULL;
    bool ran = script && script_run(script, run_protected, &run, fault);
    script_free(script);
    ruleset_free(ruleset);
    json_decref(run.request);
    if (ran)
        return run.answer;
    json_decref(run.answer);
    return NULL;
}

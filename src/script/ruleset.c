/* Loading a rule set: the one time that its tables are checked and compiled. */
#include "script/binding.h"

#include <stdlib.h>
#include <string.h>

static void free_list(const char *const *list)
{
    for (int i = 0; list && list[i]; i++)
        free((void *)list[i]);
    free((void *)list);
}

static bool copy_list(const char *const **to, const char *const *from)
{
    size_t count = 0;
    while (from && from[count])
        count++;
    const char **copy = calloc(count + 1, sizeof *copy);
    *to = copy;
    for (size_t i = 0; copy && i < count; i++)
        if (!(copy[i] = strdup(from[i])))
            return false;
    return copy != NULL;
}

static bool copy_recipe(Ruleset *ruleset, const Recipe *from)
{
    Recipe *to = &ruleset->recipe;
    to->stack = strdup(from->stack ? from->stack : "default");
    to->scenario = from->scenario ? strdup(from->scenario) : NULL;
    to->test = from->scenario ? from->test : 0;
    to->sources = &ruleset->sources;
    return to->stack && (to->scenario || !from->scenario) &&
           copy_list(&to->preferences, from->preferences) && copy_list(&to->sets, from->sets);
}

static bool open_sources(Ruleset *ruleset, const Recipe *recipe, Fault *fault)
{
    Sources *sources = &ruleset->sources;
    if (recipe->sources)
        return sources_copy(sources, recipe->sources, fault);
    return sources_open_stack(sources, ruleset->recipe.stack, fault) &&
           (!recipe->scenario || sources_open_path(sources, "scenario", recipe->scenario, fault));
}

Ruleset *ruleset_open(const Recipe *recipe, Fault *fault)
{
    Ruleset *ruleset = calloc(1, sizeof *ruleset);
    if (!ruleset || (recipe && !copy_recipe(ruleset, recipe)))
        fault_set(fault, "out of memory");
    else if (!recipe || open_sources(ruleset, recipe, fault))
        return ruleset;
    ruleset_free(ruleset);
    return NULL;
}

static int compile(lua_State *L)
{
    Ruleset *ruleset = script_of(L)->ruleset;
    script_push_module(L, "compile");
    lua_call(L, 0, 2);
    for (int hook = 0; hook < HOOK_COUNT; hook++) {
        ruleset->has[hook] = lua_getfield(L, -1, hook_names[hook]) == LUA_TFUNCTION;
        lua_pop(L, 1);
    }
    lua_pop(L, 1);
    tables_read(L, &ruleset->rules);
    return 0;
}

Ruleset *ruleset_load(const Recipe *recipe, Fault *fault)
{
    Ruleset *ruleset = ruleset_open(recipe, fault);
    Script *script = ruleset ? script_open(ruleset, fault) : NULL;
    bool loaded = script && script_run(script, compile, NULL, fault);
    script_free(script);
    if (!loaded) {
        ruleset_free(ruleset);
        return NULL;
    }
    ruleset->loaded = ruleset->sources.closed = true;
    return ruleset;
}

void ruleset_free(Ruleset *ruleset)
{
    if (!ruleset)
        return;
    for (int i = 0; i < SOURCES_MAX; i++)
        free(ruleset->file_code[i].bytes);
    for (int i = 0; i < ENGINE_MODULES_MAX; i++)
        free(ruleset->engine_code[i].bytes);
    free((void *)ruleset->recipe.stack);
    free((void *)ruleset->recipe.scenario);
    free_list(ruleset->recipe.preferences);
    free_list(ruleset->recipe.sets);
    sources_clear(&ruleset->sources);
    free(ruleset->rules.kinds);
    free(ruleset);
}

const Rules *ruleset_rules(const Ruleset *ruleset)
{
    return &ruleset->rules;
}

const Recipe *ruleset_recipe(const Ruleset *ruleset)
{
    return &ruleset->recipe;
}

bool ruleset_has(const Ruleset *ruleset, Hook hook)
{
    return hook < HOOK_COUNT && ruleset->has[hook];
}

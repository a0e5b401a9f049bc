/* Loading a rule set: the one time that its tables are checked and compiled. */
#include "script/binding.h"

#include <stdlib.h>
#include <string.h>

/* NULL stays NULL. */
static bool keep_text(Ruleset *ruleset, const char **to, const char *from)
{
    char *copy = from ? arena_zeros(ruleset->arena, strlen(from) + 1) : NULL;
    *to = copy ? memcpy(copy, from, strlen(from) + 1) : NULL;
    return copy || !from;
}

static bool keep_list(Ruleset *ruleset, const char *const **to, const char *const *from)
{
    size_t count = 0;
    while (from && from[count])
        count++;
    const char **copy = arena_zeros(ruleset->arena, (count + 1) * sizeof *copy);
    *to = copy;
    while (copy && count > 0 && keep_text(ruleset, &copy[count - 1], from[count - 1]))
        count--;
    return copy && count == 0;
}

static bool keep_recipe(Ruleset *ruleset, const Recipe *from)
{
    Recipe *to = &ruleset->recipe;
    *to = *from;
    to->test = from->scenario ? from->test : 0;
    to->sources = &ruleset->sources;
    ruleset->rules.edition = to->edition = from->edition ? from->edition : EDITION_NOW;
    return keep_text(ruleset, &to->stack, from->stack ? from->stack : "default") &&
           keep_text(ruleset, &to->scenario, from->scenario) &&
           keep_list(ruleset, &to->preferences, from->preferences) &&
           keep_list(ruleset, &to->sets, from->sets);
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
    if (!ruleset || !(ruleset->arena = arena_new()) || (recipe && !keep_recipe(ruleset, recipe)))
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
        ruleset->has[hook] = lua_getfield(L, -1, hook_infos[hook].name) != LUA_TNIL;
        lua_pop(L, 1);
    }
    lua_pop(L, 1);
    tables_read(L, &ruleset->rules);
    return 0;
}

Ruleset *ruleset_load(const Recipe *recipe, Fault *fault)
{
    Ruleset *ruleset = ruleset_open(recipe, fault);
    Script *script = ruleset ? script_open(ruleset, 0, fault) : NULL;
    bool loaded = script && script_run(script, compile, NULL, fault);
    script_free(script);
    if (!loaded) {
        ruleset_free(ruleset);
        return NULL;
    }
    ruleset->sources.closed = true;
    return ruleset;
}

void ruleset_free(Ruleset *ruleset)
{
    if (!ruleset)
        return;
    for (int i = 0; i < IDLE_MAX; i++)
        instance_free(ruleset->idle[i]);
    sources_clear(&ruleset->sources);
    arena_free(ruleset->arena);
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

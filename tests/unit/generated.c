/* The annotations, the reference page and C's list of hooks are what the schema and
 * scripts/engine/api.lua give, and that file is true to the binding. With UPDATE=1, stale files are
 * written rather than reported. */
#include "support/unit.h"

#include "format/storage.h"
#include "platform/file.h"
#include "platform/save.h"
#include "script/binding.h"
#include "script/tool.h"

#include <glob.h>
#include <stdio.h>
#include <stdlib.h>

static Fault fault;

static json_t *text_of(const char *path)
{
    char *text = file_read(path, SOURCE_MAX_SIZE, &fault);
    json_t *json = json_string(text);
    free(text);
    return json;
}

static json_t *generate(void)
{
    glob_t found;
    json_t *libraries = json_object();
    assert_int_equal(glob("scripts/lib/*.lua", 0, NULL, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        const char *name = strrchr(found.gl_pathv[i], '/') + 1;
        json_object_setn_new(libraries, name, strlen(name) - 4, text_of(found.gl_pathv[i]));
    }
    globfree(&found);
    json_t *given =
        json_pack("{so so}", "page", text_of("docs/reference.md"), "libraries", libraries);
    json_t *texts = tool_run(&(Tool){.module = "generate", .argument = given}, &fault);
    json_decref(given);
    if (!texts)
        fail_msg("%s", fault.message);
    return texts;
}

static int stale(const char *path, const json_t *wanted)
{
    if (!getenv("UPDATE")) {
        print_message("# %s is stale: run `make test ONLY=generated UPDATE=1`\n", path);
        return 1;
    }
    return wanted ? !save_file(path, json_string_value(wanted), &fault) : remove(path) != 0;
}

static void generated_files_are_fresh(void **state)
{
    json_t *texts = generate();
    const char *path = NULL;
    json_t *wanted = NULL;
    int count = 0;
    json_object_foreach(texts, path, wanted)
    {
        json_t *text = text_of(path);
        if (!json_equal(text, wanted))
            count += stale(path, wanted);
        json_decref(text);
    }
    glob_t found;
    assert_int_equal(glob("scripts/types/mino/*", 0, NULL, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; i++)
        if (!json_object_get(texts, found.gl_pathv[i]))
            count += stale(found.gl_pathv[i], NULL);
    globfree(&found);
    json_decref(texts);
    assert_int_equal(count, 0);
}

/* The tables in which an object's __newindex looks for its fields and for its other members. */
static void push_members(lua_State *L, const char *class)
{
    lua_newtable(L);
    luaL_getmetatable(L, class);
    lua_getfield(L, -1, "__newindex");
    for (int i = 1; i <= 2; i++) {
        assert_non_null(lua_getupvalue(L, -1, i + 1));
        lua_rawseti(L, -4, i);
    }
    lua_pop(L, 2);
}

static int compare_api(lua_State *L)
{
    if (luaL_loadfile(L, "tests/support/api.lua") != LUA_OK)
        return lua_error(L);
    lua_rawgeti(L, LUA_REGISTRYINDEX, script_of(L)->game_ref);
    push_members(L, "game");
    push_members(L, "timer");
    push_members(L, "piece");
    lua_call(L, 4, 0);
    return 0;
}

static void the_api_lists_what_exists(void **state)
{
    Ruleset *ruleset = ruleset_load(&(Recipe){.stack = "guideline"}, &fault);
    assert_non_null(ruleset);
    Game *game = ruleset_start(ruleset, &(Setup){.board = "T........."}, &fault);
    assert_non_null(game);
    /* As in the hook of a lock that leaves nothing out of its event. */
    Script *script = game->policy->context;
    game->outcome = (Outcome){.spin = "full", .chain = 1};
    script->event = &(Event){.piece = game->piece};
    script->hook = ON_LOCK;
    bool same = script_run(script, compare_api, NULL, &fault);
    ruleset_end(game);
    ruleset_free(ruleset);
    if (!same)
        fail_msg("%s", fault.message);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(generated_files_are_fresh),
        cmocka_unit_test(the_api_lists_what_exists),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

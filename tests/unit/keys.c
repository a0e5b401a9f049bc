/* Every key of the schema has a test in which changing it changes the game. Most are scenarios in
 * tests/rules/keys_test.lua; those that no scenario can see are here. */
#include "script/tool.h"
#include "support/unit.h"

#include "lab/scenario.h"
#include "script/binding.h"
#include "support/scratch.h"

#include <jansson.h>
#include <stdio.h>

/* The colour in `number` and the opacity in `more`, of a cell that was put at that tick. */
static Event styled(Game *game, Role role, uint32_t put_at)
{
    Cell cell = {.kind = GARBAGE, .color = 0x112233, .tick = put_at};
    Event event = {.role = role, .color = cell.color, .number = cell.color, .more = 255};
    board_set(&game->board, 0, 0, &cell);
    const Policy *policy = question_open(game, PER_FRAME);
    if (policy->hooks[HOOK_STYLE])
        assert_true(policy->hooks[HOOK_STYLE](policy->context, HOOK_STYLE, game, &event));
    question_close(game);
    return event;
}

/* The label and the values of what the menu offers, as one text. */
static json_t *offers(const Recipe *recipe)
{
    Fault fault;
    json_t *list = tool_run(&(Tool){.module = "menu", .recipe = recipe}, &fault);
    assert_non_null(list);
    const json_t *offer = json_array_get(list, 0), *values = json_object_get(offer, "values");
    char text[100] = "",
         *end = offer ? stpcpy(text, json_string_value(json_object_get(offer, "label"))) : text;
    for (size_t i = 0; i < json_array_size(values); i++)
        end = stpcpy(end, json_string_value(json_object_get(json_array_get(values, i), "text")));
    json_decref(list);
    return json_string(text);
}

/* What a window or a bot gets from the rules, for a player whose own DAS is 3. */
static json_t *window_view(const char *layer)
{
    char text[256];
    snprintf(text, sizeof text, "return { extends = './base.lua', %s }", layer);
    scratch_write("base.lua",
                  "return { extends = 'default', buttons = { b = {} }, options = { n = 1 } }");
    Recipe recipe = {.stack = scratch_write("layer.lua", text),
                     .preferences = (const char *[]){"handling.das=3", NULL}};
    Fault fault;
    Ruleset *ruleset = ruleset_load(&recipe, &fault);
    if (!ruleset)
        fail_msg("%s", fault.message);
    const Rules *rules = ruleset_rules(ruleset);
    Game *game = ruleset_start(ruleset, &(Setup){0}, &fault);
    /* clang-format off */
    json_t *view = json_pack("{ss ss ss ss si si sb si si sb si si si si si ss ss so}",
        "goal", rules->goal,
        "figure", rules->figure,
        "name", rules->name,
        "description", rules->description,
        "pieces.*.color", rules->kinds[0].color,
        "handling.fixed", (int)rules->handling.das,
        "ghost", game->ghost,
        "style", (int)styled(game, ROLE_FIXED, 0).number,
        "countdown", rules->countdown,
        "record", rules->race,
        "theme.board", rules->theme.board,
        "theme.grid", rules->theme.grid,
        "theme.wall", rules->theme.wall,
        "theme.garbage", rules->theme.garbage,
        "theme.outline", rules->theme.outline,
        "buttons.*.label", rules->buttons[0].label,
        "buttons.*.key", rules->buttons[0].key,
        "menu", offers(&recipe));
    /* clang-format on */
    ruleset_end(game);
    ruleset_free(ruleset);
    return view;
}

static const struct {
    const char *key, *change, *json;
} window_keys[] = {
    {"name", "name = 'Q'", "\"Q\""},
    {"description", "description = 'Q'", "\"Q\""},
    {"pieces.*.color", "pieces = { I = { color = '#000102' } }", "258"},
    {"handling.fixed", "handling = { fixed = true, das = 12 }", "12"},
    {"figure", "figure = 'lines'", "\"lines\""},
    {"goal", "goal = 'lines'", "\"lines\""},
    {"ghost", "ghost = false", "false"},
    {"style", "style = function() return '#000102' end", "258"},
    {"countdown", "countdown = '2s'", "120"},
    {"record", "record = 'time'", "true"},
    {"buttons.*.label", "buttons = { b = { label = 'Q' } }", "\"Q\""},
    {"buttons.*.key", "buttons = { b = { key = 'Q' } }", "\"Q\""},
    {"menu", "menu = { n = { min = 1, max = 1 } }", "\"n1\""},
    {"menu.*.label", "menu = { n = { min = 1, max = 1, label = 'Q' } }", "\"Q1\""},
    {"menu.*.min", "menu = { n = { min = 0, max = 1 } }", "\"n01\""},
    {"menu.*.max", "menu = { n = { min = 1, max = 3 } }", "\"n123\""},
    {"menu.*.step", "menu = { n = { min = 0, max = 4, step = 2 } }", "\"n0124\""},
    {"menu.*.choices", "menu = { n = { choices = { 'a', 1 } } }", "\"na1\""},
    {"theme.board", "theme = { board = '#000102' }", "258"},
    {"theme.grid", "theme = { grid = '#000102' }", "258"},
    {"theme.wall", "theme = { wall = '#000102' }", "258"},
    {"theme.garbage", "theme = { garbage = '#000102' }", "258"},
    {"theme.outline", "theme = { outline = '#000102' }", "258"},
};

enum { WINDOW_KEYS = sizeof window_keys / sizeof *window_keys };

static void each_window_key_changes_its_own_value_and_no_other(void **state)
{
    json_t *before = window_view("");
    for (int i = 0; i < WINDOW_KEYS; i++) {
        json_t *wanted = json_copy(before);
        json_object_set_new(wanted,
                            strstr(window_keys[i].key, "menu") ? "menu" : window_keys[i].key,
                            json_loads(window_keys[i].json, JSON_DECODE_ANY, NULL));
        json_t *after = window_view(window_keys[i].change);
        if (json_equal(after, before) || !json_equal(after, wanted))
            fail_msg("%s gives %s", window_keys[i].change, json_dumps(after, 0));
        json_decref(wanted);
        json_decref(after);
    }
    json_decref(before);
}

static void note_key(void *context, const ScenarioResult *result)
{
    if (!result->failure)
        json_object_setn_new(context, result->name, strcspn(result->name, ":"), json_true());
}

/* Walks the record on top of the stack, and the records in it. */
static int check_record(lua_State *L, const char *prefix, const json_t *tested)
{
    int count = 0;
    for (int i = 1; lua_rawgeti(L, -1, i) == LUA_TTABLE; i++, lua_pop(L, 1)) {
        char path[128];
        lua_getfield(L, -1, "key");
        int length = snprintf(path, sizeof path, "%s%s", prefix, lua_tostring(L, -1));
        lua_pop(L, 1);
        if (lua_rawlen(L, -1) > 0) {
            strcpy(path + length, ".");
            count += check_record(L, path, tested);
            continue;
        }
        if (!json_object_get(tested, path))
            luaL_error(L, "no test changes %s; add one to tests/rules/keys_test.lua", path);
        count++;
        strcpy(path + length, ".*.");
        if (lua_getfield(L, -1, "of") == LUA_TTABLE)
            count += check_record(L, path, tested);
        lua_pop(L, 1);
    }
    lua_pop(L, 1);
    return count;
}

static int check_schema(lua_State *L)
{
    const json_t *tested = lua_touserdata(L, 1);
    script_push_module(L, "schema");
    if (check_record(L, "", tested) != (int)json_object_size(tested))
        luaL_error(L, "a test is about a key that the schema lacks");
    return 0;
}

static void every_key_has_a_test(void **state)
{
    json_t *tested = json_object();
    for (int i = 0; i < WINDOW_KEYS; i++)
        json_object_set_new(tested, window_keys[i].key, json_true());
    Fault fault;
    ScenarioRunner runner = {.report = note_key, .context = tested};
    assert_true(scenario_run(&runner, "tests/rules/keys_test.lua", &fault));

    Ruleset *ruleset = ruleset_open(NULL, &fault);
    Script *script = script_open(ruleset, 0, &fault);
    if (!script_run(script, check_schema, tested, &fault))
        fail_msg("%s", fault.message);
    json_object_del(tested, "pieces.*.spawn");
    assert_false(script_run(script, check_schema, tested, &fault));
    assert_contains(fault.message, "no test changes pieces.*.spawn");
    script_free(script);
    ruleset_free(ruleset);
    json_decref(tested);
}

static Game *start(const char *stack, const char *set, Ruleset **ruleset)
{
    Fault fault;
    *ruleset = ruleset_load(&(Recipe){.stack = stack, .sets = (const char *[]){set, NULL}}, &fault);
    assert_non_null(*ruleset);
    return ruleset_start(*ruleset, &(Setup){0}, &fault);
}

static void invisible_fades_fixed_cells_until_the_game_is_over(void **state)
{
    Ruleset *ruleset = NULL;
    Game *game = start("guideline+invisible", NULL, &ruleset);
    while (game->tick < 30)
        game_step(game, NULL, 0);
    assert_in_range(styled(game, ROLE_FIXED, 30).more, 240, 255);
    assert_in_range(styled(game, ROLE_FIXED, 15).more, 112, 143);
    assert_int_equal(styled(game, ROLE_FIXED, 0).more, 0);
    assert_int_equal(styled(game, ROLE_LIVE, 0).more, 255);
    while (game_running(game))
        game_step(game, &(Input){INPUT_PRESS, .action = ACTION_DROP}, 1);
    assert_int_equal(styled(game, ROLE_FIXED, 0).more, 255);
    ruleset_end(game);
    ruleset_free(ruleset);
}

static void instant_turns_fixed_cells_as_grey_as_the_walls(void **state)
{
    Ruleset *ruleset = NULL;
    Game *game = start("instant", NULL, &ruleset);
    assert_int_equal((int)styled(game, ROLE_FIXED, 0).number, game->rules->theme.wall);
    assert_int_equal((int)styled(game, ROLE_LIVE, 0).number, 0x112233);
    ruleset_end(game);
    ruleset_free(ruleset);
}

static void tgm_has_a_ghost_below_level_100(void **state)
{
    for (int high = 0; high < 2; high++) {
        Ruleset *ruleset = NULL;
        Game *game = start("tgm", high ? "level=100" : "level=99", &ruleset);
        assert_int_equal(game->ghost, !high);
        ruleset_end(game);
        ruleset_free(ruleset);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(each_window_key_changes_its_own_value_and_no_other),
        cmocka_unit_test(every_key_has_a_test),
        cmocka_unit_test(invisible_fades_fixed_cells_until_the_game_is_over),
        cmocka_unit_test(instant_turns_fixed_cells_as_grey_as_the_walls),
        cmocka_unit_test(tgm_has_a_ghost_below_level_100),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

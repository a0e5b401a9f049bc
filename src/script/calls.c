/* Calling a hook. All are called alike: scripts/engine/events.lua makes their arguments from an
 * Event's numbers, and answers.lua checks what they return and makes numbers of it. */
#include "script/binding.h"

#include "core/text.h"

#include <string.h>

/* The lock policy hears of every move, so it is spared the way through Lua. */
static int push_event(lua_State *L, Hook hook, const Event *event)
{
    static const char *const motions[] = {"spawn",   "shift", "turn", "fall",
                                          "blocked", "land",  "lift"};
    static const char *const causes[] = {NULL, "gravity", "down", "drop", "sonic", "script"};
    if (hook == HOOK_LOCK_POLICY) {
        lua_pushstring(L, motions[event->motion]);
        lua_pushstring(L, causes[event->cause]);
        return 2;
    }
    for (int i = 0; i <= EVENT_DETAILS; i++)
        lua_pushinteger(L, i == 0 ? event->number : event->details[i - 1]);
    return 1 + EVENT_DETAILS;
}

bool script_call(Script *script, Hook hook, Game *game, Event *event, Fault *fault)
{
    lua_State *L = script->L;
    const HookInfo *info = &hook_infos[hook];
    script->game = game;
    script->hook = hook;
    script->event = event;
    script->trial_from = 0;
    sandbox_use_random(script->sandbox,
                       hook == HOOK_DEAL ? &script->dealer_random : &script->script_random);
    lua_rawgeti(L, LUA_REGISTRYINDEX, script->hook_refs[hook]);
    lua_rawgeti(L, LUA_REGISTRYINDEX, script->game_ref);
    int count = info->has_event ? push_event(L, hook, event) : 0;
    if (!sandbox_call(script->sandbox, 1 + count, info->has_answer ? 2 : 0, fault))
        return fault_name_seat(fault, game->seat, game->seats);
    if (info->has_answer) {
        event->number = lua_tointeger(L, -2);
        event->more = (int)lua_tointeger(L, -1);
        lua_pop(L, 2);
    }
    return true;
}

static int native_event_piece(lua_State *L)
{
    piece_object_push(L, &script_of(L)->event->piece);
    return 1;
}

static int native_event_text(lua_State *L)
{
    lua_pushstring(L, script_of(L)->event->text);
    return 1;
}

static int native_outcome(lua_State *L)
{
    const Game *game = object_game(L);
    const Outcome *outcome = &game->outcome;
    lua_pushinteger(L, game->locked);
    lua_pushinteger(L, outcome->chain);
    lua_pushinteger(L, outcome->cells);
    lua_pushinteger(L, outcome->lines);
    lua_pushinteger(L, outcome->points);
    lua_pushboolean(L, game->board.top == 0);
    lua_pushinteger(L, outcome->soft);
    lua_pushinteger(L, outcome->hard);
    lua_pushstring(L, outcome->chain == 1 && *outcome->spin ? outcome->spin : NULL);
    return 9;
}

static int native_outcome_rows(lua_State *L)
{
    const Game *game = object_game(L);
    bool full = lua_toboolean(L, 1);
    lua_createtable(L, game->outcome.row_count, 0);
    for (int i = 0, count = 0; i < (full ? game->board.top : game->outcome.row_count); i++) {
        if (full && game->board.rows[i] != game->board.full)
            continue;
        lua_pushinteger(L, full ? i : game->outcome.rows[i]);
        lua_rawseti(L, -2, ++count);
    }
    return 1;
}

static int native_answer(lua_State *L)
{
    Event *event = script_of(L)->event;
    const Piece *piece = piece_object_test(L, 1);
    if (piece)
        event->piece = *piece;
    else if (event->outcome)
        text_copy(event->outcome->spin, NAME_SIZE, luaL_checkstring(L, 1));
    else
        event->text = lua_tostring(L, 1);
    lua_pushboolean(L, piece != NULL);
    return 1;
}

/* (kind, x, y, color, opacity, amount, text, label, piece), all checked by pen.lua. */
static int native_item(lua_State *L)
{
    Drawing *drawing = script_of(L)->event->drawing;
    if (!drawing || drawing->count == ITEMS_MAX)
        return luaL_error(L, "the pen draws only in on.draw, and at most %d items", ITEMS_MAX);
    Item *item = &drawing->items[drawing->count++];
    item->kind = (ItemKind)lua_tointeger(L, 1);
    item->x = (float)lua_tonumber(L, 2);
    item->y = (float)lua_tonumber(L, 3);
    item->color = (Color)luaL_optinteger(L, 4, NO_COLOR);
    item->opacity = (float)lua_tonumber(L, 5);
    item->amount = (float)lua_tonumber(L, 6);
    text_copy(item->text, sizeof item->text, luaL_optstring(L, 7, ""));
    text_copy(item->label, sizeof item->label, luaL_optstring(L, 8, ""));
    item->piece = lua_isstring(L, 9) ? object_kind(L, 9) : NO_KIND;
    return 0;
}

int script_bind(lua_State *L)
{
    /* clang-format off */
    static const luaL_Reg functions[] = {
        {"event_piece", native_event_piece}, {"outcome", native_outcome}, {"answer", native_answer},
        {"outcome_rows", native_outcome_rows}, {"item", native_item}, {"event_text", native_event_text}, {0}};
    /* clang-format on */
    Script *script = script_of(L);
    lua_gc(L, LUA_GCINC, 120, 400, 0); /* an image spans all that loading ever took */
    script_push_module(L, "native");
    luaL_setfuncs(L, functions, 0);
    game_object_open(L);
    piece_object_open(L);
    script_push_module(L, "bind");
    lua_call(L, 0, 3);
    script->roots_ref = luaL_ref(L, LUA_REGISTRYINDEX);
    for (Hook hook = 0; hook < HOOK_COUNT; hook++, lua_settop(L, 4))
        if (lua_getfield(L, 3, hook_infos[hook].name) == LUA_TFUNCTION) {
            script->hook_refs[hook] = luaL_ref(L, LUA_REGISTRYINDEX);
            lua_getfield(L, 4, hook_infos[hook].name);
            script->ground_refs[hook] = luaL_ref(L, LUA_REGISTRYINDEX);
        }
    lua_settop(L, 0);
    /* By generations the heap stays small, and what is old is not written to: so do images. */
    lua_gc(L, LUA_GCGEN, 15, 20);
    lua_gc(L, LUA_GCSTEP, 0); /* or the first collection waits as long as a whole one would */
    return 0;
}

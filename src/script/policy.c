/* A script as a game's policy: each hook's event goes in as a table, and its answer comes back
 * through scripts/engine/hooks.lua, which has checked it and made it plain. */
#include "script/binding.h"

#include "core/text.h"

#include <limits.h>

const char *const hook_names[HOOK_COUNT] = {
    "deal",        "gravity",  "lock.delay", "delays.entry", "delays.clear", "turn",    "spin",
    "lock.policy", "clear",    "settle",     "credit",       "score",        "top_out", "style",
    "alarm",       "on.start", "on.spawn",   "on.press",     "on.shift",     "on.turn", "on.fall",
    "on.hold",     "on.lock",  "on.clear",   "on.level",     "on.tick",      "on.over"};

static const char *const motions[] = {"spawn", "shift", "turn", "fall", "blocked", "land", "lift"};
static const char *const causes[] = {NULL, "gravity", "down", "drop", "sonic", "script"};
static const char *const dangers[] = {"block", "overlap", "lock", "push"};
static const char *const roles[] = {"fixed", "live", "ghost"};

static void set_integer(lua_State *L, const char *key, lua_Integer value)
{
    lua_pushinteger(L, value);
    lua_setfield(L, -2, key);
}

static void set_boolean(lua_State *L, const char *key, bool value)
{
    lua_pushboolean(L, value);
    lua_setfield(L, -2, key);
}

static void set_string(lua_State *L, const char *key, const char *value)
{
    lua_pushstring(L, value && *value ? value : NULL);
    lua_setfield(L, -2, key);
}

static void push_with_copy(lua_State *L, const Piece *piece, int fields)
{
    lua_createtable(L, 0, fields + 1);
    piece_object_push(L, piece);
    lua_setfield(L, -2, "piece");
}

static void push_with_live(lua_State *L, int fields)
{
    lua_createtable(L, 0, fields + 1);
    lua_rawgeti(L, LUA_REGISTRYINDEX, script_of(L)->live_ref);
    lua_setfield(L, -2, "piece");
}

/* The rows that were cleared or, for `clear` itself, those that are full. */
static void set_rows(lua_State *L, const Script *script, const Outcome *outcome)
{
    const Board *board = &script->game->board;
    int count = 0;
    lua_createtable(L, outcome->row_count, 0);
    for (; count < outcome->row_count; count++) {
        lua_pushinteger(L, outcome->rows[count]);
        lua_rawseti(L, -2, count + 1);
    }
    for (int y = 0; script->hook == HOOK_CLEAR && y < board->top; y++)
        if (board->rows[y] == board->full) {
            lua_pushinteger(L, y);
            lua_rawseti(L, -2, ++count);
        }
    lua_setfield(L, -2, "rows");
}

/* All hooks of one round get the same table, so that one can leave a note for the next. */
static void push_outcome(lua_State *L, Script *script, const Event *event)
{
    const Outcome *outcome = event->outcome;
    bool kept = !script->aside && script->outcome_locked == script->game->locked &&
                script->outcome_chain == outcome->chain;
    if (kept) {
        lua_rawgeti(L, LUA_REGISTRYINDEX, script->outcome_ref);
    } else {
        push_with_copy(L, &event->piece, 9);
        set_string(L, "spin", outcome->chain == 1 ? outcome->spin : NULL);
        set_integer(L, "soft", outcome->soft);
        set_integer(L, "hard", outcome->hard);
        set_integer(L, "chain", outcome->chain);
        lua_pushvalue(L, -1);
        lua_rawseti(L, LUA_REGISTRYINDEX, script->outcome_ref);
        script->outcome_locked = script->game->locked;
        script->outcome_chain = outcome->chain;
    }
    if (!kept || script->policy.hooks[HOOK_CLEAR]) {
        set_rows(L, script, outcome);
        set_integer(L, "cells", outcome->cells);
    }
    set_integer(L, "lines", outcome->lines);
    set_integer(L, "points", outcome->points);
    set_boolean(L, "empty", script->game->board.top == 0);
}

static void push_cell(lua_State *L, const Game *game, const Event *event)
{
    lua_createtable(L, 0, 7);
    set_integer(L, "x", event->at.x);
    set_integer(L, "y", event->at.y);
    set_string(L, "role", roles[event->role]);
    set_integer(L, "color", event->cell.color);
    set_integer(L, "id", event->cell.id);
    set_integer(L, "age", event->role == ROLE_FIXED ? (uint32_t)game->tick - event->cell.tick : 0);
    object_push_kind(L, event->cell.kind);
    lua_setfield(L, -2, "piece");
}

static void set_turn(lua_State *L, const Event *event)
{
    set_string(L, "action", action_names[event->action]);
    set_string(L, "from", orientation_names[event->from]);
    set_string(L, "to", orientation_names[event->piece.orientation]);
}

/* Pushes what follows `game` in the call. */
static void push_event(lua_State *L, Script *script, Hook hook, const Event *event)
{
    switch (hook) {
    case HOOK_LOCK_POLICY:
        lua_pushstring(L, motions[event->motion]);
        lua_pushstring(L, causes[event->cause]);
        break;
    case HOOK_TURN:
        push_with_copy(L, &event->piece, 3);
        set_turn(L, event);
        break;
    case HOOK_SPIN:
    case ON_HOLD:
        push_with_copy(L, &event->piece, 0);
        break;
    case HOOK_TOP_OUT:
        push_with_copy(L, &event->piece, 1);
        set_string(L, "cause", dangers[event->danger]);
        break;
    case HOOK_STYLE:
        push_cell(L, script->game, event);
        break;
    case ON_SPAWN:
        push_with_live(L, 1);
        set_boolean(L, "held", event->number);
        break;
    case ON_PRESS:
        lua_createtable(L, 0, 1);
        set_string(L, "action", action_names[event->action]);
        break;
    case ON_SHIFT:
        push_with_live(L, 1);
        set_integer(L, "dx", event->number);
        break;
    case ON_TURN:
        push_with_live(L, 3);
        set_turn(L, event);
        break;
    case ON_FALL:
        push_with_live(L, 2);
        set_integer(L, "rows", event->number);
        set_string(L, "cause", causes[event->cause]);
        break;
    case ON_LEVEL:
        lua_createtable(L, 0, 1);
        set_integer(L, "from", event->number);
        break;
    default:
        if (event->outcome)
            push_outcome(L, script, event);
    }
}

/* Takes the two results at indices 1 and 2. */
static void read_answer(lua_State *L, Hook hook, Event *event)
{
    switch (hook) {
    case HOOK_GRAVITY:
        event->speed.rows = (int)object_integer(L, 1, "gravity", 0, INT_MAX / 2);
        event->speed.ticks = (int)object_integer(L, 2, "gravity", 0, INT_MAX / 2);
        break;
    case HOOK_TURN:
        event->number = lua_toboolean(L, 1);
        if (event->number)
            event->piece = *piece_object_check(L, 1);
        break;
    case HOOK_SPIN:
        text_copy(event->outcome->spin, NAME_SIZE, luaL_optstring(L, 1, ""));
        break;
    case HOOK_SETTLE:
    case HOOK_TOP_OUT:
        event->number = lua_toboolean(L, 1);
        break;
    case HOOK_STYLE:
        event->cell.color = (Color)luaL_checkinteger(L, 1) & 0xFFFFFF;
        event->number = object_integer(L, 2, "opacity", 0, 255);
        break;
    case HOOK_SCORE:
        event->number = object_integer(L, 1, "score", -COUNT_MAX, COUNT_MAX);
        break;
    case HOOK_LOCK_DELAY:
    case HOOK_ENTRY_DELAY:
    case HOOK_CLEAR_DELAY:
    case HOOK_CREDIT:
        event->number = object_integer(L, 1, hook_names[hook], 0, INT_MAX / 2);
        break;
    default:
        break;
    }
}

static int call_protected(lua_State *L)
{
    Script *script = script_of(L);
    lua_rawgeti(L, LUA_REGISTRYINDEX, script->hook_refs[script->hook]);
    lua_rawgeti(L, LUA_REGISTRYINDEX, script->game_ref);
    push_event(L, script, script->hook, script->event);
    lua_call(L, lua_gettop(L) - 1, 2);
    read_answer(L, script->hook, script->event);
    return 0;
}

static bool call(void *context, Hook hook, Game *game, Event *event)
{
    Script *script = context;
    script->game = game;
    script->hook = hook;
    script->event = event;
    if (script->aside || script->budget_tick != game->tick)
        sandbox_refill(script->sandbox, BUDGET_TICK);
    script->budget_tick = game->tick;
    sandbox_use_random(script->sandbox,
                       hook == HOOK_DEAL ? &script->dealer_random : &script->script_random);
    lua_pushcfunction(script->L, call_protected);
    return sandbox_call(script->sandbox, 0, 0, &script->fault);
}

static int bind(lua_State *L)
{
    Script *script = script_of(L);
    lua_gc(L, LUA_GCSTOP); /* most of what loading makes is kept: one collection will do */
    lua_pushboolean(L, false);
    script->outcome_ref = luaL_ref(L, LUA_REGISTRYINDEX);
    script_push_module(L, "bind");
    lua_newtable(L);
    game_object_open(L);
    timer_object_open(L);
    piece_object_open(L);
    lua_call(L, 1, 1);
    for (int hook = 0; hook < HOOK_COUNT; hook++) {
        if (!script->ruleset->has[hook])
            continue;
        lua_getfield(L, -1, hook_names[hook]);
        script->hook_refs[hook] = luaL_ref(L, LUA_REGISTRYINDEX);
        script->policy.hooks[hook] = call;
    }
    lua_gc(L, LUA_GCRESTART);
    lua_gc(L, LUA_GCCOLLECT);
    return 0;
}

static Script *unbound_script(const Ruleset *ruleset, uint64_t seed, Fault *fault)
{
    Script *script = script_open((Ruleset *)ruleset, fault);
    if (script) {
        script->policy = (Policy){.context = script, .fault = &script->fault};
        script->dealer_random = random_stream(seed, STREAM_DEALER);
        script->script_random = random_stream(seed, STREAM_SCRIPT);
        script->budget_tick = -1;
    }
    return script;
}

Script *script_new(const Ruleset *ruleset, Fault *fault)
{
    Script *script = unbound_script(ruleset, 0, fault);
    if (!script || !script_run(script, bind, NULL, fault)) {
        script_free(script);
        return NULL;
    }
    script->aside = true;
    return script;
}

const Policy *script_policy(const Script *script)
{
    return &script->policy;
}

Game *ruleset_prepare(const Ruleset *ruleset, const Setup *setup, Fault *fault)
{
    Script *script = unbound_script(ruleset, setup->seed, fault);
    if (!script)
        return NULL;
    Game *game = script->game = game_new(&ruleset->rules, &script->policy);
    if (game) {
        game->watcher = setup->watcher; /* for what the files print as they run */
        if (script_run(script, bind, NULL, fault))
            return game;
    } else {
        fault_set(fault, "out of memory");
    }
    game_free(game);
    script_free(script);
    return NULL;
}

Game *ruleset_start(const Ruleset *ruleset, const Setup *setup, Fault *fault)
{
    Game *game = ruleset_prepare(ruleset, setup, fault);
    if (!game || game_start(game, setup))
        return game;
    *fault = *game->policy->fault;
    ruleset_end(game);
    return NULL;
}

void ruleset_end(Game *game)
{
    if (game)
        script_free(game->policy->context);
    game_free(game);
}

/* Calling a hook. All are called alike: scripts/engine/events.lua makes their arguments from an
 * Event's numbers, and answers.lua checks what they return and makes numbers of it. */
#include "script/binding.h"

#include "core/text.h"

#include <string.h>

/* Pushes the first `count` arguments that follow `game`. The lock policy hears of every move, so it
 * is spared the way through Lua. */
static void push_event(lua_State *L, Hook hook, const Event *event, int count)
{
    static const char *const motions[] = {"spawn",   "shift", "turn", "fall",
                                          "blocked", "land",  "lift"};
    static const char *const causes[] = {NULL, "gravity", "down", "drop", "sonic", "script"};
    for (int i = 0; i < count; i++)
        if (hook == HOOK_LOCK_POLICY)
            lua_pushstring(L, i == 0 ? motions[event->motion] : causes[event->cause]);
        else
            lua_pushinteger(L, i == 0 ? event->number : event->details[i - 1]);
}

bool script_call(Script *script, Hook hook, Game *game, Event *event, Fault *fault)
{
    lua_State *L = script->L;
    script->game = game;
    script->hook = hook;
    script->event = event;
    script->trial_from = 0;
    sandbox_use_random(script->sandbox,
                       hook == HOOK_DEAL ? &script->dealer_random : &script->script_random);
    sandbox_push_guard(script->sandbox);
    lua_rawgeti(L, LUA_REGISTRYINDEX, script->hook_refs[hook]);
    lua_rawgeti(L, LUA_REGISTRYINDEX, script->game_ref);
    int count = script->event_sizes[hook], results = hook_infos[hook].has_answer ? 2 : 0;
    push_event(L, hook, event, count);
    if (!sandbox_call_guarded(script->sandbox, 1 + count, results, fault))
        return fault_name_seat(fault, game->seat, game->seats);
    if (results) {
        event->number = lua_tointeger(L, -2);
        event->more = lua_isnil(L, -1) ? 0 : (int)lua_tointeger(L, -1);
    }
    lua_pop(L, 1 + results);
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

/* Every lock makes a LockEvent, so that is spared the way through Lua too. These are the upvalues
 * of call_with_round: see events.lua. From KEYS on come the fields' names, and then the notes'. */
enum { HOOK = 1, CHECK, RESET, LENT, PIECE_LENT, NEW_KEYS, LATER_KEYS, KEYS };
enum { PIECE, SPIN, SOFT, HARD, CHAIN, ROWS, CELLS, LINES, POINTS, EMPTY, FIELD_COUNT };
enum { SURE_COUNT = 1000000 }; /* an answer up to this needs no CHECK */

/* Those that were cleared, or else those that are full. */
static void push_rows(lua_State *L, const Game *game, bool full)
{
    lua_createtable(L, game->outcome.row_count, 0);
    for (int i = 0, count = 0; i < (full ? game->board.top : game->outcome.row_count); i++) {
        if (full && game->board.rows[i] != game->board.full)
            continue;
        lua_pushinteger(L, full ? i : game->outcome.rows[i]);
        lua_rawseti(L, -2, ++count);
    }
}

/* Sets the keys that have these bits, in the table on top of the stack. */
static void fill_round(lua_State *L, const Script *script, uint32_t keys)
{
    const Game *game = script->game;
    const Outcome *outcome = &game->outcome;
    for (; keys; keys &= keys - 1) {
        int key = __builtin_ctz(keys);
        lua_pushvalue(L, lua_upvalueindex(KEYS + key));
        /* clang-format off */
        switch (key) {
        case PIECE:  piece_object_push(L, &script->event->piece); break;
        case SPIN:   lua_pushstring(L, outcome->chain == 1 && *outcome->spin ? outcome->spin : NULL); break;
        case SOFT:   lua_pushinteger(L, outcome->soft); break;
        case HARD:   lua_pushinteger(L, outcome->hard); break;
        case CHAIN:  lua_pushinteger(L, outcome->chain); break;
        case ROWS:   push_rows(L, game, script->hook == HOOK_CLEAR); break;
        case CELLS:  lua_pushinteger(L, outcome->cells); break;
        case LINES:  lua_pushinteger(L, outcome->lines); break;
        case POINTS: lua_pushinteger(L, outcome->points); break;
        case EMPTY:  lua_pushboolean(L, game->board.top == 0); break;
        default:     lua_pushnil(L);
        }
        /* clang-format on */
        lua_rawset(L, -3);
    }
}

/* Pushes the table of a new round. */
static void begin_round(lua_State *L, Script *script)
{
    uint32_t keys = (uint32_t)lua_tointeger(L, lua_upvalueindex(NEW_KEYS));
    if (script->round.piece) {
        *script->round.piece = script->event->piece;
        keys &= ~(1U << PIECE);
    } else if (!lua_toboolean(L, lua_upvalueindex(LENT))) {
        lua_createtable(L, 0, FIELD_COUNT);
        lua_rawseti(L, LUA_REGISTRYINDEX, script->round.ref);
        lua_pushvalue(L, lua_upvalueindex(RESET));
        lua_toboolean(L, -1) ? lua_call(L, 0, 0) : lua_pop(L, 1);
    }
    lua_rawgeti(L, LUA_REGISTRYINDEX, script->round.ref);
    fill_round(L, script, keys);
    if (!script->round.piece && lua_toboolean(L, lua_upvalueindex(PIECE_LENT))) {
        lua_getfield(L, -1, "piece");
        script->round.piece = piece_object_test(L, -1);
        lua_pop(L, 1);
    }
    script->round.locked = script->game->locked;
    script->round.chain = script->game->outcome.chain;
}

/* All hooks of one round get the same table, so that one can leave a note for the next. */
static int call_with_round(lua_State *L)
{
    Script *script = script_of(L);
    const Game *game = script->game;
    lua_pushvalue(L, lua_upvalueindex(HOOK));
    lua_pushvalue(L, 1);
    if (script->round.locked != game->locked || script->round.chain != game->outcome.chain) {
        begin_round(L, script);
    } else {
        lua_rawgeti(L, LUA_REGISTRYINDEX, script->round.ref);
        fill_round(L, script, (uint32_t)lua_tointeger(L, lua_upvalueindex(LATER_KEYS)));
    }
    lua_call(L, 2, 1);
    bool sure = lua_isinteger(L, -1) && (lua_Unsigned)lua_tointeger(L, -1) <= SURE_COUNT;
    if (!sure && lua_toboolean(L, lua_upvalueindex(CHECK))) {
        lua_pushvalue(L, lua_upvalueindex(CHECK));
        lua_insert(L, -2);
        lua_call(L, 1, 1);
    }
    return 1;
}

static int native_with_round(lua_State *L)
{
    lua_pushcclosure(L, call_with_round, lua_gettop(L));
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

/* How many arguments after `game` the function on top of the stack has a use for. */
static int event_size(lua_State *L, Hook hook)
{
    int most = !hook_infos[hook].has_event ? 0 : hook == HOOK_LOCK_POLICY ? 2 : 1 + EVENT_DETAILS;
    lua_Debug about;
    lua_pushvalue(L, -1);
    lua_getinfo(L, ">u", &about);
    if (lua_tocfunction(L, -1) == call_with_round)
        return 0;
    return about.isvararg || about.nparams > most ? most : about.nparams ? about.nparams - 1 : 0;
}

int script_bind(lua_State *L)
{
    /* clang-format off */
    static const luaL_Reg functions[] = {
        {"event_piece", native_event_piece}, {"with_round", native_with_round}, {"answer", native_answer},
        {"item", native_item}, {"event_text", native_event_text}, {0}};
    /* clang-format on */
    Script *script = script_of(L);
    lua_gc(L, LUA_GCINC, 120, 400, 0); /* an image spans all that loading ever took */
    lua_createtable(L, 0, FIELD_COUNT);
    script->round.ref = luaL_ref(L, LUA_REGISTRYINDEX);
    script_push_module(L, "native");
    luaL_setfuncs(L, functions, 0);
    game_object_open(L);
    piece_object_open(L);
    script_push_module(L, "bind");
    lua_call(L, 0, 3);
    script->roots_ref = luaL_ref(L, LUA_REGISTRYINDEX);
    for (Hook hook = 0; hook < HOOK_COUNT; hook++, lua_settop(L, 4))
        if (lua_getfield(L, 3, hook_infos[hook].name) == LUA_TFUNCTION) {
            script->event_sizes[hook] = (uint8_t)event_size(L, hook);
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

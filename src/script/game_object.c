/* `game` as scripts see it. scripts/engine/game.lua adds what Lua can say, on
 * top of the `raw` functions here. */
#include "script/binding.h"

#include "core/edit.h"
#include "core/text.h"

#include <limits.h>
#include <math.h>
#include <string.h>

enum {
    TICK,
    SCORE,
    LINES,
    LEVEL,
    LOCKED,
    PIECE,
    HOLD,
    CAN_HOLD,
    GHOST,
    TOP,
    CHARGE,
    PHASE,
    WON,
    END
};
static const char *const game_fields[] = {"tick",   "score", "lines",    "level",  "locked",
                                          "piece",  "hold",  "can_hold", "ghost",  "top",
                                          "charge", "phase", "won",      "reason", NULL};

static const char *const phases[] = {"falling", "clearing", "entry", "over", "over"};

static void push_live(lua_State *L, const Script *script)
{
    if (game_piece(script->game))
        lua_rawgeti(L, LUA_REGISTRYINDEX, script->live_ref);
    else
        lua_pushnil(L);
}

/* The direction that repeats, or would. */
static Action direction(const Keys *keys)
{
    return actions_have(keys->held, keys->latest) ? keys->latest : action_opposite(keys->latest);
}

static void get_game(lua_State *L, int field)
{
    const Script *script = script_of(L);
    const Game *game = script->game;
    Action side = direction(&game->keys);
    /* clang-format off */
    switch (field) {
    case TICK:     lua_pushinteger(L, game->tick); break;
    case SCORE:    lua_pushinteger(L, game->score); break;
    case LINES:    lua_pushinteger(L, game->lines); break;
    case LEVEL:    lua_pushinteger(L, game->level); break;
    case LOCKED:   lua_pushinteger(L, game->locked); break;
    case PIECE:    push_live(L, script); break;
    case HOLD:     object_push_kind(L, game->hold); break;
    case CAN_HOLD: lua_pushboolean(L, game->can_hold); break;
    case GHOST:    lua_pushboolean(L, game->ghost); break;
    case TOP:      lua_pushinteger(L, game->board.top); break;
    case CHARGE:   lua_pushinteger(L, actions_have(game->keys.held, side) ? game->keys.charge[side] : 0); break;
    case PHASE:    lua_pushstring(L, phases[game->phase]); break;
    case WON:      lua_pushboolean(L, game->won); break;
    default:       lua_pushstring(L, game->pending.finish ? game->reason : NULL);
    }
    /* clang-format on */
}

static void set_charge(lua_State *L, Game *game)
{
    int charge = (int)object_integer(L, 3, "game.charge", -INT_MAX / 2, INT_MAX / 2);
    game->keys.charge[ACTION_LEFT] = game->keys.charge[ACTION_RIGHT] = charge;
}

static bool set_game(lua_State *L, int field)
{
    Game *game = object_edit(L);
    /* clang-format off */
    switch (field) {
    case SCORE:    game->score = object_integer(L, 3, "game.score", -COUNT_MAX, COUNT_MAX); break;
    case LINES:    game->lines = object_integer(L, 3, "game.lines", -COUNT_MAX, COUNT_MAX); break;
    case LEVEL:    game->level = (int)object_integer(L, 3, "game.level", 0, INT_MAX); break;
    case HOLD:     game->hold = lua_toboolean(L, 3) ? object_kind(L, 3) : NO_KIND; break;
    case CAN_HOLD: game->can_hold = lua_toboolean(L, 3); break;
    case CHARGE:   set_charge(L, game); break;
    case GHOST:    game->ghost = lua_toboolean(L, 3); break;
    default:       return false;
    }
    /* clang-format on */
    return true;
}

/* Methods have `game` at index 1. Catches game.f(x) written for game:f(x). */
static void check_self(lua_State *L)
{
    if (lua_type(L, 1) != LUA_TUSERDATA)
        luaL_error(L, "call this with a colon, as game:name(...) and not game.name(...)");
}

static int coordinate(lua_State *L, int index, const char *what)
{
    check_self(L);
    return (int)object_integer(L, index, what, INT16_MIN, INT16_MAX);
}

static int row(lua_State *L, int index)
{
    check_self(L);
    const Board *board = &object_game(L)->board;
    sandbox_charge(L, (size_t)(board->top * board->width) / 16);
    return (int)object_integer(L, index, "a row", 0, board->height - 1);
}

static int game_filled(lua_State *L)
{
    int x = coordinate(L, 2, "x");
    lua_pushboolean(L, board_filled(&object_game(L)->board, x, coordinate(L, 3, "y")));
    return 1;
}

static int game_held(lua_State *L)
{
    check_self(L);
    const char *name = luaL_checkstring(L, 2);
    Action action = 0;
    while (action < ACTION_COUNT && strcmp(action_names[action], name) != 0)
        action++;
    if (action == ACTION_COUNT)
        return luaL_error(L, "game:held: \"%s\" is not one of " ACTION_LIST, name);
    lua_pushboolean(L, actions_have(object_game(L)->keys.held, action));
    return 1;
}

static int game_put_piece(lua_State *L)
{
    Piece piece = *piece_object_check(L, 2);
    piece_move(&piece, 0, 0);
    lua_pushboolean(L, game_put(object_edit(L), &piece));
    return 1;
}

static int game_lock(lua_State *L)
{
    object_edit(L)->pending.lock = true;
    return 0;
}

static int game_retime(lua_State *L)
{
    object_edit(L)->pending.retime = true;
    return 0;
}

static int game_remove(lua_State *L)
{
    game_remove_row(object_edit(L), row(L, 2));
    return 0;
}

static int game_announce(lua_State *L)
{
    char text[2 * NAME_SIZE];
    check_self(L);
    text_copy(text, sizeof text, luaL_checkstring(L, 2));
    sandbox_charge(L, 100);
    game_say(object_edit(L), ON_ANNOUNCE, text);
    return 0;
}

static int raw_cell(lua_State *L)
{
    int x = coordinate(L, 2, "x");
    const Cell *cell = board_cell(&object_game(L)->board, x, coordinate(L, 3, "y"));
    if (!cell)
        return 0;
    lua_pushinteger(L, cell->color);
    object_push_kind(L, cell->kind);
    lua_pushinteger(L, cell->id);
    lua_pushinteger(L, (uint32_t)object_game(L)->tick - cell->tick);
    return 4;
}

/* (game, x, y, filled, piece, color, id, age) */
static int raw_set(lua_State *L)
{
    Game *game = object_edit(L);
    int x = coordinate(L, 2, "x");
    int y = coordinate(L, 3, "y");
    lua_settop(L, 8);
    Cell cell = rules_cell(game->rules, lua_toboolean(L, 5) ? object_kind(L, 5) : GARBAGE);
    cell.color = (Color)luaL_optinteger(L, 6, cell.color) & 0xFFFFFF;
    cell.id = lua_isnil(L, 7) ? 0 : (uint32_t)object_integer(L, 7, "a cell's id", 0, UINT32_MAX);
    cell.tick = (uint32_t)game->tick;
    cell.tick -=
        lua_isnil(L, 8) ? 0 : (uint32_t)object_integer(L, 8, "a cell's age", 0, UINT32_MAX);
    game_set_cell(game, x, y, lua_toboolean(L, 4) ? &cell : NULL);
    return 0;
}

static int raw_insert_row(lua_State *L)
{
    game_insert_row(object_edit(L), row(L, 2));
    return 0;
}

static int raw_clear_row(lua_State *L)
{
    game_clear_row(object_edit(L), row(L, 2));
    return 0;
}

static int raw_clear_cell(lua_State *L)
{
    int x = coordinate(L, 2, "a cell's x");
    game_clear_cell(object_edit(L), x, coordinate(L, 3, "a cell's y"));
    return 0;
}

/* (names, kinds by name): returns the place of the first that is no piece or finds no room. */
static int raw_enqueue(lua_State *L)
{
    Game *game = object_edit(L);
    lua_Integer place = 1;
    for (; lua_rawgeti(L, 1, place) != LUA_TNIL; place++) {
        lua_Integer kind = lua_rawget(L, 2) == LUA_TNUMBER ? lua_tointeger(L, -1) : -1;
        if (kind < 0 || kind >= game->rules->kind_count || place > DEAL_MAX ||
            !game_enqueue(game, (int)kind)) {
            lua_pushinteger(L, place);
            return 1;
        }
        lua_pop(L, 1);
    }
    return 0;
}

static int raw_next(lua_State *L)
{
    lua_Integer place = lua_isinteger(L, 2) ? lua_tointeger(L, 2) : 0;
    bool shown = place >= 1 && place <= PREVIEW_MAX;
    object_push_kind(L, shown ? game_next(object_game(L), (int)place - 1) : NO_KIND);
    return 1;
}

static int raw_set_next(lua_State *L)
{
    Game *game = object_edit(L);
    int place = (int)object_integer(L, 2, "a place in game.next", 1, PREVIEW_MAX);
    if (game_next(game, place - 1) == NO_KIND)
        return luaL_error(L, "game.next[%d] cannot be set: the preview has no piece there", place);
    game_replace_next(game, place - 1, object_kind(L, 3));
    return 0;
}

static int raw_alarm(lua_State *L)
{
    object_edit(L)->alarm = luaL_checkinteger(L, 1);
    return 0;
}

static int raw_finish(lua_State *L)
{
    game_finish(object_edit(L), lua_toboolean(L, 1), luaL_checkstring(L, 2));
    return 0;
}

static int raw_get_stat(lua_State *L)
{
    const Stat *stat = game_stat(object_game(L), luaL_checkstring(L, 2), false);
    if (!stat)
        lua_pushnil(L);
    else if (stat->type == STAT_INTEGER)
        lua_pushinteger(L, stat->integer);
    else if (stat->type == STAT_NUMBER)
        lua_pushnumber(L, stat->number);
    else if (stat->type == STAT_BOOLEAN)
        lua_pushboolean(L, stat->integer != 0);
    else
        lua_pushstring(L, stat->text);
    return 1;
}

static int raw_set_stat(lua_State *L)
{
    Game *game = object_edit(L);
    const char *name = luaL_checkstring(L, 2);
    int type = lua_type(L, 3);
    if (type == LUA_TNUMBER ? !isfinite(lua_tonumber(L, 3))
                            : type != LUA_TNIL && type != LUA_TBOOLEAN && type != LUA_TSTRING)
        return luaL_error(L, "game.stats.%s must be a string, a finite number or a boolean", name);
    Stat *stat = game_stat(game, name, type != LUA_TNIL);
    if (!stat)
        return type == LUA_TNIL ? 0
                                : luaL_error(L, "game.stats holds at most %d values", STATS_MAX);
    if (type == LUA_TNIL) {
        game_remove_stat(game, stat);
        return 0;
    }
    stat->type = type == LUA_TSTRING    ? STAT_TEXT
                 : type == LUA_TBOOLEAN ? STAT_BOOLEAN
                 : lua_isinteger(L, 3)  ? STAT_INTEGER
                                        : STAT_NUMBER;
    stat->integer = stat->type == STAT_BOOLEAN   ? lua_toboolean(L, 3)
                    : stat->type == STAT_INTEGER ? lua_tointeger(L, 3)
                                                 : 0;
    stat->number = stat->type == STAT_NUMBER ? lua_tonumber(L, 3) : 0;
    text_copy(stat->text, sizeof stat->text, type == LUA_TSTRING ? lua_tostring(L, 3) : "");
    return 0;
}

static const luaL_Reg game_methods[] = {{"filled", game_filled},     {"held", game_held},
                                        {"put", game_put_piece},     {"lock", game_lock},
                                        {"retime", game_retime},     {"remove_row", game_remove},
                                        {"announce", game_announce}, {0}};

static const luaL_Reg raw_functions[] = {{"cell", raw_cell},
                                         {"set", raw_set},
                                         {"insert_row", raw_insert_row},
                                         {"clear_row", raw_clear_row},
                                         {"clear_cell", raw_clear_cell},
                                         {"enqueue", raw_enqueue},
                                         {"next", raw_next},
                                         {"set_next", raw_set_next},
                                         {"alarm", raw_alarm},
                                         {"finish", raw_finish},
                                         {"get_stat", raw_get_stat},
                                         {"set_stat", raw_set_stat},
                                         {0}};

void game_object_open(lua_State *L)
{
    static const Class game = {"game", game_fields, game_methods, get_game, set_game, true};
    luaL_setfuncs(L, raw_functions, 0);
    object_define(L, &game);
    object_new(L, &game, 0);
    script_of(L)->game_ref = luaL_ref(L, LUA_REGISTRYINDEX);
}

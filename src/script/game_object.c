/* `game` and its lock timer as scripts see them. scripts/engine/game.lua adds what Lua can say,
 * with the natives here.
 */
#include "script/binding.h"

#include "core/edit.h"
#include "core/text.h"

#include <limits.h>
#include <string.h>

/* clang-format off */
enum { WIDTH, HEIGHT, TICK, SCORE, LINES, LEVEL, LOCKED, PIECE, HOLD, CAN_HOLD, GHOST, TOP, CHARGE, PHASE, WON, REASON,
       FALL_COUNT, WAIT, GIVEN, SEAT, SEATS, KEPT };
static const char *const game_fields[] = {"width", "height", "tick", "score", "lines", "level", "locked", "piece",
    "hold", "can_hold", "ghost", "top", "charge", "phase", "won", "reason", "fall_count", "delay", "given", "seat", "seats", "kept", NULL};
/* clang-format on */

static const char *const phases[] = {"falling", "clearing", "entry", "over", "over"};

/* The direction that repeats, or would. */
static Action direction(const Keys *keys)
{
    return actions_have(keys->held, keys->latest) ? keys->latest : action_opposite(keys->latest);
}

static void get_game(lua_State *L, int field)
{
    bool steady = field == WIDTH || field == HEIGHT || field == PIECE;
    const Game *game =
        steady ? object_game(L) : object_read(L, field == LEVEL ? READ_LEVEL : READ_OTHER);
    Action side = direction(&game->keys);
    /* clang-format off */
    switch (field) {
    case WIDTH:    lua_pushinteger(L, game->rules->width); break;
    case HEIGHT:   lua_pushinteger(L, game->rules->height); break;
    case TICK:     lua_pushinteger(L, game->tick); break;
    case SCORE:    lua_pushinteger(L, game->score); break;
    case LINES:    lua_pushinteger(L, game->lines); break;
    case LEVEL:    lua_pushinteger(L, game->level); break;
    case LOCKED:   lua_pushinteger(L, game->locked); break;
    case PIECE:    game_piece(game) ? (void)lua_rawgeti(L, LUA_REGISTRYINDEX, script_of(L)->live_ref) : lua_pushnil(L); break;
    case HOLD:     object_push_kind(L, game->hold); break;
    case CAN_HOLD: lua_pushboolean(L, game->can_hold); break;
    case GHOST:    lua_pushboolean(L, game->ghost); break;
    case TOP:      lua_pushinteger(L, game->board.top); break;
    case CHARGE:   lua_pushinteger(L, actions_have(game->keys.held, side) ? (lua_Integer)game->keys.charge[side] : 0); break;
    case FALL_COUNT: lua_pushinteger(L, game->gravity.rows ? game->fall_count / game->gravity.rows : 0); break;
    case WAIT:     lua_pushinteger(L, game->wake && game_running(game) ? game->wake - game->tick : 0); break;
    case GIVEN:    lua_pushboolean(L, game->given); break;
    case SEAT:     lua_pushinteger(L, game->seat); break;
    case SEATS:    lua_pushinteger(L, game->seats); break;
    case KEPT:     luaL_getsubtable(L, LUA_REGISTRYINDEX, "kept"); break;
    case PHASE:    lua_pushstring(L, phases[game->phase]); break;
    case WON:      lua_pushboolean(L, game->won); break;
    default:       lua_pushstring(L, game->pending.finish ? game->reason : NULL);
    }
    /* clang-format on */
}

static void set_delay(lua_State *L, Game *game)
{
    lua_getfield(L, 1, "ticks");
    lua_pushvalue(L, 1);
    lua_pushvalue(L, 3);
    lua_call(L, 2, 1);
    int64_t ticks = lua_tointeger(L, -1);
    if (!game->wake && game->spawns > 0 && ticks > 0)
        luaL_error(L, "game.delay cannot be set: no delay is running; `delays` decides the next");
    game->wake = ticks > 0 ? game->tick + ticks : 0;
}

static bool set_game(lua_State *L, int field)
{
    Game *game = object_edit(L, PART_OTHER);
    double *charge = game->keys.charge;
    /* clang-format off */
    switch (field) {
    case SCORE:    game->score = object_integer(L, 3, "game.score", -COUNT_MAX, COUNT_MAX); break;
    case LINES:    game->lines = object_integer(L, 3, "game.lines", -COUNT_MAX, COUNT_MAX); break;
    case LEVEL:    game->level = (int)object_integer(L, 3, "game.level", 0, INT_MAX); break;
    case HOLD:     game->hold = lua_toboolean(L, 3) ? object_kind(L, 3) : NO_KIND;
                   game_dress(game, PLACE_HOLD, NULL); break;
    case CAN_HOLD: game->can_hold = lua_toboolean(L, 3); break;
    case CHARGE:   charge[0] = charge[1] = (double)object_integer(L, 3, "game.charge", -INT_MAX / 2, INT_MAX / 2); break;
    case GHOST:    game->ghost = lua_toboolean(L, 3); break;
    case FALL_COUNT: game->fall_count = game->gravity.rows * object_integer(L, 3, "game.fall_count", -1000000, 1000000); break;
    case WAIT:     set_delay(L, game); break;
    default:       return false;
    }
    /* clang-format on */
    return true;
}

/* After a field for each TimerState. */
enum { PAUSED = TIMER_PAUSED, TICKS_LEFT, DELAY, RESETS, MARK, LIFTS };
static const char *const timer_fields[] = {"stopped", "running", "paused", "left", "delay",
                                           "resets",  "mark",    "lifts",  NULL};

static Part timer_part(int field)
{
    return field >= RESETS       ? (Part)(PART_RESETS + field - RESETS)
           : field == TICKS_LEFT ? PART_OTHER
                                 : PART_TIMER;
}

static void get_timer(lua_State *L, int field)
{
    const Game *game = object_game(L);
    game_touch(game, READ_OTHER, timer_part(field));
    const Timer *timer = &game->timer;
    const int numbers[] = {timer->delay, timer->resets, timer->mark, timer->lifts};
    if (field <= PAUSED)
        lua_pushboolean(L, timer->state == (TimerState)field);
    else
        lua_pushinteger(L, field == TICKS_LEFT ? game_timer_left(game) : numbers[field - DELAY]);
}

static bool set_timer(lua_State *L, int field)
{
    static const char *const names[] = {"timer.resets", "timer.mark", "timer.lifts"};
    Timer *timer = &object_edit(L, timer_part(field))->timer;
    int *numbers[] = {&timer->resets, &timer->mark, &timer->lifts};
    if (field >= RESETS)
        *numbers[field - RESETS] =
            (int)object_integer(L, 3, names[field - RESETS], INT_MIN, INT_MAX);
    return field >= RESETS;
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
    int x = coordinate(L, 2, "x"), y = coordinate(L, 3, "y");
    const Game *game = object_read(L, READ_PLACE);
    game_read(game, (Read){READ_CELL, .x = (int16_t)x, .y = (int16_t)y});
    lua_pushboolean(L, board_filled(&game->board, x, y));
    return 1;
}

/* (set, action): those held, pressed or released. */
static int native_key(lua_State *L)
{
    const Keys *keys = &object_read(L, READ_KEYS)->keys;
    Actions sets[] = {keys->held, keys->went_down, keys->went_up};
    lua_pushboolean(L, actions_have(sets[lua_tointeger(L, 1) % 3], (Action)lua_tointeger(L, 2)));
    return 1;
}

static int game_put_piece(lua_State *L)
{
    Piece piece = *piece_object_check(L, 2);
    piece_move(&piece, 0, 0);
    lua_pushboolean(L, game_put(object_edit(L, PART_OTHER), &piece));
    return 1;
}

static int game_move(lua_State *L)
{
    check_self(L);
    const Game *game = object_game(L);
    Piece piece = game->piece;
    if (game_piece(game))
        piece_move(&piece, piece_object_offset(L, 2, "dx"), piece_object_offset(L, 3, "dy"));
    int dx = piece.x - game->piece.x, dy = piece.y - game->piece.y;
    bool fits = game_piece(game) && game_fits(game, &game->piece, dx, dy);
    lua_pushboolean(L, fits && game_put(object_edit(L, PART_FOOTING), &piece));
    return 1;
}

static int native_cell(lua_State *L)
{
    int x = coordinate(L, 2, "x");
    const Cell *cell = board_cell(&object_game(L)->board, x, coordinate(L, 3, "y"));
    game_filled(L); /* of an empty cell, no more than that is read */
    if (!cell)
        return 0;
    object_read(L, READ_OTHER);
    lua_pushinteger(L, cell->color);
    object_push_kind(L, cell->kind);
    lua_pushinteger(L, cell->id);
    lua_pushinteger(L, (uint32_t)object_game(L)->tick - cell->tick);
    lua_pushinteger(L, cell->tag);
    return 5;
}

/* (game, x, y, filled, piece, color, id, age, tag) */
static int native_set(lua_State *L)
{
    Game *game = object_edit(L, PART_OTHER);
    int x = coordinate(L, 2, "x");
    int y = coordinate(L, 3, "y");
    lua_settop(L, 9);
    Cell cell = rules_cell(game->rules, lua_toboolean(L, 5) ? object_kind(L, 5) : GARBAGE);
    cell.color = (Color)luaL_optinteger(L, 6, cell.color) & 0xFFFFFF;
    cell.id = lua_isnil(L, 7) ? 0 : (uint32_t)object_integer(L, 7, "a cell's id", 0, UINT32_MAX);
    cell.tick = (uint32_t)game->tick;
    cell.tick -=
        lua_isnil(L, 8) ? 0 : (uint32_t)object_integer(L, 8, "a cell's age", 0, UINT32_MAX);
    cell.tag = (int32_t)lua_tointeger(L, 9);
    game_set_cell(game, x, y, lua_toboolean(L, 4) ? &cell : NULL);
    return 0;
}

static int native_remove_rows(lua_State *L)
{
    Game *game = object_edit(L, PART_OTHER);
    int16_t rows[BOARD_MAX_HEIGHT];
    int count = 0;
    for (; count < lua_gettop(L) - 1 && count < BOARD_MAX_HEIGHT; count++)
        rows[count] = (int16_t)row(L, count + 2);
    game_remove_rows(game, rows, count);
    return 0;
}

/* (names, kinds by name): returns the place of the first that is no piece or finds no room. */
static int native_enqueue(lua_State *L)
{
    Game *game = object_edit(L, PART_OTHER);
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

static int native_next(lua_State *L)
{
    lua_Integer place = lua_isinteger(L, 2) ? lua_tointeger(L, 2) : 0;
    bool shown = place >= 1 && place <= PREVIEW_MAX;
    object_push_kind(L, shown ? game_next(object_read(L, READ_OTHER), (int)place - 1) : NO_KIND);
    return 1;
}

static int native_set_next(lua_State *L)
{
    int index = (int)luaL_checkinteger(L, 1) - 1;
    lua_pushboolean(L, game_replace_next(object_edit(L, PART_OTHER), index, object_kind(L, 2)));
    return 1;
}

/* (problem, place): with no place, it takes that of the script's call. */
static int native_warn(lua_State *L)
{
    Fault fault;
    sandbox_blame(L, &fault, luaL_checkstring(L, 1));
    if (lua_isstring(L, 2))
        fault_set(&fault, "%s: %s", lua_tostring(L, 2), lua_tostring(L, 1));
    game_say(object_game(L), ON_WARNING, fault.message);
    return 0;
}

static int native_get_stat(lua_State *L)
{
    const Stat *stat =
        game_stat(object_read(L, READ_OTHER), object_text(L, 2, "a name in game.stats"), false);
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

static int native_set_stat(lua_State *L)
{
    Game *game = object_edit(L, PART_OTHER);
    int type = lua_type(L, 2);
    Stat *stat = game_stat(game, object_text(L, 1, "a name in game.stats"), type != LUA_TNIL);
    if (stat && type == LUA_TNIL) {
        game_remove_stat(game, stat);
    } else if (stat) {
        stat->type = type == LUA_TSTRING    ? STAT_TEXT
                     : type == LUA_TBOOLEAN ? STAT_BOOLEAN
                     : lua_isinteger(L, 2)  ? STAT_INTEGER
                                            : STAT_NUMBER;
        stat->integer = stat->type == STAT_INTEGER ? lua_tointeger(L, 2)
                                                   : type == LUA_TBOOLEAN && lua_toboolean(L, 2);
        stat->number = stat->type == STAT_NUMBER ? lua_tonumber(L, 2) : 0;
        text_copy(stat->text, sizeof stat->text, type == LUA_TSTRING ? lua_tostring(L, 2) : "");
    }
    lua_pushboolean(L, stat || type == LUA_TNIL);
    return 1;
}

/* The natives that only change the game, each with its place here as an upvalue. */
/* clang-format off */
enum { LOCK, RETIME, ANNOUNCE, FINISH, ALARM, INSERT_ROW, CLEAR_ROW, CLEAR_CELL, ACT, RESIZE, DRESS, SOUND, SEND, START, PAUSE, RESUME, STOP };
static const char *const edits[] = {"lock", "retime", "announce", "finish", "alarm", "insert_row", "clear_row",
                                    "clear_cell", "act", "resize", "dress", "sound", "send", "start", "pause", "resume", "stop", NULL};

static int edit(lua_State *L)
{
    lua_Integer which = lua_tointeger(L, lua_upvalueindex(1));
    Game *game = object_edit(L, which == LOCK || which >= START ? PART_TIMER : PART_OTHER);
    char text[2 * NAME_SIZE];
    Coat coat;
    switch (which) {
    case LOCK:       game->pending.lock = true; break;
    case RETIME:     game->pending.retime = true; break;
    case ANNOUNCE:   check_self(L);
                     text_copy(text, sizeof text, object_text(L, 2, "a call-out"));
                     sandbox_charge(L, 100);
                     game_announce(game, text, (int)lua_tointeger(L, 3));
                     lua_pushboolean(L, lua_rawlen(L, 2) >= sizeof text); return 1;
    case FINISH:     game_finish(game, lua_toboolean(L, 1), object_text(L, 2, "a reason")); break;
    case ALARM:      game->alarm = luaL_checkinteger(L, 1); break;
    case INSERT_ROW: game_insert_row(game, row(L, 2)); break;
    case CLEAR_ROW:  game_clear_row(game, row(L, 2)); break;
    case CLEAR_CELL: game_clear_cell(game, coordinate(L, 2, "x"), coordinate(L, 3, "y")); break;
    case ACT:        lua_pushboolean(L, game_act(game, (Action)lua_tointeger(L, 1))); return 1;
    case RESIZE:     lua_pushboolean(L, game_resize(game, (int)object_integer(L, 1, "a width", 1, BOARD_MAX_WIDTH),
                                                    (int)object_integer(L, 2, "a height", 1, 256))); return 1;
    case DRESS:      for (int i = 0; i < TINTS; i++)
                         coat.tints[i] = (Color)luaL_optinteger(L, i + 2, NO_COLOR);
                     game_dress(game, (int)luaL_optinteger(L, 1, (int)game->queue.count - 1), &coat); break;
    case SOUND:      game_sound(game, luaL_checkstring(L, 1), (int)lua_tointeger(L, 2)); break;
    case SEND:       game_send(game, luaL_checkstring(L, 1), (int)lua_tointeger(L, 2)); break;
    case START:      game_timer_start(game, (int)luaL_optinteger(L, 1, game->timer.delay)); break;
    case PAUSE:      game_timer_pause(game); break;
    case RESUME:     game_timer_resume(game); break;
    default:         game->timer.state = TIMER_STOPPED;
    }
    return 0;
}
/* clang-format on */

void game_object_open(lua_State *L)
{
    static const luaL_Reg methods[] = {
        {"filled", game_filled}, {"put", game_put_piece}, {"move", game_move}, {0}};
    /* clang-format off */
    static const luaL_Reg natives[] = {
        {"cell", native_cell}, {"set", native_set}, {"remove_rows", native_remove_rows}, {"key", native_key},
        {"enqueue", native_enqueue}, {"next", native_next}, {"set_next", native_set_next}, {"warn", native_warn},
        {"get_stat", native_get_stat}, {"set_stat", native_set_stat}, {0}};
    /* clang-format on */
    static const Class game = {"game", game_fields, methods, get_game, set_game, true, FALL_COUNT};
    static const Class timer = {"timer", timer_fields, NULL, get_timer, set_timer, true, LIFTS};
    luaL_setfuncs(L, natives, 0);
    for (int i = 0; edits[i]; i++) {
        lua_pushinteger(L, i);
        lua_pushcclosure(L, edit, 1);
        lua_setfield(L, -2, edits[i]);
    }
    object_new(L, object_define(L, &timer), 0);
    lua_setfield(L, -2, "the_timer");
    object_new(L, object_define(L, &game), 0);
    lua_pushvalue(L, -1);
    lua_setfield(L, -3, "the_game");
    script_of(L)->game_ref = luaL_ref(L, LUA_REGISTRYINDEX);
}

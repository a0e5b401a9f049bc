/* Pieces as scripts see them: `game.piece`, which is whatever is in play, and free copies. */
#include "script/binding.h"

#include <string.h>

enum { REACH = 1000 }; /* no coordinate or offset beyond this is of any use */

typedef struct {
    bool live;
    Piece copy;
} PieceObject;

static const Class piece_class;

static Piece *piece_in(lua_State *L, PieceObject *object)
{
    return object->live ? &object_game(L)->piece : &object->copy;
}

Piece *piece_object_test(lua_State *L, int index)
{
    PieceObject *object = luaL_testudata(L, index, piece_class.name);
    object_read(L, READ_NONE);
    return object ? piece_in(L, object) : NULL;
}

Piece *piece_object_check(lua_State *L, int index)
{
    Piece *piece = piece_object_test(L, index);
    if (!piece)
        luaL_error(L,
                   "expected a piece, not %s; methods take a colon, as in game:put(piece:copy())",
                   luaL_typename(L, index));
    return piece;
}

void piece_object_push(lua_State *L, const Piece *piece)
{
    *(PieceObject *)object_new(L, script_of(L)->piece_type, sizeof(PieceObject)) =
        (PieceObject){.copy = *piece};
}

static int distance(lua_State *L, int index, const char *what)
{
    return (int)object_integer(L, index, what, -REACH, REACH);
}

int piece_object_offset(lua_State *L, int index, const char *what)
{
    return lua_isnoneornil(L, index) ? 0 : distance(L, index, what);
}

static Piece *movable_piece(lua_State *L)
{
    Piece *piece = piece_object_check(L, 1);
    if (piece == &object_game(L)->piece)
        luaL_error(L, "the live piece moves by game:move(dx, dy), or by game:put(piece) with a "
                      "changed piece:copy()");
    return piece;
}

static int16_t *var_of(lua_State *L, bool to_write)
{
    const Rules *rules = object_read(L, READ_NONE)->rules;
    const char *name = object_text(L, 2, "a name in piece.vars");
    lua_getiuservalue(L, 1, 1);
    PieceObject *object = lua_touserdata(L, -1);
    if (to_write && object->live)
        object_edit(L, PART_OTHER);
    for (int i = 0; i < rules->var_count; i++)
        if (strcmp(rules->var_names[i], name) == 0)
            return &piece_in(L, object)->vars[i];
    luaL_error(L, "piece.vars has no \"%s\"; declare it in the rules: vars = { %s = 0 }", name,
               name);
    return NULL;
}

static int get_var(lua_State *L)
{
    lua_pushinteger(L, *var_of(L, false));
    return 1;
}

static int set_var(lua_State *L)
{
    *var_of(L, true) = (int16_t)object_integer(L, 3, "a piece's variable", INT16_MIN, INT16_MAX);
    return 0;
}

static void push_vars(lua_State *L)
{
    lua_newuserdatauv(L, 0, 1);
    lua_pushvalue(L, 1);
    lua_setiuservalue(L, -2, 1);
    if (luaL_newmetatable(L, "piece.vars"))
        luaL_setfuncs(
            L, (luaL_Reg[]){{"__index", get_var}, {"__newindex", set_var}, {"__metatable", 0}, {0}},
            0);
    lua_setmetatable(L, -2);
}

enum { NAME, X, Y, ORIENTATION, SIZE, BOTTOM, RESTING, KICK_X, KICK_Y, VARS };
static const char *const fields[] = {"name",    "x",      "y",      "orientation", "size", "bottom",
                                     "resting", "kick_x", "kick_y", "vars",        NULL};

static void get_field(lua_State *L, int field)
{
    const Game *game = object_game(L);
    const Piece *piece = piece_in(L, lua_touserdata(L, 1));
    /* clang-format off */
    static const uint8_t types[] = {[NAME] = READ_NONE, [X] = READ_PLACE, [Y] = READ_PLACE, [ORIENTATION] = READ_NONE, [SIZE] = READ_NONE,
                                    [BOTTOM] = READ_PLACE, [KICK_X] = READ_CHANCE, [KICK_Y] = READ_CHANCE, [VARS] = READ_NONE};
    static const uint8_t parts[VARS + 1] = {[BOTTOM] = PART_BOTTOM, [KICK_X] = PART_KICK, [KICK_Y] = PART_KICK};
    if (field != RESTING)
        game_touch(game, types[field], piece == &game->piece ? parts[field] : PART_OTHER);
    switch (field) {
    case NAME:        object_push_kind(L, piece->kind); break;
    case X:           lua_pushinteger(L, piece->x); break;
    case Y:           lua_pushinteger(L, piece->y); break;
    case ORIENTATION: lua_pushstring(L, orientation_names[piece->orientation]); break;
    case SIZE:        lua_pushinteger(L, game->rules->kinds[piece->kind].size); break;
    case BOTTOM:      lua_pushinteger(L, piece->y + piece_shape(game->rules, piece)->bottom); break;
    case RESTING:     lua_pushboolean(L, !game_fits(game, piece, 0, -1)); break;
    case KICK_X:      lua_pushinteger(L, piece->kick.x); break;
    case KICK_Y:      lua_pushinteger(L, piece->kick.y); break;
    default:          push_vars(L);
    }
    /* clang-format on */
}

static bool set_field(lua_State *L, int field)
{
    if (field == X || field == Y)
        object_read(L, READ_PLACE);
    if (field == NAME)
        movable_piece(L)->kind = (uint8_t)object_kind(L, 3);
    else if (field == X)
        movable_piece(L)->x = (int16_t)distance(L, 3, "piece.x");
    else if (field == Y)
        movable_piece(L)->y = (int16_t)distance(L, 3, "piece.y");
    else if (field == ORIENTATION)
        movable_piece(L)->orientation =
            (uint8_t)object_choice(L, 3, "piece.orientation", orientation_names);
    return field <= ORIENTATION;
}

static int piece_fits_at(lua_State *L)
{
    const Game *game = object_game(L);
    const Piece *piece = piece_object_check(L, 1);
    int dx = piece_object_offset(L, 2, "dx"), dy = piece_object_offset(L, 3, "dy");
    lua_pushboolean(L, game_fits(game, piece, dx, dy));
    return 1;
}

static int piece_cells(lua_State *L)
{
    const Game *game = object_read(L, object_game(L)->coated ? READ_OTHER : READ_PLACE);
    const Piece *piece = piece_object_check(L, 1);
    const Shape *shape = piece_shape(game->rules, piece);
    Point cells[SHAPE_MAX_CELLS];
    sandbox_charge(L, 20 * (size_t)shape->count);
    shape_cells(shape, piece->x, piece->y, cells);
    lua_createtable(L, shape->count, 0);
    for (int i = 0; i < shape->count; i++) {
        lua_createtable(L, 0, 2);
        lua_pushinteger(L, cells[i].x);
        lua_setfield(L, -2, "x");
        lua_pushinteger(L, cells[i].y);
        lua_setfield(L, -2, "y");
        if (game->coated || *game->rules->kinds[piece->kind].tints) {
            lua_pushinteger(L,
                            piece_color(game->rules, piece, game_coat(game, PLACE_LIVE), cells[i]));
            lua_setfield(L, -2, "color");
        }
        lua_rawseti(L, -2, i + 1);
    }
    return 1;
}

static void read_kicks(lua_State *L, int scale, Kicks *kicks)
{
    if (!lua_istable(L, 2))
        luaL_error(L, "piece:kick takes a list of offsets such as { { 0, 0 }, { -1, 0 } }; only "
                      "inside `turn` can it be left out");
    for (kicks->count = 0; lua_rawgeti(L, 2, kicks->count + 1) != LUA_TNIL; lua_pop(L, 3)) {
        if (kicks->count == KICKS_MAX || !lua_istable(L, -1))
            luaL_error(L, "kick takes a list of at most %d offsets like { -1, 0 }", KICKS_MAX);
        lua_rawgeti(L, -1, 1);
        lua_rawgeti(L, -2, 2);
        kicks->offsets[kicks->count++] = (Point){(int16_t)(scale * distance(L, -2, "a kick's x")),
                                                 (int16_t)(scale * distance(L, -1, "a kick's y"))};
    }
    sandbox_charge(L, 10 * (size_t)kicks->count);
}

static int piece_kick(lua_State *L)
{
    const Script *script = script_of(L);
    const Rules *rules = script->game->rules;
    Piece *piece = movable_piece(L);
    bool turning = script->hook == HOOK_TURN;
    Kicks given = {0};
    const Kicks *kicks = &given;
    int from = script->trial_from ? script->trial_from - 1 : turning ? script->event->from : -1;
    if (from >= 0 && lua_isnoneornil(L, 2))
        kicks = &rules->kinds[piece->kind].kicks[from][piece->orientation];
    else
        read_kicks(L, rules->kinds[piece->kind].scale, &given);

    int kick = shape_kick(piece_shape(rules, piece), &script->game->board, piece->x, piece->y,
                          kicks, turning ? script->event->trace : NULL);
    int tried = kick < 0 ? kicks->count : kick + 1;
    for (int i = 0; script->game->reads && i < tried; i++)
        game_fits(script->game, piece, kicks->offsets[i].x, kicks->offsets[i].y);
    if (kick < 0)
        return 0;
    piece_move(piece, kicks->offsets[kick].x, kicks->offsets[kick].y);
    lua_pushvalue(L, 1);
    return 1;
}

static int piece_copy(lua_State *L)
{
    piece_object_push(L, piece_object_check(L, 1));
    return 1;
}

/* For piece:turned, which is in Lua: the orientation that it is from, plus 1, or 0 once it is done.
 */
static int native_trial(lua_State *L)
{
    script_of(L)->trial_from = (int)object_integer(L, 1, "an orientation", 0, ORIENTATIONS);
    return 0;
}

static int native_new_piece(lua_State *L)
{
    Piece piece = rules_spawn(object_read(L, READ_PLACE)->rules, object_kind(L, 2));
    piece_object_push(L, &piece);
    return 1;
}

static const luaL_Reg methods[] = {{"fits", piece_fits_at},
                                   {"cells", piece_cells},
                                   {"kick", piece_kick},
                                   {"copy", piece_copy},
                                   {0}};

static const Class piece_class = {"piece", fields, methods, get_field, set_field, false, 0};

void piece_object_open(lua_State *L)
{
    luaL_setfuncs(L, (luaL_Reg[]){{"trial", native_trial}, {"new_piece", native_new_piece}, {0}},
                  0);
    script_of(L)->piece_type = object_define(L, &piece_class);
    PieceObject *live = object_new(L, script_of(L)->piece_type, sizeof *live);
    *live = (PieceObject){.live = true};
    lua_pushvalue(L, -1);
    lua_setfield(L, -3, "live");
    script_of(L)->live_ref = luaL_ref(L, LUA_REGISTRYINDEX);
}

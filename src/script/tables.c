/* Reads the normalised rules into native form. Lua has checked them, with messages for people; the
 * bounds here are those that memory safety rests on. */
#include "script/binding.h"

#include "core/text.h"

#include <limits.h>
#include <stdlib.h>

/* Each reader pops the value that `key` or `item` pushed from the table on top of the stack. */
static lua_State *key(lua_State *L, const char *name)
{
    lua_getfield(L, -1, name);
    return L;
}

static lua_State *item(lua_State *L, int index)
{
    lua_geti(L, -1, index + 1);
    return L;
}

static int integer(lua_State *L, int min, int max)
{
    int value = (int)object_integer(L, -1, "a value in the rules", min, max);
    lua_pop(L, 1);
    return value;
}

static int count(lua_State *L)
{
    return integer(L, 0, INT_MAX / 2);
}

static bool boolean(lua_State *L)
{
    bool value = lua_toboolean(L, -1);
    lua_pop(L, 1);
    return value;
}

static void text(lua_State *L, char *out, size_t size)
{
    text_copy(out, size, luaL_checkstring(L, -1));
    lua_pop(L, 1);
}

static Color color(lua_State *L)
{
    return (Color)integer(L, 0, NO_COLOR);
}

static Point point(lua_State *L)
{
    Point value;
    value.x = (int16_t)integer(item(L, 0), -1024, 1024);
    value.y = (int16_t)integer(item(L, 1), -1024, 1024);
    lua_pop(L, 1);
    return value;
}

static Speed speed(lua_State *L)
{
    Speed value;
    value.rows = count(item(L, 0));
    value.ticks = count(item(L, 1));
    lua_pop(L, 1);
    return value;
}

/* The length of the list on top of the stack, which stays there. */
static int length(lua_State *L, int min, int max)
{
    lua_len(L, -1);
    return integer(L, min, max);
}

static Shape shape(lua_State *L)
{
    uint32_t rows[SHAPE_MAX_SIZE];
    uint32_t any = 0;
    int size = length(L, 1, SHAPE_MAX_SIZE);
    for (int y = 0; y < size; y++) {
        any |= rows[y] = (uint32_t)object_integer(item(L, y), -1, "a row", 0, UINT32_MAX);
        lua_pop(L, 1);
    }
    if (!any)
        luaL_error(L, "a shape has no cells");
    lua_pop(L, 1);
    return shape_from_rows(rows, size);
}

static void kicks(lua_State *L, Kicks *out)
{
    out->count = length(L, 0, KICKS_MAX);
    for (int i = 0; i < out->count; i++)
        out->offsets[i] = point(item(L, i));
    lua_pop(L, 1);
}

static void kind(lua_State *L, Kind *out)
{
    text(key(L, "name"), out->name, sizeof out->name);
    text(key(L, "letter"), out->letter, sizeof out->letter);
    out->color = color(key(L, "color"));
    out->size = integer(key(L, "size"), 1, SHAPE_MAX_SIZE);
    out->spawn = point(key(L, "spawn"));
    key(L, "shapes");
    for (int i = 0; i < ORIENTATIONS; i++)
        out->shapes[i] = shape(item(L, i));
    lua_pop(L, 1);
    key(L, "kicks");
    for (int i = 0; i < ORIENTATIONS * ORIENTATIONS; i++)
        kicks(item(L, i), &out->kicks[i / ORIENTATIONS][i % ORIENTATIONS]);
    lua_pop(L, 2);
}

static void read_pieces(lua_State *L, Rules *rules)
{
    rules->scale = integer(key(L, "scale"), 1, SHAPE_MAX_SIZE);
    rules->step = integer(key(L, "step"), 1, BOARD_MAX_WIDTH);
    rules->kind_count = length(key(L, "kinds"), 1, KINDS_MAX);
    rules->kinds = calloc((size_t)rules->kind_count, sizeof(Kind));
    if (!rules->kinds)
        luaL_error(L, "out of memory");
    else
        for (int i = 0; i < rules->kind_count; i++)
            kind(item(L, i), &rules->kinds[i]);
    lua_pop(L, 1);

    rules->var_count = length(key(L, "vars"), 0, PIECE_VARS);
    for (int i = 0; i < rules->var_count; i++) {
        text(key(item(L, i), "name"), rules->var_names[i], NAME_SIZE);
        rules->vars[i] = (int16_t)integer(key(L, "value"), INT16_MIN, INT16_MAX);
        lua_pop(L, 1);
    }
    lua_pop(L, 1);
}

static void read_handling(lua_State *L, Handling *handling)
{
    handling->das = count(key(L, "das"));
    handling->arr = count(key(L, "arr"));
    handling->cut = count(key(L, "cut"));
    handling->guard = count(key(L, "guard"));
    handling->soft_drop = speed(key(L, "soft_drop"));
    handling->fixed = boolean(key(L, "fixed"));
    handling->wall_charge = boolean(key(L, "wall_charge"));
    handling->keep_charge = boolean(key(L, "keep_charge"));
    key(L, "mutes");
    for (int i = 0; i < ACTION_COUNT; i++)
        handling->mutes[i] = (Actions)count(item(L, i));
    lua_pop(L, 2);
}

static void read_timing(lua_State *L, Rules *rules)
{
    rules->rate = luaL_checknumber(key(L, "rate"), -1);
    lua_pop(L, 1);
    rules->actions = (Actions)count(key(L, "actions"));
    rules->stage_count = length(key(L, "order"), 1, STAGE_COUNT);
    for (int i = 0; i < rules->stage_count; i++)
        rules->order[i] = (Stage)integer(item(L, i), 0, STAGE_COUNT - 1);
    lua_pop(L, 1);
    read_handling(key(L, "handling"), &rules->handling);
    rules->soft_drop.tap = boolean(key(L, "soft_tap"));
    rules->soft_drop.carry = boolean(key(L, "soft_carry"));
    rules->soft_drop.adds = boolean(key(L, "soft_adds"));
    rules->soft_drop.wait = count(key(L, "soft_wait"));
    rules->spawn.turn = boolean(key(L, "spawn_turn"));
    rules->spawn.hold = boolean(key(L, "spawn_hold"));
    rules->spawn.gravity = (EntryGravity)integer(key(L, "spawn_gravity"), 0, ENTRY_BEAT);
    rules->gravity = speed(key(L, "gravity"));
    rules->lock_delay = count(key(L, "lock_delay"));
    rules->entry_delay = count(key(L, "entry_delay"));
    rules->clear_delay = count(key(L, "clear_delay"));
}

static void read_look(lua_State *L, Rules *rules)
{
    text(key(L, "name"), rules->name, sizeof rules->name);
    text(key(L, "description"), rules->description, sizeof rules->description);
    rules->ghost = boolean(key(L, "ghost"));
    rules->countdown = count(key(L, "countdown"));
    rules->race = boolean(key(L, "race"));
    key(L, "theme");
    rules->theme.board = color(key(L, "board"));
    rules->theme.grid = color(key(L, "grid"));
    rules->theme.wall = color(key(L, "wall"));
    rules->theme.garbage = color(key(L, "garbage"));
    rules->theme.outline = color(key(L, "outline"));
    lua_pop(L, 1);
}

void tables_read(lua_State *L, Rules *rules)
{
    rules->width = integer(key(L, "width"), 1, BOARD_MAX_WIDTH);
    rules->height = integer(key(L, "height"), 1, BOARD_MAX_HEIGHT);
    rules->hidden = integer(key(L, "hidden"), 0, BOARD_MAX_HEIGHT - rules->height);
    rules->solid_top = boolean(key(L, "ceiling"));
    rules->clears = boolean(key(L, "clears"));
    rules->preview = integer(key(L, "preview"), 0, PREVIEW_MAX);
    rules->level = count(key(L, "level"));
    read_pieces(L, rules);
    read_timing(L, rules);
    read_look(L, rules);
}

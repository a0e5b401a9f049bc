/* Reads the normalised rules into native form. Lua has checked them, with messages for people; the
 * bounds here are those that memory safety rests on. */
#include "script/binding.h"

#include "core/text.h"

#include <limits.h>
#include <math.h>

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

static void text(lua_State *L, char *out, size_t size)
{
    text_copy(out, size, luaL_checkstring(L, -1));
    lua_pop(L, 1);
}

static Point point(lua_State *L)
{
    Point value;
    value.x = (int16_t)integer(item(L, 0), -1024, 1024);
    value.y = (int16_t)integer(item(L, 1), -1024, 1024);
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
    text(key(L, "tints"), out->tints, sizeof out->tints);
    key(L, "colors");
    for (int i = 0; i < TINTS; i++)
        out->coat.tints[i] = (Color)count(item(L, i));
    lua_pop(L, 1);
    out->color = out->coat.tints[0];
    out->spare = count(key(L, "spare"));
    out->scale = integer(key(L, "scale"), 1, SHAPE_MAX_SIZE / PICTURE_SIZE);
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

/* The plain members of Rules. Each has the same name in the table, with its dots. */
typedef struct {
    const char *name;
    size_t offset, size;
    enum { WHOLE, TICKS, SWITCH, TEXT } type;
    int min, max;
} Member;

/* clang-format off */
#define MEMBER(name, ...) {#name, offsetof(Rules, name), sizeof ((Rules *)0)->name, __VA_ARGS__}
#define COUNT(name) MEMBER(name, WHOLE, 0, INT_MAX / 2)
#define OTHER(name, kind) MEMBER(name, .type = (kind))

static const Member members[] = {
    OTHER(name, TEXT), OTHER(description, TEXT), OTHER(goal, TEXT), OTHER(figure, TEXT),
    MEMBER(width, WHOLE, 1, BOARD_MAX_WIDTH), MEMBER(height, WHOLE, 1, BOARD_MAX_HEIGHT),
    MEMBER(scale, WHOLE, 1, SHAPE_MAX_SIZE), MEMBER(step, WHOLE, 1, BOARD_MAX_WIDTH),
    MEMBER(preview, WHOLE, 0, PREVIEW_MAX), MEMBER(spawn.gravity, WHOLE, 0, ENTRY_BEAT),
    COUNT(actions), COUNT(level), COUNT(lock_delay), COUNT(entry_delay), COUNT(clear_delay),
    OTHER(handling.das, TICKS), OTHER(handling.arr, TICKS), COUNT(handling.cut), COUNT(handling.guard),
    COUNT(soft_drop.wait), COUNT(countdown),
    COUNT(theme.board), COUNT(theme.grid), COUNT(theme.wall), COUNT(theme.garbage), COUNT(theme.outline),
    COUNT(gravity.rows), COUNT(gravity.ticks), COUNT(handling.soft_drop.rows), COUNT(handling.soft_drop.ticks),
    OTHER(solid_top, SWITCH), OTHER(clears, SWITCH), OTHER(ghost, SWITCH), OTHER(race, SWITCH),
    OTHER(handling.exact, SWITCH), OTHER(handling.fixed, SWITCH),
    OTHER(handling.wall_charge, SWITCH), OTHER(handling.keep_charge, SWITCH),
    OTHER(soft_drop.tap, SWITCH), OTHER(soft_drop.carry, SWITCH), OTHER(soft_drop.adds, SWITCH),
    OTHER(spawn.turn, SWITCH), OTHER(spawn.hold, SWITCH), OTHER(spawn.leans_right, SWITCH),
};
/* clang-format on */

/* To the nearest part of a tick. */
static double ticks(lua_State *L)
{
    double number = luaL_checknumber(L, -1);
    lua_pop(L, 1);
    return number > 0 ? round(fmin(number, INT_MAX >> 1) * TICK_PARTS) / TICK_PARTS : 0;
}

static void member(lua_State *L, const Member *member, void *out)
{
    if (member->type == WHOLE)
        *(int *)out = integer(L, member->min, member->max);
    else if (member->type == TICKS)
        *(double *)out = ticks(L);
    else if (member->type == SWITCH)
        *(bool *)out = integer(L, 0, 1);
    else
        text(L, out, member->size);
}

void tables_read(lua_State *L, Rules *rules)
{
    for (const Member *each = members; each < members + sizeof members / sizeof *members; each++)
        member(key(L, each->name), each, (char *)rules + each->offset);
    rules->hidden = integer(key(L, "hidden"), 0, BOARD_MAX_HEIGHT - rules->height);
    rules->first_width = rules->width;
    rules->first_height = rules->height;
    rules->resizable = rules->edition > EDITION_FIRST &&
                       sources_mention(&script_of(L)->ruleset->sources, "resize");
    rules->rate = luaL_checknumber(key(L, "rate"), -1);
    lua_pop(L, 1);

    rules->kind_count = length(key(L, "kinds"), 1, KINDS_MAX);
    rules->kinds =
        arena_zeros(script_of(L)->ruleset->arena, (size_t)rules->kind_count * sizeof(Kind));
    if (!rules->kinds)
        luaL_error(L, "out of memory");
    for (int i = 0; rules->kinds && i < rules->kind_count; i++)
        kind(item(L, i), &rules->kinds[i]);
    lua_pop(L, 1);

    rules->var_count = length(key(L, "vars"), 0, PIECE_VARS);
    for (int i = 0; i < rules->var_count; i++, lua_pop(L, 1)) {
        text(key(item(L, i), "name"), rules->var_names[i], NAME_SIZE);
        rules->vars[i] = (int16_t)integer(key(L, "value"), INT16_MIN, INT16_MAX);
    }
    lua_pop(L, 1);

    rules->button_count = length(key(L, "buttons"), 0, BUTTONS_MAX);
    for (int i = 0; i < rules->button_count; i++, lua_pop(L, 1)) {
        text(key(item(L, i), "name"), rules->buttons[i].name, NAME_SIZE);
        text(key(L, "label"), rules->buttons[i].label, NAME_SIZE);
        text(key(L, "key"), rules->buttons[i].key, NAME_SIZE);
    }
    lua_pop(L, 1);

    rules->stage_count = length(key(L, "order"), 1, STAGE_COUNT);
    for (int i = 0; i < rules->stage_count; i++)
        rules->order[i] = (Stage)integer(item(L, i), 0, STAGE_COUNT - 1);
    lua_pop(L, 1);

    key(L, "mutes");
    for (int i = 0; i < ACTION_COUNT; i++)
        rules->handling.mutes[i] = (Actions)count(item(L, i));
    lua_pop(L, 1);
}

#include "script/bot_file.h"

#include "platform/file.h"
#include "platform/folders.h"
#include "script/binding.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

struct BotFile {
    Ruleset *ruleset; /* only for its sources */
    Script *script;
    Image loaded; /* of the script, before any question */
    bool fresh;   /* it has not been asked since a restart */
    const char *const *features;
    double *weights; /* where running the file leaves them */
    bool has_function;
    int function_ref;
    Random random;
    BotMove *move;
};

/* Frees the folder. */
static char *path_in(char *folder, const char *name)
{
    char *path = folder ? file_path("%s/bots/%s.lua", folder, name) : NULL;
    free(folder);
    if (path && file_exists(path))
        return path;
    free(path);
    return NULL;
}

static bool open_source(Sources *sources, const char *name, Fault *fault)
{
    if (strpbrk(name, "/."))
        return sources_open_path(sources, "bot", name, fault);
    char *path = path_in(folder_own(), name);
    if (!path)
        path = path_in(folder_shipped(), name);
    if (!path && !file_exists(name))
        return fault_set(fault, "no bot is named \"%s\"; try dellacherie, bcts or a file", name);
    bool opened = sources_open_path(sources, "bot", path ? path : name, fault);
    free(path);
    return opened;
}

static int run_file(lua_State *L)
{
    BotFile *file = lua_touserdata(L, 1);
    script_push_module(L, "bot");
    lua_newtable(L);
    for (int i = 0; file->features[i]; i++) {
        lua_pushstring(L, file->features[i]);
        lua_rawseti(L, -2, i + 1);
    }
    lua_call(L, 1, 2);
    file->has_function = lua_isfunction(L, -1);
    file->function_ref = luaL_ref(L, LUA_REGISTRYINDEX);
    for (int i = 0; file->features[i]; i++) {
        lua_rawgeti(L, -1, i + 1);
        file->weights[i] = lua_tonumber(L, -1);
        lua_pop(L, 1);
    }
    return 0;
}

static bool start(BotFile *file, Watcher watcher, Fault *fault)
{
    Script *script = file->script = script_open(file->ruleset, 0, fault);
    if (!script)
        return false;
    script->watcher = watcher;
    return script_run(script, run_file, file, fault) &&
           (!file->has_function || image_save(&file->loaded, script->arena, NULL) ||
            fault_set(fault, "out of memory"));
}

BotFile *bot_file_open(const char *name, const char *const *features, double *weights,
                       Watcher watcher, Fault *fault)
{
    BotFile *file = calloc(1, sizeof *file);
    if (!file) {
        fault_set(fault, "out of memory");
        return NULL;
    }
    file->features = features;
    file->weights = weights;
    file->ruleset = ruleset_open(NULL, fault);
    if (!file->ruleset || !open_source(&file->ruleset->sources, name, fault) ||
        !start(file, watcher, fault)) {
        bot_file_close(file);
        return NULL;
    }
    file->ruleset->sources.closed = file->fresh = true;
    return file;
}

void bot_file_close(BotFile *file)
{
    if (!file)
        return;
    script_free(file->script);
    image_clear(&file->loaded);
    ruleset_free(file->ruleset);
    free(file);
}

const Sources *bot_file_sources(const BotFile *file)
{
    return &file->ruleset->sources;
}

bool bot_file_has_function(const BotFile *file)
{
    return file->has_function;
}

void bot_file_restart(BotFile *file)
{
    file->fresh = true;
}

/* A whole number is an integer in Lua. */
static void set_number(lua_State *L, const char *key, double value)
{
    if (value == floor(value) && fabs(value) <= (double)COUNT_MAX)
        lua_pushinteger(L, (lua_Integer)value);
    else
        lua_pushnumber(L, value);
    lua_setfield(L, -2, key);
}

static void set_text(lua_State *L, const char *key, const char *text)
{
    lua_pushstring(L, text);
    lua_setfield(L, -2, key);
}

static void set_board(lua_State *L, const Board *board)
{
    lua_createtable(L, board->top, 0);
    for (int y = 0; y < board->top; y++) {
        lua_pushinteger(L, (lua_Integer)board->rows[y]);
        lua_rawseti(L, -2, y + 1);
    }
    lua_setfield(L, -2, "rows");

    lua_createtable(L, board->width, 0);
    for (int x = 0; x < board->width; x++) {
        int height = board->top;
        while (height > 0 && !(board->rows[height - 1] >> x & 1))
            height--;
        lua_pushinteger(L, height);
        lua_rawseti(L, -2, x + 1);
    }
    lua_setfield(L, -2, "heights");
}

static int evaluate(lua_State *L)
{
    BotFile *file = lua_touserdata(L, 1);
    BotMove *move = file->move;
    const Rules *rules = move->game->rules;
    const Shape *shape = piece_shape(rules, &move->piece);
    lua_rawgeti(L, LUA_REGISTRYINDEX, file->function_ref);
    lua_createtable(L, 0, 32);
    for (int i = 0; file->features[i]; i++)
        set_number(L, file->features[i], move->features[i]);
    set_number(L, "value", move->value);
    set_text(L, "piece", rules->kinds[move->piece.kind].name);
    set_text(L, "orientation", orientation_names[move->piece.orientation]);
    set_number(L, "left", move->piece.x + shape->left);
    set_number(L, "bottom", move->piece.y + shape->bottom);
    set_number(L, "level", move->game->level);
    lua_pushboolean(L, move->hold);
    lua_setfield(L, -2, "hold");
    set_board(L, move->after);
    lua_call(L, 1, 1);
    move->value = lua_tonumber(L, -1);
    return 0;
}

bool bot_file_evaluate(BotFile *file, BotMove *move, Fault *fault)
{
    if (file->fresh) {
        image_restore(&file->loaded);
        file->random = random_stream(move->game->seed, STREAM_BOT);
        file->fresh = false;
    }
    Script *script = file->script;
    file->move = move;
    sandbox_use_random(script->sandbox, &file->random);
    sandbox_refill(script->sandbox, BUDGET_TICK);
    lua_pushcfunction(script->L, evaluate);
    lua_pushlightuserdata(script->L, file);
    return sandbox_call(script->sandbox, 1, 0, fault);
}

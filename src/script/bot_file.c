#include "script/bot_file.h"

#include "core/text.h"
#include "platform/file.h"
#include "platform/folders.h"
#include "script/binding.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

struct BotFile {
    Ruleset *ruleset; /* only for its sources */
    Script *script;
    Image loaded;                               /* of the script, before any question */
    bool fresh;                                 /* it has not been asked since a restart */
    const char *const *features, *const *ahead; /* what can be weighed */
    BotTraits traits;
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
    if (strncmp(name, SHIPPED_MARK, strlen(SHIPPED_MARK)) == 0)
        return sources_open_shipped(sources, "bot", name + strlen(SHIPPED_MARK), fault);
    if (strpbrk(name, "/."))
        return sources_open_path(sources, "bot", name, fault);
    char *path = path_in(folder_own(), name);
    if (!path)
        path = path_in(folder_shipped(), name);
    if (!path)
        path = file_path("%s%s", name, file_exists(name) ? "" : ".lua");
    bool opened =
        path && file_exists(path)
            ? sources_open_path(sources, "bot", path, fault)
            : fault_set(fault, "no bot is named \"%s\"; try dellacherie, bcts, lookahead or a file",
                        name);
    free(path);
    return opened;
}

static void push_names(lua_State *L, const char *const *names)
{
    lua_newtable(L);
    for (int i = 0; names[i]; i++) {
        lua_pushstring(L, names[i]);
        lua_rawseti(L, -2, i + 1);
    }
}

static double get_number(lua_State *L, const char *key)
{
    lua_getfield(L, -1, key);
    double number = lua_tonumber(L, -1);
    lua_pop(L, 1);
    return number;
}

static void get_text(lua_State *L, const char *key, char *text, size_t size)
{
    text_copy(text, size, lua_getfield(L, -1, key) == LUA_TSTRING ? lua_tostring(L, -1) : "");
    lua_pop(L, 1);
}

static int run_file(lua_State *L)
{
    BotFile *file = lua_touserdata(L, 1);
    BotTraits *traits = &file->traits;
    script_push_module(L, "bot");
    push_names(L, file->features);
    push_names(L, file->ahead);
    lua_call(L, 2, 1);
    get_text(L, "name", traits->name, sizeof traits->name);
    get_text(L, "description", traits->description, sizeof traits->description);
    get_text(L, "threat", traits->threat, sizeof traits->threat);
    traits->think = (int64_t)get_number(L, "think");
    traits->hands = get_number(L, "hands");
    traits->reaction = get_number(L, "reaction");
    traits->has_function = lua_getfield(L, -1, "evaluate") == LUA_TFUNCTION;
    file->function_ref = luaL_ref(L, LUA_REGISTRYINDEX);

    traits->weight_names = traits->think ? file->ahead : file->features;
    lua_getfield(L, -1, "weights");
    for (int i = 0; traits->weight_names[i]; i++, lua_pop(L, 1)) {
        lua_rawgeti(L, -1, i + 1);
        traits->weights[i] = lua_tonumber(L, -1);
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
           (!file->traits.has_function || image_save(&file->loaded, script->arena, NULL) ||
            fault_set(fault, "out of memory"));
}

BotFile *bot_file_open(const char *name, const Sources *sources, const char *const *features,
                       const char *const *traits, Watcher watcher, Fault *fault)
{
    BotFile *file = calloc(1, sizeof *file);
    if (!file) {
        fault_set(fault, "out of memory");
        return NULL;
    }
    file->features = features;
    file->ahead = traits;
    file->ruleset = ruleset_open(NULL, fault);
    if (!file->ruleset ||
        !(sources ? sources_copy(&file->ruleset->sources, sources, fault)
                  : open_source(&file->ruleset->sources, name, fault)) ||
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

const BotTraits *bot_file_traits(const BotFile *file)
{
    return &file->traits;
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

/* The pieces in sight once the move is made. A first hold takes one from the preview. */
static void set_pieces(lua_State *L, const BotMove *move)
{
    const Game *game = move->game;
    const Kind *kinds = game->rules->kinds;
    int held = move->hold ? game->piece.kind : game->hold;
    int first = move->hold && game->hold == NO_KIND;
    set_text(L, "held", held == NO_KIND ? NULL : kinds[held].name);
    lua_createtable(L, game->rules->preview, 0);
    for (int i = first; game_next(game, i) != NO_KIND; i++) {
        lua_pushstring(L, kinds[game_next(game, i)].name);
        lua_rawseti(L, -2, i - first + 1);
    }
    lua_setfield(L, -2, "queue");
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
    set_text(L, "spin", *move->spin ? move->spin : NULL);
    set_number(L, "reward", move->reward);
    set_pieces(L, move);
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

/* Private to the binding: what its files share. */
#ifndef MINO_SCRIPT_BINDING_H
#define MINO_SCRIPT_BINDING_H

#include "script/sandbox.h"
#include "script/script.h"

#include <lauxlib.h>

enum { ENGINE_MODULES_MAX = 64 };

/* Bytecode that we compiled ourselves. It saves each game the parsing. */
typedef struct {
    char *bytes;
    size_t size;
} Code;

struct Ruleset {
    Rules rules;
    Recipe recipe;
    Sources sources;
    bool has[HOOK_COUNT];
    bool loaded; /* from then on nothing here is written */
    Code file_code[SOURCES_MAX];
    Code engine_code[ENGINE_MODULES_MAX];
};

struct Script {
    Ruleset *ruleset;
    Sandbox *sandbox;
    lua_State *L;
    Policy policy;
    Fault fault;
    Random dealer_random, script_random;
    bool aside; /* it serves no game of its own */

    /* The call under way. */
    Game *game;
    Hook hook;
    Event *event;

    int64_t budget_tick;
    int64_t outcome_locked; /* with outcome_chain, the round that the kept event table is about */
    int outcome_chain;

    /* References in the registry. */
    int hook_refs[HOOK_COUNT];
    int game_ref, live_ref, outcome_ref;
};

static inline Script *script_of(lua_State *L)
{
    return sandbox_owner(L);
}

/* ruleset.c: a rule set with its recipe and first files, in which nothing has run yet. */
Ruleset *ruleset_open(const Recipe *recipe, Fault *fault);

/* state.c: a Lua state for the engine. script_run calls `body` in it, with a load's budget and
 * `data` as its one argument; script_push_module is for use in there. */
Script *script_open(Ruleset *ruleset, Fault *fault);
bool script_run(Script *script, lua_CFunction body, void *data, Fault *fault);
void script_push_module(lua_State *L, const char *name);

/* tables.c: reads the table on top of the stack, as engine.normalise made it. */
void tables_read(lua_State *L, Rules *rules);

/* policy.c */
extern const char *const hook_names[HOOK_COUNT];

/* game_object.c, timer_object.c and piece_object.c: each adds its part to the table on top of the
 * stack. */
void game_object_open(lua_State *L);
void timer_object_open(lua_State *L);
void piece_object_open(lua_State *L);

/* Pushes a copy of a piece, and returns where the copy lives. */
Piece *piece_object_push(lua_State *L, const Piece *piece);
Piece *piece_object_check(lua_State *L, int index);

/* object.c: a userdata type with named members. `get` and `set` serve the fields, by their place in
 * the list, with the object at index 1 and a new value at 3; `set` is false for a read-only one. */
typedef struct {
    const char *name;
    const char *const *fields; /* ends with NULL */
    const luaL_Reg *methods;
    void (*get)(lua_State *L, int field);
    bool (*set)(lua_State *L, int field);
    bool single; /* there is one such object, and `get` does not look at it */
} Class;

/* Stores a table of the methods in the table on top of the stack, under the class's name. The
 * engine's Lua adds its own members to it. */
void object_define(lua_State *L, const Class *class);
void *object_new(lua_State *L, const Class *class, size_t size);

/* The game of the call under way. `object_edit` raises an error in a hook that may not change it.
 */
Game *object_game(lua_State *L);
Game *object_edit(lua_State *L);

/* These take no other type in place of the right one. `what` names the value in the error. */
lua_Integer object_integer(lua_State *L, int index, const char *what, lua_Integer min,
                           lua_Integer max);
int object_kind(lua_State *L, int index);
void object_push_kind(lua_State *L, int kind);

#endif

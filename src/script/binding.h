/* Private to the binding: what its files share. */
#ifndef MINO_SCRIPT_BINDING_H
#define MINO_SCRIPT_BINDING_H

#include "script/sandbox.h"
#include "script/script.h"

#include <lauxlib.h>

typedef struct Instance Instance;

enum { IDLE_MAX = 16 };

struct Ruleset {
    Rules rules;
    Recipe recipe;
    Sources sources;
    bool has[HOOK_COUNT];
    Arena *arena;                       /* of the recipe's texts and the rules' kinds */
    _Atomic(Instance *) idle[IDLE_MAX]; /* those of ended games, ready for new ones */
};

/* A Lua state with the engine in it. It lies in its own arena. */
typedef struct {
    Ruleset *ruleset;
    Arena *arena;
    Sandbox *sandbox;
    lua_State *L;
    Fault fault;
    Random dealer_random, script_random;
    Watcher watcher; /* hears `print` if there is no game */

    /* The call under way. */
    Game *game;
    Hook hook;
    Event *event;
    int64_t budget_tick;
    int trial_from;

    /* References in the registry; 0 for a hook that there is not. */
    int hook_refs[HOOK_COUNT], ground_refs[HOOK_COUNT];
    int game_ref, live_ref, roots_ref, piece_type;
    uint8_t event_sizes[HOOK_COUNT];

    /* The last LockEvent that was made. No round is the 0th of a chain. */
    struct {
        int64_t locked;
        int chain, ref;
        Piece *piece; /* its own, if that is lent with it */
    } round;
} Script;

static inline Script *script_of(lua_State *L)
{
    return sandbox_owner(L);
}

/* ruleset.c: a rule set with its recipe and first files, in which nothing has run yet. */
Ruleset *ruleset_open(const Recipe *recipe, Fault *fault);

/* state.c: script_run calls `body` with a load's budget and `data` as its one argument;
 * script_push_module is for use in there. */
Script *script_open(Ruleset *ruleset, uint32_t hash_seed, Fault *fault);
void script_free(Script *script);
bool script_run(Script *script, lua_CFunction body, void *data, Fault *fault);
void script_push_module(lua_State *L, const char *name);

/* instance.c: question_script opens a question, or gives NULL if out of memory. */
void instance_free(Instance *instance);
Script *instance_script(const Game *game);
Script *question_script(Game *game);

/* tables.c: reads the table on top of the stack, as engine.normalise made it. */
void tables_read(lua_State *L, Rules *rules);

/* calls.c: script_bind is a body for script_run. script_call runs under the budget as it stands. */
int script_bind(lua_State *L);
bool script_call(Script *script, Hook hook, Game *game, Event *event, Fault *fault);

/* Each adds its part to engine.native, which is on top of the stack. */
void game_object_open(lua_State *L);
void piece_object_open(lua_State *L);

/* The second gives NULL if the value is no piece. */
void piece_object_push(lua_State *L, const Piece *piece);
Piece *piece_object_test(lua_State *L, int index);
Piece *piece_object_check(lua_State *L, int index);
int piece_object_offset(lua_State *L, int index, const char *what); /* 0 if left out */

/* object.c: a userdata type with named members. `get` and `set` serve the fields, by their place in
 * the list, with the object at index 1 and a new value at 3; `set` is false for a read-only one. */
typedef struct {
    const char *name;
    const char *const *fields; /* ends with NULL */
    const luaL_Reg *methods;   /* may be NULL */
    void (*get)(lua_State *L, int field);
    bool (*set)(lua_State *L, int field);
    bool single; /* there is one such object, and `get` does not look at it */
    int later;   /* if not 0, the first edition lacks the fields from this one on */
} Class;

/* Stores a table of the methods in the table on top of the stack, under the class's name. The
 * engine's Lua adds its own members to it. Returns the type, for object_new. */
int object_define(lua_State *L, const Class *class);
void *object_new(lua_State *L, int type, size_t size);

/* The game of the call under way. */
static inline Game *object_game(lua_State *L)
{
    return script_of(L)->game;
}

/* The same, to show the script something of it: see core/reads.h. */
static inline Game *object_read(lua_State *L, ReadType type)
{
    game_touch(object_game(L), type, PART_OTHER);
    return object_game(L);
}

/* The same, to change it. Raises an error in a hook that may not. */
Game *object_edit(lua_State *L, Part part);

/* These take no other type in place of the right one. `what` names the value in the error. */
lua_Integer object_integer(lua_State *L, int index, const char *what, lua_Integer min,
                           lua_Integer max);
const char *object_text(lua_State *L, int index, const char *what); /* or a number */
int object_choice(lua_State *L, int index, const char *what, const char *const *names);
int object_kind(lua_State *L, int index);
void object_push_kind(lua_State *L, int kind);

#endif

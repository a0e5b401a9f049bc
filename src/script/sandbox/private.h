/* What the files of the sandbox share. */
#ifndef MINO_SCRIPT_SANDBOX_PRIVATE_H
#define MINO_SCRIPT_SANDBOX_PRIVATE_H

#include "script/sandbox.h"

#include <lauxlib.h>
#include <locale.h>

/* docs/safety.md states these. Work is counted in steps, of about one Lua instruction each. */
enum {
    TICK_STEPS = 20 * 1000 * 1000,
    FRAME_STEPS = 100 * 1000 * 1000,
    LOAD_STEPS = 40 * 1000 * 1000,
    FORMAT_STEPS = 30, /* to write one value as text */
    BYTES_PER_STEP = 8,
    MEMORY_MAX = 32 << 20,
    STRING_MAX = 4 << 20,
    PRINT_MAX = 64 << 10, /* bytes in one budget */
};

#define TOO_DEEP "the script passed the limit on nested calls; does a function call itself?"

typedef enum {
    LIMIT_NONE,
    LIMIT_STEPS,
    LIMIT_TIME,
    LIMIT_MEMORY,
    LIMIT_STRING,
    LIMIT_SYSTEM, /* malloc failed */
} Limit;

struct Sandbox {
    SandboxHost host; /* first, for sandbox_owner */
    lua_State *L;
    Arena *arena;
    const char *name; /* or NULL */
    locale_t locale;  /* never changes, so images may hold it */
    Random *random, load_random;
    Fault *fault;          /* of the innermost sandbox_call */
    const char *compiling; /* the script that the compiler is reading, or NULL */
    lua_Integer labeled;   /* how many values `tostring` has numbered */

    Budget budget;
    int64_t steps;      /* left in the budget */
    int64_t granted;    /* in all budgets so far, less what they left unused */
    int64_t next_check; /* the limits are checked when `steps` falls below this */
    int stride;         /* instructions between checks, as a rule */
    int hook_stride;    /* and right now */
    int64_t wall_seen;  /* when the CPU clock was last considered; 0 if not in this budget */
    int64_t cpu_seen;   /* its last reading in this budget, or 0 */
    int64_t spent;      /* milliseconds, from the first to that */
    size_t printed;

    size_t memory;
    uint64_t births;
    bool string_too_long; /* one has been made since the last check */
    bool refused;         /* the allocator has reached its ceiling */
    bool late;            /* the time is up, and the steps that were left have been taken away */

    /* Once a limit is reached no more Lua runs until the next budget, and `verdict` says why. */
    Limit reached;
    Fault verdict;
};

/* limits.c */
void *sandbox_allocate(void *context, void *block, size_t old_size, size_t size);
void sandbox_admit(Sandbox *sandbox); /* charges for a call, and cannot raise */
void sandbox_reach(Sandbox *sandbox, Limit limit);
void sandbox_check_length(lua_State *L, size_t length); /* of a string about to be made */

/* Whether a limit lies behind the status of a protected call, which must then not be survived. */
bool sandbox_stopped(Sandbox *sandbox, int status);
int sandbox_raise_verdict(lua_State *L);

/* layout.c: as lua_newstate, with the host's hash seed. */
lua_State *sandbox_new_state(Sandbox *sandbox);

/* errors.c */
bool sandbox_in_script(lua_State *L);     /* is one on the call stack? */
bool sandbox_in_last_layer(lua_State *L); /* of the stack that the sandbox is named after */
int sandbox_handle_error(lua_State *L);   /* fills in sandbox->fault */

/* Each adds its functions to the library table on top of the stack. */
void sandbox_open_errors(lua_State *L);
void sandbox_open_order(lua_State *L);
void sandbox_open_patterns(lua_State *L);
void sandbox_open_script_errors(lua_State *L);
void sandbox_open_script_metatables(lua_State *L);

/* table.c: pushes the library. */
int sandbox_open_table(lua_State *L);

/* library.c: fills the state's globals, and pushes a table of those that scripts get. */
void sandbox_open_library(lua_State *L);

/* Replaces functions of the table on top of the stack. A wrapper goes on with sandbox_original. */
void sandbox_wrap(lua_State *L, const luaL_Reg *wrappers);
int sandbox_original(lua_State *L);

/* Puts a table with weak keys in the registry. */
void sandbox_new_weak_table(lua_State *L, const void *key);

/* globals.c: pops the table of what every script starts with. */
void sandbox_keep_globals(lua_State *L);

#endif

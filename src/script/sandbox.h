/* A Lua state in which a stranger's script can do no harm and nothing that varies from run to run:
 * no files, processes or bytecode, budgets on work and memory, ordered `pairs`, a seeded generator.
 *
 * The sandbox and its Lua state lie wholly in one arena, which may be saved and restored whenever
 * no call is under way.
 *
 * Making a Lua value can raise an error, so all use of the state that can allocate happens inside
 * sandbox_call. */
#ifndef MINO_SCRIPT_SANDBOX_H
#define MINO_SCRIPT_SANDBOX_H

#include "core/arena.h"
#include "core/fault.h"
#include "core/random.h"

#include <lua.h>

typedef struct Sandbox Sandbox;

/* The chunk names of the program's own Lua start with this. Faults never point into such a chunk,
 * but at the nearest script that led there. A script's chunk name is "@" and its label. */
#define SANDBOX_ENGINE_CHUNK "=engine/"

typedef enum {
    BUDGET_TICK,  /* all the hooks of one tick, or one question from the search */
    BUDGET_FRAME, /* all that is asked to draw one frame */
    BUDGET_LOAD,  /* loading and checking a stack of rules */
} Budget;

typedef struct {
    void *owner;                                  /* for sandbox_owner and these two, or NULL */
    void (*print)(void *owner, const char *line); /* clean text; may be NULL */
    const char *(*file)(void *owner, const char *label); /* what faults call a script; likewise */
    uint32_t hash_seed; /* decides where Lua puts a string key in a table */
} SandboxHost;

/* Opens a sandbox in an arena, which stays the caller's; close it before freeing that. NULL if out
 * of memory. The state's own globals are the engine's: see sandbox_push_globals. */
Sandbox *sandbox_open(Arena *arena, SandboxHost host);
void sandbox_close(Sandbox *sandbox);

lua_State *sandbox_state(const Sandbox *sandbox);

static inline Sandbox *sandbox_of(lua_State *L)
{
    return *(Sandbox **)lua_getextraspace(L);
}

static inline void *sandbox_owner(lua_State *L)
{
    return ((const SandboxHost *)sandbox_of(L))->owner;
}

/* What faults call the scripts as a whole, such as "tgm+big". It stands in for the place when no
 * script is on the call stack. The string stays the caller's. */
void sandbox_name(Sandbox *sandbox, const char *name);

/* Starts a budget, which all calls share until the next. As cheap as a few stores. */
void sandbox_refill(Sandbox *sandbox, Budget budget);

/* All the steps that it has taken, under every budget. */
int64_t sandbox_work(const Sandbox *sandbox);

uint64_t sandbox_birth(lua_State *L, int index); /* of a table or Lua function; a later is larger */

/* What faults call the script of this chunk name. */
const char *sandbox_file(lua_State *L, const char *chunk_name);

/* Takes `work`, counted in Lua instructions, from the budget; raises an error once it is spent. */
void sandbox_charge(lua_State *L, size_t work);

/* The generator that math.random draws from, until another is chosen. It stays the caller's. */
void sandbox_use_random(Sandbox *sandbox, Random *random);

/* As lua_pcall. On failure nothing is left on the stack and the fault names the script, the line
 * and the cause. An error value that is a table { message =, file =, line = } raised by the engine
 * is taken as it stands. Every call costs a little budget, so a loop of empty calls ends too. */
bool sandbox_call(Sandbox *sandbox, int arguments, int results, Fault *fault);

/* The same, and quicker, for a function that was pushed straight after a guard. The guard stays
 * under the results. */
void sandbox_push_guard(Sandbox *sandbox);
bool sandbox_call_guarded(Sandbox *sandbox, int arguments, int results, Fault *fault);

/* Pushes a fault as the table { message =, file =, line = }; the message is whole, with its place.
 * In the engine's Lua, attempt(f, ...) is a pcall that gives every error as such a table; and
 * framed(f) is f made to keep its caller on the stack, for faults to name, even in a tail call. */
void sandbox_push_fault(lua_State *L, const Fault *fault);
int sandbox_raise(lua_State *L, const Fault *fault);

/* Pushes a new table of globals for one script file. Nothing done through it reaches the engine's
 * globals or libraries. Reading a name that was never set is an error, and so is setting a new one
 * anywhere but at the top level of a file. The engine adds names with rawset. */
void sandbox_push_globals(lua_State *L);

/* Compiles decoded text (never bytecode; a "#!" line is skipped) and pushes the function, or raises
 * an error that names the cause in a user's words: a curly quote, a full-width space. */
void sandbox_compile(lua_State *L, const char *chunk_name, const char *text);

/* Sets the fault to `why` at the place of the nearest script on the stack. Allocates nothing. */
void sandbox_blame(lua_State *L, Fault *fault, const char *why);

#endif

/* The limits on work, time and memory.
 *
 * Steps are the real limit, as they count the same on every machine. The clock is only a backstop
 * for what they cannot see, such as one instruction that compares two long strings.
 *
 * An allocator cannot raise an error that says where the script was. So it grants a request that
 * passes a limit, and has the very next instruction check; it refuses only at a higher ceiling. */
#include "script/sandbox/private.h"

#include "core/text.h"
#include "platform/clock.h"
#include "script/script.h"

#include <stdio.h>
#include <string.h>

#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define SLOWDOWN 10
#elif defined(__has_feature)
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
#define SLOWDOWN 10
#endif
#endif
#ifndef SLOWDOWN
#define SLOWDOWN 1
#endif

enum {
    TIME_MAX_MS = 700 * SLOWDOWN,
    CLOCK_PERIOD_MS = 10,
    GAP_MAX_MS = TIME_MAX_MS / 3, /* a longer wait for a check is a pause, more than work */
    MEMORY_CEILING = 3 * MEMORY_MAX,
    STACK_MAX_SIZE = 17 * LUAI_MAXSTACK,
    BLOCK_OVERHEAD = 16,  /* what the limit counts for each block, besides its size */
    STRING_OVERHEAD = 32, /* no less than Lua adds to a string's length */
    STRING_SHORTFALL = 8 - sizeof(void *) + 8 - sizeof(size_t), /* beside 64 bits' header */
    SHORT_STRING = 128, /* whether a shorter one is allocated depends on the collector */
    STRIDE_MAX = 256,
    STRIDE_BYTES = 8 << 20, /* of strings that the instructions of one stride can compare */
    CALL_STEPS = 40,
    OBJECT_STEPS = 8,
    OVERDRAFT_STEPS = 10000,
    DEEP_CALLS = 50000,
};

static const struct {
    int steps;
    const char *span;
} budgets[] = {
    [BUDGET_TICK] = {TICK_STEPS, "in one tick"},
    [BUDGET_FRAME] = {FRAME_STEPS, "in one frame"},
    [BUDGET_LOAD] = {LOAD_STEPS, "while loading"},
};

/* In milliseconds. Outside any sandbox, since it is for all that one thread runs. */
static _Thread_local struct {
    int64_t allowed, spent, seen;
} patience;

void scripts_allow(int seconds)
{
    patience.allowed = (int64_t)seconds * 1000;
    patience.spent = patience.seen = 0;
}

static void on_stride(lua_State *L, lua_Debug *unused);

static void set_hook(Sandbox *sandbox, int stride)
{
    if (sandbox->hook_stride != stride && sandbox->L) {
        sandbox->hook_stride = stride;
        lua_sethook(sandbox->L, on_stride, LUA_MASKCOUNT, stride);
    }
}

static void check_soon(Sandbox *sandbox)
{
    sandbox->next_check = INT64_MAX;
    set_hook(sandbox, 1);
}

static void check_later(Sandbox *sandbox)
{
    sandbox->next_check = sandbox->steps - sandbox->stride;
    set_hook(sandbox, sandbox->stride);
}

void sandbox_refill(Sandbox *sandbox, Budget budget)
{
    sandbox->budget = budget;
    sandbox->granted += budgets[budget].steps - sandbox->steps;
    sandbox->steps = budgets[budget].steps;
    sandbox->wall_seen = sandbox->cpu_seen = sandbox->spent = 0;
    sandbox->printed = 0;
    sandbox->reached = LIMIT_NONE;
    sandbox->refused = sandbox->late = false;
    if (!sandbox->stride)
        sandbox->stride = STRIDE_MAX;
    check_later(sandbox);
}

int64_t sandbox_work(const Sandbox *sandbox)
{
    return sandbox->granted - sandbox->steps;
}

static void describe(const Sandbox *sandbox, Limit limit, char *out, size_t size)
{
    const char *span = budgets[sandbox->budget].span;
    lua_Debug frame;
    bool deep = lua_getstack(sandbox->L, DEEP_CALLS, &frame);

    if (limit == LIMIT_SYSTEM)
        snprintf(out, size, "out of memory");
    else if (limit == LIMIT_STRING)
        snprintf(out, size, "a string passed the size limit of %d MB", STRING_MAX >> 20);
    else if (limit == LIMIT_MEMORY)
        snprintf(out, size, "the script passed the memory limit of %d MB%s", MEMORY_MAX >> 20,
                 deep ? "; does a function call itself without end?" : "");
    else if (limit == LIMIT_TIME && patience.spent > patience.allowed)
        snprintf(out, size, "the scripts passed the time limit of %d seconds at a stretch",
                 (int)(patience.allowed / 1000));
    else if (limit == LIMIT_TIME)
        snprintf(out, size, "the script passed the time limit of %d ms %s", TIME_MAX_MS, span);
    else
        snprintf(out, size, "the script passed the work limit of %d million steps %s; %s",
                 budgets[sandbox->budget].steps / 1000000, span,
                 deep ? "does a function call itself without end?" : "is there an endless loop?");
}

/* All scripts share the limits, so the one that is running need not be the one to blame. */
static void add_name(const Sandbox *sandbox, Fault *fault)
{
    if (!sandbox->name || strstr(fault->message, sandbox->name))
        return;
    size_t length = strlen(fault->message);
    snprintf(fault->message + length, sizeof fault->message - length, " (in %s)", sandbox->name);
    text_clean(fault->message);
}

void sandbox_reach(Sandbox *sandbox, Limit limit)
{
    if (!sandbox->reached) {
        char why[160];
        describe(sandbox, limit, why, sizeof why);
        sandbox_blame(sandbox->L, &sandbox->verdict, why);
        add_name(sandbox, &sandbox->verdict);
        sandbox->reached = limit;
    }
    sandbox->string_too_long = false;
    check_soon(sandbox); /* so not even a __close method gets to run an instruction */
}

bool sandbox_stopped(Sandbox *sandbox, int status)
{
    if (status == LUA_ERRMEM)
        sandbox_reach(sandbox, sandbox->refused ? LIMIT_MEMORY : LIMIT_SYSTEM);
    return sandbox->reached != LIMIT_NONE;
}

int sandbox_raise_verdict(lua_State *L)
{
    lua_pushboolean(L, false); /* no one looks at the value, and this one needs no memory */
    return lua_error(L);
}

/* Never 0. */
static int64_t milliseconds(double seconds)
{
    return (int64_t)(seconds * 1000) + 1;
}

/* The time since the last reading. Where there is no CPU clock a suspended program's goes on. */
static int64_t lap(int64_t *seen, int64_t now)
{
    int64_t gap = *seen ? now - *seen : 0;
    *seen = now;
    return gap < GAP_MAX_MS ? gap : GAP_MAX_MS;
}

/* A thread's CPU clock costs a system call, so it is read only as the cheap wall clock moves on. */
static bool out_of_time(Sandbox *sandbox)
{
    int64_t wall = milliseconds(clock_now());
    if (patience.allowed)
        patience.spent += lap(&patience.seen, wall);
    if (!sandbox->wall_seen)
        sandbox->wall_seen = wall;
    if (wall - sandbox->wall_seen >= CLOCK_PERIOD_MS) {
        sandbox->wall_seen = wall;
        sandbox->spent += lap(&sandbox->cpu_seen, milliseconds(clock_work()));
    }
    return sandbox->spent > TIME_MAX_MS || patience.spent > patience.allowed;
}

static bool out_of_memory(Sandbox *sandbox)
{
    if (sandbox->memory <= MEMORY_MAX)
        return false;
    lua_gc(sandbox->L, LUA_GCCOLLECT);
    return sandbox->memory > MEMORY_MAX;
}

static Limit limit_passed(Sandbox *sandbox)
{
    if (sandbox->reached)
        return sandbox->reached;
    if (sandbox->string_too_long)
        return LIMIT_STRING;
    if (out_of_memory(sandbox))
        return LIMIT_MEMORY;
    if (sandbox->late || out_of_time(sandbox))
        return LIMIT_TIME;
    return sandbox->steps < 0 ? LIMIT_STEPS : LIMIT_NONE;
}

/* Where hooks keep setting each other off, any may be running when the limit comes. So they go on
 * a little: to stop in the last layer, which is the likeliest cause, or else in any script. */
static bool waits_for_culprit(const Sandbox *sandbox)
{
    if (sandbox->steps > -OVERDRAFT_STEPS / 2 && sandbox->budget == BUDGET_TICK && sandbox->name)
        return !sandbox_in_last_layer(sandbox->L);
    return sandbox->steps > -OVERDRAFT_STEPS && !sandbox_in_script(sandbox->L);
}

static void check(Sandbox *sandbox)
{
    Limit limit = limit_passed(sandbox);
    if (limit == LIMIT_TIME && !sandbox->late) {
        sandbox->late = true;
        sandbox->granted -= sandbox->steps;
        sandbox->steps = 0;
    }
    if (limit == LIMIT_NONE) {
        check_later(sandbox);
    } else if ((limit == LIMIT_STEPS || limit == LIMIT_TIME) && waits_for_culprit(sandbox)) {
        check_soon(sandbox);
    } else {
        sandbox_reach(sandbox, limit);
        sandbox_raise_verdict(sandbox->L);
    }
}

static void on_stride(lua_State *L, lua_Debug *unused)
{
    (void)unused;
    Sandbox *sandbox = sandbox_of(L);
    sandbox->steps -= sandbox->hook_stride;
    check(sandbox);
}

void sandbox_charge(lua_State *L, size_t work)
{
    Sandbox *sandbox = sandbox_of(L);
    sandbox->steps -= work < INT32_MAX ? (int64_t)work : INT32_MAX;
    if (sandbox->steps < sandbox->next_check)
        check(sandbox);
}

void sandbox_admit(Sandbox *sandbox)
{
    sandbox->steps -= CALL_STEPS;
    if (sandbox->steps < -OVERDRAFT_STEPS)
        sandbox_reach(sandbox, sandbox->late ? LIMIT_TIME : LIMIT_STEPS);
    else if (sandbox->steps < 0 || sandbox->string_too_long)
        check_soon(sandbox);
}

void sandbox_check_length(lua_State *L, size_t length)
{
    if (length > STRING_MAX) {
        sandbox_reach(sandbox_of(L), LIMIT_STRING);
        sandbox_raise_verdict(L);
    }
}

static void note_long_string(Sandbox *sandbox, size_t size)
{
    sandbox->steps -= (int64_t)(size / BYTES_PER_STEP);
    sandbox->string_too_long |= size > STRING_MAX + STRING_OVERHEAD;
    while (sandbox->stride > 1 && size > (size_t)(STRIDE_BYTES / sandbox->stride))
        sandbox->stride /= 2;
    if (sandbox->string_too_long || sandbox->stride < sandbox->hook_stride)
        check_soon(sandbox);
}

/* This is the last chance to see where the script is, as Lua unwinds the stack and tells no one.
 * But the stack cannot be read if the request is to move it. */
static void refuse(Sandbox *sandbox, size_t type, size_t size)
{
    if ((type != LUA_TNIL || size > STACK_MAX_SIZE) && sandbox->L)
        sandbox_reach(sandbox, type == LUA_TSTRING ? LIMIT_STRING : LIMIT_MEMORY);
    sandbox->refused = true;
}

/* A table or function has the count of births at the end of its block. */
static uint64_t *birth_of(const void *block)
{
    return (uint64_t *)((const char *)block + arena_room(block)) - 1;
}

/* For a new block, Lua passes the type of the object in place of the old size. */
static __attribute__((noinline)) void *grant(Sandbox *sandbox, void *block, size_t old_size,
                                             size_t size)
{
    size_t type = block ? LUA_TNIL : old_size;
    size_t others = sandbox->memory - (block ? BLOCK_OVERHEAD + old_size : 0);
    if (size > MEMORY_CEILING || others + size > MEMORY_CEILING) {
        refuse(sandbox, type, size);
        return NULL;
    }
    bool born = type == LUA_TTABLE || type == LUA_TFUNCTION;
    block = arena_resize(sandbox->arena, block, size + (born ? sizeof(uint64_t) : 0));
    if (!block) {
        sandbox->refused = others + size > MEMORY_MAX;
        return NULL;
    }

    sandbox->memory = others + BLOCK_OVERHEAD + size;
    if (born) {
        *birth_of(block) = ++sandbox->births;
        sandbox->steps -= OBJECT_STEPS;
    } else if (type == LUA_TSTRING && size + STRING_SHORTFALL > SHORT_STRING) {
        note_long_string(sandbox, size + STRING_SHORTFALL);
    }
    if (sandbox->memory > MEMORY_MAX)
        check_soon(sandbox);
    return block;
}

void *sandbox_allocate(void *context, void *block, size_t old_size, size_t size)
{
    Sandbox *sandbox = context;
    if (size > 0)
        return grant(sandbox, block, old_size, size);
    if (!block)
        return NULL;
    sandbox->memory -= BLOCK_OVERHEAD + old_size;
    return arena_resize(sandbox->arena, block, 0);
}

uint64_t sandbox_birth(lua_State *L, int index)
{
    return *birth_of(lua_topointer(L, index));
}

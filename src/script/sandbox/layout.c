/* Where Lua puts a key in a table decides when the table grows, and so what `#` says of one with
 * holes. For strings that follows from a seed, which Lua 5.4 draws from addresses and the clock,
 * and offers no way to set.
 *
 * But it lies in the first block that a new state asks for, and nothing has been hashed when it
 * asks for the second. So we find the seed's place by experiment, and write our own there at that
 * moment. If the experiment is not clear, Lua keeps its own. */
#include "script/sandbox/private.h"

enum { STATE_WORDS = 2048, NO_PLACE = -1 };

typedef struct {
    _Alignas(max_align_t) uint32_t words[STATE_WORDS];
    bool given;
} Experiment;

/* Grants only the first block, so that Lua sets it up and then gives up. */
static void *grant_once(void *context, void *block, size_t old_size, size_t size)
{
    (void)old_size;
    Experiment *experiment = context;
    if (block || size == 0 || size > sizeof experiment->words || experiment->given)
        return NULL;
    experiment->given = true;
    return experiment->words;
}

/* From another depth of the stack, whose address is part of Lua's seed. */
static __attribute__((noinline)) void try_deeper(Experiment *experiment)
{
    volatile char depth[64] = {0};
    lua_newstate(grant_once, experiment);
    depth[1] = depth[0];
}

/* The one word in which two states at one address differ. */
static int find_seed(void)
{
    Experiment experiment = {0};
    lua_newstate(grant_once, &experiment);
    Experiment first = experiment;
    experiment = (Experiment){0};
    try_deeper(&experiment);

    int place = NO_PLACE;
    for (int i = 0; i < STATE_WORDS; i++) {
        if (first.words[i] == experiment.words[i])
            continue;
        if (place != NO_PLACE)
            return NO_PLACE;
        place = i;
    }
    return place;
}

typedef struct {
    Sandbox *sandbox;
    uint32_t *state; /* the first block */
    int place;       /* of the seed, until it is written */
} Birth;

static void *allocate_at_birth(void *context, void *block, size_t old_size, size_t size)
{
    Birth *birth = context;
    if (birth->state && birth->place != NO_PLACE) {
        birth->state[birth->place] = birth->sandbox->host.hash_seed;
        birth->place = NO_PLACE;
    }
    block = sandbox_allocate(birth->sandbox, block, old_size, size);
    birth->state = birth->state ? birth->state : block;
    return block;
}

lua_State *sandbox_new_state(Sandbox *sandbox)
{
    lua_State *L = lua_newstate(allocate_at_birth, &(Birth){sandbox, NULL, find_seed()});
    if (L)
        lua_setallocf(L, sandbox_allocate, sandbox);
    return L;
}

/* What a tick and a new game cost, against an empty protected call into Lua timed in the same run.
 */
#include "core/random.h"
#include "script/script.h"

#include <lauxlib.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <time.h>

enum { TICKS = 10000000, CALLS = 10000000, GAMES = 2000, KEY_EVERY = 10 };

static Fault fault;

static double seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static long peak_kilobytes(void)
{
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    return usage.ru_maxrss;
}

static void *need(void *thing)
{
    if (!thing) {
        fprintf(stderr, "%s\n", fault.message);
        exit(1);
    }
    return thing;
}

/* In a bare state: no hook, no handler, no arguments. */
static double empty_call(void)
{
    lua_State *L = need(luaL_newstate());
    luaL_loadstring(L, "");
    double start = seconds();
    for (int i = 0; i < CALLS; i++) {
        lua_pushvalue(L, 1);
        lua_pcall(L, 0, 0, 0);
    }
    double each = (seconds() - start) / CALLS;
    lua_close(L);
    return each;
}

/* Plays up to `ticks` ticks with a random key every so often, and returns how many there were. */
static int64_t play(Game *game, Random *random, int64_t ticks)
{
    static const Action keys[] = {ACTION_LEFT, ACTION_RIGHT, ACTION_CW,   ACTION_CCW,
                                  ACTION_LEFT, ACTION_RIGHT, ACTION_DOWN, ACTION_DROP};
    int64_t played = 0;
    for (; played < ticks && game_running(game); played++) {
        if (played % KEY_EVERY) {
            game_step(game, NULL, 0);
            continue;
        }
        Action action = keys[random_below(random, sizeof keys / sizeof *keys)];
        game_step(game,
                  (Input[]){{INPUT_PRESS, .action = action}, {INPUT_RELEASE, .action = action}}, 2);
    }
    if (game->phase == PHASE_FAULT)
        fault = *game->policy->fault;
    need(game->phase == PHASE_FAULT ? NULL : game);
    return played;
}

static double tick(const Ruleset *ruleset)
{
    Random random = {1};
    double spent = 0;
    for (int64_t done = 0; done < TICKS;) {
        Game *game = need(ruleset_start(ruleset, &(Setup){.seed = (uint64_t)done}, &fault));
        double start = seconds();
        done += play(game, &random, TICKS - done);
        spent += seconds() - start;
        ruleset_end(game);
    }
    return spent / TICKS;
}

static double new_game(const Ruleset *ruleset)
{
    double start = seconds();
    for (int i = 0; i < GAMES; i++)
        ruleset_end(need(ruleset_start(ruleset, &(Setup){.seed = (uint64_t)i}, &fault)));
    return (seconds() - start) / GAMES;
}

/* One game that never ends, so that a leak in its Lua state would show. */
static void report_memory(void)
{
    Ruleset *ruleset = need(ruleset_load(&(Recipe){.stack = "default+zen"}, &fault));
    Game *game = need(ruleset_start(ruleset, &(Setup){0}, &fault));
    Random random = {1};
    int64_t early = play(game, &random, TICKS / 10);
    long before = peak_kilobytes();
    int64_t all = early + play(game, &random, TICKS - early);
    printf("  peak memory  %ld KB after %lld ticks of one game, %ld KB after %lld\n", before,
           (long long)early, peak_kilobytes(), (long long)all);
    ruleset_end(game);
    ruleset_free(ruleset);
}

int main(void)
{
    Ruleset *ruleset = need(ruleset_load(&(Recipe){0}, &fault));
    double call = empty_call();
    double one_tick = tick(ruleset);
    double one_game = new_game(ruleset);
    printf("The engine, on `default` with a key every %d ticks\n", KEY_EVERY);
    printf("  ticks        %.1f million a second: %.1f ns, or %.2f empty Lua calls of %.1f ns\n",
           1e-6 / one_tick, one_tick * 1e9, one_tick / call, call * 1e9);
    printf("  new games    %.0f a second: %.0f us\n", 1 / one_game, one_game * 1e6);
    ruleset_free(ruleset);
    report_memory();
    return 0;
}

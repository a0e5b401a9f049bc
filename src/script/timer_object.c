/* `game.timer`, the lock timer, as scripts see it. */
#include "script/binding.h"

#include "core/edit.h"

#include <limits.h>

enum {
    STOPPED = TIMER_STOPPED,
    RUNNING = TIMER_RUNNING,
    PAUSED = TIMER_PAUSED,
    LEFT,
    DELAY,
    RESETS,
    MARK
};
static const char *const timer_fields[] = {"stopped", "running", "paused", "left",
                                           "delay",   "resets",  "mark",   NULL};

static void get_timer(lua_State *L, int field)
{
    const Game *game = object_game(L);
    const Timer *timer = &game->timer;
    if (field <= PAUSED)
        lua_pushboolean(L, timer->state == (TimerState)field);
    else
        lua_pushinteger(L, field == LEFT     ? game_timer_left(game)
                           : field == DELAY  ? timer->delay
                           : field == RESETS ? timer->resets
                                             : timer->mark);
}

static bool set_timer(lua_State *L, int field)
{
    Timer *timer = &object_edit(L)->timer;
    if (field == RESETS)
        timer->resets = (int)object_integer(L, 3, "timer.resets", INT_MIN, INT_MAX);
    else if (field == MARK)
        timer->mark = (int)object_integer(L, 3, "timer.mark", INT_MIN, INT_MAX);
    return field >= RESETS;
}

static int timer_pause(lua_State *L)
{
    game_timer_pause(object_edit(L));
    return 0;
}

static int timer_resume(lua_State *L)
{
    game_timer_resume(object_edit(L));
    return 0;
}

static int timer_stop(lua_State *L)
{
    object_edit(L)->timer.state = TIMER_STOPPED;
    return 0;
}

static int raw_start_timer(lua_State *L)
{
    Game *game = object_edit(L);
    game_timer_start(game, (int)luaL_optinteger(L, 1, game->timer.delay));
    return 0;
}

void timer_object_open(lua_State *L)
{
    static const luaL_Reg methods[] = {
        {"pause", timer_pause}, {"resume", timer_resume}, {"stop", timer_stop}, {0}};
    static const Class timer = {"timer", timer_fields, methods, get_timer, set_timer, true};
    object_define(L, &timer);
    object_new(L, &timer, 0);
    lua_setfield(L, -2, "the_timer");
    lua_pushcfunction(L, raw_start_timer);
    lua_setfield(L, -2, "start_timer");
}

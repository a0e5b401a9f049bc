/* Compiling a script, and saying in a user's words why it does not compile. */
#include "script/sandbox_private.h"

#include "core/text.h"

#include <stdlib.h>
#include <string.h>

static int load(lua_State *L, const char *chunk_name, const char *text, size_t length)
{
    sandbox_charge(L, length);
    int status = luaL_loadbufferx(L, text, length, chunk_name, "t");
    if (sandbox_stopped(sandbox_of(L), status))
        sandbox_raise_verdict(L);
    return status;
}

/* Lua's message is "file:line: why", with the file's name cut to fit. Returns the why. */
static const char *split_message(const char *message, const char *file, int *line)
{
    size_t shown = strlen(file) < LUA_IDSIZE ? strlen(file) : LUA_IDSIZE - 1;
    char *why;
    *line = 0;
    if (strlen(message) <= shown || message[shown] != ':')
        return message;
    *line = (int)strtol(message + shown + 1, &why, 10);
    return why + strspn(why, ": ");
}

void sandbox_compile(lua_State *L, const char *chunk_name, const char *text)
{
    if (strncmp(text, "#!", 2) == 0)
        text += strcspn(text, "\n");
    if (load(L, chunk_name, text, strlen(text)) == LUA_OK)
        return;
    int line;
    const char *why = split_message(lua_tostring(L, -1), chunk_name + 1, &line);
    Fault fault;
    fault_at(&fault, chunk_name + 1, line, "%s", why);
    sandbox_raise(L, &fault);
}

/* Lua's patterns, matched step by step against the budget. Lua's own matcher can backtrack for
 * years inside one call, where nothing can stop it. */
#ifndef MINO_SCRIPT_SANDBOX_MATCHER_H
#define MINO_SCRIPT_SANDBOX_MATCHER_H

#include <lua.h>
#include <stdbool.h>

enum { CAPTURES_MAX = 32 };

typedef struct {
    const char *start;
    const char *end; /* NULL while the capture is open */
    bool position;   /* "()" */
} Capture;

/* The caller fills in the first five. Both strings have a terminator, as Lua's do. */
typedef struct {
    lua_State *L;
    const char *text, *text_end;
    const char *pattern, *pattern_end; /* without a leading "^" */
    int depth, capture_count;
    Capture captures[CAPTURES_MAX];
} Matcher;

/* Where a match that starts just at `at` ends, or NULL. A malformed pattern raises an error. */
const char *sandbox_match(Matcher *matcher, const char *at);

#endif

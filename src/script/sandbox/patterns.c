/* string.find, match, gmatch and gsub, as Lua's manual has them, over a matcher with a budget. */
#include "script/sandbox/matcher.h"
#include "script/sandbox/private.h"

#include <string.h>

enum { TEXT = 1, PATTERN, REPLACEMENT, MATCH_STEPS = 8 };

typedef struct {
    const char *start, *end; /* no match if `end` is NULL */
} Span;

static void prepare(Matcher *m, lua_State *L, int text, int pattern)
{
    size_t length;
    m->L = L;
    m->text = luaL_checklstring(L, text, &length);
    m->text_end = m->text + length;
    m->pattern = luaL_checklstring(L, pattern, &length);
    m->pattern_end = m->pattern + length;
}

static bool take_anchor(Matcher *m)
{
    bool anchored = *m->pattern == '^';
    m->pattern += anchored;
    return anchored;
}

/* The offset at which the third argument says to start, which may be just past the end. */
static size_t start_offset(const Matcher *m)
{
    lua_Integer length = m->text_end - m->text, place = luaL_optinteger(m->L, 3, 1);
    if (place > 0)
        return (size_t)(place > length + 1 ? length + 1 : place - 1);
    return place == 0 || place < -length ? 0 : (size_t)(length + place);
}

/* The first match from `offset` on that does not end where the previous one did. */
static Span search(Matcher *m, size_t offset, bool anchored, const char *previous_end)
{
    sandbox_charge(m->L, MATCH_STEPS);
    for (; offset <= (size_t)(m->text_end - m->text); offset++) {
        const char *end = sandbox_match(m, m->text + offset);
        if (end && end != previous_end)
            return (Span){m->text + offset, end};
        if (anchored)
            break;
    }
    return (Span){0};
}

static Span search_plain(Matcher *m, size_t offset)
{
    size_t length = (size_t)(m->pattern_end - m->pattern);
    m->capture_count = 0;
    for (; offset + length <= (size_t)(m->text_end - m->text); offset++) {
        const char *at = m->text + offset;
        sandbox_charge(m->L, 1 + (*at == *m->pattern ? length / BYTES_PER_STEP : 0));
        if (memcmp(at, m->pattern, length) == 0)
            return (Span){at, at + length};
    }
    return (Span){0};
}

static void push_span(lua_State *L, Span span)
{
    lua_pushlstring(L, span.start, (size_t)(span.end - span.start));
}

/* A pattern without captures captures the whole match. */
static void push_capture(const Matcher *m, int index, Span whole)
{
    if (index == 0 && m->capture_count == 0)
        push_span(m->L, whole);
    else if (index >= m->capture_count)
        luaL_error(m->L, "invalid capture index %%%d in replacement string", index + 1);
    else if (!m->captures[index].end)
        luaL_error(m->L, "unfinished capture");
    else if (m->captures[index].position)
        lua_pushinteger(m->L, m->captures[index].start - m->text + 1);
    else
        push_span(m->L, (Span){m->captures[index].start, m->captures[index].end});
    sandbox_charge(m->L, MATCH_STEPS);
}

static int push_captures(const Matcher *m, Span whole)
{
    int count = m->capture_count ? m->capture_count : 1;
    luaL_checkstack(m->L, count + 1, "too many captures");
    for (int i = 0; i < count; i++)
        push_capture(m, i, whole);
    return count;
}

static bool has_specials(const Matcher *m)
{
    sandbox_charge(m->L, (size_t)(m->pattern_end - m->pattern));
    for (const char *at = m->pattern; at < m->pattern_end; at++)
        if (*at && strchr("$%(*+-.?[^", *at))
            return true;
    return false;
}

static int push_nil(lua_State *L)
{
    lua_pushnil(L);
    return 1;
}

static int find(lua_State *L)
{
    Matcher m;
    prepare(&m, L, TEXT, PATTERN);
    size_t offset = start_offset(&m);
    bool plain = lua_toboolean(L, 4) || !has_specials(&m);
    Span found = plain ? search_plain(&m, offset) : search(&m, offset, take_anchor(&m), NULL);
    if (!found.end)
        return push_nil(L);
    lua_pushinteger(L, found.start - m.text + 1);
    lua_pushinteger(L, found.end - m.text);
    return 2 + (m.capture_count ? push_captures(&m, found) : 0);
}

static int match(lua_State *L)
{
    Matcher m;
    prepare(&m, L, TEXT, PATTERN);
    Span found = search(&m, start_offset(&m), take_anchor(&m), NULL);
    return found.end ? push_captures(&m, found) : push_nil(L);
}

/* Its upvalues: the text, the pattern, where to go on, and whether a match ended there. */
static int next_match(lua_State *L)
{
    Matcher m;
    prepare(&m, L, lua_upvalueindex(TEXT), lua_upvalueindex(PATTERN));
    size_t offset = (size_t)lua_tointeger(L, lua_upvalueindex(3));
    bool after_match = lua_toboolean(L, lua_upvalueindex(4));
    Span found = search(&m, offset, false, after_match ? m.text + offset : NULL);
    if (!found.end)
        return 0;
    lua_pushinteger(L, found.end - m.text);
    lua_replace(L, lua_upvalueindex(3));
    lua_pushboolean(L, true);
    lua_replace(L, lua_upvalueindex(4));
    return push_captures(&m, found);
}

static int gmatch(lua_State *L)
{
    Matcher m;
    prepare(&m, L, TEXT, PATTERN);
    size_t offset = start_offset(&m);
    lua_settop(L, PATTERN);
    lua_pushinteger(L, (lua_Integer)offset);
    lua_pushboolean(L, false);
    lua_pushcclosure(L, next_match, 4);
    return 1;
}

static void add_span(luaL_Buffer *out, const char *start, const char *end)
{
    luaL_addlstring(out, start, (size_t)(end - start));
}

static void add_template(const Matcher *m, luaL_Buffer *out, Span found)
{
    size_t length;
    const char *at = lua_tolstring(m->L, REPLACEMENT, &length), *end = at + length;
    sandbox_charge(m->L, length);
    for (; at < end; at++) {
        if (*at != '%' || *++at == '%') {
            luaL_addchar(out, *at);
        } else if (*at == '0') {
            add_span(out, found.start, found.end);
        } else if (*at >= '1' && *at <= '9') {
            push_capture(m, *at - '1', found);
            luaL_addvalue(out);
        } else {
            luaL_error(m->L, "invalid use of '%%' in replacement string");
        }
        sandbox_check_length(m->L, luaL_bufflen(out));
    }
}

/* What a function or a table gives for the match. */
static void add_answer(const Matcher *m, luaL_Buffer *out, Span found)
{
    lua_State *L = m->L;
    if (lua_isfunction(L, REPLACEMENT)) {
        lua_pushvalue(L, REPLACEMENT);
        lua_call(L, push_captures(m, found), 1);
    } else {
        push_capture(m, 0, found);
        lua_gettable(L, REPLACEMENT);
    }
    if (!lua_toboolean(L, -1)) {
        lua_pop(L, 1);
        push_span(L, found);
    } else if (!lua_isstring(L, -1)) {
        luaL_error(L, "invalid replacement value (a %s)", luaL_typename(L, -1));
    }
    luaL_addvalue(out);
    sandbox_check_length(L, luaL_bufflen(out));
}

static int gsub(lua_State *L)
{
    Matcher m;
    prepare(&m, L, TEXT, PATTERN);
    lua_Integer most = luaL_optinteger(L, 4, LUA_MAXINTEGER), count = 0;
    bool is_template = lua_isstring(L, REPLACEMENT), anchored = take_anchor(&m);
    luaL_argexpected(L,
                     is_template || lua_isfunction(L, REPLACEMENT) || lua_istable(L, REPLACEMENT),
                     REPLACEMENT, "string/function/table");
    luaL_Buffer out;
    luaL_buffinit(L, &out);
    const char *done = m.text;
    for (; count < most && !(anchored && count); count++) {
        Span found = search(&m, (size_t)(done - m.text), anchored, count ? done : NULL);
        if (!found.end)
            break;
        add_span(&out, done, found.start);
        (is_template ? add_template : add_answer)(&m, &out, found);
        done = found.end;
    }
    add_span(&out, done, m.text_end);
    luaL_pushresult(&out);
    lua_pushinteger(L, count);
    return 2;
}

void sandbox_open_patterns(lua_State *L)
{
    static const luaL_Reg functions[] = {
        {"find", find}, {"gmatch", gmatch}, {"gsub", gsub}, {"match", match}, {0}};
    luaL_setfuncs(L, functions, 0);
}

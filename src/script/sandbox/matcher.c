#include "script/sandbox/matcher.h"

#include "script/sandbox/private.h"

#include <ctype.h>
#include <string.h>

enum { DEPTH_MAX = 200 };

/* The part of a pattern that stands for one character: "x", ".", "%a" or "[...]". */
typedef struct {
    const char *start, *end;
} Single;

static bool in_class(unsigned char c, unsigned char name)
{
    static int (*const tests['z' + 1])(int) = {
        ['a'] = isalpha, ['c'] = iscntrl, ['d'] = isdigit, ['g'] = isgraph, ['l'] = islower,
        ['p'] = ispunct, ['s'] = isspace, ['u'] = isupper, ['w'] = isalnum, ['x'] = isxdigit};
    bool negated = name >= 'A' && name <= 'Z';
    int letter = negated ? name - 'A' + 'a' : name;
    if (letter == 'z')
        return (c == 0) != negated;
    if (letter > 'z' || !tests[letter])
        return c == name;
    return (tests[letter](c) != 0) != negated;
}

static bool in_set(unsigned char c, Single set)
{
    const unsigned char *at = (const unsigned char *)set.start + 1;
    const unsigned char *end = (const unsigned char *)set.end - 1;
    bool negated = *at == '^', found = false;
    for (at += negated; at < end && !found;) {
        if (*at == '%') {
            found = in_class(c, at[1]);
            at += 2;
        } else if (at + 2 < end && at[1] == '-') {
            found = c >= at[0] && c <= at[2];
            at += 3;
        } else {
            found = c == *at++;
        }
    }
    return found != negated;
}

static Single read_single(const Matcher *m, const char *start)
{
    const char *at = start + 1;
    if (*start == '%' && at++ == m->pattern_end)
        luaL_error(m->L, "malformed pattern (ends with '%%')");
    if (*start == '[') {
        const char *first = at + (*at == '^'); /* which may be "]" */
        for (at = first; at < m->pattern_end && (at == first || *at != ']');)
            at += *at == '%' ? 2 : 1;
        if (at++ >= m->pattern_end)
            luaL_error(m->L, "malformed pattern (missing ']')");
    }
    return (Single){start, at};
}

static bool accepts(const Matcher *m, Single single, const char *at)
{
    sandbox_charge(m->L, 1 + (size_t)(single.end - single.start) / 4);
    if (at == m->text_end)
        return false;
    switch (*single.start) {
    case '.':
        return true;
    case '%':
        return in_class((unsigned char)*at, (unsigned char)single.start[1]);
    case '[':
        return in_set((unsigned char)*at, single);
    default:
        return *at == *single.start;
    }
}

/* Each function below matches one item of the pattern at `at`, and returns the end or NULL. Those
 * that may have to take a choice back match the rest of the pattern too. */

static const char *matcher_rest(Matcher *m, const char *at, const char *rest);

static const char *matcher_repeated(Matcher *m, const char *at, Single single)
{
    const char *rest = single.end + 1, *found;
    if (*single.end == '-') {
        while (!(found = matcher_rest(m, at, rest)) && accepts(m, single, at))
            at++;
        return found;
    }
    size_t least = *single.end == '+', most = *single.end == '?' ? 1 : SIZE_MAX, count = 0;
    while (count < most && accepts(m, single, at + count))
        count++;
    for (count++; count-- > least;)
        if ((found = matcher_rest(m, at + count, rest)))
            return found;
    return NULL;
}

static const char *open_capture(Matcher *m, const char *at, const char *rest)
{
    if (m->capture_count == CAPTURES_MAX)
        luaL_error(m->L, "too many captures");
    bool position = *rest == ')';
    m->captures[m->capture_count++] = (Capture){at, position ? at : NULL, position};
    const char *found = matcher_rest(m, at, rest + position);
    m->capture_count -= !found;
    return found;
}

static const char *close_capture(Matcher *m, const char *at, const char *rest)
{
    for (int i = m->capture_count - 1; i >= 0; i--) {
        if (m->captures[i].end)
            continue;
        m->captures[i].end = at;
        const char *found = matcher_rest(m, at, rest);
        if (!found)
            m->captures[i].end = NULL;
        return found;
    }
    luaL_error(m->L, "invalid pattern capture");
    return NULL;
}

static const char *matcher_balanced(const Matcher *m, const char *at, const char **item)
{
    if (m->pattern_end - *item < 4)
        luaL_error(m->L, "malformed pattern (missing arguments to '%%b')");
    char open = (*item)[2], close = (*item)[3];
    *item += 4;
    if (at == m->text_end || *at++ != open)
        return NULL;
    for (int depth = 1; at < m->text_end; at++) {
        sandbox_charge(m->L, 1);
        depth += *at == close ? -1 : *at == open;
        if (depth == 0)
            return at + 1;
    }
    return NULL;
}

static const char *matcher_frontier(const Matcher *m, const char *at, const char **item)
{
    if ((*item)[2] != '[')
        luaL_error(m->L, "missing '[' after '%%f' in pattern");
    Single set = read_single(m, *item + 2);
    *item = set.end;
    sandbox_charge(m->L, (size_t)(set.end - set.start));
    unsigned char before = at == m->text ? 0 : (unsigned char)at[-1];
    return !in_set(before, set) && in_set((unsigned char)*at, set) ? at : NULL;
}

static const char *matcher_earlier(const Matcher *m, const char *at, const char **item)
{
    int number = (*item)[1] - '0';
    *item += 2;
    if (number < 1 || number > m->capture_count || !m->captures[number - 1].end) {
        luaL_error(m->L, "invalid capture index %%%d in pattern", number);
        return NULL;
    }
    const Capture *capture = &m->captures[number - 1];
    size_t length = (size_t)(capture->end - capture->start);
    sandbox_charge(m->L, 1 + length / BYTES_PER_STEP);
    if (capture->position || length > (size_t)(m->text_end - at))
        return NULL;
    return memcmp(at, capture->start, length) == 0 ? at + length : NULL;
}

static bool is_quantifier(char c)
{
    return c == '*' || c == '+' || c == '-' || c == '?';
}

static const char *matcher_items(Matcher *m, const char *at, const char *item)
{
    while (at && item < m->pattern_end) {
        if (*item == '(')
            return open_capture(m, at, item + 1);
        if (*item == ')')
            return close_capture(m, at, item + 1);
        if (*item == '$' && item + 1 == m->pattern_end)
            return at == m->text_end ? at : NULL;

        if (*item == '%' && item[1] == 'b') {
            at = matcher_balanced(m, at, &item);
        } else if (*item == '%' && item[1] == 'f') {
            at = matcher_frontier(m, at, &item);
        } else if (*item == '%' && item[1] >= '0' && item[1] <= '9') {
            at = matcher_earlier(m, at, &item);
        } else {
            Single single = read_single(m, item);
            bool repeated = is_quantifier(*single.end), accepted = accepts(m, single, at);
            if (repeated && accepted)
                return matcher_repeated(m, at, single);
            if (!accepted && (!repeated || *single.end == '+'))
                return NULL;
            at += accepted;
            item = single.end + repeated;
        }
    }
    return at;
}

static const char *matcher_rest(Matcher *m, const char *at, const char *rest)
{
    if (++m->depth > DEPTH_MAX)
        luaL_error(m->L, "pattern too complex");
    sandbox_charge(m->L, 1);
    at = matcher_items(m, at, rest);
    m->depth--;
    return at;
}

const char *sandbox_match(Matcher *matcher, const char *at)
{
    matcher->depth = matcher->capture_count = 0;
    return matcher_rest(matcher, at, matcher->pattern);
}

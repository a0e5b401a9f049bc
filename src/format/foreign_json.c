/* Each thing that Jansson refuses is overwritten, in a copy, with one of the same length. */
#include "format/foreign_json.h"

#include <math.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

enum { DEPTH_MAX = 256, ESCAPE_SIZE = 6 };

/* The code unit of a \uXXXX, or -1. */
static long escaped_unit(const char *at)
{
    char digits[5] = {0};
    if (at[0] != '\\' || at[1] != 'u')
        return -1;
    for (int i = 0; i < 4 && at[2 + i]; i++)
        digits[i] = at[2 + i];
    return strspn(digits, "0123456789abcdefABCDEF") == 4 ? strtol(digits, NULL, 16) : -1;
}

static bool is_high(long unit)
{
    return unit >= 0xD800 && unit < 0xDC00;
}

static bool is_low(long unit)
{
    return unit >= 0xDC00 && unit < 0xE000;
}

/* Both of these start at the value and return where it ends. */
static char *tame_string(char *at)
{
    for (at++; *at && *at != '"';) {
        long unit = escaped_unit(at);
        if (is_high(unit) && is_low(escaped_unit(at + ESCAPE_SIZE))) {
            at += 2 * ESCAPE_SIZE;
            continue;
        }
        if (unit == 0 || is_high(unit) || is_low(unit))
            memcpy(at, (char[]){'\\', 'u', 'F', 'F', 'F', 'D'}, ESCAPE_SIZE);
        at += at[0] == '\\' && at[1] ? 2 : 1;
    }
    return *at ? at + 1 : at;
}

static char *tame_number(char *at)
{
    static const char huge[] = {'1', 'e', '3', '0', '8'};
    size_t length = strspn(at, "0123456789.eE+-");
    char *end = NULL;
    if (isinf(strtod(at, &end)) && end == at + length && length >= sizeof huge) {
        memset(at, ' ', length);
        memcpy(at, huge, sizeof huge);
    }
    return at + length;
}

static void tame(char *at)
{
    for (long depth = 0; *at;) {
        char first = *at;
        char *end = first == '"'                   ? tame_string(at)
                    : first >= '0' && first <= '9' ? tame_number(at)
                                                   : at + 1;
        depth -= first == ']' || first == '}';
        if (depth >= DEPTH_MAX)
            memset(at, ' ', (size_t)(end - at));
        depth += first == '[' || first == '{';
        at = end;
    }
}

json_t *foreign_json(const char *text)
{
    char *copy = strdup(text);
    if (!copy)
        return NULL;
    tame(copy);
    json_t *json = json_loads(copy, JSON_DECODE_ANY | JSON_DECODE_INT_AS_REAL, NULL);
    free(copy);
    return json;
}

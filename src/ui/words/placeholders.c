#include "ui/words/placeholders.h"

#include <string.h>

#define DIGITS "0123456789"
#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"

/* So that no pattern can hold up a frame. */
enum { TRIALS_MAX = 400 };

/* ---- printf's */

enum { DIRECTIVE_SIZE = 12 };

/* How each argument is written: what follows "%" or "%2$". */
typedef struct {
    int count;
    char list[PLACEHOLDERS_MAX][DIRECTIVE_SIZE];
} Arguments;

static size_t directive_length(const char *text)
{
    size_t length = strspn(text, "-+#." DIGITS);
    length += strspn(text + length, "hlz");
    return text[length] && strchr("diuxXfgsc", text[length]) ? length + 1 : 0;
}

/* False unless printf defines it: all numbered or none, and no number skipped or used twice. */
static bool read_format(const char *format, Arguments *arguments)
{
    int seen = 0;
    int numbered = 0;
    *arguments = (Arguments){0};
    for (const char *at = format; (at = strchr(at, '%'));) {
        if (*++at == '%') {
            at++;
            continue;
        }
        int place = seen++;
        if (at[0] >= '1' && at[0] <= '9' && at[1] == '$') {
            place = at[0] - '1';
            numbered++;
            at += 2;
        }
        size_t length = directive_length(at);
        if (length == 0 || length >= DIRECTIVE_SIZE || place >= PLACEHOLDERS_MAX ||
            *arguments->list[place])
            return false;
        memcpy(arguments->list[place], at, length);
        arguments->count = place < arguments->count ? arguments->count : place + 1;
    }
    return seen == arguments->count && (numbered == 0 || numbered == seen);
}

bool formats_agree(const char *original, const char *translation, bool fewer)
{
    Arguments given, taken;
    if (!read_format(original, &given))
        return !strchr(translation, '%');
    if (!read_format(translation, &taken) || taken.count > given.count ||
        (taken.count < given.count && !fewer))
        return false;
    for (int i = 0; i < taken.count; i++)
        if (strcmp(taken.list[i], given.list[i]) != 0)
            return false;
    return true;
}

bool looks_like_format(const char *text)
{
    for (; (text = strchr(text, '%')); text++)
        if (strspn(text + 1, "." DIGITS LETTERS) > 0)
            return true;
    return false;
}

/* ---- Patterns */

size_t placeholder_length(const char *text)
{
    size_t name = text[0] == '{' ? strspn(text + 1, "_" DIGITS LETTERS) : 0;
    return name > 0 && text[name + 1] == '}' ? name + 2 : 0;
}

bool is_pattern(const char *text)
{
    bool open = false;
    bool fixed = false;
    while (*text) {
        size_t length = placeholder_length(text);
        *(length ? &open : &fixed) = true;
        text += length ? length : 1;
    }
    return open && fixed;
}

static bool has_placeholders_of(const char *text, const char *other)
{
    for (; *other; other++) {
        size_t length = placeholder_length(other);
        const char *at = text;
        while (length && at && strncmp(at, other, length) != 0)
            at = *at ? strchr(at + 1, '{') : NULL;
        if (!at)
            return false;
    }
    return true;
}

bool patterns_agree(const char *original, const char *translation)
{
    return has_placeholders_of(original, translation) && has_placeholders_of(translation, original);
}

/* Of a number as games write them: 3, -2, 1,200, 1:23.40. */
static size_t number_length(const char *text)
{
    size_t sign = *text == '-' || *text == '+';
    size_t length = sign + strspn(text + sign, DIGITS);
    if (length == sign)
        return 0;
    while (text[length] && strchr(",.:", text[length]) && strspn(text + length + 1, DIGITS) > 0)
        length += 1 + strspn(text + length + 1, DIGITS);
    return length;
}

/* A placeholder for text takes as little as lets the rest fit. */
static bool fit(const char *pattern, const char *text, Captures *captures, int count, int *trials)
{
    size_t length = 0;
    for (; (length = placeholder_length(pattern)) == 0; pattern++, text++) {
        if (*pattern != *text)
            return false;
        if (!*pattern) {
            captures->count = count;
            return true;
        }
    }
    bool number = strspn(pattern + 1, DIGITS) > 0;
    size_t most = number ? number_length(text) : strlen(text);
    if (most == 0 || count == PLACEHOLDERS_MAX)
        return false;
    for (size_t take = number ? most : 1; take <= most && ++*trials < TRIALS_MAX; take++) {
        if ((text[take] & 0xC0) != 0x80 &&
            fit(pattern + length, text + take, captures, count + 1, trials)) {
            captures->list[count].placeholder = pattern;
            captures->list[count].text = text;
            captures->list[count].length = take;
            return true;
        }
    }
    return false;
}

bool pattern_fits(const char *pattern, const char *text, Captures *captures)
{
    int trials = 0;
    if (!fit(pattern, text, captures, 0, &trials))
        return false;
    captures->fixed = strlen(text);
    for (int i = 0; i < captures->count; i++)
        captures->fixed -= captures->list[i].length;
    return true;
}

int captures_find(const Captures *captures, const char *text)
{
    size_t length = placeholder_length(text);
    for (int i = 0; length && i < captures->count; i++)
        if (strncmp(captures->list[i].placeholder, text, length) == 0)
            return i;
    return -1;
}

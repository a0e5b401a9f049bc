#include "format/fumen/link.h"

#include "core/text.h"
#include "format/fumen/digits.h"

#include <stdlib.h>

enum { WORD_MAX = 20 }; /* a longer run of digits is no word of prose */

int link_hex(const char *text, size_t count)
{
    char digits[5] = {0};
    for (size_t i = 0; i < count; i++)
        if (!text[i] || !strchr("0123456789abcdefABCDEF", digits[i] = text[i]))
            return -1;
    return (int)strtol(digits, NULL, 16);
}

/* Reads a character, which a link may spell as %2B, a link within a link as %252B, HTML as &#43;,
 * and Markdown or JSON as \+. */
static char take_character(const char **at)
{
    const char *text = *at;
    if (text[0] == '%') {
        const char *code = text + 1;
        while (link_hex(code, 2) == '%' && link_hex(code + 2, 2) > 0)
            code += 2;
        if (link_hex(code, 2) > 0) {
            *at = code + 2;
            return (char)link_hex(code, 2);
        }
    } else if (text[0] == '&' && text[1] == '#') {
        char *end = NULL;
        long code = text[2] == 'x' ? strtol(text + 3, &end, 16) : strtol(text + 2, &end, 10);
        if (*end == ';' && code > 0 && code < 128) {
            *at = end + 1;
            return (char)code;
        }
    } else if (text[0] == '\\' && text[1] && strchr("+/?@\r\n", text[1])) {
        *at += 2;
        return text[1];
    }
    *at += *text != '\0';
    return *text;
}

const char *link_find(const char *text, int *version)
{
    for (const char *at = text; (at = strpbrk(at, "vmdVMD")); at++) {
        if (strspn(at + 1, "0123456789") != 3)
            continue;
        const char *after = at + 4;
        if (take_character(&after) == '@') {
            *version = (int)strtol(at + 1, NULL, 10);
            return after;
        }
    }
    return NULL;
}

/* The length of white space, or of the unseen marks at which a web page may wrap a long word. */
static size_t blank_size(const char *at)
{
    uint32_t character = 0;
    int size = text_read(at, &character);
    bool unseen = size > 1 && (character == 0xAD || character == 0x200B || character == 0x2060);
    return unseen ? (size_t)size : text_space(at);
}

const char *link_skip(const char *at)
{
    for (bool margin = false;;) { /* where a quoted message has its ">" */
        const char *after = at;
        char next = take_character(&after);
        margin |= next == '\n';
        if (blank_size(at))
            at += blank_size(at);
        else if (next && (strchr("? \r\n", next) || (margin && next == '>')))
            at = after;
        else
            return at;
    }
}

int link_digit(const char **at)
{
    const char *after = *at;
    int digit = (int)strcspn(DIGITS, (char[]){take_character(&after), 0});
    if (digit == BASE)
        return -1;
    *at = after;
    return digit;
}

bool link_over(const char *at)
{
    char next = take_character(&at);
    return !next || next == '&' || next == '#';
}

bool link_may_end(const char *at)
{
    for (const char *after = at; take_character(&after) == '?';)
        at = after;
    if (link_digit(&at) >= 0)
        return false;
    const char *word = link_skip(at);
    if (word == at && *at)
        word += text_step(at);
    int length = 0;
    while (length <= WORD_MAX && link_digit(&word) >= 0) {
        length++;
        word += *word == '?';
    }
    return length <= WORD_MAX;
}

bool link_elided(const char *at)
{
    return strncmp(at, "...", 3) == 0 || strncmp(at, "…", strlen("…")) == 0;
}

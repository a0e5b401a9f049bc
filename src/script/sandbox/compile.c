/* Compiling a script, and saying in a user's words why it does not compile. */
#include "script/sandbox/private.h"

#include "core/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define COLOUR_CODE "a terminal's colour code (U+001B); delete it"

/* Some text takes Lua quadratic time to compile, so the limits are checked between its parts. */
static const char *read_part(lua_State *L, void *context, size_t *size)
{
    enum { PART_SIZE = 512 };
    const char **rest = context, *part = *rest;
    *size = strnlen(part, PART_SIZE);
    *rest += *size;
    sandbox_charge(L, *size);
    return part;
}

static const char *find_line(const char *text, int line)
{
    while (--line > 0 && strchr(text, '\n'))
        text = strchr(text, '\n') + 1;
    return text;
}

/* The end of the "[==[ ... ]==]" that starts here, or NULL if none does. */
static const char *skip_long_bracket(const char *at)
{
    size_t level = *at == '[' ? strspn(at + 1, "=") : 0;
    if (*at != '[' || at[level + 1] != '[')
        return NULL;
    for (at += level + 2; *at; at++)
        if (*at == ']' && strspn(at + 1, "=") == level && at[level + 1] == ']')
            return at + level + 2;
    return at;
}

static const char *skip_quoted(const char *at)
{
    char quote = *at++;
    while (*at && *at != quote)
        at += *at == '\\' && at[1] ? 2 : 1;
    return *at ? at + 1 : at;
}

/* Steps over a whole comment or string, or else over one byte. */
static const char *step(const char *at)
{
    bool comment = at[0] == '-' && at[1] == '-';
    const char *end = skip_long_bracket(comment ? at + 2 : at);
    if (end)
        return end;
    if (comment)
        return at + strcspn(at, "\n");
    return *at == '"' || *at == '\'' ? skip_quoted(at) : at + 1;
}

static bool is_curly_quote(uint32_t character)
{
    return character >= 0x2018 && character <= 0x201F;
}

static bool is_invisible(uint32_t character)
{
    return character < ' ' || character == 0x7F || (character >= 0x200B && character <= 0x200F) ||
           character == 0x2060 || character == 0xFEFF || character == 0xAD;
}

/* Explains a character that is not printable ASCII, which Lua allows only in strings and comments.
 */
static void explain_character(const char *at, char *out, size_t size)
{
    enum { FULL_WIDTH_SHIFT = 0xFEE0 };
    uint32_t c = 0;
    int length = text_read(at, &c);
    if (is_curly_quote(c))
        snprintf(out, size, "a curly quote (%.*s); type a straight one (\")", length, at);
    else if (c == 0x3000 || c == 0xA0)
        snprintf(out, size, "a %s space (U+%04X); type an ordinary one",
                 c == 0xA0 ? "non-breaking" : "full-width", c);
    else if (c == '\033')
        snprintf(out, size, COLOUR_CODE);
    else if (is_invisible(c))
        snprintf(out, size, "an invisible character (U+%04X); delete it", c);
    else if (text_space(at))
        snprintf(out, size, "an unusual space (U+%04X); type an ordinary one", c);
    else if (c >= '!' + FULL_WIDTH_SHIFT && c <= '~' + FULL_WIDTH_SHIFT)
        snprintf(out, size, "a full-width \"%.*s\"; type an ordinary \"%c\"", length, at,
                 (char)(c - FULL_WIDTH_SHIFT));
    else if (c == 0x3001)
        snprintf(out, size, "a full-width comma (%.*s); type an ordinary one", length, at);
    else if ((c >= 0x2010 && c <= 0x2015) || c == 0x2212)
        snprintf(out, size, "a dash (%.*s); type \"-\" for minus, or \"--\" for a comment", length,
                 at);
    else
        snprintf(out, size,
                 "\"%.*s\" (U+%04X) is allowed only in quotes or a comment; write such a key as "
                 "[\"%.*s\"]",
                 length, at, c, length, at);
}

/* What Lua stopped at, and the line that it is on. */
typedef struct {
    const char *why;
    const char *line, *line_end;
    const char *text;
} Stop;

/* The first of the line's code, outside strings and comments, that passes the test; or NULL. */
static const char *find_code(const Stop *stop, bool (*test)(const char *at, const char *wanted),
                             const char *wanted)
{
    for (const char *at = stop->text; at < stop->line_end; at = step(at))
        if (at >= stop->line && test(at, wanted))
            return at;
    return NULL;
}

static bool starts_with(const char *at, const char *wanted)
{
    return strncmp(at, wanted, strlen(wanted)) == 0;
}

static bool is_foreign(const char *at, const char *unused)
{
    (void)unused;
    return (unsigned char)*at >= 0x7F || (*at < ' ' && !strchr("\t\n\v\f\r", *at));
}

static const char *find_culprit(const Stop *stop)
{
    if (strstr(stop->why, "near '<\\"))
        return find_code(stop, is_foreign, NULL);
    if (!starts_with(stop->why, "unfinished string"))
        return NULL;
    for (const char *at = stop->line; at < stop->line_end; at++) {
        uint32_t character;
        if (text_read(at, &character) && is_curly_quote(character))
            return at;
    }
    return NULL;
}

/* Advice for the slips of those who come from other languages, or from none. */
static const char *advice_for(const Stop *stop)
{
    static const struct {
        const char *in_message, *in_code, *advice;
    } slips[] = {
        {"near '!'", "!=", "\"not equal\" is written ~="},
        {"near '!'", "!", "write \"not\" for !"},
        {"near '&'", "&&", "write \"and\" for &&"},
        {"near '|'", "||", "write \"or\" for ||"},
        {"near '+'", "+=", "Lua has no +=: write x = x + 1"},
        {"near '-'", "-=", "Lua has no -=: write x = x - 1"},
        {"near '+'", "++", "Lua has no ++: write x = x + 1"},
        {"near '//'", "", "a comment starts with --"},
        {"near '/'", "/*", "a comment starts with --"},
        {"near '#'", "", "a comment starts with --"},
        {"near ':'", "", "a key takes its value with =, as in width = 6"},
        {"'then' expected near '='", "", "compare with =="},
        {"malformed number", "#", "a colour needs quotes, as in \"#00f0f0\""},
        {"malformed number", "", "a unit or a turn needs quotes, as in \"500ms\" or [\"0R\"]"},
        {"near '['", "[", "a list is written in { }"},
        {"'}' expected near '='", "", "a key that is no plain name needs brackets, as in [\"0R\"]"},
        {") near '='", "", "a key that is no plain name needs brackets, as in [\"0R\"]"},
        {"near <eof>", "", NULL},
        {"'}' expected", "", "is a comma missing before it?"},
    };
    if (strstr(stop->why, "symbol near '{'") && stop->line[strspn(stop->line, " \t")] == '{')
        return "is \"return\" missing before it?";
    for (size_t i = 0; i < sizeof slips / sizeof *slips; i++)
        if (strstr(stop->why, slips[i].in_message) &&
            find_code(stop, starts_with, slips[i].in_code))
            return slips[i].advice;
    return NULL;
}

/* Lua's message is "file:line: why", with the file's name cut to fit. Returns the why, or NULL. */
static const char *split_message(const char *message, const char *file, int *line)
{
    size_t shown = strnlen(file, LUA_IDSIZE - 1);
    char *why;
    if (strlen(message) <= shown || message[shown] != ':')
        return NULL;
    *line = (int)strtol(message + shown + 1, &why, 10);
    return why + strspn(why, ": ");
}

static void explain(Fault *fault, const char *file, const char *label, const char *text,
                    const char *message)
{
    int line = 0;
    Stop stop = {.why = split_message(message, label, &line), .text = text};
    if (!stop.why) {
        fault_at(fault, file, 0, "%s", message);
        return;
    }
    stop.line = find_line(text, line);
    stop.line_end = stop.line + strcspn(stop.line, "\n");

    const char *culprit = find_culprit(&stop), *advice = advice_for(&stop);
    char why[256];
    if (culprit)
        explain_character(culprit, why, sizeof why);
    else
        text_copy(why, sizeof why, stop.why);
    if (advice && !culprit)
        fault_at(fault, file, line, "%s; %s", why, advice);
    else
        fault_at(fault, file, line, "%s", why);
}

void sandbox_compile(lua_State *L, const char *chunk_name, const char *text)
{
    Sandbox *sandbox = sandbox_of(L);
    const char *file = sandbox_file(L, chunk_name);
    if (starts_with(text, "#!"))
        text += strcspn(text, "\n");

    const char *rest = text;
    sandbox->compiling = *chunk_name == '@' ? file : NULL;
    int status = lua_load(L, read_part, (void *)&rest, chunk_name, "t");
    bool stopped = sandbox_stopped(sandbox, status);
    sandbox->compiling = NULL;
    if (stopped)
        sandbox_raise_verdict(L);
    if (status == LUA_OK)
        return;

    Fault fault;
    if (starts_with(text, LUA_SIGNATURE))
        fault_at(&fault, file, 0, "this is compiled Lua; only Lua text can be loaded");
    else if (*text == *LUA_SIGNATURE)
        fault_at(&fault, file, 1, COLOUR_CODE);
    else if (status != LUA_ERRSYNTAX) /* the parser ran out of stack */
        fault_at(&fault, file, 0, "brackets or blocks are nested past the limit of about 190");
    else
        explain(&fault, file, chunk_name + 1, text, lua_tostring(L, -1));
    sandbox_raise(L, &fault);
}

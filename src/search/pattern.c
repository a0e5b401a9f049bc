#include "search/pattern.h"

#include "core/text.h"

#include <stdlib.h>
#include <string.h>

enum { QUOTED_MAX = 60 };

typedef struct {
    const Rules *rules;
    const char *text, *at;
    Fault *fault;
} Reader;

/* Puts the place before the fault's message, and returns false. */
static bool blame(const Reader *reader, const char *at)
{
    int column = 1;
    for (const char *before = reader->text; before < at; before += text_step(before))
        column++;
    char quoted[QUOTED_MAX];
    text_copy(quoted, sizeof quoted, reader->text);
    return fault_set(reader->fault, "the pattern \"%s%s\", at character %d: %s", quoted,
                     strlen(quoted) < strlen(reader->text) ? "..." : "", column,
                     reader->fault->message);
}

static bool refuse(const Reader *reader, const char *at, const char *problem)
{
    fault_set(reader->fault, "%s", problem);
    return blame(reader, at);
}

/* Takes any white space, and then this character if it is next. */
static bool take(Reader *reader, char character)
{
    while (text_space(reader->at))
        reader->at += text_space(reader->at);
    bool there = *reader->at == character;
    reader->at += there && character;
    return there;
}

static bool no_piece(const Reader *reader)
{
    char letters[KINDS_MAX * 5] = "", *end = letters;
    for (int kind = 0; kind < reader->rules->kind_count; kind++)
        end = stpcpy(stpcpy(end, kind ? " " : ""), reader->rules->kinds[kind].letter);
    const char *at = reader->at;
    if (!*at || *at == ',')
        fault_set(reader->fault, "expected a piece, * or [");
    else if (*at == '!' || (strchr("pP", *at) && at[1] >= '0' && at[1] <= '9'))
        fault_set(reader->fault, "a count goes just after * or ], as in *p4 or [SZ]!");
    else
        fault_set(reader->fault, "\"%.*s\" is not a piece of these rules; they have %s",
                  (int)text_step(at), at, letters);
    return blame(reader, at);
}

/* The longest name or letter that comes next. A small letter may stand for its capital. */
static bool read_kind(Reader *reader, int *kind)
{
    char capital = (char)(*reader->at - 'a' + 'A');
    size_t length = strnlen(reader->at, NAME_SIZE);
    while (length > 0 && (*kind = rules_find(reader->rules, reader->at, length)) < 0)
        length--;
    if (length == 0 && capital >= 'A' && capital <= 'Z')
        length = (*kind = rules_find(reader->rules, &capital, 1)) >= 0;
    reader->at += length;
    return length > 0 || no_piece(reader);
}

/* What follows "[". */
static bool read_members(Reader *reader, bool members[KINDS_MAX])
{
    const char *opening = reader->at - 1;
    bool others = take(reader, '^');
    while (!take(reader, ']')) {
        if (take(reader, ','))
            continue;
        const char *start = reader->at;
        int kind = 0;
        if (!*start || *start == '[' || *start == '*')
            return refuse(reader, opening, "this [ has no ]");
        if (!read_kind(reader, &kind))
            return false;
        if (members[kind])
            return refuse(reader, start, "this piece is in the set already");
        members[kind] = true;
    }
    for (int kind = 0; others && kind < reader->rules->kind_count; kind++)
        members[kind] = !members[kind] && !reader->rules->kinds[kind].spare;
    return true;
}

/* What may follow a set of this size. */
static bool read_count(Reader *reader, int size, int *count)
{
    if (take(reader, '!')) {
        *count = size;
        return true;
    }
    const char *start = reader->at;
    if (*start != 'p')
        return true;
    size_t digits = strspn(start + 1, "0123456789");
    long number = digits ? strtol(start + 1, NULL, 10) : 0;
    if (number < 1 || number > size) {
        fault_set(reader->fault, "p takes a number from 1 to %d, the size of its set", size);
        return blame(reader, start);
    }
    reader->at += 1 + digits;
    *count = (int)number;
    return true;
}

static bool read_part(Reader *reader, Pattern *pattern)
{
    bool members[KINDS_MAX] = {0};
    bool any = take(reader, '*');
    const char *start = reader->at - any;
    bool listed = !any && take(reader, '[');
    int one = -1;
    if (listed ? !read_members(reader, members) : !any && !read_kind(reader, &one))
        return false;

    Draw draw = {0};
    for (int kind = 0; kind < reader->rules->kind_count; kind++)
        if (members[kind] || kind == one || (any && !reader->rules->kinds[kind].spare))
            draw.kinds[draw.size++] = (uint8_t)kind;
    int count = 1;
    if (draw.size == 0)
        return refuse(reader, start, "this set has no piece in it");
    if (one < 0 && !read_count(reader, draw.size, &count))
        return false;
    if (pattern->length + count > PATTERN_MAX) {
        fault_set(reader->fault, "a queue can have at most %d pieces", PATTERN_MAX);
        return blame(reader, start);
    }
    for (; draw.taken < count; draw.taken++)
        pattern->draws[pattern->length++] = draw;
    return true;
}

bool pattern_parse(Pattern *pattern, const Rules *rules, const char *text, Fault *fault)
{
    Reader reader = {rules, text, text, fault};
    pattern->length = 0;
    do {
        if (!read_part(&reader, pattern))
            return false;
    } while (take(&reader, ',') || !take(&reader, '\0'));
    return true;
}

double pattern_count(const Pattern *pattern, int length)
{
    double count = 1;
    for (const Draw *draw = pattern->draws; draw < pattern->draws + length; draw++)
        count *= draw->size - draw->taken;
    return count;
}

/* The number has a digit for each place, which picks one of the pieces that are left. */
void pattern_queue(const Pattern *pattern, int length, uint32_t number, uint8_t *queue)
{
    for (int i = length - 1; i >= 0; i--) {
        const Draw *draw = &pattern->draws[i];
        uint32_t left = (uint32_t)(draw->size - draw->taken);
        queue[i] = (uint8_t)(number % left);
        number /= left;
        for (int later = i + 1; later < length && pattern->draws[later].taken > 0; later++)
            queue[later] = (uint8_t)(queue[later] + (queue[later] >= queue[i]));
    }
    for (int i = 0; i < length; i++)
        queue[i] = pattern->draws[i].kinds[queue[i]];
}

#include "core/text.h"
#include "format/fumen/digits.h"
#include "format/fumen/quiz.h"

#include <stdlib.h>

enum { REPLACEMENT = 0xFFFD, OLD_HEIGHT = 21 };

typedef struct {
    const char *at;
    int height, cells; /* of this version's field */
    int repeats;       /* pages to come that store no field */
    Fault *fault;
} Reader;

/* The number that `count` hexadecimal digits spell, or -1. */
static int read_hex(const char *text, size_t count)
{
    char digits[5] = {0};
    for (size_t i = 0; i < count; i++)
        if (!text[i] || !strchr("0123456789abcdefABCDEF", digits[i] = text[i]))
            return -1;
    return (int)strtol(digits, NULL, 16);
}

/* A link may spell any character as %XX. Returns the character, and its length there. */
static char link_character(const char *text, size_t *length)
{
    int escaped = *text == '%' ? read_hex(text + 1, 2) : -1;
    *length = escaped > 0 ? 3 : 1;
    return (char)(escaped > 0 ? escaped : *text);
}

/* Finds "v115@" or its like, and returns what follows it or NULL. */
static const char *find_marker(const char *text, int *version)
{
    for (const char *at = text; (at = strpbrk(at, "vmdVMD")); at++) {
        size_t length = 0;
        if (strspn(at + 1, "0123456789") == 3 && link_character(at + 4, &length) == '@') {
            *version = (int)strtol(at + 1, NULL, 10);
            return at + 4 + length;
        }
    }
    return NULL;
}

bool fumen_marked(const char *text)
{
    int version = 0;
    return find_marker(text, &version);
}

/* Passes over the breaks in a string, and tells whether more of it follows. */
static bool more(Reader *reader)
{
    for (;;) {
        size_t length = 0;
        char next = link_character(reader->at, &length);
        if (text_space(reader->at))
            reader->at += text_space(reader->at);
        else if (next && strchr("? \r\n", next))
            reader->at += length;
        else
            return next && next != '&' && next != '#';
    }
}

/* `part` is what a fault calls the number. */
static bool read_number(Reader *reader, int digits, const char *part, int *number)
{
    *number = 0;
    for (int i = 0; i < digits; i++) {
        if (!more(reader))
            return fault_set(reader->fault, "the string is cut short in the %s", part);
        size_t length = 0;
        int digit = (int)strcspn(DIGITS, (char[]){link_character(reader->at, &length), 0});
        if (digit == BASE) {
            uint32_t character = 0;
            int bytes = text_read(reader->at, &character);
            return fault_set(reader->fault, "\"%.*s\" is not a character that fumen uses",
                             bytes > 1 ? bytes : (int)length, reader->at);
        }
        reader->at += length;
        *number |= digit << 6 * i;
    }
    return true;
}

static bool read_field(Reader *reader, Field *field)
{
    if (reader->repeats > 0) {
        reader->repeats--;
        return true;
    }
    for (int index = 0; index < reader->cells;) {
        int run = 0;
        if (!read_number(reader, 2, "field", &run))
            return false;
        int difference = run / reader->cells - UNCHANGED;
        int length = run % reader->cells + 1;
        if (index + length > reader->cells)
            return fault_set(reader->fault, "a run of cells passes the end of the field");
        if (length == reader->cells && difference == 0)
            return read_number(reader, 1, "field", &reader->repeats);
        for (; length > 0; length--) {
            char *cell = field_cell(field, reader->height, index++);
            int code = code_of(*cell) + difference;
            if (code < 0 || code > code_of('X'))
                return fault_set(reader->fault, "a cell has the colour %d, outside 0 to 8", code);
            *cell = CODES[code];
        }
    }
    return true;
}

/* Reads one UTF-16 code unit, as JavaScript's escape() writes them. */
static uint32_t unescape_unit(const char **text)
{
    const char *at = *text;
    int wide = at[0] == '%' && at[1] == 'u' ? read_hex(at + 2, 4) : -1;
    int narrow = at[0] == '%' ? read_hex(at + 1, 2) : -1;
    *text += wide >= 0 ? 6 : narrow >= 0 ? 3 : 1;
    return (uint32_t)(wide >= 0 ? wide : narrow >= 0 ? narrow : *at);
}

/* No character is longer in UTF-8 than it was escaped. */
static void unescape(const char *text, char *out)
{
    while (*text) {
        uint32_t character = unescape_unit(&text);
        const char *after = text;
        uint32_t second = *after ? unescape_unit(&after) : 0;
        if (character >> 10 == 0x36 && second >> 10 == 0x37) {
            character = 0x10000 + ((character & 0x3FF) << 10 | (second & 0x3FF));
            text = after;
        } else if (character == 0 || character >> 11 == 0x1B) {
            character = REPLACEMENT;
        }
        out += text_write(out, character);
    }
    *out = '\0';
}

static bool read_comment(Reader *reader, FumenPage *page)
{
    char escaped[FUMEN_COMMENT_MAX + 1] = "";
    int length = 0;
    if (!read_number(reader, 2, "comment", &length))
        return false;
    for (int i = 0, group = 0; i < length; i++, group /= COMMENT_BASE) {
        if (i % COMMENT_GROUP == 0 && !read_number(reader, 5, "comment", &group))
            return false;
        escaped[i] = (char)(' ' + group % COMMENT_BASE);
    }
    unescape(escaped, page->comment);
    Quiz quiz;
    page->quiz = quiz_parse(&quiz, page->comment);
    return true;
}

static int take(int *number, int size)
{
    int part = *number % size;
    *number /= size;
    return part;
}

static bool read_page(Reader *reader, FumenPage *page)
{
    int action = 0;
    if (!read_field(reader, &page->field) || !read_number(reader, 3, "action", &action))
        return false;
    int code = take(&action, code_of('X'));
    int orientation = stored_orientation(take(&action, ORIENTATIONS));
    int index = take(&action, reader->cells);
    if (code) {
        page->piece = (Tetromino){.letter = CODES[code], .orientation = orientation};
        Point offset = centre_offset(page->piece);
        page->piece.x = index % FUMEN_WIDTH + offset.x;
        page->piece.y = reader->height - 1 - index / FUMEN_WIDTH + offset.y;
    }
    page->rise = action & BIT_RISE;
    page->mirror = action & BIT_MIRROR;
    page->colorize = action & BIT_COLORIZE;
    page->lock = !(action & BIT_NO_LOCK);
    return !(action & BIT_COMMENT) || read_comment(reader, page);
}

bool fumen_decode(Fumen *fumen, const char *text, Fault *fault)
{
    *fumen = (Fumen){0};
    if (strnlen(text, FUMEN_TEXT_MAX + 1) > FUMEN_TEXT_MAX)
        return fault_set(fault, "fumen: it is longer than the limit of %d bytes", FUMEN_TEXT_MAX);
    int version = 0;
    Reader reader = {.at = find_marker(text, &version), .fault = fault};
    if (!reader.at)
        return fault_set(fault, "this is not a fumen: it has no version marker such as v115@");
    if (version != 115 && version != 110)
        return fault_set(fault, "fumen: version %03d is unknown; 115 and 110 can be read", version);
    reader.height = version == 110 ? OLD_HEIGHT : FUMEN_HEIGHT;
    reader.cells = (reader.height + 1) * FUMEN_WIDTH;

    while (more(&reader)) {
        char comment[FUMEN_COMMENT_MAX + 1];
        FumenPage page = fumen_next_page(fumen, comment);
        if (!read_page(&reader, &page) || !fumen_add(fumen, &page, fault))
            return fault_set(fault, "fumen, page %d: %s", fumen->count + 1, fault->message);
    }
    return fumen->count > 0 || fault_set(fault, "fumen: there are no pages after the marker");
}

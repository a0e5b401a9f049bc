#include "core/text.h"
#include "format/fumen/digits.h"
#include "format/fumen/link.h"
#include "format/fumen/quiz.h"

enum { REPLACEMENT = 0xFFFD, OLD_HEIGHT = 21 };

typedef struct {
    const char *at;
    int height, cells; /* of this version's field */
    int repeats;       /* pages to come that store no field */
    Fault *fault;
} Reader;

bool fumen_marked(const char *text)
{
    int version = 0;
    return link_find(text, &version);
}

static bool cut_short(const Reader *reader, const char *part)
{
    const char *at = reader->at;
    fault_set(reader->fault, "the string is cut short in the %s", part);
    if (link_over(at))
        return false;
    int size = *at == '%' && link_hex(at + 1, 2) > 0 ? 3 : (int)text_step(at);
    return fault_set(reader->fault, "%s: \"%.*s\" is not a character that fumen uses",
                     reader->fault->message, size, at);
}

/* `part` is what a fault calls the number. */
static bool read_number(Reader *reader, int digits, const char *part, int *number)
{
    *number = 0;
    for (int i = 0; i < digits; i++) {
        reader->at = link_skip(reader->at);
        int digit = link_digit(&reader->at);
        if (digit < 0)
            return cut_short(reader, part);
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
    int wide = at[0] == '%' && at[1] == 'u' ? link_hex(at + 2, 4) : -1;
    int narrow = at[0] == '%' ? link_hex(at + 1, 2) : -1;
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

/* Words are made of the same characters as pages, and a string may be wrapped anywhere. So it goes
 * on for as long as it makes pages; what then fails is prose, if it could be. */
static bool read_pages(Reader *reader, Fumen *fumen)
{
    Fault *fault = reader->fault;
    while (!link_over(link_skip(reader->at))) {
        const char *start = reader->at;
        bool whole = fumen->count > 0 && reader->repeats == 0;
        char comment[FUMEN_COMMENT_MAX + 1];
        FumenPage page = fumen_next_page(fumen, comment);
        bool read = read_page(reader, &page);
        if (!read && whole && link_may_end(start)) {
            reader->at = start;
            break;
        }
        if (!read || !fumen_add(fumen, &page, fault))
            return fault_set(fault, "fumen, page %d: %s", fumen->count + 1, fault->message);
    }
    return fumen->count > 0 || fault_set(fault, "fumen: there are no pages after the marker");
}

static bool read_string(Reader *reader, int version, Fumen *fumen)
{
    if (version != 115 && version != 110)
        return fault_set(reader->fault, "fumen: version %03d is unknown; 115 and 110 can be read",
                         version);
    reader->height = version == 110 ? OLD_HEIGHT : FUMEN_HEIGHT;
    reader->cells = (reader->height + 1) * FUMEN_WIDTH;
    return read_pages(reader, fumen);
}

/* A marker may be a link's shortened label, or part of an address such as david123@example.org, so
 * the first that leads to a whole string counts. The fault is that of the first. */
bool fumen_decode(Fumen *fumen, const char *text, Fault *fault)
{
    *fumen = (Fumen){0};
    if (strnlen(text, FUMEN_TEXT_MAX + 1) > FUMEN_TEXT_MAX)
        return fault_set(fault, "fumen: it is longer than the limit of %d bytes", FUMEN_TEXT_MAX);
    fault_set(fault, "this is not a fumen: it has no version marker such as v115@");
    Fault later;
    for (int version = 0; (text = link_find(text, &version)); fault = &later) {
        Reader reader = {.at = text, .fault = fault};
        Fumen found = {0};
        if (!read_string(&reader, version, &found)) {
            fumen_clear(&found);
            continue;
        }
        fumen_clear(fumen);
        *fumen = found;
        if (!link_elided(reader.at))
            break;
    }
    return fumen->count > 0;
}

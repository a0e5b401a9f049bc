/* Where the format leaves a choice, this makes the one that tetris-fumen does. */
#include "core/text.h"
#include "format/fumen/digits.h"

#include <stdio.h>
#include <stdlib.h>

#define MARKER "v115@"

enum {
    LINE_LENGTH = 48, /* with the "?" that ends it */
    PAGE_TEXT_MAX = 2 * (2 * FIELD_CELLS + 2 * FUMEN_COMMENT_MAX),
};

typedef struct {
    char *text; /* has room for all the pages, or for one past the limit */
    size_t length;
    size_t repeats_at; /* the digit that counts the pages with no field, or 0 if none is open */
    int repeats;
} Writer;

static void write_number(Writer *writer, int digits, int number)
{
    for (; digits > 0; digits--, number /= BASE) {
        if (writer->length % LINE_LENGTH == LINE_LENGTH - 1)
            writer->text[writer->length++] = '?';
        writer->text[writer->length++] = DIGITS[number % BASE];
    }
}

static void write_run(Writer *writer, int difference, int length)
{
    write_number(writer, 2, (difference + UNCHANGED) * FIELD_CELLS + length - 1);
}

static void write_unchanged(Writer *writer)
{
    if (writer->repeats_at && writer->repeats < BASE - 1) {
        writer->text[writer->repeats_at] = DIGITS[++writer->repeats];
        return;
    }
    write_run(writer, 0, FIELD_CELLS);
    write_number(writer, 1, writer->repeats = 0);
    writer->repeats_at = writer->length - 1;
}

static void write_changes(Writer *writer, Field field, Field base)
{
    int last = 0;
    int length = 0;
    for (int index = 0; index < FIELD_CELLS; index++, length++) {
        int difference = code_of(*field_cell(&field, FUMEN_HEIGHT, index)) -
                         code_of(*field_cell(&base, FUMEN_HEIGHT, index));
        if (index > 0 && difference != last) {
            write_run(writer, last, length);
            length = 0;
        }
        last = difference;
    }
    write_run(writer, last, length);
    writer->repeats_at = 0;
}

static void write_action(Writer *writer, Tetromino piece, int flags)
{
    int index = 0;
    int orientation = 0;
    if (piece.letter) {
        Point offset = centre_offset(piece);
        index = (FUMEN_HEIGHT - 1 - (piece.y - offset.y)) * FUMEN_WIDTH + piece.x - offset.x;
        orientation = stored_orientation(piece.orientation);
    }
    int place = (flags * FIELD_CELLS + index) * ORIENTATIONS + orientation;
    write_number(writer, 3, place * code_of('X') + code_of(piece.letter));
}

/* As JavaScript's escape() does. Writes at most two escapes. */
static int escape(uint32_t character, char *out)
{
    if (character < 0x80 && strchr(DIGITS "@*_-.", (int)character))
        return sprintf(out, "%c", (int)character);
    if (character < 0x10000)
        return sprintf(out, character < 0x100 ? "%%%02X" : "%%u%04X", character);
    character -= 0x10000;
    return sprintf(out, "%%u%04X%%u%04X", 0xD800 | character >> 10, 0xDC00 | (character & 0x3FF));
}

static bool write_comment(Writer *writer, const char *comment, Fault *fault)
{
    char escaped[FUMEN_COMMENT_MAX + sizeof "%uD800%uDC00"];
    int length = 0;
    for (int bytes; *comment && length <= FUMEN_COMMENT_MAX; comment += bytes ? bytes : 1) {
        uint32_t character = '?';
        bytes = text_read(comment, &character);
        length += escape(character, escaped + length);
    }
    if (length > FUMEN_COMMENT_MAX)
        return fault_set(fault, "the comment, once escaped, passes the limit of %d characters",
                         FUMEN_COMMENT_MAX);
    write_number(writer, 2, length);
    for (int start = 0; start < length; start += COMMENT_GROUP) {
        int group = 0;
        for (int i = start + COMMENT_GROUP - 1; i >= start; i--)
            group = group * COMMENT_BASE + (i < length ? escaped[i] - ' ' : 0);
        write_number(writer, 5, group);
    }
    return true;
}

static bool write_page(Writer *writer, const Fumen *fumen, int index, Fault *fault)
{
    const FumenPage *page = &fumen->pages[index];
    char inherited[FUMEN_COMMENT_MAX + 1];
    FumenPage base = fumen_next_page(&(Fumen){.pages = fumen->pages, .count = index}, inherited);
    if (memcmp(&page->field, &base.field, sizeof(Field)) == 0)
        write_unchanged(writer);
    else
        write_changes(writer, page->field, base.field);

    bool comment = strcmp(page->comment, inherited) != 0;
    write_action(writer, page->piece,
                 page->rise * BIT_RISE | page->mirror * BIT_MIRROR |
                     (page->colorize && index == 0) * BIT_COLORIZE | comment * BIT_COMMENT |
                     !page->lock * BIT_NO_LOCK);
    if (comment && !write_comment(writer, page->comment, fault))
        return false;
    return writer->length < FUMEN_TEXT_MAX ||
           fault_set(fault, "the string passes the limit of %d bytes", FUMEN_TEXT_MAX);
}

char *fumen_encode(const Fumen *fumen, Fault *fault)
{
    size_t room = (size_t)fumen->count * PAGE_TEXT_MAX;
    room = (room < FUMEN_TEXT_MAX ? room : FUMEN_TEXT_MAX) + PAGE_TEXT_MAX;
    Writer writer = {.text = malloc(room), .length = strlen(MARKER)};
    if (!writer.text) {
        fault_set(fault, "out of memory");
        return NULL;
    }
    memcpy(writer.text, MARKER, sizeof MARKER);
    for (int index = 0; index < fumen->count; index++) {
        if (!write_page(&writer, fumen, index, fault)) {
            fault_set(fault, "fumen, page %d: %s", index + 1, fault->message);
            free(writer.text);
            return NULL;
        }
    }
    writer.text[writer.length] = '\0';
    return writer.text;
}

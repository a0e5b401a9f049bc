#include "core/text.h"

#include <stdlib.h>
#include <string.h>

enum { BYTE_ORDER_MARK = 0xFEFF, REPLACEMENT = 0xFFFD };

static bool is_surrogate(uint32_t character)
{
    return character >= 0xD800 && character <= 0xDFFF;
}

int text_read(const char *text, uint32_t *character)
{
    static const uint32_t least[] = {0, 1, 0x80, 0x800, 0x10000};
    const uint8_t *bytes = (const uint8_t *)text;
    uint32_t value = bytes[0];
    int length = value < 0x80 ? 1 : value < 0xC0 ? 0 : value < 0xE0 ? 2 : value < 0xF0 ? 3 : 4;
    if (length == 0 || value > 0xF4)
        return 0;
    if (length > 1)
        value &= 0x7FU >> length;
    for (int i = 1; i < length; i++) {
        if ((bytes[i] & 0xC0) != 0x80)
            return 0;
        value = value << 6 | (bytes[i] & 0x3FU);
    }
    if (value < least[length] || value > 0x10FFFF || is_surrogate(value))
        return 0;
    *character = value;
    return length;
}

size_t text_step(const char *text)
{
    uint32_t character = 0;
    int length = text_read(text, &character);
    return length ? (size_t)length : 1;
}

int text_write(char out[static 4], uint32_t character)
{
    static const uint32_t lead[] = {0, 0, 0xC0, 0xE0, 0xF0};
    int length = character < 0x80 ? 1 : character < 0x800 ? 2 : character < 0x10000 ? 3 : 4;
    for (int i = length - 1; i > 0; i--, character >>= 6)
        out[i] = (char)(0x80 | (character & 0x3F));
    out[0] = (char)(lead[length] | character);
    return length;
}

typedef enum { UTF8, UTF16_LITTLE, UTF16_BIG } Encoding;

/* Without a byte order mark, UTF-16 shows by the zero halves of its first two characters. */
static Encoding guess_encoding(const uint8_t *bytes, size_t size)
{
    if (size < 2 || size % 2)
        return UTF8;
    if (bytes[0] == 0xFF && bytes[1] == 0xFE)
        return UTF16_LITTLE;
    if (bytes[0] == 0xFE && bytes[1] == 0xFF)
        return UTF16_BIG;
    if (size >= 4 && bytes[0] && !bytes[1] && bytes[2] && !bytes[3])
        return UTF16_LITTLE;
    if (size >= 4 && !bytes[0] && bytes[1] && !bytes[2] && bytes[3])
        return UTF16_BIG;
    return UTF8;
}

static uint32_t utf16_unit(const uint8_t *bytes, Encoding encoding)
{
    int high = encoding == UTF16_LITTLE;
    return (uint32_t)bytes[high] << 8 | bytes[!high];
}

/* Reads one character of the `size` bytes left, and returns how many it took. */
static size_t decode_one(const uint8_t *bytes, size_t size, Encoding encoding, uint32_t *character)
{
    if (encoding == UTF8) {
        char window[5] = {0};
        memcpy(window, bytes, size < 4 ? size : 4);
        *character = bytes[0];
        int length = text_read(window, character);
        return length ? (size_t)length : 1;
    }
    uint32_t first = utf16_unit(bytes, encoding);
    uint32_t second = size >= 4 ? utf16_unit(bytes + 2, encoding) : 0;
    if (first >> 10 == 0x36 && second >> 10 == 0x37) {
        *character = 0x10000 + ((first & 0x3FF) << 10 | (second & 0x3FF));
        return 4;
    }
    *character = is_surrogate(first) ? REPLACEMENT : first;
    return 2;
}

char *text_decode(const char *name, const void *bytes, size_t size, Fault *fault)
{
    char *text = malloc(2 * size + 4);
    if (!text) {
        fault_at(fault, name, 0, "out of memory");
        return NULL;
    }
    Encoding encoding = guess_encoding(bytes, size);
    uint32_t character = 0;
    size_t length = 0;
    for (size_t at = 0; at < size;) {
        uint32_t last = character;
        at += decode_one((const uint8_t *)bytes + at, size - at, encoding, &character);
        if (character == 0) {
            free(text);
            fault_at(fault, name, 0, "this is binary data, not text");
            return NULL;
        }
        if ((character == BYTE_ORDER_MARK && length == 0) || (character == '\n' && last == '\r'))
            continue;
        length += (size_t)text_write(text + length, character == '\r' ? '\n' : character);
    }
    text[length] = '\0';
    return text;
}

/* Controls, the marks that reorder a line, and what XML cannot hold. */
static bool is_harmful(uint32_t c)
{
    return (c < 0x20 && c != '\n') || (c >= 0x7F && c < 0xA0) || (c >= 0x2028 && c <= 0x202E) ||
           (c >= 0x2066 && c <= 0x2069) || c == 0xFFFE || c == 0xFFFF;
}

/* `out` may be `text`: nothing grows. */
static void clean_into(char *out, size_t size, const char *text, char newline)
{
    size_t used = 0;
    while (*text) {
        uint32_t character = 0;
        size_t length = (size_t)text_read(text, &character);
        bool keep = !is_harmful(character) && character != '\n';
        if (used + (keep ? length : 1) >= size)
            break;
        if (keep) {
            memmove(out + used, text, length);
            used += length;
        } else {
            out[used++] = (char)(character == '\n' ? newline : character == '\t' ? ' ' : '?');
        }
        text += length ? length : 1;
    }
    out[used] = '\0';
}

void text_clean(char *text)
{
    clean_into(text, SIZE_MAX, text, '\n');
}

void text_copy(char *out, size_t size, const char *text)
{
    clean_into(out, size, text, ' ');
}

size_t text_space(const char *text)
{
    uint32_t c = 0;
    int length = text_read(text, &c);
    bool space = c == ' ' || (c >= '\t' && c <= '\r') || c == 0xA0 || c == 0x3000 || c == 0x202F ||
                 (c >= 0x2000 && c <= 0x200B) || c == BYTE_ORDER_MARK;
    return space ? (size_t)length : 0;
}

static size_t smaller(size_t a, size_t b)
{
    return a < b ? a : b;
}

static bool alike(char a, char b)
{
    return a == b || ((a ^ b) == 'a' - 'A' && (a | b) >= 'a' && (a | b) <= 'z');
}

size_t text_distance(const char *a, const char *b)
{
    enum { LONGEST = 64 };
    size_t rows = strlen(a), columns = strlen(b), cost[LONGEST + 1][LONGEST + 1];
    if (rows > LONGEST || columns > LONGEST)
        return rows + columns;
    for (size_t i = 0; i <= rows; i++) {
        for (size_t j = 0; j <= columns; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            cost[i][j] = smaller(cost[i - 1][j - 1] + !alike(a[i - 1], b[j - 1]),
                                 smaller(cost[i - 1][j], cost[i][j - 1]) + 1);
            if (i > 1 && j > 1 && alike(a[i - 1], b[j - 2]) && alike(a[i - 2], b[j - 1]))
                cost[i][j] = smaller(cost[i][j], cost[i - 2][j - 2] + 1);
        }
    }
    return cost[rows][columns];
}

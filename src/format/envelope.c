#include "format/envelope.h"

#include "core/text.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define ZLIB_CONST
#include <zlib.h>

#define MARK "mino"
#define SMALLER "Share it without its replay or largest files, or send those as files."

static const char alphabet[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";

/* ---- Sealing */

static void write_digits(char *out, const Bytef *bytes, size_t size)
{
    for (size_t bit = 0; bit < 8 * size; bit += 6) {
        size_t at = bit / 8;
        unsigned pair = (unsigned)bytes[at] << 8 | (at + 1 < size ? bytes[at + 1] : 0U);
        *out++ = alphabet[pair >> (10 - bit % 8) & 63];
    }
    *out = '\0';
}

static bool check_site(const char *site, size_t length, Fault *fault)
{
    for (size_t i = 0; i < length; i++)
        if ((unsigned char)site[i] <= ' ' || site[i] == '\x7F')
            return fault_set(fault, "the site \"%s\" has a space in it; write that as %%20", site);
    return true;
}

char *envelope_seal(const char *site, const char *contents, Fault *fault)
{
    size_t size = strlen(contents);
    size_t address = strcspn(site, "#");
    if (!check_site(site, address, fault))
        return NULL;
    if (size > ENVELOPE_MAX_SIZE) {
        fault_set(fault, "the link would hold %zu bytes, and the limit is %d. " SMALLER, size,
                  ENVELOPE_MAX_SIZE);
        return NULL;
    }
    uLongf packed = compressBound((uLong)size);
    size_t room = address + sizeof "#" MARK "999=" + 2 * (size_t)packed;
    Bytef *bytes = malloc(packed);
    char *link = malloc(room);
    bool made =
        bytes && link &&
        compress2(bytes, &packed, (const Bytef *)contents, (uLong)size, Z_BEST_COMPRESSION) == Z_OK;
    if (made) {
        int used = snprintf(link, room, "%.*s#" MARK "%d=", (int)address, site, ENVELOPE_VERSION);
        write_digits(link + used, bytes, packed);
    }
    free(bytes);
    if (!made)
        fault_set(fault, "out of memory");
    else if (strlen(link) > ENVELOPE_MAX_LENGTH)
        fault_set(fault, "the link would have %zu characters, and browsers take only %d. " SMALLER,
                  strlen(link), ENVELOPE_MAX_LENGTH);
    else
        return link;
    free(link);
    return NULL;
}

/* ---- Finding a link in what was pasted */

static bool is_hex_pair(const char *text)
{
    return isxdigit((unsigned char)text[0]) && isxdigit((unsigned char)text[1]);
}

/* The next character that counts, or 0. White space does not, nor the ">" that quotes a line of
 * mail, nor the soft hyphen with which a page breaks one. Escapes are read however often they were
 * escaped. */
static int take(const char **text)
{
    for (bool margin = false;;) {
        int next = (unsigned char)**text;
        size_t skip = strncmp(*text, "\u00AD", 2) == 0 ? 2 : text_space(*text);
        *text += skip ? skip : next != 0;
        for (; next == '%' && is_hex_pair(*text); *text += 2)
            next = (int)strtol((char[]){(*text)[0], (*text)[1], 0}, NULL, 16);
        margin = margin || next == '\n';
        if (!skip && !(next && strchr(margin ? " \t\r\n>" : " \t\r\n", next)))
            return next;
    }
}

/* Passes the word, a number and "=", and returns the number; or 0 if something else comes. */
static int take_mark(const char **text, const char *word)
{
    for (; *word; word++)
        if (take(text) != *word)
            return 0;
    int version = 0;
    int next = take(text);
    for (; next >= '0' && next <= '9' && version < 1000; next = take(text))
        version = 10 * version + next - '0';
    return next == '=' ? version : 0;
}

static int find_word(const char **text, const char *word)
{
    const char *start = *text;
    do {
        const char *end = start;
        int version = take_mark(&end, word);
        if (version > 0) {
            *text = end;
            return version;
        }
    } while (take(&start));
    return 0;
}

/* A whole link comes before a bare fragment, which prose may look like: "tetromino 2 = ...". */
static int find_mark(const char **text)
{
    int version = find_word(text, "#" MARK);
    return version > 0 ? version : find_word(text, MARK);
}

bool envelope_marked(const char *text)
{
    return find_mark(&text) > 0;
}

/* ---- Opening */

/* Reads digits until something else comes, and returns how many bytes they made. */
static size_t read_digits(const char *text, Bytef *bytes)
{
    size_t size = 0;
    unsigned bits = 0;
    int count = 0;
    for (int next; (next = take(&text)) && strchr(alphabet, next);) {
        bits = (bits << 6 | (unsigned)(strchr(alphabet, next) - alphabet)) & 0xFFFF;
        count += 6;
        if (count >= 8) {
            count -= 8;
            bytes[size++] = (Bytef)(bits >> count);
        }
    }
    return size;
}

/* The stream knows where it ends, so words that followed the link do no harm. */
static bool unpack(const Bytef *bytes, size_t size, char *out, Fault *fault)
{
    z_stream stream = {.next_in = bytes,
                       .avail_in = (uInt)size,
                       .next_out = (Bytef *)out,
                       .avail_out = ENVELOPE_MAX_SIZE + 1};
    int status = inflateInit(&stream);
    status = status == Z_OK ? inflate(&stream, Z_FINISH) : status;
    inflateEnd(&stream);
    if (stream.total_out > ENVELOPE_MAX_SIZE)
        return fault_set(fault, "the link is too large: it unpacks to more than %d bytes",
                         ENVELOPE_MAX_SIZE);
    if (stream.total_in > ENVELOPE_MAX_LENGTH / 4 * 3)
        return fault_set(fault, "the link is too large: it has more than %d characters",
                         ENVELOPE_MAX_LENGTH);
    out[stream.total_out] = '\0';
    if (status == Z_MEM_ERROR)
        return fault_set(fault, "out of memory");
    if (status == Z_BUF_ERROR)
        return fault_set(fault, "the link is cut short; copy all of it, or ask for it again");
    if (status != Z_STREAM_END || strlen(out) != stream.total_out)
        return fault_set(fault, "the link is damaged: a part of it is changed or missing; ask for "
                                "it again");
    return true;
}

char *envelope_open(const char *text, Fault *fault)
{
    size_t length = strlen(text);
    if (length > ENVELOPE_MAX_PASTE) {
        fault_set(fault, "the link is too large: it has more than %d characters",
                  ENVELOPE_MAX_LENGTH);
        return NULL;
    }
    int version = find_mark(&text);
    if (version == 0) {
        fault_set(fault, "this is not a Mino link, or it is cut short: it has no \"#" MARK "%d=\"",
                  ENVELOPE_VERSION);
        return NULL;
    }
    if (version > ENVELOPE_VERSION) {
        fault_set(fault, "a newer Mino made this link (version %d; this one reads up to %d)",
                  version, ENVELOPE_VERSION);
        return NULL;
    }
    Bytef *bytes = malloc(length);
    char *contents = malloc(ENVELOPE_MAX_SIZE + 1);
    bool opened = bytes && contents ? unpack(bytes, read_digits(text, bytes), contents, fault)
                                    : fault_set(fault, "out of memory");
    free(bytes);
    if (opened)
        return contents;
    free(contents);
    return NULL;
}

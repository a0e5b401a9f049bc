#include "ui/words/words.h"

#include "core/text.h"
#include "platform/file.h"
#include "ui/words/placeholders.h"
#include "ui/words/shelf.h"

#include <stdlib.h>
#include <string.h>

enum { FILE_LIMIT = 4 << 20, NESTING_MAX = 8 };

typedef struct Book {
    struct Book *next;
    Tier tier;
    Po po;
    char path[];
} Book;

static Book *shelf;   /* by tier */
static Book *retired; /* out of use, but a screen may still hold their text */

static void book_free(Book *book)
{
    po_clear(&book->po);
    free(book);
}

static void take_down(Book **link)
{
    Book *book = *link;
    *link = book->next;
    if (book->tier == TIER_LANGUAGE) {
        book->next = retired;
        retired = book;
    } else {
        book_free(book);
    }
}

static void put_up(Book *book)
{
    Book **link = &shelf;
    while (*link && strcmp((*link)->path, book->path) != 0)
        link = &(*link)->next;
    if (*link)
        take_down(link);
    for (link = &shelf; *link && (*link)->tier < book->tier;)
        link = &(*link)->next;
    book->next = *link;
    *link = book;
}

bool shelf_add(const char *path, Tier tier, Fault *fault)
{
    size_t size = strlen(path) + 1;
    Book *book = calloc(1, sizeof *book + size);
    if (!book)
        return fault_at(fault, path, 0, "out of memory");
    book->tier = tier;
    memcpy(book->path, path, size);
    char *text = file_read(path, FILE_LIMIT, fault);
    bool sound = text && po_read(&book->po, path, text, fault);
    put_up(book);
    return sound;
}

void shelf_demote(void)
{
    while (shelf && shelf->tier == TIER_PLAYED_SCRIPT) {
        Book *book = shelf;
        shelf = book->next;
        book->tier = TIER_OTHER_SCRIPT;
        put_up(book);
    }
}

bool shelf_is_legible(bool (*can_draw)(void *context, uint32_t character), void *context)
{
    size_t all = 0, missing = 0;
    for (const Book *book = shelf; book; book = book->next) {
        for (size_t i = 0; book->tier == TIER_LANGUAGE && i < book->po.count; i++) {
            uint32_t character = 0;
            const char *at = book->po.entries[i].forms[0];
            for (int length; (length = text_read(at, &character)); at += length, all++)
                missing += character > '~' && !can_draw(context, character);
        }
    }
    return missing <= all / 50;
}

void shelf_clear(void)
{
    while (shelf)
        take_down(&shelf);
}

void shelf_free(void)
{
    shelf_clear();
    for (Book *book; (book = retired); book_free(book))
        retired = book->next;
}

/* ---- The window's own text */

static const char *find_own(const char *context, const char *text, bool counted, uint64_t count)
{
    for (const Book *book = shelf; book; book = book->next) {
        const PoEntry *entry =
            book->tier == TIER_LANGUAGE ? po_find(&book->po, context, text) : NULL;
        if (entry && entry->printable && counted == (entry->plural != NULL))
            return po_form(&book->po, entry, count);
    }
    return NULL;
}

const char *words_own(const char *context, const char *text)
{
    const char *found = find_own(context, text, false, 1);
    return found ? found : text;
}

const char *words_counted(const char *one, const char *many, long long count)
{
    uint64_t size = count < 0 ? -(uint64_t)count : (uint64_t)count;
    const char *found = find_own(NULL, one, true, size);
    const char *english = size == 1 ? one : many;
    /* The reader held it against the file's plural, which need not be this one. */
    return found && formats_agree(many, found, true) ? found : english;
}

/* ---- Scripts' text */

static bool translate(const char *text, char out[static WORDS_SIZE], int nesting);

/* The pattern with the most text of its own, of those that fit. */
static const PoEntry *find_pattern(const char *text, Captures *captures)
{
    const PoEntry *best = NULL;
    for (const Book *book = shelf; book; book = book->next) {
        for (size_t i = 0; i < book->po.pattern_count; i++) {
            const PoEntry *entry = &book->po.entries[book->po.patterns[i]];
            Captures found;
            if (pattern_fits(entry->id, text, &found) && (!best || found.fixed > captures->fixed)) {
                best = entry;
                *captures = found;
            }
        }
    }
    return best;
}

static void append(char out[static WORDS_SIZE], const char *text, size_t length)
{
    size_t used = strlen(out);
    size_t room = WORDS_SIZE - 1 - used;
    if (length > room)
        for (length = room; length > 0 && (text[length] & 0xC0) == 0x80;)
            length--;
    memcpy(out + used, text, length);
    out[used + length] = '\0';
}

/* What a placeholder stood for is translated in its turn. */
static void fill(const char *form, const Captures *captures, char out[static WORDS_SIZE],
                 int nesting)
{
    char parts[PLACEHOLDERS_MAX][WORDS_SIZE];
    for (int i = 0; i < captures->count; i++) {
        char part[WORDS_SIZE] = "";
        append(part, captures->list[i].text, captures->list[i].length);
        if (!translate(part, parts[i], nesting + 1))
            memcpy(parts[i], part, sizeof part);
    }
    for (out[0] = '\0'; *form;) {
        int named = captures_find(captures, form);
        size_t length = named < 0 ? text_step(form) : placeholder_length(form);
        append(out, named < 0 ? form : parts[named], named < 0 ? length : strlen(parts[named]));
        form += length;
    }
}

static bool translate(const char *text, char out[static WORDS_SIZE], int nesting)
{
    for (const Book *book = shelf; book; book = book->next) {
        const PoEntry *entry = po_find(&book->po, NULL, text);
        if (entry) {
            out[0] = '\0';
            append(out, entry->forms[0], strlen(entry->forms[0]));
            return true;
        }
    }
    Captures captures;
    const PoEntry *entry = nesting < NESTING_MAX ? find_pattern(text, &captures) : NULL;
    if (entry)
        fill(entry->forms[0], &captures, out, nesting);
    return entry;
}

const char *words_scripted(const char *text, char out[static WORDS_SIZE])
{
    return shelf && translate(text, out, 0) ? out : text;
}

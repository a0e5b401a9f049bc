/* Strings are unescaped in place: what is written never catches up with what is still to be read.
 */
#include "ui/words/po.h"

#include "core/text.h"
#include "ui/words/placeholders.h"
#include "ui/words/plural.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

typedef struct {
    Po *po;
    const char *name;
    Fault *fault;
    bool sound;   /* so far */
    bool refused; /* the whole file is of no use */
    int line;
    size_t room;
    char *end; /* of the strings so far: the last one's terminator */

    PoEntry entry; /* the one being read */
    bool fuzzy, damaged;
    bool open; /* a string on the next line goes on with the last */
    bool gap;  /* the last line was empty */
} Reader;

static bool complain(Reader *reader, int line, const char *problem)
{
    if (reader->sound)
        fault_at(reader->fault, reader->name, line, "%s", problem);
    reader->sound = false;
    reader->damaged = true;
    return false;
}

/* ---- Entries */

static bool starts(const char *text, const char *start)
{
    return strncasecmp(text, start, strlen(start)) == 0;
}

/* text_decode has read these rightly. "CHARSET" is what a template says. */
static bool is_known_charset(const char *name)
{
    static const char *const known[] = {"UTF-8", "UTF8",     "UTF-16",       "CHARSET",
                                        "ASCII", "US-ASCII", "ISO-8859-1\n", NULL};
    const char *const *each = known;
    while (*each && !starts(name, *each))
        each++;
    return *each;
}

static void take_header(Reader *reader, const PoEntry *header)
{
    const char *charset = strstr(header->forms[0], "charset=");
    const char *rule = strstr(header->forms[0], "plural=");
    uint64_t form = 0;
    if (charset && !is_known_charset(charset + strlen("charset="))) {
        reader->refused = true;
        complain(reader, header->line, "this charset is not read: save the file as UTF-8");
    } else if (rule && plural_form(rule + strlen("plural="), 1, &form)) {
        reader->po->plural_rule = rule + strlen("plural=");
    } else if (rule && !starts(rule, "plural=EXPRESSION")) {
        complain(reader, header->line, "the rule in Plural-Forms is not an expression in n");
    }
}

static bool check_forms(Reader *reader, PoEntry *entry)
{
    const char *original = entry->plural ? entry->plural : entry->id;
    entry->printable = true;
    for (int i = 0; i < entry->form_count; i++) {
        char *form = entry->forms[i];
        if (!*form)
            return false;
        text_clean(form);
        bool agree = formats_agree(original, form, entry->plural);
        if (!agree && (looks_like_format(original) || looks_like_format(form)))
            return complain(reader, entry->line,
                            "the translation must have the same % placeholders as the msgid");
        if (is_pattern(entry->id) && !patterns_agree(entry->id, form))
            return complain(reader, entry->line,
                            "the translation must have the same {placeholders} as the msgid");
        entry->printable = entry->printable && agree;
    }
    return true;
}

static void keep(Reader *reader, const PoEntry *entry)
{
    Po *po = reader->po;
    if (po->count == reader->room) {
        PoEntry *more = realloc(po->entries, (2 * reader->room + 16) * sizeof *more);
        if (!more) {
            complain(reader, 0, "out of memory");
            return;
        }
        po->entries = more;
        reader->room = 2 * reader->room + 16;
    }
    po->entries[po->count++] = *entry;
}

static void end_entry(Reader *reader)
{
    PoEntry *entry = &reader->entry;
    if (entry->line && entry->form_count == 0)
        complain(reader, entry->line, "this entry has no msgstr");
    if (entry->line && !reader->damaged) {
        if (!*entry->id && !entry->context)
            take_header(reader, entry);
        else if (!reader->fuzzy && check_forms(reader, entry))
            keep(reader, entry);
    }
    reader->fuzzy = reader->fuzzy && !entry->line;
    reader->damaged = reader->open = false;
    *entry = (PoEntry){0};
}

/* ---- Lines */

static char *skip_space(char *at)
{
    for (size_t length; (length = text_space(at));)
        at += length;
    return at;
}

/* Reads what follows a backslash. Returns 0 if that is no escape. */
static char read_escape(char **at)
{
    static const char names[] = "ntrabfv\\\"'?", values[] = "\n\t\r\a\b\f\v\\\"'?";
    const char *named = **at ? strchr(names, **at) : NULL;
    if (named) {
        ++*at;
        return values[named - names];
    }
    bool hex = **at == 'x';
    char digits[4] = "";
    *at += hex;
    for (int i = 0; i < 3 - hex && strspn(*at, hex ? "0123456789abcdefABCDEF" : "01234567"); i++)
        digits[i] = *(*at)++;
    return (char)strtol(digits, NULL, hex ? 16 : 8);
}

/* Adds the strings on the rest of the line to the last one. */
static bool read_strings(Reader *reader, char *at)
{
    if (*at != '"')
        return complain(reader, reader->line, "expected text in double quotes");
    for (; *at == '"'; at = skip_space(at + 1)) {
        for (at++; *at != '"';) {
            char byte = *at++;
            if (!byte)
                return complain(reader, reader->line, "the closing quote is missing");
            if (byte == '\\' && !(byte = read_escape(&at)))
                return complain(reader, reader->line, "unknown escape: write a backslash as \\\\");
            *reader->end++ = byte;
            *reader->end = '\0';
        }
    }
    return !*at || *at == '#' ||
           complain(reader, reader->line, "text after the closing quote: write a quote as \\\"");
}

static bool is_word(const char *line, size_t length, const char *word)
{
    return length == strlen(word) && memcmp(line, word, length) == 0;
}

/* Where the keyword's string belongs, or NULL if it cannot stand here. */
static char **find_field(Reader *reader, const char *word, size_t length)
{
    PoEntry *entry = &reader->entry;
    bool context = is_word(word, length, "msgctxt");
    if (context || is_word(word, length, "msgid")) {
        if (context || entry->id || !entry->context)
            end_entry(reader);
        entry->line = reader->line;
        return context ? &entry->context : &entry->id;
    }
    if (!entry->id)
        return NULL;
    if (!entry->plural && entry->form_count == 0 && is_word(word, length, "msgid_plural"))
        return &entry->plural;
    char numbered[] = "msgstr[0]";
    numbered[strlen("msgstr[")] = (char)('0' + entry->form_count);
    bool next = entry->plural ? entry->form_count < PO_FORMS_MAX && is_word(word, length, numbered)
                              : entry->form_count == 0 && is_word(word, length, "msgstr");
    return next ? &entry->forms[entry->form_count++] : NULL;
}

static void read_comment(Reader *reader, const char *line)
{
    if (reader->entry.form_count > 0 || reader->damaged)
        end_entry(reader);
    if (line[1] == ',' && strstr(line, "fuzzy"))
        reader->fuzzy = true;
    if (line[1] == '~') /* the flags were an obsolete entry's */
        reader->fuzzy = false;
}

static void read_line(Reader *reader, char *line)
{
    if (*line == '#') {
        read_comment(reader, line);
    } else if (*line == '"' && reader->open) {
        read_strings(reader, line);
    } else if (*line) {
        size_t length = strspn(line, "abcdefghijklmnopqrstuvwxyz_[0123456789]");
        char **field = find_field(reader, line, length);
        reader->open = field;
        if (!field) {
            if (reader->gap) /* which spares the entry above */
                end_entry(reader);
            complain(reader, reader->line, "expected a msgid and then its msgstr");
            return;
        }
        *field = ++reader->end;
        **field = '\0';
        read_strings(reader, skip_space(line + length));
    }
}

/* ---- The file */

static int compare_keys(const void *first, const void *second)
{
    const PoEntry *a = first, *b = second;
    int order = strcmp(a->id, b->id);
    if (order != 0 || (!a->context && !b->context))
        return order;
    return !a->context ? -1 : !b->context ? 1 : strcmp(a->context, b->context);
}

static int compare_entries(const void *first, const void *second)
{
    int order = compare_keys(first, second);
    return order ? order : ((const PoEntry *)first)->line - ((const PoEntry *)second)->line;
}

static void index_entries(Reader *reader)
{
    Po *po = reader->po;
    size_t count = po->count;
    qsort(po->entries, count, sizeof(PoEntry), compare_entries);
    po->patterns = calloc(count, sizeof *po->patterns);
    if (!po->patterns)
        complain(reader, 0, "out of memory");
    po->count = 0;
    for (const PoEntry *entry = po->entries; entry < po->entries + count; entry++) {
        PoEntry *kept = &po->entries[po->count];
        if (po->count > 0 && compare_keys(entry, kept - 1) == 0) {
            complain(reader, entry->line, "this msgid has been translated before");
            continue;
        }
        po->entries[po->count++] = *entry;
        if (po->patterns && !kept->context && is_pattern(kept->id))
            po->patterns[po->pattern_count++] = po->count - 1;
    }
}

bool po_read(Po *po, const char *name, char *text, Fault *fault)
{
    *po = (Po){.text = text};
    Reader reader = {.po = po, .name = name, .fault = fault, .sound = true, .end = text};
    for (char *line = text, *next; line; line = next) {
        if ((next = strchr(line, '\n')))
            *next++ = '\0';
        reader.line++;
        line = skip_space(line);
        bool empty = !*line;
        read_line(&reader, line);
        reader.gap = empty;
    }
    end_entry(&reader);
    if (reader.refused)
        po_clear(po);
    if (po->count > 0)
        index_entries(&reader);
    return reader.sound;
}

void po_clear(Po *po)
{
    free(po->text);
    free(po->entries);
    free(po->patterns);
    *po = (Po){0};
}

const PoEntry *po_find(const Po *po, const char *context, const char *id)
{
    PoEntry key = {.context = (char *)context, .id = (char *)id};
    return po->count ? bsearch(&key, po->entries, po->count, sizeof key, compare_keys) : NULL;
}

const char *po_form(const Po *po, const PoEntry *entry, uint64_t count)
{
    uint64_t form = count != 1;
    if (po->plural_rule && entry->plural)
        plural_form(po->plural_rule, count, &form);
    return entry->forms[form < (uint64_t)entry->form_count ? form : 0];
}

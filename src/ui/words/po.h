/* Reads gettext's .po files, which may be a stranger's. */
#ifndef MINO_UI_WORDS_PO_H
#define MINO_UI_WORDS_PO_H

#include "core/fault.h"

#include <stddef.h>
#include <stdint.h>

enum { PO_FORMS_MAX = 6 };

typedef struct {
    char *context, *id, *plural; /* only the id is sure to be there */
    char *forms[PO_FORMS_MAX];   /* the translation, or one for each plural form */
    int form_count;
    int line;
    bool printable; /* every form is as safe a format for printf as the original */
} PoEntry;

/* All zero is empty. */
typedef struct {
    char *text; /* which holds every string */
    PoEntry *entries;
    size_t *patterns; /* the places of the entries whose id is one */
    size_t count, pattern_count;
    const char *plural_rule; /* or NULL for that of English */
} Po;

/* Takes over `text`, which is as text_decode gives it. Entries that are fuzzy, obsolete or not
 * translated are left out. So are damaged ones: the fault names the first, and the rest serve. */
bool po_read(Po *po, const char *name, char *text, Fault *fault);
void po_clear(Po *po);

/* `context` may be NULL, and so may the result. */
const PoEntry *po_find(const Po *po, const char *context, const char *id);
const char *po_form(const Po *po, const PoEntry *entry, uint64_t count);

#endif

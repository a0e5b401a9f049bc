/* The rule sets, modes and mods that a name finds: the shipped ones and the user's own. */
#ifndef MINO_SCRIPT_CATALOG_H
#define MINO_SCRIPT_CATALOG_H

#include "core/fault.h"

#include <stddef.h>

typedef enum { ENTRY_RULES, ENTRY_MODE, ENTRY_MOD } EntryKind;

typedef struct {
    char id[256]; /* what goes in a stack */
    char name[256];
    char description[512];
    EntryKind kind;
    bool own;    /* from the user's folder */
    char *path;  /* of its file */
    char *fault; /* why it does not load, or NULL; a broken file counts as a mod */
    bool unread; /* its file has not been run: it goes by its id, as a mod */
    bool marked; /* for the catalog's owner */
} Entry;

typedef struct {
    Entry *entries; /* by kind, then by id; "default" is first */
    size_t count;
} Catalog;

extern const char *const entry_kind_names[]; /* "rules", "mode", "mod" */

/* Runs every file, in the sandbox. Free the catalog either way. */
bool catalog_load(Catalog *catalog, Fault *fault);

/* The same in steps, for a window. The first runs no file. The second runs some for about so many
 * seconds, after all that are shipped or marked, and sorts the entries anew; it is true once none
 * is left. */
bool catalog_list(Catalog *catalog, Fault *fault);
bool catalog_read(Catalog *catalog, double seconds);

void catalog_free(Catalog *catalog);

#endif

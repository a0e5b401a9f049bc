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
} Entry;

typedef struct {
    Entry *entries; /* by kind, then by id; "default" is first */
    size_t count;
} Catalog;

extern const char *const entry_kind_names[]; /* "rules", "mode", "mod" */

/* Runs every file, in the sandbox. Free the catalog either way. */
bool catalog_load(Catalog *catalog, Fault *fault);
void catalog_free(Catalog *catalog);

#endif

#include "script/catalog.h"

#include "core/text.h"
#include "platform/clock.h"
#include "platform/file.h"
#include "platform/folders.h"
#include "script/tool.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const char *const entry_kind_names[] = {"rules", "mode", "mod"};

/* Only the user's files can be broken, so only they are checked in full. */
static void describe(Entry *entry)
{
    Fault fault;
    Tool tool = {.module = "describe",
                 .recipe = &(Recipe){.stack = entry->path},
                 .argument = json_boolean(entry->own)};
    json_t *about = tool_run(&tool, &fault);
    const char *kind = "mod";
    const char *name = entry->id;
    const char *description = "";
    if (about)
        json_unpack(about, "{s?s s?s s?s}", "kind", &kind, "name", &name, "description",
                    &description);
    else
        entry->fault = strdup(fault.message);
    text_copy(entry->name, sizeof entry->name, name);
    text_copy(entry->description, sizeof entry->description, description);
    entry->unread = false;
    entry->kind = ENTRY_RULES;
    while (entry->kind < ENTRY_MOD && strcmp(entry_kind_names[entry->kind], kind) != 0)
        entry->kind++;
    json_decref(about);
}

typedef struct {
    Catalog *catalog;
    bool own;
} Shelf;

static bool add_entry(void *context, const char *path, Fault *fault)
{
    const Shelf *shelf = context;
    Catalog *catalog = shelf->catalog;
    if (!file_ends_with(path, ".lua") || file_ends_with(path, "_test.lua") ||
        file_status(path).kind != FILE_PLAIN)
        return true;
    Entry entry = {.kind = ENTRY_MOD, .own = shelf->own, .unread = true};
    const char *file = path + file_folder_length(path);
    snprintf(entry.id, sizeof entry.id, "%.*s", (int)strlen(file) - 4, file);
    for (size_t i = 0; i < catalog->count; i++)
        if (strcmp(catalog->entries[i].id, entry.id) == 0)
            return true;

    Entry *entries = realloc(catalog->entries, (catalog->count + 1) * sizeof *entries);
    if (entries)
        catalog->entries = entries;
    if (!entries || !(entry.path = strdup(path)))
        return fault_set(fault, "out of memory");
    entries[catalog->count++] = entry;
    return true;
}

/* A folder that cannot be listed is passed over. */
static bool add_folder(Catalog *catalog, const char *root, const char *part, bool own)
{
    Fault fault = {.file = ""};
    char *folder = root ? file_path("%s%s", root, part) : NULL;
    bool added = !folder || file_each(folder, add_entry, &(Shelf){catalog, own}, &fault);
    free(folder);
    return added || *fault.file;
}

static int compare_entries(const void *first, const void *second)
{
    const Entry *a = first;
    const Entry *b = second;
    int order = (int)a->kind - (int)b->kind;
    if (order == 0)
        order = (strcmp(b->id, "default") == 0) - (strcmp(a->id, "default") == 0);
    return order ? order : strcmp(a->id, b->id);
}

/* The folders come in the order in which a name is looked up, so the first of a name wins. */
bool catalog_list(Catalog *catalog, Fault *fault)
{
    *catalog = (Catalog){0};
    char *user = folder_own();
    char *shipped = folder_shipped();
    bool loaded = shipped || fault_set(fault, NO_SHIPPED_SCRIPTS);
    if (loaded &&
        !(add_folder(catalog, user, "", true) && add_folder(catalog, user, "/rules", true) &&
          add_folder(catalog, user, "/mods", true) &&
          add_folder(catalog, shipped, "/rules", false) &&
          add_folder(catalog, shipped, "/mods", false)))
        loaded = fault_set(fault, "out of memory");
    free(user);
    free(shipped);
    return loaded;
}

/* There are few shipped files, and a window needs those and the marked ones at once. */
bool catalog_read(Catalog *catalog, double seconds)
{
    Entry *end = catalog->entries + catalog->count;
    for (Entry *entry = catalog->entries; entry < end; entry++)
        if (entry->unread && (!entry->own || entry->marked))
            describe(entry);
    double deadline = clock_now() + seconds;
    bool done = true;
    for (Entry *entry = catalog->entries; entry < end; entry++) {
        if (entry->unread && clock_now() < deadline)
            describe(entry);
        done = done && !entry->unread;
    }
    if (catalog->count > 0)
        qsort(catalog->entries, catalog->count, sizeof(Entry), compare_entries);
    return done;
}

bool catalog_load(Catalog *catalog, Fault *fault)
{
    return catalog_list(catalog, fault) && catalog_read(catalog, INFINITY);
}

void catalog_free(Catalog *catalog)
{
    for (size_t i = 0; i < catalog->count; i++) {
        free(catalog->entries[i].path);
        free(catalog->entries[i].fault);
    }
    free(catalog->entries);
    *catalog = (Catalog){0};
}

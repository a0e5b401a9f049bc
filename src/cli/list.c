#include "cli/cli.h"

#include "core/text.h"
#include "platform/folders.h"
#include "script/catalog.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void print_json(const Catalog *catalog)
{
    json_t *list = json_array();
    for (const Entry *entry = catalog->entries; entry < catalog->entries + catalog->count; entry++)
        json_array_append_new(
            list, json_pack("{so ss ss ss sb so ss?}", "name", cli_text_json(entry->id, true),
                            "title", entry->name, "kind", entry_kind_names[entry->kind],
                            "description", entry->description, "own", entry->own, "path",
                            cli_text_json(entry->path, true), "fault", entry->fault));
    cli_print_json(list);
}

static void print_table(const Catalog *catalog)
{
    static const char *const headings[] = {"Rule sets", "Modes", "Mods"};
    for (const Entry *entry = catalog->entries; entry < catalog->entries + catalog->count;
         entry++) {
        if (entry == catalog->entries || entry->kind != entry[-1].kind)
            printf("%s%s:\n", entry == catalog->entries ? "" : "\n", headings[entry->kind]);
        char id[sizeof entry->id];
        text_copy(id, sizeof id, entry->id);
        if (entry->fault)
            printf("  %-16s broken: %.*s\n", id, (int)strcspn(entry->fault, "\n"), entry->fault);
        else
            printf("  %-16s %s%s\n", id, entry->own ? "(yours) " : "",
                   *entry->description ? entry->description : entry->name);
    }
    puts("\nA stack is one rule set and any modes and mods: mino play tgm+big+sprint");
    char *folder = folder_own();
    if (folder) {
        text_clean(folder);
        printf("Your own files go in %s\n", folder);
    }
    free(folder);
}

static Status list(const Args *args)
{
    Catalog catalog;
    Fault fault;
    bool loaded = catalog_load(&catalog, &fault);
    if (loaded)
        (args_value(args, "json") ? print_json : print_table)(&catalog);
    catalog_free(&catalog);
    return loaded ? STATUS_OK : cli_fail(&fault);
}

const Command list_command = {
    .name = "list",
    .operands = "",
    .summary = "List the rule sets, modes and mods, your own included",
    .flags = (const Flag[]){FLAG_JSON, {0}},
    .run = list,
};

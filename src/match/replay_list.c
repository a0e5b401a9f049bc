/* The player's replay folder. */
#include "match/replay.h"

#include "platform/file.h"

#include <stdlib.h>
#include <string.h>

enum { HEAD_SIZE = 2048 };

/* The keys up to "summary", if the file is laid out as replay_write lays it out; else NULL. */
static json_t *read_head(const char *path, Fault *fault)
{
    char head[HEAD_SIZE];
    file_head(path, head, sizeof head);
    char *summary = strstr(head, "\n\"summary\":");
    char *end = summary ? strstr(summary, ",\n") : NULL;
    if (!end)
        return NULL;
    memcpy(end, "}", 2);
    return storage_parse(path, head, &replay_format, fault);
}

static bool read_entry(ReplayEntry *entry)
{
    Fault fault;
    FileStatus status = file_status(entry->path);
    json_t *object = NULL;
    if (status.kind != FILE_PLAIN) {
        fault_at(&fault, entry->path, 0, "this is not a file");
    } else {
        object = read_head(entry->path, &fault);
        object = object ? object : storage_read(entry->path, &replay_format, &fault);
    }
    bool fine = object && (summary_parse(json_object_get(object, "summary"), &entry->summary) ||
                           fault_at(&fault, entry->path, 0, "damaged: it has no summary"));
    json_decref(object);
    if (!fine) {
        entry->summary = (Summary){.date = status.written};
        entry->problem = strdup(fault.message);
    }
    return fine || entry->problem;
}

/* Within one second, "name-2.json" came after "name.json". */
static int newer_first(const void *left, const void *right)
{
    const ReplayEntry *a = left;
    const ReplayEntry *b = right;
    if (a->summary.date != b->summary.date)
        return a->summary.date > b->summary.date ? -1 : 1;
    if (strlen(a->path) != strlen(b->path))
        return strlen(a->path) > strlen(b->path) ? -1 : 1;
    return strcmp(b->path, a->path);
}

static bool add_entry(void *context, const char *path, Fault *fault)
{
    ReplayList *list = context;
    if (!file_ends_with(path, ".json"))
        return true;
    ReplayEntry *entries = realloc(list->entries, (list->count + 1) * sizeof *entries);
    if (!entries)
        return fault_set(fault, "out of memory");
    list->entries = entries;
    ReplayEntry *entry = &entries[list->count++];
    *entry = (ReplayEntry){.path = strdup(path)};
    return (entry->path && read_entry(entry)) || fault_set(fault, "out of memory");
}

bool replay_list(ReplayList *list, Fault *fault)
{
    *list = (ReplayList){0};
    char *folder = storage_path(FOLDER_REPLAYS, "", fault);
    bool fine = folder && file_each(folder, add_entry, list, fault);
    free(folder);
    if (!fine)
        replay_list_clear(list);
    else if (list->count > 0)
        qsort(list->entries, list->count, sizeof *list->entries, newer_first);
    return fine;
}

void replay_list_clear(ReplayList *list)
{
    for (size_t i = 0; i < list->count; i++) {
        free(list->entries[i].path);
        free(list->entries[i].problem);
    }
    free(list->entries);
    *list = (ReplayList){0};
}

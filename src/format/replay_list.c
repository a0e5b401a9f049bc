/* The player's replay folder. */
#include "format/replay.h"

#include "script/file.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum { HEAD_SIZE = 2048 };

/* The keys up to "summary", if the file is laid out as replay_write lays it out; else NULL. */
static json_t *read_head(const char *path, Fault *fault)
{
    char head[HEAD_SIZE];
    FILE *file = fopen(path, "rb");
    if (!file)
        return NULL;
    head[fread(head, 1, sizeof head - 1, file)] = '\0';
    fclose(file);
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
    struct stat status = {0};
    json_t *object = NULL;
    if (stat(entry->path, &status) != 0 || !S_ISREG(status.st_mode)) {
        fault_at(&fault, entry->path, 0, "this is not a file");
    } else {
        object = read_head(entry->path, &fault);
        object = object ? object : storage_read(entry->path, &replay_format, &fault);
    }
    bool fine = object && (summary_parse(json_object_get(object, "summary"), &entry->summary) ||
                           fault_at(&fault, entry->path, 0, "damaged: it has no summary"));
    json_decref(object);
    if (!fine) {
        entry->summary = (Summary){.date = status.st_mtime};
        entry->problem = strdup(fault.message);
    }
    return fine || entry->problem;
}

static int is_replay(const struct dirent *entry)
{
    const char *ending = strrchr(entry->d_name, '.');
    return entry->d_name[0] != '.' && ending && strcmp(ending, ".json") == 0;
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

static bool list_folder(ReplayList *list, const char *folder, Fault *fault)
{
    struct dirent **names = NULL;
    int count = scandir(folder, &names, is_replay, NULL);
    if (count < 0)
        return errno == ENOENT || fault_at(fault, folder, 0, "cannot list it: %s", strerror(errno));
    list->entries = calloc((size_t)count + 1, sizeof *list->entries);
    bool fine = list->entries;
    for (int i = 0; i < count; i++) {
        if (fine) {
            ReplayEntry *entry = &list->entries[list->count++];
            entry->path = file_path("%s%s", folder, names[i]->d_name);
            fine = entry->path && read_entry(entry);
        }
        free(names[i]);
    }
    free((void *)names);
    if (!fine)
        return fault_set(fault, "out of memory");
    qsort(list->entries, list->count, sizeof *list->entries, newer_first);
    return true;
}

bool replay_list(ReplayList *list, Fault *fault)
{
    *list = (ReplayList){0};
    char *folder = storage_path(FOLDER_REPLAYS, "", fault);
    bool fine = folder && list_folder(list, folder, fault);
    free(folder);
    if (!fine)
        replay_list_clear(list);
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

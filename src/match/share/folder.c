/* A link's own folder. Nothing in one is ever replaced: if it has been edited, the link gets the
 * next. */
#include "match/share/private.h"

#include "format/storage.h"
#include "platform/file.h"
#include "platform/save.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { COPIES_MAX = 10000 };

typedef struct {
    const json_t *texts;
    size_t root; /* the length of the folder's path */
    size_t same; /* how many of the files are there as they were sent */
} Survey;

/* False at anything that could change the game. An editor's backup, say, could not. */
static bool survey_file(void *context, const char *path, Fault *fault)
{
    Survey *survey = context;
    FileStatus status = file_status(path);
    const json_t *sent = json_object_get(survey->texts, path + survey->root + 1);
    if (status.kind == FILE_FOLDER)
        return !sent && !status.link && file_each(path, survey_file, survey, fault);
    if (!sent)
        return !file_ends_with(path, ".lua") && !file_ends_with(path, ".po");
    bool plain = status.kind == FILE_PLAIN && !status.link;
    char *text = plain ? file_read(path, json_string_length(sent), fault) : NULL;
    bool same = text && strcmp(text, json_string_value(sent)) == 0;
    free(text);
    survey->same += same;
    return same;
}

/* Takes back what it has written if it fails. */
static bool fill(const char *folder, json_t *texts, void *entry, Fault *fault)
{
    if (!entry)
        return true;
    char *path = file_path("%s/%s", folder, json_object_iter_key(entry));
    bool saved = path ? save_folders(path, fault) &&
                            save_new(path, json_string_value(json_object_iter_value(entry)), fault)
                      : fault_set(fault, "out of memory");
    bool filled = saved && fill(folder, texts, json_object_iter_next(texts, entry), fault);
    if (saved && !filled)
        save_remove(path);
    free(path);
    return filled;
}

static char *choose(const char *stem, json_t *texts, Fault *fault)
{
    for (int number = 1; number <= COPIES_MAX; number++) {
        char *folder = number == 1 ? file_path("%s", stem) : file_path("%s-%d", stem, number);
        if (!folder) {
            fault_set(fault, "out of memory");
            return NULL;
        }
        Survey survey = {.texts = texts, .root = strlen(folder)};
        FileStatus status = file_status(folder);
        bool usable = !status.link && (status.kind == FILE_NONE || status.kind == FILE_FOLDER) &&
                      file_each(folder, survey_file, &survey, fault);
        if (usable && survey.same == json_object_size(texts))
            return folder;
        bool vacant = usable && survey.same == 0;
        if (vacant && fill(folder, texts, json_object_iter(texts), fault))
            return folder;
        free(folder);
        if (vacant)
            return NULL;
    }
    fault_at(fault, stem, 0, "cannot unpack the link: no folder by this name is free");
    return NULL;
}

char *share_unpack(json_t *texts, uint64_t digest, Fault *fault)
{
    char name[sizeof SHARE_FOLDERS + 16];
    snprintf(name, sizeof name, SHARE_FOLDERS "/%010" PRIx64, digest >> 24);
    char *stem = storage_path(FOLDER_DATA, name, fault);
    int lock = stem ? save_lock(stem, fault) : -1;
    char *folder = lock >= 0 ? choose(stem, texts, fault) : NULL;
    if (lock >= 0)
        save_unlock(lock);
    free(stem);
    return folder;
}

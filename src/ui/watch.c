#include "ui/watch.h"

#include "script/file.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

/* Some file systems stamp a save to two seconds, so a file as young as this is read every time. */
enum { SETTLING_SECONDS = 3 };

bool watch_sources(Watch *watch, const Sources *sources)
{
    watch_clear(watch);
    for (const Source *source = sources->files; source < sources->files + sources->file_count;
         source++) {
        struct stat status;
        if (!source->path || (stat(source->path, &status) == 0 && !S_ISREG(status.st_mode)))
            continue;
        Watched *file = &watch->files[watch->count++];
        *file = (Watched){.path = strdup(source->path), .text = strdup(source->text)};
        if (!file->path || !file->text) {
            watch_clear(watch);
            return false;
        }
    }
    return true;
}

void watch_clear(Watch *watch)
{
    for (int i = 0; i < watch->count; i++) {
        free(watch->files[i].path);
        free(watch->files[i].text);
    }
    watch->count = 0;
}

static bool same_status(const struct stat *a, const struct stat *b)
{
    return a->st_ino == b->st_ino && a->st_size == b->st_size && a->st_mtime == b->st_mtime &&
           a->st_ctime == b->st_ctime;
}

static bool has_changed(Watched *file)
{
    struct stat status;
    if (stat(file->path, &status) != 0)
        status = (struct stat){0};
    if (file->settled && same_status(&status, &file->status))
        return false;
    if (status.st_size == 0 && !file->gone) {
        file->gone = true;
        return false;
    }
    Fault fault;
    char *text = S_ISREG(status.st_mode) ? file_read(file->path, SOURCE_MAX_SIZE, &fault) : NULL;
    bool changed = text && file->text ? strcmp(text, file->text) != 0 : text != file->text;
    free(file->text);
    *file = (Watched){.path = file->path,
                      .text = text,
                      .status = status,
                      .settled = llabs(time(NULL) - status.st_ctime) > SETTLING_SECONDS};
    return changed;
}

const char *watch_look(Watch *watch)
{
    const char *changed = NULL;
    for (int i = 0; i < watch->count; i++)
        if (has_changed(&watch->files[i]))
            changed = watch->files[i].path;
    return changed;
}

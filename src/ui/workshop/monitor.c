#include "ui/workshop/monitor.h"

#include "platform/clock.h"
#include "platform/file.h"

#include <stdlib.h>
#include <string.h>

/* Some file systems stamp a save to two seconds, so a file as young as this is read every time. */
enum { SETTLING_SECONDS = 3 };

static bool watches(const Monitor *monitor, const char *path)
{
    for (int i = 0; i < monitor->count; i++)
        if (strcmp(monitor->files[i].path, path) == 0)
            return true;
    return false;
}

bool monitor_sources(Monitor *monitor, const Sources *sources)
{
    for (const Source *source = sources->files; source < sources->files + sources->file_count;
         source++) {
        if (!source->path || monitor->count == SOURCES_MAX || watches(monitor, source->path) ||
            file_status(source->path).kind > FILE_PLAIN)
            continue;
        Monitored *file = &monitor->files[monitor->count++];
        *file = (Monitored){.path = strdup(source->path), .text = strdup(source->text)};
        if (!file->path || !file->text) {
            monitor_clear(monitor);
            return false;
        }
    }
    return true;
}

void monitor_clear(Monitor *monitor)
{
    for (int i = 0; i < monitor->count; i++) {
        free(monitor->files[i].path);
        free(monitor->files[i].text);
    }
    monitor->count = 0;
}

static bool same_status(const FileStatus *a, const FileStatus *b)
{
    return a->number == b->number && a->size == b->size && a->written == b->written &&
           a->changed == b->changed;
}

static bool has_changed(Monitored *file)
{
    FileStatus status = file_status(file->path);
    if (file->settled && same_status(&status, &file->status))
        return false;
    if (status.size == 0 && !file->gone) {
        file->gone = true;
        return false;
    }
    Fault fault;
    char *text = status.kind == FILE_PLAIN ? file_read(file->path, SOURCE_MAX_SIZE, &fault) : NULL;
    bool changed = text && file->text ? strcmp(text, file->text) != 0 : text != file->text;
    free(file->text);
    *file = (Monitored){.path = file->path,
                        .text = text,
                        .status = status,
                        .settled = llabs(clock_date() - status.changed) > SETTLING_SECONDS};
    return changed;
}

const char *monitor_look(Monitor *monitor)
{
    const char *changed = NULL;
    for (int i = 0; i < monitor->count; i++)
        if (has_changed(&monitor->files[i]))
            changed = monitor->files[i].path;
    return changed;
}

/* Notices when the files behind a rule set are saved with other text. It goes by their paths, so
 * an editor that saves by renaming is noticed like any other. */
#ifndef MINO_UI_WORKSHOP_MONITOR_H
#define MINO_UI_WORKSHOP_MONITOR_H

#include "platform/file.h"
#include "script/sources.h"

#include <stdint.h>

typedef struct {
    char *path;
    char *text;        /* as last read; NULL if it could not be */
    FileStatus status; /* at that time */
    bool settled;      /* any later save will change the status */
    bool gone;         /* missing or empty at the last look, and not yet reported */
} Monitored;

/* All zero watches nothing. */
typedef struct {
    int count;
    Monitored files[SOURCES_MAX];
} Monitor;

/* Also watches these sources: those that came from files, and not from a pipe or a replay. False if
 * out of memory. */
bool monitor_sources(Monitor *monitor, const Sources *sources);
void monitor_clear(Monitor *monitor);

/* The path of a file whose text has changed since the last call, or NULL. A file that is missing or
 * empty may be halfway through a save, so it counts only when it is found so twice. */
const char *monitor_look(Monitor *monitor);

#endif

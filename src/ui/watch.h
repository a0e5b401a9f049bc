/* Notices when the files behind a rule set are saved with other text. It goes by their paths, so
 * an editor that saves by renaming is noticed like any other. */
#ifndef MINO_UI_WATCH_H
#define MINO_UI_WATCH_H

#include "script/sources.h"

#include <stdint.h>
#include <sys/stat.h>

typedef struct {
    char *path;
    char *text;         /* as last read; NULL if it could not be */
    struct stat status; /* at that time */
    bool settled;       /* any later save will change the status */
    bool gone;          /* missing or empty at the last look, and not yet reported */
} Watched;

/* All zero watches nothing. */
typedef struct {
    int count;
    Watched files[SOURCES_MAX];
} Watch;

/* Watches the sources that came from files, and not from a pipe or a replay. False if out of
 * memory. */
bool watch_sources(Watch *watch, const Sources *sources);
void watch_clear(Watch *watch);

/* The path of a file whose text has changed since the last call, or NULL. A file that is missing or
 * empty may be halfway through a save, so it counts only when it is found so twice. */
const char *watch_look(Watch *watch);

#endif

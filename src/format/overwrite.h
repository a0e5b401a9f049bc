/* A file is replaced only by another of its kind, so a slip on the command line destroys nothing.
 */
#ifndef MINO_FORMAT_OVERWRITE_H
#define MINO_FORMAT_OVERWRITE_H

#include "core/fault.h"

typedef enum {
    WRITES_SVG,
    WRITES_CSV,
    WRITES_HTML,
    WRITES_JUNIT,
    WRITES_REPLAY,
    WRITES_BOT
} Writes;

#define TUNED_BOT_OPENING "-- Weights that `mino tune` found"

/* False if the path has a script's name and the file is to be none, or leads to a file that holds
 * something else. */
bool overwrite_allowed(const char *path, Writes kind, Fault *fault);

#endif

/* A file is replaced only by another of its kind, so a slip on the command line destroys nothing.
 */
#ifndef MINO_FORMAT_OVERWRITE_H
#define MINO_FORMAT_OVERWRITE_H

#include "core/fault.h"

typedef enum { WRITES_SVG, WRITES_CSV, WRITES_HTML, WRITES_JUNIT, WRITES_REPLAY } Writes;

/* False if the path has a script's name, or leads to a file that holds something else. */
bool overwrite_allowed(const char *path, Writes kind, Fault *fault);

#endif

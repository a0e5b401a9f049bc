/* An outside program that is spoken to in lines, and that cannot outlive this one.
 *
 * A warden process stands between the two. When the program ends, or we stop it, or we die in
 * whatever way, the warden kills the program's process group and, on Linux, all else it started. */
#ifndef MINO_PLATFORM_CHILD_H
#define MINO_PLATFORM_CHILD_H

#include "core/fault.h"

enum { CHILD_LINE_MAX = 1 << 20 };

typedef struct Child Child;

/* Ends the waits of another thread. Once rung it stays so. */
typedef struct {
    int ends[2];
} Bell;

/* False if the system has no descriptors left. */
bool bell_open(Bell *bell);
void bell_close(Bell *bell);
void bell_ring(const Bell *bell);

/* Waits for so many seconds, or for the bell. */
void bell_wait(const Bell *bell, double seconds);

/* Runs a shell command, which shares our standard error. Every wait for it fails once the bell has
 * been rung. */
Child *child_start(const char *command, const Bell *bell, Fault *fault);

/* Closes its input, gives it so many seconds to end by itself, and returns when it is all gone. */
void child_stop(Child *child, double grace);

/* Gives the writes and reads that follow so many seconds in all. */
void child_allow(Child *child, double seconds);

/* A fault's message is what the program did: "exited with status 3". After one, only stop it. */
bool child_write(Child *child, const char *text, Fault *fault);

/* The next line, without its end, which lasts until the next call; or NULL. */
const char *child_read(Child *child, Fault *fault);

#endif

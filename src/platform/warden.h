/* The process that runs an outside program and clears up after it. */
#ifndef MINO_PLATFORM_WARDEN_H
#define MINO_PLATFORM_WARDEN_H

#include <sys/types.h>

/* Forks a warden, which runs a shell command on `input` and `output` until it ends or nobody holds
 * the pipe `lifeline` open for writing. It then kills what is left, and exits as a shell would:
 * with the command's status, or 128 plus its signal. Returns the warden's id, or -1 with errno set.
 */
pid_t warden_start(const char *command, int input, int output, int lifeline);

#endif

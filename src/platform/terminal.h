/* Standard error as a place to show things, and the signals that ask a program to stop. */
#ifndef MINO_PLATFORM_TERMINAL_H
#define MINO_PLATFORM_TERMINAL_H

#include <stdbool.h>

/* The width of standard error if a line can be redrawn there; else 0. */
int terminal_columns(void);

/* Discards all that is written to standard error, until the result is given to terminal_unmute. */
int terminal_mute(void);
void terminal_unmute(int muted);

/* Makes a write past `ulimit -f` fail as on a full disk, where it would have killed the program. */
void terminal_survive_size_limit(void);

/* While they are caught, SIGINT, SIGTERM and SIGHUP only make terminal_interrupted true. A hangup
 * that was being ignored still is. */
void terminal_catch_signals(bool catch);
bool terminal_interrupted(void);

/* Ends the program by the signal that was caught, if one was. */
void terminal_obey_signal(void);

#endif

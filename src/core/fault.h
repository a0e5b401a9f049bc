/* How library code reports an error: it fills in the caller's Fault and returns false or NULL. */
#ifndef MINO_CORE_FAULT_H
#define MINO_CORE_FAULT_H

#include <stdbool.h>

#define PRINTF_LIKE(string, first) __attribute__((format(printf, string, first)))

typedef struct {
    char message[4096]; /* whole, with its place; printable UTF-8; one line for each fault */
    char file[1024];    /* where the first fault is, for a tool that shows the source; or "" */
    int line;           /* from 1; 0 if unknown */
} Fault;

/* Both return false, so that a function can end with `return fault_set(...)`. The arguments may
 * point into the fault itself, and may hold users' text: control characters are made harmless. */
bool fault_set(Fault *fault, const char *format, ...) PRINTF_LIKE(2, 3);

/* Starts the message with "file:line: ", or with "file: " if the line is 0. */
bool fault_at(Fault *fault, const char *file, int line, const char *format, ...) PRINTF_LIKE(4, 5);

/* Ends the message with the seat, from 1, if there are several and it names none yet. False too. */
bool fault_name_seat(Fault *fault, int seat, int seats);

#endif

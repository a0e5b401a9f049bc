/* The progress bar of a long command, and Ctrl-C. */
#ifndef MINO_CLI_METER_H
#define MINO_CLI_METER_H

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    bool terminal;
    double started, seconds;
} Meter;

/* From now on the first SIGINT or SIGTERM only makes meter_show return false. Once its results are
 * out, the command calls terminal_obey_signal, to end as shells expect. */
void meter_start(Meter *meter);

/* Draws "[###...] 3/10 `what`, 0:07 left" on standard error, if that is a terminal. */
bool meter_show(Meter *meter, int64_t done, int64_t total, const char *what);

/* Takes the bar away. */
void meter_stop(Meter *meter);

#endif

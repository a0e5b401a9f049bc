/* Every finished game that could have set a record, in a file for each table of records. */
#ifndef MINO_FORMAT_PROGRESS_H
#define MINO_FORMAT_PROGRESS_H

#include "format/records.h"

typedef struct {
    int64_t date, score, lines, locked;
    double seconds;
    bool won;
} Result;

/* All zero is none. */
typedef struct {
    Result *results; /* the earliest first */
    size_t count;
} Progress;

/* The table's own records are among the results, even those from before there was such a file. */
bool progress_load(Progress *progress, const RecordTable *table, Fault *fault);
void progress_clear(Progress *progress);

/* Adds a game, unless it is not over or is practice. Call it before records_enter, which may push
 * an old record out. Safe against other windows; never replaces a damaged or newer file. */
bool progress_enter(const Ruleset *ruleset, const Summary *game, Fault *fault);

#endif

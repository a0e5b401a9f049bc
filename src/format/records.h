/* The player's best games, in a table for each combination of rules: the stack, the --set values
 * but for handling, and the text of any script that is not a shipped one. */
#ifndef MINO_FORMAT_RECORDS_H
#define MINO_FORMAT_RECORDS_H

#include "format/summary.h"

enum { RECORDS_VERSION = 1, RECORDS_KEPT = 10 };

typedef struct {
    Summary summary;
    char replay[LABEL_SIZE]; /* its file's name in the replay folder, or "" */
} Record;

typedef struct {
    char rules[LABEL_SIZE]; /* "guideline+sprint" */
    char sets[LABEL_SIZE];  /* as records_describe has them */
    char key[17];           /* tells the combinations apart */
    bool race;              /* ranked by the quickest win, not by the highest score */
    int count;
    Record best[RECORDS_KEPT]; /* best first */
} RecordTable;

/* All zero is none. */
typedef struct {
    RecordTable *tables; /* the one changed last comes first */
    size_t count;
} Records;

/* A missing file holds no records. A damaged or newer one is a fault. */
bool records_load(Records *records, Fault *fault);
void records_clear(Records *records);

/* The --set values that make it another game, to show, with what a menu offers under its label:
 * "board.width=6 lock.delay=1s · Start level: 5"; or "". */
void records_describe(const Ruleset *ruleset, char out[LABEL_SIZE]);

/* The table for these rules, or NULL. */
const RecordTable *records_find(const Records *records, const Ruleset *ruleset);

/* What that table would be, with no records yet and nothing in `sets`. */
RecordTable records_table_for(const Ruleset *ruleset);

/* A game of no points is listed, but is nothing to beat. */
static inline bool record_counts(const RecordTable *table, const Record *record)
{
    return table->race || record->summary.score > 0;
}

/* The record to beat under these rules, or NULL. */
const Record *records_best(const Records *records, const Ruleset *ruleset);

/* The path of a record's replay, which the caller frees; NULL if it has none. */
char *record_replay_path(const Record *record);

/* Enters a game and gives its place, from 1. The place is 0 for a game that is not over, is
 * practice, is a race that was not won, or is not among the best. `replay` is what replay_save
 * returned, or NULL. Safe against other windows; never replaces a damaged or newer file. */
bool records_enter(const Ruleset *ruleset, const Summary *game, const char *replay, int *place,
                   Fault *fault);

#endif

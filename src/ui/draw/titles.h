/* What the window calls things whose own names are for the command line. */
#ifndef MINO_UI_DRAW_TITLES_H
#define MINO_UI_DRAW_TITLES_H

#include "format/records.h"

/* Each writes to `out` and returns it. */

/* "SRS+ · Sprint", for rules named "SRS+ + Sprint". */
const char *title_of_rules(char out[LABEL_SIZE], const char *name);

/* "Lines: 4 · Board width: 6", for "options.lines=4 board.width=6". What records_describe has
 * labelled already stays as it is. */
const char *title_of_sets(char out[LABEL_SIZE], const char *sets);

/* Either of those with a line for each part. `out` may be the title itself. */
const char *break_title(char out[LABEL_SIZE], const char *title);

/* Both, for a rule set. The second is "" if nothing was chosen. */
typedef struct {
    char rules[LABEL_SIZE], sets[LABEL_SIZE];
} Titles;

Titles titles_of(const Ruleset *ruleset);

/* The figure that ranks a game: its time if it has won a race, or else its score. */
const char *title_of_result(char out[NAME_SIZE], const Summary *summary, bool race);

/* A shipped bot's own name, for that of its file. Any other name is returned as it is: it may be
 * from a stranger's replay, and so never leads to a command or to another file. */
const char *title_of_bot(char out[NAME_SIZE], const char *name);
bool bot_is_shipped(const char *name);

#endif

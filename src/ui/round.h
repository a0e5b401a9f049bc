/* A game in the window from its start until its replay and record are kept. */
#ifndef MINO_UI_ROUND_H
#define MINO_UI_ROUND_H

#include "format/summary.h"
#include "ui/play.h"

typedef struct {
    Ruleset *ruleset; /* NULL if the session brought its own */
    Session *session;
    bool seeded;
    Settings settings; /* when the rules were loaded */

    bool unsaved; /* the owner sets it when it plays a tick */
    char *replay; /* the path of the last one saved, or NULL */
    int place;    /* among the records, from 1; or 0 */
    bool has_best;
    Summary best; /* the record to beat */
} Round;

/* Close the round even if these fail. round_adopt takes the session. */
bool round_open(Round *round, App *app, const Plan *plan, Fault *fault);
void round_adopt(Round *round, App *app, Session *session);

/* Keeps the game, and frees it. */
void round_close(Round *round, App *app);

/* Keeps the game, and starts another like it. */
bool round_restart(Round *round, App *app, Fault *fault);

/* Saves the replay if there is anything new in it, and enters a finished game among the records.
 * What goes wrong is shown to the player. */
void round_keep(Round *round, App *app);

/* The same game again. It points into the round. */
Plan round_plan(const Round *round);

/* Whether the player has changed their handling since the rules were loaded. */
bool round_outdated(const Round *round, const App *app);

#endif

/* A game in the window from its start until its replay and record are kept. */
#ifndef MINO_UI_ROUND_H
#define MINO_UI_ROUND_H

#include "format/summary.h"
#include "lab/pilot.h"
#include "ui/play.h"

typedef struct {
    Ruleset *ruleset; /* NULL if the session brought its own */
    Session *session;
    bool seeded;
    BotOptions bot;    /* owns its name */
    Pilot *pilot;      /* or NULL, until the bot is next asked */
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

/* Asks the bot for the inputs of the next tick, without waiting long. */
BotStatus round_ask_bot(Round *round, BotInputs *inputs, Fault *fault);

/* Makes the bot forget its plans, for when the game has changed without it. */
void round_drop_pilot(Round *round);

/* The same game again. It points into the round. */
Plan round_plan(const Round *round);

/* Whether the player has changed their handling since the rules were loaded. */
bool round_outdated(const Round *round, const App *app);

#endif

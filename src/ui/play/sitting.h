/* A game in the window from its start until its replay and record are kept. */
#ifndef MINO_UI_PLAY_SITTING_H
#define MINO_UI_PLAY_SITTING_H

#include "bot/pilot.h"
#include "format/summary.h"
#include "ui/play/play.h"

typedef struct {
    Ruleset *ruleset; /* NULL if the match brought its own */
    Match *match;
    char **sets; /* those given at the launch, without the player's choices; ends with NULL */
    bool seeded;
    BotOptions bot;    /* owns its name */
    Pilot *pilot;      /* or NULL, until the bot is next asked */
    Settings settings; /* when the rules were loaded */

    bool unsaved;             /* the owner sets it when it plays a tick */
    char *replay;             /* the path of the last one saved, or NULL */
    int place;                /* among the records, from 1; or 0 */
    char options[LABEL_SIZE]; /* as records_describe has them */
    bool has_best;
    Summary best; /* the record to beat */
} Sitting;

/* Close the sitting even if these fail. sitting_adopt takes the match. */
bool sitting_open(Sitting *sitting, App *app, const Launch *launch, Fault *fault);
bool sitting_adopt(Sitting *sitting, App *app, Match *match, Fault *fault);

/* Keeps the game, and frees it. */
void sitting_close(Sitting *sitting, App *app);

/* Keeps the game, and starts another like it. */
bool sitting_restart(Sitting *sitting, App *app, Fault *fault);

/* Saves the replay if there is anything new in it, and enters a finished game among the records.
 * What goes wrong is shown to the player. */
void sitting_keep(Sitting *sitting, App *app);

/* Asks the bot for the inputs of the next tick, without waiting long. */
BotStatus sitting_ask_bot(Sitting *sitting, BotInputs *inputs, Fault *fault);

/* Makes the bot forget its plans, for when the game has changed without it. */
void sitting_drop_pilot(Sitting *sitting);

/* The same game again. It points into the sitting. */
Launch sitting_launch(const Sitting *sitting);

/* The rules as they are on the disk now, with those of this game's choices that they still offer.
 */
Ruleset *sitting_load_again(const Sitting *sitting, Fault *fault);

/* Whether the player has changed their handling or options since the rules were loaded. */
bool sitting_outdated(const Sitting *sitting, const App *app);

#endif

/* A match in the window from its start until its replay and record are kept, and then the next
 * round. */
#ifndef MINO_UI_PLAY_SITTING_H
#define MINO_UI_PLAY_SITTING_H

#include "ui/draw/titles.h"
#include "ui/play/chase.h"
#include "ui/play/lineup.h"

typedef struct {
    Ruleset *rulesets[SEATS_MAX]; /* NULL if the match brought its own */
    char **
        sets[SEATS_MAX]; /* those given at the launch, without the chosen options; NULL ends each */
    Match *match;
    Lineup lineup;
    Series series; /* before this round */
    bool seeded;
    uint64_t seed;     /* if so, of the first round; each later one has the next */
    Settings settings; /* when the rules were loaded */

    bool unsaved;     /* the owner sets it when it plays a tick */
    char *replay;     /* the path of the last one saved, or NULL */
    bool provisional; /* that one is of a game that may go on, and will then be replaced */
    int place;        /* among the records, from 1; or 0 */
    Titles titles;
    int spoken; /* the language's `uses` when those were written */
    Chase chase;

    Screen *host;
    int level;     /* as at the launch, until a round is undone or meddled with */
    int64_t jumps; /* the match's, when the round began */

    /* Of a game that was continued: the rules on the disk, and the replay that it came from.
     * sitting_restack sets the first too. */
    char *stack, *origin;
} Sitting;

/* Close the sitting even if these fail. sitting_adopt takes the match; `game` is the
 * bookmark that led to it, or NULL. */
bool sitting_open(Sitting *sitting, App *app, const Launch *launch, Fault *fault);
bool sitting_adopt(Sitting *sitting, App *app, Match *match, const Bookmark *game, Fault *fault);

/* Keeps the game, to be continued if it can be. sitting_close also frees it. */
void sitting_secure(Sitting *sitting, App *app);
void sitting_close(Sitting *sitting, App *app);

/* Keeps the game, if anything has happened in it, as one that will not be continued. */
void sitting_give_up(Sitting *sitting, App *app);

/* Brings the chase up to date. False if there is more to do. */
bool sitting_follow(Sitting *sitting, App *app);

/* Keeps the game, and starts the next round or a rematch. */
bool sitting_restart(Sitting *sitting, App *app, Fault *fault);

/* Saves the replay if there is anything new in it, and enters a finished game among the records.
 * What goes wrong is shown to the player. */
void sitting_keep(Sitting *sitting, App *app);

/* Whether the round has ended. Once every person has lost, the bots are not left to play it out. */
bool sitting_over(const Sitting *sitting);

/* Whether people have nothing to do but wait for the result. */
bool sitting_drags(const Sitting *sitting);

/* The score, with this round if it is over. */
Series sitting_score(const Sitting *sitting);

/* The score that a restart goes on from: none, but between two rounds. */
Series sitting_sequel(const Sitting *sitting);

/* The same match again, from 0 wins. It points into the sitting. */
Launch sitting_launch(const Sitting *sitting);

/* A seat's rules as they are on the disk now, with those of this game's choices that they still
 * offer.
 */
Ruleset *sitting_load_again(const Sitting *sitting, int seat, Fault *fault);

/* Makes this the stack that is loaded from now on. See play_restack. */
bool sitting_restack(Sitting *sitting, const char *stack);

/* Whether a player has changed their handling or options since the rules were loaded, or those are
 * a continued game's. */
bool sitting_outdated(const Sitting *sitting, const App *app);

#endif

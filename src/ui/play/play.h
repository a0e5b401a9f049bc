/* The screen on which a match is played, of one seat or more. A new match replaces all
 * screens, unless it has a host. */
#ifndef MINO_UI_PLAY_PLAY_H
#define MINO_UI_PLAY_PLAY_H

#include "bot/bot.h"
#include "ui/app.h"
#include "ui/play/series.h"
#include "ui/settings/bookmarks.h"

enum { WATCHED_HANDS = 8 }; /* presses a second: a pace at which a bot is good to watch */

/* What to play. All zero is the default game, alone, with a random seed. */
typedef struct {
    Recipe recipe; /* but for its preferences, which are the players' */
    Setup setup;   /* its board, board_name, queue and, if `seeded`, seed */
    bool seeded;
    bool waits; /* for a key before it starts */

    /* Who has each seat: with no name, a person, of whom there are PLAYERS_MAX at most. A bot that
     * has no hands, here or in its file, gets WATCHED_HANDS. */
    BotOptions bots[SEATS_MAX];
    int rivals;          /* the seats after the first */
    Recipe rival_recipe; /* theirs, if it has a stack */
    int lag;
    Series series;
    int level;    /* of the bots, if winning the series is to be remembered; or 0 */
    Screen *host; /* a play screen that stays, with those below it; or NULL */
} Launch;

/* Copies what it needs of the launch. On failure the screens stay as they are. */
bool play_open(App *app, const Launch *launch, Fault *fault);

/* Takes the match, even on failure, and waits for a key to play on from its present tick. */
bool play_take_over(App *app, Match *match, Fault *fault);
bool can_take_over(const Match *match);

/* The same at the end of the replay of an unfinished game. */
bool play_continue(App *app, const Bookmark *game, Fault *fault);

/* Opens the link, or starts from the fumen or board text, on the clipboard, or says why it cannot.
 */
void play_paste(App *app, Launch launch);

/* For a play screen that is further down: its match, and closing the screens above it. */
const Match *play_match(const Screen *screen);
void play_return(Screen *screen, App *app);

typedef struct {
    bool steered;       /* a person's keys go to the game, or would start it */
    bool inspected;     /* the inspector is open */
    const Fault *fault; /* the error that is shown, or NULL */
} PlayStatus;

/* All zero for a screen of another kind. */
PlayStatus play_status(const Screen *screen);

/* For a program that may be ended without warning: if this is a play screen, saves its game as
 * closing it would. */
void play_secure(Screen *screen, App *app);

/* If this is a play screen, its match goes on under another stack, as it would after a save. False
 * if it is over, or if its seats have different stacks. */
bool play_restack(Screen *screen, App *app, const char *stack);

/* Goes by the name that the seat has in a replay. */
bool played_by_person(const Match *match, int seat);

#endif

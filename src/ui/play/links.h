/* Links in the window: opening one, and making one of the game on show. */
#ifndef MINO_UI_PLAY_LINKS_H
#define MINO_UI_PLAY_LINKS_H

#include "match/share.h"
#include "ui/app.h"

/* Shows what share_open gave, which stays the caller's: its replay in a viewer, or else its game,
 * waiting for a key. On failure the screens stay as they are. */
bool link_show(App *app, const Share *share, Fault *fault);

/* The game, even of a link that has a replay. */
bool link_play(App *app, const Share *share, Fault *fault);

/* share_open and link_show in one. */
bool link_open(App *app, const char *text, Fault *fault);

typedef enum {
    LINK_RULES,    /* with the options that were chosen and the seats, but no one's handling */
    LINK_POSITION, /* and the board, the held, live and next pieces, and the seed */
    LINK_REPLAY,   /* the rules and the replay: of a game, so far; in a viewer, all of it */
} LinkKind;

/* A link to the topmost game that is played or watched, which the caller frees. `site` and `extras`
 * are as for share_write, and may be NULL. */
char *link_of(App *app, const char *site, LinkKind kind, const char *const *extras, Fault *fault);

/* The text of that game's replay, as for LINK_REPLAY. The caller frees it. */
char *replay_on_show(App *app, Fault *fault);

#endif

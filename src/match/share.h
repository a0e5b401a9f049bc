/* Links: rules, a position or a replay in the fragment of an address. docs/links.md has the format.
 */
#ifndef MINO_MATCH_SHARE_H
#define MINO_MATCH_SHARE_H

#include "match/match.h"

#define SHARE_SITE "http://127.0.0.1:8000/"

enum { SHARE_ROUNDS_MAX = 99 };

typedef struct {
    const char *bot; /* the name of a shipped one, or NULL for a person */
    double hands;    /* 0 for its own */
} Rival;

/* What a link holds. Any part may be left zero. */
typedef struct {
    Recipe recipe; /* its stack and sets; share_write also heeds its sources */
    Setup setup;   /* its board, queue and, if `seeded`, seed */
    bool seeded;

    Rival rivals[SEATS_MAX - 1]; /* the seats after the first */
    int rival_count;
    Recipe rival_recipe; /* theirs, if it has a stack */
    int lag, first_to;

    const char *replay; /* for share_write: the text of one */

    /* Paths, ending with NULL. share_write adds them to what the stacks load: scenario files and
     * translations. From share_open: all the link's scripts and translations. */
    const char *const *files;

    /* From share_open: where it went. The last two are NULL if it has no such thing. */
    const char *folder, *board_path;
    const char *replay_path; /* share_write takes one too, in place of `replay` */
} Share;

/* The link, which the caller frees; NULL if its game would not start, or it would be too long.
 * With no site, MINO_SITE names it, or else it is SHARE_SITE. */
char *share_write(const Share *share, const char *site, Fault *fault);

/* Whether there seems to be a link in the text. */
bool share_marked(const char *text);

/* Checks a stranger's link, and only then unpacks it into a folder of its own; one that still has
 * just these files is used again. The recipes are for ruleset_load, and both start with the folder,
 * so that their names never mean the user's scripts. They may yet fail to load. */
Share *share_open(const char *text, Fault *fault);
void share_free(Share *share);

#endif

/* Where the player left off: the last game, one to continue, and the window's size. They have a
 * file of their own, since they are not for a person to edit. */
#ifndef MINO_UI_SETTINGS_BOOKMARKS_H
#define MINO_UI_SETTINGS_BOOKMARKS_H

#include "format/summary.h"

enum { BOOKMARK_SETS = 64, BOOKMARK_STACK_SIZE = 4096 };

typedef struct {
    const char *stack;                   /* or NULL, if there is no such game */
    const char *sets[BOOKMARK_SETS + 1]; /* those given at its launch */
    const char *replay, *name;           /* for one to continue: its file, and the rules' name */
    Summary summary;                     /* likewise */
} Bookmark;

/* All zero is none. The texts last until they are cleared. */
typedef struct {
    Bookmark last, unfinished;
    bool last_was_match;
    int beaten; /* the highest level of bots that has lost a match */
    int width, height;
    json_t *json;
} Bookmarks;

/* Clear them either way. A part that makes no sense is left out. */
bool bookmarks_load(Bookmarks *bookmarks, Fault *fault);
void bookmarks_clear(Bookmarks *bookmarks);

/* A stack that finds these rules from any folder. False if there is none, as for a pipe. */
bool bookmark_stack(const Ruleset *ruleset, char out[BOOKMARK_STACK_SIZE]);

/* Each changes its own part, and leaves the rest as another window has it. A recipe with no stack
 * stands for the match that is set up. */
bool bookmark_last(const Recipe *recipe, Fault *fault);
bool bookmark_unfinished(const Recipe *recipe, const char *name, const Summary *summary,
                         const char *replay, Fault *fault);
bool bookmark_finished(const char *replay, Fault *fault); /* drops the one to continue, if it is */
bool bookmark_beaten(int level, Fault *fault);
bool bookmark_size(int width, int height, Fault *fault);

#endif

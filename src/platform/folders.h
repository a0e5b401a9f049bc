/* The folders that scripts and the player's files are found in. */
#ifndef MINO_PLATFORM_FOLDERS_H
#define MINO_PLATFORM_FOLDERS_H

#include <stdbool.h>

#define NO_SHIPPED_SCRIPTS                                                                         \
    "cannot find the shipped scripts; set MINO_SCRIPTS to the folder with rules/"

/* Each returns a path that the caller frees, or NULL: there is no such folder or, if errno is
 * ENOMEM, no memory. */
char *folder_shipped(void); /* holds rules/, mods/ and lib/; a real path */
char *folder_own(void);     /* the user's scripts, records and replays; it may not exist yet */
char *folder_config(void);  /* their settings; likewise */

/* Whether a path is within one of the last two. The XDG Base Directory Specification asks that
 * folders made on the way there be for the user alone. */
bool folder_is_private(const char *path);

#endif

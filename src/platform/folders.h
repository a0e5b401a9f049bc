/* The folders that scripts and the player's files are found in. */
#ifndef MINO_PLATFORM_FOLDERS_H
#define MINO_PLATFORM_FOLDERS_H

#define NO_SHIPPED_SCRIPTS                                                                         \
    "cannot find the shipped scripts; set MINO_SCRIPTS to the folder with rules/"

/* Each returns a path that the caller frees, or NULL: there is no such folder or, if errno is
 * ENOMEM, no memory. */
char *folder_shipped(void); /* holds rules/, mods/ and lib/; a real path */
char *folder_own(void);     /* the user's own scripts, under XDG_DATA_HOME */

/* "$variable/mino", or "$HOME/fallback/mino" if the variable is unset. It may not exist yet. */
char *folder_xdg(const char *variable, const char *fallback);

#endif

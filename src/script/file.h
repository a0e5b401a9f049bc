/* Reading users' files, and the folders that scripts are found in. */
#ifndef MINO_SCRIPT_FILE_H
#define MINO_SCRIPT_FILE_H

#include "core/fault.h"

#include <stddef.h>

/* The file's text as text_decode gives it, which the caller frees. A file of more than `limit`
 * bytes is refused. "-" is standard input. */
char *file_read(const char *path, size_t limit, Fault *fault);

/* A new string, which the caller frees, or NULL if out of memory. */
char *file_path(const char *format, ...) PRINTF_LIKE(1, 2);

/* The length of a path up to and with its last slash; 0 if it has none. */
int file_folder_length(const char *path);

/* Each returns a path that the caller frees, or NULL: there is no such folder or, if errno is
 * ENOMEM, no memory. */
char *file_shipped_folder(void); /* holds rules/, mods/ and lib/ */
#define FILE_NO_SCRIPTS                                                                            \
    "cannot find the shipped scripts; set MINO_SCRIPTS to the folder with rules/"

/* "$variable/mino", or "$HOME/fallback/mino" if the variable is unset. It may not exist yet. */
char *file_xdg_folder(const char *variable, const char *fallback);
char *file_user_folder(void); /* the user's own scripts, under XDG_DATA_HOME */

#endif

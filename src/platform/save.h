/* Writing files, each whole or not at all. */
#ifndef MINO_PLATFORM_SAVE_H
#define MINO_PLATFORM_SAVE_H

#include "core/fault.h"

/* Replaces a file, making its folders. A symbolic link is followed, and stays. Drafts that
 * killed writers have left in its folder are removed. */
bool save_file(const char *path, const char *text, Fault *fault);

/* Writes a file that must not exist yet. */
bool save_new(const char *path, const char *text, Fault *fault);

/* Writes a file named `stem` + `ending`, or stem-2, stem-3 and so on if that is taken. Returns its
 * path, which the caller frees. */
char *save_numbered(const char *stem, const char *ending, const char *text, Fault *fault);

void save_remove(const char *path);

/* Makes the folders that lead to a file. */
bool save_folders(const char *path, Fault *fault);

/* Whether the file could be written as things are, for asking before long work. */
bool save_possible(const char *path, Fault *fault);

/* Waits for sole use of the folder that holds `path`, and returns what to unlock; or -1. */
int save_lock(const char *path, Fault *fault);
void save_unlock(int lock);

#endif

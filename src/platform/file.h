/* Paths, and reading users' files. */
#ifndef MINO_PLATFORM_FILE_H
#define MINO_PLATFORM_FILE_H

#include "core/fault.h"

#include <limits.h>
#include <stddef.h>
#include <stdint.h>

/* A new string, which the caller frees, or NULL if out of memory. */
char *file_path(const char *format, ...) PRINTF_LIKE(1, 2);

/* The length of a path up to and with its last slash; 0 if it has none. */
int file_folder_length(const char *path);

bool file_ends_with(const char *path, const char *ending);

/* The path from the root, with no links on the way. False, with errno set, if it leads nowhere. */
bool file_real(const char *path, char real[static PATH_MAX]);

/* What a path leads to, through any links. */
typedef struct {
    enum {
        FILE_NONE,
        FILE_HIDDEN, /* the system will not say */
        FILE_PLAIN,
        FILE_FOLDER,
        FILE_STREAM, /* a pipe or a device */
    } kind;
    bool link;
    uint64_t device, number; /* together they tell files apart */
    int64_t size;
    int64_t written, changed; /* dates: of its contents, and of anything about it */
} FileStatus;

FileStatus file_status(const char *path);

static inline bool file_exists(const char *path)
{
    return file_status(path).kind >= FILE_PLAIN;
}

/* The file's text as text_decode gives it, which the caller frees. A file of more than `limit`
 * bytes is refused. "-" is standard input. */
char *file_read(const char *path, size_t limit, Fault *fault);

/* From now on a pipe, a device or standard input is read once, and file_read gives the same text
 * whenever it is asked again. For a program to call before it starts threads. */
void file_remember_streams(void);

/* As many of its first bytes as fit with a terminator; none if it cannot be read. */
size_t file_head(const char *path, char *text, size_t size);

/* Visits what a folder holds, in order and but for names with a leading dot, until `visit` returns
 * false. A folder that is not there holds nothing. */
bool file_each(const char *folder, bool (*visit)(void *context, const char *path, Fault *fault),
               void *context, Fault *fault);

#endif

#include "platform/save.h"

#include "platform/file.h"
#include "platform/folders.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

enum { LOCK_TRIES = 5000, LOCK_PAUSE_NS = 2000000, DRAFTS_SWEPT = 64, DRAFT_NAME_SIZE = 32 };

static bool cannot_write(const char *path, Fault *fault)
{
    return fault_at(fault, path, 0, "cannot save: %s", strerror(errno));
}

/* Opens the folder that holds `path`, making it if need be. On failure: -1, with errno set. */
static int open_folder(const char *path)
{
    const char *last = strrchr(path, '/');
    char *folder = last ? strndup(path, (size_t)(last - path) + 1) : strdup(".");
    if (!folder)
        return -1;
    mode_t mode = folder_is_private(folder) ? 0700 : 0777;
    int error = 0;
    for (char *slash = folder; (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        error = mkdir(folder, mode) == 0 || errno == EEXIST ? error : error ? error : errno;
        *slash = '/';
    }
    int descriptor = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    error = error ? error : errno;
    free(folder);
    errno = error;
    return descriptor;
}

/* A file system without locks gets none. The wait is bounded, since the holder may have been
 * suspended. */
int save_lock(const char *path, Fault *fault)
{
    int folder = open_folder(path);
    if (folder < 0) {
        cannot_write(path, fault);
        return -1;
    }
    for (int tries = 0; tries < LOCK_TRIES; tries++) {
        if (flock(folder, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK)
            return folder;
        nanosleep(&(struct timespec){.tv_nsec = LOCK_PAUSE_NS}, NULL);
    }
    close(folder);
    fault_at(fault, path, 0, "cannot save: another program keeps its folder locked");
    return -1;
}

/* Writes and closes. On failure errno is set. */
static bool fill(int file, const char *text, bool durable)
{
    bool fine = file >= 0;
    for (size_t left = strlen(text); fine && left > 0;) {
        ssize_t count = write(file, text, left);
        fine = count >= 0 || errno == EINTR;
        text += count > 0 ? count : 0;
        left -= count > 0 ? (size_t)count : 0;
    }
    fine = fine && (!durable || fsync(file) == 0);
    int error = errno;
    if (file >= 0 && close(file) != 0 && fine)
        return false;
    errno = error;
    return fine;
}

/* A file is first written as a draft in its folder. The writer holds a lock on the draft, and only
 * the holder of that lock renames or removes it. So one that can be locked was left by a kill. */

static void name_draft(char name[static DRAFT_NAME_SIZE], int number)
{
    snprintf(name, DRAFT_NAME_SIZE, ".mino-draft-%d.tmp", number);
}

static bool has_name(int file, int folder, const char *name)
{
    struct stat opened;
    struct stat named;
    return fstat(file, &opened) == 0 && fstatat(folder, name, &named, AT_SYMLINK_NOFOLLOW) == 0 &&
           S_ISREG(named.st_mode) && opened.st_dev == named.st_dev && opened.st_ino == named.st_ino;
}

/* Drafts take the lowest free number, so the folder, which may be large, need not be listed. */
static void sweep_drafts(int folder)
{
    char name[DRAFT_NAME_SIZE];
    for (int number = 0, file = -1; number < DRAFTS_SWEPT || file >= 0; number++) {
        name_draft(name, number);
        file = openat(folder, name, O_WRONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
        if (file < 0)
            continue;
        if (flock(file, LOCK_EX | LOCK_NB) == 0 && has_name(file, folder, name))
            unlinkat(folder, name, 0);
        close(file);
    }
}

/* A new draft, locked if the file system has locks. On failure: -1, with errno set. */
static int open_draft(int folder, char name[static DRAFT_NAME_SIZE])
{
    for (int number = 0;; number++) {
        name_draft(name, number);
        int file = openat(folder, name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (file < 0 && errno != EEXIST)
            return -1;
        if (file < 0)
            continue;
        if (flock(file, LOCK_EX | LOCK_NB) == 0 ? has_name(file, folder, name)
                                                : errno != EWOULDBLOCK)
            return file;
        close(file); /* another's sweep came between its making and its lock */
    }
}

/* `path` is in the folder. `old` describes the file replaced, or is NULL. */
static bool replace(int folder, const char *path, const char *text, const struct stat *old)
{
    char name[DRAFT_NAME_SIZE];
    sweep_drafts(folder);
    int draft = open_draft(folder, name);
    if (draft < 0)
        return false;
    if (old)
        fchmod(draft, old->st_mode & 0777);
    bool fine = fill(fcntl(draft, F_DUPFD_CLOEXEC, 0), text, true) &&
                renameat(folder, name, AT_FDCWD, path) == 0;
    int error = errno;
    if (!fine)
        unlinkat(folder, name, 0);
    close(draft);
    errno = error;
    return fine;
}

bool save_file(const char *path, const char *text, Fault *fault)
{
    struct stat old;
    bool exists = stat(path, &old) == 0;
    if (exists && !S_ISREG(old.st_mode)) /* a pipe or a device must not be replaced */
        return fill(open(path, O_WRONLY | O_CLOEXEC), text, false) || cannot_write(path, fault);
    if (exists && access(path, W_OK) != 0)
        return cannot_write(path, fault);

    char *real = realpath(path, NULL);
    const char *target = real ? real : path;
    int folder = open_folder(target);
    bool fine = (folder >= 0 && replace(folder, target, text, exists ? &old : NULL)) ||
                cannot_write(path, fault);
    if (folder >= 0) {
        fsync(folder); /* makes the rename last; the file is whole either way */
        close(folder);
    }
    free(real);
    return fine;
}

char *save_numbered(const char *stem, const char *ending, const char *text, Fault *fault)
{
    int lock = save_lock(stem, fault);
    if (lock < 0)
        return NULL;
    struct stat taken;
    char *path = file_path("%s%s", stem, ending);
    for (int number = 2; path && lstat(path, &taken) == 0; number++) {
        free(path);
        path = file_path("%s-%d%s", stem, number, ending);
    }
    if (!path) {
        fault_set(fault, "out of memory");
    } else if (!save_file(path, text, fault)) {
        free(path);
        path = NULL;
    }
    save_unlock(lock);
    return path;
}

void save_unlock(int lock)
{
    close(lock);
}

bool save_folders(const char *path, Fault *fault)
{
    int folder = open_folder(path);
    return folder >= 0 ? close(folder) == 0 : cannot_write(path, fault);
}

bool save_new(const char *path, const char *text, Fault *fault)
{
    int file = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (file < 0 && errno == EEXIST)
        return fault_at(fault, path, 0, "it exists already; choose another name");
    if (fill(file, text, false))
        return true;
    cannot_write(path, fault);
    if (file >= 0)
        save_remove(path);
    return false;
}

void save_remove(const char *path)
{
    unlink(path);
}

bool save_possible(const char *path, Fault *fault)
{
    FileStatus status = file_status(path);
    if (status.kind == FILE_STREAM || status.link) /* trying a pipe would end it */
        return true;
    if (!fill(open(path, O_WRONLY | O_CREAT | O_CLOEXEC, 0666), "", false))
        return cannot_write(path, fault);
    if (status.kind == FILE_NONE)
        save_remove(path);
    return true;
}

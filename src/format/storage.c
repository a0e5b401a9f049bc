#include "format/storage.h"

#include "script/file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

enum { LOCK_TRIES = 5000, LOCK_PAUSE_NS = 2000000, BYTES_PER_CONTAINER = 16 };

char *storage_path(Folder folder, const char *name, Fault *fault)
{
    char *base = folder == FOLDER_CONFIG ? file_xdg_folder("XDG_CONFIG_HOME", ".config")
                                         : file_xdg_folder("XDG_DATA_HOME", ".local/share");
    if (!base) {
        fault_set(fault, "there is no folder to keep files in: set HOME");
        return NULL;
    }
    char *path = file_path("%s/%s%s", base, folder == FOLDER_REPLAYS ? "replays/" : "", name);
    free(base);
    if (!path)
        fault_set(fault, "out of memory");
    return path;
}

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
    int error = 0;
    for (char *slash = folder; (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        error = mkdir(folder, 0777) == 0 || errno == EEXIST ? error : error ? error : errno;
        *slash = '/';
    }
    int descriptor = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    error = error ? error : errno;
    free(folder);
    errno = error;
    return descriptor;
}

/* Waits for sole use of the folder that holds `path`, until the descriptor is closed. A file system
 * without locks gets none. The wait is bounded, since the holder may have been suspended. */
static int lock_folder(const char *path, Fault *fault)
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

/* Writes a file beside `path` and renames it. `old` describes the file replaced, or is NULL. */
static bool replace(const char *path, const char *text, const struct stat *old)
{
    char *draft = NULL;
    int file = -1;
    for (int number = 0; file < 0 && (number == 0 || errno == EEXIST); number++) {
        free(draft);
        draft = file_path("%s.%d.tmp", path, number);
        if (!draft)
            return false;
        file = open(draft, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    }
    if (file >= 0 && old)
        fchmod(file, old->st_mode & 0777);
    bool fine = fill(file, text, true) && rename(draft, path) == 0;
    int error = errno;
    if (!fine && file >= 0)
        unlink(draft);
    free(draft);
    errno = error;
    return fine;
}

bool storage_write(const char *path, const char *text, Fault *fault)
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
    bool fine =
        (folder >= 0 && replace(target, text, exists ? &old : NULL)) || cannot_write(path, fault);
    if (folder >= 0) {
        fsync(folder); /* makes the rename last; the file is whole either way */
        close(folder);
    }
    free(real);
    return fine;
}

char *storage_create(const char *stem, const char *ending, const char *text, Fault *fault)
{
    int lock = lock_folder(stem, fault);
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
    } else if (!storage_write(path, text, fault)) {
        free(path);
        path = NULL;
    }
    close(lock);
    return path;
}

json_t *storage_object(const Format *format)
{
    return json_pack("{s:s, s:i}", "format", format->name, "version", format->version);
}

/* Parsed, a "{}" takes a hundred times its bytes, so a limit on size alone bounds no memory. */
static size_t count_containers(const char *text)
{
    size_t count = 0;
    for (bool quoted = false; *text; text++) {
        if (quoted && text[0] == '\\' && text[1])
            text++;
        else if (*text == '"')
            quoted = !quoted;
        else if (!quoted && (*text == '[' || *text == '{'))
            count++;
    }
    return count;
}

static bool check_format(const char *path, const json_t *object, const Format *format, Fault *fault)
{
    const char *name = json_string_value(json_object_get(object, "format"));
    json_int_t version = json_integer_value(json_object_get(object, "version"));
    if (!name || strcmp(name, format->name) != 0)
        return fault_at(fault, path, 0, "this is not a %s file: it lacks \"format\": \"%s\"",
                        format->name, format->name);
    if (version < 1)
        return fault_at(fault, path, 0, "damaged: \"version\" must be a whole number from 1");
    if (version > format->version)
        return fault_at(fault, path, 0,
                        "a newer Mino wrote this file (version %lld; this one reads up to %d)",
                        (long long)version, format->version);
    return true;
}

/* Names the slips that a person editing JSON makes most, from the token that ends at `end`. */
static const char *remedy(const char *text, int end)
{
    if (end < 1 || (size_t)end > strlen(text))
        return "";
    char token = text[--end];
    while (end > 0 && strchr(" \t\r\n", text[end - 1]))
        end--;
    if (strchr("]}", token) && end > 0 && text[end - 1] == ',')
        return "; remove the comma before it";
    return strchr("/#", token) ? "; JSON has no comments" : "";
}

json_t *storage_parse(const char *path, const char *text, const Format *format, Fault *fault)
{
    if (count_containers(text) > format->limit / BYTES_PER_CONTAINER) {
        fault_at(fault, path, 0, "damaged: it holds too many values");
        return NULL;
    }
    json_error_t error;
    json_t *object = json_loads(text, JSON_REJECT_DUPLICATES, &error);
    if (!object) {
        fault_at(fault, path, error.line > 0 ? error.line : 0, "damaged, or not a %s file: %s%s",
                 format->name, error.text, remedy(text, error.position));
    } else if (!check_format(path, object, format, fault)) {
        json_decref(object);
        object = NULL;
    }
    return object;
}

json_t *storage_read(const char *path, const Format *format, Fault *fault)
{
    char *text = file_read(path, format->limit, fault);
    json_t *object = text ? storage_parse(path, text, format, fault) : NULL;
    free(text);
    return object;
}

json_t *storage_read_or_new(const char *path, const Format *format, Fault *fault)
{
    if (access(path, F_OK) == 0 || (errno != ENOENT && errno != ENOTDIR))
        return storage_read(path, format, fault);
    json_t *object = storage_object(format);
    if (!object)
        fault_set(fault, "out of memory");
    return object;
}

static bool write_object(const char *path, json_t *object, const Format *format, Fault *fault)
{
    bool stamped = json_object_set_new(object, "version", json_integer(format->version)) == 0;
    char *json = stamped ? json_dumps(object, JSON_INDENT(2) | JSON_REAL_PRECISION(15)) : NULL;
    char *text = json ? file_path("%s\n", json) : NULL;
    bool fine = false;
    if (!text)
        fault_set(fault, "out of memory");
    else if (strlen(text) > format->limit)
        fault_at(fault, path, 0, "cannot save: it would be over %zu bytes", format->limit);
    else
        fine = storage_write(path, text, fault);
    free(text);
    free(json);
    return fine;
}

bool storage_update(const char *path, const Format *format,
                    bool (*change)(void *context, json_t *object, Fault *fault), void *context,
                    Fault *fault)
{
    int lock = lock_folder(path, fault);
    if (lock < 0)
        return false;
    json_t *object = storage_read_or_new(path, format, fault);
    bool fine =
        object && change(context, object, fault) && write_object(path, object, format, fault);
    json_decref(object);
    close(lock);
    return fine;
}

#include "platform/file.h"

#include "core/text.h"

#include <dirent.h>
#include <errno.h>
#include <pthread.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* What came of reading a stream, which cannot be read again. */
typedef struct Memory {
    struct Memory *next;
    dev_t device;
    ino_t number;
    char *text; /* or NULL, and then there is a fault */
    Fault fault;
} Memory;

static bool remembering;
static Memory *memories;
static pthread_mutex_t memories_lock = PTHREAD_MUTEX_INITIALIZER;

static char *read_stream(FILE *stream, const char *name, size_t limit, Fault *fault)
{
    char *bytes = NULL;
    struct stat status;
    bool too_large = fstat(fileno(stream), &status) == 0 && S_ISREG(status.st_mode) &&
                     (uintmax_t)status.st_size > limit;
    size_t size = too_large ? limit + 1 : 0;
    size_t capacity = 0;
    while (size == capacity && size <= limit) {
        capacity = capacity ? 2 * capacity : 1 << 14;
        char *grown = realloc(bytes, capacity);
        if (!grown)
            break;
        bytes = grown;
        size += fread(bytes + size, 1, capacity - size, stream);
    }
    char *text = NULL;
    if (size > limit)
        fault_at(fault, name, 0, "the file is larger than the limit of %zu bytes", limit);
    else if (!feof(stream))
        fault_at(fault, name, 0, "cannot read it: %s", strerror(errno));
    else
        text = text_decode(name, bytes, size, fault);
    free(bytes);
    return text;
}

static char *read_path(const char *path, size_t limit, Fault *fault)
{
    if (strcmp(path, "-") == 0)
        return read_stream(stdin, "standard input", limit, fault);
    FILE *stream = fopen(path, "rb");
    if (!stream) {
        fault_at(fault, path, 0, "cannot open it: %s", strerror(errno));
        return NULL;
    }
    char *text = read_stream(stream, path, limit, fault);
    fclose(stream);
    return text;
}

static const Memory *recall(const char *path, const struct stat *status, size_t limit)
{
    Memory *memory = memories;
    while (memory && (memory->device != status->st_dev || memory->number != status->st_ino))
        memory = memory->next;
    if (!memory && (memory = malloc(sizeof *memory))) {
        *memory = (Memory){.next = memories, .device = status->st_dev, .number = status->st_ino};
        memory->text = read_path(path, limit, &memory->fault);
        memories = memory;
    }
    return memory;
}

void file_remember_streams(void)
{
    remembering = true;
}

char *file_read(const char *path, size_t limit, Fault *fault)
{
    struct stat status;
    bool once = strcmp(path, "-") == 0 ? fstat(STDIN_FILENO, &status) == 0
                                       : stat(path, &status) == 0 && !S_ISREG(status.st_mode) &&
                                             !S_ISDIR(status.st_mode);
    if (!once || !remembering)
        return read_path(path, limit, fault);
    pthread_mutex_lock(&memories_lock);
    const Memory *memory = recall(path, &status, limit);
    pthread_mutex_unlock(&memories_lock);
    char *text = memory && memory->text ? strdup(memory->text) : NULL;
    if (memory && !memory->text)
        *fault = memory->fault;
    else if (!text)
        fault_set(fault, "out of memory");
    return text;
}

char *file_path(const char *format, ...)
{
    va_list values;
    va_start(values, format);
    size_t size = (size_t)vsnprintf(NULL, 0, format, values) + 1;
    va_end(values);
    char *path = malloc(size);
    if (!path) {
        errno = ENOMEM;
        return NULL;
    }
    va_start(values, format);
    vsnprintf(path, size, format, values);
    va_end(values);
    return path;
}

int file_folder_length(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? (int)(slash - path) + 1 : 0;
}

bool file_ends_with(const char *path, const char *ending)
{
    size_t length = strlen(path);
    return length >= strlen(ending) && strcmp(path + length - strlen(ending), ending) == 0;
}

bool file_real(const char *path, char real[static PATH_MAX])
{
    return realpath(path, real);
}

FileStatus file_status(const char *path)
{
    struct stat status;
    bool link = lstat(path, &status) == 0 && S_ISLNK(status.st_mode);
    if (stat(path, &status) != 0)
        return (FileStatus){errno == ENOENT || errno == ENOTDIR ? FILE_NONE : FILE_HIDDEN,
                            .link = link};
    return (FileStatus){
        .kind = S_ISREG(status.st_mode)   ? FILE_PLAIN
                : S_ISDIR(status.st_mode) ? FILE_FOLDER
                                          : FILE_STREAM,
        .link = link,
        .device = (uint64_t)status.st_dev,
        .number = status.st_ino,
        .size = status.st_size,
        .written = status.st_mtime,
        .changed = status.st_ctime,
    };
}

size_t file_head(const char *path, char *text, size_t size)
{
    FILE *file = fopen(path, "rb");
    size_t length = file ? fread(text, 1, size - 1, file) : 0;
    text[length] = '\0';
    if (file)
        fclose(file);
    return length;
}

static int is_visible(const struct dirent *entry)
{
    return entry->d_name[0] != '.';
}

bool file_each(const char *folder, bool (*visit)(void *context, const char *path, Fault *fault),
               void *context, Fault *fault)
{
    struct dirent **entries = NULL;
    int count = scandir(folder, &entries, is_visible, alphasort);
    if (count < 0)
        return errno == ENOENT || errno == ENOTDIR ||
               fault_at(fault, folder, 0, "cannot list it: %s", strerror(errno));
    const char *slash = file_ends_with(folder, "/") ? "" : "/";
    bool fine = true;
    for (int i = 0; i < count; i++) {
        char *path = fine ? file_path("%s%s%s", folder, slash, entries[i]->d_name) : NULL;
        fine = path ? visit(context, path, fault) : fine && fault_set(fault, "out of memory");
        free(path);
        free(entries[i]);
    }
    free((void *)entries);
    return fine;
}

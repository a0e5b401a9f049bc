#define _GNU_SOURCE /* for dladdr */

#include "script/file.h"

#include "core/text.h"

#include <dlfcn.h>
#include <errno.h>
#include <limits.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef __APPLE__
#include <mach-o/dyld.h>
#endif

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

char *file_read(const char *path, size_t limit, Fault *fault)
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

/* The file that this code was loaded from: the shared library, or else the program. */
static bool find_self(char path[static PATH_MAX])
{
    Dl_info self;
    if (dladdr(MINO_DATADIR, &self) && strstr(self.dli_fname, "libmino.") &&
        realpath(self.dli_fname, path))
        return true;
#ifdef __APPLE__
    char given[PATH_MAX];
    uint32_t size = sizeof given;
    return _NSGetExecutablePath(given, &size) == 0 && realpath(given, path);
#else
    return realpath("/proc/self/exe", path);
#endif
}

static bool has_scripts(char found[static PATH_MAX], const char *folder, const char *tail)
{
    char proof[PATH_MAX + 32];
    snprintf(proof, sizeof proof, "%s%s/rules/default.lua", folder, tail);
    return access(proof, F_OK) == 0 && snprintf(found, PATH_MAX, "%s%s", folder, tail) < PATH_MAX;
}

/* The program finds the scripts that came with it, in a checkout or under any prefix. */
static bool find_scripts(char found[static PATH_MAX])
{
    const char *chosen = getenv("MINO_SCRIPTS");
    if (chosen && *chosen)
        return has_scripts(found, chosen, "");

    char path[PATH_MAX];
    int levels = find_self(path) ? 4 : 0;
    for (char *slash; levels-- > 0 && (slash = strrchr(path, '/'));) {
        *slash = '\0';
        if (has_scripts(found, path, "/scripts") || has_scripts(found, path, "/share/mino/scripts"))
            return true;
    }
    return has_scripts(found, MINO_DATADIR, "");
}

char *file_shipped_folder(void)
{
    char found[PATH_MAX];
    return find_scripts(found) ? file_path("%s", found) : NULL;
}

char *file_xdg_folder(const char *variable, const char *fallback)
{
    const char *base = getenv(variable);
    if (base && *base == '/')
        return file_path("%s/mino", base);
    const char *home = getenv("HOME");
    return home && *home ? file_path("%s/%s/mino", home, fallback) : NULL;
}

char *file_user_folder(void)
{
    return file_xdg_folder("XDG_DATA_HOME", ".local/share");
}

#define _GNU_SOURCE /* for dladdr */

#include "platform/folders.h"

#include "platform/file.h"

#include <dlfcn.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#ifdef __APPLE__
#include <mach-o/dyld.h>
#endif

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

char *folder_shipped(void)
{
    char found[PATH_MAX];
    char real[PATH_MAX];
    return find_scripts(found) && file_real(found, real) ? file_path("%s", real) : NULL;
}

/* "$variable/mino", or "$HOME/fallback/mino" if the variable is unset. */
static char *folder_xdg(const char *variable, const char *fallback)
{
    const char *base = getenv(variable);
    if (base && *base == '/')
        return file_path("%s/mino", base);
    const char *home = getenv("HOME");
    return home && *home ? file_path("%s/%s/mino", home, fallback) : NULL;
}

char *folder_own(void)
{
    return folder_xdg("XDG_DATA_HOME", ".local/share");
}

char *folder_config(void)
{
    return folder_xdg("XDG_CONFIG_HOME", ".config");
}

static bool is_under(const char *path, char *(*find)(void))
{
    char *folder = find();
    bool under =
        folder && strncmp(path, folder, strlen(folder)) == 0 && path[strlen(folder)] == '/';
    free(folder);
    return under;
}

bool folder_is_private(const char *path)
{
    return is_under(path, folder_own) || is_under(path, folder_config);
}

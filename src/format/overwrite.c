#include "format/overwrite.h"

#include "script/file.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

enum { LARGEST_FILE = 256 << 20 };

/* A file is of a kind if it has the ending, or if it starts with `opening` and has `mark` in it.
 * Many other things end in .xml and .json, so those endings prove nothing. */
static const struct {
    const char *name, *ending, *opening, *mark;
} kinds[] = {
    [WRITES_SVG] = {"an SVG picture", ".svg", "<svg", ""},
    [WRITES_CSV] = {"a CSV table", ".csv", "variant,", ""},
    [WRITES_HTML] = {"an HTML page", ".html", "<!DOCTYPE html", ""},
    [WRITES_JUNIT] = {"a JUnit report", NULL, "<", "<testsuite"},
    [WRITES_REPLAY] = {"a replay", NULL, "{", "\"mino replay\""},
};

static bool has_ending(const char *path, const char *ending)
{
    const char *dot = path ? strrchr(path, '.') : NULL;
    return dot && ending && strcasecmp(dot, ending) == 0;
}

static bool holds(const char *path, Writes kind)
{
    Fault unreadable;
    char *text = file_read(path, LARGEST_FILE, &unreadable);
    const char *start = text ? text + strspn(text, " \t\n") : NULL;
    const char *opening = kinds[kind].opening;
    bool same = start && (!*start || (strncmp(start, opening, strlen(opening)) == 0 &&
                                      strstr(start, kinds[kind].mark)));
    free(text);
    return same;
}

bool overwrite_allowed(const char *path, Writes kind, Fault *fault)
{
    struct stat status;
    char *real = realpath(path, NULL);
    bool script = has_ending(path, ".lua") || has_ending(real, ".lua");
    bool other = real && stat(real, &status) == 0 && S_ISREG(status.st_mode) &&
                 !has_ending(real, kinds[kind].ending) && !holds(real, kind);
    free(real);
    if (script)
        return fault_set(fault, "%s is a name for a script, not for %s", path, kinds[kind].name);
    return !other || fault_set(fault, "%s exists and is not %s, so it was left as it is", path,
                               kinds[kind].name);
}

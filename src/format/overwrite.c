#include "format/overwrite.h"

#include "platform/file.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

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
    [WRITES_BOT] = {"a bot that `mino tune` wrote", NULL, TUNED_BOT_OPENING, ""},
};

static bool has_ending(const char *path, const char *ending)
{
    const char *dot = strrchr(path, '.');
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
    char real[PATH_MAX];
    const char *target = file_real(path, real) ? real : path;
    bool script = has_ending(path, ".lua") || has_ending(target, ".lua");
    bool other = file_status(target).kind == FILE_PLAIN &&
                 !has_ending(target, kinds[kind].ending) && !holds(target, kind);
    if (script && kind != WRITES_BOT)
        return fault_set(fault, "%s is a name for a script, not for %s", path, kinds[kind].name);
    return !other || fault_set(fault, "%s exists and is not %s, so it was left as it is", path,
                               kinds[kind].name);
}

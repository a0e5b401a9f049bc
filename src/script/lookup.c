/* Finds the file that a name or a path means, and keeps scripts within their folders. */
#include "platform/file.h"
#include "platform/folders.h"
#include "script/sources.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define WITHIN_REACH                                                                               \
    " in this script's folder tree or the script folders; nothing outside them is loaded"

enum { INDEX_MAX_SIZE = 4 << 20 };

/* One look-up on the disk. Its paths are real ones, or "" for none. */
typedef struct {
    Sources *sources;
    const Source *from; /* NULL for the recipe */
    char user[PATH_MAX], shipped[PATH_MAX], shares[PATH_MAX];
    int file;    /* once found */
    bool failed; /* a file is there but cannot be had */
    Fault *fault;
} Lookup;

static bool is_within(const char *path, const char *folder)
{
    size_t length = folder ? strlen(folder) : 0;
    return length > 0 && strncmp(path, folder, length) == 0 &&
           (path[length] == '/' || folder[length - 1] == '/');
}

static void keep_folder(Lookup *lookup, char real[static PATH_MAX], char *(*find)(void))
{
    errno = 0;
    char *folder = find();
    if (!folder && errno == ENOMEM)
        lookup->failed = !fault_set(lookup->fault, "out of memory");
    if (!folder || !file_real(folder, real))
        real[0] = '\0';
    free(folder);
}

static void begin(Lookup *lookup, Sources *sources, int from, Fault *fault)
{
    *lookup = (Lookup){.sources = sources, .file = -1, .fault = fault};
    lookup->from = from == FROM_RECIPE ? NULL : &sources->files[from];
    keep_folder(lookup, lookup->user, folder_own);
    keep_folder(lookup, lookup->shipped, folder_shipped);
    char shares[PATH_MAX + sizeof SHARE_FOLDERS];
    snprintf(shares, sizeof shares, "%s/" SHARE_FOLDERS, lookup->user);
    if (!*lookup->user || !file_real(shares, lookup->shares))
        lookup->shares[0] = '\0';

    const char *asker = lookup->from ? lookup->from->path : NULL;
    if (sources->share &&
        (!asker || is_within(asker, sources->share) || is_within(asker, lookup->shipped)))
        snprintf(lookup->user, PATH_MAX, "%s", sources->share);
}

static bool done(const Lookup *lookup)
{
    return lookup->file >= 0 || lookup->failed;
}

/* ---- Shared links */

static bool has_index(const char *folder)
{
    char index[PATH_MAX];
    return snprintf(index, sizeof index, "%s/" SHARE_INDEX, folder) < PATH_MAX &&
           file_status(index).kind == FILE_PLAIN;
}

static bool read_index(Sources *sources, Fault *fault)
{
    char path[PATH_MAX];
    json_error_t error;
    snprintf(path, sizeof path, "%s/" SHARE_INDEX, sources->share);
    char *text = file_read(path, INDEX_MAX_SIZE, fault);
    if (!text)
        return false;
    json_t *index = json_loads(text, 0, &error);
    bool read = index || fault_at(fault, path, error.line, "damaged: %s", error.text);
    sources->asks = json_incref(json_object_get(index, "asks"));
    json_decref(index);
    free(text);
    return read;
}

/* Draws on the link that this real path lies in, if there is one. */
static bool enter(Lookup *lookup, const char *path)
{
    Sources *sources = lookup->sources;
    if (!is_within(path, lookup->shares))
        return true;
    char folder[PATH_MAX];
    size_t start = strlen(lookup->shares) + 1;
    snprintf(folder, sizeof folder, "%.*s", (int)(start + strcspn(path + start, "/")), path);
    if (!has_index(folder))
        return true;
    if (sources->share)
        return strcmp(sources->share, folder) == 0 ||
               fault_at(lookup->fault, path, 0, "a stack can draw on only one link's scripts");
    sources->share = strdup(folder);
    return sources->share ? read_index(sources, lookup->fault)
                          : fault_set(lookup->fault, "out of memory");
}

bool sources_enter(Sources *sources, const char *path, Fault *fault)
{
    Lookup lookup;
    char real[PATH_MAX];
    begin(&lookup, sources, FROM_RECIPE, fault);
    return !lookup.failed && (!file_real(path, real) || enter(&lookup, real));
}

/* Whether a name in a link's index stands for the asking file. */
static bool is_asker(const Lookup *lookup, const char *name)
{
    if (!lookup->from || !lookup->from->path)
        return !lookup->from && !*name;
    bool shipped = strncmp(name, SHIPPED_MARK, strlen(SHIPPED_MARK)) == 0;
    const char *folder = shipped ? lookup->shipped : lookup->sources->share;
    return is_within(lookup->from->path, folder) &&
           strcmp(lookup->from->path + strlen(folder) + 1,
                  name + (shipped ? strlen(SHIPPED_MARK) : 0)) == 0;
}

/* ---- Finding */

/* Takes the file, or finds it among those already read. */
static void take(Lookup *lookup, const char *name, const char *path, const char *root)
{
    Sources *sources = lookup->sources;
    for (int i = 0; i < sources->file_count; i++)
        if (sources->files[i].path && strcmp(sources->files[i].path, path) == 0)
            lookup->file = i;
    if (lookup->file >= 0)
        return;
    char *text = enter(lookup, path) ? file_read(path, SOURCE_MAX_SIZE, lookup->fault) : NULL;
    char share[PATH_MAX + 1];
    if (is_within(path, sources->share)) { /* however it was reached, it gets no further */
        snprintf(share, sizeof share, "%s/", sources->share);
        root = share;
    }
    if (text)
        lookup->file = sources_add_file(sources, name, text, path, root, lookup->fault);
    lookup->failed = lookup->file < 0;
    free(text);
}

static bool is_file(const char *path)
{
    return file_exists(path) && file_status(path).kind != FILE_FOLDER;
}

/* What the user names is trusted: it may be anywhere, or a pipe. */
static void take_given(Lookup *lookup, const char *path)
{
    char real[PATH_MAX];
    char root[PATH_MAX];
    if (!file_real(path, real)) {
        take(lookup, path, path, NULL);
        return;
    }
    snprintf(root, sizeof root, "%.*s", file_folder_length(real), real);
    take(lookup, path, real, root);
}

static void try_name(Lookup *lookup, const char *folder, const char *part, const char *name)
{
    char path[PATH_MAX];
    char real[PATH_MAX];
    if (done(lookup) || !*folder ||
        snprintf(path, sizeof path, "%s/%s%s.lua", folder, part, name) >= PATH_MAX ||
        !file_real(path, real) || file_status(real).kind != FILE_PLAIN ||
        !file_ends_with(real, ".lua"))
        return;
    if (lookup->from && lookup->from->path && strcmp(lookup->from->path, real) == 0)
        return; /* a file that extends its own name */
    take(lookup, path, real, folder);
}

/* A name has no slash, so it stays within the script folders. */
static void find_name(Lookup *lookup, const char *name)
{
    try_name(lookup, lookup->user, "", name);
    try_name(lookup, lookup->user, "rules/", name);
    try_name(lookup, lookup->user, "mods/", name);
    try_name(lookup, lookup->shipped, "rules/", name);
    try_name(lookup, lookup->shipped, "mods/", name);
}

/* Tries `tail` in the folder of `base`. `shown` is that folder as messages name it. */
static void try_path(Lookup *lookup, const char *base, const char *shown, const char *tail)
{
    char path[PATH_MAX];
    char real[PATH_MAX];
    if (done(lookup) || !base ||
        snprintf(path, sizeof path, "%.*s%s", *tail == '/' ? 0 : file_folder_length(base), base,
                 tail) >= PATH_MAX ||
        !file_real(path, real))
        return;

    const char *own = lookup->from ? lookup->from->root : NULL;
    const char *root = is_within(real, own)               ? own
                       : is_within(real, lookup->user)    ? lookup->user
                       : is_within(real, lookup->shipped) ? lookup->shipped
                                                          : NULL;
    if (!root)
        return; /* as if it were not there: a script learns nothing of the rest of the disk */
    lookup->failed = true;
    if (file_status(real).kind != FILE_PLAIN || !file_ends_with(real, ".lua")) {
        fault_set(lookup->fault, "\"%s\" is not a .lua file", tail);
    } else {
        snprintf(path, sizeof path, "%.*s%s", *tail == '/' ? 0 : file_folder_length(shown), shown,
                 strncmp(tail, "./", 2) == 0 ? tail + 2 : tail);
        take(lookup, path, real, root);
    }
}

static void try_beside(Lookup *lookup, const char *tail)
{
    if (lookup->from)
        try_path(lookup, lookup->from->path, lookup->from->name, tail);
}

static void try_under(Lookup *lookup, const char *folder, const char *part, const char *tail)
{
    char base[PATH_MAX + 8];
    if (!folder || !*folder)
        return;
    snprintf(base, sizeof base, "%s%s%s", folder, folder[strlen(folder) - 1] == '/' ? "" : "/",
             part);
    try_path(lookup, base, base, tail);
}

static bool is_path(const char *name)
{
    return strchr(name, '/') || file_ends_with(name, ".lua");
}

static bool not_found(Lookup *lookup, const char *name)
{
    if (!*lookup->shipped)
        return fault_set(lookup->fault, NO_SHIPPED_SCRIPTS);
    if (is_path(name))
        return fault_set(lookup->fault, "there is no file \"%s\"%s", name,
                         lookup->from ? WITHIN_REACH : "");
    return fault_set(lookup->fault, "nothing is named \"%s\"; `mino list` shows the names", name);
}

static void find_base(Lookup *lookup, const char *name)
{
    char tail[PATH_MAX];
    snprintf(tail, sizeof tail, "%s.lua", name);
    if (is_path(name))
        try_beside(lookup, name);
    else
        find_name(lookup, name);
    try_beside(lookup, tail);
    if (!done(lookup))
        not_found(lookup, name);
}

/* "mino.lock" is shipped; "a.b" is a/b.lua, beside the asking file or in a script folder. */
static void find_module(Lookup *lookup, const char *name)
{
    char tail[PATH_MAX];
    snprintf(tail, sizeof tail, "%s%s", name, file_ends_with(name, ".lua") ? "" : ".lua");
    for (char *dot; !is_path(name) && (dot = strchr(tail, '.')) != strrchr(tail, '.');)
        *dot = '/';
    if (strncmp(tail, "mino/", 5) == 0) {
        try_under(lookup, lookup->shipped, "lib/", tail + 5);
    } else {
        try_beside(lookup, tail);
        try_under(lookup, lookup->from ? lookup->from->root : NULL, "", tail);
        try_under(lookup, lookup->user, "", tail);
        try_under(lookup, lookup->user, "lib/", tail);
        if (strncmp(tail, "bots/", 5) == 0)
            try_under(lookup, lookup->shipped, "", tail);
    }
    if (!done(lookup))
        fault_set(lookup->fault, "there is no module \"%s\"" WITHIN_REACH, name);
}

/* A file that has since been removed is looked for as any other. */
static void find_as_sent(Lookup *lookup, const char *ask)
{
    const json_t *asks = lookup->sources->asks;
    for (size_t i = 0; i < json_array_size(asks); i++) {
        const char *from = NULL, *asked = NULL, *to = NULL;
        if (json_unpack(json_array_get(asks, i), "[sss]", &from, &asked, &to) != 0 ||
            strcmp(asked, ask) != 0 || !is_asker(lookup, from))
            continue;
        if (strncmp(to, SHIPPED_MARK, strlen(SHIPPED_MARK)) == 0)
            try_under(lookup, lookup->shipped, "", to + strlen(SHIPPED_MARK));
        else
            try_under(lookup, lookup->sources->share, "", to);
        return;
    }
}

static bool link_found(Lookup *lookup, int from, const char *ask)
{
    return lookup->file >= 0 &&
           sources_link(lookup->sources, from, ask, lookup->file, lookup->fault);
}

int sources_find(Sources *sources, int from, const char *ask, Fault *fault)
{
    for (const Link *link = sources->links; link < sources->links + sources->link_count; link++)
        if (link->from == from && strcmp(link->ask, ask) == 0)
            return link->file;
    bool extends = strncmp(ask, "extends ", 8) == 0;
    if (sources->closed || (!extends && strncmp(ask, "require ", 8) != 0)) {
        fault_set(fault, "\"%s\" was not loaded with the rules; ask for it at the top of a file",
                  strchr(ask, ' ') ? strchr(ask, ' ') + 1 : ask);
        return -1;
    }
    Lookup lookup;
    begin(&lookup, sources, from, fault);
    find_as_sent(&lookup, ask);
    (extends ? find_base : find_module)(&lookup, ask + 8);
    return link_found(&lookup, from, ask) ? lookup.file : -1;
}

bool sources_open_path(Sources *sources, const char *ask, const char *path, Fault *fault)
{
    Lookup lookup;
    begin(&lookup, sources, FROM_RECIPE, fault);
    if (!done(&lookup))
        take_given(&lookup, path);
    return link_found(&lookup, FROM_RECIPE, ask);
}

bool sources_open_shipped(Sources *sources, const char *ask, const char *name, Fault *fault)
{
    Lookup lookup;
    begin(&lookup, sources, FROM_RECIPE, fault);
    if (!(sources->share = strdup(lookup.shipped)))
        return fault_set(fault, "out of memory");
    try_name(&lookup, lookup.shipped, "", name);
    return done(&lookup) ? link_found(&lookup, FROM_RECIPE, ask) : not_found(&lookup, name);
}

/* ---- Stacks */

/* The stack's first part: the longest run up to a "+" that fits, or else the shortest. */
static size_t first_part(const char *stack, bool (*fits)(const char *), char part[static PATH_MAX])
{
    size_t length = strlen(stack);
    memcpy(part, stack, length + 1);
    for (char *plus; !fits(part) && (plus = strrchr(part, '+'));)
        *plus = '\0';
    return strlen(part);
}

/* After a link's folder, a name never means a file in the working folder. */
static bool is_file_by_path(const char *part)
{
    return is_path(part) && is_file(part);
}

bool sources_open_stack(Sources *sources, const char *stack, Fault *fault)
{
    if (strlen(stack) >= PATH_MAX - 8)
        return fault_set(fault, "the name of the rules is too long");
    char part[PATH_MAX];
    size_t length = first_part(stack, has_index, part);
    if (stack[length] && has_index(part) && !sources_enter(sources, part, fault))
        return false;
    bool linked = sources->share;
    bool (*is_given)(const char *) = linked ? is_file_by_path : is_file;
    const char *rest = linked ? stack + length + 1 : stack;
    for (int place = 1;; place++, rest++) {
        length = first_part(rest, is_given, part);
        if (length == 0)
            return fault_set(fault, "\"%s\" lacks a name; a stack looks like tgm+big", stack);

        Lookup lookup;
        begin(&lookup, sources, FROM_RECIPE, fault);
        if (!is_given(part) && !is_path(part))
            find_name(&lookup, part);
        if (!done(&lookup) && !is_given(part) && (!linked || is_path(part)))
            strcpy(part + length, ".lua");
        if (!done(&lookup) && is_given(part))
            take_given(&lookup, part);
        part[length] = '\0';
        if (!done(&lookup))
            return not_found(&lookup, part);

        char ask[32];
        snprintf(ask, sizeof ask, "stack %d", place);
        if (!link_found(&lookup, FROM_RECIPE, ask))
            return false;
        rest += length;
        if (!*rest)
            return true;
    }
}
